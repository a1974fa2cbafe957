"""Shields, wherever they are, and arrows in flight."""

import math

from game.core.rules.kinds import MONSTER
from game.core.sim.clock import TICK
from game.core.sim.state.records import Gear
from game.core.sim.state.world import World
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import GOLD, INK, SHADOW, WHITE
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, stamp
from game.ui.drawing.figures import Crowd
from game.ui.graphics.sprites import artwork, cracks


def draw_captain(painter: Painter, crowd: Crowd, body: Stamp) -> None:
    """The shield is on the far arm, or held out towards the blow."""
    world, captain = crowd.world, crowd.world.captain
    at, facing = complex(crowd.at[captain.row]), complex(world.agents.facing[captain.row])
    layers = [(body, at)]
    in_use = captain.move != "riposte" and world.tick <= captain.move_until
    if captain.gear and (captain.blocking or in_use):
        held = at - 20j + facing.real * 16 + facing.imag * 13j
        raised = shield(captain.gear.name, cracks_in(world, captain.gear), painter.scale)
        layers.insert(facing.imag > -0.6, (raised, held))
    elif captain.gear:
        slung = at - 17j + (12 if facing.real < -0.05 else -12)
        lowered = shield(captain.gear.name, cracks_in(world, captain.gear), painter.scale * 0.8)
        layers.append((lowered, slung))
    for layer in layers:
        painter.put(*layer)


def cracks_in(world: World, gear: Gear) -> tuple[str, ...]:
    made = world.rules.shields.get(gear.name)
    return cracks(1 - gear.shield.durability / made.durability) if made else ()


@cached
def shield(name: str, shown: tuple[str, ...], scale: float, degrees: float = 0) -> Stamp:
    markup, box = artwork(f"shield_{name}").showing(shown)
    return stamp(svg.placed(markup, degrees=degrees), box.h * 0.7, scale)


def draw_stolen_shields(painter: Painter, crowd: Crowd) -> None:
    world = crowd.world
    for carrier, gear in world.carried.items():
        row = world.agents.row_of(carrier)
        if row >= 0 and not world.tables.kinds.planted[world.agents.kind[row]]:
            # Held high, so that a thief stands out.
            aloft = crowd.at[row] - (crowd.stature[row] + 10) * 1j
            painter.put(shield(gear.name, cracks_in(world, gear), painter.scale), aloft)


def draw_loot(painter: Painter, crowd: Crowd) -> None:
    world, seconds = crowd.world, crowd.now * TICK
    for loot in world.loot:
        painter.put(_glow(int(seconds * 8) % 8, painter.scale), loot.at)
        lying = shield(loot.gear.name, cracks_in(world, loot.gear), painter.scale)
        painter.put(lying, loot.at - (14 + 2.5 * math.sin(seconds * 4)) * 1j)


@cached
def _glow(frame: int, scale: float) -> Stamp:
    rays = svg.star(-14j, 30, 13, 8, frame * math.tau / 64)
    markup = svg.fill(svg.oval(2j, 13, 5), SHADOW, 0.35) + svg.fill(rays, GOLD, 0.55)
    return stamp(markup, 46, scale)


def draw_arrows(painter: Painter, world: World, blend: float) -> None:
    arrows = world.arrows
    if not len(arrows):
        return
    at = arrows.position - arrows.velocity * TICK * (1 - blend)
    hostile = world.tables.kinds.side[arrows.kind] == MONSTER
    painter.put_all(
        lambda turn, red: _arrow(turn * 5, red, painter.scale),
        at,
        heading(arrows.velocity, 72),
        hostile,
    )


@cached
def _arrow(degrees: float, hostile: bool, scale: float) -> Stamp:
    shaft = svg.line([-13, 9])
    markup = svg.stroke(svg.line([-36, -14]), WHITE, 2, 0.4) + svg.cord(shaft, WHITE, 1.6)
    markup += svg.inked(svg.polygon([7 - 4j, 16, 7 + 4j]), WHITE, 1.5)
    feathers = svg.polygon([-8, -13 - 4j, -17 - 4j, -14, -17 + 4j, -13 + 4j])
    markup += svg.inked(feathers, "#e63d55" if hostile else "#3f86ea", 1.3)
    shade = svg.placed(svg.stroke(shaft, INK, 2.5, 0.25), degrees=degrees)
    return stamp(shade + svg.placed(markup, -18j, degrees=degrees), 56, scale)
