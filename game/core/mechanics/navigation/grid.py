"""Finds the segments near a place with one look-up, whatever the size of the place."""

import math

import numpy as np

from .arrays import Floats, Indices, Points, ranges, to_xy


class Cells:
    """Square cells over a box, numbered row by row. Points outside count as in the nearest."""

    def __init__(self, low: complex, high: complex, side: float) -> None:
        self.low, self.side = low, side
        self.columns = int((high - low).real / side) + 1
        self.rows = int((high - low).imag / side) + 1
        self._last = np.array([self.columns - 1.0, self.rows - 1.0])

    @classmethod
    def about(cls, count: int, low: complex, high: complex) -> Cells:
        """About `count` cells, however long and thin the box."""
        width, height = (high - low).real, (high - low).imag
        return cls(low, high, max(math.sqrt(width * height / count), max(width, height) / count))

    def __len__(self) -> int:
        return self.rows * self.columns

    def centres(self) -> Points:
        row, column = np.divmod(np.arange(len(self)), self.columns)
        return np.asarray(self.low + self.side * (column + 0.5 + 1j * (row + 0.5)))

    def of(self, points: Points) -> Indices:
        scaled = to_xy((points - self.low) * (1 / self.side))
        place = np.minimum(np.maximum(scaled, 0), self._last).astype(np.intp)
        return np.asarray(place[:, 1] * self.columns + place[:, 0])

    def near(self, starts: Points, ends: Points, reach: float) -> tuple[Indices, Indices]:
        """Pairs of a cell and a segment within `reach` of it on both axes, sorted by cell."""
        # Cut the segments into cell-sized pieces, so that a long diagonal's box is not all listed.
        # One that runs far outside the grid needs no more pieces than would cross it.
        spans = np.minimum(np.abs(ends - starts) / self.side, self.rows + self.columns)
        pieces = spans.astype(np.intp) + 1
        segment, piece = ranges(np.zeros_like(pieces), pieces)
        stride = ((ends - starts) / pieces)[segment]
        middle = starts[segment] + (piece + 0.5) * stride
        half = (np.abs(stride.real) + 1j * np.abs(stride.imag)) / 2
        half += (reach + self.side / 1000) * (1 + 1j)
        top, left = np.divmod(self.of(middle - half), self.columns)
        bottom, right = np.divmod(self.of(middle + half), self.columns)
        piece, row = ranges(top, bottom - top + 1)
        strip, cell = ranges(row * self.columns + left[piece], (right - left + 1)[piece])
        pairs = np.sort(cell * len(starts) + segment[piece[strip]])
        return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(len(starts), 1))


class SegmentGrid:
    """A stack of grids, each twice as coarse as the one below, up to a single cell.

    A cell lists the segments within half its side of it. So every segment that meets a square is
    listed by one cell: the one under the square's centre, in the first grid with cells as wide.
    """

    def __init__(self, low: complex, high: complex, starts: Points, ends: Points) -> None:
        grids = [Cells.about(2 * len(starts) + 1, low, high)]
        while len(grids[-1]) > 1:
            grids.append(Cells(low, high, 2 * grids[-1].side))
        self.finest = grids[0]
        self._sides = np.array([grid.side for grid in grids[:-1]])

        # For each level, the cell over each of the finest cells.
        counts: list[Indices] = []
        members, above, centres = [], [], self.finest.centres()
        for grid in grids:
            cell, segment = grid.near(starts, ends, grid.side / 2)
            above.append(sum(map(len, counts)) + grid.of(centres))
            counts.append(np.bincount(cell, minlength=len(grid)))
            members.append(segment)
        self._above = np.array(above)
        self._members = np.concatenate(members)
        self.count: Indices = np.concatenate(counts)
        """How many segments each cell lists."""
        self._first = self.count.cumsum() - self.count

    def cells(self, centres: Points, widths: Floats | float) -> Indices:
        """The cell that lists all segments in each square."""
        return np.asarray(self._above[self._sides.searchsorted(widths), self.finest.of(centres)])

    def segments(self, cells: Indices) -> tuple[Indices, Indices]:
        """Pairs of a position in `cells` and a segment that the cell there lists."""
        owner, slot = ranges(self._first[cells], self.count[cells])
        return owner, self._members[slot]
