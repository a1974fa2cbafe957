"""Small scenes that each show one idea. The sandbox, tests, benchmarks and pictures share them."""

from game.core.rules import Rules
from game.core.rules.fields import require_known
from game.core.sim.exhibits.chance import Chance
from game.core.sim.exhibits.exhibit import Exhibit
from game.core.sim.exhibits.ladder import Ladder
from game.core.sim.exhibits.paths import Paths
from game.core.sim.exhibits.patrol import Patrol
from game.core.sim.exhibits.retreat import Retreat
from game.core.sim.exhibits.shield import Shields
from game.core.sim.exhibits.siege import Siege
from game.core.sim.exhibits.warlord import Warlord
from game.core.sim.exhibits.weather import Weather
from game.core.sim.state.world import World
from game.core.sim.step import think

EXHIBITS: dict[str, type[Exhibit]] = {
    "patrol": Patrol,
    "retreat": Retreat,
    "shield": Shields,
    "weather": Weather,
    "paths": Paths,
    "warlord": Warlord,
    "chance": Chance,
    "ladder": Ladder,
    "siege": Siege,
}


def open_exhibit(name: str, rules: Rules, seed: int, agents: int | None = None) -> World:
    """The world's mode is the exhibit. `agents` is the size of the siege."""
    require_known("the exhibit", [name], EXHIBITS)
    exhibit = EXHIBITS[name]()
    if agents is not None:
        exhibit.settings["agents"] = agents
    world = exhibit.build(exhibit.staged(rules), seed)
    world.mode, exhibit.name = exhibit, name
    think(world)
    return world
