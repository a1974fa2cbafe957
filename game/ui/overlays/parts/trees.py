"""Draws a recorded search: what was examined, what was pruned, and the line that was chosen."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pygame
from pygame import FRect

from game.core.mechanics.search import Node
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.theme import blend
from game.ui.graphics.words import plain
from game.ui.overlays.parts.marks import Key, draw_mark
from game.ui.overlays.parts.sheet import LINE, SIZE

PRUNED = blend(theme.BAD, 0.4)
LEGEND: tuple[Key, ...] = (
    ("line", theme.GOLD, "chosen"),
    ("line", theme.MUTED, "examined"),
    ("cross", theme.BAD, "pruned"),
)
FINEST = 4  # pixels: the branches of a narrower node would only smudge together
TAPER = 0.72  # each level is this much shorter than the one above, which has more to say


def value_of(node: Node[Any]) -> str:
    """A node's value, with ≤ or ≥ if pruning left only a limit."""
    return "" if node.value is None else node.bound.strip("=") + plain(node.value, 1)


def nodes_along(root: Node[Any], line: Sequence[object]) -> list[Node[Any]]:
    """The root, and then the node of each state in a search's line."""
    nodes = [root]
    for state in line:
        nodes.append(next(child for child in nodes[-1].children if child.state is state))
    return nodes


def draw_tree(
    canvas: Canvas,
    rect: FRect,
    chosen: Sequence[Node[Any]],
    label: Callable[[Node[Any]], str] = value_of,
) -> None:
    """`chosen` runs from the root down. A node shares its width equally among its children."""
    canvas.surface.fill(theme.WELL, canvas.pixels(rect))
    rect = rect.inflate(-8, -LINE - 6)
    drops = np.cumsum([0, *TAPER ** np.arange(max(_depth(chosen[0]), 1))])
    levels = (rect.top + rect.height * drops / drops[-1]).tolist()
    places: list[tuple[Node[Any], int, float, float]] = []
    surface, scale = canvas.surface, canvas.scale
    on_line = {id(node) for node in chosen}

    def branch(node: Node[Any], level: int, left: float, width: float) -> None:
        places.append((node, level, left + width / 2, width))
        top = ((left + width / 2) * scale, levels[level] * scale)
        if node.pruned:
            foot = rect.bottom * scale
            wedge = [top, (left * scale, foot), ((left + width) * scale, foot)]
            pygame.draw.polygon(surface, PRUNED, wedge)
        for place, child in enumerate(node.children):
            if width * scale < FINEST and id(child) not in on_line:
                continue
            share = width / len(node.children)
            end = ((left + (place + 0.5) * share) * scale, levels[level + 1] * scale)
            pygame.draw.aaline(surface, theme.BAD if child.pruned else theme.MUTED, top, end)
            branch(child, level + 1, left + place * share, share)

    branch(chosen[0], 0, rect.left, rect.width)
    line = [(x, levels[level]) for node, level, x, _ in places if id(node) in on_line]
    canvas.line(line, theme.GOLD, 2.5)
    raised = True
    for node, level, x, width in places:
        at = (x, levels[level])
        if node.pruned and width >= 8:
            draw_mark(canvas, "cross", at, theme.BAD, 3)
        elif width >= 27 and (level == 0 or levels[level] - levels[level - 1] > LINE):
            lit = id(node) in on_line
            text = label(node)
            chip = FRect(0, 0, min(canvas.measure(text, SIZE) + 6, width - 1), LINE - 1)
            if chip.width >= width - 2 and levels[level] - levels[level - 1] > 2 * LINE:
                at, raised = (x, at[1] + (-8 if raised else 8)), not raised  # too tight for one row
            if canvas.measure(text, SIZE) <= width:
                canvas.box(chip.move_to(center=at), theme.GOLD if lit else theme.RAISED, radius=4)
                canvas.text(text, at, SIZE, theme.INK if lit else theme.TEXT, anchor="center")


def _depth(node: Node[Any]) -> int:
    return max((1 + _depth(child) for child in node.children), default=0)
