"""The arrays that the systems computed anyway, kept for overlays. Nothing in the step reads them.

Each record is replaced whole when its system runs, and is never changed. `ids` is sorted.
"""

from dataclasses import dataclass

from game.core.sim.arrays import Bools, Floats, Ints, Vectors


@dataclass(frozen=True)
class MoraleTrace:
    """One row for each monster that was still fighting."""

    ids: Ints
    zone: Ints
    allies: Ints
    enemies: Ints
    factors: dict[str, Floats]
    """What scales allies / enemies into the ratio, by name."""
    ratio: Floats
    chance: Floats
    nerve: Floats


@dataclass(frozen=True)
class BandTrace:
    """One row for each warband that has a member still fighting."""

    bands: Ints
    centre: Vectors
    standing: Ints
    gauge: Floats
    """From 0, steady, to 1, all fled: the mean of its members' chance / nerve."""
    dread: Floats
    """Its members' mean."""
    fright: Ints
    """The cause of the latest, among FRIGHTS, and when it came."""
    fright_tick: Ints


@dataclass(frozen=True)
class ActionTrace:
    """One row for each agent. `tables.actions` names the considerations, actions and slots."""

    ids: Ints
    role: Ints
    inputs: Floats
    """(considerations, agents)"""
    satisfactions: Floats
    """(considerations, agents)"""
    preferences: Floats
    """(agents, actions, slots), with the agent's traits applied."""
    vetoes: Bools
    """(agents, actions, slots)"""
    previous: Ints
    """The action that earned the bonus, or -1."""
    scores: Floats
    """(agents, actions)"""
    chosen: Ints


@dataclass(frozen=True)
class SpotTrace:
    """One row for each agent that weighed spots. Spot 0 is its current one, and earns the bonus."""

    ids: Ints
    landscape: Ints
    cells: Ints
    """(agents, spots), as indices into `terrain.centres`."""
    inputs: Floats
    """(agents, spots, pulls)"""
    satisfactions: Floats
    """(agents, spots, pulls)"""
    weights: Floats
    """(agents, pulls), with the agent's traits applied."""
    scores: Floats
    """(agents, spots); −inf where the body cannot go, or has lingered long enough."""
    chosen: Ints


@dataclass
class Trace:
    morale: MoraleTrace | None = None
    bands: BandTrace | None = None
    actions: ActionTrace | None = None
    spots: SpotTrace | None = None
    influence: tuple[Floats, ...] = ()
    """For each layer, its value in every cell."""
