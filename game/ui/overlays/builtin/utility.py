"""The utility overlay: why one agent does what it does, and goes where it goes."""

from functools import lru_cache

import numpy as np
from pygame import FRect

from game.core.mechanics.utility import Curve
from game.core.rules.kinds import MONSTER, VILLAGER
from game.core.sim.arrays import NOBODY
from game.core.sim.explain import Option, Term, actions_weighed, explain, spots_weighed
from game.core.sim.state.tables import TRAITS
from game.core.sim.state.world import World
from game.ui.graphics import theme
from game.ui.graphics.theme import blend
from game.ui.graphics.words import plain, rounded_parts, short, signed, spaced
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts import heat
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.marks import draw_mark
from game.ui.overlays.parts.pen import Pen
from game.ui.overlays.parts.plots import Plot, draw_bar
from game.ui.overlays.parts.sheet import EXTRA, LINE, SIZE, USEFUL, Sheet

HEADINGS = ("input", "curve", "satisf.", "weight", "adds")
WIDTHS = (36, 40, 44, 46, 42)
OPTIONS_ALWAYS_LISTED = 2
CHOSEN_SPOT = theme.TEXT


class Utility(Overlay):
    name = "utility"
    summary = "Why an agent chose as it did"
    heights = Heights(176, 560)

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, row = shown.world, _subject(shown)
        if row == NOBODY:
            sheet.words("Nobody is here. Click any agent to see why it does what it does.")
            return
        sheet.subtitle = shown.name(row) + ("" if row == shown.selected else "; click another")
        roomy = sheet.area.height > 300
        sheet.words(explain(world, row), colour=theme.TEXT, size=theme.SMALL if roomy else SIZE)
        options = actions_weighed(world, row)
        if row == world.captain.row or not options:
            sheet.words("Click anyone else to see the sums behind their choice.")
            return
        if world.agents.name[row] >= 0:
            traits = zip(TRAITS[1:], world.agents.traits[row, 1:].tolist(), strict=True)
            sheet.words("  ".join(f"{name} ×{value:.1f}" for name, value in traits), EXTRA)

        opened = next((option for option in options if option.name == self.tab), options[0])
        _add_options(sheet, world, options, opened)
        _add_sum(sheet, world, opened, USEFUL)
        sheet.formula(_formula(opened))
        if spots := spots_weighed(world, row):
            title = f"Where: {len(spots.cells)} spots on the {spaced(spots.option.name)} landscape"
            _add_sum(sheet, world, spots.option, USEFUL, title)
        sheet.legend(
            ("ring", CHOSEN_SPOT, "chosen"),
            ("dot", heat.colour_of(230), "good spot"),
            ("dot", heat.colour_of(70), "poor"),
            ("cross", theme.BAD, "veto"),
        )

    def marks(self, pen: Pen, shown: Shown) -> None:
        world, row = shown.world, _subject(shown)
        if row == NOBODY or row == world.captain.row:
            return
        agents, at = world.agents, world.agents.position[row]
        pen.keep_clear(at, 12)
        if spots := spots_weighed(world, row):
            places, allowed = world.terrain.centres[spots.cells], spots.scores > -np.inf
            scores = spots.scores[allowed]
            for place in places[1:][(~allowed & (spots.cells != NOBODY))[1:]]:
                pen.mark("cross", place, theme.BAD, 3)
            if allowed[spots.chosen]:
                low, high = float(scores.min()) - 1e-3, float(scores.max())
                grades = heat.levels(scores, low, high) // 52  # 0 to 4
                pen.dashes(at, places[spots.chosen], CHOSEN_SPOT)
                for place, grade in zip(places[allowed], grades.tolist(), strict=True):
                    pen.mark("dot", place, heat.colour_of(70 + 40 * grade), 2.5 + grade / 2)
                pen.mark("ring", places[spots.chosen], CHOSEN_SPOT, 8)
                pen.tag(plain(spots.option.score), places[spots.chosen], lift=-19)
        elif abs(agents.goal[row] - at) > 1 and agents.action[row] != NOBODY:
            pen.dashes(at, agents.goal[row], CHOSEN_SPOT)
            pen.mark("ring", agents.goal[row], CHOSEN_SPOT, 8)
        pen.tag(shown.name(row), at, theme.GOLD, lift=10 + 40 * pen.scale)


def _subject(shown: Shown) -> int:
    agents = shown.world.agents
    guards = agents.name >= 0
    thinking = np.arange(len(agents)) != shown.world.captain.row
    return shown.subject(
        guards & (agents.foe != NOBODY),
        guards,
        agents.side == MONSTER,
        agents.side == VILLAGER,
        thinking,
    )


def _add_options(sheet: Sheet, world: World, options: list[Option], opened: Option) -> None:
    """A bar for each action, as many as fit. Clicking one opens its sum."""

    def draw(rect: FRect) -> None:
        count = int(rect.height / LINE + 0.01)
        listed = options[:count]
        listed = listed if opened in listed else [*listed[:-1], opened]
        for line, option in enumerate(listed):
            row = FRect(rect.left, rect.top + line * LINE, rect.width, LINE - 1)
            _draw_option(sheet, world, row, option, option is opened)

    least = min(len(options), OPTIONS_ALWAYS_LISTED if sheet.area.height < 300 else len(options))
    sheet.figure(draw, least * LINE, len(options) * LINE)


