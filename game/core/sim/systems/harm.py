"""What a blow does when it arrives: the captain's shield may stop it, or else it wounds."""

import math
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as replace_rule

from game.core.rules.kinds import MONSTER, Move
from game.core.sim.arrays import NEVER, NOBODY, Floats, Ints, Vectors, unit
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.records import Gear
from game.core.sim.state.world import World
from game.core.sim.systems.dread import frighten
from game.core.sim.systems.loot import drop_loot, lay_down
from game.core.sim.systems.spawning import take_out


def land(world: World, victims: Ints, direction: Vectors, kinds: Ints, strikers: Ints) -> None:
    """Blows by the given kinds arrive. A striker is NOBODY where the blow is an arrow."""
    agents, through = world.agents, np.ones(len(victims), bool)
    might = agents.might[strikers] * np.where(agents.in_company[strikers], _company_might(world), 1)
    might[strikers == NOBODY] = 1
    for blow in (victims == world.captain.row).nonzero()[0]:
        through[blow] = not _block(world, direction[blow], kinds[blow], strikers[blow])
    for blow in world.tables.kinds.planted[agents.kind[victims]].nonzero()[0]:
        through[blow] = not _block_planted(world, victims[blow], direction[blow], kinds[blow])
    damage = roll_damage(world, kinds[through]) * might[through]
    wound(world, victims[through], damage, direction[through])


def _company_might(world: World) -> float:
    return world.rules.company.might * world.sky.company_worth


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


def blast(world: World, name: str, at: complex) -> None:
    """A move that strikes all round a place."""
    move = world.rules.moves.of(name)
    frighten(world, name, at)
    strike_with(world, move, monsters_within(world, at, move.reach), at)


def strike_with(world: World, move: Move, rows: Ints, source: complex) -> None:
    if not rows.size:
        return
    direction = unit(world.agents.position[rows] - source)
    world.report(Happening.MOVE_HIT, rows, direction=direction)
    stagger(world, rows, direction, move.stagger, move.knockback)
    if move.damage:
        wound(world, rows, roll_sword(world, len(rows)) * move.damage, direction)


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
        frighten(
            world, "leader", agents.position[fallen[world.tables.kinds.leader[agents.kind[fallen]]]]
        )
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

    riposte = captain.move == "riposte" and world.tick <= captain.move_until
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
        _riposte(world, here, -direction)
    if captain.gear is None:
        captain.blocking = False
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


def _riposte(world: World, here: complex, way: complex) -> None:
    move = world.rules.moves.riposte
    rows = monsters_within(world, here, move.reach, way, move.arc)
    critical = replace_rule(move, damage=move.damage * world.rules.criticals.critical)
    frighten(world, "riposte", here)
    strike_with(world, critical, rows, here)
    frighten(world, "critical", world.agents.position[rows[~world.agents.alive[rows]]])


def stagger(world: World, rows: Ints, direction: Vectors, seconds: float, knockback: float) -> None:
    """A daze cuts short any blow that was on its way."""
    agents, until = world.agents, world.tick + ticks(seconds)
    agents.knock[rows] += direction * knockback * world.tables.kinds.mobility[agents.kind[rows]]
    if seconds:
        agents.staggered_until[rows] = np.maximum(agents.staggered_until[rows], until)
        agents.ready_tick[rows] = np.maximum(agents.ready_tick[rows], until)
        agents.strike_tick[rows] = NEVER
