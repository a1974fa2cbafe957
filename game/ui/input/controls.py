"""What is held on the keyboard, mouse and gamepads, read through the player's bindings."""

import sys
from collections.abc import Mapping

import pygame
from pygame._sdl2 import controller

from game.core.sim.commands import Command
from game.store.settings import LEFT_TRIGGER, MOUSE, PAD, RIGHT_TRIGGER, UNBOUND, Action

Bindings = Mapping[Action, tuple[int, int, int]]

LABELS: dict[Action, str] = {
    "up": "Move up", "down": "Move down", "left": "Move left", "right": "Move right",
    "strike": "Strike", "block": "Block (hold)", "dash": "Dash", "banner": "Plant the banner",
    "take": "Take a shield", "use_shield": "The shield's move", "council": "Hear the council",
    "inspect": "Inspect an agent", "pause": "Pause", "help": "Help",
    "screenshot": "Screenshot", "fullscreen": "Fullscreen",
}  # fmt: skip
OVERLAY_KEYS = range(pygame.KSCAN_1, pygame.KSCAN_0 + 1)

_AXIS_RANGE = 32767
_DEAD_ZONE = 0.25
_TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: LEFT_TRIGGER,
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: RIGHT_TRIGGER,
}
_TRIGGER_PULLED, _TRIGGER_RELEASED = 0.4, 0.25
_WHEEL = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
_MOUSE_NAMES = {1: "Left click", 2: "Middle click", 3: "Right click"}
_PAD_NAMES = dict(enumerate([
    "A", "B", "X", "Y", "Back", "Guide", "Start", "LS click", "RS click", "LB", "RB",
    "Pad up", "Pad down", "Pad left", "Pad right",
])) | {LEFT_TRIGGER - PAD: "LT", RIGHT_TRIGGER - PAD: "RT"}  # fmt: skip
_LETTERLESS = 1 << 30  # SDL's keycode for a key that types nothing is its scancode with this bit
_LAST_LETTER = 0x1200  # no keyboard's own letters lie further into Unicode
_SCANCODES = 512


def delete_keys() -> tuple[int, ...]:
    """A Mac's key marked Delete stands where others have Backspace, and most have no other."""
    on_mac = sys.platform == "darwin"
    return (pygame.KSCAN_DELETE, pygame.KSCAN_BACKSPACE) if on_mac else (pygame.KSCAN_DELETE,)