def _draw_option(sheet: Sheet, world: World, rect: FRect, option: Option, opened: bool) -> None:
    canvas, colour = sheet.canvas, theme.GOLD if option.chosen else theme.TEXT
    if opened:
        canvas.box(rect.inflate(6, 1), theme.RAISED, radius=3)
    name = FRect(rect.left + 15, rect.top, 66, rect.height)
    rest = FRect(name.right, rect.top, rect.right - name.right, rect.height)
    sheet.cells(name, [spaced(option.name)], [], colour, "bold")
    if option.vetoed:
        draw_mark(canvas, "cross", (rect.left + 6, rect.centery), theme.BAD, 3)
        needs = (world.rules.considerations[term.name] for term in option.terms if term.vetoes)
        why = next((f"only if {need.says}" for need in needs), "not while it flees")
        sheet.cells(rest, [why], [], theme.MUTED)
    else:
        if option.chosen:
            draw_mark(canvas, "ring", (rect.left + 6, rect.centery), CHOSEN_SPOT, 3.5)
        bar = FRect(rest.left, rest.centery - 4, rest.width - 44, 8)
        draw_bar(canvas, bar, option.score, colour if option.chosen else theme.MUTED, -1, 1)
        sheet.cells(rest, ["", plain(option.score)], [40], colour, "bold")
    sheet.buttons.append((rect, option.name))


def _add_sum(sheet: Sheet, world: World, option: Option, need: int, title: str = "") -> None:
    """A row for each term. The last column adds up to the total, as printed."""
    *shares, bonus = rounded_parts([*option.shares, option.bonus])
    lines = bool(title) + len(option.terms) + bool(option.bonus) + 2

    def draw(rect: FRect) -> None:
        rows = (FRect(rect.left, rect.top + line * LINE, rect.width, LINE) for line in range(lines))
        if title:
            sheet.cells(next(rows), [title], [], face="bold")
        sheet.cells(next(rows), ["", *HEADINGS], WIDTHS, theme.MUTED)
        for term, share in zip(option.terms, shares, strict=True):
            curve = _pull_curve(world, term) if title else _consideration_curve(world, term)
            _draw_term(sheet, next(rows), term, curve, share)
        if option.bonus:
            sheet.cells(next(rows), ["bonus for keeping on", signed(bonus)], WIDTHS[-1:])
        total = next(rows)
        rule = sheet.canvas.pixels(FRect(total.left, total.top, total.width, 1))
        sheet.canvas.surface.fill(theme.FAINT, rule)
        label = "the chosen spot" if title else spaced(option.name)
        sheet.cells(total, [label, plain(option.score)], WIDTHS[-1:], theme.GOLD, "bold")

    sheet.figure(draw, lines * LINE, need=need)


def _consideration_curve(world: World, term: Term) -> Curve:
    table = world.tables.actions
    return table.curves[table.considerations.index(term.name)]


def _pull_curve(world: World, term: Term) -> Curve:
    table = world.tables.landscapes
    return Curve("linear", high=float(table.full[table.pulls.index(term.name)]))


@lru_cache(maxsize=128)
def _outline(curve: Curve) -> tuple[np.ndarray, np.ndarray]:
    inputs = np.linspace(curve.low, curve.high, 15)
    return inputs, curve(inputs)


def _draw_term(sheet: Sheet, rect: FRect, term: Term, curve: Curve, share: float) -> None:
    adds = "veto" if term.vetoes else signed(share) if term.preference else "met"
    numbers = [short(term.raw), "", plain(term.satisfaction), short(term.preference), adds]
    sheet.cells(
        rect, [spaced(term.name), *numbers], WIDTHS, theme.BAD if term.vetoes else theme.TEXT
    )
    box = FRect(rect.right - sum(WIDTHS[2:]) - 32, rect.top + 1, 32, LINE - 2)
    plot = Plot(sheet.canvas, box, (curve.low, curve.high), (-1, 1), inset=2.5)
    plot.curve(*_outline(curve), blend(theme.DEFENDER, 0.8), 1)
    sheet.canvas.circle(plot.at(term.raw, term.satisfaction), 2, theme.GOLD)


def _formula(option: Option) -> str:
    if option.vetoed:
        needy = any(term.vetoes for term in option.terms)
        why = "something that it needs is at −1" if needy else "none attacks while it flees"
        return f"{spaced(option.name)} = −∞: {why}"
    products = [
        f"{short(term.preference)}×{plain(term.satisfaction)}"
        for term in option.terms
        if term.preference
    ]
    bonus = f" + {plain(option.bonus)}" if option.bonus else ""
    added = " + ".join(products) or "0"
    return f"({added}) / {short(option.weight or 1)}{bonus} = {plain(option.score)}"
