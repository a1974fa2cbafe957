"""Keeps a diary of a match from its events, and tells it in a few sentences."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from game.core.sim.events import Event, Happening
from game.core.sim.match import villagers_needed
from game.core.sim.world import World
from game.ui.words import counted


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
        return f"By day {world.day} too few were left to save: {living} of {total} villagers."

    def moments(self) -> list[str]:
        """The best day and the worst, if the match had them."""
        told = []
        best = max(self.days, key=lambda day: day.tally[Happening.RETREAT])
        if fled := best.tally[Happening.RETREAT]:
            told.append(f"On {_named(best)}, {counted(fled, 'raider')} turned and ran.")
        worst = max(self.days, key=lambda day: day.lost)
        if worst.lost:
            lost = counted(worst.lost, "villager")
            told.append(f"The worst was {_named(worst)}, which cost {lost}.")
        else:
            told.append("Not one villager was lost.")
        return told


def _named(day: Day) -> str:
    return f"{day.weather} day {day.number}"
