"""Any plain data as bytes, and back. Arrays, complex numbers and generators count as plain.

Decoding follows the type that is asked for, and never the bytes, so it can run no code.
"""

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


def decode[T](data: bytes, kind: type[T]) -> T:
    """Raises msgspec.DecodeError for bytes that do not hold a value of that type."""
    return msgpack.decode(data, type=kind, dec_hook=_rebuilt)
