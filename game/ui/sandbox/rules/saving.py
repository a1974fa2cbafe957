"""Saves the changed rules to a file, or opens one. Nothing is overwritten or dropped unasked."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from pygame import FRect

from game.store.folders import data_folder
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import counted
from game.ui.sandbox.dialog import FileDialog
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import chips
from game.ui.widgets import Ui

_MOST_OFFERED = 4


def rules_folder() -> Path:
    return data_folder() / "rules"


class FileScene(FileDialog):
    """With `leave`, it stands between unsaved changes and the way out."""

    def __init__(self, session: Session, leave: Callable[[], None] | None = None) -> None:
        super().__init__(session.app, rules_folder(), ".toml")
        self.session, self.leave = session, leave
        self._saved = _saved_names()
        fresh = (name for n in count(1) if (name := f"rules-{n}") not in self._saved)
        self.name = _name_of(session.book.path) if session.book.path else next(fresh)

    def draw(self, ui: Ui) -> None:
        title = "Keep your changes?" if self.leave else "Rules file"
        body, buttons = self.board(ui, title, 600, 330)
        about = (
            f"The file holds only what differs from the game's own rules: "
            f"{counted(len(self.session.book.changed), 'change')}. Give it to --rules, or edit "
            "it by hand while the sandbox runs: it reloads when saved."
        )
        ui.paragraph(about, body.move(0, 40), theme.SMALL, theme.MUTED)

        row = FRect(body.x, body.y + 90, body.width, 36)
        entered = self.name_field(ui, row)
        if offered := self._saved[:_MOST_OFFERED]:
            row = FRect(body.x, row.bottom + 6, body.width * len(offered) / _MOST_OFFERED, 26)
            self.rename(chips(ui, row, "file", offered, self.name) or self.name)
        self.draw_status(ui, FRect(body.x, row.bottom + 8, body.width, buttons.y - row.bottom - 14))
        save, other, cancel = columns(buttons, 3)
        if self.save_button(ui, save) or entered:
            self.attempt(self._save)
        elif self.leave and ui.button(other, "Discard"):
            self._done()
        elif not self.leave and ui.button(
            other, "Open anyway" if self.asking == "Open" else "Open", key="Open"
        ):
            self.attempt(self._open)
        elif ui.button(cancel, "Cancel"):
            self.back()

    def _save(self, path: Path) -> None:
        warning = (
            f"{path.name} already exists. Saving gives it these rules, and keeps its comments."
        )
        if not path.exists() or self.confirmed("Save", warning):
            self.session.book.save(path)
            self._done()
            tell = self.app.notify if self.leave else self.session.tell
            tell(f"Saved {path}")

    def _open(self, path: Path) -> None:
        book = self.session.book
        if not book.unsaved or self.confirmed("Open", "Opening a file drops the unsaved changes."):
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
