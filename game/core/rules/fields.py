"""How a rule states its range, unit and description."""

from collections.abc import Collection, Iterable

from msgspec import Meta, Struct

from game.core.rules.words import did_you_mean


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A table of the rules file."""


def within(low: float, high: float, unit: str, description: str) -> Meta:
    return Meta(ge=low, le=high, description=description, extra={"unit": unit})


def about(description: str) -> Meta:
    return Meta(description=description)


def some(most: int, description: str) -> Meta:
    """For a list or table that needs an entry."""
    return Meta(min_length=1, max_length=most, description=description)


def require_known(key: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(
                f"{key} names {name!r}; use one of {', '.join(known)}.{did_you_mean(name, known)}"
            )
