"""What stands on an arena: obstacles by their looks, lairs, and the wilds round its edge."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.core.sim.arrays import from_xy
from game.core.sim.terrain.arena import Arena, Obstacle, Outline
from game.core.sim.terrain.terrain import Terrain
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import INK
from game.ui.drawing.ground import buildings, nature
from game.ui.drawing.ground.land import EARTH
from game.ui.drawing.ground.pieces import FLAT, Piece, area_of, covering, prop

OVERHANG = 110.0
"""Nothing is drawn farther than this from its obstacle."""
WILDS = 170
"""How far the picture runs on beyond the arena, fading as it goes."""
VARIETIES = 3
LOOKS: dict[str, Callable[[BaseGeometry, int], list[Piece]]] = {
    "castle": buildings.castle,
    "house": buildings.house,
    "fence": buildings.fence,
    "tree": nature.wood,
    "rock": nature.rock,
}
_PLAIN = {"house": buildings.ROOFS[0][1], "tree": "#356a4a", "fence": "#74482b"}


def plain(obstacle: Obstacle) -> str:
    """For when it is only a few pixels across."""
    colour = _PLAIN.get(obstacle.look, buildings.STONE)
    return svg.inked(svg.polygon(from_xy(obstacle.outline)), colour, 8)


def traced(obstacle: Obstacle) -> Piece:
    """A light mark over a map's own art, so that no wall is invisible."""
    path = svg.polygon(from_xy(obstacle.outline))
    return _flat(obstacle, svg.fill(path, INK, 0.2) + svg.stroke(path, INK, 1.5, 0.55))


def cleared(obstacle: Obstacle) -> Piece:
    """Bare earth, over an erased wall that a map's own art still shows."""
    return _flat(obstacle, svg.fill(svg.polygon(from_xy(obstacle.outline)), EARTH))


def _flat(obstacle: Obstacle, markup: str) -> Piece:
    return covering(shapely.Polygon(obstacle.outline), markup)._replace(depth=FLAT)


@lru_cache(maxsize=2048)
def pieces_of(obstacle: Obstacle) -> list[Piece]:
    # Obstacles of one shape are drawn once for each variety, and then moved into place.
    left, top = obstacle.outline[0]
    outline = tuple((round(x - left, 2), round(y - top, 2)) for x, y in obstacle.outline)
    variety = int(left * 0.37 + top * 0.11) % VARIETIES
    return [piece.moved(complex(left, top)) for piece in _draw(outline, obstacle.look, variety)]


@lru_cache(maxsize=256)
def _draw(outline: Outline, look: str, variety: int) -> list[Piece]:
    shape = area_of(outline)
    return [] if shape.is_empty else LOOKS.get(look, buildings.wall)(shape, variety)


def landmarks(terrain: Terrain) -> list[Piece]:
    lairs = [prop("lair", shadow=54).moved(at) for at in terrain.lairs.tolist()]
    return lairs + _wilds(terrain.arena)


def _wilds(arena: Arena) -> list[Piece]:
    """Ranks of trees that close the arena in. They stand outside it, and so block nobody."""
    rng = np.random.default_rng(0)
    gap = max(42, (arena.width + arena.height) / 200)
    pieces = []
    for out in range(0, WILDS, 36):
        # Crowns rise, so the southern ranks stand farther off, and the first northern is low.
        left, right = -22 - out, arena.width + 18 + out
        top, bottom = -2 - out, arena.height + 40 + out
        across, down = np.arange(left, right, gap), np.arange(top + gap, bottom, gap * 0.7) * 1j
        rank = np.concatenate([across + top * 1j, across + bottom * 1j, down + left, down + right])
        for at in (rank + from_xy(rng.uniform(-7, 7, (len(rank), 2)))).tolist():
            low = not out and at.imag < 8
            pieces.append(prop("bush", shadow=30).moved(at) if low else nature.tree(at, rng))
    return pieces
