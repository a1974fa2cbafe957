"""Lays a TOML file over defaults and makes a msgspec struct of it, with messages people can use.

msgspec's own errors hide dictionary keys and let NaN through, so the table is first walked beside
its type. Each mistake then has its full dotted key.
"""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sized
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from game.store.errors import UserError
from game.store.text_files import read_text, write_atomically

MAX_BYTES = 1_000_000

Table = dict[str, Any]

type_of = cache(inspect.type_info)


class _Incomplete(UserError):
    """A table lacks keys that have no default."""


class _Astray(UserError):
    """A key that cannot stand where it does. Its `ending` may belong in another table."""

    def __init__(self, message: str, key: str, ending: str) -> None:
        super().__init__(message)
        self.key, self.ending = key, ending


def load_over[S: msgspec.Struct](defaults: S, path: Path) -> S:
    """The defaults, changed by what the file holds."""
    return convert(merge(as_table(defaults), read_table(path)), type(defaults), path)


def change[S: msgspec.Struct](base: S, changes: Mapping[str, Any]) -> S:
    """A validated copy, with new values for dotted keys such as "volume.music"."""
    table = as_table(base)
    for key, value in changes.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        table = merge(table, value)
    return convert(table, type(base))


def save_over[S: msgspec.Struct](defaults: S, value: S, path: Path) -> None:
    """Write only what differs from the defaults, so that `load_over` gives the value back."""
    changes = msgspec.toml.encode(difference(as_table(defaults), as_table(value))).decode()
    write_atomically(path, f"# Whatever is not set here keeps its default.\n{changes}")


def read_table(path: Path) -> Table:
    text = read_text(path, MAX_BYTES)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path}: not valid TOML: {error}. Set each key once, as key = value, "
            'with text in "straight quotes", decimals as 0.5, and true or false in lower case.'
        ) from error


def as_table(value: msgspec.Struct) -> Table:
    table: Table = msgspec.to_builtins(value, str_keys=True)
    return table


def merge(base: Table, changes: Table) -> Table:
    """Tables merge key by key; anything else, a list included, is replaced whole."""
    return base | {
        key: merge(base[key], value) if _both_tables(base.get(key), value) else value
        for key, value in changes.items()
    }


def difference(base: Table, changed: Table) -> Table:
    """The least table that `merge` needs to turn the first into the second."""
    return {
        key: difference(base[key], value) if _both_tables(base.get(key), value) else value
        for key, value in changed.items()
        if value != base.get(key)
    }


def _both_tables(first: object, second: object) -> bool:
    return isinstance(first, dict) and isinstance(second, dict)


def convert[S: msgspec.Struct](table: Table, struct: type[S], source: Path | None = None) -> S:
    try:
        checked: S = _checked(table, type_of(struct), "")
    except UserError as error:
        message = f"{error}{_elsewhere(error, table) if isinstance(error, _Astray) else ''}"
        raise UserError(f"{source}: {message}" if source else message) from None
    return checked


def _elsewhere(stray: _Astray, table: Table) -> str:
    homes = {key for key in _dotted_keys(table) if key.endswith(f".{stray.ending}")} - {stray.key}
    close = get_close_matches(stray.key, homes, n=1, cutoff=0)
    return f" Or did you mean {spell(close[0])}?" if close else ""


def _dotted_keys(table: Table) -> Iterator[str]:
    for name, value in table.items():
        yield name
        if isinstance(value, dict):
            yield from (f"{name}.{rest}" for rest in _dotted_keys(value))


def plain(info: inspect.Type) -> inspect.Type:
    """A type without its description."""
    return info.type if isinstance(info, inspect.Metadata) else info


def choices(info: inspect.Type) -> tuple[Any, ...]:
    if isinstance(info, inspect.EnumType):
        return tuple(member.value for member in info.cls)
    return info.values if isinstance(info, inspect.LiteralType) else ()


def allowed(info: inspect.Type) -> str:
    """What a value of this type may be, in words."""
    match info := plain(info):
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            return f"{noun} {_range(info)}".strip()
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            most = f", of up to {info.max_length} characters" if info.max_length else ""
            return f"text in quotes{most}"
        case inspect.EnumType() | inspect.LiteralType():
            return f"one of {', '.join(map(spell, choices(info)))}"
        case inspect.CollectionType():
            return f"a list in [brackets], each item {allowed(info.item_type)}"
        case inspect.TupleType():
            return f"a list of {len(info.item_types)} items in [brackets]"
        case inspect.UnionType():
            return " or ".join(map(allowed, _options(info)))
    return "a table of keys and values"


def _range(info: inspect.IntType | inspect.FloatType) -> str:
    if info.ge is not None and info.le is not None:
        return f"from {info.ge:g} to {info.le:g}"
    bounds = {"at least": info.ge, "above": info.gt, "at most": info.le, "below": info.lt}
    return " and ".join(f"{word} {end:g}" for word, end in bounds.items() if end is not None)


def spell(value: object) -> str:
    """A value much as it is written in TOML."""
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False, default=str)


def did_you_mean(word: object, known: Iterable[str]) -> str:
    close = get_close_matches(str(word).lower(), list(known), n=1)
    return f" Did you mean {spell(close[0])}?" if close else ""


