"""Small worlds for tests of the real step."""

import numpy as np

from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.state.world import new_world
from game.core.sim.step import step
from game.core.sim.systems.spawning import spawn
from game.core.sim.terrain.arena import Arena, Obstacle, Road, Zone
from game.store.rules import load_rules, with_changes

NEUTRAL_MORALE = {
    "morale.strength_power": 0,
    "morale.health.scale": 1,
    "morale.lair.scale": 1,
    "morale.chief.scale": 1,
    "morale.dread.scale": 1,
}
NO_RETREAT = {f"morale.zones.{zone}.max_chance": 0 for zone in ("forest", "field", "village")}
IDLE = Command()


def outline(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def box(left, top, right, bottom):
    return Obstacle(outline(left, top, right, bottom))


# A whole match in a few hundred ticks. Nobody goes to the far end.
HAMLET = Arena(
    "Hamlet",
    1100,
    400,
    obstacles=(box(200, 170, 230, 230),),
    roads=tuple(Road(name, ((430, y), (150, y))) for name, y in (("north", 90), ("south", 310))),
    lairs=((430, 90), (430, 310)),
    homes=((100, 90), (100, 310)),
    gate=(30, 200),
    start=(280, 120),
)
SHORT_DAYS = {"match": {"days": 2, "day_seconds": 4, "last_day_seconds": 4}}
SHORT_DAYS |= {"match.guards": 3, "match.villagers": 6, "match.goats": 0}


def room(left, top, right, bottom, thick=4):
    return (
        box(left, top, right, top + thick),
        box(left, bottom - thick, right, bottom),
        box(left, top, left + thick, bottom),
        box(right - thick, top, right, bottom),
    )


def frozen(*kinds):
    """Rule changes under which these kinds neither move nor strike, though they can break."""
    cower = {"goal": "stay", "says": "cowers", "preferences": {"broken": 1}, "needs": ["broken"]}
    return {f"kinds.{kind}.role": "none" for kind in kinds} | {"roles.none.actions.cower": cower}


def scene(changes=None, size=(800, 600), zone=None, weather="cloudy", seed=1, rules=None, **parts):
    zones = (Zone(zone, outline(0, 0, *size)),) if zone else ()
    rules = with_changes(rules or load_rules(), changes or {})
    world = new_world(rules, Arena("Test", *size, zones=zones, **parts), seed)
    world.forced_weather = weather
    return world


def spawn_hurt(world, kind, at, share):
    """Spawns with that share of their health."""
    rows = spawn(world, kind, at)
    world.agents.health[rows] *= share
    return rows


def play(world, seconds, command=IDLE):
    """Steps, and gives every event."""
    return [event for _ in range(ticks(seconds)) for event in step(world, command)]


def until(world, what, command=IDLE, seconds=20):
    """Steps until that happens, and gives its event."""
    for _ in range(ticks(seconds)):
        if events := only(step(world, command), what):
            return events[0]
    raise AssertionError(f"no {what} in {seconds} s")


def only(events, what):
    return [event for event in events if event.what == what]


def action_of(world, row):
    role = world.tables.kinds.role[world.agents.kind[row]]
    return world.tables.actions.names[role][world.agents.action[row]]


def lattice(columns, rows, spacing):
    """The middles of a grid of squares."""
    x, y = np.meshgrid(np.arange(columns) + 0.5, np.arange(rows) + 0.5)
    return (x + 1j * y).ravel() * spacing


def layer(world, name):
    return world.trace.influence[world.tables.landscapes.pulls.index(name)]
