"""The shield's move on the field: whom it would reach, and what shows while it is under way."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NOBODY, Ints, Vectors
from game.core.sim.clock import STEER_TICKS, TICK
from game.core.sim.state.world import World
from game.core.sim.systems.combat.aiming import aim_of
from game.core.sim.systems.combat.blocking import hits_left
from game.core.sim.systems.combat.harm import monsters_within
from game.core.sim.systems.combat.shield_moves import can_use
from game.core.sim.view import view_of
from game.ui.drawing.art import bursts, palette, svg
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, stamp
from game.ui.drawing.figures import Crowd
from game.ui.drawing.gear import cracks_in, shield

IN_PLAY = 340.0  # with no monster this near, nothing is previewed
DOT_GAP = 13.0
SHIELD_HEIGHT = -18j


class Preview(NamedTuple):
    outline: Vectors
    """Dots on the ground."""
    rows: Ints
    burst: bool
    """It is a shieldfall, which waits on a blow, and not a move."""


def previews(painter: Painter, crowd: Crowd) -> list[Preview]:
    """Of the move, if it can be made now, and of each shield that the next blow would burst."""
    world, agents, captain = crowd.world, crowd.world.agents, crowd.world.captain
    if painter.far:
        return []
    found = [_burst(crowd, row) for row in _planted_at_last_hit(world)]
    if captain.row == NOBODY or captain.gear is None:
        return found
    near = abs(agents.position - agents.position[captain.row]) < IN_PLAY
    if not (near & agents.alive & (agents.side == MONSTER)).any():
        return found
    if can_use(world):
        found.append(_move(crowd, world.rules.shields[captain.gear.name].move))
    view = view_of(world)
    if view.shield and view.threat and view.hits_left(view.shield, view.threat) == 1:
        found.append(_burst(crowd, captain.row))
    return found


def _planted_at_last_hit(world: World) -> list[int]:
    agents, rows = world.agents, []
    for key, gear in world.carried.items():
        if (row := agents.row_of(key)) != NOBODY and world.tables.kinds.planted[agents.kind[row]]:
            attackers = set(agents.kind[agents.alive & (agents.target == row)].tolist())
            rows += [row] * any(hits_left(world, gear, kind) == 1 for kind in attackers)
    return rows


def _burst(crowd: Crowd, row: int) -> Preview:
    world, at = crowd.world, complex(crowd.at[row])
    reach = world.rules.moves.shieldfall.reach
    outline = _in_sight(world, at, at + _sector(reach, 360))
    return Preview(outline, monsters_within(world, at, reach), burst=True)


def _move(crowd: Crowd, name: str) -> Preview:
    world, row = crowd.world, crowd.world.captain.row
    here, facing = complex(crowd.at[row]), complex(world.agents.facing[row])
    aim = aim_of(world, name)
    ahead = aim.at - complex(world.agents.position[row])
    if name == "throw" and aim.rows.size:
        return Preview(_dotted(here, *crowd.at[aim.rows]), aim.rows, burst=False)
    if name == "throw":
        outline = _dotted(0, aim.reach)
    elif name == "charge":
        side, end = aim.reach * 1j, abs(ahead)
        outline = _dotted(side, end + side, end + aim.reach, end - side, -side)
    else:
        outline = abs(ahead) + _sector(aim.reach, world.rules.moves.of(name).arc)
    return Preview(_in_sight(world, here, here + outline * facing), aim.rows, burst=False)


def _dotted(*corners: complex) -> Vectors:
    sides = [
        np.linspace(start, end, math.ceil(abs(end - start) / DOT_GAP), endpoint=False)
        for start, end in pairwise(corners)
    ]
    return np.concatenate([*sides, [corners[-1]]]).astype(complex)


def _sector(reach: float, degrees: float) -> Vectors:
    half = math.radians(degrees / 2)
    turns = np.linspace(-half, half, int(2 * half * reach / DOT_GAP) + 2)
    rim = np.asarray(reach * np.exp(1j * turns), np.complex128)
    return rim[1:] if degrees == 360 else np.append(rim, _dotted(rim[-1], 0, rim[0])[1:-1])


def _in_sight(world: World, source: complex, dots: Vectors) -> Vectors:
    return dots[world.terrain.sees(np.full(len(dots), source), dots)]


def draw_outlines(painter: Painter, shown: list[Preview]) -> None:
    """Faint, until there is someone to reach."""
    for outline, rows, burst in shown:
        looks = np.full(len(outline), rows.size > 0), np.full(len(outline), burst)
        painter.put_all(lambda lit, burst: _dot(lit, burst, painter.scale), outline, *looks)


def draw_targets(painter: Painter, crowd: Crowd, shown: list[Preview]) -> None:
    for _, rows, burst in shown:
        heads = crowd.at[rows] - (crowd.stature[rows] * 0.85 + 5 + 11 * burst) * 1j
        painter.put_all(lambda burst: _pip(burst, painter.scale), heads, np.full(len(rows), burst))


@cached
def _dot(lit: bool, burst: bool, scale: float) -> Stamp:
    if burst:
        return stamp(svg.inked(svg.star(0, 5.5, 2.6, 4), palette.GOLD, 1.1), 7, scale)
    if lit:
        return stamp(svg.inked(svg.oval(0, 2.9), palette.DEFENDER, 1.1), 5, scale)
    return stamp(svg.fill(svg.oval(0, 1.9), palette.WHITE, 0.55), 3, scale)


@cached
def _pip(burst: bool, scale: float) -> Stamp:
    """A spark for a burst, and a little shield for a move."""
    if burst:
        return stamp(svg.inked(svg.star(0, 7.5, 3.2, 4), palette.GOLD, 1.5), 9, scale)
    shape = svg.polygon([-5 - 5j, 5 - 5j, 5 + 1j, 7j, -5 + 1j])
    return stamp(svg.inked(shape, palette.DEFENDER, 1.6), 9, scale)


def draw_under_way(painter: Painter, crowd: Crowd) -> None:
    world, captain = crowd.world, crowd.world.captain
    if world.thrown:
        _draw_thrown(painter, crowd)
    if captain.row == NOBODY or world.tick > captain.move_until:
        return
    at, facing = complex(crowd.at[captain.row]) + SHIELD_HEIGHT, world.agents.facing[[captain.row]]
    left = (captain.move_until - crowd.now) / max(captain.move_until - captain.move_tick, 1)
    if captain.move == "charge":
        degrees = int(heading(np.array([captain.dash_direction]), 24)[0]) * 15
        painter.put(bursts.bow_wave(painter.scale, degrees, world.rules.moves.charge.reach), at)
    elif captain.move == "riposte":
        spikes = min(math.ceil(left * 7), 7)
        painter.put(_spikes(int(heading(facing, 24)[0]) * 15, spikes, painter.scale), at)
    elif captain.move == "dazzle":  # for as long as it turns arrows
        for place in range(3):
            orbit = cmath.rect(36, crowd.now * 0.12 + place * math.tau / 3)
            painter.put(bursts.glint(0.25, painter.scale, 11, palette.WHITE), at + orbit)


def _draw_thrown(painter: Painter, crowd: Crowd) -> None:
    """It moves only at each steering, so it is drawn catching up with where it is."""
    world, thrown = crowd.world, crowd.world.thrown
    if thrown is None:
        return
    steered = (world.tick - 1) // STEER_TICKS * STEER_TICKS
    at = thrown.at + thrown.velocity * (crowd.now - steered - STEER_TICKS) * TICK
    flown = crowd.now - world.captain.move_tick
    cracks = cracks_in(world, thrown.gear)
    for behind in (3, 2, 1, 0):
        if flown >= behind:
            turn = int(crowd.now - behind) % 8 * 45
            spun = shield(thrown.gear.name, cracks, painter.scale, turn)
            place = at - thrown.velocity * behind * TICK + SHIELD_HEIGHT
            painter.put(spun.faded(0.6 - 0.15 * behind) if behind else spun, place)


@cached
def _spikes(degrees: float, count: int, scale: float) -> Stamp:
    """An armed riposte bristles, and loses a spike at a time as it runs out."""
    spike = svg.inked(svg.polygon([33 - 5j, 50, 33 + 5j]), palette.GOLD, 1.6)
    markup = "".join(svg.placed(spike, degrees=(n - (count - 1) / 2) * 21) for n in range(count))
    markup += svg.cord(svg.line(svg.arc(33, -1.3, 1.3)), palette.GOLD, 3)
    return stamp(svg.placed(markup, degrees=degrees), 54, scale)
