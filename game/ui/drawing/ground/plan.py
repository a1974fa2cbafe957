"""A plan of a map as the game understood it, with each problem marked."""

import pygame
import shapely
from pygame import Rect, Surface

from game.core.sim.arrays import from_xy
from game.core.sim.terrain.arena import Arena, Point
from game.store.arenas.report import PROBLEMS_SHOWN, MapReport
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import INK
from game.ui.drawing.ground.land import EARTH_LIGHT, GRASS
from game.ui.drawing.ground.map_art import MapArt
from game.ui.graphics import text, theme
from game.ui.graphics.sprites import rasterise

WIDTH, TALLEST, MARGIN = 1280, 900, 56
SOLID, MARK = "#2b3050", "#e0202a"
ZONE_COLOURS = {"forest": "#1f6b35", "field": "#c9d97a", "village": "#f0c987"}
MOST_LABELS = 30  # of one kind of place


def draw_plan(report: MapReport, art: MapArt | None) -> Surface:
    arena = report.arena
    scale = min((WIDTH - 2 * MARGIN) / arena.width, TALLEST / arena.height)
    land = Rect(0, MARGIN, round(arena.width * scale), round(arena.height * scale))
    land.centerx = WIDTH // 2
    lines = _legend(report)
    line_height = round(theme.BODY * theme.LINE)
    plan = Surface((WIDTH, land.bottom + 2 * MARGIN + len(lines) * line_height))
    plan.fill(theme.PANEL)
    plan.fill(GRASS["field"], land)
    pixels = plan.get_rect().move(-land.x, -land.y)
    if art:
        art.paint(plan, pixels, scale)
    plan.set_clip(land)
    plan.blit(rasterise(_shapes(arena, 1 / scale), pixels, scale))
    plan.set_clip(None)

    def spot(point: Point) -> tuple[float, float]:
        """What lies off the map is marked in the margin."""
        x, y = land.x + point[0] * scale, land.y + point[1] * scale
        near = land.inflate(MARGIN // 2, MARGIN // 2)
        return min(max(x, near.left), near.right), min(max(y, near.top), near.bottom)

    def label(words: str, at: tuple[float, float], down: int) -> None:
        drawn = text.render(words, theme.SMALL, face="bold", outline=2)
        plan.blit(drawn, drawn.get_rect(center=(at[0], at[1] + down)).clamp(plan.get_rect()))

    for road in arena.roads[:MOST_LABELS]:
        middle = shapely.LineString(road.points).interpolate(0.5, normalized=True)
        label(f"road {road.name[:40]}", spot((middle.x, middle.y)), -16)
    for name, points, colour in (
        ("home", arena.homes, theme.GOOD),
        ("lair", arena.lairs, theme.MONSTER),
        ("gate", [arena.gate] if arena.gate else [], theme.GOLD),
        ("start", [arena.start] if arena.start else [], theme.DEFENDER),
    ):
        for count, point in enumerate(points):
            pygame.draw.aacircle(plan, INK, spot(point), 8)
            pygame.draw.aacircle(plan, colour, spot(point), 6)
            if count < MOST_LABELS:
                label(name, spot(point), 17)
    numbers: dict[Point, list[str]] = {}
    for number, problem in enumerate(report.problems, start=1):
        for point in problem.at:
            numbers.setdefault(point, []).extend([str(number)] * (number <= PROBLEMS_SHOWN))
    for point, here in numbers.items():
        pygame.draw.aacircle(plan, "white", spot(point), 24, 8)
        pygame.draw.aacircle(plan, MARK, spot(point), 22, 4)
        if here:
            label(", ".join(here), spot(point), -36)
    for row, line in enumerate(lines):
        plan.blit(text.render(line, theme.BODY), (MARGIN, land.bottom + MARGIN + row * line_height))
    return plan


def _shapes(arena: Arena, pixel: float) -> str:
    markup = ""
    for zone in arena.zones:
        path, colour = svg.polygon(from_xy(zone.outline)), ZONE_COLOURS[zone.name]
        markup += svg.fill(path, colour, 0.45) + svg.stroke(path, colour, 2 * pixel)
    for obstacle in arena.obstacles:
        path = svg.polygon(from_xy(obstacle.outline))
        markup += svg.fill(path, SOLID, 0.75) + svg.stroke(path, "#ffffff", 1.2 * pixel)
    for road in arena.roads:
        path = svg.line(from_xy(road.points))
        markup += svg.stroke(path, INK, 6 * pixel) + svg.stroke(path, EARTH_LIGHT, 3.5 * pixel)
    return markup


def _legend(report: MapReport) -> list[str]:
    problems = report.problems
    paragraphs = [
        f"{report.path.name}: {'not ready' if problems else 'ready'} for a match. Obstacles are "
        "dark blue, forest is dark green, the village is sandy, and a red ring marks a problem.",
        *(f"{number}. {each}" for number, each in enumerate(problems[:PROBLEMS_SHOWN], start=1)),
    ]
    if len(problems) > PROBLEMS_SHOWN:
        paragraphs.append(f"And {len(problems) - PROBLEMS_SHOWN} more.")
    room = WIDTH - 2 * MARGIN
    return [line for each in paragraphs for line in text.wrap(each[:1000], theme.BODY, room)]
