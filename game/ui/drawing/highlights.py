"""Keeps two things in front of any crowd: the captain, and the next blow aimed at the captain."""

from collections.abc import Callable

import numpy as np

from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NOBODY, Floats, Ints, Vectors, unit
from game.core.sim.clock import TICK
from game.core.sim.state.tables import SHOOT
from game.ui.drawing.art import palette, svg
from game.ui.drawing.art.poses import CHEST
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, rimmed, stamp
from game.ui.drawing.figures import Crowd
from game.ui.drawing.gear import draw_captain
from game.ui.drawing.warnings import draw_captains_ring

NEAR = 85.0  # those within this crowd the captain
FULL_CROWD = 8  # this many bring the deepest shade
FANG_NEAREST, FANG_SPEED, FANG_SECONDS = 40.0, 70.0, 0.7
ON_COURSE = 30.0  # an arrow that will pass this near is a threat


def draw_shade(painter: Painter, crowd: Crowd) -> None:
    """Dims those who press round the captain, and more as they grow many."""
    agents, captain = crowd.world.agents, crowd.world.captain.row
    if captain == NOBODY or painter.far:
        return
    here = complex(crowd.at[captain])
    others = int(np.count_nonzero(agents.alive & (abs(crowd.at - here) < NEAR))) - 1
    if others > 1:
        painter.put(_shade((min(others, FULL_CROWD) - 1) / FULL_CROWD, painter.scale), here + CHEST)


def draw_highlights(painter: Painter, crowd: Crowd, picture: Callable[[int], Stamp]) -> None:
    """`picture(row)` is an agent's figure. The two are drawn over all else, each with a rim."""
    world, captain = crowd.world, crowd.world.captain.row
    if captain == NOBODY:
        return
    here = complex(crowd.at[captain])
    strikers, ways, seconds = _blows(crowd)
    draw_captains_ring(painter, crowd)
    if strikers.size and (striker := strikers[0]) != NOBODY:
        painter.put(rimmed(picture(striker), palette.DANGER, painter.scale), crowd.at[striker])
    draw_captain(painter, crowd, rimmed(picture(captain), palette.WHITE, painter.scale))
    if painter.far or not seconds.size:
        return
    # A fang closes on the captain from each blow. It is white when a raised shield would parry.
    gap = FANG_NEAREST + FANG_SPEED * np.minimum(seconds, FANG_SECONDS)
    looks = heading(ways, 24), seconds <= world.rules.captain.parry_window, seconds == seconds[0]
    painter.put_all(
        lambda turn, now, first: _fang(turn * 15, now, first, painter.scale),
        (here + CHEST - ways * gap)[::-1],
        *(column[::-1] for column in looks),
    )


def _blows(crowd: Crowd) -> tuple[Ints, Vectors, Floats]:
    """Striker, direction and seconds to go, soonest first. An arrow in flight has no striker."""
    world, agents, arrows = crowd.world, crowd.world.agents, crowd.world.arrows
    here, speed = agents.position[world.captain.row], world.rules.combat.arrow_speed
    rows = (agents.target == world.captain.row).nonzero()[0]
    winding = agents.strike_tick[rows] >= world.tick
    rows = rows[winding & agents.alive[rows] & (agents.effect[rows] <= SHOOT)]
    flight = abs(agents.position[rows] - here) / speed * (agents.effect[rows] == SHOOT)
    waits = (agents.strike_tick[rows] - world.tick) * TICK + flight

    course = unit(arrows.velocity)
    ahead = (here - arrows.position) * course.conj()
    hostile = world.tables.kinds.side[arrows.kind] == MONSTER
    coming = hostile & (ahead.real > 0) & (abs(ahead.imag) < ON_COURSE)
    coming &= ahead.real / speed <= (arrows.falls_tick - world.tick) * TICK
    seconds = np.append(waits, ahead.real[coming] / speed)
    strikers = np.append(rows, np.full(np.count_nonzero(coming), NOBODY))
    order = seconds.argsort(kind="stable")
    return strikers[order], np.append(agents.facing[rows], course[coming])[order], seconds[order]


@cached
def _shade(depth: float, scale: float) -> Stamp:
    radii = range(52, 100, 4)
    discs = (svg.fill(svg.oval(0, radius), palette.SHADOW, 0.075 * depth) for radius in radii)
    return stamp("".join(discs), radii[-1], scale)


@cached
def _fang(degrees: float, imminent: bool, first: bool, scale: float) -> Stamp:
    shape = svg.polygon([8, -7 - 9j, -3, -7 + 9j])
    markup = svg.stroke(shape, palette.DANGER if imminent else palette.WHITE, 6) * first
    markup += svg.inked(shape, palette.WHITE if imminent else palette.DANGER)
    return stamp(svg.placed(markup, size=1.35 if first else 0.8, degrees=degrees), 24, scale)
