"""The morale overlay: the three retreat curves, and where each monster stands on them."""

import numpy as np
from pygame import FRect

from game.core.sim.arrays import NOBODY
from game.core.sim.clock import TICK
from game.core.sim.explain import called, place_in
from game.core.sim.state.agents import FRIGHTS
from game.core.sim.state.trace import MoraleTrace
from game.core.sim.state.world import World
from game.core.sim.terrain.arena import ZONES
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.theme import Colour
from game.ui.graphics.words import FRIGHT_WORDS, plain, short
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.marks import Key, Mark
from game.ui.overlays.parts.pen import Pen
from game.ui.overlays.parts.plots import Plot
from game.ui.overlays.parts.sheet import EXTRA, USEFUL, Sheet

STYLES: tuple[tuple[Mark, Colour], ...] = (
    ("dot", (70, 200, 170)),
    ("diamond", (250, 225, 110)),
    ("block", (220, 140, 220)),
)
"""For each of ZONES."""
RATIO = "ratio of monsters to defenders"
MOST_DOTS = 40
MOST_TAGS = 8


class Morale(Overlay):
    name = "morale"
    summary = "How near monsters are to fleeing"
    heights = Heights(170, 470)

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, trace = shown.world, shown.world.trace.morale
        place = _subject(shown)
        sheet.figure(lambda rect: _draw_curves(sheet.canvas, rect, world, place), 72, 230)
        zones = [(*style, zone) for style, zone in zip(STYLES, ZONES, strict=True)]
        nerve: list[Key] = [] if shown.secrets else [("dashes", theme.TEXT, "nerve")]
        sheet.legend(*zones, *nerve)
        if trace and place != NOBODY:
            _add_working(sheet, shown, trace, place)
        else:
            sheet.subtitle = "no monster is counting heads"
            sheet.formula(f"At even odds in the {ZONES[0]}:")
            chance = float(world.rules.morale.chance(ZONES[0], 1))
            sheet.formula(_chance_formula(world, 0, 1, chance))
        if shown.selected != NOBODY and world.agents.fleeing[row := shown.selected]:
            ago = (world.tick - world.agents.broke_tick[row]) * TICK
            story = f"broke {ago:.0f} s ago, at a nerve of {world.agents.nerve[row]:.0%}"
            sheet.words(f"{called(world, row)} you chose {story}.", USEFUL, theme.TEXT)
        sheet.words(
            "Tags on the map give the chance. A monster runs when that passes its hidden nerve."
            if shown.secrets
            else "Tags on the map read chance / nerve. It runs when its chance is the higher.",
            EXTRA,
        )

    def marks(self, pen: Pen, shown: Shown) -> None:
        world, trace, subject = shown.world, shown.world.trace.morale, _subject(shown)
        if trace is None or subject == NOBODY:
            return
        shaken = np.flatnonzero(trace.chance > 0)
        margin = -trace.chance if shown.secrets else trace.nerve - trace.chance
        shaken = shaken[margin[shaken].argsort()[:MOST_TAGS]]
        for place in dict.fromkeys([subject, *shaken.tolist()]):
            if (row := world.agents.row_of(trace.ids[place])) == NOBODY:
                continue
            at = world.agents.position[row]
            if not trace.enemies[place] and row != shown.selected:
                continue
            if place == subject:
                pen.circle(at, world.rules.morale.radius, theme.TEXT)
            nerve = "" if shown.secrets else f" / {trace.nerve[place]:.0%}"
            text = f"{trace.chance[place]:.0%}{nerve}"
            pen.tag(text, at, STYLES[trace.zone[place]][1], lift=-10 - 16 * pen.scale)
            pen.keep_clear(at, 45)  # one tag for a melee, which would otherwise be hidden


def _subject(shown: Shown) -> int:
    """A place in the trace: the selected monster, or else the eldest that has cause to fear."""
    trace, agents = shown.world.trace.morale, shown.world.agents
    if trace is None:
        return NOBODY
    place = place_in(trace.ids, shown.world, shown.selected)
    living = np.isin(trace.ids, agents.id[agents.alive], kind="table")
    if place != NOBODY or not living.any():
        return place
    return int((living * (1 + (trace.enemies > 0) + (trace.chance > 0))).argmax())


