"""Every rule as one row, for the sandbox's controls and the reference page."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import inspect

from game.core.rules import Rules
from game.store.typed_toml import allowed, choices, plain, type_of

RuleType = Literal["float", "int", "bool", "choice", "text", "list"]

_TYPES: dict[type, RuleType] = {
    inspect.FloatType: "float",
    inspect.IntType: "int",
    inspect.BoolType: "bool",
    inspect.StrType: "text",
}
# Rules whose value is the name of an entry in another table.
_NAMES_FROM = {
    "captain.shield": "shields",
    "kinds.*.role": "roles",
    "roles.*.actions.*.landscape": "landscapes",
}


@dataclass(frozen=True)
class Rule:
    key: str
    """Dotted, as `with_changes` takes it: kinds.goblin.health."""
    pattern: str
    """The key with a star for each name that a rules file may add to: kinds.*.health."""
    value: Any
    type: RuleType
    low: float | None
    high: float | None
    unit: str
    description: str
    choices: tuple[str, ...]
    allowed: str
    """The type and range in words."""


def list_rules(rules: Rules) -> list[Rule]:
    """In the order in which the rules are declared."""
    return list(_walk(rules, rules, type_of(Rules), (), ()))


def _walk(
    rules: Rules, value: Any, info: inspect.Type, key: tuple[str, ...], pattern: tuple[str, ...]
) -> Iterator[Rule]:
    bare = plain(info)
    if isinstance(bare, inspect.StructType):
        for field in bare.fields:
            name = field.name
            yield from _walk(
                rules, getattr(value, name), field.type, (*key, name), (*pattern, name)
            )
    elif isinstance(bare, inspect.FrozenDictType):
        for name, entry in value.items():
            yield from _walk(rules, entry, bare.value_type, (*key, name), (*pattern, "*"))
    else:
        table = _NAMES_FROM.get(".".join(pattern))
        options = tuple(dict.fromkeys([*getattr(rules, table), value])) if table else choices(bare)
        yield Rule(
            key=".".join(key),
            pattern=".".join(pattern),
            value=value,
            type="choice" if options else _TYPES.get(type(bare), "list"),
            low=getattr(bare, "ge", None),
            high=getattr(bare, "le", None),
            unit=(getattr(info, "extra", None) or {}).get("unit", ""),
            description=(getattr(info, "extra_json_schema", None) or {}).get("description", ""),
            choices=options,
            allowed=f"a name from {table}" if table else allowed(bare),
        )
