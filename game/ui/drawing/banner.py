"""The banner and its company, and the ghosts of those who would come to one."""

import math

import numpy as np

from game.core.sim.arrays import NOBODY, Vectors
from game.core.sim.clock import TICK, ticks
from game.core.sim.explain.muster import Muster
from game.core.sim.state.world import World
from game.ui.drawing.art import palette, svg
from game.ui.drawing.art.poses import ACTS, STRIDE_FRAMES, Pose, figure
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, stamp
from game.ui.drawing.figures import Crowd

DASHES = 36
STEP = 26.0  # between the dots that lead from a guard to its ghost
GHOST_GAP = 32
GHOST, FADING = 0.85, 0.55  # opacities
POLE_TIP, ALOFT = -64j, -26j  # from its foot, and how far a carried one is raised
_ROUND: Vectors = np.exp(1j * math.tau * (np.arange(DASHES) / DASHES - 0.25))  # from the top


def draw_company(painter: Painter, crowd: Crowd) -> None:
    """On the ground: the ring, which runs down like a clock, and a mark under each member."""
    world = crowd.world
    if not world.banner:
        return
    left = (world.banner.falls_tick - world.tick) / ticks(world.rules.captain.banner_time)
    _draw_ring(painter, world, _foot(crowd), palette.DEFENDER, left)
    members = crowd.at[world.agents.in_company & crowd.seen]
    painter.put_copies(_footing(painter.scale), members)


def draw_banner(painter: Painter, crowd: Crowd) -> None:
    """Over the figures: the flag, and a pennant above each of its company."""
    world, seconds = crowd.world, crowd.now * TICK
    if not world.banner:
        return
    carried, at = world.banner.carried, _foot(crowd)
    wave = ACTS["walk"][int(seconds * (16 if carried else 9)) % STRIDE_FRAMES]
    pose = Pose(stride=wave.stride, lift=wave.lift)
    streams_left = carried and world.captain.walk.real > 0
    flag = figure("banner", pose, painter.scale, streams_left, shadow=0 if carried else 7)
    about_to_fall = world.banner.falls_tick - world.tick < ticks(2)
    painter.put(flag.faded(FADING) if about_to_fall else flag, at + ALOFT * carried)
    if world.sky.lightning:
        painter.put(
            _lightning_icon(int(seconds * 5) % 2, painter.scale), at + ALOFT * carried + POLE_TIP
        )
    rows = (world.agents.in_company & crowd.seen).nonzero()[0]
    heads = crowd.at[rows] - 1j * crowd.stature[rows]
    painter.put_copies(_pennant(painter.scale), heads)


def draw_ghosts(painter: Painter, crowd: Crowd, muster: Muster) -> None:
    world, scale = crowd.world, painter.scale
    _draw_ring(painter, world, muster.at, palette.WHITE, 1)
    for turn, answer in enumerate(muster.coming):
        if (row := world.agents.row_of(answer.id)) != NOBODY:
            # They are drawn in a rank, clear of each other and of the banner's words.
            place = muster.at + GHOST_GAP * (turn // 2 + 1) * (-1) ** turn - 10j
            way = place - crowd.at[row]
            along = np.arange(STEP + crowd.now * 0.7 % STEP, abs(way) - STEP / 2, STEP)
            dots: Vectors = crowd.at[row] + way / (abs(way) or 1) * along
            painter.put_copies(_dot(scale), dots)
            name = world.tables.kinds.sprites[world.agents.kind[row]]
            painter.put(_ghost(name, scale), place)
    painter.put(_ghost("banner", scale), muster.at)
    if world.sky.lightning:
        painter.put(_lightning_icon(0, scale), muster.at + POLE_TIP)


def _foot(crowd: Crowd) -> complex:
    """A carried banner moves between ticks, as the captain does."""
    banner, row = crowd.world.banner, crowd.world.captain.row
    assert banner
    return complex(crowd.at[row]) if banner.carried and row != NOBODY else banner.at


def _draw_ring(painter: Painter, world: World, at: complex, colour: str, share: float) -> None:
    """In dashes, which cost the same at any zoom."""
    painter.put_all(
        lambda turn, lit: _dash(turn * 360 / DASHES, colour, bool(lit), painter.scale),
        at + world.rules.company.radius * _ROUND,
        heading(_ROUND * 1j, DASHES) % (DASHES // 2),
        np.arange(DASHES) < share * DASHES,
    )


@cached
def _dash(degrees: float, colour: str, lit: bool, scale: float) -> Stamp:
    line = svg.line([-9, 9])
    markup = svg.cord(line, colour, 3.6) if lit else svg.stroke(line, colour, 2, 0.45)
    return stamp(svg.placed(markup, degrees=degrees), 13, scale)


@cached
def _footing(scale: float) -> Stamp:
    oval = svg.oval(1j, 19, 9)
    return stamp(
        svg.fill(oval, palette.DEFENDER, 0.4) + svg.stroke(oval, palette.GOLD, 2), 22, scale
    )


@cached
def _pennant(scale: float) -> Stamp:
    cloth = svg.inked(svg.polygon([-4 - 17j, 12 - 12j, -4 - 7j]), palette.GOLD, 1.6)
    return stamp(svg.stroke(svg.line([-4, -4 - 17j]), palette.INK, 2) + cloth, 20, scale)


@cached
def _lightning_icon(frame: int, scale: float) -> Stamp:
    bolt = svg.polygon([-2 - 27j, 7 - 27j, 2 - 17j, 8 - 17j, -3 - 2j, -1 - 13j, -7 - 13j])
    glow = svg.fill(svg.star(0, 15, 6, 6, frame * 0.5), palette.SPARK, 0.8)
    return stamp(glow + svg.inked(bolt, palette.SPARK, 1.6), 30, scale)


@cached
def _dot(scale: float) -> Stamp:
    return stamp(svg.inked(svg.oval(0, 3.2), palette.WHITE, 1), 5, scale)


@cached
def _ghost(name: str, scale: float) -> Stamp:
    return figure(name, Pose(), scale, pallor=0.55).faded(GHOST)
