"""The game's SVG pictures, rasterised at the size they are drawn.

In a picture that stands in the world, (0, 0) is where it meets the ground and `height` is in world
units. Groups with a `class` are parts that move; those with `opacity="0"` show when asked for.
"""

import io
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pygame
from pygame import FRect, Surface

from game.store.folders import ASSETS

FALLBACK = "unknown"
CRACKS = ("crack-1", "crack-2", "crack-3")


class Artwork(NamedTuple):
    markup: str
    """SVG elements, in world units."""
    box: FRect

    def showing(self, parts: Iterable[str]) -> Artwork:
        markup = self.markup
        for part in parts:
            markup = markup.replace(f'class="{part}" opacity="0"', f'class="{part}"')
        return Artwork(markup, self.box)

    def moving(self, transforms: dict[str, str]) -> Artwork:
        """With an SVG transform on each named part that it has."""
        markup = self.markup
        for part, transform in transforms.items():
            markup = markup.replace(f'class="{part}"', f'transform="{transform}"')
        return Artwork(markup, self.box)


@cache
def catalogue() -> dict[str, Path]:
    """Every sprite's file, by name."""
    return {path.stem: path for path in sorted((ASSETS / "sprites").rglob("*.svg"))}


@lru_cache(maxsize=256)
def artwork(name: str) -> Artwork:
    """The named picture.

    A name with no file gets the stand-in for its family (`shield_unknown` for `shield_oak`), or
    else a hooded stranger, so that whatever a user's rules add can be seen.
    """
    files = catalogue()
    path = files.get(name) or files.get(f"{name.partition('_')[0]}_{FALLBACK}") or files[FALLBACK]
    text = path.read_text(encoding="utf-8")
    root = ElementTree.fromstring(text)
    view_box = [float(number) for number in root.attrib["viewBox"].split()]
    unit = float(root.attrib["height"]) / view_box[3]
    elements = text[text.index(">", text.index("<svg")) + 1 : text.rindex("</svg>")]
    box = FRect([number * unit for number in view_box])
    return Artwork(f'<g transform="scale({unit})">{elements}</g>', box)


def rasterise(markup: str, pixels: pygame.Rect, scale: float) -> Surface:
    """The part of a drawing that falls in `pixels` once it is multiplied by `scale`."""
    document = (
        f'<svg width="{pixels.w}" height="{pixels.h}">'
        f'<g transform="translate({-pixels.x} {-pixels.y}) scale({scale:.8f})"'
        f' stroke-linejoin="round" stroke-linecap="round">{markup}</g></svg>'
    )
    loaded = pygame.image.load(io.BytesIO(document.encode()), "drawing.svg")
    # This is the byte order that blits fastest; `convert_alpha` would need a display.
    return pygame.image.frombytes(pygame.image.tobytes(loaded, "BGRA"), loaded.size, "BGRA")


@lru_cache(maxsize=256)
def sprite(name: str, height: int, parts: tuple[str, ...] = ()) -> Surface:
    """The named picture, `height` pixels tall. It is shared, so copy it before changing it."""
    markup, box = artwork(name).showing(parts)
    height = max(height, 1)
    scale = height / box.h
    moved = f'<g transform="translate({-box.x} {-box.y})">{markup}</g>'
    return rasterise(moved, pygame.Rect(0, 0, max(round(box.w * scale), 1), height), scale)


def cracks(wear: float) -> tuple[str, ...]:
    """The cracks to show in a shield or gate, from new (0) to broken (1)."""
    return CRACKS[: max(math.floor(wear * (len(CRACKS) + 1) + 0.3), 0)]


def shield_sprite(name: str, height: int, wear: float = 0.0) -> Surface:
    return sprite(f"shield_{name}", height, cracks(wear))
