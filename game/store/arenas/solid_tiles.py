"""Which tiles are solid, and the ground that they cover."""

from collections.abc import Iterator

import numpy as np
import shapely

from game.core.sim.arrays import as_xy, from_xy
from game.core.sim.terrain.arena import Outline
from game.store.arenas import marks, outlines
from game.store.arenas.layers import MapLayer
from game.store.arenas.outlines import Polygons
from game.store.arenas.tiled.files import MapFile, Palette, beside
from game.store.arenas.tiled.schema import MapError, Object
from game.store.arenas.tiled.shapes import is_closed, vertices
from game.store.arenas.tiled.tiles import PlacedTile

MAX_TILE_VERTICES = 1_000_000

_NO_OBJECT = Object()


def class_of(placed: PlacedTile) -> str:
    """A tile object that has no class takes its tile's."""
    return (placed.owner or _NO_OBJECT).marked or placed.tile.marked


def look_of(placed: PlacedTile, layer: MapLayer) -> str:
    classes = (class_of(placed), layer.own.marked)
    return next((each for each in classes if each in marks.LOOKS), "wall")


class SolidTiles:
    """Turns placed tiles into polygons, and refuses a map that needs too many."""

    def __init__(self, file: MapFile) -> None:
        self._file = file
        self._vertices = 0

    def shapes(self, placed: PlacedTile, layer: MapLayer) -> list[Outline]:
        """From the tile's centre: its collision shapes or, if it is only marked, all of it."""
        owner, tile = placed.owner or _NO_OBJECT, placed.tile
        opted_out = False if layer.solid is False else None
        said = marks.first_set(marks.solid_property(owner), opted_out, marks.solid_property(tile))
        if said is False:
            return []
        if missing := placed.sheet.missing:
            raise MapError(
                f"the tileset file {missing!r} is missing, and it says which tiles of the {layer} "
                f"are walls. Put it at {beside(placed.sheet.folder, missing)}, "
                f"or give that layer {marks.OPT_OUT}."
            )
        shapes = list(self._collision_shapes(placed, layer))
        marked = said or layer.solid or marks.has_solid_class(owner) or marks.has_solid_class(tile)
        if marked and not shapes:
            return [outlines.rounded(placed.from_centre(placed.frame))]
        return shapes

    def polygons(self, tiles: list[tuple[PlacedTile, list[Outline]]], layer: MapLayer) -> Polygons:
        polygons: list[Polygons] = []
        for placed, shapes in tiles:
            for outline in shapes:
                self._count(len(placed.centres) * len(outline), layer)
                rings = placed.centres[:, None] + from_xy(outline)
                polygons.append(np.asarray(shapely.polygons(as_xy(rings).round(6))))
        whole = shapely.make_valid(
            np.concatenate(polygons), method="structure", keep_collapsed=False
        )
        return np.asarray(whole)

    def _collision_shapes(self, placed: PlacedTile, layer: MapLayer) -> Iterator[Outline]:
        group = placed.tile.objectgroup
        for table in group.objects if group else ():
            drawn, _ = self._file.whole_object(table, Palette([], placed.sheet.folder))
            outline = outlines.rounded(placed.from_centre(vertices(drawn)))
            self._count(len(outline), layer)
            if marks.solid_property(drawn) is False:
                continue
            if not is_closed(drawn):
                yield from outlines.fence(outline)
            elif outlines.has_area(outline):
                yield from outlines.sound(outline)

    def _count(self, vertices: int, layer: MapLayer) -> None:
        self._vertices += vertices
        if self._vertices > MAX_TILE_VERTICES:
            raise MapError(
                f"its solid tiles are over the limit of {MAX_TILE_VERTICES:,} vertices. "
                f"Simplify their collision shapes, or give the {layer} {marks.OPT_OUT}."
            )
