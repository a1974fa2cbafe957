"""A stored state, by its fields. Whatever an older release's lacks is taken from a new world."""

from dataclasses import fields, is_dataclass
from functools import lru_cache
from math import prod
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Raw, msgpack

from game.core.rules import Rules
from game.core.rules.changes import migrated
from game.core.rules.tables import Table, as_table, merge
from game.core.rules.validation import validated
from game.core.sim.arrays import Columns
from game.core.sim.snapshot import restore
from game.core.sim.state.plain import decode, encode
from game.core.sim.state.world import World, new_world
from game.core.sim.terrain.arena import Arena
from game.store.rules import load_rules

MAX_FIELDS = 250
MAX_TABLE_BYTES = 64 * 2**20
MAX_LOOSE_BYTES = 4 * 2**20  # of a state outside its columns, where one byte can become an object

Fields = dict[str, Raw]
"""Each field of a dataclass, still encoded."""
_Column = tuple[str, Annotated[tuple[int, ...], Meta(min_length=1, max_length=4)], bytes]

_fields = msgpack.Decoder(Annotated[Fields, Meta(max_length=MAX_FIELDS)])
_columns = msgpack.Decoder(Annotated[dict[str, _Column], Meta(max_length=MAX_FIELDS)])


def fields_in(data: bytes) -> Fields:
    found: Fields = _fields.decode(data)
    return found


def fields_of(value: object) -> Fields:
    return fields_in(encode(value))


def agrees(world: World, stored: Fields) -> bool:
    """A restored world may hold 1.0 where the original held 1."""
    own = fields_of(world)
    return own.keys() == stored.keys() and all(_alike(own[name], stored[name]) for name in own)


def _alike(own: Raw, stored: Raw) -> bool:
    small = len(stored) <= MAX_LOOSE_BYTES
    return own == stored or (small and msgpack.decode(own) == msgpack.decode(stored))


def world_from(stored: Fields) -> World:
    tables = {spec.name for spec in fields(World) if _holds_columns(spec.type)}
    if sum(len(stored[name]) for name in stored.keys() - tables) > MAX_LOOSE_BYTES:
        raise ValueError("the state is too large")
    rules, arena = _rules(bytes(stored["base_rules"])), _arena(bytes(stored["arena"]))
    seed, warlord = decode(bytes(stored["seed"]), int), decode(bytes(stored["warlord"]), str)
    fresh = new_world(rules, arena, seed, warlord)
    parts = vars(fresh) | {
        name: _filled_columns(data, getattr(fresh, name))
        if name in tables
        else _filled(msgpack.decode(data), getattr(fresh, name, None))
        for name, data in stored.items()
    }
    world = restore(encode({spec.name: parts[spec.name] for spec in fields(World)}))
    world.base_rules, world.arena = rules, arena  # shared, since what follows from them is cached
    return world


def _holds_columns(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Columns)


@lru_cache(maxsize=4)
def _arena(data: bytes) -> Arena:
    return decode(data, Arena)


@lru_cache(maxsize=4)
def _rules(data: bytes) -> Rules:
    table = migrated(msgpack.decode(data, type=Table))
    # Columns name kinds, actions and the like by their places, so the stored order comes first.
    return validated(merge(table, merge(as_table(load_rules()), table)), Rules)


def _filled(stored: Any, fresh: Any) -> Any:
    """Records that a new world lacks, such as a banner, rely on their own fields' defaults."""
    if isinstance(fresh, Rules):
        return _rules(msgpack.encode(stored))
    if is_dataclass(fresh) and isinstance(stored, dict):
        known = {spec.name: getattr(fresh, spec.name) for spec in fields(fresh)}
        return known | {name: _filled(value, known.get(name)) for name, value in stored.items()}
    if hasattr(fresh, "_fields") and isinstance(stored, list):
        return [*map(_filled, stored, fresh, strict=False), *fresh[len(stored) :]]
    return stored


def _filled_columns(data: Raw, empty: Columns) -> Columns:
    """Columns that are new, or have grown wider, hold what a new row would."""
    stored = {
        name: np.frombuffer(content, dtype).reshape(shape)
        for name, (dtype, shape, content) in _columns.decode(data).items()
        if hasattr(empty, name)
    }
    (rows,) = {len(values) for values in stored.values()}
    row_bytes = sum(each.itemsize * prod(each.shape[1:]) for each in vars(empty).values())
    if rows * row_bytes > MAX_TABLE_BYTES:
        raise ValueError("the table is too long")
    empty.append(rows)
    for name, values in stored.items():
        column = getattr(empty, name)
        if values.ndim != column.ndim or values.dtype.kind != column.dtype.kind:
            raise ValueError(f"the column {name} is of the wrong type")
        column[tuple(map(slice, values.shape))] = values
    return empty
