"""The siege as an exhibit: its lesson, round the scene that `siege` builds."""

from collections.abc import Callable

from game.core.rules import Rules
from game.core.sim.events import Happening
from game.core.sim.exhibits.exhibit import Exhibit, Findings, Pick, RuleKnob
from game.core.sim.exhibits.siege import siege
from game.core.sim.world import World

USUAL_SIZE = 2000


class Crowd(Exhibit):
    title = "Siege"
    idea = "The same code that runs twenty agents runs thousands."
    picture = "ogre"
    predict = "With four times the agents, does a tick cost four times as much, or sixteen?"
    try_this = "Change the size and read the timing. Zoom in, and click anyone to ask why."
    why = (
        "Each system is a few array operations over everyone at once, and each agent looks only at "
        "its neighbours. The land grows with the crowd, so the cost grows no faster than the count."
    )
    overlays = ("timing",)
    knobs = (
        Pick("agents", "Agents", lambda rules: (500, USUAL_SIZE, 8000)),
        RuleKnob("morale.radius", "How far each counts heads"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.settings = {"agents": USUAL_SIZE}
        self.reinforce: Callable[[World], None] | None = None

    def build(self, rules: Rules, seed: int) -> World:
        world = siege(rules, seed, self.settings["agents"])
        self.reinforce = world.director
        return world

    def __call__(self, world: World) -> None:
        if self.reinforce:
            self.reinforce(world)

    def findings(self, world: World) -> Findings:
        agents, tally = world.agents, world.tally
        return [
            ("So far", "Agents"),
            ("Alive", f"{agents.living:,}"),
            ("In a fight", f"{(agents.alive & (agents.target >= 0)).sum():,}"),
            ("Fallen", f"{tally[Happening.KILL] + tally[Happening.DEATH]:,}"),
            ("Fled", f"{tally[Happening.RETREAT]:,}"),
        ]
