"""Checks that a world from a file is one that the game could have made, before anything uses it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from game.core.mechanics.chance.wave import check_wave
from game.core.rules.campaign import WEATHERS
from game.core.rules.fields import require_known
from game.core.sim.arrays import NOBODY, Columns, Vectors
from game.core.sim.exhibits.exhibit import Exhibit, Pick
from game.core.sim.state.agents import FRIGHTS
from game.core.sim.state.records import Loot, Thrown
from game.core.sim.state.tables import EFFECTS
from game.core.sim.state.world import World
from game.core.sim.systems.spawning import MAX_AGENTS
from game.core.sim.terrain.arena import Arena
from game.core.sim.view import view_of
from game.store.arenas.reach import oversized
from game.store.arenas.report import MAX_SIDE, MIN_SIDE
from game.store.arenas.tiled.schema import MAX_COORDINATE

DEEPEST_SEARCH = 6


def check_world(world: World) -> None:
    """Raises, with any type of error, unless it is sound."""
    _check_arena(world.arena)
    for problem in oversized(world.arena, world.rules):
        raise ValueError(problem)
    _check_columns(world)
    _check_records(world)
    view_of(world)
    if isinstance(world.mode, Exhibit):
        _check_exhibit(world, world.mode)


def _check_exhibit(world: World, exhibit: Exhibit) -> None:
    # The command line may set any number of agents, and a name may have left the rules since.
    for knob in exhibit.knobs:
        if isinstance(knob, Pick) and knob.cue != "agents":
            chosen, options = exhibit.settings[knob.cue], knob.options(world.rules)
            named = isinstance(chosen, str) and isinstance(options[0], str)
            if not (named or chosen in options):
                raise ValueError(f"{knob.cue} is not one of its options")
    exhibit.findings(world)
    exhibit.signs(world)
    exhibit.command(world)


def _within(name: str, values: Any, low: float, end: Any) -> None:
    """From `low` up to, but not including, `end`. NaN is never within."""
    if not np.all((np.asarray(values) >= low) & (np.asarray(values) < end)):
        raise ValueError(f"{name} is out of range")


def _near(name: str, places: Iterable[complex] | Vectors) -> None:
    _within(name, np.abs(np.array([*places], complex)), 0, 2 * MAX_COORDINATE)


def _check_arena(arena: Arena) -> None:
    _within("the arena's size", [arena.width, arena.height], MIN_SIDE, MAX_SIDE + 1)
    outlines = [
        *(obstacle.outline for obstacle in arena.obstacles),
        *(zone.outline for zone in arena.zones),
        *(road.points for road in arena.roads),
        (*arena.lairs, *arena.homes, *filter(None, (arena.gate, arena.start))),
    ]
    _near("a point of the arena", (complex(*point) for each in outlines for point in each))


def _check_columns(world: World) -> None:
    agents, arrows, contacts, tables = world.agents, world.arrows, world.contacts, world.tables
    count, kinds, arena = len(agents), tables.kinds, world.arena
    _within("the number of agents or arrows", [count, len(arrows)], 0, MAX_AGENTS + 1)
    for table in (part for part in vars(world).values() if isinstance(part, Columns)):
        for name, values in vars(table).items():
            if values.dtype.kind == "c":
                _within(name, np.abs(values), 0, 2 * MAX_COORDINATE)
            elif np.isnan(values).any():
                raise ValueError(f"{name} is not a number")
    _within("a kind", [*agents.kind, *arrows.kind], 0, len(kinds.names))
    cells = len(world.terrain.centres)
    actions = np.array([len(names) for names in tables.actions.names])[kinds.role[agents.kind]]
    for name, (values, low, end) in {
        "id": (np.diff(agents.id, prepend=-1, append=world.next_id), 1, np.inf),
        "side": (agents.side - kinds.side[agents.kind], 0, 1),
        "body": (agents.body - kinds.body[agents.kind], 0, 1),
        "x": (agents.position.real, 0, arena.width + 1),
        "y": (agents.position.imag, 0, arena.height + 1),
        "health": (np.abs(agents.health), 0, 1e12),
        "max_health": (agents.max_health, 1e-9, 1e12),
        "speed": (agents.speed, 0, MAX_COORDINATE),
        "cell": (agents.cell, 0, cells),
        "spot": (agents.spot, NOBODY, cells),
        "road": (agents.road, NOBODY, len(arena.roads)),
        "leg": (agents.leg, 0, np.inf),
        "action": (agents.action, NOBODY, actions),
        "effect": (agents.effect, 0, len(EFFECTS)),
        "dread": (np.r_[agents.dread, world.frights.amount], -1e6, 1e6),
        "fright": (np.r_[agents.fright, world.frights.cause], NOBODY, len(FRIGHTS)),
        "noticed": (agents.noticed, NOBODY, count),
        "target": (np.r_[agents.target, arrows.target], NOBODY, count),
        "contact": (np.r_[contacts.one, contacts.other], 0, count),
        "a row": ([world.captain.row, world.gate_row], NOBODY, count),
    }.items():
        _within(name, values, low, end)


def _check_records(world: World) -> None:
    rules, captain, plan = world.rules, world.captain, world.plan
    loose: list[Loot | Thrown] = [*world.loot, *filter(None, [world.thrown])]
    gear = [captain.gear, *(each.gear for each in loose), *world.carried.values()]
    require_known("a shield", [each.name for each in gear if each], rules.shields)
    require_known("the warlord", [world.warlord], rules.warlords)
    require_known("the weather", [world.weather, *(day.weather for day in world.dawns)], WEATHERS)
    marks = filter(None, (world.banner, world.bolt, *loose))
    _near("a place", [captain.walk, captain.dash_direction, *(mark.at for mark in marks)])
    _within("a count", [world.day - 1, captain.stamina, *world.tally.values()], 0, 2**40)
    _within("the dawn", world.dawn_tick, 0, world.tick + 1)
    _within("a warband", [band.size for band in world.warbands.values()], 1, MAX_AGENTS + 1)
    require_known("a shield", world.loot_deck.cards, rules.shields)
    for deck in filter(None, (world.raid_deck, world.loot_deck, world.council.deck)):
        require_known("a card", deck.pile, deck.cards)
        _within("a deck", deck.reshuffle_at, 0, min(len(deck.cards), len(deck.pile)))
    for traced, edges in (
        (world.weather_wave, rules.weather.edges),
        (world.criticals, rules.criticals.edges),
    ):
        wave = traced.wave
        check_wave(wave.edges, wave.step)
        _within("a wave's bands", len(wave.edges), len(edges), len(edges) + 1)
        _within("a wave", [wave.value, *wave.thresholds], wave.edges[0], wave.edges[-1] + 1e-6)
        _near("a wave's past", traced.values)
    if plan:
        _within("a road", [*plan.roads, *plan.board_roads], 0, len(world.arena.roads))
        _within("the raids", [len(plan.roads), len(plan.board.raids)], 1, len(plan.cards) + 1)
        _within("the search", [plan.depth, len(plan.board.pressure)], 0, DEEPEST_SEARCH + 1)
        plan.search  # noqa: B018 - it raises if the board makes no sense
