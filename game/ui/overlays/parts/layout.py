"""Docks any set of panels round the play, so that none covers another or the arena."""

from collections.abc import Sequence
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
    zoom: float = 1.0
    """Below 1 only when the panels would not fit at their natural size."""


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
            return Layout(panels, play, zoom)
        zoom *= SHRINK
    return Layout([FRect(area.topleft, (0, 0)) for _ in wants], area)


def _dockings(width: float, height: float) -> list[tuple[list[FRect], FRect]]:
    """Each way to dock, as columns for panels and what is left to play in; most play first."""
    left, right = FRect(0, 0, NARROW, height), FRect(width - NARROW, 0, NARROW, height)
    between = FRect(NARROW, 0, width - 2 * NARROW, height)
    above = between.move_to(height=min(between.width / PLAY_SHAPE, height * 0.6))
    count = max(1, int(between.width // NARROW))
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
    """Deals the panels into columns. Gives the tightest column's comfort, negative if overfull."""
    dealt: list[list[int]] = [[] for _ in docks]

    def comfort(dock: int, *more: int) -> float:
        held = [wants[panel] for panel in (*dealt[dock], *more)]
        spare = docks[dock].height - sum(want.least for want in held)
        return spare / max(1, sum(want.full - want.least for want in held))

    for panel in sorted(range(len(wants)), key=lambda panel: wants[panel], reverse=True):
        dealt[max(range(len(docks)), key=lambda dock: comfort(dock, panel))].append(panel)

    places = {}
    for dock, column in enumerate(docks):
        top, share = column.top, comfort(dock)
        for panel in sorted(dealt[dock]):
            least, full = wants[panel]
            # The last panel takes what is left, so that a column is always filled.
            height = least + min(share, 1) * (full - least)
            height = column.bottom - top if panel == max(dealt[dock]) else height
            places[panel] = FRect(column.left, top, column.width, height)
            top += height
    # An empty column would leave a hole, and means that a simpler docking will do.
    tightest = min(map(comfort, range(len(docks)))) if all(dealt) else -1
    return tightest, [places[panel] for panel in range(len(wants))]
