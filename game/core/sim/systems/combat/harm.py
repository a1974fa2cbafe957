"""Wounds and dazes, and who is near enough to suffer them."""

import math

import numpy as np

from game.core.rules.kinds import MONSTER, Move
from game.core.sim.arrays import NEVER, Floats, Ints, Vectors, unit
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.world import World
from game.core.sim.systems.loot import drop_loot, lay_down
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import take_out


def monsters_within(
    world: World, at: complex, reach: float, facing: complex = 1, arc: float = 360
) -> Ints:
    """Those in sight of a place whose bodies come within its reach and arc."""
    agents = world.agents
    gap = agents.position - at
    near = abs(gap) <= reach + world.tables.kinds.radius[agents.kind]
    if arc < 360:
        near &= (gap * facing.conjugate()).real >= abs(gap) * math.cos(math.radians(arc / 2))
    rows = (near & agents.alive & (agents.side == MONSTER)).nonzero()[0]
    if rows.size:
        rows = rows[world.terrain.sees(np.full(len(rows), at), agents.position[rows])]
    return np.asarray(rows)


def roll_sword(world: World, count: int) -> Floats:
    kind = world.tables.kinds.captain.argmax()
    return roll_damage(world, np.full(count, kind)) + world.rules.captain.bonus


def roll_damage(world: World, kinds: Ints) -> Floats:
    damage = np.zeros(len(kinds))
    for kind in dict.fromkeys(kinds.tolist()):
        rows = (kinds == kind).nonzero()[0]
        damage[rows] = world.roll(world.tables.kinds.damage[kind], len(rows), world.random.blows)
    return damage


def wound(world: World, victims: Ints, damage: Floats, direction: Vectors) -> None:
    agents, living = world.agents, world.agents.alive[victims]
    victims, damage, direction = victims[living], damage[living].round(), direction[living]
    np.subtract.at(agents.health, victims, damage)
    knock = world.rules.combat.knockback * world.tables.kinds.mobility[agents.kind[victims]]
    np.add.at(agents.knock, victims, direction * knock)
    agents.hurt_tick[victims] = world.tick
    world.report(Happening.HIT, victims, damage, direction)

    dead = victims[agents.health[victims] <= 0]
    if not dead.size:
        return
    dead = np.unique(dead)
    agents.health[dead] = 0
    is_monster = agents.side[dead] == MONSTER
    world.report(Happening.KILL, dead[is_monster])
    world.report(Happening.DEATH, dead[~is_monster])
    if is_monster.any():
        fallen = dead[is_monster]
        drop_loot(world, complex(agents.position[fallen[0]]))
        frighten(world, "fall", agents.position[fallen])
        leaders = world.tables.kinds.leader[agents.kind[fallen]]
        frighten(world, "leader", agents.position[fallen][leaders])
    for row in dead if world.carried else ():
        if gear := world.carried.pop(int(agents.id[row]), None):
            lay_down(world, gear, complex(agents.position[row]))
    take_out(world, dead)


def stagger(world: World, rows: Ints, direction: Vectors, seconds: float, knockback: float) -> None:
    """A daze cuts short any blow that was on its way."""
    agents, until = world.agents, world.tick + ticks(seconds)
    agents.knock[rows] += direction * knockback * world.tables.kinds.mobility[agents.kind[rows]]
    if seconds:
        agents.staggered_until[rows] = np.maximum(agents.staggered_until[rows], until)
        agents.ready_tick[rows] = np.maximum(agents.ready_tick[rows], until)
        agents.strike_tick[rows] = NEVER


def strike_with(world: World, move: Move, rows: Ints, source: complex) -> None:
    if not rows.size:
        return
    direction = unit(world.agents.position[rows] - source)
    world.report(Happening.MOVE_HIT, rows, direction=direction)
    stagger(world, rows, direction, move.stagger, move.knockback)
    if move.damage:
        wound(world, rows, roll_sword(world, len(rows)) * move.damage, direction)


def blast(world: World, name: str, at: complex) -> None:
    """A move that strikes all round a place."""
    move = world.rules.moves.of(name)
    frighten(world, name, at)
    strike_with(world, move, monsters_within(world, at, move.reach), at)