def _options(info: inspect.UnionType) -> list[inspect.Type]:
    return [option for option in info.types if not isinstance(option, inspect.NoneType)]


def _checked(value: Any, info: inspect.Type, key: str) -> Any:
    """The value as its type would hold it: 4.0 for 4, a struct for a table."""
    number = isinstance(value, int | float) and not isinstance(value, bool)
    match info := plain(info):
        case inspect.StructType() if isinstance(value, dict):
            return _checked_struct(value, info, key)
        case inspect.DictType() | inspect.FrozenDictType() if isinstance(value, dict):
            _require_length(value, info, key)
            return {name: _checked_entry(value, name, info, key) for name in value}
        case inspect.CollectionType() if isinstance(value, list | tuple):
            _require_length(value, info, key)
            return _checked_items(value, [info.item_type] * len(value), key)
        case inspect.TupleType() if isinstance(value, list | tuple):
            if len(value) == len(info.item_types):
                return _checked_items(value, info.item_types, key)
        case inspect.UnionType():
            if value is not None and len(_options(info)) == 1:
                return _checked(value, _options(info)[0], key)
            return value
        case inspect.IntType() if number and _within(value, info) and value == int(value):
            return int(value)
        case inspect.FloatType() if number and _within(value, info):
            return float(value)
        case inspect.BoolType() if isinstance(value, bool):
            return value
        case inspect.StrType() if isinstance(value, str):
            if len(value) <= (info.max_length or math.inf):
                return value
        case inspect.EnumType() | inspect.LiteralType() if value in choices(info):
            return value
    raise _refusal(value, info, key)


def _within(value: float, info: inspect.IntType | inspect.FloatType) -> bool:
    return (
        abs(value) < 1e300  # false for NaN too
        and (info.ge is None or value >= info.ge)
        and (info.gt is None or value > info.gt)
        and (info.le is None or value <= info.le)
        and (info.lt is None or value < info.lt)
    )


def _refusal(value: object, info: inspect.Type, key: str) -> UserError:
    shown = spell(value)
    shown = shown if len(shown) <= 60 else f"{shown[:57]}..."
    hint = did_you_mean(value, map(str, choices(info)))
    bare = isinstance(info, inspect.IntType | inspect.FloatType | inspect.BoolType)
    quoted = isinstance(value, str) and re.fullmatch(r"[-+]?\d+(\.\d+)?|true|false", value)
    unquote = ", without quotes" if bare and quoted else ""
    message = f"{key} is {shown}. Make it {allowed(info)}{unquote}.{hint}"
    if isinstance(info, inspect.StructType):
        return _Astray(message, key, key)
    return UserError(message)


def _require_length(
    value: Sized, info: inspect.DictType | inspect.FrozenDictType | inspect.CollectionType, key: str
) -> None:
    if len(value) < (info.min_length or 0):
        raise UserError(f"{key} has {len(value)} entries. Give it at least {info.min_length}.")
    if len(value) > (info.max_length or math.inf):
        raise UserError(f"{key} has {len(value)} entries. Give it at most {info.max_length}.")


def _checked_entry(
    table: Table, name: str, info: inspect.DictType | inspect.FrozenDictType, key: str
) -> Any:
    """An entry whose name is the user's to choose. A new one may be an old one misspelt."""
    _checked(name, info.key_type, f"a name in {key}")
    if not name.strip() or "." in name:
        raise UserError(f"{key} has an entry {spell(name)}. Give it a name without dots.")
    try:
        return _checked(table[name], info.value_type, f"{key}.{name}")
    except _Incomplete as error:
        raise UserError(f"{error}{did_you_mean(name, table.keys() - {name})}") from None


def _checked_items(items: Iterable[Any], infos: Iterable[inspect.Type], key: str) -> list[Any]:
    return [
        _checked(item, info, f"{key}[{index}]")
        for index, (item, info) in enumerate(zip(items, infos, strict=True))
    ]


def _checked_struct(table: Table, info: inspect.StructType, key: str) -> Any:
    prefix = f"{key}." if key else ""
    fields = {field.encode_name: field for field in info.fields}
    for name in table:
        if name not in fields:
            mend = did_you_mean(name, fields) or f" The keys here are {', '.join(fields)}."
            ending = name + _first_leaf(table[name])
            raise _Astray(f"{prefix}{ending} is not a known key.{mend}", prefix + ending, ending)
    checked = {name: _checked(table[name], fields[name].type, prefix + name) for name in table}
    if lacking := [name for name, field in fields.items() if field.required and name not in table]:
        given = f" sets {', '.join(table)} but" if table else ""
        raise _Incomplete(f"{key or 'the file'}{given} is incomplete: add {', '.join(lacking)}.")
    try:
        return msgspec.convert(checked, info.cls)
    except msgspec.ValidationError as error:  # what the struct asks of its values together
        quoted = (name for name, value in table.items() if repr(value) in str(error))
        key = next((prefix + name for name in quoted if isinstance(table[name], str)), key)
        raise UserError(f"{key}: {error}" if key else str(error)) from error


def _first_leaf(value: object) -> str:
    """The rest of a dotted key, so that a message quotes the key as it was typed."""
    rest = ""
    while isinstance(value, dict) and len(value) == 1:
        ((name, value),) = value.items()
        rest += f".{name}"
    return rest
