"""Houses, castles, walls and fences, each built to its own outline."""

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.core.sim.arrays import as_xy, from_xy
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import INK, SHADOW, TIMBER
from game.ui.drawing.ground.pieces import (
    MOST_ORNAMENTS,
    Piece,
    axes,
    block,
    covering,
    edges,
    prop,
    shadow_of,
    spaced,
)
from game.ui.graphics.sprites import artwork

ROOFS = (("#7f9fc0", "#5b79a0"), ("#d9bd74", "#b8964f"), ("#7fa8a8", "#588488"))
STONE, STONE_LIT, STONE_DARK = "#a9adb9", "#cdd0d6", "#7d8294"
MOST_BRICKS = 1500


def house(shape: BaseGeometry, variety: int) -> list[Piece]:
    height = min(23.0, abs(axes(shape)[2]) * 0.45)
    whole, top = block(shape, height)
    markup = shadow_of(shape) + svg.inked(svg.trace(whole), "#efe2c2")
    for start, end in edges(shape.simplify(3)):
        if height > 18 and (start - end).real > max(0.7 * abs(start - end), 18):
            markup += _house_front(start, end, height)
    if not top.is_empty:
        roof = top.buffer(3, join_style="mitre", mitre_limit=2)
        markup += svg.fill(svg.trace(translate(roof, 0, 3) & whole), SHADOW, 0.25)
        markup += _roof(roof, variety)
    return [covering(shape, markup)]


def _house_front(start: complex, end: complex, height: float) -> str:
    posts = "".join(svg.line([at, at - height * 1j]) for at in (start - 3 - 2j, end + 3 - 2j))
    bays = spaced(start, end, 20)
    return svg.stroke(posts, "#8a5c38", 3) + "".join(
        svg.placed(artwork("door" if place == len(bays) // 2 else "window").markup, at)
        for place, at in enumerate(bays)
    )


def _roof(roof: BaseGeometry, variety: int) -> str:
    lit, dark = ROOFS[variety]
    middle, long, short = axes(roof)
    ridge = middle - short * 0.16
    far_side = shapely.Polygon(as_xy(ridge + np.array([-long, long, long - short, -long - short])))
    crest = shapely.LineString(as_xy(ridge + np.array([-long, long]))) & roof
    markup = svg.fill(svg.trace(roof), lit) + svg.fill(svg.trace(roof & far_side), dark)
    markup += svg.stroke(_courses(roof, long, 13 + 8.2j), INK, 1.1, 0.2)
    markup += svg.stroke(svg.trace(roof), INK, 2.2) + svg.cord(svg.trace(crest), lit, 2)
    stack = ridge + long * (0.28 if variety % 2 else -0.28) + 3j
    if shapely.contains_xy(roof, stack.real, stack.imag):
        markup += svg.placed(artwork("chimney").markup, stack)
    return markup


def wall(shape: BaseGeometry, variety: int) -> list[Piece]:
    markup, top = _masonry(shape, 13)
    return [covering(shape, markup + svg.stroke(svg.trace(top.buffer(-3)), STONE_LIT, 2))]


def castle(shape: BaseGeometry, variety: int) -> list[Piece]:
    markup, top = _masonry(shape, 24)
    walk, court, keep = (top.buffer(-depth, 1) for depth in (7, 16, 34))
    markup += svg.fill(svg.trace(court), "#3a4060", 0.22) + svg.stroke(
        svg.trace(court), INK, 1.5, 0.6
    )
    drawn = svg.inked(svg.box(-7 - 7j, 14 + 15j), STONE_DARK, 1.6)
    merlon = Piece(drawn + svg.inked(svg.box(-7 - 9j, 14 + 11j), STONE_LIT, 1.6), 0j, 9 + 11j)
    pieces = [covering(shape, markup)._replace(depth=shape.bounds[1] - 20)]
    pieces += [merlon.moved(at) for edge in edges(walk.simplify(6)) for at in spaced(*edge, 25)]
    if not keep.is_empty:
        middle, long, short = axes(keep)
        spine = [(middle - long / 2, middle + long / 2)]
        sites = [
            at for run in (spine if abs(short) < 70 else edges(keep)) for at in spaced(*run, 200)
        ]
        pieces += [
            prop("tower", 1.1).moved(at + 26j)
            for at in sites or [middle]
            if shapely.intersects_xy(court, at.real, at.imag)
        ]
    return pieces


def _masonry(shape: BaseGeometry, height: float) -> tuple[str, BaseGeometry]:
    whole, top = block(shape, height)
    markup = shadow_of(shape) + svg.fill(svg.trace(whole), STONE_DARK)
    markup += svg.stroke(_courses(whole - top, 1, 16 + height / 2 * 1j), INK, 1.1, 0.3)
    markup += svg.inked(svg.trace(top), STONE, 1.5)
    markup += svg.stroke(_courses(top, axes(shape)[1], 30 + 18.4j), INK, 1.1, 0.13)
    return markup + svg.stroke(svg.trace(whole), INK, 2.2), top


def _courses(area: BaseGeometry, along: complex, brick: complex) -> str:
    """The joints of bricks or tiles of a size, laid in a direction, within an area."""
    if area.is_empty:
        return ""
    along /= abs(along)
    corners = from_xy(shapely.get_coordinates(area)) / along
    across, down = np.ptp(corners.real) / brick.real, np.ptp(corners.imag) / brick.imag
    brick *= max(1, (across * down / MOST_BRICKS) ** 0.5)
    first, last = corners.real.min(), corners.real.max()
    joints = []
    for row, y in enumerate(np.arange(corners.imag.min(), corners.imag.max(), brick.imag) * 1j):
        heads = np.arange(first + brick.real * (0.25 + row % 2 / 2), last, brick.real) + y
        joints += [(first + y, last + y), *zip(heads, heads + brick.imag * 1j, strict=True)]
    lines = np.asarray(shapely.linestrings(as_xy(np.reshape(joints, (-1, 2)) * along)))
    shapely.prepare(area)
    lines = lines[shapely.intersects(area, lines)]
    cut = ~shapely.contains(area, lines)
    lines[cut] = shapely.intersection(lines[cut], area)
    return svg.trace(shapely.GeometryCollection(list(lines)))


def fence(shape: BaseGeometry, variety: int) -> list[Piece]:
    """A thin one is a single run of rails; any other is a pen."""
    middle, long, short = axes(shape)
    if abs(short) < 24:
        runs = [(middle - long / 2, middle + long / 2)]
        markup = svg.fill(svg.trace(shape), SHADOW, 0.2)
    else:
        runs, markup = list(edges(shape)), svg.fill(svg.trace(shape), "#9a8456")
    posts: list[complex] = []
    for start, end in runs:
        rails = svg.line([start - 5j, end - 5j]) + svg.line([start - 12j, end - 12j])
        markup += svg.cord(rails, "#c39a62", 2.4)
        count = min(max(round(abs(end - start) / 21), 1), MOST_ORNAMENTS)
        posts += np.linspace(start, end, count + 1).tolist()
    post = np.array([-2.8 + 2j, -2.8 - 15j, -19j, 2.8 - 15j, 2.8 + 2j])
    for at in sorted(posts, key=lambda at: at.imag):
        markup += svg.inked(svg.polygon(at + post), TIMBER, 1.6)
    return [covering(shape, markup)]
