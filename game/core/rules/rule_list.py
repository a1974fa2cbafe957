"""Every rule as one row, with its value, range and description."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from msgspec import inspect

from game.core.errors import UserError
from game.core.rules import Rules
from game.core.rules.words import allowed, did_you_mean

Key = tuple[str, ...]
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
    "roster.captain": "kinds",
    "roster.gate": "kinds",
    "roster.warlord": "kinds",
    "roster.planted_shield": "kinds",
    "kinds.*.role": "roles",
    "considerations.*.input": "inputs",
    "roles.*.actions.*.goal": "goals",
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

    def clamp(self, number: float) -> float:
        """The nearest value that this rule, a number, may take."""
        assert self.low is not None and self.high is not None, f"{self.key} is not a number"
        nearest = min(max(number, self.low), self.high)
        return round(nearest) if self.type == "int" else float(nearest)


def list_rules(rules: Rules) -> list[Rule]:
    """In the order in which the rules are declared."""
    return list(_walk(rules, rules, _schema(), (), ()))


def find_rules(rules: Rules, key: str) -> list[Rule]:
    """Every rule that the key fits, where a star stands for any name: shields.*.price."""
    parts = tuple(key.split("."))
    walked = _walk(rules, rules, _schema(), (), (), parts)
    if found := [rule for rule in walked if rule.key.count(".") == key.count(".")]:
        return found
    known = (rule.key for rule in list_rules(rules))
    raise UserError(f"{key} is not a rule.{did_you_mean(key, known)}")


@cache
def _schema() -> inspect.Type:
    return inspect.type_info(Rules)


def _walk(
    rules: Rules, value: Any, info: inspect.Type, key: Key, pattern: Key, only: Key = ()
) -> Iterator[Rule]:
    bare = info.type if isinstance(info, inspect.Metadata) else info
    if isinstance(bare, inspect.StructType):
        parts = [(f.name, f.name, getattr(value, f.name), f.type) for f in bare.fields]
    elif isinstance(bare, inspect.FrozenDictType):
        parts = [(name, "*", entry, bare.value_type) for name, entry in value.items()]
    else:
        table = _NAMES_FROM.get(".".join(pattern))
        literals = tuple(map(str, bare.values)) if isinstance(bare, inspect.LiteralType) else ()
        options = tuple(dict.fromkeys([*getattr(rules, table), value])) if table else literals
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
        return
    for name, starred, part, part_info in parts:
        if not only or only[0] in (name, "*"):
            yield from _walk(rules, part, part_info, (*key, name), (*pattern, starred), only[1:])