def _add_working(sheet: Sheet, shown: Shown, trace: MoraleTrace, place: int) -> None:
    row, zone = shown.world.agents.row_of(trace.ids[place]), trace.zone[place]
    allies, enemies, ratio = trace.allies[place], trace.enemies[place], float(trace.ratio[place])
    chance, nerve = float(trace.chance[place]), float(trace.nerve[place])
    factors = {name: float(values[place]) for name, values in trace.factors.items()}
    sheet.subtitle = f"{shown.name(row)}, in the {ZONES[zone]}"

    def draw_factors(rect: FRect) -> None:
        heads = plain(allies / enemies if enemies else np.inf)
        rows = [(f"heads in sight: {allies} against {enemies}", heads)]
        rows += [(name, f"× {plain(value)}") for name, value in factors.items()]
        height = rect.height / len(rows)
        for line, cells in enumerate(rows):
            sheet.cells(rect.move_to(height=height).move(0, line * height), cells, [50])

    sheet.figure(draw_factors, 15 * (len(factors) + 1), need=USEFUL)
    scale = plain(float(np.prod(list(factors.values()))), 3)
    sheet.formula(f"ratio = {allies} / {enemies} heads × {scale} = {plain(ratio)}")
    formula = _chance_formula(shown.world, zone, ratio, chance)
    if shown.world.tables.kinds.unbreakable[shown.world.agents.kind[row]]:
        sheet.formula(formula)
        sheet.words("Its kind never flees, whatever the chance.", USEFUL, theme.TEXT)
    elif shown.secrets:
        sheet.formula(formula)
        sheet.words("Its nerve is a secret until it breaks.", USEFUL, theme.TEXT)
    else:
        sheet.formula(f"{formula} {'>' if chance > nerve else '≤'} {nerve:.0%}")
        verdict = "broken, so it runs" if chance > nerve else "not reached, so it holds"
        sheet.words(f"Its nerve of {nerve:.0%} is {verdict}.", USEFUL, theme.TEXT)
    _add_dread(sheet, shown.world, row, factors["dread"])


def _add_dread(sheet: Sheet, world: World, row: int, factor: float) -> None:
    rules, agents = world.rules.morale.dread, world.agents
    if rules.scale == 1 or agents.fright[row] == NOBODY:
        return
    dread = float(agents.dread[row])
    power = f"{short(rules.scale)}^{plain(float(rules.curve.curve(dread)))}"
    sheet.formula(f"dread {plain(dread)} gives × {power} = {plain(factor)}", USEFUL)
    cause = FRIGHT_WORDS[FRIGHTS[agents.fright[row]]].lower()
    ago = (world.tick - agents.fright_tick[row]) * TICK
    halves = short(rules.half_life * world.sky.dread_lasts)
    sheet.words(f"Last fright, {ago:.0f} s ago: {cause}. Dread halves in {halves} s.", USEFUL)


def _chance_formula(world: World, zone: int, ratio: float, chance: float) -> str:
    rules = world.rules.morale
    curve, most = getattr(rules.zones, ZONES[zone]), short(rules.max_ratio)
    held = short(min(ratio, rules.max_ratio))
    power = f"(({most} − {held}) / {most})^{short(curve.k)}"
    return f"chance = {short(curve.max_chance)} × {power} = {chance:.0%}"


def _draw_curves(canvas: Canvas, rect: FRect, world: World, subject: int) -> None:
    rules, trace = world.rules.morale, world.trace.morale
    most = rules.max_ratio
    x_ticks = {0: "0", most / 2: RATIO, most: short(most)}
    plot = Plot(canvas, rect, (0, most), (0, 1), x_ticks, {0: "0", 1: "100%"})
    plot.caption("chance of retreat", "topright")
    ratios = most * np.linspace(0, 1, 30) ** 2  # closer together where the curves bend most
    for zone, (_, colour) in zip(ZONES, STYLES, strict=True):
        plot.curve(ratios, rules.chance(zone, ratios), colour, 1.5)
    if trace is None:
        return
    # Monsters that would share a dot are drawn once, which also bounds the cost of a siege.
    along = (np.minimum(trace.ratio / most, 1) * MOST_DOTS).astype(int)
    dots = np.full((MOST_DOTS + 1, len(ZONES)), NOBODY)
    dots[along, trace.zone] = np.arange(len(along))
    for place in dots[dots != NOBODY]:
        mark, colour = STYLES[trace.zone[place]]
        plot.mark(mark, trace.ratio[place], trace.chance[place], colour, 3)
    ratio, nerve = trace.ratio[subject], trace.nerve[subject]
    if not world.mode.has_secrets:
        plot.dashes((0, nerve), (most / 2, nerve), theme.TEXT)
    plot.mark("ring", ratio, trace.chance[subject], theme.TEXT, 6)
