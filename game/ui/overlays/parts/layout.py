"""Docks any set of panels round the play, so that none covers another or the arena."""

from bisect import insort
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from pygame import FRect

from game.ui.graphics.canvas import columns

WIDE, NARROW = 384, 320  # a panel's width when it has one side to itself, and when crowded
LEAST_PLAY = (380, 214)  # the arena is never squeezed below this
PLAY_SHAPE = 16 / 9
COMFORT = 0.45  # how far from its least height towards its full one a panel should get
SHRINK = 0.95
ENLARGING_STEP = 50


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
        # The play gives up its height only if it must.
        tall = [attempt for attempt in fitting if attempt[2].height >= _usual_play_height(*size)]
        if fitting:
            _, panels, play = max(tall or fitting[:1], key=lambda attempt: min(attempt[0], COMFORT))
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


def arrange_enlarged(area: FRect, wants: Sequence[Heights], chosen: int) -> Layout:
    """As `arrange`, with one panel as near its full height as it can be without shrinking text."""
    plain = arrange(area, wants)
    least, full = wants[chosen]
    for height in range(int(min(full, area.height)), int(least), -ENLARGING_STEP):
        tried = arrange(area, [*wants[:chosen], Heights(height, full), *wants[chosen + 1 :]])
        if min(tried.zooms) >= min(*plain.zooms, 1):
            return tried
    return plain


def _usual_play_height(width: float, height: float) -> int:
    """With panels below it."""
    return int(min((width - 2 * NARROW) / PLAY_SHAPE, height * 0.6))


def _dockings(width: float, height: float) -> list[tuple[list[FRect], FRect]]:
    """Each way to dock, as columns for panels and what is left to play in; most play first."""
    left, right = FRect(0, 0, NARROW, height), FRect(width - NARROW, 0, NARROW, height)
    between = FRect(NARROW, 0, width - 2 * NARROW, height)
    dockings = [
        ([FRect(width - WIDE, 0, WIDE, height)], FRect(0, 0, width - WIDE, height)),
        ([left, right], between),
    ]
    usual = _usual_play_height(width, height)
    count = min(max(1, int(between.width // NARROW)), 3)
    for top in (usual, (usual + LEAST_PLAY[1]) / 2, LEAST_PLAY[1]):
        below = columns(FRect(NARROW, top, between.width, height - top), count, gap=0)
        dockings.append(([left, *below, right], between.move_to(height=top)))
    return [
        (docks, play)
        for docks, play in dockings
        if play.width >= LEAST_PLAY[0] and LEAST_PLAY[1] <= play.height <= height
    ]


def _fill(docks: list[FRect], wants: Sequence[Heights]) -> tuple[float, list[FRect]]:
    """Shares the panels among the columns. Gives the tightest column's comfort, and the places."""

    def comfort(dock: FRect, stack: Sequence[int]) -> float:
        """0 if a column's panels just fit at their least, and 1 if they fit in full."""
        least, full = (sum(wants[panel][end] for panel in stack) for end in (0, 1))
        return (dock.height - least) / max(1, full - least)

    def comforts(stacks: Sequence[Sequence[int]]) -> list[float]:
        return sorted(map(comfort, docks, stacks, strict=False))

    if len(docks) > len(wants):
        return -1, []
    in_order = [
        [list(range(start, end)) for start, end in pairwise((0, *cuts, len(wants)))]
        for cuts in combinations(range(1, len(wants)), len(docks) - 1)
    ]
    stacks = max(in_order, key=comforts)
    if comforts(stacks)[0] < 0:
        # They do not fit in the order of their keys, so each goes where there is most room.
        stacks = [[] for _ in docks]
        for panel in sorted(range(len(wants)), key=wants.__getitem__, reverse=True):
            room = [
                dock.height - sum(wants[each].least for each in stack)
                for dock, stack in zip(docks, stacks, strict=True)
            ]
            insort(stacks[room.index(max(room))], panel)

    places = {}
    for dock, stack in zip(docks, stacks, strict=True):
        share = min(comfort(dock, stack), 1)
        heights = [wants[p].least + share * (wants[p].full - wants[p].least) for p in stack]
        stretch, top = dock.height / max(sum(heights), 1), dock.top
        for panel, height in zip(stack, heights, strict=True):
            places[panel] = FRect(dock.left, top, dock.width, height * stretch)
            top += height * stretch
    tightest = comforts(stacks)[0] if all(stacks) else -1
    return tightest, [places[panel] for panel in range(len(wants))]
