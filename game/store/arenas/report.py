"""Reads a map into an arena, with a report of what was used and what is wrong."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import shapely

from game.core.rules import Rules
from game.core.sim.arrays import Vectors, from_xy
from game.core.sim.terrain.arena import Arena, Obstacle, Road, Zone
from game.store.arenas import outlines
from game.store.arenas.art import Art
from game.store.arenas.layers import MapLayer, read_layers
from game.store.arenas.problems import Problem, listed
from game.store.arenas.reach import Suspects, misfits, too_intricate
from game.store.arenas.things import Shape, Things, sort_things
from game.store.arenas.tiled.files import MapFile, beside
from game.store.arenas.tiled.schema import MapError
from game.store.errors import UserError

MIN_SIDE, MAX_SIDE = 16, 16_000
PROBLEMS_SHOWN = 20

NEEDED = {
    "road": "Draw a polyline from a lair to the village",
    "lair": "Put a point where raids should come from",
    "home": "Put a point where a villager should live",
    "gate": "Put a point just outside the castle",
    "start": "Put a point where the captain should begin",
}


@dataclass(frozen=True)
class MapReport:
    path: Path
    files: frozenset[Path]
    """The map, and the tilesets, templates and pictures that it uses."""
    arena: Arena
    """All that could be read, playable or not."""
    origin: complex
    """Tiled's place for the arena's (0, 0). Only an infinite map moves it."""
    art: Art | None
    missing: tuple[str, ...]
    """The classes that a match needs and the map lacks."""
    problems: tuple[Problem, ...]
    """Each thing that prevents a match, the missing ones included."""
    used: tuple[str, ...]
    left_out: tuple[str, ...]

    def require_playable(self) -> Arena:
        if not self.problems:
            return self.arena
        lines = [f"{self.path}: not ready for a match.", *map(str, self.problems[:PROBLEMS_SHOWN])]
        if len(self.problems) > PROBLEMS_SHOWN:
            lines.append(f"And {len(self.problems) - PROBLEMS_SHOWN} more.")
        raise UserError("\n- ".join(lines))


def read_map(path: Path, rules: Rules | None) -> MapReport:
    """Without rules, it does not ask who can get where."""
    try:
        file = MapFile(path)
        layers, left_out = read_layers(file)
        origin, size = _extent(file, layers)
        layers = [layer.moved(-origin) for layer in layers]
        things = sort_things(file, layers, origin)
    except MapError as error:
        raise UserError(f"{path}: {error}") from error
    marked = {name: [each for each in things.shapes if each.marked == name] for name in NEEDED}
    obstacles, pictured, hidden = _obstacles(things)
    lairs = tuple(shape.centre for shape in marked["lair"])
    arena = Arena(
        name=path.stem,
        width=size.real,
        height=size.imag,
        obstacles=obstacles,
        zones=tuple(Zone(*zone) for zone in things.zones),
        roads=tuple(_roads(marked["road"], from_xy(np.reshape(lairs, (-1, 2))))),
        lairs=lairs,
        homes=tuple(shape.centre for shape in marked["home"]),
        gate=next((shape.centre for shape in marked["gate"]), None),
        start=next((shape.centre for shape in marked["start"]), None),
    )

    missing = tuple(name for name in NEEDED if not marked[name])
    problems = [_how_to_add(name, things.shapes) for name in missing] + things.faults
    problems += [_only_one(name, marked[name]) for name in ("gate", "start") if marked[name][1:]]
    if rules and not things.faults:
        problems += misfits(arena, rules, origin, _suspects(things))
    if rules and not problems:
        problems += too_intricate(arena, rules, _suspects(things))

    art = None
    if painted := [layer for layer in layers if layer.visible and (layer.tiles or layer.own.image)]:
        walls = (tile for solid in things.tiles if solid.visible for tile in solid.tiles)
        art = Art(path.parent, painted, pictured, frozenset(walls), hidden)
    left_out += things.left_out
    left_out += [f"The tileset {name!r}: it is missing." for name in file.missing_tilesets()]
    return MapReport(
        path=path,
        files=frozenset(file.files | _pictures(file, layers)),
        arena=arena,
        origin=origin,
        art=art,
        missing=missing,
        problems=tuple(problems),
        used=tuple(things.used),
        left_out=tuple(left_out),
    )


def _pictures(file: MapFile, layers: list[MapLayer]) -> set[Path]:
    images = {beside(file.path.parent, layer.own.image) for layer in layers if layer.own.image}
    return images | {tile.picture for layer in layers for tile in layer.tiles if tile.picture}


def _extent(file: MapFile, layers: list[MapLayer]) -> tuple[complex, complex]:
    """The arena's corner and size. An infinite map grows, by whole cells, to hold all on it."""
    cell = np.array([file.cell.real, file.cell.imag])
    low, high = np.zeros(2), np.array([file.map.width, file.map.height])
    if file.map.infinite:
        for points in (points for layer in layers for points in _spread(layer)):
            cells = (np.column_stack([points.real, points.imag]) / cell).round(6)
            low = np.minimum(low, np.floor(cells.min(0)))
            high = np.maximum(high, np.ceil(cells.max(0)))
    width, height = (high - low) * cell
    if not (min(width, height) >= MIN_SIDE and max(width, height) <= MAX_SIDE):
        raise MapError(
            f"the map is {width:g} by {height:g} pixels. "
            f"Resize it so that each side is from {MIN_SIDE} to {MAX_SIDE:,}."
        )
    return complex(*low * cell), complex(width, height)


