"""What every exhibit is: a lesson in words, a few controls, and a script that runs a world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from game.core.rules import Rules
from game.core.rules.changes import with_changes
from game.core.rules.fields import require_known
from game.core.sim.state.world import Mode, World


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


@dataclass(eq=False)
class Exhibit(Mode, ABC):
    """A mode with a lesson. Whatever it must remember is a field of plain data."""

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

    settings: dict[str, Any] = field(default_factory=dict)
    """The option chosen for each Pick."""

    @abstractmethod
    def build(self, rules: Rules, seed: int) -> World: ...

    @abstractmethod
    def findings(self, world: World) -> Findings:
        """What has been measured so far, as a table whose first row is its headings."""

    def react(self, world: World, cue: str) -> None:
        """A button was pressed, or a setting has just changed."""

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
        return with_changes(rules, cls.holds) if cls.holds else rules
