"""The player's preferences, and the file that keeps them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.core.rules.tables import Table, as_table, merge
from game.core.rules.validation import validated
from game.store.errors import UserError
from game.store.folders import data_folder
from game.store.outputs import write_atomically
from game.store.toml_files import edited, table_in, text_to_edit

VERSION = 1
_FRESH = f"version = {VERSION}\n"
SMALLEST_SCALE, LARGEST_SCALE = 0.75, 1.25

# One number names any button: a key's USB scancode, which is its place on the keyboard whatever
# the layout, or MOUSE or PAD plus SDL's number for the button.
UNBOUND, MOUSE, PAD = 0, 1000, 2000
LEFT_TRIGGER, RIGHT_TRIGGER = PAD + 100, PAD + 101

Action = Literal[
    "up", "down", "left", "right", "strike", "block", "dash", "banner", "take", "use_shield",
    "council", "inspect", "pause", "help", "screenshot", "fullscreen",
]  # fmt: skip
Code = Annotated[int, Meta(ge=UNBOUND, le=RIGHT_TRIGGER)]
Share = Annotated[float, Meta(ge=0, le=1)]

DEFAULT_BINDINGS: dict[Action, tuple[int, int, int]] = {
    "up": (26, 82, PAD + 11),  # W, the arrow, the D-pad
    "down": (22, 81, PAD + 12),
    "left": (4, 80, PAD + 13),
    "right": (7, 79, PAD + 14),
    "strike": (MOUSE + 1, 13, RIGHT_TRIGGER),  # J
    "block": (MOUSE + 3, 14, LEFT_TRIGGER),  # K
    "dash": (44, UNBOUND, PAD + 0),  # Space, A
    "banner": (20, UNBOUND, PAD + 3),  # Q, Y
    "take": (8, UNBOUND, PAD + 2),  # E, X
    "use_shield": (21, UNBOUND, PAD + 9),  # R, the left shoulder
    "council": (10, UNBOUND, PAD + 8),  # G, the right stick pressed in
    "inspect": (9, MOUSE + 2, PAD + 10),  # F, the right shoulder
    "pause": (19, UNBOUND, PAD + 6),  # P, Start
    "help": (58, 11, PAD + 4),  # F1, H, Back
    "screenshot": (69, UNBOUND, UNBOUND),  # F12
    "fullscreen": (68, UNBOUND, UNBOUND),  # F11
}
# A file may be older than these actions, and have given their buttons to others. They then take
# spares, which the sandbox does not use.
_LATER_ACTIONS: tuple[Action, ...] = ("use_shield", "council")
SPARE_KEYS = (28, 12, 15, 16, 225, 51, 52, 49, 53, *range(59, 68), *range(89, 99))  # Y, I, L, M…
_SPARE_BUTTONS = (PAD + 7, PAD + 10, PAD + 2, PAD + 3, PAD + 0, LEFT_TRIGGER, RIGHT_TRIGGER)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    fullscreen: bool = False
    interface_scale: Annotated[float, Meta(ge=SMALLEST_SCALE, le=LARGEST_SCALE)] = 1.0
    reduced_shake: bool = False
    reduced_flashing: bool = False
    effects_volume: Share = 0.8
    ambience_volume: Share = 0.6
    music_volume: Share = 0.5
    prompts_seen: tuple[str, ...] = ()
    bindings: dict[Action, tuple[Code, Code, Code]] = field(default_factory=DEFAULT_BINDINGS.copy)
    """For each action, two keys or mouse buttons, and a pad's button."""


class SettingsFile:
    """Holds the current settings. A file that cannot be read is never written over."""

    def __init__(self, *, on_disk: bool = True) -> None:
        """Without `on_disk`, the settings are the defaults, and are never saved."""
        self.path = data_folder() / "settings.toml"
        self.on_disk = on_disk
        self.trouble: str | None = None
        """Why the file could not be read or saved, in words to show."""
        self.current = Settings()
        try:
            if on_disk:
                with table_in(self.path, text_to_edit(self.path, _FRESH)) as table:
                    self.current = _settings_in(table)
        except UserError as error:
            self.trouble = f"{error} Until it is mended or deleted, settings are not saved."
        self._saved = self.current

    def change(self, **changes: Any) -> None:
        self.current = validated(merge(as_table(self.current), changes), Settings)

    def save(self) -> None:
        """Writes what has changed over the file as it is now. Raises UserError, once, if it cannot.

        Changes that could not be saved are tried again at each later call.
        """
        if not self.on_disk or self.current == self._saved:
            return
        try:
            self._write()
        except UserError as error:
            told, self.trouble = self.trouble, self.trouble or str(error)
            if not told:
                raise
        else:
            self._saved, self.trouble = self.current, None

    def _write(self) -> None:
        text = text_to_edit(self.path, _FRESH)
        old, new = as_table(self._saved), as_table(self.current)
        with table_in(self.path, text) as table:
            held, seen = _settings_in(table), self.current.prompts_seen
            if seen != self._saved.prompts_seen:  # another window may have shown other hints
                known = {*seen, *self._saved.prompts_seen}
                new["prompts_seen"] += tuple(p for p in held.prompts_seen if p not in known)
            if old["bindings"] != new["bindings"]:  # write spares too, or they could move again
                old["bindings"] |= {name: DEFAULT_BINDINGS[name] for name in _unstated(table)}
            text = edited(text, old, new)
        write_atomically(self.path, text)


def _settings_in(table: Table) -> Settings:
    # Checked first: a later version's keys would be reported as misspelt.
    if isinstance(version := table.get("version"), int) and version > VERSION:
        raise UserError(
            f"version is {version}, and this Shieldfall reads version {VERSION}. Update the game."
        )
    settings = validated(merge(as_table(Settings()), table), Settings)
    bindings = dict(settings.bindings)
    for action in _unstated(table):
        taken = {code for other in bindings if other != action for code in bindings[other]}
        key, second, button = bindings[action]
        key = next((code for code in (key, *SPARE_KEYS) if code not in taken), UNBOUND)
        button = next((code for code in (button, *_SPARE_BUTTONS) if code not in taken), UNBOUND)
        bindings[action] = (key, second, button)
    return replace(settings, bindings=bindings)


def _unstated(table: Table) -> list[Action]:
    return [action for action in _LATER_ACTIONS if action not in table.get("bindings", ())]
