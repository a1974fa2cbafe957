"""Who sees whom: each agent's nearest foe, prey and cry for help, and who may bump into whom."""

import numpy as np
from scipy.spatial import KDTree

from game.core.sim.arrays import NOBODY, Bools, Floats, Ints, Vectors, as_xy
from game.core.sim.events import Happening
from game.core.sim.state.records import Contacts
from game.core.sim.state.tables import DEFENDER, MONSTER, VILLAGER
from game.core.sim.state.world import World

CLOSING_DISTANCE = 30.0  # about how much nearer two agents can come between thoughts


def tree_of(positions: Vectors) -> KDTree:
    # The tree serves one query, so a quick build beats a balanced one.
    return KDTree(as_xy(positions), balanced_tree=False, compact_nodes=False)


def nearest(position: Vectors, seekers: Ints, sought: Bools, within: float = np.inf) -> Ints:
    """For each seeker, the row of the nearest agent sought, or NOBODY."""
    rows = sought.nonzero()[0]
    if not (rows.size and seekers.size):
        return np.full(len(seekers), NOBODY)
    found = tree_of(position[rows]).query(as_xy(position[seekers]), distance_upper_bound=within)[1]
    # The tree answers "none" with the index one past its last point.
    return np.concatenate((rows, [NOBODY]))[found]


def distance_to(position: Vectors, rows: Ints) -> Floats:
    """From each agent to the one that `rows` names for it; inf where that is NOBODY."""
    distance: Floats = np.where(rows < 0, np.inf, abs(position[rows] - position))
    return distance


def sight(world: World) -> Floats:
    kinds, sky = world.tables.kinds, world.sky
    by_kind: Floats = kinds.sight * sky.sight * np.where(kinds.keen, sky.keen_sight, 1)
    return by_kind[world.agents.kind]


def perceive(world: World) -> None:
    agents = world.agents
    position, side, reach = agents.position, agents.side, sight(world)
    farthest = float(reach.max(initial=0))
    is_monster = side == MONSTER
    monsters, others = is_monster.nonzero()[0], (~is_monster).nonzero()[0]
    threatening = is_monster & (agents.cornered | ~agents.fleeing)

    noticed = np.full((2, len(agents)), NOBODY)
    foe, prey = noticed
    foe[others] = nearest(position, others, threatening, farthest)
    foe[monsters] = nearest(position, monsters, side == DEFENDER, farthest)
    prey[monsters] = nearest(position, monsters, side == VILLAGER, farthest)
    noticed[distance_to(position, noticed) > reach] = NOBODY
    which, row = (noticed >= 0).nonzero()
    if row.size:
        hidden = ~world.terrain.sees(position[row], position[noticed[which, row]])
        noticed[which[hidden], row[hidden]] = NOBODY
    agents.foe, agents.prey = foe.copy(), prey.copy()
    _hear_cries(world)


def _hear_cries(world: World) -> None:
    """Villagers cry out while they see a monster, and so does the watch on the gate."""
    agents = world.agents
    may_cry = agents.side == VILLAGER
    if world.gate_row != NOBODY:
        may_cry[world.gate_row] = True
    crying = may_cry & (agents.foe >= 0)
    world.report(Happening.CRY, (crying & ~agents.crying).nonzero()[0])
    agents.crying = crying
    defenders = (agents.side == DEFENDER).nonzero()[0]
    agents.crier[defenders] = nearest(agents.position, defenders, crying)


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
