"""Saves the sandbox as a scene, with a few lines by its author. Nothing is replaced unasked."""

from itertools import count
from pathlib import Path

import pygame
from pygame import FRect

from game.store.errors import UserError
from game.store.recordings import shelf
from game.store.recordings.header import MAX_NOTE, MAX_TITLE, Header
from game.store.recordings.recorder import save_scene
from game.ui.app import Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.sandbox.session import Session
from game.ui.widgets import Ui

_LINES = 4
_HINTS = ("A note for whoever opens it", "", "", "")


class SaveScene(Scene):
    first_focus = "Save"

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session = session
        self._behind = session.app.surface.copy()
        names = (f"scene-{number}" for number in count(1))
        self.name = session.scene_name or next(name for name in names if not _path(name).exists())
        self.lines = [*session.note.split("\n", _LINES - 1), *[""] * _LINES][:_LINES]
        self.trouble = ""
        self._replacing = False

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(pygame.transform.scale(self._behind, ui.surface.size))
        ui.veil()
        body = ui.panel(FRect(0, 0, 680, 440).move_to(center=ui.area.center))
        ui.text("Save this scene", body.topleft, theme.LARGE + 4, theme.GOLD, face="display")
        about = "One file holds the walls, agents, rules and open overlays. It opens paused."
        ui.paragraph(about, body.move(0, 40), theme.SMALL, theme.MUTED)
        row = FRect(body.x, body.y + 70, body.width, 36)
        name, entered = ui.text_field(row, "file", self.name, hint="A name, or a path", limit=400)
        if name != self.name:
            self.name, self.trouble, self._replacing = name, "", False
        rows = stack(row.move(0, 50), 32, 4)
        for place in range(_LINES):
            row = next(rows)
            self.lines[place], ended = ui.text_field(
                row, f"line {place}", self.lines[place], hint=_HINTS[place],
                limit=MAX_NOTE // _LINES - 1,
            )  # fmt: skip
            if ended and place + 1 < _LINES:
                ui.edit(f"line {place + 1}")
        note = FRect(body.x, row.bottom + 10, body.width, body.bottom - row.bottom - 56)
        with ui.clip(note):
            where = f"In {shelf.folder()}" if Path(name).name == name else ""
            colour = theme.BAD if self.trouble else theme.FAINT
            ui.paragraph(self.trouble or where, note, theme.SMALL, colour)
        save, cancel = columns(FRect(body.x, body.bottom - 40, body.width, 40), 2)
        label = "Replace it" if self._replacing else "Save"
        if ui.button(save, label, key="Save", primary=True) or entered:
            try:
                self._save()
            except (OSError, ValueError, RuntimeError) as error:  # also an impossible name
                self.trouble = str(error)
        elif ui.button(cancel, "Cancel"):
            self.back()

    def _save(self) -> None:
        if not self.name.strip():
            raise UserError("Type a name for the file.")
        session, path = self.session, _path(self.name)
        if path.exists() and not self._replacing:
            self.trouble, self._replacing = f"{path.name} already exists.", True
            return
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


def _path(typed: str) -> Path:
    """A bare name is a file among the recordings."""
    typed = typed.strip().strip('"')
    typed += "" if typed.lower().endswith(shelf.SUFFIX) else shelf.SUFFIX
    return shelf.folder() / Path(typed).expanduser()
