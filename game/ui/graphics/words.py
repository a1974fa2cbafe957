"""Numbers and names as they are written on the screen, with real minus signs."""

import math
from collections.abc import Iterable, Mapping
from datetime import datetime

from game.core.sim.clock import TICKS_PER_SECOND

FRIGHT_WORDS = frozendict(
    fall="One falls",
    critical="Critical kill",
    leader="Leader falls",
    parry="Parried",
    flight="One flees",
    lightning="Lightning",
    dash="Dash",
    clang="Clang",
    riposte="Riposte",
    throw="Thrown shield",
    charge="Charge",
    plant="Planted shield",
    dazzle="Dazzled",
    shieldfall="Shieldfall",
)
"""The causes of dread."""


def plain(value: float, places: int = 2) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return f"{value:z,.{places}f}".replace("-", "−")


def signed(value: float, places: int = 2) -> str:
    text = plain(value, places)
    return f"+{text}" if round(value, places) > 0 else text


def short(value: float) -> str:
    """Two decimal places at most, none for hundreds, and no trailing zeros."""
    text = plain(value, 0 if abs(value) >= 100 else 2)
    return text.rstrip("0").rstrip(".") if "." in text else text


def odds(expected: float) -> str:
    """An expected score, which is never rounded to a certainty."""
    return f"{min(max(expected, 0.01), 0.99):.0%}"


def percentages(chances: Mapping[str, float]) -> dict[str, str]:
    """Those that round to 1% or more, likeliest first. None is rounded to a certainty."""
    possible = sorted(filter(chances.get, chances), key=lambda name: -chances[name])
    if len(possible) == 1:
        return {possible[0]: "100%"}
    return {name: odds(chances[name]) for name in possible if chances[name] >= 0.005}


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number:,}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def counted(number: int, noun: str) -> str:
    ending = "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{ending * (number != 1)}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def clock_face(tick: int) -> str:
    minutes, hundredths = divmod(tick * 100 // TICKS_PER_SECOND, 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def duration(ticks: int) -> str:
    """In minutes and whole seconds."""
    return clock_face(ticks).partition(".")[0]


def date_and_time(moment: datetime) -> str:
    return f"{moment.astimezone():%d %b %Y, %H:%M}".lstrip("0")


def spaced(key: str) -> str:
    """A key of the rules, as words."""
    return key.replace("_", " ").replace(".", " ")


def spoken(key: str) -> str:
    """A key or a name, as it begins a line."""
    words = spaced(key)
    return words[:1].upper() + words[1:]


def rounded_parts(parts: Iterable[float], places: int = 2) -> list[float]:
    """Each part rounded up or down, such that together they make the rounded total."""
    scaled = [float(part) * 10**places for part in parts]
    whole = [math.floor(part) for part in scaled]
    nearest_first = sorted(range(len(scaled)), key=lambda place: whole[place] - scaled[place])
    for place in nearest_first[: round(sum(scaled)) - sum(whole)]:
        whole[place] += 1
    return [part / 10**places for part in whole]
