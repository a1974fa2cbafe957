"""The one focus ring, and what the pointer is over: all that the widgets have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect
from pygame.typing import Point

from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.input.gestures import DIRECTIONS, Gesture, Gestures

_BAR = 6  # a scroll bar's width
_WHEEL = 48  # units scrolled for each notch


class FocusCanvas(Canvas):
    """Widgets are drawn anew each frame, between `begin` and `end`, and known by a key."""

    def __init__(
        self, surface: pygame.Surface, play: Callable[[str], None], notify: Callable[[str], None]
    ) -> None:
        super().__init__(surface)
        self.play, self.notify = play, notify
        self.gestures = Gestures()
        self.gesture = Gesture()
        """This frame's gesture, until a widget takes it."""
        self.focus: str | None = None
        self.editing: str | None = None
        """The text field that has the keyboard."""
        self.selections: dict[str, int] = {}
        """Each list's selection when last drawn, so that a new one is scrolled to."""
        self._navigable = True
        self._dragged: str | None = None
        self.places: dict[str, FRect] = {}
        """Where each of this frame's widgets is, by key."""
        self._covered: list[pygame.Rect] = []
        self._scrolled: dict[str, float] = {}
        self._revealed: str | None = None

    def reset(self, focus: str | None = None) -> None:
        """Forgets what was going on, as when the scene changes."""
        self.gestures.clear()
        self.gesture = Gesture()
        self.focus, self.editing, self._dragged, self._revealed = focus, None, None, None

    def begin(self, seconds: float, *, navigable: bool) -> None:
        self._navigable = navigable
        self.gesture = self.gestures.next(seconds)
        if not (navigable or self.editing or self.gesture.name in ("click", "wheel", "back")):
            self.gesture = Gesture()
        self.places, self._covered = {}, []

    def end(self) -> None:
        if not self.gestures.mouse_down:
            self._dragged = None
        if self.editing not in self.places or self.editing != self.focus:
            self.editing = None
        if not (self._navigable and self.places):
            return
        keys = list(self.places)
        if self.focus not in self.places:
            self.focus = keys[0]
        before = self.focus
        if turn := self.take("next") - self.take("previous"):
            self.focus = keys[(keys.index(before) + turn) % len(keys)]
        elif self.gesture.name in DIRECTIONS:
            self.focus = self._neighbour(before, DIRECTIONS[self.gesture.name])
        if self.focus != before:
            self.play("focus")

    @property
    def mouse(self) -> pygame.Vector2:
        """The pointer in units; on the frame of a click, where the click was."""
        return pygame.Vector2(self._mouse_pixel) / self.scale

    @property
    def _mouse_pixel(self) -> Point:
        return self.gesture.at if self.gesture.name == "click" else self.gestures.mouse

    @property
    def wants_mouse(self) -> bool:
        """Whether the pointer is the interface's, so that the world should ignore it."""
        mouse = self._mouse_pixel
        return self._dragged is not None or any(r.collidepoint(mouse) for r in self._covered)

    def take(self, *names: str) -> bool:
        """Uses up this frame's gesture, if it is one of these."""
        if self.gesture.name not in names:
            return False
        self.gesture = Gesture()
        return True

    def over(self, rect: FRect) -> bool:
        mouse = self._mouse_pixel
        return self.surface.get_clip().collidepoint(mouse) and self.pixels(rect).collidepoint(mouse)

    def hovered(self, rect: FRect) -> bool:
        """Like `over`, but not while keys or a pad are in use."""
        return self.gestures.pointing and self.over(rect)

    def panel(self, rect: FRect, fill: theme.Colour = theme.PANEL) -> FRect:
        """A framed board that keeps clicks from the world. Gives the room inside it."""
        self._covered.append(self._visible(rect))
        self.box(rect, fill, theme.EDGE, theme.RADIUS * 1.5, 2)
        return rect.inflate(-2 * theme.PAD, -2 * theme.PAD)

    def focusable(self, key: str, rect: FRect) -> bool:
        """Enters a widget in the ring, and draws the ring on it. True if it has the focus."""
        self.places[key] = rect
        self._covered.append(self._visible(rect))
        if self._clicked(rect):
            self.focus = key
        if self.focus == key and self._navigable and not self.gestures.pointing:
            self.box(rect.inflate(7, 7), (*theme.TEXT, 0), theme.TEXT, theme.RADIUS + 3, 2)
        return self.focus == key

    def pressed(self, key: str, rect: FRect) -> bool:
        """Makes any area a button: true when it is clicked, or accepted while it has the focus."""
        accepted = self.focusable(key, rect) and self.take("accept", "space")
        if accepted or (self._clicked(rect) and self.take("click")):
            self.play("click")
            return True
        return False

    def drag(self, key: str, rect: FRect) -> pygame.Vector2 | None:
        """The pointer, for as long as a press that began in the area is held."""
        mouse = self.mouse
        if self.over(rect) and self.take("click"):
            self._dragged = key
        return mouse if self._dragged == key else None

    @contextmanager
    def scroll(
        self, key: str, rect: FRect, height: float, show: tuple[float, float] | None = None
    ) -> Iterator[FRect]:
        """Clips to `rect`, and gives the area of content that is `height` tall, scrolled.

        It follows the focus. `show` is a stretch of the content, top and bottom, to bring to view.
        """
        spare = max(0.0, height - rect.height)
        offset = self._scrolled.get(key, 0.0)
        notches = self.gesture.amount
        if spare and self.over(rect) and self.take("wheel"):
            offset -= notches * _WHEEL
        track = FRect(rect.right - _BAR, rect.y, _BAR, rect.height)
        thumb = max(24.0, rect.height * rect.height / max(height, rect.height, 1))
        if spare and (mouse := self.drag(f"{key} bar", track.inflate(8, 0))) is not None:
            offset = spare * (mouse.y - rect.y - thumb / 2) / max(1.0, rect.height - thumb)
        if show:
            offset = min(max(offset, show[1] - rect.height), show[0])
        offset = min(max(offset, 0.0), spare)
        if spare:
            self.box(track, theme.WELL)
            top = rect.y + (rect.height - thumb) * offset / spare
            self.box(FRect(track.x, top, _BAR, thumb), theme.EDGE)
        outside = set(self.places)
        with self.clip(rect.inflate(8, 0)):
            yield FRect(rect.x, rect.y - offset, rect.width - (2 * _BAR if spare else 0), height)
        if self.focus in self.places.keys() - outside and self.focus != self._revealed:
            place, self._revealed = self.places[self.focus].inflate(0, 8), self.focus
            offset += min(place.top - rect.top, max(0.0, place.bottom - rect.bottom))
        self._scrolled[key] = offset

    def _clicked(self, rect: FRect) -> bool:
        return self.gesture.name == "click" and self.over(rect)

    def _visible(self, rect: FRect) -> pygame.Rect:
        return self.pixels(rect).clip(self.surface.get_clip())

    def _neighbour(self, key: str, direction: tuple[int, int]) -> str:
        """The nearest widget that way, preferring those in line, and then the earliest."""
        here = self.places[key]
        costs = {}
        for other, there in self.places.items():
            apart_x = max(there.left - here.right, here.left - there.right)
            apart_y = max(there.top - here.bottom, here.top - there.bottom)
            along, across = (apart_x, apart_y) if direction[0] else (apart_y, apart_x)
            if along > -1 and (pygame.Vector2(there.center) - here.center).dot(direction) > 0:
                costs[other] = round(along + 3 * max(0.0, across))
        return min(costs, key=costs.__getitem__, default=key)
