"""What every exhibit is: a lesson in words, a few controls, and a script that directs a world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from game.core.rules import Rules
from game.core.rules.fields import require_known
from game.core.sim.commands import Command
from game.core.sim.state.world import World


class Button(NamedTuple):
    cue: str
    label: str


class Pick(NamedTuple):
    """One of a few options, kept in the exhibit's settings."""

    cue: str
    label: str
    options: Callable[[Rules], Sequence[str | float]]
    picture: str = ""
    """The name of each option's sprite, with {} for the option."""


class RuleKnob(NamedTuple):
    """The sandbox's own control for a rule or, with `options`, a few values to choose from."""

    key: str
    label: str
    options: tuple[str, ...] = ()


class Sign(NamedTuple):
    """Words on the map, and a line from them if there are more places than one."""

    words: str
    places: Sequence[complex]


Knob = Button | Pick | RuleKnob
Findings = list[tuple[str, ...]]


class Exhibit(ABC):
    """An instance is its world's director, so all that it remembers rewinds with the world."""

    title: ClassVar[str]
    idea: ClassVar[str]
    picture: ClassVar[str]
    predict: ClassVar[str]
    try_this: ClassVar[str]
    why: ClassVar[str]
    overlays: ClassVar[tuple[str, ...]]
    knobs: ClassVar[tuple[Knob, ...]]
    holds: ClassVar[Mapping[str, object]] = {}
    """Rules that the scene needs as they are given here, by dotted key."""
    captaincy: ClassVar[staticmethod[[World], Command] | None] = None
    """Plays the captain's part in the script, in place of a bot."""

    def __init__(self) -> None:
        self.settings: dict[str, Any] = {}

    @abstractmethod
    def build(self, rules: Rules, seed: int) -> World: ...

    @abstractmethod
    def findings(self, world: World) -> Findings:
        """What has been measured so far, as a table whose first row is its headings."""

    def __call__(self, world: World) -> None:  # noqa: B027 - some scenes run by themselves
        """Runs last in each tick."""

    def react(self, world: World, cue: str) -> None:  # noqa: B027
        """A button was pressed, or a setting has just changed."""

    def reconsider(self, world: World) -> None:  # noqa: B027
        """The rules or the walls have just changed, which may spoil what is being measured."""

    def signs(self, world: World) -> list[Sign]:
        return []

    def cue(self, world: World, name: str, value: str | float | None) -> None:
        knobs = {knob.cue: knob for knob in self.knobs if not isinstance(knob, RuleKnob)}
        require_known("the cue", [name], knobs)
        if isinstance(knob := knobs[name], Pick):
            if value not in (options := knob.options(world.rules)):
                raise ValueError(f"{name} is {value!r}; use one of {', '.join(map(str, options))}")
            self.settings[name] = value
        self.react(world, name)

    @classmethod
    def staged(cls, rules: Rules) -> Rules:
        for key, value in cls.holds.items():
            rules = _with(rules, key.split("."), value)
        return rules


def _with(table: Any, key: list[str], value: object) -> Any:
    if not key:
        return value
    name, *rest = key
    if isinstance(table, frozendict):
        return table | {name: _with(table[name], rest, value)}
    return replace(table, **{name: _with(getattr(table, name), rest, value)})
