"""Tells the story of a match in a few sentences."""

from game.core.sim.view import Day, View
from game.ui.graphics.words import counted

_SKIES = {
    "stormy": "into the storm",
    "rainy": "through the mud",
    "cloudy": "under a grey sky",
    "sunny": "in broad sunlight",
    "hot": "in the heat",
}


def ending(view: View) -> str:
    living, total = view.villagers_alive, view.rules.match.villagers
    if view.cause == "gave up":
        return f"You gave up the field on day {view.day}."
    if view.result == "win":
        return f"The gate stands, and {living} of {total} villagers live to see it."
    if view.result == "draw":
        needed = view.rules.match.to_win
        return f"You held the gate and saved {living} of {total} villagers. A win needs {needed}."
    if view.cause == "captain":
        return f"You fell on day {view.day}, with {counted(living, 'villager')} still alive."
    if view.cause == "gate":
        return f"The gate was broken on day {view.day}."
    needed = view.rules.match.to_draw
    return f"Day {view.day} left {counted(living, 'villager')} alive. A draw needs {needed}."


def moments(days: tuple[Day, ...]) -> list[str]:
    """The best day and the worst, which are never the same one."""
    worst = max(days, key=lambda day: (day.lost, -day.fled))
    dark = f"Day {worst.number} was the darkest: {counted(worst.lost, 'villager')} died."
    others = [day for day in days if day.fled and not (day is worst and worst.lost)]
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
