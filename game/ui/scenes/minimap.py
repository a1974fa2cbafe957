"""An arena as a small, flat map."""

from collections.abc import Callable, Iterable

from pygame import FRect

from game.core.sim.terrain.arena import Arena
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas

type Point = tuple[float, float]

_MAP_COLOURS = {
    "field": (132, 150, 92), "forest": (78, 110, 78), "village": (160, 152, 108),
    "road": (200, 176, 128), "tree": (46, 78, 58), "house": (150, 84, 64), "other": (104, 102, 108),
}  # fmt: skip


def draw_minimap(canvas: Canvas, area: FRect, arena: Arena) -> Callable[[complex], Point]:
    """As large as fits. Gives the function that puts a place in the arena on it."""
    scale = min(area.width / arena.width, area.height / arena.height)
    frame = FRect(0, 0, arena.width * scale, arena.height * scale).move_to(center=area.center)

    def placed(points: Iterable[Point]) -> list[Point]:
        return [(frame.x + x * scale, frame.y + y * scale) for x, y in points]

    canvas.box(frame, _MAP_COLOURS["field"], radius=0)
    with canvas.clip(frame):
        for zone in arena.zones:
            canvas.polygon(placed(zone.outline), _MAP_COLOURS[zone.name])
        for road in arena.roads:
            canvas.line(placed(road.points), _MAP_COLOURS["road"], 5)
        for obstacle in arena.obstacles:
            colour = _MAP_COLOURS.get(obstacle.look, _MAP_COLOURS["other"])
            canvas.polygon(placed(obstacle.outline), colour)
        for lair in placed(arena.lairs):
            canvas.picture("lair", lair, 28)
    canvas.box(frame.inflate(4, 4), (*theme.EDGE, 0), theme.EDGE, 4, 2.5)
    return lambda at: placed([(at.real, at.imag)])[0]
