"""Rounds the terms of a sum so that they add up as printed."""

import math
from collections.abc import Iterable


def rounded_parts(parts: Iterable[float], places: int = 2) -> list[float]:
    """Each part rounded up or down, such that together they make the rounded total."""
    scaled = [float(part) * 10**places for part in parts]
    whole = [math.floor(part) for part in scaled]
    nearest_first = sorted(range(len(scaled)), key=lambda place: whole[place] - scaled[place])
    for place in nearest_first[: round(sum(scaled)) - sum(whole)]:
        whole[place] += 1
    return [part / 10**places for part in whole]
