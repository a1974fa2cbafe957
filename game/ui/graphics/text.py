"""Cached text at native pixels, in any script and never read as markup.

Sizes and widths here are pixels. `Canvas` offers the same in interface units.
"""

from bisect import bisect_right
from functools import lru_cache

import pygame

from game.ui.graphics import fonts, theme
from game.ui.graphics.fonts import Face
from game.ui.graphics.theme import Colour

_BASELINE = 1.04  # from the top of the line, over the size


@lru_cache(maxsize=1024)
def render(
    text: str, size: int, colour: Colour = theme.TEXT, face: Face = "regular", outline: int = 0
) -> pygame.Surface:
    """One line, as tall as any other of its size. The surface is shared: do not draw on it."""
    if outline:
        return _outlined(text, size, colour, face, outline)
    line = pygame.Surface((width(text, size, face), round(size * theme.LINE)), pygame.SRCALPHA)
    x = 0
    for run in fonts.runs(text, face):
        font = fonts.load(run.source, size, run.right_to_left)
        if advance := font.size(run.text)[0]:
            top = round(size * _BASELINE) - font.get_ascent()
            letters = font.render(run.text, True, colour)
            if not run.text.isascii():  # some scripts hang low, and must not lose their dots
                top = min(top, line.height - letters.get_bounding_rect().bottom)
            line.blit(letters, (x, top))
            x += advance
    return line


def _outlined(text: str, size: int, colour: Colour, face: Face, outline: int) -> pygame.Surface:
    dark = render(text, size, theme.INK, face)
    line = pygame.Surface(dark.get_rect().inflate(2 * outline, 2 * outline).size, pygame.SRCALPHA)
    centre = pygame.Vector2(outline)
    for angle in range(0, 360, 45 if outline < 3 else 15):
        line.blit(dark, round(centre + pygame.Vector2(outline, 0).rotate(angle)))
    line.blit(render(text, size, colour, face), centre)
    return line


@lru_cache(maxsize=4096)
def width(text: str, size: int, face: Face = "regular") -> int:
    return sum(
        fonts.load(run.source, size, run.right_to_left).size(run.text)[0]
        for run in fonts.runs(text, face)
    )


def _letters_within(text: str, size: int, room: int, face: Face) -> int:
    ends = range(1, len(text) + 1)
    return bisect_right(ends, room, key=lambda end: width(text[:end], size, face))


@lru_cache(maxsize=1024)
def fit(text: str, size: int, room: int, face: Face = "regular") -> str:
    """The text, cut short with an ellipsis if it is wider than the room."""
    if width(text, size, face) <= room:
        return text
    return text[: _letters_within(text, size, room - width("…", size, face), face)].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, size: int, room: int, face: Face = "regular") -> tuple[str, ...]:
    """Lines no wider than the room. A word that is wider by itself, such as a path, is split."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and width(f"{line} {word}", size, face) > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and width(line, size, face) > room:
                cut = max(1, _letters_within(line, size, room, face))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)
