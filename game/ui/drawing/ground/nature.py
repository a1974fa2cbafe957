"""Woods and rocks, each grown to its own outline."""

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.core.sim.arrays import as_xy
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import INK
from game.ui.drawing.ground.pieces import (
    Piece,
    covering,
    edges,
    honeycomb,
    prop,
    rings,
    shadow_of,
    spaced,
)

BOULDER = 54.0  # about this far across
GREYS = (("#a3a1a2", "#74727f"), ("#b1aea8", "#7f7c85"), ("#96969c", "#6a6978"))


def tree(at: complex, rng: np.random.Generator) -> Piece:
    name = ("tree_pine", "tree_pine", "tree_oak", "tree_oak", "tree_apple")[rng.integers(5)]
    return prop(name, (0.8, 0.95)[rng.integers(2)], shadow=26).moved(at)


def wood(shape: BaseGeometry, variety: int) -> list[Piece]:
    """A hedge marks the outline exactly, and trees stand inside it."""
    rng = np.random.default_rng(variety)
    floor = covering(shape, shadow_of(shape) + svg.fill(svg.trace(shape), "#27473a"))
    rim = edges(shape.buffer(-min(9, shape.area / shape.length / 2), 1).simplify(2))
    bushes = [at for start, end in rim for at in (start, *spaced(start, end, 23))]
    bushes += honeycomb(shape.buffer(-19, 1), 22, rng)
    hedge = [prop("bush", (0.42, 0.52)[rng.integers(2)]).moved(at + 5j) for at in bushes]
    # Crowns rise, so trunks keep well south of the northern edge.
    stand = shape.buffer(-8, 1) & translate(shape, 0, 16)
    trees = [tree(at, rng) for at in honeycomb(stand, 31, rng)] if shape.area > 2800 else []
    if not trees:
        centre, size = shape.representative_point(), min(round(shape.area**0.5 / 44, 1), 1)
        lone = prop("tree_apple" if variety % 2 else "tree_oak", max(size, 0.2), shadow=20)
        trees = [lone.moved(complex(centre.x, centre.y + 16 * size))]
    return [floor, *hedge, *trees]


def rock(shape: BaseGeometry, variety: int) -> list[Piece]:
    """The outline is split into boulders, which stand taller away from its northern edge."""
    rng = np.random.default_rng(variety)
    seeds = honeycomb(shape, BOULDER, rng)
    cells = [shape]
    if len(seeds) > 1:
        split = shapely.voronoi_polygons(
            shapely.multipoints(as_xy(np.array(seeds))), extend_to=shape
        )
        cells = shapely.get_parts(shapely.intersection(shapely.get_parts(split), shape)).tolist()
    pieces = [covering(shape, shadow_of(shape) + svg.inked(svg.trace(shape), "#4f4d5c"))]
    for cell in cells:
        if cell.area > 30:
            height = min(cell.area**0.5 / 3.2, 18) * rng.uniform(0.7, 1.3)
            boulder = covering(cell, _boulder(cell, height, rng))
            pieces.append(boulder._replace(depth=cell.centroid.y))
    return pieces


def _boulder(foot: BaseGeometry, height: float, rng: np.random.Generator) -> str:
    lit, dark = GREYS[rng.integers(len(GREYS))]
    centre = complex(*foot.centroid.coords[0])
    base = np.array(rings(foot.simplify(2))[0][:-1])
    if foot.area < 0.8 * foot.convex_hull.area:  # a hull would hide open ground
        return svg.inked(svg.trace(foot), lit)
    crown = centre + (base - centre) * rng.uniform(0.62, 0.82, len(base)) - 2 - height * 1j
    body = svg.trace(shapely.MultiPoint(as_xy(np.concatenate([base, crown]))).convex_hull)
    markup = svg.fill(body, dark)
    for one, other in zip(range(-1, len(base) - 1), range(len(base)), strict=True):
        if base[other].imag > base[one].imag:  # it faces east, away from the light
            markup += svg.fill(
                svg.polygon([base[one], base[other], crown[other], crown[one]]), INK, 0.2
            )
    markup += svg.fill(svg.polygon(crown), lit) + svg.stroke(
        svg.polygon(crown), "#c9c6bd", 1.4, 0.7
    )
    if rng.random() < 0.4:
        top = complex(crown.mean())
        moss = svg.oval(top - 3, height * 0.55, height * 0.28) + svg.oval(
            top + height * 0.6 + 4j, 3, 1.8
        )
        markup += svg.fill(moss, "#7f9a62")
    return markup + svg.stroke(body, INK, 2)
