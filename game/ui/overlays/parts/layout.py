"""Docks any set of panels round the play, so that none covers another or the arena."""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from pygame import FRect

WIDE, NARROW = 384, 320  # a panel's width when it has one side to itself, and when crowded
LEAST_PLAY = (380, 214)  # the arena is never squeezed below this
PLAY_SHAPE = 16 / 9
COMFORT = 0.45  # how far from its least height towards its full one a panel should get
SHRINK = 0.95


class Heights(NamedTuple):
    least: float
    full: float


class Layout(NamedTuple):
    panels: list[FRect]
    play: FRect
    zooms: list[float]
    """Above 1 for a panel with room to spare; below 1 only if they could not all fit otherwise."""


def arrange(area: FRect, wants: Sequence[Heights]) -> Layout:
    """A place in `area` for each panel: on the right, then both sides, then below the play too."""
    zoom = 1.0
    while wants and min(area.size) >= 1:
        size = (area.width / zoom, area.height / zoom)
        tries = [(*_fill(docks, wants), play) for docks, play in _dockings(*size)]
        fitting = [attempt for attempt in tries if attempt[0] >= 0]
        if fitting:
            _, panels, play = max(fitting, key=lambda attempt: min(attempt[0], COMFORT))
            *panels, play = (
                FRect([side * zoom for side in rect]).move(area.topleft) for rect in (*panels, play)
            )
            zooms = [
                max(zoom, min(place.width / NARROW, place.height / want.full, WIDE / NARROW))
                for place, want in zip(panels, wants, strict=True)
            ]
            return Layout(panels, play, zooms)
        zoom *= SHRINK
    return Layout([FRect(area.topleft, (0, 0)) for _ in wants], area, [1.0] * len(wants))


def _dockings(width: float, height: float) -> list[tuple[list[FRect], FRect]]:
    """Each way to dock, as columns for panels and what is left to play in; most play first."""
    left, right = FRect(0, 0, NARROW, height), FRect(width - NARROW, 0, NARROW, height)
    between = FRect(NARROW, 0, width - 2 * NARROW, height)
    above = between.move_to(height=min(between.width / PLAY_SHAPE, height * 0.6))
    count = min(max(1, int(between.width // NARROW)), 3)
    each = between.width / count
    below = [
        FRect(NARROW + place * each, above.bottom, each, height - above.bottom)
        for place in range(count)
    ]
    dockings = [
        ([FRect(width - WIDE, 0, WIDE, height)], FRect(0, 0, width - WIDE, height)),
        ([left, right], between),
        ([left, *below, right], above),
    ]
    return [
        (docks, play)
        for docks, play in dockings
        if play.width >= LEAST_PLAY[0] and play.height >= LEAST_PLAY[1]
    ]


def _fill(docks: list[FRect], wants: Sequence[Heights]) -> tuple[float, list[FRect]]:
    """Deals the panels, in order, into columns. Gives the tightest column's comfort, and places."""

    def comforts(hands: list[Sequence[Heights]]) -> list[float]:
        return [_comfort(dock, hand) for dock, hand in zip(docks, hands, strict=True)]

    deals = [
        [wants[start:end] for start, end in pairwise((0, *cuts, len(wants)))]
        for cuts in combinations(range(1, len(wants)), len(docks) - 1)
    ]
    if not deals:  # more columns than panels
        return -1, []
    hands = max(deals, key=lambda hands: sorted(comforts(hands)))
    places = []
    for dock, hand, comfort in zip(docks, hands, comforts(hands), strict=True):
        heights = [least + min(comfort, 1) * (full - least) for least, full in hand]
        stretch = dock.height / max(sum(heights), 1)
        for top, bottom in pairwise(accumulate(heights, initial=0.0)):
            places.append(FRect(dock.x, dock.y + top * stretch, dock.w, (bottom - top) * stretch))
    return min(comforts(hands)), places


def _comfort(dock: FRect, hand: Sequence[Heights]) -> float:
    """0 if a column's panels just fit at their least, and 1 if they fit in full."""
    spare = dock.height - sum(want.least for want in hand)
    return spare / max(1, sum(want.full - want.least for want in hand))
