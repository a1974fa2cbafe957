"""The captain's shield on the HUD: how many hits it has left, and against whom."""

import numpy as np
from pygame import FRect

from game.core.sim.arrays import NOBODY
from game.core.sim.state.records import Gear
from game.core.sim.state.tables import MONSTER
from game.core.sim.state.world import World
from game.core.sim.systems import harm
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.sprites import shield_sprite
from game.ui.graphics.words import spaced, spoken

NEAR = 150
"""Monsters within this distance of the captain could be the next to strike."""
_COMPARISONS = {1: ("▲", theme.GOOD), 0: ("", theme.TEXT), -1: ("▼", theme.BAD)}


def threat(world: World) -> str:
    """The kind that hits are counted against: the hardest hitter at hand, or else the nearest."""
    agents, kinds, captain = world.agents, world.tables.kinds, world.captain.row
    if captain == NOBODY:
        return _yardsticks(world)[0]
    hostile = agents.alive & (agents.side == MONSTER) & (~agents.fleeing | agents.cornered)
    monsters = np.flatnonzero(hostile)
    distance = abs(agents.position[monsters] - agents.position[captain])
    at_hand = monsters[(distance < NEAR) | (agents.target[monsters] == captain)]
    arrows = world.arrows.kind[world.arrows.target == captain]
    attackers = np.concatenate([agents.kind[at_hand], arrows])
    if attackers.size:
        return kinds.names[int(attackers[kinds.attack[attackers].argmax()])]
    if monsters.size:
        return kinds.names[int(agents.kind[monsters[distance.argmin()]])]
    return _yardsticks(world)[0]


def hits_left(world: World, gear: Gear, kind: str) -> int:
    return harm.hits_left(world, gear, world.tables.kinds.names.index(kind))


def draw_shield(canvas: Canvas, cell: FRect, world: World) -> None:
    gear, x, room = world.captain.gear, cell.x + 44, cell.width - 44
    if gear is None:
        canvas.circle((cell.x + 19, cell.centery), 15, theme.FAINT, 2)
        canvas.text(
            "!", (cell.x + 19, cell.centery), 20, theme.BAD, face="display", anchor="center"
        )
        canvas.text("No shield", (x, cell.y), theme.BODY, theme.BAD, face="display")
        advice = "Take one from the ground" if world.loot else "Dash clear of blows"
        canvas.text(advice, (x, cell.y + 21), theme.TINY, theme.MUTED, width=room)
        return
    kind = threat(world)
    hits = hits_left(world, gear, kind)
    if hits == 1:
        canvas.box(cell.inflate(8, 6), (96, 34, 34), theme.BAD)
    _draw_gear(canvas, world, gear, (cell.x + 19, cell.centery), 38)
    count = "Last hit!" if hits == 1 else f"{hits} hits left"
    canvas.text(count, (x, cell.y), theme.BODY, face="display", width=room)
    against = f"against {'an' if kind[:1] in 'aeiou' else 'a'} {spaced(kind)}"
    canvas.text(against, (x, cell.y + 19), theme.SMALL, theme.MUTED, width=room)


def draw_offer(
    canvas: Canvas, field: FRect, at: tuple[float, float], world: World, offered: Gear, key: str
) -> None:
    """The hits that a shield on the ground would stop, over those of the one in hand.

    It stands low in the field, above the hints, and keeps clear of the shield's place, `at`.
    """
    inside = field.inflate(-24, -104)
    cell = FRect(0, 0, 350, 38).move_to(bottomleft=inside.bottomleft)
    if cell.inflate(NEAR, NEAR).collidepoint(at):
        cell.top = inside.top
    canvas.box(cell.inflate(8, 6), theme.WELL, theme.GOLD)
    held, kinds = world.captain.gear, _yardsticks(world)
    upper, lower = cell.centery - 9, cell.centery + 10
    lanes = [cell.right - 64 * place for place in range(len(kinds), 0, -1)]
    x = canvas.keycap(key, (cell.x + 2, cell.centery - 1)).right + 4
    _draw_gear(canvas, world, offered, (x + 17, cell.centery), 34)
    x, room = x + 38, lanes[0] - x - 38
    canvas.text(spoken(offered.name), (x, upper), face="display", anchor="midleft", width=room)
    canvas.text("yours stops", (lanes[0] - 4, lower), theme.TINY, theme.MUTED, anchor="midright")
    for kind, x in zip(kinds, lanes, strict=True):
        new, old = hits_left(world, offered, kind), hits_left(world, held, kind) if held else 0
        mark, colour = _COMPARISONS[(new > old) - (new < old)]
        canvas.picture(kind, (x + 15, cell.centery), 32)
        canvas.text(
            f"{new}{mark}", (x + 33, upper), theme.SMALL, colour, face="bold", anchor="midleft"
        )
        canvas.text(str(old), (x + 33, lower), theme.TINY, theme.MUTED, anchor="midleft")


def _draw_gear(
    canvas: Canvas, world: World, gear: Gear, at: tuple[float, float], size: float
) -> None:
    wear = max(0.0, 1 - gear.shield.durability / world.rules.shields[gear.name].durability)
    canvas.image(shield_sprite(gear.name, canvas.px(size), wear), at)


def _yardsticks(world: World) -> list[str]:
    """A light, a middling and a heavy hitter."""
    kinds = world.rules.kinds
    raiders = [name for name, kind in kinds.items() if kind.side == "monster" and not kind.fearless]
    raiders = sorted(raiders or kinds, key=lambda name: kinds[name].attack)
    return list(dict.fromkeys([raiders[0], raiders[len(raiders) // 2], raiders[-1]]))
