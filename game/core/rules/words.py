"""Values and their types in words, for messages, the sandbox and the reference page."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import inspect


def allowed(info: inspect.Type) -> str:
    """What a value of this type may be."""
    match info:
        case inspect.Metadata():
            return allowed(info.type)
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            return noun if info.le is None else f"{noun} from {info.ge:g} to {info.le:g}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return "text in quotes"
        case inspect.LiteralType():
            return f"one of {', '.join(map(spell, info.values))}"
        case inspect.CollectionType():
            return f"a list in [brackets], each item {allowed(info.item_type)}"
        case inspect.TupleType():
            return f"a list of {len(info.item_types)} items in [brackets]"
    return "a table of keys and values"


def spell(value: object) -> str:
    """A value much as it is written in TOML."""
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False, default=str)


def did_you_mean(word: object, known: Iterable[object]) -> str:
    close = get_close_matches(str(word).lower(), list(map(str, known)), n=1)
    return f" Did you mean {spell(close[0])}?" if close else ""
