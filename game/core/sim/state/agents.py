"""The columns of the world: one row for each agent, arrow, contact and fright.

Rows are in order of id. The dead keep their row, with `alive` false, until the next thought.
Columns that name another agent hold its row. Times are ticks.
"""

from dataclasses import dataclass

import numpy as np

from game.core.rules.kinds import DEFENDER, MONSTER
from game.core.sim.arrays import NEVER, NOBODY, Bools, Columns, Floats, Ints, Vectors, column
from game.core.sim.state.tables import TRAITS

STATS = ("might", "vigour", "agility")
ROUTE_LENGTH = 3
FRIGHTS = (
    *("fall", "critical", "leader", "parry", "flight", "lightning", "dash"),
    *("clang", "riposte", "throw", "charge", "plant", "dazzle", "shieldfall"),
)


@dataclass(eq=False)
class Agents(Columns):
    id: Ints = column(0)
    kind: Ints = column(0)
    side: Ints = column(0)
    body: Ints = column(0)
    alive: Bools = column(True)
    health: Floats = column(0.0)
    max_health: Floats = column(0.0)
    name: Ints = column(NOBODY)  # a defender's place in the list of names
    stats: Ints = column(0, len(STATS))  # a defender's rolls
    might: Floats = column(1.0)  # scales damage
    agility: Floats = column(1.0)  # scales speed
    traits: Floats = column(np.float32(1), len(TRAITS))  # scale preferences

    position: Vectors = column(0j)
    previous: Vectors = column(0j)  # the position one tick ago, for drawing between ticks
    facing: Vectors = column(1 + 0j)
    velocity: Vectors = column(0j)
    shove: Vectors = column(0j)  # what others add to its velocity
    knock: Vectors = column(0j)
    region: Ints = column(0)  # the part of free ground that its body can reach
    cell: Ints = column(0)  # its place on the influence grid
    source: Floats = column(np.float32(0), 0)  # what it adds there to each layer

    band: Ints = column(NOBODY)
    road: Ints = column(NOBODY)
    leg: Ints = column(0)  # how far along its road it has come
    destination: Vectors = column(0j)  # a home, a pasture or the gate

    noticed: Ints = column(NOBODY, 0)  # its pick for each of the rules' targets
    noticed_tick: Ints = column(NEVER, 0)  # when it last saw each
    crying: Bools = column(False)
    in_company: Bools = column(False)
    odds: Floats = column(np.inf)  # its side's strength over the other's, nearby

    nerve: Floats = column(1.0)
    dread: Floats = column(0.0)
    fright: Ints = column(NOBODY)  # the cause of its latest, among FRIGHTS
    fright_tick: Ints = column(NEVER)
    fleeing: Bools = column(False)
    cornered: Bools = column(False)
    broke_tick: Ints = column(NEVER)
    rallied_tick: Ints = column(NEVER)
    nearest_escape: Floats = column(np.inf)  # the closest it has come to a lair in flight
    escape_tick: Ints = column(NEVER)  # when that was

    action: Ints = column(NOBODY)  # a place among its role's actions
    target: Ints = column(NOBODY)  # whom it will act on, once in reach
    effect: Ints = column(0)  # what it will do then
    spot: Ints = column(NOBODY)  # the cell that it chose
    travelling_tick: Ints = column(0)  # when it was last on its way there
    goal: Vectors = column(0j)
    route: Vectors = column(0j, ROUTE_LENGTH)
    deflected: Bools = column(False)  # pushed off its route since that was planned
    headway: Vectors = column(0j)  # where it last got somewhere
    headway_tick: Ints = column(0)
    speed: Floats = column(0.0)
    in_reach: Bools = column(False)

    windup_tick: Ints = column(NEVER)  # when its latest blow was announced
    strike_tick: Ints = column(NEVER)  # when that blow falls, or fell
    ready_tick: Ints = column(0)  # when it may begin the next
    staggered_until: Ints = column(NEVER)
    hurt_tick: Ints = column(NEVER)
    struck_by: Ints = column(NOBODY)  # the kind whose blow last reached it, or its shield

    @classmethod
    def none(cls, targets: int, layers: int) -> Agents:
        """The rules decide how wide some columns are."""
        noticed = np.zeros((0, targets), np.int64)
        source = np.zeros((0, layers), np.float32)
        return cls(noticed=noticed, noticed_tick=noticed.copy(), source=source)

    def __len__(self) -> int:
        return len(self.id)

    @property
    def foe(self) -> Ints:
        """Each agent's pick for the first target, which is the enemy that it has seen."""
        return self.noticed[:, 0]

    @property
    def living(self) -> int:
        return int(np.count_nonzero(self.alive))

    @property
    def fighters(self) -> Bools:
        """The living of either side, in flight or not."""
        fighters: Bools = self.alive & ((self.side == DEFENDER) | (self.side == MONSTER))
        return fighters

    def row_of(self, agent_id: int) -> int:
        """The row of a living agent, or NOBODY."""
        row = int(self.id.searchsorted(agent_id))
        found = row < len(self) and self.id[row] == agent_id and self.alive[row]
        return row if found else NOBODY


@dataclass(eq=False)
class Arrows(Columns):
    position: Vectors = column(0j)
    velocity: Vectors = column(0j)
    kind: Ints = column(0)  # the shooter's
    target: Ints = column(NOBODY)
    falls_tick: Ints = column(0)

    def __len__(self) -> int:
        return len(self.position)


@dataclass(eq=False)
class Contacts(Columns):
    """Pairs of agents that may touch before the next thought."""

    one: Ints = column(0)
    other: Ints = column(0)
    touching: Floats = column(0.0)  # the distance at which they touch


@dataclass(eq=False)
class Frights(Columns):
    """What has happened since monsters last thought about it."""

    at: Vectors = column(0j)
    amount: Floats = column(0.0)
    cause: Ints = column(0)
