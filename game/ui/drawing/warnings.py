"""Warnings painted on the ground: blows, lightning and raids, and the captain's own ring."""

import math

import numpy as np

from game.core.rules.kinds import BLOWS, MONSTER
from game.core.sim.arrays import Floats, Ints, Vectors, from_xy
from game.core.sim.clock import TICK, ticks
from game.core.sim.state.tables import SHOOT
from game.core.sim.systems.combat.blows import FRONT
from game.ui.drawing.art import palette, svg
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, notch, stamp
from game.ui.drawing.figures import Crowd

FILLS = 6
RAID_SECONDS = 6.0
"""How long after dawn the announced roads stay marked."""
CHEVRON_GAP, DASH_GAP = 58.0, 16.0
_POINT_COLOURS = {"glancing": "#9aa5b4", "solid": palette.WHITE, "critical": palette.GOLD}


def draw_warnings(painter: Painter, crowd: Crowd, selected: int | None) -> None:
    _draw_raid_roads(painter, crowd)
    _draw_blows(painter, crowd)
    _draw_lightning_mark(painter, crowd)
    world, agents = crowd.world, crowd.world.agents
    if selected is not None and (row := agents.row_of(selected)) >= 0:
        radius = max(world.tables.kinds.radius[agents.kind[row]] + 11, 9 / painter.scale)
        painter.put(_selection(radius, painter.scale), crowd.at[row])


def draw_captains_ring(painter: Painter, crowd: Crowd) -> None:
    world, row = crowd.world, crowd.world.captain.row
    degrees = int(heading(world.agents.facing[[row]], 48)[0]) * 7.5
    covered = world.rules.captain.block_arc if world.captain.blocking else 0
    blow = BLOWS[world.criticals.wave.band]
    painter.put(_captains_ring(degrees, covered, blow, painter.scale), crowd.at[row])


def _draw_raid_roads(painter: Painter, crowd: Crowd) -> None:
    """Chevrons march down each announced road, alike for the main raid and the lesser."""
    world = crowd.world
    seconds = (crowd.now - world.dawn_tick) * TICK
    if world.plan is None or world.result or not 0 <= seconds < RAID_SECONDS:
        return
    for road in set(world.plan.roads):
        points = from_xy(world.arena.roads[road].points)
        walked = np.concatenate([[0], abs(np.diff(points)).cumsum()])
        along = np.arange(seconds * 70 % CHEVRON_GAP, walked[-1], CHEVRON_GAP)
        behind, ahead = (np.interp(along + step, walked, points) for step in (-14, 14))
        # The mark runs out from the lair, and later fades from the same end.
        lit = seconds - along / walked[-1]
        strength = np.minimum(lit * 4, (RAID_SECONDS - 1 - lit) / 1.5)
        shown = strength > 0
        painter.put_all(
            lambda turn, level: _chevron(turn * 10, (level + 1) / 5, painter.scale),
            ((ahead + behind) / 2)[shown],
            heading(ahead - behind, 36)[shown],
            notch(strength, 4)[shown],
        )


@cached
def _chevron(degrees: float, opacity: float, scale: float) -> Stamp:
    if opacity < 1:
        return _chevron(degrees, 1, scale).faded(opacity)
    shape = svg.polygon([-11 - 13j, -1 - 13j, 11, -1 + 13j, -11 + 13j, 0])
    markup = svg.fill(shape, palette.DANGER) + svg.stroke(shape, "#7a1c22", 2)
    return stamp(svg.placed(markup, degrees=degrees), 20, scale)


def _draw_blows(painter: Painter, crowd: Crowd) -> None:
    """A wedge or a line of aim, which is full as the blow falls."""
    agents = crowd.world.agents
    winding, progress = crowd.winding_up()
    winding &= agents.alive & (agents.target >= 0) & (agents.effect <= SHOOT)
    ranged = agents.effect == SHOOT
    if painter.far:  # thin lines and faint wedges would not show
        winding &= ~ranged & (agents.side == MONSTER)
    if (rows := (winding & crowd.seen & ~ranged).nonzero()[0]).size:
        _draw_wedges(painter, crowd, rows, progress[rows])
    if (rows := (winding & ranged).nonzero()[0]).size:
        _draw_aim_lines(painter, crowd, rows, progress[rows])


