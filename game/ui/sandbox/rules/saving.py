"""Saves the changed rules to a file, or opens one. Nothing is overwritten or dropped unasked."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import pygame
from pygame import FRect

from game.store.errors import UserError
from game.store.folders import data_folder
from game.ui.app import Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import counted
from game.ui.sandbox.parts import chips
from game.ui.sandbox.session import Session
from game.ui.widgets import Ui

_FIELD = "file"
_MOST_OFFERED = 4


def rules_folder() -> Path:
    return data_folder() / "rules"


class FileScene(Scene):
    """With `leave`, it stands between unsaved changes and the way out."""

    def __init__(self, session: Session, leave: Callable[[], None] | None = None) -> None:
        super().__init__(session.app)
        self.session, self.leave = session, leave
        self._behind = session.app.surface.copy()
        self._saved = _saved_names()
        fresh = (name for n in count(1) if (name := f"rules-{n}") not in self._saved)
        self.name = _name_of(session.book.path) if session.book.path else next(fresh)
        self.trouble = ""
        self._asking = ""
        """The button that must be pressed again, because it would lose something."""
        self.first_focus = "Save"

    @property
    def path(self) -> Path:
        """A bare name is a file in the data folder."""
        typed = self.name.strip().strip('"')
        typed += "" if typed.lower().endswith(".toml") else ".toml"
        return rules_folder() / Path(typed).expanduser()

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(pygame.transform.scale(self._behind, ui.surface.size))
        ui.veil()
        body = ui.panel(FRect(0, 0, 600, 330).move_to(center=ui.area.center))
        title = "Keep your changes?" if self.leave else "Rules file"
        ui.text(title, body.topleft, theme.LARGE + 4, theme.GOLD, face="display")
        about = (
            f"The file holds only what differs from the game's own rules: "
            f"{counted(len(self.session.book.changed), 'change')}. Give it to --rules, or edit "
            "it by hand while the sandbox runs: it reloads when saved."
        )
        ui.paragraph(about, body.move(0, 40), theme.SMALL, theme.MUTED)

        row = FRect(body.x, body.y + 90, body.width, 36)
        name, entered = ui.text_field(row, _FIELD, self.name, hint="A name, or a path", limit=400)
        if offered := self._saved[:_MOST_OFFERED]:
            row = FRect(body.x, row.bottom + 6, body.width * len(offered) / _MOST_OFFERED, 26)
            name = chips(ui, row, _FIELD, offered, name) or name
        if name != self.name:
            self.name, self.trouble, self._asking = name, "", ""
        note = FRect(body.x, row.bottom + 8, body.width, body.bottom - 46 - row.bottom - 8)
        with ui.clip(note):
            where = f"In {rules_folder()}" if Path(name).name == name else ""
            ui.paragraph(
                self.trouble or where, note, theme.SMALL, theme.BAD if self.trouble else theme.FAINT
            )

        save, other, cancel = columns(FRect(body.x, body.bottom - 40, body.width, 40), 3)
        label = "Replace it" if self._asking == "Save" else "Save"
        if ui.button(save, label, key="Save", primary=True) or entered:
            self._try(self._save)
        elif self.leave and ui.button(other, "Discard"):
            self._done()
        elif not self.leave and ui.button(
            other, "Open anyway" if self._asking == "Open" else "Open", key="Open"
        ):
            self._try(self._open)
        elif ui.button(cancel, "Cancel"):
            self.back()

    def _try(self, act: Callable[[Path], None]) -> None:
        try:
            if not self.name.strip():
                raise UserError("Type a name for the file.")
            act(self.path)
        except (UserError, OSError, ValueError, RuntimeError) as error:  # also an impossible name
            self.trouble = str(error)

    def _ask(self, button: str, warning: str) -> bool:
        """True the second time."""
        asked, self._asking, self.trouble = self._asking == button, button, warning
        return asked

    def _save(self, path: Path) -> None:
        warning = (
            f"{path.name} already exists. Saving gives it these rules, and keeps its comments."
        )
        if not path.exists() or self._ask("Save", warning):
            self.session.book.save(path)
            self._done()
            tell = self.app.notify if self.leave else self.session.tell
            tell(f"Saved {path}")

    def _open(self, path: Path) -> None:
        book = self.session.book
        if not book.unsaved or self._ask("Open", "Opening a file drops the unsaved changes."):
            book.open(path)
            self._done()
            self.session.tell(f"Opened {path.name}. It reloads whenever it is saved.")

    def _done(self) -> None:
        self.app.pop()
        if self.leave:
            self.leave()


def _name_of(path: Path) -> str:
    return path.stem if path.parent == rules_folder() else str(path.absolute())


def _saved_names() -> list[str]:
    """The latest first."""
    with suppress(OSError):
        files = sorted(rules_folder().glob("*.toml"), key=lambda path: -path.stat().st_mtime)
        return [path.stem for path in files]
    return []
