"""Draws the interface: callers give interface units, and the result is sharp native pixels."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import pygame
from pygame import FRect
from pygame.typing import Point

from game.ui.graphics import text as lettering
from game.ui.graphics import theme
from game.ui.graphics.fonts import Face
from game.ui.graphics.sprites import sprite
from game.ui.graphics.theme import Colour

Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright",
    "bottomleft", "midbottom", "bottomright",
]  # fmt: skip

_BAND = 48  # rows of pixels that are kept of what is repeated down the window


def columns(area: FRect, count: int, gap: float = theme.GAP) -> list[FRect]:
    """The area cut into equal parts, side by side."""
    width = (area.width - gap * (count - 1)) / count
    return [FRect(area.x + i * (width + gap), area.y, width, area.height) for i in range(count)]


def stack(area: FRect, height: float = theme.ROW, gap: float = theme.GAP) -> Iterator[FRect]:
    """Rows down from the top of the area, for as long as they are asked for."""
    y = area.y
    while True:
        yield FRect(area.x, y, area.width, height)
        y += height + gap


def flow(area: FRect, widths: Iterable[float], height: float, gap: float = 0) -> list[FRect]:
    """Places from the top left, side by side, wrapping at the area's right edge."""
    places, x, y = [], area.x, area.y
    for width in widths:
        if x > area.x and x + width > area.right:
            x, y = area.x, y + height + gap
        places.append(FRect(x, y, width, height))
        x += width + gap
    return places


def cut(area: FRect, height: float, *, from_bottom: bool = False, gap: float = 12) -> FRect:
    """Takes a strip off the top or the bottom of the area, which shrinks."""
    strip = FRect(area.x, area.bottom - height if from_bottom else area.y, area.width, height)
    area.height -= height + gap
    if not from_bottom:
        area.y += height + gap
    return strip


@lru_cache(maxsize=128)
def _plate(
    size: tuple[int, int], fill: Colour, edge: Colour | None, radius: int, border: int
) -> pygame.Surface:
    """A rounded rectangle. Only the corners need smoothing, so only they are drawn large."""
    plate = pygame.Surface(size, pygame.SRCALPHA)
    whole = plate.fill(fill)
    radius = min(radius, min(size) // 2)
    large = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*(edge or fill)[:3], 0))
    pygame.draw.circle(large, edge or fill, large.get_rect().center, 4 * radius)
    if edge:
        pygame.draw.circle(large, fill, large.get_rect().center, 4 * (radius - border))
        pygame.draw.rect(plate, edge, whole, border)
    disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        here, there = pygame.Rect(0, 0, radius, radius), pygame.Rect(0, 0, radius, radius)
        setattr(here, corner, getattr(whole, corner))
        setattr(there, corner, getattr(disc.get_rect(), corner))
        plate.fill((0, 0, 0, 0), here)
        plate.blit(disc, here, there, pygame.BLEND_RGBA_MAX)
    return plate


@lru_cache(maxsize=1)
def _shade(width: int) -> pygame.Surface:
    """One band of the veil; a whole window of it would be megabytes."""
    shade = pygame.Surface((width, _BAND))
    shade.fill(theme.INK)
    return shade


