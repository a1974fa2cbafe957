"""Obstacles as houses, castles, woods, rocks, fences and walls, each fitted to its own outline."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.core.sim.arena import Obstacle, Outline
from game.core.sim.arrays import Vectors, as_xy, from_xy
from game.ui.sprites import artwork
from game.ui.view import svg
from game.ui.view.palette import INK, SHADOW

RISE = 10.0
"""How far a top stands over its outline: less than a body's radius, so nobody walks on it."""
OVERHANG = 110.0
"""Nothing is drawn farther than this from its obstacle."""
MOST_ORNAMENTS = 400  # of one sort, on one obstacle
ROOFS = (("#7fa0b8", "#5c7c9a"), ("#d9bd74", "#b8964f"), ("#86a8a4", "#5f8586"))
STONE, STONE_LIT, STONE_DARK = "#a9adb9", "#cdd0d6", "#7d8294"


class Piece(NamedTuple):
    """A drawing that keeps within `reach`, across and down, of `at`."""

    markup: str
    at: complex
    reach: complex
    depth: float
    """Pieces are drawn from the least depth to the greatest."""


def prop(name: str, at: complex, size: float = 1.0, shadow: float = 0.0) -> list[Piece]:
    """A sprite that stands at a point, and a shadow of that radius."""
    markup, box = artwork(name)
    middle, reach = at + complex(*box.center) * size, complex(*box.size) * size / 2
    pieces = [Piece(svg.placed(markup, at, size), middle, reach, at.imag)]
    if radius := shadow * size:
        shade = svg.fill(svg.oval(at + radius / 4, radius, radius / 2), SHADOW, 0.22)
        pieces.append(Piece(shade, at, radius * (1.3 + 0.5j), -math.inf))
    return pieces


def tree(at: complex, size: float, lot: float) -> list[Piece]:
    """`lot`, from 0 to 1, picks the species."""
    name = "tree_pine" if lot < 0.42 else "tree_oak" if lot < 0.85 else "tree_apple"
    return prop(name, at, size, shadow=30)


def plain(obstacle: Obstacle) -> str:
    """For when it is only a few pixels across."""
    colours = {"house": ROOFS[0][1], "tree": "#356a4a", "fence": "#74482b"}
    return svg.inked(svg.polygon(from_xy(obstacle.outline)), colours.get(obstacle.look, STONE), 5)


@lru_cache(maxsize=1024)
def pieces_of(obstacle: Obstacle) -> list[Piece]:
    # Obstacles of one shape are drawn once for each variety, and then moved into place.
    corner = complex(*obstacle.outline[0])
    outline = tuple(
        (round(x - corner.real, 2), round(y - corner.imag, 2)) for x, y in obstacle.outline
    )
    variety = int(corner.real * 0.37 + corner.imag * 0.11) % len(ROOFS)
    return [
        Piece(svg.placed(markup, corner), at + corner, reach, depth + corner.imag)
        for markup, at, reach, depth in _draw(outline, obstacle.look, variety)
    ]


@lru_cache(maxsize=256)
def _draw(outline: Outline, look: str, variety: int) -> list[Piece]:
    shape = shapely.make_valid(shapely.Polygon(outline)).buffer(0)
    return [] if shape.is_empty else _LOOKS.get(look, _wall)(shape, variety)


def _piece(markup: str, shape: BaseGeometry, depth: float | None = None) -> Piece:
    left, top, right, bottom = shape.bounds
    middle, reach = complex(left + right, top + bottom) / 2, complex(right - left, bottom - top) / 2
    return Piece(markup, middle, reach + 20 + 30j, top if depth is None else depth)


def _shadow(shape: BaseGeometry) -> Piece:
    cast = translate(shape, 5, 4)
    soft = svg.fill(svg.trace(cast.buffer(7, 3)), SHADOW, 0.1)
    return _piece(soft + svg.fill(svg.trace(cast.buffer(2, 3)), SHADOW, 0.18), shape, -math.inf)


