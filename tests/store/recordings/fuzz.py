"""Spoils one value of a recording's state, and packs it again with good checksums."""

import numpy as np
from msgspec import msgpack

from game.store.recordings.header import SNAPSHOT
from tests.store.recordings.sample import write_records

NUMBERS = [-1, -2, 0, 1, 7, 999, 2**40, -(2**62)]
ODD = [*NUMBERS, 0.5, -1e300, np.nan, np.inf, None, True, "", "dragon", [], {}, b"x", [[]]]


def spoilt(records, path, rng):
    """Gives the dotted name of what was spoilt. Only the first snapshot is kept."""
    header, (_, snapshot), *rest = records
    state = msgpack.decode(snapshot)
    holder, key, names = state, rng.choice([*state, *["agents"] * 15]), []
    while isinstance(inner := holder[key], dict | list) and inner and rng.random() < 0.95:
        if is_array(inner):
            break
        names.append(key)
        holder, key = inner, rng.choice([*inner] if isinstance(inner, dict) else range(len(inner)))
    if rng.random() < 0.1:
        del holder[key]
    else:
        holder[key] = spoilt_array(*inner, rng) if is_array(inner) else rng.choice(ODD)
    commands = [record for record in rest[:30] if record[0] != SNAPSHOT]
    write_records(path, [header, (SNAPSHOT, msgpack.encode(state)), *commands])
    return ".".join(map(str, [*names, key]))


def is_array(value):
    return isinstance(value, list) and len(value) == 3 and isinstance(value[2], bytes)


def spoilt_array(dtype, shape, data, rng):
    values = np.frombuffer(data, dtype).reshape(shape).copy()
    match rng.randrange(8):
        case 0:
            dtype = rng.choice(["|O", "<U2", "<f8", "<i8", "|b1", "<c16", "|V0", "nonsense"])
        case 1:
            values = rng.choice([values[1:], values[None], values[:0], values.ravel()[1:]])
        case _ if values.size:
            odd = NUMBERS + [np.nan, np.inf, 1e30] * (values.dtype.kind in "fc")
            values.flat[rng.randrange(values.size)] = rng.choice(odd)
    return dtype, values.shape, values.tobytes()
