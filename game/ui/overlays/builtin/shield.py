"""The shield overlay: what each kind of monster does to the captain's shield, and its move."""

import numpy as np
from pygame import FRect

from game.core.mechanics.shield import wear_per_hit
from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NOBODY, Ints
from game.core.sim.state.records import Gear
from game.core.sim.state.world import World, new_gear
from game.core.sim.systems.combat.aiming import reach_of
from game.core.sim.systems.combat.blocking import hits_left
from game.core.sim.systems.combat.shield_moves import price_of
from game.core.sim.view import view_of
from game.ui.drawing.art.poses import stature
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, columns
from game.ui.graphics.theme import blend
from game.ui.graphics.words import counted, short, spaced, spoken
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.pen import Pen
from game.ui.overlays.parts.plots import Plot, draw_bar
from game.ui.overlays.parts.sheet import EXTRA, LINE, SIZE, USEFUL, Sheet

MOST_KINDS = 7
MOST_TAGS = 8
NEAR = 320  # world units from the captain within which monsters are tagged
ICON = 24


class Shield(Overlay):
    name = "shield"
    summary = "Hits left against each monster"
    heights = Heights(142, 470)

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, kinds = shown.world, shown.world.tables.kinds
        gear = world.captain.gear or new_gear(world.rules, world.rules.captain.shield)
        title, shield = spaced(gear.name), gear.shield
        made = world.rules.shields[gear.name].durability
        sheet.subtitle = (
            f"{title}: guard {shield.guard:g}, durability {shield.durability:g}"
            if world.captain.gear
            else f"none; a new {title} would last"
        )
        rows = np.flatnonzero(kinds.side == MONSTER).tolist()
        monsters = sorted(rows, key=lambda kind: kinds.attack[kind])
        if not monsters:
            sheet.words("The rules have no monsters to strike a shield.")
            return
        focus = self._focus(shown, monsters)
        listed = _listed(world, monsters, focus)
        margin, band = world.rules.combat.shield_margin, world.rules.combat.shield_band
        attack = int(kinds.attack[focus])
        wear = wear_per_hit(attack, shield.guard, margin, band)
        hits = hits_left(world, gear, focus)

        def durability(rect: FRect) -> None:
            sheet.canvas.picture(f"shield_{gear.name}", (21, rect.centery), ICON)
            bar = FRect(rect.left + 30, rect.centery - 5, rect.width - 90, 10)
            draw_bar(sheet.canvas, bar, shield.durability / made, theme.DEFENDER)
            sheet.cells(rect, ["", f"{shield.durability:g} of {made}"], [60])

        sheet.figure(durability, ICON, need=USEFUL)
        sheet.figure(lambda rect: _draw_table(sheet, rect, world, gear, listed, focus), 74, 88)
        if others := [kinds.names[kind] for kind in monsters if kind not in listed]:
            sheet.tabs(others, "")
        sheet.formula(f"wear = 1 + ceil(max(0, attack − guard − {margin}) / {band})", EXTRA)
        sheet.formula(
            f"wear = 1 + ceil(max(0, {attack} − {shield.guard:g} − {margin}) / {band}) = {wear}"
        )
        sheet.formula(
            f"{kinds.names[focus]} hits left = ceil({shield.durability:g} / {wear}) = {hits}"
        )
        _add_move(sheet, world, gear, focus, wear)
        sheet.figure(
            lambda rect: _draw_stairs(sheet.canvas, rect, world, gear, monsters), 80, 230, USEFUL
        )
        burst = _effects(world, "shieldfall")
        sheet.words(f"The hit that breaks it bursts: {burst}.", EXTRA)
        sheet.words(
            "Tags on the map give the hits that you can block. Click a monster above for its sum.",
            EXTRA,
        )

    def marks(self, pen: Pen, shown: Shown) -> None:
        """In a crush a tag may lie over another monster, so each names its own."""
        world, gear = shown.world, shown.world.captain.gear
        if gear is None:
            return
        agents, kinds = world.agents, world.tables.kinds
        nearest = {int(agents.kind[row]): row for row in _nearest_monsters(world)[::-1]}
        for kind in sorted(nearest, key=lambda kind: -kinds.attack[kind]):
            name, hits = kinds.names[kind], hits_left(world, gear, kind)
            words, at = f"{spaced(name)}: {counted(hits, 'hit')}", agents.position[nearest[kind]]
            colour = theme.BAD if hits == 1 else theme.DEFENDER
            if not pen.tag(words, at, colour, lift=-10 - 16 * pen.scale):
                pen.tag(words, at, colour, lift=10 + stature(kinds.sprites[kind]) * pen.scale)

    def _focus(self, shown: Shown, monsters: list[int]) -> int:
        """The kind whose sum is worked out: clicked, selected, or else the one on the strip."""
        world, names = shown.world, shown.world.tables.kinds.names
        selected = names[world.agents.kind[shown.selected]] if shown.selected != NOBODY else ""
        wanted = (self.tab, selected, view_of(world).threat)
        return next((k for name in wanted for k in monsters if names[k] == name), monsters[0])