def _spread(layer: MapLayer) -> Iterator[Vectors]:
    yield from (points for _, points in layer.shapes)
    for placed in layer.tiles:
        yield from (placed.centres + corner for corner in placed.from_centre(placed.frame))


def _obstacles(
    things: Things,
) -> tuple[tuple[Obstacle, ...], frozenset[Obstacle], frozenset[Obstacle]]:
    """All of them, those made of visible tiles, and those on hidden layers."""
    drawn = {
        visible: [
            Obstacle(outline, solid.look)
            for solid in things.drawn
            if solid.visible == visible
            for outline in solid.outlines
        ]
        for visible in (True, False)
    }
    alike = defaultdict(list)
    for solid in things.tiles:
        alike[solid.visible, solid.look].append(solid.polygons)
    tiled: dict[bool, list[Obstacle]] = {True: [], False: []}
    for (visible, look), polygons in alike.items():
        merged = outlines.merged(np.concatenate(polygons))
        tiled[visible] += [Obstacle(outline, look) for outline in merged]
    hidden = drawn[False] + tiled[False]
    return (*drawn[True], *tiled[True], *hidden), frozenset(tiled[True]), frozenset(hidden)


def _suspects(things: Things) -> Suspects:
    """Tiles, lines and hidden shapes: every obstacle but the visible areas."""
    plain = [solid for solid in things.drawn if solid.visible and not solid.is_line]
    lines_or_hidden = [solid for solid in things.drawn if solid.is_line or not solid.visible]
    solids = [(solid.label, solid.polygons) for solid in things.tiles] + [
        (solid.label, np.array([shapely.Polygon(outline) for outline in solid.outlines]))
        for solid in lines_or_hidden
    ]
    return Suspects(solids, others=[outline for solid in plain for outline in solid.outlines])


def _roads(shapes: list[Shape], lairs: Vectors) -> Iterator[Road]:
    lines = (shape for shape in shapes if not shape.closed and len(set(shape.points)) > 1)
    for number, shape in enumerate(lines, start=1):
        points = tuple(dict.fromkeys(shape.points))  # a double click in Tiled repeats a point
        first, last = (abs(lairs - complex(*points[end])).min(initial=math.inf) for end in (0, -1))
        yield Road(shape.name or f"no. {number}", points[::-1] if last < first else points)


def _how_to_add(name: str, shapes: list[Shape]) -> Problem:
    for shape in shapes:
        alike = get_close_matches(name, [shape.marked, shape.name.lower()], cutoff=0.75)
        if alike and shape.marked not in NEEDED:
            mend = f"If {shape.label} is one, set its class to {name!r}."
            return Problem(f"There is no {name}. {mend}", (shape.centre,))
    mend = f"{NEEDED[name]}, on a visible layer, with the class {name!r}."
    return Problem(f"There is no {name}. {mend}")


def _only_one(name: str, shapes: list[Shape]) -> Problem:
    labels = listed([shape.label for shape in shapes])
    text = f"There can be only one {name}: keep one of {labels}."
    return Problem(text, tuple(shape.centre for shape in shapes))
