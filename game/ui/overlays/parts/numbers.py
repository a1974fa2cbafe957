"""Numbers as the overlays print them: with real minus signs, and sums that add up as shown."""

import math
from collections.abc import Iterable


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


def rounded_parts(parts: Iterable[float], places: int = 2) -> list[float]:
    """Each part rounded up or down, such that together they make the rounded total."""
    scaled = [float(part) * 10**places for part in parts]
    whole = [math.floor(part) for part in scaled]
    nearest_first = sorted(range(len(scaled)), key=lambda place: whole[place] - scaled[place])
    for place in nearest_first[: round(sum(scaled)) - sum(whole)]:
        whole[place] += 1
    return [part / 10**places for part in whole]


def spaced(key: str) -> str:
    """A key of the rules, as words."""
    return key.replace("_", " ")
