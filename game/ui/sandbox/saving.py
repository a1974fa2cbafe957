"""Saves the sandbox as a scene, with a few lines by its author. Nothing is replaced unasked."""

from itertools import count
from pathlib import Path

from pygame import FRect

from game.store.recordings import shelf
from game.store.recordings.header import MAX_NOTE, MAX_TITLE, Header
from game.store.recordings.recorder import save_scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.sandbox.dialog import FileDialog
from game.ui.sandbox.session import Session
from game.ui.widgets import Ui

_LINES = 4
_HINTS = ("A note for whoever opens it", "", "", "")


class SaveScene(FileDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app, shelf.folder(), shelf.SUFFIX)
        self.session = session
        names = (f"scene-{number}" for number in count(1))
        self.name = session.scene_name or next(n for n in names if not self.path_of(n).exists())
        self.lines = [*session.note.split("\n", _LINES - 1), *[""] * _LINES][:_LINES]

    def draw(self, ui: Ui) -> None:
        body, buttons = self.board(ui, "Save this scene", 680, 440)
        about = "One file holds the walls, agents, rules and open overlays. It opens paused."
        ui.paragraph(about, body.move(0, 40), theme.SMALL, theme.MUTED)
        row = FRect(body.x, body.y + 70, body.width, 36)
        entered = self.name_field(ui, row)
        rows = stack(row.move(0, 50), 32, 4)
        for place in range(_LINES):
            row = next(rows)
            self.lines[place], ended = ui.text_field(
                row, f"line {place}", self.lines[place], hint=_HINTS[place],
                limit=MAX_NOTE // _LINES - 1,
            )  # fmt: skip
            if ended and place + 1 < _LINES:
                ui.edit(f"line {place + 1}")
        self.draw_status(
            ui, FRect(body.x, row.bottom + 10, body.width, body.bottom - row.bottom - 56)
        )
        save, cancel = columns(buttons, 2)
        if self.save_button(ui, save) or entered:
            self.attempt(self._save)
        elif ui.button(cancel, "Cancel"):
            self.back()

    def _save(self, path: Path) -> None:
        if path.exists() and not self.confirmed("Save", f"{path.name} already exists."):
            return
        session = self.session
        overlays, note = session.stage.overlays, "\n".join(self.lines).rstrip()[:MAX_NOTE]
        header = Header(
            title=path.stem[:MAX_TITLE],
            note=note,
            overlays=overlays.active,
            selected=overlays.selected,
        )
        save_scene(path, session.world_under_present_rules(), header)
        session.scene_name, session.note = self.name, note
        session.edited = session.book.worth_saving = False  # the file holds both
        self.app.pop()
        session.tell(f"Saved {path}")
