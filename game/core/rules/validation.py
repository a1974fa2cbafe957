"""Makes a struct of a table. msgspec judges it, and this words what msgspec refuses.

msgspec's own messages hide the names of a table's entries. So when it refuses a value, it is asked
about each part in turn, down to the smallest one at fault.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import inspect

from game.core.errors import UserError
from game.core.rules.tables import Table
from game.core.rules.words import allowed, did_you_mean, spell


def validated[S: msgspec.Struct](table: Table, struct: type[S]) -> S:
    """Raises UserError with the dotted key of the first mistake, and its mend."""
    result: S = _convert(table, struct, "", table, {})
    return result


def _convert(value: Any, hint: Any, key: str, root: Table, parent: Table) -> Any:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(value, hint)
    bare = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    info, inner, prefix = inspect.type_info(bare), get_args(bare), f"{key}." if key else ""

    def entries(hints: Table) -> Table:
        return {
            name: _convert(value[name], hints[name], prefix + name, root, value) for name in value
        }

    def items(hints: tuple[Any, ...]) -> list[Any]:
        return [_convert(v, hints[i], f"{key}[{i}]", root, {}) for i, v in enumerate(value)]

    parts = value
    match info, value:
        case inspect.StructType(), dict():
            _require_keys(value, info, key, root, parent)
            parts = entries({field.name: field.type for field in msgspec.structs.fields(bare)})
        case inspect.DictType() | inspect.FrozenDictType(), dict():
            for name in value:
                _convert(name, inner[0], f"a name in {key}", root, {})
            parts = entries(dict.fromkeys(value, inner[1]))
        case inspect.VarTupleType(), [*_]:
            parts = items(inner[:1] * len(value))
        case inspect.TupleType(), [*_] if len(value) == len(inner):
            parts = items(inner)
        case _, float():  # people write 4.0 for 4, and numpy's floats are not Python's own
            parts = int(value) if value.is_integer() else float(value)
    try:
        return msgspec.convert(parts, hint)
    except msgspec.ValidationError as error:
        raise UserError(_refusal(error, value, info, hint, key, root)) from None


def _require_keys(
    table: Table, info: inspect.StructType, key: str, root: Table, parent: Table
) -> None:
    known = [field.name for field in info.fields]
    for name in table:
        if name not in known:
            typed = _first_leaf(name, table[name])
            stray = f"{key}.{typed}" if key else typed
            mend = did_you_mean(name, known) or f" The keys here are {', '.join(known)}."
            raise UserError(f"{stray} is not a known key.{mend}{_elsewhere(stray, typed, root)}")
    if lacking := [f.name for f in info.fields if f.required and f.name not in table]:
        name = key.rpartition(".")[2]  # a new entry may be an old one misspelt
        given = f" sets {', '.join(table)} but" if table else ""
        raise UserError(
            f"{key or 'the file'}{given} is incomplete: add {', '.join(lacking)}."
            + did_you_mean(name, parent.keys() - {name})
        )


def _refusal(
    error: Exception, value: Any, bare: inspect.Type, hint: Any, key: str, root: Table
) -> str:
    if error.__cause__:  # what a struct's __post_init__ asks of its values together
        quoted = (n for n, v in value.items() if isinstance(v, str) and repr(v) in str(error))
        where = ".".join(filter(None, (key, next(quoted, ""))))
        return f"{where}: {error}" if where else str(error)
    if length := re.search(r"of length ([<>])= (\d+)", str(error)):
        limit = "least" if length[1] == ">" else "most"
        return f"{key} has {len(value)} entries. Give it at {limit} {length[2]}."
    shown = spell(value)
    shown = shown if len(shown) <= 60 else f"{shown[:57]}..."
    mend = allowed(inspect.type_info(hint))
    match bare:
        case inspect.LiteralType():
            return f"{key} is {shown}. Make it {mend}.{did_you_mean(value, bare.values)}"
        case inspect.StructType():
            return f"{key} is {shown}. Make it {mend}.{_elsewhere(key, key, root)}"
        case inspect.IntType() | inspect.FloatType() | inspect.BoolType():
            if re.fullmatch(r'"([-+]?\d+(\.\d+)?|true|false)"', shown):
                mend += ", without quotes"
    return f"{key} is {shown}. Make it {mend}."


def _elsewhere(stray: str, ending: str, root: Table) -> str:
    """Points to a key with the same ending in another table."""
    homes = {key for key in _dotted_keys(root) if key.endswith(f".{ending}")} - {stray}
    close = get_close_matches(stray, homes, n=1, cutoff=0)
    return f" Or did you mean {spell(close[0])}?" if close else ""


def _dotted_keys(table: Table) -> Iterator[str]:
    for name, value in table.items():
        yield name
        if isinstance(value, dict):
            yield from (f"{name}.{rest}" for rest in _dotted_keys(value))


def _first_leaf(key: str, value: object) -> str:
    """A dotted key in full, so that a message quotes it as it was typed."""
    while isinstance(value, dict) and len(value) == 1:
        ((name, value),) = value.items()
        key += f".{name}"
    return key
