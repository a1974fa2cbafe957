"""What to do: every agent scores its role's actions, and picks one.

score = Σ preference × satisfaction / Σ preference, plus a bonus for keeping on
"""

import numpy as np

from game.core.mechanics.utility import respond, score
from game.core.sim.arrays import NOBODY, Floats, Ints
from game.core.sim.state.trace import ActionTrace
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.choosing import choose
from game.core.sim.systems.thinking.inputs import read_input


def choose_actions(world: World) -> None:
    agents, table = world.agents, world.tables.actions
    if not len(agents):
        world.trace.actions = None
        return
    role, agent = world.tables.kinds.role[agents.kind], np.arange(len(agents))

    # These are (considerations, agents). One that no role here asks about is left at 0.
    inputs, satisfactions = np.zeros((2, len(table.curves), len(agents)), np.float32)
    asked = sorted(set(table.consideration[np.bincount(role).nonzero()].ravel().tolist()))
    raw = {each: read_input(world, *each) for each in {table.inputs[index] for index in asked}}
    inputs[asked] = [raw[table.inputs[index]] for index in asked]
    satisfactions[asked] = respond([table.curves[index] for index in asked], inputs[asked])

    # These are (agents, actions, slots): a slot holds one consideration of an action.
    weighed = table.consideration.take(role, axis=0)
    felt = for_each(satisfactions.T, weighed)
    preferences = table.preference.take(role, axis=0) * for_each(
        agents.traits[:, table.trait], weighed
    )
    vetoes = table.needed.take(role, axis=0) & (felt <= -1)

    # These are (agents, actions). Whatever its role says, one in flight does not attack.
    running = agents.fleeing & ~agents.cornered
    vetoed = np.einsum("nas->na", vetoes)  # "any", and many times quicker on so short an axis
    vetoed |= ~table.exists[role] | (table.attacks[role] & running[:, None])
    is_current = agents.action[:, None] == np.arange(vetoed.shape[1])
    scores = score(preferences, felt, vetoed) + is_current * table.bonus[role, None]

    previous = agents.action
    chosen = choose(scores, previous, table.pickers, role, world.random.actions)
    chosen[vetoed[agent, chosen]] = NOBODY  # with every action vetoed, it stands
    agents.action = chosen.copy()
    agents.spot[chosen != previous] = NOBODY
    world.trace.actions = ActionTrace(
        agents.id.copy(), role, inputs, satisfactions, preferences, vetoes, previous, scores, chosen
    )


def for_each(values: Floats, considerations: Ints) -> Floats:
    """Looks each agent's considerations up in its own row of (agents, considerations) values."""
    starts = np.arange(0, values.size, values.shape[1])  # twice as quick as indexing by two arrays
    return values.ravel().take(considerations + starts[:, None, None])


def goals(world: World) -> Ints:
    """Where each agent's action leads, as a place in `rules.goals`."""
    agents, table = world.agents, world.tables.actions
    goal = table.goal[world.tables.kinds.role[agents.kind], agents.action]
    return np.where(agents.alive & (agents.action >= 0), goal, table.goals.index("stay"))