def _draw_wedges(painter: Painter, crowd: Crowd, rows: Ints, progress: Floats) -> None:
    world, agents, kinds = crowd.world, crowd.world.agents, crowd.world.tables.kinds
    turns, fills = (8, 2) if crowd.dense else (24, FILLS)
    radii = (kinds.radius + kinds.reach + world.rules.combat.lunge).clip(0, 200).tolist()
    sides = kinds.side.tolist()

    def wedge(kind: int, turn: int, level: int) -> Stamp:
        filled, hostile = (level + 1) / fills, sides[kind] == MONSTER
        return _wedge(radii[kind], turn * 360 / turns, filled, hostile, painter.scale)

    columns = agents.kind[rows], heading(agents.facing[rows], turns), notch(progress, fills)
    painter.put_all(wedge, crowd.at[rows], *columns)


def _draw_aim_lines(painter: Painter, crowd: Crowd, rows: Ints, progress: Floats) -> None:
    agents = crowd.world.agents
    length: Floats = abs(crowd.at[agents.target[rows]] - crowd.at[rows])[:, None]
    along = np.arange(22, length.max(), DASH_GAP)
    dots: Vectors = crowd.at[rows, None] + agents.facing[rows, None] * along
    shown = (along < length) & painter.camera.sees(dots)
    lit = along < length * progress[:, None]
    painter.put_all(lambda full: _aim_dot(full, painter.scale), dots[shown], lit[shown])


@cached
def _wedge(radius: float, degrees: float, filled: float, hostile: bool, scale: float) -> Stamp:
    half = math.acos(FRONT)
    whole, part = (svg.polygon([0, *svg.arc(r, -half, half)]) for r in (radius, radius * filled))
    colour, weight = (palette.DANGER, 1.0) if hostile else (palette.DEFENDER, 0.45)
    markup = svg.fill(whole, colour, 0.2 * weight) + svg.fill(part, colour, 0.45 * weight)
    if hostile:
        markup += svg.stroke(whole, palette.WHITE if filled == 1 else colour, 1.8, 0.9)
    return stamp(svg.placed(markup, degrees=degrees), radius + 2, scale)


@cached
def _aim_dot(full: bool, scale: float) -> Stamp:
    if full:
        return stamp(svg.inked(svg.oval(0, 3.4), palette.DANGER, 1.2), 5, scale)
    return stamp(svg.fill(svg.oval(0, 2.4), palette.DANGER, 0.75), 3, scale)


def _draw_lightning_mark(painter: Painter, crowd: Crowd) -> None:
    bolt, rules = crowd.world.bolt, crowd.world.rules.weather
    if bolt:
        left = (bolt.strikes_tick - crowd.now) / max(ticks(rules.lightning_warning), 1)
        filled = min(max(math.ceil((1 - left) * 16), 1), 16) / 16
        painter.put(_lightning_mark(rules.lightning_radius, filled, painter.scale), bolt.at)


@cached
def _lightning_mark(radius: float, filled: float, scale: float) -> Stamp:
    ring, colour = svg.oval(0, radius), palette.SPARK
    markup = svg.fill(ring, colour, 0.14) + svg.fill(svg.oval(0, radius * filled), colour, 0.3)
    flash = svg.polygon([-3 - 19j, 10 - 19j, 3 - 5j, 12 - 5j, -8 + 21j, -3 + 3j, -12 + 3j])
    return stamp(
        markup + svg.cord(ring, colour, 2.5) + svg.inked(flash, colour), radius + 24, scale
    )


@cached
def _captains_ring(degrees: float, covered: float, blow: str, scale: float) -> Stamp:
    """A ring with a point that shows the facing and the next blow, or else the shield's arc."""
    ring = svg.oval(0, 20)
    markup = svg.fill(ring, palette.DEFENDER, 0.12) + svg.stroke(ring, palette.WHITE, 2.2, 0.85)
    if covered:
        half = math.radians(covered / 2)
        markup += svg.fill(svg.polygon([0, *svg.arc(36, -half, half)]), palette.DEFENDER, 0.35)
        markup += svg.cord(svg.line(svg.arc(36, -half, half)), palette.DEFENDER, 3.5)
    else:
        point = svg.inked(svg.polygon([-8j, 13, 8j, 3]), _POINT_COLOURS[blow], 1.6)
        markup += svg.placed(point, 25, 0.7 if blow == "glancing" else 1)
        markup += svg.placed(point, 35, 1.2) * (blow == "critical")
    return stamp(svg.placed(markup, degrees=degrees), 54, scale)


@cached
def _selection(radius: float, scale: float) -> Stamp:
    quarters = [(turn + 0.5) * math.tau / 4 for turn in range(4)]
    arcs = "".join(svg.line(svg.arc(radius, middle - 0.55, middle + 0.55)) for middle in quarters)
    return stamp(svg.cord(arcs, palette.GOLD, max(3, 2 / scale)), radius + 4 + 2 / scale, scale)
