from functools import lru_cache

import pytest

from game.core.sim.terrain.terrain import Terrain

_terrain_of = lru_cache(32)(Terrain)


@pytest.fixture(autouse=True)
def shared_terrains(monkeypatch):
    """The game keeps only its last terrain, and building one costs more than most tests do."""
    monkeypatch.setattr("game.core.sim.state.world.terrain_of", _terrain_of)
    monkeypatch.setattr("game.store.arenas.reach.terrain_of", _terrain_of)
