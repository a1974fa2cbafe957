"""Times MAgent2's battle_v4 through its PettingZoo interface. Runs in the peer's own environment.

Prints agent-steps for each second of processor time inside `step`.
"""

import time

import numpy as np
from magent2.environments import battle_v4

STEPS = 100

battle = battle_v4.parallel_env(map_size=160, max_cycles=10 * STEPS)
battle.reset(seed=1)
assert len(battle.agents) == 2048
rng = np.random.default_rng(1)
choices = battle.action_space(battle.agents[0]).n
agent_steps, seconds = 0, 0.0
for _ in range(STEPS):
    agents = battle.agents
    actions = dict(zip(agents, rng.integers(choices, size=len(agents)).tolist(), strict=True))
    started = time.process_time()
    battle.step(actions)
    seconds += time.process_time() - started
    agent_steps += len(agents)
print(agent_steps / seconds)