class Controls:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.on_pad = False
        """Whether a pad was used last, so that hints name its buttons."""
        self.pointer: complex | None = None
        """The mouse in pixels, while it is what aims."""
        self._held: set[int] = set()
        self._tapped: set[int] = set()
        self._axes: dict[int, float] = {}
        self._pads: list[controller.Controller] = []
        self._key_names: dict[int, str] = {}

    def clear(self) -> None:
        self._held.clear()
        self._tapped.clear()
        self._axes.clear()

    def handle(self, event: pygame.Event) -> int:
        """Notes the event. Gives the code of the button that it pressed, or UNBOUND."""
        match event.type:
            case pygame.KEYDOWN:
                return self._press(event.scancode)
            case pygame.KEYUP:
                self._held.discard(event.scancode)
            case pygame.MOUSEMOTION:
                self.pointer, self.on_pad = complex(*event.pos), False
            case pygame.MOUSEBUTTONDOWN if event.button not in _WHEEL:
                self.pointer = complex(*event.pos)
                return self._press(MOUSE + event.button)
            case pygame.MOUSEBUTTONUP:
                self._held.discard(MOUSE + event.button)
            case pygame.CONTROLLERBUTTONDOWN:
                return self._press(PAD + event.button)
            case pygame.CONTROLLERBUTTONUP:
                self._held.discard(PAD + event.button)
            case pygame.CONTROLLERAXISMOTION:
                return self._tilt(event.axis, event.value / _AXIS_RANGE)
            case pygame.CONTROLLERDEVICEADDED | pygame.CONTROLLERDEVICEREMOVED:
                self._find_pads()
            case pygame.KEYMAPCHANGED:
                self._key_names = {}
        return UNBOUND

    def action(self, code: int) -> Action | None:
        bound = (action for action, codes in self.bindings.items() if code in codes)
        return next(bound, None) if code != UNBOUND else None

    def ignore(self, code: int) -> None:
        """Takes back a press that was meant for something other than the captain."""
        self._held.discard(code)
        self._tapped.discard(code)

    def command(self, towards_pointer: complex) -> Command:
        """One tick's command. A press shorter than a tick still counts, once."""
        tapped = {self.action(code) for code in self._tapped}
        held = tapped | {self.action(code) for code in self._held}
        self._tapped.clear()
        keys = complex(("right" in held) - ("left" in held), ("down" in held) - ("up" in held))
        return Command(
            move=keys or rounded(self._stick(pygame.CONTROLLER_AXIS_LEFTX)),
            aim=rounded(self._stick(pygame.CONTROLLER_AXIS_RIGHTX) or towards_pointer),
            strike="strike" in held,
            block="block" in held,
            dash="dash" in tapped,
            banner="banner" in held,
            take="take" in tapped,
            use_shield="use_shield" in tapped,
        )

    def name(self, code: int) -> str:
        """What is printed on the button, in the keyboard's present layout."""
        if code >= PAD:
            return _PAD_NAMES.get(code - PAD, f"Button {code - PAD}")
        if code >= MOUSE:
            return _MOUSE_NAMES.get(code - MOUSE, f"Mouse {code - MOUSE}")
        if code in delete_keys():
            return "Delete"
        self._key_names = self._key_names or _key_names()
        return self._key_names.get(code, f"Key {code}") if code != UNBOUND else "–"

    def hint(self, action: Action) -> str:
        """The name of the action's button on whatever the player is using."""
        first, second, pad = self.bindings[action]
        no_mouse = self.pointer is None and first >= MOUSE
        choices = (pad if self.on_pad else UNBOUND, second if no_mouse else first, first, second)
        return self.name(next((code for code in choices if code != UNBOUND), UNBOUND))

    def _press(self, code: int) -> int:
        self._held.add(code)
        self._tapped.add(code)
        self.on_pad = code >= PAD
        if self.on_pad or (code < MOUSE and self._has_left_the_mouse(code)):
            self.pointer = None
        return code

    def _has_left_the_mouse(self, key: int) -> bool:
        # Striking by key when the mouse could have done it means that no hand is on the mouse.
        action = self.action(key)
        return action in ("strike", "block") and any(
            MOUSE <= code < PAD for code in self.bindings[action]
        )

    def _tilt(self, axis: int, value: float) -> int:
        self._axes[axis] = value
        if abs(value) > 2 * _DEAD_ZONE:
            self.on_pad, self.pointer = True, None
        if trigger := _TRIGGERS.get(axis):
            if value > _TRIGGER_PULLED and trigger not in self._held:
                return self._press(trigger)
            if value < _TRIGGER_RELEASED:
                self._held.discard(trigger)
        return UNBOUND

    def _stick(self, x_axis: int) -> complex:
        lean = complex(self._axes.get(x_axis, 0), self._axes.get(x_axis + 1, 0))
        if abs(lean) <= _DEAD_ZONE:
            return 0j
        return lean / abs(lean) * min(1, (abs(lean) - _DEAD_ZONE) / (0.9 - _DEAD_ZONE))

    def _find_pads(self) -> None:
        self._axes.clear()
        self._held = {code for code in self._held if code < PAD}
        controller.init()
        try:
            # A pad sends events only for as long as it is held open.
            found = filter(controller.is_controller, range(controller.get_count()))
            self._pads = [controller.Controller(index) for index in found]
        except pygame.error:  # unplugged again already, so another event is on its way
            self._pads = []


def rebound(bindings: Bindings, action: Action, slot: int, code: int) -> Bindings:
    """The bindings with one changed. Whatever had that button gets the old one in exchange."""
    old = bindings[action][slot]
    changed = {
        name: [old if held == code != UNBOUND else held for held in codes]
        for name, codes in bindings.items()
    }
    changed[action][slot] = code
    return {name: (first, second, pad) for name, (first, second, pad) in changed.items()}


def _key_names() -> dict[int, str]:
    # pygame cannot name a scancode, but this wrapper looks keycodes up by theirs.
    scancode_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    keycodes = [*range(_LETTERLESS, _LETTERLESS + _SCANCODES), *range(_LAST_LETTER, 0, -1)]
    names = {int(scancode_of[key]): key for key in keycodes}
    return {code: pygame.key.name(key, use_compat=False) for code, key in names.items()}


def rounded(way: complex) -> complex:
    """Finer than any hand. Every command is recorded, and further digits would not compress."""
    return complex(round(way.real * 1024), round(way.imag * 1024)) / 1024
