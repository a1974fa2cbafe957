"""What stands on an arena: its obstacles by their looks, its lairs, and the trees round its edge."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.core.sim.arena import ZONES, Obstacle, Outline
from game.core.sim.arrays import as_xy, from_xy
from game.core.sim.terrain import Terrain
from game.ui.view import svg
from game.ui.view.ground import buildings, nature
from game.ui.view.ground.pieces import Piece, area_of, prop

OVERHANG = 110.0
"""Nothing is drawn farther than this from its obstacle."""
VARIETIES = 3
LOOKS: dict[str, Callable[[BaseGeometry, int], list[Piece]]] = {
    "castle": buildings.castle,
    "house": buildings.house,
    "fence": buildings.fence,
    "tree": nature.wood,
    "rock": nature.rock,
}
_PLAIN = {"house": buildings.ROOFS[0][1], "tree": "#356a4a", "fence": "#74482b"}
_WOODED = {"forest": 1.0, "field": 0.6, "village": 0.3}


def plain(obstacle: Obstacle) -> str:
    """For when it is only a few pixels across."""
    colour = _PLAIN.get(obstacle.look, buildings.STONE)
    return svg.inked(svg.polygon(from_xy(obstacle.outline)), colour, 8)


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
    return lairs + _fringe(terrain)


def _fringe(terrain: Terrain) -> list[Piece]:
    """Trees and bushes that lean in from beyond the edge, and so block nobody."""
    arena, rng = terrain.arena, np.random.default_rng(0)
    gap = max(44, (arena.width + arena.height) / 300)
    across, down = np.arange(0, arena.width, gap), np.arange(0, arena.height + gap, gap) * 1j
    edge = [across + 4j, across + (arena.height + 36) * 1j, down - 12, down + arena.width + 12]
    places = np.concatenate(edge)
    places += from_xy(rng.uniform(-7, 7, (len(places), 2)))
    inside = from_xy(as_xy(places).clip(1, (arena.width - 1, arena.height - 1)))
    chance = np.array([_WOODED[name] for name in ZONES])[terrain.zone[terrain.cells_at(inside)]]
    built = shapely.union_all(
        [area_of(each.outline) for each in arena.obstacles if each.look == "castle"]
    )
    chance[shapely.contains_xy(built.buffer(50), places.real, places.imag)] = 0
    return [
        prop("bush", shadow=30).moved(at) if at.imag < 12 else nature.tree(at, rng)
        for at in places[rng.random(len(places)) < chance].tolist()
    ]
