"""Rules for thinking: considerations, actions, landscapes and morale."""

from functools import cached_property
from typing import Annotated, Literal

from game.core.mechanics.utility import Curve
from game.core.rules.fields import Section, about, some, within

Shape = Literal["linear", "polynomial", "logistic", "logit", "step", "piecewise"]
Trait = Literal["none", "valour", "care", "loyalty", "caution"]
Goal = Literal["stay", "spot", "foe", "prey", "gate", "cry", "road", "lair", "destination"]
Input = Literal[
    "nothing",
    "foe_distance",
    "prey_distance",
    "gate_distance",
    "cry_distance",
    "health",
    "odds",
    "on_road",
    "fleeing",
    "cornered",
]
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


class Consideration(Section, frozen=True):
    input: Annotated[Input, about("The raw input")]
    curve: Response
    says: Annotated[str, about("The reason given when it satisfies")]
    trait: Annotated[Trait, about("The guard's trait that scales preferences for it")] = "none"


class Picker(Section, frozen=True):
    top: Annotated[int, within(0, 16, "", "Pick among this many of the best; 0 is all")] = 1
    weighted: Annotated[bool, about("Better scores are picked more often")] = False


class Action(Section, frozen=True):
    goal: Annotated[Goal, about("Where it leads; a foe, prey or the gate is attacked")]
    says: Annotated[str, about("How the action is described")]
    preferences: Annotated[
        frozendict[str, Preference], some(12, "Considerations and their weights")
    ]
    needs: Annotated[tuple[str, ...], about("Considerations that veto it when at −1")] = ()
    landscape: Annotated[str, about("The landscape that its spot is picked on")] = ""
    top_speed: Annotated[float, within(0, 300, "px/s", "The pace it does not exceed")] = 300


class Role(Section, frozen=True):
    actions: Annotated[frozendict[str, Action], some(12, "What it can choose to do")]
    bonus: Annotated[float, within(0, 1, "", "Added to the current action's score")] = 0.15
    picker: Picker = Picker()


class Landscape(Section, frozen=True):
    castle: Pull = 0
    guards: Pull = 0
    villagers: Pull = 0
    monsters: Pull = 0
    banner: Pull = 0
    lairs: Pull = 0
    self: Pull = 0
    destination: Pull = 0
    bonus: Annotated[float, within(0, 1, "", "Added to the current spot's score")] = 0.05
    linger: Annotated[float, within(0, 30, "s", "The wait at a spot before moving on")] = 0
    picker: Picker = Picker()


class Layer(Section, frozen=True):
    full: Annotated[float, within(0.1, 50, "", "The influence that satisfies in full")]
    trait: Annotated[Trait, about("The guard's trait that scales its weight")] = "none"


class Influence(Section, frozen=True):
    cell: Annotated[int, within(16, 64, "px", "The side of a grid cell")]
    reach: Annotated[int, within(3, 14, "cells", "How far an agent's influence is walked")]
    candidates: Annotated[int, within(2, 32, "", "New spots weighed at each thought")]
    castle: Layer
    guards: Layer
    villagers: Layer
    monsters: Layer
    banner: Layer
    lairs: Layer


class RetreatCurve(Section, frozen=True):
    max_chance: Annotated[float, within(0, 1, "", "The chance of retreat when hopeless")]
    k: Annotated[float, within(0.5, 16, "", "How fast the chance falls as the odds improve")]


class Zones(Section, frozen=True):
    forest: RetreatCurve
    field: RetreatCurve
    village: RetreatCurve


class Factor(Section, frozen=True):
    """Multiplies the ratio by `scale` raised to the curve's satisfaction."""

    scale: Annotated[float, within(1, 5, "×", "Its greatest effect; 1 is none")]
    curve: Response


class Morale(Section, frozen=True):
    max_ratio: Annotated[float, within(0.5, 10, "", "The odds at which none retreat")]
    radius: Annotated[float, within(30, 400, "px", "How near a fighter must be to count")]
    strength_power: Annotated[float, within(0, 2, "", "0 counts heads; 1 counts strength")]
    rally_radius: Annotated[float, within(0, 300, "px", "How near the chief rallies")]
    rally_after: Annotated[float, within(0, 10, "s", "How long a monster runs before it listens")]
    rally_holds: Annotated[float, within(0, 30, "s", "How long a rallied monster cannot break")]
    cornered_after: Annotated[float, within(0.5, 4, "s", "Flight that gains nothing for this long")]
    rout_share: Annotated[float, within(0.1, 1, "", "The share of a warband that makes a rout")]
    zones: Zones
    health: Factor
    lair: Factor
    chief: Factor
