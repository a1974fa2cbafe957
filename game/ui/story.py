"""Keeps a diary of a match from its events, and tells it in a few sentences."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from game.core.sim.events import Event, Happening
from game.core.sim.match import villagers_needed
from game.core.sim.world import World
from game.ui.words import counted

_SKIES = {
    "stormy": "into the storm",
    "rainy": "through the mud",
    "cloudy": "under a grey sky",
    "sunny": "in broad sunlight",
    "hot": "in the heat",
}


@dataclass
class Day:
    number: int
    weather: str
    villagers: int
    """Those alive at its end."""
    lost: int = 0
    tally: Counter[str] = field(default_factory=Counter)


class Story:
    def __init__(self, world: World) -> None:
        self.world = world
        self.days = [Day(world.day, world.weather, world.count("villager"))]
        self.gave_up = False

    def observe(self, events: Iterable[Event]) -> None:
        world = self.world
        if world.day != self.days[-1].number:
            self.days.append(Day(world.day, world.weather, self.days[-1].villagers))
        today = self.days[-1]
        for event in events:
            today.tally[event.what] += len(event.at)
            if event.what == Happening.DEATH:
                living = world.count("villager")
                today.lost += today.villagers - living
                today.villagers = living

    def ending(self) -> str:
        world = self.world
        living, total = world.count("villager"), world.rules.match.villagers
        if self.gave_up:
            return f"You gave up the field on day {world.day}."
        if world.result == "win":
            return f"The gate stands, and {living} of {total} villagers live to see it."
        if world.result == "draw":
            needed = villagers_needed(world.rules, "win")
            return f"You held the gate and saved {living} of {total}. A win needs {needed}."
        if not world.count("captain"):
            return f"You fell on day {world.day}, with {counted(living, 'villager')} still alive."
        if not world.count("gate"):
            return f"The gate was broken on day {world.day}."
        needed = villagers_needed(world.rules, "draw")
        return f"By day {world.day} the village was down to {living}. A draw needs {needed}."

    def moments(self) -> list[str]:
        """The best day and the worst."""
        best = max(self.days, key=lambda day: day.tally[Happening.RETREAT])
        worst = max(self.days, key=lambda day: day.lost)
        fled = counted(best.tally[Happening.RETREAT], "raider")
        return [
            f"Day {best.number} was your finest: {fled} turned and ran {_SKIES[best.weather]}."
            if best.tally[Happening.RETREAT]
            else "No raider fled. Meet them in the forest, with guards beside you.",
            f"Day {worst.number} was the darkest: {counted(worst.lost, 'villager')} died."
            if worst.lost
            else "Not one villager was lost.",
        ]
