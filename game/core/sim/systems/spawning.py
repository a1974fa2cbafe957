"""Brings agents into the world and takes the dead out of it."""

import numpy as np
from numpy.typing import ArrayLike

from game.core.mechanics.chance import Dice
from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NOBODY, Floats, Ints, Vectors, as_xy
from game.core.sim.state.agents import STATS, Contacts
from game.core.sim.state.records import Warband
from game.core.sim.state.tables import TRAITS
from game.core.sim.state.world import World

MAX_AGENTS = 50_000
HUDDLE_SPACING = 15.0
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def spawn(world: World, kind: str | Ints, at: ArrayLike, **columns: ArrayLike) -> Ints:
    """Adds an agent at each position, or at the nearest free spot, and gives their rows.

    `kind` is one name, or a kind's index for each. Monsters spawned together form a warband.
    """
    agents, kinds = world.agents, world.tables.kinds
    positions = np.atleast_1d(np.asarray(at, np.complex128))
    count = len(positions)
    if len(agents) + count > MAX_AGENTS:
        raise ValueError(f"a world holds at most {MAX_AGENTS:,} agents")
    index = np.full(count, kinds.names.index(kind) if isinstance(kind, str) else kind)
    is_monster = kinds.side[index] == MONSTER
    if is_monster.any():
        world.warbands[world.next_id] = Warband(size=int(is_monster.sum()))
    gate = positions if world.arena.gate is None else complex(*world.arena.gate)
    defaults = {
        "id": world.next_id + np.arange(count),
        "kind": index,
        "side": kinds.side[index],
        "body": kinds.body[index],
        "health": kinds.health[index],
        "max_health": kinds.health[index],
        "speed": kinds.speed[index],
        "facing": np.where(is_monster, -1, 1),
        "band": np.where(is_monster, world.next_id, NOBODY),
        "headway_tick": world.tick,
        "nerve": _nerves(world.random.spawns, count),
        "destination": np.where(is_monster, gate, positions),
    }
    rows = len(agents) + np.arange(count)
    agents.append(count, **(defaults | columns))
    world.next_id += count
    place(world, rows, positions)
    agents.cell[rows] = world.terrain.cells_at(agents.position[rows])
    _enlist(world, rows[kinds.guard[index]])
    find_captain_and_gate(world)
    return rows


def _nerves(rng: np.random.Generator, count: int) -> Floats:
    """Each is uniform in [0, 1), but they are spread out, so that no warband is all cowards."""
    return (rng.permutation(count) + rng.random(count)) / count


def huddle(centre: complex, count: int) -> Vectors:
    """Positions packed round a centre like a sunflower's seeds."""
    seed = np.arange(count)
    return np.asarray(centre + HUDDLE_SPACING * np.sqrt(seed) * np.exp(1j * GOLDEN_ANGLE * seed))


def place(world: World, rows: Ints, positions: Vectors) -> None:
    """Stands agents on the free ground nearest to the positions, with nowhere yet to go."""
    agents, terrain = world.agents, world.terrain
    for body in np.unique(agents.body[rows]).tolist():
        alike = agents.body[rows] == body
        navigator = terrain.navigators[body]
        if not navigator.walls.size:  # the arena has no room at all for this body
            agents.alive[rows[alike]] = False
            continue
        free = terrain.nearest_free(positions[alike], body)
        agents.position[rows[alike]] = free
        agents.region[rows[alike]] = navigator.regions(as_xy(free))
    here = agents.position[rows]
    agents.previous[rows] = agents.goal[rows] = here
    agents.route[rows] = here[:, None]
    agents.velocity[rows] = 0
    agents.spot[rows] = NOBODY
    agents.nearest_escape[rows] = np.inf


def _enlist(world: World, rows: Ints) -> None:
    """Gives defenders their names, stats and preferences."""
    if not rows.size:
        return
    agents, rules, rng = world.agents, world.rules.guards, world.random.spawns
    agents.name[rows] = world.seed % len(rules.names) + world.names_given + np.arange(len(rows))
    world.names_given += len(rows)
    dice = Dice.parse(rules.stat_dice)
    agents.stats[rows] = world.roll(dice, len(rows) * len(STATS), rng).reshape(-1, len(STATS))
    above_average = agents.stats[rows] - dice.mean
    might, vigour, agility = np.clip(1 + rules.stat_effect * above_average, 0.25, 2).T
    agents.might[rows], agents.agility[rows] = might, agility
    agents.health[rows] = agents.max_health[rows] = agents.max_health[rows] * vigour
    leanings = rng.uniform(-1, 1, (len(rows), len(TRAITS) - 1))
    agents.traits[rows, 1:] = 1 + rules.trait_spread * leanings


def remove_dead(world: World) -> None:
    """Drops the rows of the dead, and renumbers all that names a row."""
    agents = world.agents
    if agents.alive.all():
        return
    # The extra last entry is where NOBODY, which is −1, looks itself up.
    renumbered = np.append(np.where(agents.alive, agents.alive.cumsum() - 1, NOBODY), NOBODY)
    agents.keep(agents.alive)
    for rows in (agents.noticed, agents.target, world.arrows.target):
        rows[:] = renumbered[rows]
    world.contacts = Contacts()
    world.carried = {key: gear for key, gear in world.carried.items() if key in agents.id}
    find_captain_and_gate(world)


def take_out(world: World, rows: Ints) -> None:
    """Ends agents' part in the game at once; their rows go at the next thought."""
    agents = world.agents
    agents.alive[rows] = False
    agents.velocity[rows] = agents.speed[rows] = 0
    agents.strike_tick[rows] = agents.windup_tick[rows]
    if not agents.alive[world.captain.row]:
        world.captain.row = NOBODY
    if not agents.alive[world.gate_row]:
        world.gate_row = NOBODY


def find_captain_and_gate(world: World) -> None:
    roster = world.rules.roster
    world.captain.row, world.gate_row = (
        int(next(iter(world.living(kind).nonzero()[0]), NOBODY))
        for kind in (roster.captain, roster.gate)
    )
