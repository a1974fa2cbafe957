"""Draws every agent in the pose that its columns call for. Nothing is remembered between frames."""

import math
from collections.abc import Callable

import numpy as np

from game.core.rules.kinds import BLOWS, BODIES, MONSTER, VILLAGER
from game.core.sim.arrays import Bools, Floats, Ints, Vectors, from_xy
from game.core.sim.clock import TICK
from game.core.sim.state.records import Gear
from game.core.sim.state.world import World
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import GOLD, INK, SHADOW, WHITE
from game.ui.drawing.art.poses import (
    ACTS,
    FIRST,
    POSES,
    STRIDE_FRAMES,
    VANISH,
    figure,
    stature,
)
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, notch, stamp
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


def draw_belongings(painter: Painter, crowd: Crowd) -> None:
    """Shields that lie on the ground, and a fallen gate."""
    world, seconds = crowd.world, crowd.now * TICK
    for carrier, gear in world.carried.items():
        row = world.agents.row_of(carrier)
        if row >= 0 and not world.tables.kinds.planted[world.agents.kind[row]]:
            # Held high, so that a thief stands out.
            aloft = crowd.at[row] - (crowd.stature[row] + 10) * 1j
            painter.put(shield(gear.name, cracks_in(world, gear), painter.scale), aloft)
    for loot in world.loot:
        painter.put(_glow(int(seconds * 8) % 8, painter.scale), loot.at)
        lying = shield(loot.gear.name, cracks_in(world, loot.gear), painter.scale)
        painter.put(lying, loot.at - (14 + 2.5 * math.sin(seconds * 4)) * 1j)
    if world.plan and world.arena.gate and world.gate_row < 0:
        (gate,) = world.terrain.nearest_free(from_xy([world.arena.gate]), BODIES.index("large"))
        painter.put(_ruin(painter.scale), gate)


@cached
def _ruin(scale: float) -> Stamp:
    markup, box = artwork("gate").moving({"doors": VANISH})
    return stamp(markup, box.h / 2, scale, complex(*box.center))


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
