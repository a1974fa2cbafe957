"""Sorts a map's shapes by class into an arena, and notes what is missing or badly drawn."""

import math
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import shapely

from game.core.rules import Rules
from game.core.sim.terrain.arena import ZONES, Arena, Obstacle, Point, Road, Zone
from game.store.arenas.reach import misfits, too_intricate
from game.store.arenas.shapes import Shape, visible_shapes
from game.store.arenas.tiled import read_map
from game.store.errors import UserError

LOOKS = ("castle", "house", "tree", "rock", "fence")
PROBLEMS_SHOWN = 20

NEEDED = {
    "road": "Draw a polyline from a lair to the village",
    "lair": "Put a point where raids should come from",
    "home": "Put a point where a villager should live",
    "gate": "Put a point just outside the castle",
    "start": "Put a point where the captain should begin",
}


@dataclass(frozen=True)
class Survey:
    path: Path
    arena: Arena
    """All that could be read, playable or not."""
    missing: tuple[str, ...]
    """The classes that a match needs and the map lacks."""
    problems: tuple[str, ...]
    """Each thing that prevents a match, the missing ones included, with its mend."""

    def require_playable(self) -> Arena:
        if not self.problems:
            return self.arena
        lines = [f"{self.path}: not ready for a match.", *self.problems[:PROBLEMS_SHOWN]]
        if len(self.problems) > PROBLEMS_SHOWN:
            lines.append(f"And {len(self.problems) - PROBLEMS_SHOWN} more.")
        raise UserError("\n- ".join(lines))


def survey(path: Path, rules: Rules | None) -> Survey:
    """Without rules, it does not ask who can get where."""
    tiled = read_map(path)
    shapes = visible_shapes(tiled.layers, path)
    marked = {name: [shape for shape in shapes if shape.marked == name] for name in NEEDED}
    areas = [shape for shape in shapes if shape.marked not in NEEDED and _has_area(shape)]
    lairs = tuple(map(_centre, marked["lair"]))
    arena = Arena(
        name=path.stem,
        width=tiled.width,
        height=tiled.height,
        obstacles=tuple(
            Obstacle(shape.points, shape.marked if shape.marked in LOOKS else "wall")
            for shape in areas
            if _zone(shape) is None
        ),
        zones=tuple(Zone(zone, shape.points) for shape in areas if (zone := _zone(shape)) in ZONES),
        roads=tuple(
            _road(shape, number, lairs)
            for number, shape in enumerate(filter(_is_line, marked["road"]), start=1)
        ),
        lairs=lairs,
        homes=tuple(map(_centre, marked["home"])),
        gate=next(map(_centre, marked["gate"]), None),
        start=next(map(_centre, marked["start"]), None),
    )
    missing = tuple(name for name in NEEDED if not marked[name])
    faults = [f"The {shape} {fault}" for shape in shapes if (fault := _fault(shape))]
    problems = [_how_to_add(name, shapes) for name in missing]
    problems += faults
    problems += [
        f"There can be only one {name}: keep one of {' and '.join(map(str, marked[name]))}."
        for name in ("gate", "start")
        if len(marked[name]) > 1
    ]
    if rules and not faults and (unfit := list(misfits(arena, rules))):
        problems += _unmarked_zones(areas) + unfit
    if rules and not problems:
        problems += too_intricate(arena, rules)
    return Survey(path, arena, missing, tuple(problems))


def _zone(shape: Shape) -> str | None:
    """A zone is marked by its own class, or by the class "zone" and its name."""
    if shape.marked == "zone":
        return shape.name.lower()
    return shape.marked if shape.marked in ZONES else None


def _has_area(shape: Shape) -> bool:
    # The hull's area, because the two halves of a figure of eight cancel.
    return shape.closed and shapely.MultiPoint(shape.points).convex_hull.area > 1e-6


def _is_line(shape: Shape) -> bool:
    return not shape.closed and len(set(shape.points)) > 1


def _centre(shape: Shape) -> Point:
    centre = shapely.MultiPoint(shape.points).centroid
    return round(centre.x, 6), round(centre.y, 6)


def _road(shape: Shape, number: int, lairs: tuple[Point, ...]) -> Road:
    def from_lair(point: Point) -> float:
        return min((math.dist(point, lair) for lair in lairs), default=0)

    points = tuple(dict.fromkeys(shape.points))  # a double click in Tiled repeats a point
    backwards = from_lair(points[-1]) < from_lair(points[0])
    return Road(shape.name or f"no. {number}", points[::-1] if backwards else points)


def _resembles(shape: Shape, name: str) -> bool:
    return bool(get_close_matches(name, [shape.marked, shape.name.lower()], cutoff=0.75))


def _unmarked_zones(areas: list[Shape]) -> list[str]:
    """A zone that lacks its class is an obstacle, and buries all that lies in it."""
    return [
        f"The {shape} is an obstacle. If it is the {zone}, set its class to {zone!r}."
        for shape in areas
        for zone in ZONES
        if shape.marked not in LOOKS and _zone(shape) is None and _resembles(shape, zone)
    ]


def _how_to_add(name: str, shapes: list[Shape]) -> str:
    for shape in shapes:
        if shape.marked not in NEEDED and _resembles(shape, name):
            return f"There is no {name}. If {shape} is one, set its class to {name!r}."
    return f"There is no {name}. {NEEDED[name]}, on a visible layer, with the class {name!r}."


def _fault(shape: Shape) -> str | None:
    if shape.marked == "road":
        return None if _is_line(shape) else "is a road but not a line. Draw it as a polyline."
    if shape.marked in NEEDED:
        return None
    zone = _zone(shape)
    if zone is not None and zone not in ZONES:
        return f"is a zone of no known kind. Set its class to one of {', '.join(ZONES)}."
    if not _has_area(shape):
        return zone and "is a zone with no area. Draw it as a rectangle, ellipse or polygon."
    if not shapely.Polygon(shape.points).is_valid:
        return "is a polygon that crosses itself. Move its corners apart, or split it in two."
    return None
