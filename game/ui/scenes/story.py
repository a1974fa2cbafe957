"""Keeps a diary of a match from its events, and tells it in a few sentences."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from game.core.sim.events import Event, Happening
from game.core.sim.match import villagers_needed
from game.core.sim.state.world import World
from game.ui.graphics.words import counted

Cause = Literal["gave up", "captain", "gate", "villagers"]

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

    @property
    def fled(self) -> int:
        return self.tally[Happening.RETREAT]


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

    @property
    def cause(self) -> Cause | None:
        """Why the match was lost, if it was."""
        if self.world.result != "loss":
            return None
        if self.gave_up:
            return "gave up"
        fallen: tuple[Cause, ...] = ("captain", "gate")
        return next((kind for kind in fallen if not self.world.count(kind)), "villagers")

    def ending(self) -> str:
        world = self.world
        living, total = world.count("villager"), world.rules.match.villagers
        if self.cause == "gave up":
            return f"You gave up the field on day {world.day}."
        if world.result == "win":
            return f"The gate stands, and {living} of {total} villagers live to see it."
        if world.result == "draw":
            needed = villagers_needed(world.rules, "win")
            return (
                f"You held the gate and saved {living} of {total} villagers. A win needs {needed}."
            )
        if self.cause == "captain":
            return f"You fell on day {world.day}, with {counted(living, 'villager')} still alive."
        if self.cause == "gate":
            return f"The gate was broken on day {world.day}."
        needed = villagers_needed(world.rules, "draw")
        return f"Day {world.day} left {counted(living, 'villager')} alive. A draw needs {needed}."

    def moments(self) -> list[str]:
        """The best day and the worst, which are never the same one."""
        worst = max(self.days, key=lambda day: (day.lost, -day.fled))
        dark = f"Day {worst.number} was the darkest: {counted(worst.lost, 'villager')} died."
        others = [day for day in self.days if day.fled and not (day is worst and worst.lost)]
        if others:
            best = max(others, key=lambda day: day.fled)
            fine = f"Day {best.number} was your finest: {_flight(best)}."
        elif worst.fled:
            return [dark, f"Even so, {_flight(worst)}."]
        else:
            fine = "No raider fled. Meet them in the forest, with guards beside you."
        return [fine, dark if worst.lost else "Not one villager was lost."]


def _flight(day: Day) -> str:
    return f"{counted(day.fled, 'raider')} turned and ran {_SKIES[day.weather]}"
