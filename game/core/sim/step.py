"""One tick of the game: commands in, events out.

Thinking is one cycle of systems, a few times a second. Each has a tick of its own in the cycle and
serves every agent at once, which spreads the cost as evenly as it pays numpy's overhead rarely.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from game.core.sim.clock import STEER_TICKS, THINK_TICKS
from game.core.sim.commands import Command
from game.core.sim.events import Event
from game.core.sim.state.world import World
from game.core.sim.systems.banner import form_company
from game.core.sim.systems.captain import apply_command
from game.core.sim.systems.combat.arrows import fly_arrows
from game.core.sim.systems.combat.blows import announce_blows, land_blows
from game.core.sim.systems.combat.shield_moves import continue_moves
from game.core.sim.systems.council import follow_cards
from game.core.sim.systems.errands import run_errands
from game.core.sim.systems.morale.dread import feel_dread
from game.core.sim.systems.morale.flight import call_routs, follow_flight, gauge_warbands
from game.core.sim.systems.morale.retreat import check_morale
from game.core.sim.systems.movement import move, note_headway, steer
from game.core.sim.systems.spawning import remove_dead
from game.core.sim.systems.thinking.actions import choose_actions
from game.core.sim.systems.thinking.influence import spread_influence
from game.core.sim.systems.thinking.perception import cry_for_help, find_contacts, perceive
from game.core.sim.systems.thinking.routes import plan_routes, set_goals
from game.core.sim.systems.thinking.spots import choose_spots
from game.core.sim.systems.weather import pass_time, throw_lightning

System = Callable[[World], None]
Timer = Callable[[str], AbstractContextManager[object]]
Schedule = list[tuple[str, System]]

# Keyed by tick within the cycle, and kept off the ticks that steer.
THINK_SCHEDULE: dict[int, Schedule] = {
    1: [
        ("cards", follow_cards),
        *(("perception", system) for system in (remove_dead, find_contacts, cry_for_help)),
        ("morale", feel_dread),
    ],
    2: [("perception", partial(perceive, part=1))],
    4: [("perception", partial(perceive, part=0)), ("morale", form_company)],
    5: [("morale", system) for system in (check_morale, follow_flight, call_routs, gauge_warbands)],
    7: [("influence", spread_influence)],
    8: [("actions", choose_actions)],
    10: [("spots", choose_spots)],
    11: [("routes", system) for system in (set_goals, run_errands, plan_routes, note_headway)],
}
STEERING: Schedule = [
    ("combat", land_blows),
    ("combat", continue_moves),
    ("combat", fly_arrows),
    ("combat", announce_blows),
    ("weather", throw_lightning),
    ("movement", steer),
]


def step(world: World, command: Command, timer: Timer | None = None) -> list[Event]:
    """Advances the world by a sixtieth of a second. `timer(name)` wraps each system."""
    if command.give_up:
        world.finish("loss", "gave up")
    systems: Schedule = [("weather", pass_time)]
    systems += THINK_SCHEDULE.get(world.tick % THINK_TICKS, ())
    systems.append(("captain", lambda world: apply_command(world, command)))
    if world.tick % STEER_TICKS == 0:
        systems += STEERING
    systems += [("movement", move), ("mode", world.mode.script)]
    for name, system in systems:
        if timer is None:
            system(world)
        else:
            with timer(name):
                system(world)
    world.tick += 1
    return world.take_events()


def think(world: World) -> None:
    """Runs a whole cycle of thought at once, so that a new world starts with a mind made up."""
    for systems in THINK_SCHEDULE.values():
        for _, system in systems:
            system(world)


def preview(world: World) -> None:
    """Fills the trace with what agents are about to think, and leaves the state as it is."""
    twin = world.copy()
    think(twin)
    world.trace = twin.trace
