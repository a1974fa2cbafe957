"""A blow arrives: a shield stops it and wears, or else it wounds."""

import math
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as replace_rule

from game.core.sim.arrays import NEVER, NOBODY, Bools, Floats, Ints, Vectors
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.records import Gear
from game.core.sim.state.world import World
from game.core.sim.systems.combat.harm import (
    blast,
    monsters_within,
    roll_damage,
    stagger,
    strike_with,
    wound,
)
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import take_out


def land(world: World, victims: Ints, direction: Vectors, kinds: Ints, strikers: Ints) -> None:
    """Blows by the given kinds arrive. A striker is NOBODY where the blow is an arrow."""
    agents, through = world.agents, np.ones(len(victims), bool)
    agents.struck_by[victims] = kinds
    planted = world.tables.kinds.planted[agents.kind[victims]]
    shielded: list[int] = (planted | (victims == world.captain.row)).nonzero()[0].tolist()
    for blow in shielded:
        if _cut_short(world, strikers[blow]):
            continue
        if planted[blow]:
            stopped = _block_planted(world, victims[blow], direction[blow], kinds[blow])
        else:
            stopped = _block(world, direction[blow], kinds[blow], strikers[blow])
        through[blow] = not stopped
    through &= ~_cut_short(world, strikers)
    company = world.rules.company.might * world.sky.company_worth
    might: Floats = agents.might[strikers] * company ** agents.in_company[strikers]
    might[strikers == NOBODY] = 1
    might /= company ** agents.in_company[victims]
    damage: Floats = roll_damage(world, kinds[through]) * might[through]
    wound(world, victims[through], damage, direction[through])


def _cut_short(world: World, strikers: Ints | int) -> Bools:
    """A burst or a riposte also stops the blows that were to land in the same instant."""
    agents = world.agents
    stopped = ~agents.alive[strikers] | (agents.staggered_until[strikers] > world.tick)
    return np.asarray(stopped & (strikers != NOBODY))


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

    armed = captain.move == "riposte" and world.tick <= captain.move_until
    riposte = armed and striker != NOBODY  # an arrow leaves nobody to strike back at
    rested = captain.raised_tick - captain.lowered_tick >= ticks(rules.captain.parry_rest)
    timely = rested and world.tick - captain.raised_tick <= ticks(rules.captain.parry_window)
    here, blow = complex(agents.position[captain.row]), np.array([direction])
    captain.gear = _worn(world, gear, captain.row, blow, kind)
    if timely or riposte:
        world.report(Happening.PARRY, row, direction=blow)
        frighten(world, "parry", here)
        if captain.gear and rules.captain.parry_mends:
            captain.gear = _mended(world, captain.gear)
        if striker != NOBODY:
            stagger(world, np.array([striker]), -blow, rules.combat.stagger, rules.combat.knockback)
    if riposte:
        captain.move_until = NEVER
        _riposte(world, here, -direction, striker)
    if captain.gear is None:
        captain.blocking, captain.move_until = False, NEVER
    elif hits_left(world, captain.gear, kind) == 1:
        world.report(Happening.SHIELD_WARNING, row)
    return True


def _block_planted(world: World, row: int, direction: complex, kind: int) -> bool:
    key = int(world.agents.id[row])
    if not world.agents.alive[row] or key not in world.carried:
        return not world.agents.alive[row]
    if gear := _worn(world, world.carried.pop(key), row, np.array([direction]), kind):
        world.carried[key], world.agents.health[row] = gear, gear.shield.durability
    else:
        take_out(world, np.array([row]))
    return True


def _worn(world: World, gear: Gear, row: int, blow: Vectors, kind: int) -> Gear | None:
    """The shield after it stops a blow. The blow that breaks it bursts: that is the shieldfall."""
    combat, attack = world.rules.combat, int(world.tables.kinds.attack[kind])
    worn = gear.shield.block(attack, combat.shield_margin, combat.shield_band)
    world.report(Happening.BLOCK, [row], gear.shield.durability - worn.durability, blow)
    if not worn.broken:
        return Gear(gear.name, worn)
    at = complex(world.agents.position[row])
    world.report(Happening.SHIELD_BROKEN, [row], direction=blow)
    world.report_at(Happening.SHIELDFALL, at, world.rules.moves.shieldfall.reach)
    blast(world, "shieldfall", at)
    return None


def _mended(world: World, gear: Gear) -> Gear:
    mended = gear.shield.durability + world.rules.captain.parry_mends
    durability = float(min(mended, world.rules.shields[gear.name].durability))
    return Gear(gear.name, replace(gear.shield, durability=durability))


def _riposte(world: World, here: complex, way: complex, striker: int) -> None:
    """It reaches the striker, however long the lunge was, and those beside it."""
    move = world.rules.moves.riposte
    beside = monsters_within(world, here, move.reach, way, move.arc)
    rows: Ints = np.union1d(beside, [striker])
    critical = replace_rule(move, damage=move.damage * world.rules.criticals.critical)
    world.report(Happening.RIPOSTE, [world.captain.row], direction=np.array([way]))
    frighten(world, "riposte", here)
    strike_with(world, critical, rows, here)
    fallen: Ints = rows[~world.agents.alive[rows]]
    frighten(world, "critical", world.agents.position[fallen])
