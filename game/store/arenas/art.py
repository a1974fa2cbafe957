"""A map's own pictures. They are kept apart from its arena, which is whole without them."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.core.sim.terrain.arena import Arena, Obstacle
from game.store.arenas.layers import MapLayer
from game.store.arenas.tiled.tiles import PlacedTile

MOST_KEPT = 4


@dataclass(frozen=True, eq=False)
class Art:
    folder: Path
    """The map's, where an image layer's path starts."""
    layers: list[MapLayer]
    """The visible ones that hold tiles or an image, from the bottom up."""
    pictured: frozenset[Obstacle]
    """The obstacles that are made of visible tiles."""
    wall_tiles: frozenset[PlacedTile]
    """The tiles that those are made of."""
    hidden: frozenset[Obstacle]
    """The obstacles on hidden layers."""


_kept: dict[Arena, Art] = {}


def keep_art(arena: Arena, art: Art | None) -> None:
    _kept.pop(_key(arena), None)
    if art:
        _kept[_key(arena)] = art
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]


def art_of(arena: Arena) -> Art | None:
    """The art of the map that this arena was lately loaded from, if it was, and that has any."""
    return _kept.get(_key(arena))


def _key(arena: Arena) -> Arena:
    return replace(arena, obstacles=())  # it is the same map after a wall edit
