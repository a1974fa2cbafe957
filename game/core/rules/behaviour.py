"""Rules for thinking: targets, considerations, actions and landscapes."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from game.core.mechanics.utility import Curve
from game.core.rules.fields import Section, about, some, within
from game.core.rules.kinds import Side

Shape = Literal["linear", "polynomial", "logistic", "logit", "step", "piecewise"]
Trait = Literal["none", "valour", "care", "loyalty", "caution"]
Effect = Literal["wait", "strike", "shoot", "heal", "rally", "carry", "leave", "topple"]
ON_AGENTS: tuple[Effect, ...] = ("strike", "shoot", "heal", "rally")
Landmark = Literal["castle", "banner", "lair", "shield"]
PLACES = (*get_args(Landmark), "destination")
"""Goals that are not agents, and whose distance can be weighed."""
WALKS = ("stay", "spot", "road")
MEASURES = (
    "nothing",
    "health",
    "strength",
    "odds",
    "dread",
    "on_road",
    "fleeing",
    "cornered",
    "carrying",
)
"""An input is one of these, of the agent itself or, as in foe_health, of a target."""
TARGET_MEASURES = ("distance", "unseen", *MEASURES[1:])
OWN_PULLS = ("self", "destination")
KindMark = Literal["captain", "gate", "leader", "ranged", "heavy", "keen", "fearless"]
StateMark = Literal["wounded", "crying", "steady", "fleeing", "fighting", "carrying"]
Preference = Annotated[float, within(0, 3, "", "How much this consideration counts")]
Pull = Annotated[float, within(-3, 3, "", "Positive draws near, negative drives away")]
Knot = tuple[
    Annotated[float, within(0, 1, "", "Share of the way from low to high")],
    Annotated[float, within(-1, 1, "", "Satisfaction there")],
]


class Response(Section, frozen=True, dict=True):
    """A curve from a raw input to a satisfaction between −1 and 1."""

    shape: Annotated[Shape, about("The curve's form")] = "linear"
    low: Annotated[float, within(0, 2000, "", "The input at the curve's start")] = 0
    high: Annotated[float, within(0, 2000, "", "The input at the curve's end")] = 1
    falling: Annotated[bool, about("More input satisfies less")] = False
    steepness: Annotated[float, within(0.1, 30, "", "The power, or the slope of an S")] = 2
    midpoint: Annotated[float, within(0.01, 0.99, "", "Where a step or an S turns")] = 0.5
    points: Annotated[tuple[Knot, ...], about("The corners of a piecewise curve")] = ()

    @cached_property
    def curve(self) -> Curve:
        return Curve(
            self.shape,
            self.low,
            self.high,
            self.falling,
            self.steepness,
            self.midpoint,
            self.points,
        )

    def __post_init__(self) -> None:
        _ = self.curve  # building it refuses a curve that cannot be drawn


class Group(Section, frozen=True):
    """Picks agents out by side, kind and marks. All that is given must hold."""

    side: Annotated[Literal["any", "own", "enemy", Side], about("The side that it picks")] = "any"
    kinds: Annotated[tuple[str, ...], about("The kinds that it picks; any, if none")] = ()
    has: Annotated[tuple[Literal[KindMark, StateMark], ...], about("What each must be")] = ()


class Target(Group, frozen=True):
    pick: Annotated[Literal["nearest", "weakest", "strongest"], about("Which of them")] = "nearest"
    anywhere: Annotated[bool, about("It is known of even when out of sight")] = False
    memory: Annotated[float, within(0, 30, "s", "How long it is kept once out of sight")] = 0
    seekers: Annotated[tuple[Side, ...], about("The sides that notice it; all, if none")] = ()
    effect: Annotated[Effect, about("What an action usually does on reaching it")] = "wait"

    def __post_init__(self) -> None:
        if self.anywhere and self.pick != "nearest":
            raise ValueError(f"the {self.pick} can only be told by sight; set anywhere = false")


class Consideration(Section, frozen=True):
    input: Annotated[str, about("The raw input")]
    curve: Response
    says: Annotated[str, about("The reason given when it satisfies")]
    trait: Annotated[Trait, about("The guard's trait that scales preferences for it")] = "none"


class Picker(Section, frozen=True):
    top: Annotated[int, within(0, 16, "", "Pick among this many of the best; 0 is all")] = 1
    weighted: Annotated[bool, about("Better scores are picked more often")] = False


class Action(Section, frozen=True):
    goal: Annotated[str, about("The target or the place that it leads to")]
    says: Annotated[str, about("How the action is described")]
    preferences: Annotated[
        frozendict[str, Preference], some(12, "Considerations and their weights")
    ]
    needs: Annotated[tuple[str, ...], about("Considerations that veto it when at −1")] = ()
    landscape: Annotated[str, about("The landscape that its spot is picked on")] = ""
    top_speed: Annotated[float, within(0, 300, "px/s", "The pace it does not exceed")] = 300
    effect: Annotated[Literal["usual", Effect], about("What it does on arrival")] = "usual"
    stop_at: Annotated[float, within(0, 500, "px", "How far short of its goal it stops")] = 0


class Role(Section, frozen=True):
    actions: Annotated[frozendict[str, Action], some(12, "What it can choose to do")]
    bonus: Annotated[float, within(0, 1, "", "Added to the current action's score")] = 0.15
    picker: Picker = Picker()


class Landscape(Section, frozen=True):
    pulls: Annotated[frozendict[str, Pull], about("Layers, self and destination")] = frozendict()
    bonus: Annotated[float, within(0, 1, "", "Added to the current spot's score")] = 0.05
    linger: Annotated[float, within(0, 30, "s", "The wait at a spot before moving on")] = 0
    picker: Picker = Picker()


class Layer(Group, frozen=True, kw_only=True):
    """Spread by the agents that it picks, or else across the whole arena from a landmark."""

    full: Annotated[float, within(0.1, 50, "", "The influence that satisfies in full")]
    landmark: Annotated[Literal["none", Landmark], about("Its source, if not agents")] = "none"
    strength: Annotated[float, within(0, 10, "×", "How strongly each source feeds it")] = 1
    trait: Annotated[Trait, about("The guard's trait that scales its weight")] = "none"
    says: Annotated[str, about("How it is named in a sentence; by its key, if empty")] = ""

    def __post_init__(self) -> None:
        if self.side in ("own", "enemy"):
            raise ValueError(f"a layer is the same for all, so its side cannot be {self.side!r}")


class Influence(Section, frozen=True):
    cell: Annotated[int, within(16, 64, "px", "The side of a grid cell")]
    reach: Annotated[int, within(3, 14, "cells", "How far an agent's influence is walked")]
    candidates: Annotated[int, within(2, 32, "", "New spots weighed at each thought")]
    layers: Annotated[frozendict[str, Layer], some(12, "What landscapes are made of")]

    @property
    def pulls(self) -> tuple[str, ...]:
        """All that a landscape weighs."""
        return (*self.layers, *OWN_PULLS)
