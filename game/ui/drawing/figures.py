"""Draws every agent in the pose that its columns call for. Nothing is remembered between frames."""

from collections.abc import Callable

import numpy as np

from game.core.rules.kinds import BLOWS, BODIES, VILLAGER
from game.core.sim.arrays import Bools, Floats, Ints, Vectors, from_xy
from game.core.sim.clock import TICK
from game.core.sim.state.world import World
from game.ui.drawing.art.poses import (
    ACTS,
    FIRST,
    POSES,
    STRIDE_FRAMES,
    VANISH,
    figure,
    stature,
)
from game.ui.drawing.art.stamps import Painter, Stamp, cached, notch, stamp
from game.ui.graphics.sprites import artwork, cracks

FLASH_TICKS, FLINCH_TICKS, STRIKE_TICKS = 5, 12, 14
STRIDE = 46.0  # world units for two steps
WALKING = 12.0  # the least speed that moves the legs
DENSE = 400  # figures in view
MARGIN = 110.0  # a figure this far out of view may still reach into it
_PALLOR = (0.0, 0.15, 0.3, 0.8)  # well, in flight, hit with reduced flashing, hit


class Crowd:
    """The living agents at one moment between ticks."""

    def __init__(self, world: World, painter: Painter, blend: float) -> None:
        agents = world.agents
        self.world = world
        self.now = world.tick - 1 + blend
        """In ticks."""
        self.at: Vectors = agents.previous + (agents.position - agents.previous) * blend
        self.seen: Bools = agents.alive & painter.camera.sees(self.at, MARGIN)
        self.dense = painter.far or np.count_nonzero(self.seen) > DENSE
        """Whether to make do with fewer frames, each of which costs time after a zoom."""
        self.stature: Floats = statures(world)[agents.kind]

    def winding_up(self) -> tuple[Bools, Floats]:
        """Who has announced a blow that is yet to fall, and how near it is, from 0 to 1."""
        agents = self.world.agents
        length = np.maximum(agents.strike_tick - agents.windup_tick, 1)
        return agents.strike_tick >= self.world.tick, (self.now - agents.windup_tick) / length


def statures(world: World) -> Floats:
    return np.array([stature(name) for name in world.tables.kinds.sprites])


def draw_figures(painter: Painter, crowd: Crowd, reduced_flashing: bool) -> Callable[[int], Stamp]:
    """Everyone but the captain. It gives the picture for any row, to be drawn over the fight."""
    world, agents, kinds = crowd.world, crowd.world.agents, crowd.world.tables.kinds
    rooted = kinds.speed == 0
    turns = ~rooted & (kinds.body != BODIES.index("ram"))
    pose = _poses(crowd)
    pose[rooted[agents.kind]] = _crack_poses(world, rooted[agents.kind])
    left = (agents.facing.real < -0.05) & turns[agents.kind]
    hit = world.tick - agents.hurt_tick <= FLASH_TICKS
    pallor = np.where(hit, 2 if reduced_flashing else 3, agents.fleeing)

    captain = world.captain.row
    rows = crowd.seen.nonzero()[0]
    rows = rows[rows != captain]
    rows = rows[crowd.at.imag[rows].argsort()]  # from back to front
    shadows, turning = (kinds.radius.clip(10, 30) * ~rooted).tolist(), turns.tolist()

    def make(kind: int, frame: int, flipped: int, pale: int, blade: str = "solid") -> Stamp:
        name, shadow = kinds.sprites[kind], shadows[kind]
        posed = POSES[frame] if turning[kind] else POSES[frame]._replace(lean=0, squash=1)
        posed = posed._replace(blade=blade)
        return figure(name, posed, painter.scale, bool(flipped), _PALLOR[pale], shadow)

    columns = agents.kind, pose, left, pallor
    painter.put_all(make, crowd.at[rows], *(column[rows] for column in columns))

    def picture(row: int) -> Stamp:
        kind, frame, flipped, pale = (int(column[row]) for column in columns)
        if row != captain:
            return make(kind, frame, flipped, pale)
        # A full flash would leave the captain a white blot just when it matters.
        return make(kind, frame, flipped, min(pale, 2), BLOWS[world.criticals.wave.band])

    return picture


def _poses(crowd: Crowd) -> Ints:
    world, agents, now = crowd.world, crowd.world.agents, crowd.now
    beat = now * TICK + agents.id * 0.37  # so that nobody is in step
    pace = np.minimum(world.tables.kinds.speed / STRIDE, 2.8)[agents.kind]
    step = (beat * pace * STRIDE_FRAMES).astype(np.int64) % STRIDE_FRAMES
    if crowd.dense:
        step = step // 4 * 4 + 2
    moving = abs(agents.velocity) > WALKING
    running = agents.fleeing & ~agents.cornered | (agents.side == VILLAGER) & agents.crying
    winding, progress = crowd.winding_up()
    since_strike = now - agents.strike_tick

    pose = FIRST["stand"] + (beat * 1.6).astype(np.int64) % 2
    pose = np.where(moving, np.where(running, FIRST["flee"], FIRST["walk"]) + step, pose)
    for act, acting, share in (
        ("flinch", world.tick - agents.hurt_tick <= FLINCH_TICKS, beat),
        ("strike", since_strike < STRIKE_TICKS, since_strike / STRIKE_TICKS),
        ("wind up", winding, progress),
        ("stagger", agents.staggered_until > world.tick, beat * 2 - np.floor(beat * 2)),
    ):
        if (rows := acting.nonzero()[0]).size:
            pose[rows] = FIRST[act] + notch(share[rows], len(ACTS[act]))

    captain = world.captain
    if captain.row >= 0 and world.tick < captain.dash_until:
        pose[captain.row] = FIRST["dash"]
    elif captain.row >= 0 and captain.blocking and not moving[captain.row]:
        pose[captain.row] = FIRST["guard"]
    return pose


def _crack_poses(world: World, rows: Bools) -> list[int]:
    wear = 1 - world.agents.health[rows] / world.agents.max_health[rows]
    return [FIRST["crack"] + len(cracks(each)) for each in wear.tolist()]


def draw_fallen_gate(painter: Painter, world: World) -> None:
    if world.plan and world.arena.gate and world.gate_row < 0:
        (gate,) = world.terrain.nearest_free(from_xy([world.arena.gate]), BODIES.index("large"))
        painter.put(_ruin(painter.scale), gate)


@cached
def _ruin(scale: float) -> Stamp:
    markup, box = artwork("gate").moving({"doors": VANISH})
    return stamp(markup, box.h / 2, scale, complex(*box.center))
