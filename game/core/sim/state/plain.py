"""Any plain data as bytes, and back. Arrays, complex numbers and generators count as plain.

Decoding follows the type that is asked for, and never the bytes, so it can run no code.
"""

import hashlib
from typing import Any, get_origin

import numpy as np
from msgspec import msgpack


def _simplified(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, complex):
        return float(value.real), float(value.imag)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.random.Generator):
        state: Any = value.bit_generator.state
        counter, stream = (hex(state["state"][key]) for key in ("state", "inc"))  # 128 bits each
        return counter, stream, state["has_uint32"], state["uinteger"]
    raise TypeError(f"{type(value).__name__} is not plain data")


def _rebuilt(kind: Any, value: Any) -> Any:
    if kind is complex:
        return complex(*value)
    if kind is np.random.Generator:
        counter, stream, has_spare, spare = value
        bits = np.random.PCG64(0)
        bits.state = {
            "bit_generator": "PCG64",
            "state": {"state": int(counter, 16), "inc": int(stream, 16)},
            "has_uint32": has_spare,
            "uinteger": spare,
        }
        return np.random.Generator(bits)
    if (get_origin(kind) or kind) is np.ndarray:
        dtype, shape, data = value
        return np.frombuffer(data, dtype).reshape(shape).copy()
    raise TypeError(f"{kind} is not plain data")


def encode(value: object) -> bytes:
    return msgpack.encode(value, enc_hook=_simplified)


def digest(value: object) -> str:
    """Equal for equal values, though one holds 1 where the other, once decoded, holds 1.0."""
    alike = _without_whole_floats(msgpack.decode(encode(value)))
    return hashlib.blake2b(msgpack.encode(alike), digest_size=8).hexdigest()


def _without_whole_floats(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_whole_floats(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_whole_floats(each) for each in value]
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if is_whole else value


def decode[T](data: bytes, kind: type[T]) -> T:
    """Raises msgspec.DecodeError for bytes that do not hold a value of that type."""
    return msgpack.decode(data, type=kind, dec_hook=_rebuilt)