class Canvas:
    def __init__(self, surface: pygame.Surface, interface_scale: float = 1.0) -> None:
        self.attach(surface, interface_scale)

    def attach(self, surface: pygame.Surface, interface_scale: float) -> None:
        width, height = max(1, surface.width), max(1, surface.height)
        self.surface = surface
        self.scale = interface_scale * min(
            width / theme.DESIGN_SIZE[0], height / theme.DESIGN_SIZE[1]
        )
        """Pixels to the unit."""
        self.area = FRect(0, 0, width / self.scale, height / self.scale)

    def px(self, length: float) -> int:
        """A length in pixels, never less than one."""
        return max(1, round(length * self.scale))

    def pixels(self, rect: FRect) -> pygame.Rect:
        left, top, width, height = rect
        scale = self.scale
        size = round(width * scale) if width > 0 else 0, round(height * scale) if height > 0 else 0
        return pygame.Rect((round(left * scale), round(top * scale)), size)

    @contextmanager
    def clip(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(rect)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def image(self, image: pygame.Surface, at: Point, anchor: Anchor = "center") -> FRect:
        """Places a surface that is already at native pixels, and gives the area that it covers."""
        place, scale = image.get_rect(), self.scale
        setattr(place, anchor, (round(at[0] * scale), round(at[1] * scale)))
        self.surface.blit(image, place)
        return FRect(place.x / scale, place.y / scale, place.w / scale, place.h / scale)

    def picture(self, name: str, at: Point, height: float, anchor: Anchor = "center") -> FRect:
        """A sprite, by name."""
        return self.image(sprite(name, self.px(height)), at, anchor)

    def text(
        self,
        text: str,
        at: Point,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        face: Face = "regular",
        anchor: Anchor = "topleft",
        width: float | None = None,
        outline: float = 0,
    ) -> FRect:
        """One line in any script, names included, cut to `width` with an ellipsis."""
        if width is not None:
            text = lettering.fit(text, self.px(size), self.px(width), face)
        rim = self.px(outline) if outline else 0
        return self.image(lettering.render(text, self.px(size), colour, face, rim), at, anchor)

    def measure(self, text: str, size: float = theme.BODY, face: Face = "regular") -> float:
        return lettering.width(text, self.px(size), face) / self.scale

    def first_to_fit(self, wordings: Iterable[str], width: float, size: float) -> str:
        """Empty if none does."""
        return next((each for each in wordings if self.measure(each, size) <= width), "")

    def wrap(
        self, text: str, width: float, size: float = theme.BODY, face: Face = "regular"
    ) -> tuple[str, ...]:
        return lettering.wrap(text, self.px(size), self.px(width), face)

    def paragraph(
        self,
        text: str,
        area: FRect,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        face: Face = "regular",
        centred: bool = False,
    ) -> FRect:
        """Wrapped to the area's width, down from its top. Gives the area that it took."""
        lines = self.wrap(text, area.width, size, face)
        anchor: Anchor = "midtop" if centred else "topleft"
        for line, row in zip(lines, stack(area, size * theme.LINE, 0), strict=False):
            self.text(line, getattr(row, anchor), size, colour, face=face, anchor=anchor)
        return FRect(area.topleft, (area.width, len(lines) * size * theme.LINE))

    def note(
        self,
        text: str,
        area: FRect,
        anchor: Anchor = "midbottom",
        size: float = theme.SMALL,
        colour: Colour = theme.TEXT,
        edge: Colour | None = None,
    ) -> FRect:
        """Words on a plate of their own size, wrapped and set against a side of the area."""
        margin = (1.8 * size, 0.5 * size)
        lines = self.wrap(text, area.width - margin[0], size)
        width = max(self.measure(line, size) for line in lines)
        plate = FRect(0, 0, width, len(lines) * size * theme.LINE).inflate(margin)
        setattr(plate, anchor, getattr(area, anchor))
        self.box(plate, theme.GLASS, edge, border=1)
        words = plate.inflate(0, -margin[1])
        self.paragraph("\n".join(lines), words, size, colour, centred=True)
        return plate

    def box(
        self,
        rect: FRect,
        fill: Colour,
        edge: Colour | None = None,
        radius: float = theme.RADIUS,
        border: float = 1.5,
    ) -> None:
        place, rim = self.pixels(rect), self.px(max(radius, border))
        # A tall box is a short plate with its middle repeated: whole ones are megabytes to keep.
        size = place.w, min(place.h, 2 * rim + _BAND)
        plate = _plate(size, fill, edge, self.px(radius), self.px(border))
        if plate.height == place.h:
            self.surface.blit(plate, place)
            return
        foot = place.bottom - rim
        self.surface.blit(plate, place, (0, 0, place.w, rim))
        for y in range(place.y + rim, foot, _BAND):
            self.surface.blit(plate, (place.x, y), (0, rim, place.w, min(_BAND, foot - y)))
        self.surface.blit(plate, (place.x, foot), (0, rim + _BAND, place.w, rim))

    def veil(self, darkness: int = 150) -> None:
        """Dims all that has been drawn so far, by so many parts in 255."""
        shade = _shade(self.surface.width)
        shade.set_alpha(darkness)
        self.surface.fblits((shade, (0, y)) for y in range(0, self.surface.height, shade.height))

    def bar(self, rect: FRect, share: float, colour: Colour) -> None:
        self.box(rect, theme.WELL, theme.INK, rect.height / 2, 1)
        self.meter(rect.inflate(-2, -2), share, colour, theme.WELL)

    def meter(self, rect: FRect, share: float, colour: Colour, rest: Colour = theme.RAISED) -> None:
        """A bar with no rim."""
        self.box(rect, rest, radius=rect.height / 2)
        with self.clip(rect.move_to(width=rect.width * share)):
            self.box(rect, colour, radius=rect.height / 2)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        scaled = [pygame.Vector2(point) * self.scale for point in points]
        for start, end in pairwise(scaled):
            pygame.draw.aaline(self.surface, colour, start, end, self.px(width))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        scaled = [pygame.Vector2(point) * self.scale for point in points]
        pygame.draw.polygon(self.surface, colour, scaled)
        pygame.draw.aalines(self.surface, colour, True, scaled)

    def circle(self, at: Point, radius: float, colour: Colour, width: float = 0) -> None:
        centre, rim = pygame.Vector2(at) * self.scale, self.px(width) if width else 0
        pygame.draw.aacircle(self.surface, colour, centre, self.px(radius), rim)

    def badge(self, word: str, at: Point, colour: Colour, anchor: Anchor = "center") -> None:
        pill = FRect(0, 0, max(46, self.measure(word, theme.TINY, "bold") + 16), 19)
        setattr(pill, anchor, at)
        self.box(pill, colour, radius=10)
        self.text(word, pill.center, theme.TINY, theme.INK, face="bold", anchor="center")

    def keycap_width(self, name: str) -> float:
        return max(22, self.measure(name, theme.TINY, "bold") + 12)

    def keycap(self, name: str, at: Point, anchor: Anchor = "midleft") -> FRect:
        """A key or button's name, drawn as the key."""
        cap = FRect(0, 0, self.keycap_width(name), 21)
        setattr(cap, anchor, at)
        self.box(cap.move(0, 2), theme.FAINT, radius=5)
        self.box(cap, theme.TEXT, radius=5)
        self.text(name, cap.center, theme.TINY, theme.INK, face="bold", anchor="center")
        return cap


def blank(width: float, height: float, scale: float) -> Canvas:
    """A clear canvas of so many units, at `scale` pixels to the unit."""
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    canvas = Canvas(pygame.Surface(size, pygame.SRCALPHA))
    canvas.scale, canvas.area = scale, FRect(0, 0, width, height)
    return canvas
