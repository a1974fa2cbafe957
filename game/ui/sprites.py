"""The game's SVG pictures, rasterised at the size they are drawn."""

from functools import cache, lru_cache
from pathlib import Path

import pygame

from game.store.folders import ASSETS

FALLBACK = "unknown"


@cache
def catalogue() -> dict[str, Path]:
    """Every sprite's file, by name."""
    return {path.stem: path for path in sorted((ASSETS / "sprites").rglob("*.svg"))}


@lru_cache(maxsize=256)
def sprite(name: str, height: int) -> pygame.Surface:
    """The named picture, `height` pixels tall. It is shared, so copy it before changing it.

    A name with no file gets the stand-in for its family (`shield_unknown` for `shield_oak`), or
    else a hooded stranger, so that whatever a user's rules add can be seen.
    """
    files = catalogue()
    family = f"{name.partition('_')[0]}_{FALLBACK}"
    path = files.get(name) or files.get(family) or files[FALLBACK]
    height = max(height, 2)
    # The loader keeps the proportions, so a generous width leaves the height to decide.
    loaded = pygame.image.load_sized_svg(path, (16 * height, height))
    # A new surface has the byte order that blits fastest, and needs no display.
    picture = pygame.Surface(loaded.size, pygame.SRCALPHA)
    picture.blit(loaded)
    return picture
