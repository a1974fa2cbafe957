"""Walks a map's groups, and gives the layers that count with all that stands on them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from game.core.sim.arrays import Vectors
from game.store.arenas import marks
from game.store.arenas.tiled.cells import chunks_of
from game.store.arenas.tiled.files import MapFile
from game.store.arenas.tiled.schema import Layer, MapError, Object
from game.store.arenas.tiled.shapes import vertices
from game.store.arenas.tiled.tiles import PlacedTile, layer_tiles, object_tile

MAX_VERTICES = 20_000
MAX_CELLS = 4_000_000

_KINDS = {"tilelayer": "tile layer", "objectgroup": "object layer", "imagelayer": "image layer"}


@dataclass(frozen=True)
class MapLayer:
    """A layer, with what it inherits from its groups."""

    own: Layer
    offset: complex = 0j
    visible: bool = True
    tint: tuple[float, ...] = (1, 1, 1, 1)
    """What its red, green, blue and alpha are multiplied by."""
    solid: bool | None = None
    """Whether it is marked as a collision layer, or opts out. None if neither."""
    shapes: list[tuple[Object, Vectors]] = field(default_factory=list)
    tiles: list[PlacedTile] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{'' if self.visible else 'hidden '}{_KINDS[self.own.type]} {self.own.name!r}"

    def moved(self, by: complex) -> MapLayer:
        return replace(
            self,
            offset=self.offset + by,
            shapes=[(drawn, points + by) for drawn, points in self.shapes],
            tiles=[replace(tile, centres=tile.centres + by) for tile in self.tiles],
        )


def read_layers(file: MapFile) -> tuple[list[MapLayer], list[str]]:
    """The layers that are visible or solid, from the bottom up, and what was left out."""
    every = list(_flatten(file.map.layers, MapLayer(Layer())))
    layers = [layer for layer in every if layer.visible or layer.solid]
    left_out = [f"The {layer}." for layer in every if not (layer.visible or layer.solid)]
    cells = sum(chunk.width * chunk.height for layer in layers for chunk in chunks_of(layer.own))
    if cells > MAX_CELLS:
        raise MapError(
            f"its tile layers have {cells:,} cells, and the limit is {MAX_CELLS:,}. "
            "Hide or merge some layers."
        )
    drawn_vertices = 0
    for layer in layers:
        layer.tiles.extend(layer_tiles(file, layer.own, layer.offset))
        objects = (file.whole_object(table, file.palette) for table in layer.own.objects)
        for order, (drawn, palette) in enumerate(objects):
            if not drawn.visible or drawn.text is not None:
                kind = "text" if drawn.visible else "hidden"
                left_out.append(f"The {kind} objects on the {layer}.")
            elif drawn.gid:
                height = round(drawn.y) if layer.own.draworder == "topdown" else order
                layer.tiles.append(object_tile(file, drawn, palette, layer.offset, height))
            else:
                layer.shapes.append((drawn, layer.offset + vertices(drawn)))
                drawn_vertices += len(layer.shapes[-1][1])
            if drawn_vertices > MAX_VERTICES:
                raise MapError(f"over the limit of {MAX_VERTICES:,} vertices. Use fewer.")
    return layers, list(dict.fromkeys(left_out))


def _flatten(layers: list[Layer], group: MapLayer) -> Iterator[MapLayer]:
    for own in layers:
        named = marks.has_solid_class(own) or marks.means_solid(own.name)
        layer = MapLayer(
            own,
            offset=group.offset + complex(own.offsetx, own.offsety),
            visible=group.visible and own.visible,
            tint=tuple(np.multiply(group.tint, _tint(own)).tolist()),
            solid=marks.first_set(marks.solid_property(own), group.solid, named or None),
        )
        yield from _flatten(own.layers, layer) if own.type == "group" else [layer]


def _tint(layer: Layer) -> list[float]:
    alpha, *colour = bytes.fromhex(layer.tintcolor.removeprefix("#").rjust(8, "f"))
    return [part / 255 for part in (*colour, alpha * min(max(layer.opacity, 0), 1))]
