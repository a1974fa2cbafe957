"""Why an agent does what it does, from the trace: in numbers that add up, and in a sentence."""

from typing import NamedTuple

import numpy as np

from game.core.rules.behaviour import Role
from game.core.sim.arrays import NOBODY, Floats, Ints
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.spots import ARRIVED, read_pulls, satisfy

LEAST_GAIN = 1e-3  # less is rounding


class Term(NamedTuple):
    """One consideration of an action, or one pull on a spot."""

    name: str
    raw: float
    satisfaction: float
    preference: float
    vetoes: bool = False


class Option(NamedTuple):
    """Unless it is vetoed, and so scores −inf, its `shares` and `bonus` add up to its score."""

    name: str
    terms: list[Term]
    bonus: float
    score: float
    chosen: bool

    @property
    def vetoed(self) -> bool:
        return self.score == -np.inf

    @property
    def weight(self) -> float:
        return sum(abs(term.preference) for term in self.terms)

    @property
    def shares(self) -> list[float]:
        """What each term adds to the score."""
        return [term.preference * term.satisfaction / (self.weight or 1) for term in self.terms]


def place_in(ids: Ints, world: World, row: int) -> int:
    """Where an agent is among a trace's ids, or NOBODY."""
    if row == NOBODY:
        return NOBODY
    place = int(ids.searchsorted(world.agents.id[row]))
    return place if place < len(ids) and ids[place] == world.agents.id[row] else NOBODY


def role_of(world: World, row: int) -> Role:
    kind = world.tables.kinds.names[world.agents.kind[row]]
    return world.rules.roles[world.rules.kinds[kind].role]


def actions_weighed(world: World, row: int) -> list[Option]:
    """The agent's actions at its latest thought: the chosen one, then the rest, best first."""
    trace, table = world.trace.actions, world.tables.actions
    if trace is None or (place := place_in(trace.ids, world, row)) == NOBODY:
        return []
    role, options = trace.role[place], []
    for action, name in enumerate(table.names[role]):
        terms = [
            Term(
                table.considerations[consideration],
                float(trace.inputs[consideration, place]),
                float(trace.satisfactions[consideration, place]),
                float(trace.preferences[place, action, slot]),
                bool(trace.vetoes[place, action, slot]),
            )
            for slot, consideration in enumerate(table.consideration[role, action])
            if table.preference[role, action, slot] or table.needed[role, action, slot]
        ]
        bonus = float(table.bonus[role]) * bool(trace.previous[place] == action)
        score, chosen = float(trace.scores[place, action]), bool(trace.chosen[place] == action)
        options.append(Option(name, terms, bonus, score, chosen))
    return sorted(options, key=lambda option: (not option.chosen, -option.score))


class Spots(NamedTuple):
    """The places that an agent weighed, and the sum behind the one that it took."""

    cells: Ints
    scores: Floats
    chosen: int
    option: Option
    """Named after its landscape."""
    heading: str
    """What it gains most by going there, in words; empty if it is there, or gains nothing."""


def spots_weighed(world: World, row: int) -> Spots | None:
    trace, table = world.trace.spots, world.tables.landscapes
    if trace is None or (place := place_in(trace.ids, world, row)) == NOBODY:
        return None
    landscape, chosen, weights = trace.landscape[place], trace.chosen[place], trace.weights[place]
    felt, scores = trace.satisfactions[place], trace.scores[place]
    numbers = np.array([trace.inputs[place, chosen], felt[chosen], weights]).T.tolist()
    terms = [Term(name, *each) for name, each in zip(table.pulls, numbers, strict=True) if each[2]]
    bonus = float(table.bonus[landscape]) * bool(chosen == 0)
    option = Option(table.names[landscape], terms, bonus, float(scores[chosen]), chosen=True)

    heading = "" if option.vetoed else _heading(world, row, trace.cells[place, chosen], weights)
    return Spots(trace.cells[place], scores, int(chosen), option, heading)


def _heading(world: World, row: int, cell: int, weights: Floats) -> str:
    terrain, position = world.terrain, world.agents.position[row : row + 1]
    if cell != world.agents.spot[row] or abs(terrain.centres[cell] - position[0]) <= ARRIVED:
        return ""
    ends = np.array([[terrain.cells_at(position)[0], cell]])
    here, there = satisfy(world, read_pulls(world, world.trace.influence, np.array([row]), ends))[0]
    gains = (weights * (there - here))[: len(world.trace.influence)]
    if gains.max() < LEAST_GAIN:
        return ""
    name, layer = list(world.rules.influence.layers.items())[gains.argmax()]
    way = "towards" if weights[gains.argmax()] > 0 else "away from"
    return f"{way} {layer.says or name.replace('_', ' ')}"


def called(world: World, row: int) -> str:
    """A defender's name, or "The goblin"."""
    name = world.name_of(row)
    return name if world.agents.name[row] >= 0 else f"The {name}"


def explain(world: World, row: int) -> str:
    """One plain sentence, such as "Alder engages because it has seen an enemy." """
    who, options = called(world, row), actions_weighed(world, row)
    if row == world.captain.row:
        return f"{who} weighs nothing, and does as the player commands."
    if not options:
        return f"{who} has only just arrived, and has yet to think."
    if not options[0].chosen:
        return f"{who} stands still because every action is vetoed."
    action = role_of(world, row).actions[options[0].name]
    spots = spots_weighed(world, row)
    on_the_way = spots and spots.heading and spots.option.name == action.landscape
    heading = f", heading {spots.heading}," if spots and on_the_way else ""
    return f"{who} {action.says}{heading} because {_reason(world, options)}."


def _reason(world: World, options: list[Option]) -> str:
    chosen, *others = options
    if not others:
        return "that is all it ever does"
    rival = others[0]
    if rival.score > chosen.score:
        return "it drew lots among its best options"
    if rival.score > chosen.score - chosen.bonus:
        return "it has begun, and nothing else is clearly better"
    # A consideration that only vetoes adds nothing, and so is no reason.
    weighed = [
        (share, term.name)
        for share, term in zip(chosen.shares, chosen.terms, strict=True)
        if term.preference
    ]
    share, name = max(weighed, default=(-1, ""))
    return world.rules.considerations[name].says if share >= 0 else "it has nothing better to do"
