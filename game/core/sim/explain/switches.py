"""What an agent made of one moment, and what tipped it from one mind to another."""

from collections import defaultdict
from typing import Literal, NamedTuple

from game.core.mechanics.morale import retreat_chance
from game.core.rules.behaviour import Consideration, Role
from game.core.rules.morale import Morale
from game.core.sim.arrays import NOBODY
from game.core.sim.explain import Option, actions_weighed, place_in, role_of
from game.core.sim.state.world import World
from game.core.sim.terrain.arena import ZONES

LEAST_SWING = 1e-6  # less is rounding

How = Literal["veto lifted", "vetoed", "outweighed", "flight", "lots", "rules", "at once"]


class Choice(NamedTuple):
    """One weighing of an agent's actions."""

    options: dict[str, Option]
    chosen: str
    """Empty if every action was vetoed."""
    rules: tuple[Role, list[Consideration]]
    """Its role, and the considerations that the role weighs."""


class MoraleCheck(NamedTuple):
    chance: float
    nerve: float
    zone: str
    ratio: float
    parts: dict[str, float]
    """Allies, enemies, and the factors that scale the one over the other into the ratio."""
    rules: Morale


class Cause(NamedTuple):
    """`name` is the consideration, or the part of morale, that went from `was` to `now`."""

    how: How
    name: str = ""
    was: float | str = ""
    now: float | str = ""


class Switch(NamedTuple):
    tick: int
    before: str
    after: str
    cause: Cause


def read_choice(world: World, row: int) -> Choice | None:
    if not (options := actions_weighed(world, row)):
        return None
    chosen = options[0].name if options[0].chosen else ""
    weighed = sorted({term.name for option in options for term in option.terms})
    rules = role_of(world, row), [world.rules.considerations[name] for name in weighed]
    return Choice({option.name: option for option in options}, chosen, rules)


def read_morale(world: World, row: int) -> MoraleCheck | None:
    trace = world.trace.morale
    if trace is None or (place := place_in(trace.ids, world, row)) == NOBODY:
        return None
    columns = {"allies": trace.allies, "enemies": trace.enemies, **trace.factors}
    return MoraleCheck(
        float(trace.chance[place]),
        float(trace.nerve[place]),
        ZONES[trace.zone[place]],
        float(trace.ratio[place]),
        {name: float(column[place]) for name, column in columns.items()},
        world.rules.morale,
    )


def tipped_choice(before: Choice, after: Choice) -> Cause:
    """A veto if one came or went; or else what most helped the new action against the old."""
    old, new = before.chosen, after.chosen
    if before.rules != after.rules:
        return Cause("rules")
    was, now = _satisfactions(before), _satisfactions(after)

    def by(how: How, name: str) -> Cause:
        return Cause(how, name, was[name], now[name])

    barred: tuple[tuple[How, Option | None], ...] = (
        ("veto lifted", before.options.get(new)),
        ("vetoed", after.options.get(old)),
    )
    for how, option in barred:
        if option and (vetoes := [term.name for term in option.terms if term.vetoes]):
            return by(how, vetoes[0])
    if any(option and option.vetoed for _, option in barred):
        return Cause("flight")  # the one veto that is no consideration's
    if after.options[new].score < max(option.score for option in after.options.values()):
        return Cause("lots")

    swing: dict[str, float] = defaultdict(float)
    for choice, time in ((before, -1), (after, 1)):
        for option, side in ((choice.options[old], -1), (choice.options[new], 1)):
            for term, share in zip(option.terms, option.shares, strict=True):
                swing[term.name] += time * side * share
    name = max(swing, key=swing.__getitem__, default="")
    # With no swing, the old action was behind already, and had won only by the draw.
    return by("outweighed", name) if swing.get(name, 0) > LEAST_SWING else Cause("lots")


def tipped_morale(before: MoraleCheck | None, after: MoraleCheck) -> Cause:
    """Why a chance that was within the nerve is now past it."""
    if before is None:
        return Cause("at once")
    if before.chance > after.nerve:
        return Cause("outweighed", "nerve", before.nerve, after.nerve)
    rules = after.rules
    curve = getattr(rules.zones, after.zone)
    would_break = retreat_chance(before.ratio, curve.k, curve.max_chance, rules.max_ratio)
    if would_break > after.nerve and before.zone != after.zone:
        return Cause("outweighed", "zone", before.zone, after.zone)
    if before.rules != rules:
        return Cause("rules")

    def left_of_ratio(name: str) -> float:
        was, now = before.parts[name], after.parts[name]
        top, bottom = (was, now) if name == "enemies" else (now, was)
        return top / bottom if bottom else 1

    name = min(after.parts, key=left_of_ratio)
    return Cause("outweighed", name, before.parts[name], after.parts[name])


def _satisfactions(choice: Choice) -> dict[str, float]:
    return {term.name: term.satisfaction for each in choice.options.values() for term in each.terms}
