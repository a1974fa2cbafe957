"""What to do: every agent scores its role's actions, and picks one."""

import numpy as np

from game.core.mechanics.utility import score
from game.core.sim.arrays import NOBODY, Floats, Ints
from game.core.sim.state.tables import GOALS, INPUTS
from game.core.sim.state.trace import ActionTrace
from game.core.sim.state.world import World
from game.core.sim.systems.choosing import choose
from game.core.sim.systems.perception import distance_to


def read_inputs(world: World) -> dict[str, Floats]:
    """The raw value of each of INPUTS, for every agent."""
    agents = world.agents
    position = agents.position
    return {
        "nothing": np.zeros(len(agents)),
        "foe_distance": distance_to(position, agents.foe),
        "prey_distance": distance_to(position, agents.prey),
        "gate_distance": distance_to(position, np.array([world.gate_row])),
        "cry_distance": distance_to(position, agents.crier),
        "health": agents.health / agents.max_health,
        "odds": agents.odds,
        "on_road": (agents.road >= 0).astype(float),
        "fleeing": agents.fleeing.astype(float),
        "cornered": agents.cornered.astype(float),
    }


def choose_actions(world: World) -> None:
    agents, table = world.agents, world.tables.actions
    if not len(agents):
        world.trace.actions = None
        return
    role = world.tables.kinds.role[agents.kind]
    raw = read_inputs(world)
    inputs = np.array([raw[name] for name in INPUTS], np.float32)
    satisfactions = np.stack(
        [curve(inputs[source]) for curve, source in zip(table.curves, table.input, strict=True)], 1
    )

    # From here on, arrays are (agents, actions, slots).
    slots = table.consideration.take(role, axis=0)
    slots += np.arange(0, satisfactions.size, len(table.curves))[:, None, None]
    felt = satisfactions.take(slots)
    preferences = table.preference.take(role, axis=0) * agents.traits[:, table.trait].take(slots)
    vetoes = table.needed.take(role, axis=0) & (felt <= -1)
    vetoed = np.einsum("nas->na", vetoes) | ~table.exists.take(role, axis=0)
    is_current = agents.action[:, None] == np.arange(vetoed.shape[1])
    scores = score(preferences, felt, vetoed) + is_current * table.bonus[role, None]

    previous = agents.action
    chosen = choose(scores, previous, table.pickers, role, world.random.actions)
    # With every action vetoed, there is nothing to do but stand.
    chosen[scores[np.arange(len(agents)), chosen] == -np.inf] = NOBODY
    agents.action = chosen
    agents.spot[chosen != previous] = NOBODY
    world.trace.actions = ActionTrace(
        agents.id.copy(),
        role,
        inputs.T,
        satisfactions,
        preferences,
        vetoes,
        previous,
        scores,
        chosen.copy(),
    )


def goals(world: World) -> Ints:
    """Each agent's place in GOALS."""
    agents = world.agents
    goal = world.tables.actions.goal[world.tables.kinds.role[agents.kind], agents.action]
    return np.where(agents.alive & (agents.action >= 0), goal, GOALS.index("stay"))
