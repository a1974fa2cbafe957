"""A world is plain data: it can be copied, saved and hashed whole, in every mode."""

from dataclasses import fields, is_dataclass, replace
from functools import cache

import msgspec
import numpy as np
import pytest

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.clock import THINK_TICKS
from game.core.sim.commands import (
    AddWall,
    Command,
    Cue,
    DropShield,
    EraseWall,
    Move,
    Remove,
    SetRules,
    SetWeather,
    Spawn,
)
from game.core.sim.edits import apply
from game.core.sim.exhibits import EXHIBITS, open_exhibit
from game.core.sim.exhibits.exhibit import Button
from game.core.sim.match import Match, Sandbox, new_match
from game.core.sim.snapshot import restore, snapshot
from game.core.sim.state.records import Banner, Bolt
from game.core.sim.state.world import new_gear
from game.core.sim.step import step
from game.core.sim.systems.loot import lay_down
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import HAMLET, SHORT_DAYS, box

RULES = with_changes(load_rules(), SHORT_DAYS)
MODES = ("match", "sandbox", *EXHIBITS)


@cache
def _under_way(name):
    if name in EXHIBITS:
        world = open_exhibit(name, RULES, seed=1, agents=40)
        for knob in world.mode.knobs:
            if isinstance(knob, Button):
                apply(world, Cue(knob.cue))
        advance(world, 60)
        return world
    world = new_match(RULES, HAMLET, 1, "mire", {"match": Match, "sandbox": Sandbox}[name])
    bot = Pilot(BOTS["novice"], 1)
    while world.tally["hit"] < 3:
        step(world, bot(world))
    return world


def under_way(name):
    return _under_way(name).copy()


