"""The captain carries out a Command, from a person or a bot alike."""

from collections.abc import Iterable

import numpy as np

from game.core.rules import Rules
from game.core.rules.kinds import BLOWS
from game.core.sim.arrays import NEVER, NOBODY, unit
from game.core.sim.clock import TICK, ticks
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.state.records import Loot
from game.core.sim.state.world import World
from game.core.sim.systems.banner import handle_banner
from game.core.sim.systems.combat.harm import monsters_within, roll_sword, wound
from game.core.sim.systems.combat.shield_moves import use_shield
from game.core.sim.systems.council import keep_card
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.movement import turn_captain
from game.core.sim.systems.spawning import take_out

CRITICAL = BLOWS.index("critical")


def apply_command(world: World, command: Command) -> None:
    if world.banner and world.tick >= world.banner.falls_tick:
        world.banner = None
    row, held, world.captain.held = world.captain.row, world.captain.held, command
    if row == NOBODY:
        return
    facing = command.aim or command.move
    if facing:
        world.agents.facing[row] = facing / abs(facing)
    if command.choose is not None and command.choose != held.choose:
        keep_card(world, command.choose)
    if command.use_shield and not held.use_shield:
        use_shield(world)
    _raise_shield(world, command.block)
    _strike(world, command.strike)
    _walk(world, command)
    handle_banner(world, command, held)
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
    """The sword hits every monster in its arc. The wave moves after a hit, so the next is known."""
    agents, rules = world.agents, world.rules
    world.report(Happening.SWING, [row])
    kinds, band = world.tables.kinds, world.criticals.wave.band
    here, facing = complex(agents.position[row]), complex(agents.facing[row])
    sword = kinds.reach[agents.kind[row]] + kinds.radius[agents.kind[row]]
    whirl = rules.criticals.whirl * (band == CRITICAL)
    victims = monsters_within(
        world, here, sword + whirl, facing, 360 if whirl else rules.captain.strike_arc
    )
    if not victims.size:
        return
    scale, happening = (
        (rules.criticals.glancing, Happening.GLANCE),
        (1, None),
        (rules.criticals.critical, Happening.CRITICAL),
    )[band]
    world.criticals.advance()
    damage = (roll_sword(world, len(victims)) * scale).round()
    direction = unit(agents.position[victims] - agents.position[row])
    if happening:
        world.report(happening, victims, damage, direction)
    wound(world, victims, damage, direction)
    if band == CRITICAL:
        frighten(world, "critical", agents.position[victims][~agents.alive[victims]])


def _walk(world: World, command: Command) -> None:
    agents, captain, rules = world.agents, world.captain, world.rules.captain
    row = captain.row
    move = command.move / max(abs(command.move), 1)
    if command.dash and world.tick > captain.dash_until and captain.stamina >= rules.dash_cost:
        captain.stamina -= rules.dash_cost
        captain.dash_until = world.tick + ticks(rules.dash_time)
        captain.dash_direction = move / abs(move) if move else complex(agents.facing[row])
        world.report(Happening.DASH, [row], direction=np.array([captain.dash_direction]))

    if world.tick == captain.dash_until:
        frighten(world, "dash", agents.position[row])
    if world.tick < captain.dash_until:
        velocity = captain.dash_direction * rules.dash_speed
    else:
        if captain.stamina != rules.stamina:
            rest = rules.stamina_return * world.sky.stamina_return * TICK
            captain.stamina = min(captain.stamina + rest, rules.stamina)
        velocity = move * float(agents.speed[row])
        if world.banner and world.banner.carried:
            velocity *= world.rules.company.carry_speed
        if captain.blocking:
            velocity *= rules.block_speed
        elif world.tick < agents.ready_tick[row]:
            velocity *= rules.strike_speed
    if velocity != captain.walk:
        captain.walk = velocity
        turn_captain(world)


def shields_about(world: World) -> list[Loot]:
    """Those that lie on the ground or stand planted."""
    return [*world.loot, *_planted(world).values()] if world.carried else world.loot


def _planted(world: World) -> dict[int, Loot]:
    agents = world.agents
    rows = world.living(world.rules.roster.planted_shield).nonzero()[0].tolist()
    held = {row: world.carried.get(int(agents.id[row])) for row in rows}
    return {row: Loot(gear, complex(agents.position[row])) for row, gear in held.items() if gear}


def loot_near(about: Iterable[Loot], here: complex, rules: Rules) -> Loot | None:
    """The shield that Take would pick up."""
    near = [loot for loot in about if abs(loot.at - here) <= rules.captain.take_reach]
    return min(near, key=lambda loot: abs(loot.at - here), default=None)


def _take(world: World) -> None:
    captain, here = world.captain, complex(world.agents.position[world.captain.row])
    loot = loot_near(shields_about(world), here, world.rules)
    if loot is None:
        return
    if loot in world.loot:
        world.loot.remove(loot)
    else:
        row = next(row for row, planted in _planted(world).items() if planted == loot)
        del world.carried[int(world.agents.id[row])]
        take_out(world, np.array([row]))
    if captain.gear:
        lay_down(world, captain.gear, loot.at)
    captain.gear, captain.move_until = loot.gear, NEVER  # a move ends with its shield
    world.report(Happening.TAKE, [captain.row])
