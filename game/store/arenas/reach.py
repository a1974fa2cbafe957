"""Whether an arena suits the rules: its size is within bounds, and each body can get about."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
import shapely

from game.core.mechanics.influence.grid import MAX_WINDOW_CELLS
from game.core.mechanics.navigation import Navigator
from game.core.rules import Rules
from game.core.rules.kinds import Bodies
from game.core.sim.arrays import Floats, Ints
from game.core.sim.terrain.arena import Arena, Outline, Point
from game.core.sim.terrain.terrain import OCTAGON, TerrainRules, terrain_of
from game.store.arenas.marks import OPT_OUT
from game.store.arenas.outlines import Polygons
from game.store.arenas.problems import Problem, listed, where

SLANT = 1.15
"""No body turns, so a slanting gap must be up to this much wider than a straight one."""
MAX_ROAD_PIXELS = 10_000_000
"""The number of roads times the length of the longest, since the terrain pads each to that."""
MOST_EXPLAINED = 20


@dataclass(frozen=True)
class Suspects:
    """Obstacles that a map maker may not know are solid. A message names those in the way."""

    solids: Sequence[tuple[str, Polygons]] = ()
    others: Sequence[Outline] = ()
    """The rest of the obstacles."""

    def near(self, way: Floats, distance: float) -> str:
        line = shapely.LineString([*way, way[-1]])
        found = self._tree.query(line, "dwithin", distance)
        owners = np.cumsum([len(each) for _, each in self.solids]).searchsorted(found, "right")
        labels = list(dict.fromkeys(self.solids[owner][0] for owner in np.unique(owners).tolist()))
        return _opt_out(f"In the way: {listed(labels)}") if labels else ""

    def most_intricate(self) -> str:
        if not self.solids:
            return ""
        label, _ = max(self.solids, key=lambda each: shapely.get_num_coordinates(each[1]).sum())
        return _opt_out(f"They include {label}")

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(np.concatenate([polygons for _, polygons in self.solids]))


_NONE = Suspects()


def misfits(
    arena: Arena, rules: Rules, origin: complex = 0j, suspects: Suspects = _NONE
) -> Iterator[Problem]:
    """Each reason that these rules cannot be played here. The arena's outlines must be sound."""
    yield from oversized(arena, rules)
    try:
        yield from _unreachable(arena, rules.bodies, origin, suspects)
    except ValueError as error:
        yield _over_limit(error, suspects)


def oversized(arena: Arena, rules: Rules) -> Iterator[Problem]:
    """Each reason that its terrain would take too much memory."""
    cell, reach = rules.influence.cell, rules.influence.reach
    cells = math.ceil(arena.width / cell) * math.ceil(arena.height / cell)
    most = MAX_WINDOW_CELLS // (2 * reach + 1) ** 2
    if cells > most:
        yield Problem(
            f"The map has {cells:,} influence cells, and the limit is {most:,}. "
            "Make it smaller, or in the rules raise influence.cell or lower influence.reach."
        )
    longest = max((shapely.LineString(road.points).length for road in arena.roads), default=0)
    if len(arena.roads) * longest > MAX_ROAD_PIXELS:
        yield Problem(
            f"The number of roads ({len(arena.roads):,}) times the longest one's length "
            f"({longest:,.0f}) is over the limit of {MAX_ROAD_PIXELS:,}. Use fewer or shorter."
        )


def too_intricate(arena: Arena, rules: Rules, suspects: Suspects = _NONE) -> Iterator[Problem]:
    """Only building the whole graphs shows that they are too large. A match then reuses them."""
    try:
        terrain_of(arena, TerrainRules.of(rules))
    except ValueError as error:
        yield _over_limit(error, suspects)


def _over_limit(error: ValueError, suspects: Suspects) -> Problem:
    cause = str(error).partition(". ")[0]  # the rest is advice for programmers
    mend = f"Use fewer, or give them fewer corners.{suspects.most_intricate()}"
    return Problem(f"The obstacles are too intricate: {cause}. {mend}")


def _opt_out(finding: str) -> str:
    return f" {finding}. Give what should not block, or its layer, {OPT_OUT}."


def _unreachable(
    arena: Arena, bodies: Bodies, origin: complex, suspects: Suspects
) -> Iterator[Problem]:
    if arena.gate is None:
        return

    def named(what: str, *points: Point) -> dict[str, Point]:
        return {f"the {what} at {where(point, origin)}": point for point in points}

    lairs = named("gate", arena.gate) | named("lair", *arena.lairs)
    places = lairs | named("home", *arena.homes)
    if arena.start:
        places |= named("start", arena.start)
    for road in arena.roads:
        places |= named(f"end of road {road.name!r}", road.points[0], road.points[-1])

    bounds = (0, 0, arena.width, arena.height)
    for who, width, body, visited in (
        ("a person", 2 * bodies.small, None, places),
        ("an ogre", 2 * bodies.large, None, lairs),
        ("the ram", max(bodies.ram_length, bodies.ram_width), bodies.ram, lairs),
    ):
        radius = 0 if body else width / 2
        among = partial(Navigator, bounds, radius=radius, body=body, tolerance=OCTAGON, lazy=True)
        navigator = among([obstacle.outline for obstacle in arena.obstacles])
        without_suspects = cache(partial(among, suspects.others))
        problems = list(_stranded(who, width, visited, navigator, without_suspects, suspects))
        yield from problems
        if problems and visited is places:
            return  # what stops a person stops the larger bodies too


def _stranded(
    who: str,
    width: float,
    places: dict[str, Point],
    navigator: Navigator,
    without_suspects: Callable[[], Navigator],
    suspects: Suspects,
) -> Iterator[Problem]:
    """The places that have no room for a body, or no way to the gate, which comes first."""
    names, points = list(places), np.array(list(places.values()))
    regions = _regions(navigator, points, width)
    cramped = regions < 0
    cut_off = ~cramped & (regions != regions[0]) & ~cramped[0]
    for count, place in enumerate([*cramped.nonzero()[0], *cut_off.nonzero()[0]]):
        if cramped[place]:
            ends = points[[place, place]]
            text = f"There is no room for {who} by {names[place]}. "
            text += "Move it into the open, inside the map."
        else:
            ends = points[[place, 0]]
            text = f"{who.capitalize()} cannot reach {names[0]} from {names[place]}. "
            text += f"Open a way at least {math.ceil(SLANT * width)} pixels wide."
        if suspects.solids and count < MOST_EXPLAINED:
            clear = without_suspects()
            way = clear.path(*clear.nearest_free(ends))
            if way is not None and _regions(clear, ends, width).min() >= 0:
                text += suspects.near(way, width / math.sqrt(2))
        yield Problem(text, (places[names[place]],))


def _regions(navigator: Navigator, points: Floats, slack: float) -> Ints:
    """The part of free space where a body would stand for each point, or −1 if none is near."""
    spots = navigator.nearest_free(points)
    return np.where(np.hypot(*(spots - points).T) <= slack, navigator.regions(spots), -1)