def _listed(world: World, monsters: list[int], focus: int) -> list[int]:
    """As many kinds as the table has room for: those on the field first, then the warlord's."""
    rules, names = world.rules, world.tables.kinds.names
    present = np.bincount(world.agents.kind, world.agents.alive, len(names)) > 0
    dealt = rules.raiders(rules.warlords[world.warlord])
    ranked = sorted(
        monsters, key=lambda k: (k == focus, present[k], names[k] in dealt, -k), reverse=True
    )
    return [kind for kind in monsters if kind in ranked[:MOST_KINDS]]


def _add_move(sheet: Sheet, world: World, gear: Gear, focus: int, wear: int) -> None:
    move, price = world.rules.shields[gear.name].move, price_of(world, gear.name)
    has = gear.shield.durability
    if move == "none":
        sheet.words("This shield has no move.", USEFUL)
        return
    if has > price:
        hits = hits_left(world, gear.spending(price), focus)
        sheet.formula(f"after its {move} = ceil(({has:g} − {price}) / {wear}) = {hits}", USEFUL)
    else:
        sheet.words(f"Its {move} costs {price}, and never takes the last point.", USEFUL)
    sheet.words(f"{spoken(move)}: {_effects(world, move)}.", USEFUL)


def _effects(world: World, name: str) -> str:
    move = world.rules.moves.of(name)
    damage = move.damage * (world.rules.criticals.critical if name == "riposte" else 1)
    numbers = (reach_of(world, name), damage, move.stagger, move.dread)
    patterns = ("reach {} px", "sword × {}", "daze {} s", "dread {}")
    return ", ".join(
        pattern.format(short(number))
        for pattern, number in zip(patterns, numbers, strict=True)
        if number
    )


def _nearest_monsters(world: World) -> Ints:
    agents = world.agents
    rows = np.flatnonzero(agents.alive & (agents.side == MONSTER) & ~agents.fleeing)
    if world.captain.row == NOBODY:
        return rows[:0]
    distance = abs(agents.position[rows] - agents.position[world.captain.row])
    nearest = distance.argsort()[:MOST_TAGS]
    return np.asarray(rows[nearest[distance[nearest] < NEAR]])


def _draw_table(
    sheet: Sheet, rect: FRect, world: World, gear: Gear, listed: list[int], focus: int
) -> None:
    canvas, kinds, combat = sheet.canvas, world.tables.kinds, world.rules.combat
    table = (combat.shield_margin, combat.shield_band)
    levels = [rect.bottom - LINE * (line + 0.5) - 1 for line in (2, 1, 0)]
    for label, level in zip(("attack", "wear a hit", "hits left"), levels, strict=True):
        canvas.text(label, (rect.left, level), SIZE, theme.MUTED, anchor="midleft")
    body = FRect(rect.left + 65, rect.top, rect.width - 65, rect.height)
    icon = rect.height - 3 * LINE - 3
    for kind, column in zip(listed, columns(body, len(listed), 2), strict=True):
        name, attack = kinds.names[kind], int(kinds.attack[kind])
        canvas.box(column, theme.RAISED if kind == focus else theme.WELL, radius=4)
        with canvas.clip(column):
            canvas.picture(kinds.sprites[kind], (column.centerx, column.top + 2), icon, "midtop")
        hits = hits_left(world, gear, kind)
        numbers = (attack, wear_per_hit(attack, gear.shield.guard, *table))
        for number, level in zip(numbers, levels, strict=False):
            canvas.text(str(number), (column.centerx, level), SIZE, anchor="center")
        colour = theme.BAD if hits == 1 else theme.DEFENDER
        at = (column.centerx, levels[2])
        canvas.text(str(hits), at, theme.SMALL, colour, face="bold", anchor="center")
        sheet.buttons.append((column, name))


def _draw_stairs(canvas: Canvas, rect: FRect, world: World, gear: Gear, listed: list[int]) -> None:
    kinds, combat, shield = world.tables.kinds, world.rules.combat, gear.shield
    attacks = np.arange(max(kinds.attack[listed].max(), 20) + 6)
    wear = wear_per_hit(attacks, shield.guard, combat.shield_margin, combat.shield_band)
    last, top = int(attacks[-1]), max(int(wear[-1]), 4)
    ticks = {0: "0", last / 2: "attack", last: str(last)}
    plot = Plot(canvas, rect, (0, last), (0, top), ticks, {0: "0", top: str(top)}, inset=9)
    if shield.durability <= top:
        plot.dashes((0, shield.durability), (last, shield.durability), blend(theme.BAD, 0.8))
        plot.caption(f"{short(shield.durability)} breaks it", "bottomright", theme.BAD)
    plot.curve(attacks.repeat(2)[:-1], wear.repeat(2)[1:], theme.DEFENDER)
    plot.caption("wear a hit", "topleft", theme.DEFENDER)
    for attack in kinds.attack[listed].tolist():
        plot.mark("dot", attack, wear[attack], theme.MONSTER, 3)
