"""The captain carries out a Command, from a person or a bot alike."""

import math

import numpy as np

from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NOBODY, unit
from game.core.sim.clock import TICK, ticks
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.state.records import Banner, Loot
from game.core.sim.state.world import World
from game.core.sim.systems.blows import reach
from game.core.sim.systems.harm import roll_damage, wound
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.movement import turn_captain


def apply_command(world: World, command: Command) -> None:
    if world.banner and world.tick >= world.banner.falls_tick:
        world.banner = None
    row, held, world.captain.held = world.captain.row, world.captain.held, command
    if row == NOBODY:
        return
    facing = command.aim or command.move
    if facing:
        world.agents.facing[row] = facing / abs(facing)
    _raise_shield(world, command.block)
    _strike(world, command.strike)
    _walk(world, command)
    if command.banner and not held.banner:
        plant_banner(world, complex(world.agents.position[row]))
    if command.take:
        _take(world)


def _raise_shield(world: World, wanted: bool) -> None:
    captain = world.captain
    blocking = wanted and captain.gear is not None
    blocking = blocking and world.tick > max(
        captain.dash_until, world.agents.strike_tick[captain.row]
    )
    if blocking and not captain.blocking:
        captain.raised_tick = world.tick
    elif captain.blocking and not blocking:
        captain.lowered_tick = world.tick
    captain.blocking = bool(blocking)


def _strike(world: World, wanted: bool) -> None:
    agents, kinds, row = world.agents, world.tables.kinds, world.captain.row
    if agents.strike_tick[row] == world.tick:
        _sweep(world, row)
    elif wanted and not world.captain.blocking and agents.ready_tick[row] <= world.tick:
        agents.windup_tick[row] = world.tick
        agents.strike_tick[row] = world.tick + ticks(kinds.windup[agents.kind[row]])
        agents.ready_tick[row] = agents.strike_tick[row] + ticks(kinds.recovery[agents.kind[row]])
        world.report(Happening.WINDUP, [row])


def _sweep(world: World, row: int) -> None:
    """The sword hits every monster in its arc. Each sweep that hits moves the critical wave."""
    agents, rules = world.agents, world.rules
    world.report(Happening.SWING, [row])
    victims = (agents.alive & (agents.side == MONSTER)).nonzero()[0]
    gap = agents.position[victims] - agents.position[row]
    ahead = (gap * agents.facing[row].conjugate()).real
    in_arc = ahead >= abs(gap) * math.cos(math.radians(rules.captain.strike_arc / 2))
    victims = victims[in_arc & (abs(gap) <= reach(world, row, victims))]
    if victims.size:
        here = np.full(len(victims), agents.position[row])
        victims = victims[world.terrain.sees(here, agents.position[victims])]
    if not victims.size:
        return
    scale, happening = (
        (rules.criticals.glancing, Happening.GLANCE),
        (1, None),
        (rules.criticals.critical, Happening.CRITICAL),
    )[world.criticals.advance()]
    damage = (roll_damage(world, np.full(len(victims), agents.kind[row])) * scale).round()
    direction = unit(agents.position[victims] - agents.position[row])
    if happening:
        world.report(happening, victims, damage, direction)
    wound(world, victims, damage, direction)


def _walk(world: World, command: Command) -> None:
    agents, captain, rules, sky = world.agents, world.captain, world.rules.captain, world.sky
    row = captain.row
    move = command.move / max(abs(command.move), 1)
    if command.dash and world.tick > captain.dash_until and captain.stamina >= rules.dash_cost:
        captain.stamina -= rules.dash_cost
        captain.dash_until = world.tick + ticks(rules.dash_time)
        captain.dash_direction = move / abs(move) if move else complex(agents.facing[row])
        world.report(Happening.DASH, [row], direction=np.array([captain.dash_direction]))

    if world.tick < captain.dash_until:
        velocity = captain.dash_direction * rules.dash_speed
    else:
        rest = rules.stamina_return * sky.stamina_return * TICK
        captain.stamina = min(captain.stamina + rest, rules.stamina)
        velocity = move * float(agents.speed[row])
        if captain.blocking:
            velocity *= rules.block_speed
        elif world.tick < agents.ready_tick[row]:
            velocity *= rules.strike_speed
    if velocity != captain.walk:
        captain.walk = velocity
        turn_captain(world)


def plant_banner(world: World, at: complex) -> None:
    world.banner = Banner(at, world.tick + ticks(world.rules.captain.banner_time))
    world.report_at(Happening.BANNER, at)


def loot_in_reach(world: World) -> Loot | None:
    """The shield that Take would pick up."""
    if world.captain.row == NOBODY:
        return None
    here = complex(world.agents.position[world.captain.row])
    near = [loot for loot in world.loot if abs(loot.at - here) <= world.rules.captain.take_reach]
    return min(near, key=lambda loot: abs(loot.at - here), default=None)


def _take(world: World) -> None:
    captain, loot = world.captain, loot_in_reach(world)
    if loot is None:
        return
    world.loot.remove(loot)
    if captain.gear:
        lay_down(world, captain.gear, loot.at)
    captain.gear = loot.gear
    world.report(Happening.TAKE, [captain.row])
