"""Where each tile stands, and which way round. Walls and pictures both follow from this."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.core.sim.arrays import Ints, Vectors
from game.store.arenas.tiled.cells import filled_cells
from game.store.arenas.tiled.files import MapFile, Palette, Sheet, beside
from game.store.arenas.tiled.schema import Layer, Object, Tile

FLIP_X, FLIP_Y, SWAP_AXES = 1 << 31, 1 << 30, 1 << 29

_PLAIN = Tile()
_ANCHORS = {
    "topleft": 0, "top": 0.5, "topright": 1,
    "left": 0.5j, "center": 0.5 + 0.5j, "right": 1 + 0.5j,
    "bottomleft": 1j, "bottom": 0.5 + 1j, "bottomright": 1 + 1j,
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class PlacedTile:
    """One tile, one way round, at one or more places. Sizes are width + height × i."""

    sheet: Sheet
    number: int
    gid: int
    own_size: complex
    size: complex
    """As drawn, before any flip or rotation."""
    rotation: float
    centres: Vectors
    order: Ints
    """Each one's turn to be drawn, within its layer."""
    owner: Object | None = None
    """The object that it is, unless it lies in a tile layer."""

    @property
    def tile(self) -> Tile:
        return self.sheet.tiles.get(self.number, _PLAIN)

    @property
    def picture(self) -> Path | None:
        source = self.tile.image or self.sheet.tileset.image
        return beside(self.sheet.folder, source) if source else None

    @property
    def frame(self) -> Vectors:
        """The tile's four corners, in its own pixels."""
        return np.array([0, self.own_size.real, self.own_size, self.own_size.imag * 1j])

    def from_centre(self, points: Vectors) -> Vectors:
        """Takes points in the tile's own pixels to the map's, measured from the tile's centre."""
        x = (points.real / self.own_size.real - 0.5) * self.size.real
        y = (points.imag / self.own_size.imag - 0.5) * self.size.imag
        x, y = (y, x) if self.gid & SWAP_AXES else (x, y)
        x, y = -x if self.gid & FLIP_X else x, -y if self.gid & FLIP_Y else y
        return np.asarray((x + 1j * y) * turn(self.rotation))


def layer_tiles(file: MapFile, layer: Layer, offset: complex) -> Iterator[PlacedTile]:
    """A tile larger than its cell stands on the cell's bottom left corner."""
    gids, cells = filled_cells(layer)
    across, _, down = file.map.renderorder.partition("-")
    keys = cells.real * (-1 if across == "left" else 1), cells.imag * (-1 if down == "up" else 1)
    order = np.lexsort(keys).argsort()
    feet = offset + cells.real * file.cell.real + 1j * (cells.imag + 1) * file.cell.imag
    by_gid = gids.argsort(kind="stable")
    kinds, firsts = np.unique(gids[by_gid], return_index=True)
    for gid, rows in zip(kinds.tolist(), np.split(by_gid, firsts)[1:], strict=True):
        sheet, number = file.tile(gid, file.palette)
        own = _own_size(sheet, number, file.cell)
        box = file.cell if sheet.tileset.tilerendersize == "grid" else own
        size, shift = _fitted(sheet, own, box)
        box = complex(box.imag, box.real) if gid & SWAP_AXES else box
        centres = feet[rows] + box.conjugate() / 2 + shift
        yield PlacedTile(sheet, number, gid, own, size, 0, centres, order[rows])


def object_tile(
    file: MapFile, drawn: Object, palette: Palette, offset: complex, order: int
) -> PlacedTile:
    """A tile object turns about its anchor: by default, its bottom left corner."""
    sheet, number = file.tile(drawn.gid, palette)
    own = _own_size(sheet, number, file.cell)
    box = complex(drawn.width or own.real, drawn.height or own.imag)
    size, shift = _fitted(sheet, own, box)
    to_middle = 0.5 + 0.5j - _ANCHORS.get(sheet.tileset.objectalignment, 1j)
    arm = complex(to_middle.real * box.real, to_middle.imag * box.imag) + shift
    centres = np.array([offset + complex(drawn.x, drawn.y) + arm * turn(drawn.rotation)])
    return PlacedTile(
        sheet, number, drawn.gid, own, size, drawn.rotation, centres, np.array([order]), drawn
    )


def turn(degrees: float) -> complex:
    """Clockwise, since y runs down."""
    return cmath.rect(1, math.radians(degrees))


def _own_size(sheet: Sheet, number: int, cell: complex) -> complex:
    tile, tileset = sheet.tiles.get(number, _PLAIN), sheet.tileset
    return complex(
        tile.width or tile.imagewidth or tileset.tilewidth or cell.real,
        tile.height or tile.imageheight or tileset.tileheight or cell.imag,
    )


def _fitted(sheet: Sheet, own: complex, box: complex) -> tuple[complex, complex]:
    """The size at which a tile fills a box, and the tileset's drawing offset at that scale."""
    across, down = box.real / own.real, box.imag / own.imag
    if sheet.tileset.fillmode == "preserve-aspect-fit":
        across = down = min(across, down)
    shift = sheet.tileset.tileoffset
    return complex(own.real * across, own.imag * down), complex(shift.x * across, shift.y * down)
