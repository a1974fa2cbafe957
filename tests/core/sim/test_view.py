"""A view gives away nothing that is hidden, and nothing in it can be changed."""

import gc
from dataclasses import fields, is_dataclass
from functools import cached_property
from types import FunctionType, ModuleType

import msgspec
import numpy as np
import pytest

from game.core.mechanics.chance import Deck, Wave
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.match import new_match
from game.core.sim.state.agents import Agents
from game.core.sim.state.plain import encode
from game.core.sim.state.trace import Trace
from game.core.sim.state.world import Mode, World, new_gear
from game.core.sim.step import step
from game.core.sim.systems.loot import lay_down
from game.core.sim.three_roads import Board, Plan
from game.core.sim.view import View, view_of
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import HAMLET, SHORT_DAYS

SEED = 987_654_321
SECRET = (World, Mode, Agents, Trace, Deck, Wave, Plan, Board, np.random.Generator)


@pytest.fixture(scope="module")
def world():
    rules = with_changes(load_rules(), SHORT_DAYS | {"raids.second_from_day": 1})
    world, bot = new_match(rules, HAMLET, SEED, "mire"), Pilot(BOTS["novice"], 1)
    while not world.tally["hit"]:
        step(world, bot(world))
    lay_down(world, new_gear(rules, "tower"), complex(world.agents.position[0]))
    return world


def contents(view):
    """Every field and property, private ones too, but for the way-finder."""
    names = [spec.name for spec in fields(view)]
    names += [name for name, it in vars(View).items() if isinstance(it, property | cached_property)]
    return {name: getattr(view, name) for name in names if name != "_next_corner"}


def test_no_secret_can_be_reached(world):
    view = view_of(world)
    contents(view)
    reached, waiting = {}, [view]
    while waiting:
        thing = waiting.pop()
        if id(thing) in reached or isinstance(thing, type | ModuleType):
            continue
        reached[id(thing)] = thing
        is_function = isinstance(thing, FunctionType)
        waiting += (thing.__closure__ or ()) if is_function else gc.get_referents(thing)
    assert id(world.terrain) in reached, "the walk goes as deep as the way-finder"
    assert [thing for thing in reached.values() if isinstance(thing, SECRET)] == []
    assert SEED not in [thing for thing in reached.values() if type(thing) is int]
    arrays = [thing for thing in reached.values() if isinstance(thing, np.ndarray)]
    for column in vars(world.agents).values():
        assert not any(np.may_share_memory(column, array) for array in arrays)


def test_worlds_that_differ_only_in_secrets_look_the_same(world):
    other = world.copy()
    other.seed += 1
    other.agents.nerve[:] = 1 - other.agents.nerve
    other.plan = other.plan._replace(roads=other.plan.roads[::-1], cards=("host", "host"))
    assert other.plan.roads != world.plan.roads
    for deck in (other.raid_deck, other.loot_deck):
        deck.pile.reverse()
    for wave in (other.weather_wave.wave, other.criticals.wave):
        wave.thresholds = wave.edges[0], wave.edges[-1]
    for rng in (*other.random, other.weather_wave.wave.rng, other.raid_deck.rng):
        rng.random()
    seen, other_seen = contents(view_of(world)), contents(view_of(other))
    assert [name for name in seen if encode(seen[name]) != encode(other_seen[name])] == []


def assert_frozen(thing, path):
    if isinstance(thing, np.ndarray):
        assert isinstance(thing.base, bytes), f"{path} could be made writeable"
        return
    if isinstance(thing, tuple | frozenset | frozendict):
        parts = thing if isinstance(thing, frozendict) else dict(enumerate(thing))
    elif isinstance(thing, msgspec.Struct) or is_dataclass(thing):
        listed = fields(thing) if is_dataclass(thing) else ()
        names = getattr(thing, "__struct_fields__", [spec.name for spec in listed])
        parts = {name: getattr(thing, name) for name in names}
        with pytest.raises(AttributeError):
            setattr(thing, names[0], parts[names[0]])
    else:
        assert isinstance(thing, str | int | float | complex | np.generic | None), path
        return
    for name, part in parts.items():
        assert_frozen(part, f"{path}.{name}")


def test_nothing_in_it_can_be_changed(world):
    view = view_of(world)
    for name, part in contents(view).items():
        if not isinstance(part, np.ndarray) or part is getattr(view, name):  # else a fresh copy
            assert_frozen(part, name)
        with pytest.raises(AttributeError):
            setattr(view, name, None)


def test_it_stays_as_it_was_while_the_world_moves_on(world):
    world = world.copy()
    kept, seen = view_of(world), encode(contents(view_of(world)))
    bot = Pilot(BOTS["novice"], 1)
    for _ in range(40):
        step(world, bot(world))
    assert encode(contents(kept)) == seen != encode(contents(view_of(world)))