def advance(world, ticks):
    """The commands depend on the tick alone, so every twin gets the same."""
    happened = []
    for tick in range(world.tick, world.tick + ticks):
        own = Command(move=1j ** (tick // 9), strike=tick % 7 < 3, block=tick % 30 > 20)
        events = step(world, world.mode.command(world) or own)
        happened += [(event.what, event.at.tolist(), event.amount.tolist()) for event in events]
    return happened


def assert_twins_play_alike(world, ticks):
    twins = world.copy(), restore(snapshot(world))
    before = world.state_hash()
    world.take_events()
    happened = advance(world, ticks)
    for twin in twins:
        assert twin.state_hash() == before
        twin.take_events()
        assert advance(twin, ticks) == happened
        assert twin.state_hash() == world.state_hash() != before


@pytest.mark.parametrize("name", MODES)
def test_a_copy_and_a_restored_world_play_on_alike_from_any_tick_of_the_cycle(name):
    world = under_way(name)
    copied = restored = world
    for _ in range(THINK_TICKS + 3):  # each twin is made anew from itself before every tick
        copied, restored = copied.copy(), restore(snapshot(restored))
        assert advance(copied, 1) == advance(restored, 1) == advance(world, 1)
    assert copied.state_hash() == restored.state_hash() == world.state_hash()


def rules_edit(changes):
    return lambda world: SetRules(with_changes(world.base_rules, changes))


EDITS = {
    "spawn": lambda world: Spawn("archer", 300 + 200j, 3),
    "move": lambda world: Move(int(world.agents.id[world.agents.alive][-1]), 250 + 100j),
    "remove": lambda world: Remove(int(world.agents.id[world.agents.alive][-1])),
    "add wall": lambda world: AddWall(box(280, 150, 300, 260)),
    "erase wall": lambda world: EraseWall(complex(*np.mean(HAMLET.obstacles[0].outline, axis=0))),
    "shield": lambda world: DropShield("tower", 200 + 200j),
    "weather": lambda world: SetWeather("stormy"),
    "kind": rules_edit({"kinds.goblin.health": 50, "kinds.guard.role": "villager"}),
    "roster": rules_edit({"match.guards": 0, "match.villagers": 9}),
    "grid": rules_edit({"influence.cell": 50}),
    "layer": rules_edit({"influence.layers.hurt": {"has": ["wounded"], "full": 1}}),
    "target": rules_edit({"targets.foe.pick": "weakest", "targets.friend.side": "own"}),
    "deck": rules_edit({"shields.tower.cards": 9, "weather.stormy.band": 3}),
}


@pytest.mark.parametrize("edit", EDITS)
def test_they_play_on_alike_straight_after_an_edit(edit):
    world = under_way("sandbox")
    advance(world, (6 - world.tick) % THINK_TICKS)  # influence is spread, and yet to be read
    before = world.state_hash()
    apply(world, EDITS[edit](world))
    assert world.state_hash() != before
    assert_twins_play_alike(world, THINK_TICKS + 6)


def altered(value, path="world"):
    """Every way to change one leaf of some plain data, as (path, changed copy)."""
    if isinstance(value, np.ndarray):
        assert value.dtype != object, path
        other = value.copy() if value.size else np.zeros(1, value.dtype)
        other.flat[-1] = not other.flat[-1]
        yield path, other
    elif isinstance(value, np.random.Generator):
        yield path, np.random.Generator(value.bit_generator.jumped())
    elif isinstance(value, msgspec.Struct) or is_dataclass(value):
        is_struct = isinstance(value, msgspec.Struct)
        names = value.__struct_fields__ if is_struct else [spec.name for spec in fields(value)]
        if not is_struct and path != "world":  # the world's others are its caches and outputs
            assert getattr(value, "__dict__", {}).keys() <= set(names), f"{path} hides state"
        put = msgspec.structs.force_setattr if is_struct else object.__setattr__
        for name in names:
            for where, part in altered(getattr(value, name), f"{path}.{name}"):
                other = value.__copy__() if is_struct else shallow(value, names)
                put(other, name, part)
                yield where, other
    elif isinstance(value, dict | frozendict):
        yield path, {**value, "another": 0}
        for key in list(value)[-1:]:
            for where, part in altered(value[key], f"{path}[{key!r}]"):
                yield where, {**value, key: part}
    elif isinstance(value, list | tuple):
        yield path, [*value, 0]
        for place in range(len(value))[0 if hasattr(value, "_fields") else -1 :]:
            for where, part in altered(value[place], f"{path}[{place}]"):
                yield where, [*value[:place], part, *value[place + 1 :]]
    else:
        plain = str | int | float | complex | np.number | np.bool_ | None
        assert isinstance(value, plain), f"{path} is a {type(value).__name__}, not plain data"
        yield path, f"{value}!" if isinstance(value, str) else 0 if value else 1


def shallow(value, names):
    other = object.__new__(type(value))
    for name in names:
        object.__setattr__(other, name, getattr(value, name))
    return other


def test_changing_any_field_changes_the_hash_and_none_is_a_callable():
    world = under_way("match")
    world.banner, world.bolt = Banner(5j, 9), Bolt(7j, 9)
    world.carried[0] = new_gear(RULES, "tower")
    lay_down(world, new_gear(RULES, "tower"), 9j)
    changes, before = dict(altered(world)), world.state_hash()
    assert [path for path, other in changes.items() if other.state_hash() == before] == []
    assert {
        "world.agents.nerve",
        "world.raid_deck.pile",
        "world.criticals.wave.rng",
        "world.plan[0]",
        "world.captain.held.strike",
        "world.base_rules.morale.zones.forest.k",
    } <= changes.keys()


@pytest.mark.parametrize("name", MODES)
def test_all_that_a_mode_remembers_is_plain_and_hashed(name):
    world = under_way(name)
    before = world.state_hash()
    for path, mode in altered(world.mode, "mode"):
        assert replace(world, mode=mode).state_hash() != before, path


@pytest.mark.parametrize("name", MODES)
def test_outside_its_fields_a_world_holds_only_caches_and_outputs(name):
    world = under_way(name)
    others = vars(world).keys() - {spec.name for spec in fields(world)}
    assert others <= {"rules", "tables", "terrain", "spread", "events", "trace"}


def without_edit(world, twin):
    return replace(world, base_rules=twin.base_rules, arena=twin.arena).state_hash()


@pytest.mark.parametrize("name", ["sandbox", *EXHIBITS])
def test_identical_rules_change_nothing(name):
    world = under_way(name)
    before = world.state_hash()
    apply(world, SetRules(with_changes(world.base_rules, {})))
    assert world.state_hash() == before


@pytest.mark.parametrize("phase", [0, 6, 9])
@pytest.mark.parametrize(
    "edit",
    [rules_edit({"warlords.grub.rating": 999}), lambda world: AddWall(box(1060, 4, 1070, 14))],
    ids=["a rule that nobody reads", "a far wall"],
)
def test_an_edit_that_touches_nobody_disturbs_nobody(edit, phase):
    world = under_way("sandbox")
    advance(world, (phase - world.tick) % THINK_TICKS)
    twin = world.copy()
    apply(world, edit(world))
    assert advance(world, 3 * THINK_TICKS) == advance(twin, 3 * THINK_TICKS)
    assert without_edit(world, twin) == twin.state_hash()


@pytest.mark.parametrize("band", ["stormy", "rainy", "cloudy", "sunny", "hot"])
def test_editing_a_weather_band_does_not_roll_the_sky_again(band):
    world = under_way("sandbox")
    wave = world.weather_wave.wave
    before = world.weather, wave.direction, wave.rng.bit_generator.state
    apply(world, rules_edit({f"weather.{band}.band": 9})(world))
    wave = world.weather_wave.wave
    assert (world.weather, wave.direction, wave.rng.bit_generator.state) == before
    assert wave.edges == tuple(world.rules.weather.edges)
