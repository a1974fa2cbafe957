"""Who notices whom: each agent's pick for each target, and who may bump into whom."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import cKDTree

from game.core.rules.kinds import VILLAGER
from game.core.sim.arrays import NOBODY, Bools, Floats, Ints, Vectors, as_xy
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.agents import Contacts
from game.core.sim.state.tables import Selection
from game.core.sim.state.world import World

PARTS = 2
CLOSING_DISTANCE = 30.0  # about how much nearer two agents can come between thoughts

STATES: dict[str, Callable[[World], Bools]] = {
    "wounded": lambda world: world.agents.health < world.agents.max_health,
    "crying": lambda world: world.agents.crying,
    "steady": lambda world: ~world.agents.fleeing,
    "fleeing": lambda world: world.agents.fleeing,
    "fighting": lambda world: world.agents.cornered | ~world.agents.fleeing,
    "carrying": lambda world: np.isin(world.agents.id, list(world.carried)),
}
RANKS: dict[str, Callable[[World], Floats]] = {
    "weakest": lambda world: world.agents.health / world.agents.max_health,
    "strongest": lambda world: -world.tables.kinds.strength[world.agents.kind],
}


def select(world: World, group: Selection) -> Bools:
    selected: Bools = group.kinds[world.agents.kind] & world.agents.alive
    for state in group.states:
        selected &= STATES[state](world)
    return selected


def perceive(world: World, part: int) -> None:
    """Each takes the best that it sees, or else keeps the one that it saw a moment ago.

    The searches are dealt into PARTS, so that no one tick bears them all.
    """
    agents, sight = world.agents, sight_of(world)
    for column, target, seeking, group in world.tables.searches[part::PARTS]:
        if not (seekers := seeking[agents.kind].nonzero()[0]).size:
            continue
        sought = select(world, group)
        if target.anywhere:
            found = nearest(agents.position, seekers, sought)
        else:
            rank = RANKS[target.pick](world) if target.pick in RANKS else None
            found = best_in_sight(world, seekers, sought, sight[seekers], rank)
        noticed, seen_tick = agents.noticed[:, column], agents.noticed_tick[:, column]
        seen_tick[seekers[found >= 0]] = world.tick
        if target.memory:
            known = noticed[seekers]
            fresh = seen_tick[seekers] >= world.tick - ticks(target.memory)
            found = np.where((found < 0) & fresh & sought[known], known, found)
        noticed[seekers] = found


def sight_of(world: World) -> Floats:
    kinds, sky = world.tables.kinds, world.sky
    by_kind: Floats = kinds.sight * sky.sight * np.where(kinds.keen, sky.keen_sight, 1)
    return by_kind[world.agents.kind]


def tree_of(positions: Vectors) -> cKDTree:
    # The tree serves a query or two, so a quick build beats a balanced one.
    return cKDTree(as_xy(positions), leafsize=24, balanced_tree=False, compact_nodes=False)


def nearest(position: Vectors, seekers: Ints, sought: Bools) -> Ints:
    """For each seeker, the row of the nearest other agent that is sought, or NOBODY."""
    if not sought.any():
        return np.full(len(seekers), NOBODY)
    return _nearest(tree_of(position[sought]), position, seekers, sought, np.inf)


def _nearest(tree: cKDTree, position: Vectors, seekers: Ints, sought: Bools, most: float) -> Ints:
    ranks = [1, 2] if sought[seekers].any() else [1]
    places = tree.query(as_xy(position[seekers]), ranks, distance_upper_bound=most)[1]
    # The tree answers "none" with the index one past its last point.
    found: Ints = np.concatenate((sought.nonzero()[0], [NOBODY]))[places]
    return np.where(found[:, 0] == seekers, found[:, 1], found[:, 0]) if ranks[1:] else found[:, 0]


def best_in_sight(
    world: World, seekers: Ints, sought: Bools, sight: Floats, rank: Floats | None = None
) -> Ints:
    """For each seeker, the visible one of lowest rank, or of those the nearest; else NOBODY."""
    position, rows = world.agents.position, sought.nonzero()[0]
    if not (rows.size and seekers.size):
        return np.full(len(seekers), NOBODY)
    tree = tree_of(position[rows])
    found = _nearest(tree, position, seekers, sought, float(sight.max()))
    if found.max() == NOBODY:
        return found
    found[distance_between(position, seekers, found) > sight] = NOBODY
    unsure = (found >= 0).nonzero()[0]
    if rank is None and unsure.size:  # the nearest will do, unless it is behind a wall
        unsure = unsure[~world.terrain.sees_among(position, seekers[unsure], found[unsure])]
    if not unsure.size:
        return found

    lookers = tree_of(position[seekers[unsure]])
    pairs = lookers.sparse_distance_matrix(tree, sight[unsure].max(), output_type="ndarray")
    looker, seen, distance = unsure[pairs["i"]], rows[pairs["j"]], pairs["v"]
    visible = (distance <= sight[looker]) & (seen != seekers[looker])
    visible &= world.terrain.sees(position[seekers[looker]], position[seen])
    order = np.lexsort((distance,) if rank is None else (distance, rank[seen]))
    order = order[visible[order]]
    served, best = np.unique(looker[order], return_index=True)
    found[unsure] = NOBODY
    found[served] = seen[order[best]]
    return found


def distance_between(position: Vectors, rows: Ints | slice, others: Ints) -> Floats:
    """Infinite where the other is NOBODY."""
    distance: Floats = np.where(others < 0, np.inf, abs(position[others] - position[rows]))
    return distance


def cry_for_help(world: World) -> None:
    """Villagers cry out while they know of a foe, and so does the watch on the gate."""
    agents = world.agents
    crying = ((agents.side == VILLAGER) | world.tables.kinds.gate[agents.kind]) & (agents.foe >= 0)
    world.report(Happening.CRY, (crying & ~agents.crying).nonzero()[0])
    agents.crying = crying


def find_contacts(world: World) -> None:
    agents = world.agents
    radius = world.tables.kinds.radius[agents.kind]
    widest = 2 * radius.max(initial=0) + CLOSING_DISTANCE / 2
    one, other = tree_of(agents.position).query_pairs(widest, output_type="ndarray").T
    touching = radius[one] + radius[other]
    gap = abs(agents.position[one] - agents.position[other]) - touching
    # Routes know nothing of the gate, so it must not be able to hold anyone up.
    gives_way = world.tables.kinds.mobility[agents.kind] > 0
    near = ((gap < CLOSING_DISTANCE) & gives_way[one] & gives_way[other]).nonzero()[0]
    world.contacts = Contacts(one[near], other[near], touching[near])
