"""Processor time to read a tile map, build a terrain, and rebuild it after a wall is drawn."""

import tempfile
import time
import timeit
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from game.core.sim.terrain.arena import Obstacle
from game.core.sim.terrain.terrain import Terrain, TerrainRules
from game.store.arenas import load_arena
from game.store.arenas.report import read_map
from game.store.rules import load_rules
from tests.store.arenas.maps import tiles, write

WALL = Obstacle(((700, 400), (800, 400), (800, 430), (700, 430)))


def least(work):
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=3))


def main():
    rng = np.random.default_rng(0)
    along = np.indices((200, 200)) % 20
    walls = (along == 0).any(0) & ~(along // 5 == 2).any(0)
    rooms = walls | (np.kron(rng.random((100, 100)) < 0.02, np.ones((2, 2))) > 0)
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in ("random", rng.random((200, 200)) < 0.7), ("rooms", rooms):
            layer = tiles(rows, "csv", name="Walls")
            path = write(Path(folder, f"{name}.tmx"), layer, width=200, height=200)
            print(f"Read 200×200 tiles, {name}: {least(partial(read_map, path, None)):.2f} s")
        arenas = load_arena(), read_map(path, None).arena
    rules = TerrainRules.of(load_rules())
    for arena in arenas:
        build = least(partial(Terrain, arena, rules))
        edited = replace(arena, obstacles=(*arena.obstacles, WALL))
        edit = least(partial(Terrain, edited, rules, Terrain(arena, rules)))
        print(f"Terrain of {arena.name}: {build:.2f} s, and {edit:.2f} s after a wall edit")


if __name__ == "__main__":
    main()
