"""What a blow does when it arrives: the captain's shield may stop it, or else it wounds."""

import math

import numpy as np

from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NEVER, NOBODY, Floats, Ints, Vectors
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.records import Gear
from game.core.sim.state.world import World
from game.core.sim.systems.loot import drop_loot, lay_down
from game.core.sim.systems.spawning import take_out


def land(world: World, victims: Ints, direction: Vectors, kinds: Ints, strikers: Ints) -> None:
    """Blows by the given kinds arrive. A striker is NOBODY where the blow is an arrow."""
    through = np.ones(len(victims), bool)
    for blow in (victims == world.captain.row).nonzero()[0]:
        through[blow] = not _block(world, direction[blow], kinds[blow], strikers[blow])
    strikers = strikers[through]
    might = np.where(strikers == NOBODY, 1, world.agents.might[strikers])
    wound(world, victims[through], roll_damage(world, kinds[through]) * might, direction[through])


def roll_damage(world: World, kinds: Ints) -> Floats:
    damage = np.zeros(len(kinds))
    for kind in dict.fromkeys(kinds.tolist()):
        rows = (kinds == kind).nonzero()[0]
        damage[rows] = world.roll(world.tables.kinds.damage[kind], len(rows), world.random.blows)
    return damage


def wound(world: World, victims: Ints, damage: Floats, direction: Vectors) -> None:
    agents, damage = world.agents, damage.round()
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
        drop_loot(world, complex(agents.position[dead[is_monster][0]]))
    for row in dead if world.carried else ():
        if gear := world.carried.pop(int(agents.id[row]), None):
            lay_down(world, gear, complex(agents.position[row]))
    take_out(world, dead)


def hits_left(world: World, gear: Gear, kind: int) -> int:
    """How many blows of that kind the shield stops, the one that breaks it included."""
    return gear.hits_left(int(world.tables.kinds.attack[kind]), world.rules.combat)


def _block(world: World, direction: complex, kind: int, striker: int) -> bool:
    """Whether the captain's shield stops this blow. If so, it wears."""
    agents, captain, rules = world.agents, world.captain, world.rules
    row, gear = [captain.row], captain.gear
    head_on = (-direction * agents.facing[captain.row].conjugate()).real
    covered = head_on >= math.cos(math.radians(rules.captain.block_arc / 2))
    if not (gear and captain.blocking and covered):
        return False

    attack = int(world.tables.kinds.attack[kind])
    worn = gear.shield.block(attack, rules.combat.shield_margin, rules.combat.shield_band)
    captain.gear = None if worn.broken else Gear(gear.name, worn)
    blow = np.array([direction])
    world.report(Happening.BLOCK, row, gear.shield.durability - worn.durability, blow)
    rested = captain.raised_tick - captain.lowered_tick >= ticks(rules.captain.parry_rest)
    parried = rested and world.tick - captain.raised_tick <= ticks(rules.captain.parry_window)
    if parried:
        world.report(Happening.PARRY, row, direction=blow)
    if captain.gear is None:
        captain.blocking = False
        world.report(Happening.SHIELD_BROKEN, row, direction=blow)
    elif hits_left(world, captain.gear, kind) == 1:
        world.report(Happening.SHIELD_WARNING, row)
    if striker != NOBODY and (parried or worn.broken):
        _stagger(world, striker, -direction)
    return True


def _stagger(world: World, row: int, direction: complex) -> None:
    agents, combat = world.agents, world.rules.combat
    agents.staggered_until[row] = world.tick + ticks(combat.stagger)
    agents.ready_tick[row] += ticks(combat.stagger)
    agents.strike_tick[row] = NEVER
    agents.knock[row] += (
        direction * combat.knockback * world.tables.kinds.mobility[agents.kind[row]]
    )