def _block(shape: BaseGeometry, height: float) -> tuple[BaseGeometry, BaseGeometry]:
    """A solid seen from the south and above: its whole silhouette, and its top."""
    whole = shapely.union_all([translate(shape, 0, -RISE * step / 4) for step in range(5)])
    whole = whole.simplify(1.5)
    return whole, whole & translate(whole, 0, -height)


def _edges(shape: BaseGeometry) -> Iterator[tuple[complex, complex]]:
    """In the order that makes those facing south run from right to left."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape))):
        corners = from_xy(shapely.get_coordinates(ring)).tolist()
        yield from zip(corners, corners[1:], strict=False)


def _spaced(start: complex, end: complex, gap: float) -> Vectors:
    count = min(int(abs(end - start) / gap), MOST_ORNAMENTS)
    return start + (end - start) * (np.arange(count) + 0.5) / max(count, 1)


def _axes(shape: BaseGeometry) -> tuple[complex, complex, complex]:
    """The middle, long side and short side of the tightest rectangle; the short side points down."""
    a, b, c = from_xy(shapely.get_coordinates(shape.oriented_envelope))[:3].tolist()
    short, long = sorted([b - a, c - b], key=abs)
    return (a + c) / 2, long, short if short.imag + short.real / 9 > 0 else -short


def _courses(area: BaseGeometry, along: complex, size: complex) -> str:
    """The joints of bricks or tiles of a size, laid in a direction, within an area."""
    if area.is_empty:
        return ""
    along /= abs(along)
    corners = from_xy(shapely.get_coordinates(area)) / along
    size *= max(
        1, (np.ptp(corners.real) * np.ptp(corners.imag) / (size.real * size.imag) / 1500) ** 0.5
    )
    first, last = corners.real.min(), corners.real.max()
    joints = []
    for row, y in enumerate(np.arange(corners.imag.min(), corners.imag.max(), size.imag) * 1j):
        joints.append((first + y, last + y))
        heads = np.arange(first + size.real * (0.25 + row % 2 / 2), last, size.real) + y
        joints += zip(heads, heads + size.imag * 1j, strict=True)
    lines = shapely.linestrings(as_xy(np.array(joints) * along))
    return svg.trace(shapely.multilinestrings(shapely.get_parts(_lines_in(lines, area))))


def _lines_in(lines: np.ndarray, area: BaseGeometry) -> np.ndarray:
    shapely.prepare(area)
    whole = shapely.contains(area, lines)
    cut = shapely.get_parts(shapely.intersection(lines[~whole], area))
    return np.concatenate([lines[whole], cut[shapely.length(cut) > 0]])


def _house(shape: BaseGeometry, variety: int) -> list[Piece]:
    lit, dark = ROOFS[variety]
    height = min(23.0, abs(_axes(shape)[2]) * 0.45)
    whole, top = _block(shape, height)
    markup = svg.inked(svg.trace(whole), "#efe2c2")
    fronts = [
        edge for edge in _edges(shape) if (edge[0] - edge[1]).real > 0.7 * abs(edge[0] - edge[1])
    ]
    for start, end in fronts if height > 18 else ():
        posts = "".join(svg.line([at, at - height * 1j]) for at in (start - 3, end + 3))
        markup += svg.stroke(posts, "#8a5c38", 3)
        bays = _spaced(start, end, 20)
        for place, at in enumerate(bays):
            markup += svg.placed(
                artwork("door" if place == len(bays) // 2 else "window").markup, at
            )
    if top.is_empty:
        return [_shadow(shape), _piece(markup, shape)]

    roof = top.buffer(3, join_style="mitre", mitre_limit=2)
    middle, long, short = _axes(roof)
    ridge = middle - short * 0.16
    far_side = shapely.Polygon(as_xy(ridge + np.array([-long, long, long - short, -long - short])))
    markup += svg.fill(svg.trace(translate(roof, 0, 3) & whole), SHADOW, 0.25)
    markup += svg.fill(svg.trace(roof), lit) + svg.fill(svg.trace(roof & far_side), dark)
    markup += svg.stroke(_courses(roof, long, 13 + 8.2j), INK, 1.1, 0.2)
    crest = shapely.LineString(as_xy(ridge + np.array([-long, long]))) & roof
    markup += svg.stroke(svg.trace(roof), INK, 2.2) + svg.cord(svg.trace(crest), lit, 2)
    stack = ridge + long * (0.28 if variety % 2 else -0.28) + 3j
    if shapely.contains_xy(roof, stack.real, stack.imag):
        markup += svg.placed(artwork("chimney").markup, stack)
    return [_shadow(shape), _piece(markup, shape.buffer(8))]


def _masonry(shape: BaseGeometry, height: float) -> tuple[str, BaseGeometry]:
    whole, top = _block(shape, height)
    markup = svg.fill(svg.trace(whole), STONE_DARK) + svg.fill(svg.trace(top), STONE)
    markup += svg.stroke(_courses(whole - top, 1, 16 + height / 2 * 1j), INK, 1.1, 0.3)
    markup += svg.stroke(_courses(top, _axes(shape)[1], 30 + 18.4j), INK, 1.1, 0.13)
    return markup + svg.stroke(svg.trace(top), INK, 1.5) + svg.stroke(
        svg.trace(whole), INK, 2.2
    ), top


def _wall(shape: BaseGeometry, variety: int) -> list[Piece]:
    markup, top = _masonry(shape, 13)
    markup += svg.stroke(svg.trace(top.buffer(-3)), STONE_LIT, 2)
    return [_shadow(shape), _piece(markup, shape)]


def _castle(shape: BaseGeometry, variety: int) -> list[Piece]:
    markup, top = _masonry(shape, 24)
    walk, court = top.buffer(-7, join_style="mitre"), top.buffer(-15, join_style="mitre")
    markup += svg.fill(svg.trace(court), "#3a4060", 0.2) + svg.stroke(
        svg.trace(court), INK, 1.5, 0.6
    )
    pieces = [_shadow(shape), _piece(markup, shape)]
    merlon = svg.inked(svg.box(-7 - 7j, 14 + 15j), STONE_DARK, 1.6)
    merlon += svg.inked(svg.box(-7 - 9j, 14 + 11j), STONE_LIT, 1.6)
    for start, end in _edges(walk):
        for at in _spaced(start, end, 25).tolist():
            pieces.append(Piece(svg.placed(merlon, at), at, 10 + 12j, at.imag))
    for start, end in _edges(top.buffer(-24, join_style="mitre")):
        for at in _spaced(start, end, 200).tolist():
            pieces += prop("tower", at + 24j)
    return pieces


def _rock(shape: BaseGeometry, variety: int) -> list[Piece]:
    """A cliff with a cracked, mossy top."""
    height = min(abs(_axes(shape)[2]) * 0.4, 30)
    whole, top = _block(shape, height)
    top = top.buffer(-3, join_style="mitre")
    rng = np.random.default_rng(variety)
    markup = svg.fill(svg.trace(whole), "#757480")
    for start, end in _edges(shape):
        for at in _spaced(start, end, 26) if start.real > end.real else ():
            wedge = at + rng.uniform(-6, 6) + np.array([0, 4 - 40j, rng.uniform(9, 20) - 40j, 7])
            markup += svg.fill(svg.trace(shapely.Polygon(as_xy(wedge)) & whole), "#5a596a")
    markup += svg.fill(svg.trace(top), "#a5a39f") + svg.stroke(svg.trace(top), "#c6c3b8", 2)
    step = translate(top.buffer(-height * 0.7, join_style="mitre"), -4, 0)
    markup += svg.inked(svg.trace(step), "#85848c", 1.4)
    markup += svg.inked(svg.trace(translate(step, 0, -7)), "#b9b7ae", 1.4)
    for place, at in enumerate(_grid_in(top.buffer(-11), 40, rng)):
        moss = svg.oval(at, 11, 4.5) + svg.oval(at + 14 + 6j, 5, 2.5)
        crack = svg.line(at + np.array([-9 - 3j, -2, 1 + 5j, 9 + 4j]))
        markup += svg.stroke(crack, INK, 1.3, 0.45) if place % 2 else svg.fill(moss, "#7f9a62", 0.8)
    return [_shadow(shape), _piece(markup + svg.stroke(svg.trace(whole), INK, 2.2), shape)]


def _grid_in(area: BaseGeometry, gap: float, rng: np.random.Generator) -> list[complex]:
    """Points about `gap` apart, off a jittered honeycomb."""
    if area.is_empty:
        return []
    left, top, right, bottom = area.bounds
    gap = max(gap, ((right - left) * (bottom - top) / MOST_ORNAMENTS) ** 0.5)
    x, y = np.meshgrid(np.arange(left, right + gap, gap), np.arange(top + 4, bottom, gap * 0.7))
    x[1::2] += gap / 2
    points = (x + 1j * y).ravel() + from_xy(rng.uniform(-0.15, 0.15, (x.size, 2))) * gap
    return list(points[shapely.contains_xy(area, points.real, points.imag)].tolist())


def _wood(shape: BaseGeometry, variety: int) -> list[Piece]:
    """A hedge marks the outline exactly, and trees stand inside it."""
    rng = np.random.default_rng(variety)
    rim = shape.buffer(-7)
    bushes = [at for start, end in _edges(rim) for at in (start, *_spaced(start, end, 15))]
    blobs = shapely.buffer(
        shapely.points(as_xy(np.array(bushes, complex))), rng.uniform(8, 11, len(bushes)), 4
    )
    hedge = shapely.union_all([shape.buffer(-2) if bushes else shape, *blobs])
    markup = svg.inked(svg.trace(hedge), "#35624a")
    markup += svg.fill(svg.trace(hedge.buffer(-2, 2) & translate(hedge, -2, -7)), "#477c50")
    pieces = [_shadow(shape), _piece(markup, shape)]
    # Crowns rise, so trunks keep well south of the northern edge.
    stand = shape.buffer(-12) & translate(shape.buffer(-8), 0, 22)
    trunks = _grid_in(stand, 34, rng) if shape.area > 3000 else []
    for at in trunks:
        pieces += tree(at, rng.uniform(0.72, 0.95), rng.random())
    if not trunks:
        centre, size = shape.representative_point(), min(shape.area**0.5 / 46, 1)
        pieces += tree(complex(centre.x, centre.y + 11 * size), size, 0.45 + 0.25 * variety)
    return pieces


def _fence(shape: BaseGeometry, variety: int) -> list[Piece]:
    """A thin one is a single run of rails; any other is a pen."""
    middle, long, short = _axes(shape)
    thin = abs(short) < 24
    runs = [(middle - long / 2, middle + long / 2)] if thin else list(_edges(shape.buffer(-3, 1)))
    markup = (
        svg.fill(svg.trace(shape), SHADOW, 0.2) if thin else svg.fill(svg.trace(shape), "#9a8456")
    )
    posts: list[complex] = []
    for start, end in runs:
        rails = svg.line([start - 5j, end - 5j]) + svg.line([start - 12j, end - 12j])
        markup += svg.cord(rails, "#c39a62", 2.4)
        count = min(max(round(abs(end - start) / 21), 1), MOST_ORNAMENTS)
        posts += np.linspace(start, end, count + 1).tolist()
    post = np.array([-2.8 + 2j, -2.8 - 15j, -19j, 2.8 - 15j, 2.8 + 2j])
    for at in sorted(posts, key=lambda at: at.imag):
        markup += svg.inked(svg.polygon(at + post), "#a9713f", 1.6)
    return [_piece(markup, shape)]


_LOOKS: dict[str, Callable[[BaseGeometry, int], list[Piece]]] = {
    "castle": _castle,
    "house": _house,
    "tree": _wood,
    "rock": _rock,
    "fence": _fence,
}
