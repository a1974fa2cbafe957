"""Whether an arena suits the rules: its grid is within bounds, and each body can get about."""

import math
from collections.abc import Iterator

from game.core.mechanics.influence.grid import MAX_WINDOW_CELLS
from game.core.mechanics.navigation import Navigator
from game.core.rules import Rules
from game.core.rules.kinds import Bodies
from game.core.sim.terrain.arena import Arena, Point
from game.core.sim.terrain.terrain import OCTAGON, TerrainRules, terrain_of

SLANT = 1.15
"""No body turns, so a slanting gap must be up to this much wider than a straight one."""


def misfits(arena: Arena, rules: Rules) -> Iterator[str]:
    """Each reason that these rules cannot be played here. The arena's outlines must be sound."""
    cell, reach = rules.influence.cell, rules.influence.reach
    cells = math.ceil(arena.width / cell) * math.ceil(arena.height / cell)
    most = MAX_WINDOW_CELLS // (2 * reach + 1) ** 2
    if cells > most:
        yield (
            f"The map has {cells:,} influence cells, and the limit is {most:,}. "
            "Make it smaller, or in the rules raise influence.cell or lower influence.reach."
        )
    yield from _unreachable(arena, rules.bodies)


def too_intricate(arena: Arena, rules: Rules) -> Iterator[str]:
    """Only building the whole graphs shows that they are too large. A match then reuses them."""
    try:
        terrain_of(arena, TerrainRules.of(rules))
    except ValueError as error:
        yield _over_limit(error)


def _over_limit(error: ValueError) -> str:
    cause = str(error).partition(". ")[0]  # the rest is advice for programmers
    return f"The obstacles are too intricate: {cause}. Use fewer, or give them fewer corners."


def _unreachable(arena: Arena, bodies: Bodies) -> Iterator[str]:
    if arena.gate is None:
        return
    gate = f"the gate at {_at(arena.gate)}"
    lairs = {f"the lair at {_at(lair)}": lair for lair in arena.lairs}
    places = lairs | {f"the home at {_at(home)}": home for home in arena.homes}
    if arena.start:
        places[f"the start at {_at(arena.start)}"] = arena.start
    for road in arena.roads:
        for end in (road.points[0], road.points[-1]):
            places[f"the end of road {road.name!r} at {_at(end)}"] = end

    bounds = (0, 0, arena.width, arena.height)
    outlines = [obstacle.outline for obstacle in arena.obstacles]
    for who, width, body, origins in (
        ("a person", 2 * bodies.small, None, places),
        ("an ogre", 2 * bodies.large, None, lairs),
        ("the ram", max(bodies.ram_length, bodies.ram_width), bodies.ram, lairs),
    ):
        radius = 0 if body else width / 2
        try:
            navigator = Navigator(bounds, outlines, radius, body, OCTAGON, lazy=True)
        except ValueError as error:
            yield _over_limit(error)
            return
        regions = {
            name: _region(navigator, point, width)
            for name, point in ({gate: arena.gate} | origins).items()
        }
        cramped = [name for name, region in regions.items() if region < 0]
        for name in cramped:
            yield f"There is no room for {who} by {name}. Move it into the open, inside the map."
        cut_off = [name for name, region in regions.items() if 0 <= region != regions[gate] >= 0]
        for name in cut_off:
            yield (
                f"{who.capitalize()} cannot reach {gate} from {name}. "
                f"Open a way at least {math.ceil(SLANT * width)} pixels wide."
            )
        if (cramped or cut_off) and origins is places:
            return  # what stops a person stops the larger bodies too


def _region(navigator: Navigator, point: Point, slack: float) -> int:
    """The part of free space where a body would stand for this point, or −1 if none is near."""
    spot = navigator.nearest_free([point])
    return int(navigator.regions(spot)[0]) if math.dist(spot[0], point) <= slack else -1


def _at(point: Point) -> str:
    return f"({point[0]:.0f}, {point[1]:.0f})"
