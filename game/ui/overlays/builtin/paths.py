"""The paths overlay: obstacles grown by one body, their visibility graph, and that body's route."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from pygame import FRect

from game.core.mechanics.navigation import Navigator
from game.core.rules import Rules
from game.core.rules.kinds import BODIES
from game.core.sim.arrays import NOBODY, Floats, Vectors, as_xy, from_xy
from game.core.sim.state.world import World
from game.ui.drawing.camera import xy
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, columns
from game.ui.graphics.theme import Colour, blend
from game.ui.graphics.words import plain, rounded_parts
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.pen import CachedLayer, Pen
from game.ui.overlays.parts.sheet import ESSENTIAL, EXTRA, LINE, SIZE, Sheet

GROWN, GRAPH, ROUTE = (110, 225, 255), (255, 255, 255), theme.GOLD
MOST_EDGES = 2500  # of those in view, the shortest so many are drawn
MOST_ROUTES = 40  # of other agents, where they bend
MOST_CORNERS = 2000  # beyond this the navigator builds its graph only where a route needs it
SAMPLE_WALL = np.array([-30 - 20j, 30 - 20j, 30 + 20j, -30 + 20j])


class Graph(NamedTuple):
    rings: list[Vectors]
    corners: Vectors
    edges: Vectors
    """(e, 2), shortest first."""


class Paths(Overlay):
    name = "paths"
    summary = "The way round the walls"
    heights = Heights(150, 290)

    def __init__(self) -> None:
        super().__init__()
        self._layer = CachedLayer()
        self._followed = NOBODY  # an id

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, body, row = shown.world, self._body(shown), self._subject(shown)
        graph = _graph_of(world.terrain.navigators[body])
        sheet.subtitle = f"{shown.name(row)}'s route" if row != NOBODY else "nobody has this body"
        sheet.tabs(BODIES, BODIES[body], ESSENTIAL)
        sheet.figure(lambda rect: _draw_growth(sheet.canvas, rect, world.rules, body), 40, 130)
        sheet.legend(
            ("block", GROWN, "grown obstacle"), ("line", GRAPH, "graph"), ("line", ROUTE, "route")
        )
        edges = f", {len(graph.edges):,} edges" if len(graph.corners) <= MOST_CORNERS else ""
        sheet.formula(f"walls grown by the body: {len(graph.corners):,} corners{edges}")
        if row != NOBODY:
            sheet.formula(_length_formula(world, row))
        sheet.words(
            "Grown by the mirrored body, obstacles can be passed by a point. "
            "The shortest way bends only at their corners. "
            "Dashes are the part that the agent has yet to plan.",
            EXTRA,
        )

    def ground(self, pen: Pen, shown: Shown) -> None:
        navigator = shown.world.terrain.navigators[self._body(shown)]

        def paint(surface: pygame.Surface, origin: complex, scale: float) -> None:
            _paint_graph(surface, _graph_of(navigator), origin, scale, pen.canvas.px(1.5))

        self._layer.draw(pen, navigator, paint)
        agents = shown.world.agents
        bending = agents.alive & (agents.route[:, 0] != agents.route[:, -1])
        rows = np.flatnonzero(bending & pen.camera.sees(agents.position))[:MOST_ROUTES]
        pen.hairlines(np.column_stack([agents.position[rows], agents.route[rows]]), ROUTE)
        if (row := self._subject(shown)) != NOBODY:
            route = _route(shown.world, row)
            if len(route) > 1:
                for start, end in pairwise(_rest_of_way(navigator, route[-1], agents.goal[row])):
                    pen.dashes(start, end, ROUTE)
                pen.line(route, ROUTE, 2.5)
                for bend in route[1:]:
                    pen.mark("dot", bend, ROUTE, 3)

    def marks(self, pen: Pen, shown: Shown) -> None:
        agents = shown.world.agents
        if (row := agents.row_of(self._followed)) != NOBODY:
            outline = agents.position[row] + _outline(shown.world.rules, agents.body[row])
            pen.hairlines(np.append(outline, outline[0])[None], ROUTE)

    def _body(self, shown: Shown) -> int:
        if self.tab or shown.selected == NOBODY:
            return BODIES.index(self.tab or "small")
        return int(shown.world.agents.body[shown.selected])

    def _subject(self, shown: Shown) -> int:
        """The selected agent if it has this body; else one whose route is of interest."""
        agents = shown.world.agents
        suited = agents.alive & (agents.body == self._body(shown))
        if shown.selected != NOBODY and suited[shown.selected]:
            self._followed = agents.id[shown.selected]
            return shown.selected
        length: Floats = abs(agents.route[:, -1] - agents.position)
        walking = suited & (length > 20) & (agents.speed > 0)
        followed = agents.id == self._followed
        bending = walking & (agents.route[:, 0] != agents.route[:, -1])
        groups = (bending & followed, bending, walking & followed, walking, suited)
        row = next(
            (int(((1 + length) * group).argmax()) for group in groups if group.any()), NOBODY
        )
        self._followed = agents.id[row] if row != NOBODY else NOBODY
        return row


@lru_cache(maxsize=len(BODIES))
def _graph_of(navigator: Navigator) -> Graph:
    corners = from_xy(navigator.corners)
    edges = corners[navigator.edges if len(corners) <= MOST_CORNERS else np.zeros((0, 2), int)]
    rings = [from_xy(ring) for ring in navigator.grown]
    return Graph(rings, corners, edges[abs(edges[:, 1] - edges[:, 0]).argsort()])


def _paint_graph(
    surface: pygame.Surface, graph: Graph, origin: complex, scale: float, width: int
) -> None:
    size = np.array(surface.size)
    ends = as_xy(graph.edges * scale + origin)
    in_view = ((ends.max(axis=1) > 0) & (ends.min(axis=1) < size)).all(axis=1)
    opacity = 36 + 12_000 // (100 + int(in_view.sum()))  # the more edges, the fainter each
    for start, end in ends[in_view][:MOST_EDGES].tolist():
        pygame.draw.line(surface, (*GRAPH, opacity), start, end)
    for ring in graph.rings:
        points = as_xy(ring * scale + origin)
        if ((points.max(axis=0) > 0) & (points.min(axis=0) < size)).all():
            pygame.draw.lines(surface, GROWN, True, points.tolist(), width)


def _route(world: World, row: int) -> Vectors:
    """From the agent through the waypoints that it holds, without their padding."""
    route: Vectors = np.array([world.agents.position[row], *world.agents.route[row]])
    return route.compress(np.append(True, abs(np.diff(route)) > 1))


@lru_cache(maxsize=1)
def _rest_of_way(navigator: Navigator, start: complex, goal: complex) -> Vectors:
    """An agent holds only its next few corners. This is what its navigator will tell it next."""
    path = navigator.path(xy(start), xy(goal)) if start != goal else None
    return from_xy([xy(start)] if path is None else path)


def _length_formula(world: World, row: int) -> str:
    route = _route(world, row)
    if len(route) == 1 or row == world.captain.row:
        return "length = 0: it has no route just now"
    agents = world.agents
    rest = _rest_of_way(world.terrain.navigators[agents.body[row]], route[-1], agents.goal[row])
    lengths = [*abs(np.diff(route)), abs(np.diff(rest)).sum()]
    legs = rounded_parts([float(length) for length in lengths if length >= 1], 0)
    if len(legs) == 1:
        return f"length = {plain(legs[0], 0)}, with its goal in plain sight"
    added = " + ".join(plain(leg, 0) for leg in legs)
    return f"length = {added} = {plain(sum(legs), 0)}; direct {plain(abs(rest[-1] - route[0]), 0)}"


def _outline(rules: Rules, body: int) -> Vectors:
    if BODIES[body] == "ram":
        return from_xy(rules.bodies.ram)
    radius: float = getattr(rules.bodies, BODIES[body], 0)
    return np.asarray(radius * np.exp(2j * np.pi * np.arange(20) / 20), complex)


def _draw_growth(canvas: Canvas, rect: FRect, rules: Rules, body: int) -> None:
    """A sample wall, the mirrored body, and their Minkowski sum."""
    mirrored = -_outline(rules, body)
    hull = shapely.MultiPoint(as_xy((SAMPLE_WALL[:, None] + mirrored).ravel())).convex_hull
    grown = from_xy(shapely.get_coordinates(hull))
    boxes = columns(rect.move_to(height=rect.height - LINE), 3, 14)
    scale = min(
        boxes[0].width / 2 / abs(grown.real).max(), boxes[0].height / 2 / abs(grown.imag).max(), 1
    )

    def shape(box: FRect, outline: Vectors, colour: Colour) -> None:
        canvas.polygon((as_xy(outline) * scale * 0.92 + box.center).tolist(), colour)

    shape(boxes[0], SAMPLE_WALL, theme.FAINT)
    shape(boxes[1], mirrored, ROUTE)
    canvas.circle(boxes[1].center, 2, theme.TEXT)
    shape(boxes[2], grown, blend(GROWN, 0.8))
    shape(boxes[2], SAMPLE_WALL, theme.FAINT)
    for box, label, sign in zip(boxes, ("wall", "body, mirrored", "grown"), "+= ", strict=True):
        canvas.text(label, box.midbottom, SIZE, theme.MUTED, anchor="midtop")
        canvas.text(sign.strip(), (box.right + 7, box.centery), theme.BODY, anchor="center")
