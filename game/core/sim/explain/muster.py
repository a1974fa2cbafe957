"""Which guards would come to a banner, and why the others would not.

Each guard climbs its own landscape, as in `choose_spots`, but weighs every spot in reach and not a
random few. So this draws nothing, and tells nothing of the future but what is likely.
"""

import copy
from typing import NamedTuple

import numpy as np

from game.core.mechanics.utility import score
from game.core.sim.arrays import NOBODY, Floats, Ints
from game.core.sim.explain import role_of
from game.core.sim.state.records import Banner
from game.core.sim.state.tables import SHOOT, STRIKE
from game.core.sim.state.world import World
from game.core.sim.systems.banner import banner_ground, under_banner
from game.core.sim.systems.thinking.actions import goals
from game.core.sim.systems.thinking.influence import layers, spread_influence
from game.core.sim.systems.thinking.routes import footing
from game.core.sim.systems.thinking.spots import SELF, read_pulls, satisfy, spots_round, weights_of

MOST_GUARDS = 24  # the nearest
MOST_MOVES = 12
WANDER, START = (
    1.15,
    1.0,
)  # measured: a way from spot to spot is this much longer, and slow to begin


class Answer(NamedTuple):
    """One guard's answer to the banner."""

    id: int
    seconds: float
    """About how long it would take to come under the banner; infinite if it would not."""
    excuse: str
    """Why it stays away, or empty: what it is busy with, or the layer that holds it."""


class Muster(NamedTuple):
    at: complex
    """Where the banner would stand."""
    answers: list[Answer]

    @property
    def coming(self) -> list[Answer]:
        return [answer for answer in self.answers if not answer.excuse]


def muster(world: World, at: complex) -> Muster:
    """For a banner planted now, with all but the guards staying as they are."""
    at = banner_ground(world, at)
    twin = copy.copy(world)
    twin.agents, twin.trace = copy.deepcopy(world.agents), copy.copy(world.trace)
    twin.banner = Banner(at, world.tick)
    agents, actions = twin.agents, world.tables.actions
    rows = (world.tables.kinds.guard[agents.kind] & agents.alive).nonzero()[0]
    rows = np.sort(rows[abs(agents.position[rows] - at).argsort(kind="stable")[:MOST_GUARDS]])
    action = world.tables.kinds.role[agents.kind[rows]], agents.action[rows]
    weights = weights_of(twin, actions.landscape[action], rows)
    calls = [layer.landmark == "banner" for layer in world.rules.influence.layers.values()]
    free = goals(world)[rows] == actions.goals.index("spot")
    free &= weights[:, : len(calls)] @ calls > 0

    seconds = _seconds_away(twin, rows, actions.top_speed[action], at)
    _climb(twin, rows[free], weights[free])
    come = under_banner(twin, rows) & (seconds < world.rules.captain.banner_time)
    answers = []
    for place, row in enumerate(rows.tolist()):
        if come[place]:
            excuse = ""
        elif not free[place]:
            excuse = _business(world, row)
        elif seconds[place] >= world.rules.captain.banner_time:
            excuse = "too far" if np.isfinite(seconds[place]) else "no way"
        else:
            excuse = _strongest_hold(twin, row, weights[place], at)
        wait = np.inf if excuse else float(seconds[place])
        answers.append(Answer(int(agents.id[row]), wait, excuse))
    return Muster(at, answers)


def _seconds_away(world: World, rows: Ints, top_speed: Floats, at: complex) -> Floats:
    agents, terrain, company = world.agents, world.terrain, world.rules.company
    walk = terrain.walked_from(np.array([at]))[terrain.cells_at(agents.position[rows])]
    own_speed = (world.tables.kinds.speed[agents.kind] * agents.agility)[rows]
    pace = np.minimum(own_speed, top_speed) * footing(world)[rows] * company.pace
    straight = (walk - company.radius) / np.maximum(pace, 1e-9)
    return np.asarray(np.where(straight > 0, START + WANDER * straight, 0))


def _climb(world: World, rows: Ints, weights: Floats) -> None:
    """Moves these guards from best spot to best spot, until each has come or finds no better."""
    agents, terrain = world.agents, world.terrain
    offsets = np.unique(terrain.spot_offsets, axis=0, return_index=True)[1][::3]
    spread_influence(world)
    for _ in range(MOST_MOVES if rows.size else 0):
        cells = np.column_stack((agents.cell[rows], spots_round(world, rows, offsets)))
        inputs = read_pulls(world, layers(world), rows, cells)
        cut_off = terrain.regions[agents.body[rows, None], cells] != agents.region[rows, None]
        vetoed = (cells == NOBODY) | cut_off | (inputs[..., SELF] <= 0)
        best = score(weights[:, None], satisfy(world, inputs), vetoed).argmax(axis=1)
        best[under_banner(world, rows)] = 0
        if not best.any():
            return
        agents.position[rows] = terrain.centres[cells[np.arange(len(rows)), best]]
        spread_influence(world)


def _business(world: World, row: int) -> str:
    action = world.agents.action[row]
    if action == NOBODY:
        return "stands"
    if world.agents.effect[row] in (STRIKE, SHOOT):
        return "fighting"
    return list(role_of(world, row).actions.values())[int(action)].says


def _strongest_hold(world: World, row: int, weights: Floats, at: complex) -> str:
    """The pull that it would lose most by, in going from its spot to the banner."""
    cells = world.terrain.cells_at(np.array([[world.agents.position[row], at]]))
    here, there = satisfy(world, read_pulls(world, layers(world), np.array([row]), cells))[0]
    losses = (weights * (here - there))[: len(world.rules.influence.layers)]
    if losses.max() <= 0:
        return "no way"
    layer = losses.argmax()
    if weights[layer] < 0 < world.agents.source[row, layer]:  # it shuns its own kind
        return "wants room"
    return f"{'minds' if weights[layer] > 0 else 'shuns'} {world.tables.landscapes.pulls[layer]}"
