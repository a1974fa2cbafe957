"""Sorts all that stands on a map's layers into roads, places, zones and obstacles."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import shapely

from game.core.sim.terrain.arena import ZONES, Outline, Point
from game.store.arenas import marks, outlines
from game.store.arenas.layers import MapLayer
from game.store.arenas.outlines import Polygons
from game.store.arenas.problems import Problem, where
from game.store.arenas.solid_tiles import SolidTiles, class_of, look_of
from game.store.arenas.tiled.files import MapFile
from game.store.arenas.tiled.schema import Object
from game.store.arenas.tiled.shapes import is_closed
from game.store.arenas.tiled.tiles import PlacedTile


@dataclass(frozen=True)
class Shape:
    """An object, in the arena's pixels."""

    label: str
    """How a map maker finds it in Tiled."""
    name: str
    marked: str
    points: Outline
    closed: bool

    @property
    def centre(self) -> Point:
        centre = shapely.MultiPoint(self.points).centroid
        return round(centre.x, 6), round(centre.y, 6)


@dataclass(frozen=True)
class DrawnSolid:
    label: str
    look: str
    outlines: list[Outline]
    visible: bool
    is_line: bool


@dataclass(frozen=True)
class TileSolid:
    """A tile object, or the tiles of one look in a tile layer."""

    label: str
    look: str
    polygons: Polygons
    visible: bool
    tiles: list[PlacedTile]


@dataclass
class Things:
    shapes: list[Shape] = field(default_factory=list)
    """The roads and places, and other visible objects in case one was meant as such."""
    zones: list[tuple[str, Outline]] = field(default_factory=list)
    drawn: list[DrawnSolid] = field(default_factory=list)
    tiles: list[TileSolid] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)
    used: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def sort_things(file: MapFile, layers: list[MapLayer], origin: complex) -> Things:
    things, solid_tiles = Things(), SolidTiles(file)
    for layer in layers:
        before = len(things.drawn) + len(things.tiles)
        for drawn, points in layer.shapes:
            shape = _shape(drawn, drawn.marked, outlines.rounded(points), origin)
            _sort_shape(things, shape, layer, marks.solid_property(drawn))
        _sort_tiles(things, solid_tiles, layer, origin)
        if len(things.drawn) + len(things.tiles) > before:
            things.used.append(f"Obstacles from the {layer}.")
        elif layer.solid is False:
            things.left_out.append(f"As obstacles, the {layer}: it has {marks.OPT_OUT}.")
        elif layer.tiles:
            things.left_out.append(f"As obstacles, the {layer}: none of its tiles is solid.")
    if not things.tiles and any(layer.tiles and layer.solid is None for layer in layers):
        things.left_out.append("All tiles, as obstacles. Give a layer of walls the class 'wall'.")
    return things


def _shape(drawn: Object, marked: str, points: Outline, origin: complex) -> Shape:
    name = drawn.name.strip()
    label = f"object {drawn.id}{f' {name!r}' if name else ''} at {where(points[0], origin)}"
    return Shape(label, name, marked, points, is_closed(drawn))


def _sort_shape(things: Things, shape: Shape, layer: MapLayer, said_solid: bool | None) -> None:
    is_area = shape.closed and outlines.has_area(shape.points)
    is_line = not shape.closed and len(set(shape.points)) > 1
    zone = _zone(shape, is_area and not said_solid)
    is_obstacle = zone is None and shape.marked not in ("road", *marks.PLACES)
    if layer.visible:
        things.shapes.append(shape)
    elif not is_obstacle:
        return
    if is_obstacle and marks.first_set(said_solid, layer.solid) is False:
        return
    if fault := _fault(shape, zone, is_area, is_line, said_solid):
        things.faults.append(Problem(f"The {shape.label} {fault}", (shape.centre,)))
    if zone in ZONES and is_area:
        things.zones += [(zone, outline) for outline in outlines.sound(shape.points)]
    elif is_obstacle and (is_area or is_line):
        look = shape.marked if shape.marked in marks.LOOKS else "fence" if is_line else "wall"
        parts = outlines.fence(shape.points) if is_line else outlines.sound(shape.points)
        label = f"the {'polyline ' * is_line}{shape.label}"
        label += "" if layer.visible else f" on the {layer}"
        things.drawn.append(DrawnSolid(label, look, parts, layer.visible, is_line))
        if meant := marks.misspelling_of(shape.marked, (*marks.LOOKS, *marks.PLACES)):
            things.left_out.append(
                f"The class {shape.marked!r} of {shape.label}. Did you mean {meant!r}?"
            )


def _zone(shape: Shape, may_be_named: bool) -> str | None:
    """A zone is marked by its class or, if that is "zone" or there is none, by its name."""
    name = marks.gist(shape.name)
    if shape.marked == "zone" or (not shape.marked and may_be_named and name in ZONES):
        return name
    return shape.marked if shape.marked in ZONES else None


def _fault(
    shape: Shape, zone: str | None, is_area: bool, is_line: bool, said_solid: bool | None
) -> str | None:
    if shape.marked == "road":
        return None if is_line else "is a road but not a line. Draw it as a polyline."
    if shape.marked in marks.PLACES:
        return None
    if zone is not None and zone not in ZONES:
        return f"is a zone of no known kind. Set its class to one of {', '.join(ZONES)}."
    if zone and not is_area:
        return "is a zone with no area. Draw it as a rectangle, ellipse or polygon."
    if is_area and outlines.crosses_itself(shape.points):
        return "is a polygon that crosses itself. Move its corners apart, or split it in two."
    # Taken as an obstacle, a misspelt zone or road would bury all that lies on it.
    word = shape.marked or marks.gist(shape.name)
    meant = marks.misspelling_of(word, ZONES if is_area else ["road"] if is_line else [])
    if meant and not zone and not said_solid:
        return (
            f"has the {'class' if shape.marked else 'name'} {word!r}. Did you mean {meant!r}? "
            "Set its class to that or, if it is an obstacle, to 'wall'."
        )
    return None


def _sort_tiles(things: Things, solid_tiles: SolidTiles, layer: MapLayer, origin: complex) -> None:
    groups: dict[tuple[str, str], list[tuple[PlacedTile, list[Outline]]]] = defaultdict(list)
    for placed, label in _unless_places(things, layer, origin):
        if shapes := solid_tiles.shapes(placed, layer):
            groups[label, look_of(placed, layer)].append((placed, shapes))
    for (label, look), tiles in groups.items():
        polygons = solid_tiles.polygons(tiles, layer)
        things.tiles.append(
            TileSolid(label, look, polygons, layer.visible, [placed for placed, _ in tiles])
        )


def _unless_places(
    things: Things, layer: MapLayer, origin: complex
) -> Iterator[tuple[PlacedTile, str]]:
    """Each tile with its label, but a tile object that marks a place joins the places."""
    for placed in layer.tiles:
        if placed.owner is None:
            yield placed, f"the {layer}"
            continue
        shape = _shape(placed.owner, class_of(placed), outlines.rounded(placed.centres), origin)
        if shape.marked not in marks.PLACES:
            yield placed, f"the tile {shape.label} on the {layer}"
        elif layer.visible:
            things.shapes.append(shape)
