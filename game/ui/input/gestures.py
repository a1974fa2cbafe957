"""Turns mouse, keyboard and gamepad events into the few gestures that menus understand."""

from collections import deque
from typing import NamedTuple

import pygame

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_KEYS = {
    pygame.K_LEFT: "left", pygame.K_RIGHT: "right", pygame.K_UP: "up", pygame.K_DOWN: "down",
    pygame.K_RETURN: "accept", pygame.K_KP_ENTER: "accept", pygame.K_SPACE: "space",
    pygame.K_ESCAPE: "back", pygame.K_TAB: "next", pygame.K_BACKSPACE: "erase",
    pygame.K_PAGEUP: "page_up", pygame.K_PAGEDOWN: "page_down",
    pygame.K_HOME: "home", pygame.K_END: "end",
}  # fmt: skip
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "accept",
    pygame.CONTROLLER_BUTTON_B: "back",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "page_up",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "page_down",
}
_STICK = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
_STICK_PUSHED, _STICK_RELEASED = 20_000, 12_000  # of 32,767; apart, so that a tremor is one push
_REPEATING = {*DIRECTIONS, "erase", "page_up", "page_down"}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.07  # seconds


def _is_paste(event: pygame.Event) -> bool:
    """Ctrl or Command, with V or, on a layout with no Latin letters, the key in V's place."""
    latin = 0 < event.key < 0x250
    is_v = event.key == pygame.K_v if latin else event.scancode == pygame.KSCAN_V
    # Windows reports AltGr as Ctrl and Alt, and AltGr+V types a letter on some layouts.
    return bool(is_v and event.mod & _COMMAND and not event.mod & pygame.KMOD_ALT)


class Gesture(NamedTuple):
    name: str = ""
    """A direction, a value of the tables above, or previous, click, text, paste or wheel."""
    at: tuple[float, float] = (0, 0)
    """A click's place, in pixels."""
    text: str = ""
    amount: float = 0
    from_pad: bool = False


class Gestures:
    """A queue that gives one gesture a frame, so that a slow frame loses and reorders nothing."""

    def __init__(self) -> None:
        self.mouse = (-1.0, -1.0)
        self.mouse_down = False
        self.pointing = True
        """Whether the mouse was used more lately than keys or a pad."""
        self.composing = ""
        """What an input method has not yet committed."""
        self._queue: deque[Gesture] = deque()
        self._held = Gesture()
        self._until_repeat = 0.0
        self._leaning: dict[int, str] = {}

    def clear(self) -> None:
        self._queue.clear()
        self._held, self.mouse_down, self.composing = Gesture(), False, ""

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self.mouse, self.pointing = event.pos, True
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.mouse, self.mouse_down, self.pointing = event.pos, True, True
                self._queue.append(Gesture("click", event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.mouse_down = False
            case pygame.MOUSEWHEEL:
                self._queue.append(Gesture("wheel", amount=event.y))
            case pygame.TEXTINPUT:
                self.composing = ""
                self._queue.append(Gesture("text", text=event.text))
            case pygame.TEXTEDITING:
                self.composing = event.text
            case pygame.KEYDOWN if _is_paste(event):
                self._queue.append(Gesture("paste"))
            case pygame.KEYDOWN if event.key in _KEYS and not self.composing:
                backwards = event.key == pygame.K_TAB and event.mod & pygame.KMOD_SHIFT
                self._press(Gesture("previous" if backwards else _KEYS[event.key]))
            case pygame.KEYUP:
                self._release(_KEYS.get(event.key))
            case pygame.CONTROLLERBUTTONDOWN if event.button in _PAD_BUTTONS:
                self._press(Gesture(_PAD_BUTTONS[event.button], from_pad=True))
            case pygame.CONTROLLERBUTTONUP:
                self._release(_PAD_BUTTONS.get(event.button))
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                self._lean(event.axis, event.value)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._held = Gesture()

    def next(self, seconds: float) -> Gesture:
        if self._queue:
            return self._queue.popleft()
        self._until_repeat -= seconds
        if self._until_repeat > 0:
            return Gesture()
        self._until_repeat = _REPEAT_EVERY
        return self._held

    def _press(self, gesture: Gesture) -> None:
        self.pointing = False
        self._queue.append(gesture)
        self._held = gesture if gesture.name in _REPEATING else Gesture()
        self._until_repeat = _REPEAT_AFTER

    def _release(self, name: str | None) -> None:
        if name == self._held.name:
            self._held = Gesture()

    def _lean(self, axis: int, value: int) -> None:
        if abs(value) < _STICK_RELEASED:
            self._release(self._leaning.pop(axis, None))
        elif abs(value) > _STICK_PUSHED and self._leaning.get(axis) != _STICK[axis][value > 0]:
            self._leaning[axis] = _STICK[axis][value > 0]
            self._press(Gesture(self._leaning[axis], from_pad=True))
