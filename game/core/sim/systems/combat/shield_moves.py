"""Each shield's move, paid for in durability."""

from collections.abc import Callable

import numpy as np

from game.core.rules.kinds import MONSTER, POINT, Move
from game.core.sim.arrays import NOBODY, unit
from game.core.sim.clock import STEER, STEER_TICKS, ticks
from game.core.sim.events import Happening
from game.core.sim.state.records import Gear, Thrown
from game.core.sim.state.world import World
from game.core.sim.systems.combat.aiming import nearest_first, planting_place, reach_of
from game.core.sim.systems.combat.harm import blast, monsters_within, strike_with
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import spawn
from game.core.sim.systems.thinking.perception import nearest

CATCH = 10.0  # a thrown shield this near a body hits it


def price_of(world: World, name: str) -> int:
    return world.rules.shields[name].price_under(world.sky.move_price)


def can_use(world: World) -> bool:
    """A move never spends the last point."""
    captain, gear = world.captain, world.captain.gear
    return (
        gear is not None
        and captain.row != NOBODY
        and world.rules.shields[gear.name].move != "none"
        and gear.shield.durability > price_of(world, gear.name)
        and world.tick >= max(captain.move_tick + ticks(world.rules.moves.rest), captain.move_until)
    )


def use_shield(world: World) -> None:
    captain, gear = world.captain, world.captain.gear
    if not (gear and can_use(world)):
        return
    name, price = world.rules.shields[gear.name].move, price_of(world, gear.name)
    move = world.rules.moves.of(name)
    gear = captain.gear = gear.spending(price)
    captain.move, captain.move_tick = name, world.tick
    captain.move_until = world.tick + ticks(move.seconds)
    world.report(Happening.SHIELD_MOVE, [captain.row], price)
    here, facing = (
        complex(each[captain.row]) for each in (world.agents.position, world.agents.facing)
    )
    if start := STARTS.get(name):  # a riposte only waits for the next blow
        start(world, move, gear, here, facing)


def _clang(world: World, move: Move, gear: Gear, here: complex, facing: complex) -> None:
    blast(world, "clang", here)


def _dazzle(world: World, move: Move, gear: Gear, here: complex, facing: complex) -> None:
    blinded = monsters_within(world, here, reach_of(world, "dazzle"), facing, move.arc)
    strike_with(world, move, blinded, here)
    frighten(world, "dazzle", world.agents.position[nearest_first(world, blinded, here)[:1]])


def _charge(world: World, move: Move, gear: Gear, here: complex, facing: complex) -> None:
    captain = world.captain
    captain.dash_until, captain.dash_direction, captain.bowled = captain.move_until, facing, ()


def _throw(world: World, move: Move, gear: Gear, here: complex, facing: complex) -> None:
    if world.thrown:
        lay_down(world, world.thrown.gear, world.thrown.at)
    world.captain.gear = None
    ahead = monsters_within(world, here, move.reach, facing, move.arc)
    gaps = world.agents.position[nearest_first(world, ahead, here)] - here
    way = complex(unit(gaps)[0]) if ahead.size else facing
    speed = world.rules.moves.throw_speed
    world.thrown = Thrown(gear, here, way * speed, world.tick + ticks(move.reach / speed))


def _plant(world: World, move: Move, gear: Gear, here: complex, facing: complex) -> None:
    at = planting_place(world, here, facing)
    world.captain.gear, world.carried[world.next_id] = None, gear
    full = world.rules.shields[gear.name].durability
    spawn(
        world,
        world.rules.roster.planted_shield,
        at,
        health=gear.shield.durability,
        max_health=full,
        facing=facing,
    )
    blast(world, "plant", at)


STARTS: dict[str, Callable[[World, Move, Gear, complex, complex], None]] = {
    "clang": _clang,
    "dazzle": _dazzle,
    "charge": _charge,
    "throw": _throw,
    "plant": _plant,
}


def continue_moves(world: World) -> None:
    """Runs at each steering, for the moves that take time."""
    captain = world.captain
    if world.thrown:
        _fly(world, world.thrown)
    if captain.row == NOBODY or world.tick > captain.move_until:
        return
    here, move = complex(world.agents.position[captain.row]), world.rules.moves.of(captain.move)
    if captain.move == "charge":
        rows = monsters_within(world, here, move.reach)
        rows = rows[~np.isin(world.agents.id[rows], captain.bowled)]
        captain.bowled += tuple(world.agents.id[rows].tolist())
        frighten(world, "charge", world.agents.position[rows])
        strike_with(world, move, rows, here)
    elif captain.move == "dazzle":
        _turn_arrows(world, here, reach_of(world, "dazzle"))


def _fly(world: World, thrown: Thrown) -> None:
    """It flies straight, and turns from each monster that it hits to the nearest fresh one."""
    agents, rules = world.agents, world.rules.moves
    step = thrown.velocity * STEER
    blocked = not world.terrain.sees(np.array([thrown.at]), np.array([thrown.at + step]))[0]
    at = thrown.at if blocked else thrown.at + step
    fresh = monsters_within(world, at, rules.throw.reach)
    fresh = nearest_first(world, fresh[~np.isin(agents.id[fresh], thrown.hit)], at)
    gaps = agents.position[fresh] - at
    thrown = thrown._replace(at=at)
    if (
        fresh.size
        and abs(gaps[0]) <= world.tables.kinds.radius[agents.kind[fresh[0]]] + CATCH + abs(step) / 2
    ):
        hit = (*thrown.hit, int(agents.id[fresh[0]]))
        frighten(world, "throw", at)
        strike_with(world, rules.throw, fresh[:1], at - step)
        flight = (
            rules.throw.reach / rules.throw_speed
            if len(hit) < rules.bounces and fresh[1:].size
            else 0
        )
        thrown, gaps = thrown._replace(hit=hit, lands_tick=world.tick + ticks(flight)), gaps[1:]
    if thrown.hit and gaps.size:
        thrown = thrown._replace(velocity=complex(unit(gaps)[0]) * rules.throw_speed)
    world.thrown = thrown
    if blocked or world.tick >= thrown.lands_tick:
        world.thrown = None
        lay_down(world, thrown.gear, complex(world.terrain.nearest_free(np.array([at]), POINT)[0]))


def _turn_arrows(world: World, here: complex, reach: float) -> None:
    """Arrows near the mirror fly back, as the captain's own, at the nearest archer."""
    agents, arrows, kinds = world.agents, world.arrows, world.tables.kinds
    turned = (kinds.side[arrows.kind] == MONSTER) & (abs(arrows.position - here) < reach)
    archers = kinds.ranged[agents.kind] & (agents.side == MONSTER) & agents.alive
    if not turned.any():
        return
    archer = nearest(agents.position, np.array([world.captain.row]), archers)[0]
    back = -arrows.velocity if archer == NOBODY else agents.position[archer] - arrows.position
    turned &= back != 0  # one that has yet to leave its bow
    arrows.velocity[turned] = (unit(back) * abs(arrows.velocity))[turned]
    arrows.kind[turned], arrows.target[turned] = agents.kind[world.captain.row], archer
    arrows.falls_tick[turned] = world.tick + ticks(1) + STEER_TICKS
