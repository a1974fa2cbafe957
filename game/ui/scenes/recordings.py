"""The recordings in the data folder: to watch, and to delete."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from pygame import FRect

from game.store.errors import UserError
from game.store.recordings import shelf
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, cut
from game.ui.graphics.words import counted, date_and_time, duration
from game.ui.sandbox import watch
from game.ui.widgets import Ui, tables
from game.ui.widgets.tables import Column

_COLUMNS = (Column("", 8), Column("NAME", 0, "midleft"), Column("KIND", 90), Column("SIZE", 80))
_SETTLING = 0.2  # seconds on a row before its whole file is read


class RecordingsScene(Scene):
    first_focus = "recordings"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selected = 0
        self.confirming: Path | None = None
        self._rested = 0.0

    def enter(self) -> None:
        self.listed, self.space = shelf.listing(), shelf.space_used()
        self.selected = max(0, min(self.selected, len(self.listed) - 1))
        self._summaries: dict[Path, dict[str, tuple[str, theme.Colour]] | str] = {}

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._rested += seconds

    def back(self) -> None:
        if self.confirming:
            self.confirming = None
        else:
            super().back()

    def draw(self, ui: Ui) -> None:
        body = self.page(ui, "Recordings", width=1200, height=676)
        if not self.listed:
            message = (
                "Every match that you play is kept here, and so are scenes that you save in the "
                "sandbox. To open somebody else's, drop the file on this window."
            )
            tables.notice(ui, body, "banner", "Nothing is recorded yet", message)
            return
        table, card = tables.table_and_card(body)
        count, before = len(self.listed), self.selected
        note = f"{counted(count, 'recording')}, using {_size(self.space)} in "
        # A long path loses its middle, since its ends say most about where it is.
        folder = shelf.folder().parts
        cuts = (Path(*folder[:2], "…", *folder[start:]) for start in range(3, len(folder)))
        wordings = [f"{note}{path}" for path in (shelf.folder(), *cuts)]
        note = ui.first_to_fit(wordings, table.width, theme.TINY) or wordings[-1]
        self.selected = tables.table(
            ui, table, "recordings", _COLUMNS, count, before, self._draw_row, note
        )
        if self.selected != before:
            self._rested, self.confirming = 0.0, None
        self._draw_card(ui, card, self.listed[self.selected])

    def _draw_row(self, index: int, cells: Sequence[FRect]) -> None:
        ui, each = self.app.ui, self.listed[index]
        picture, title, when, kind = _described(each)
        tables.name_cell(ui, cells[1], picture, title, when)
        tables.small(ui, cells[2], kind)
        tables.small(ui, cells[3], _size(each.size))

    def _draw_card(self, ui: Ui, card: FRect, each: shelf.Listed) -> None:
        picture, _, when, kind = _described(each)
        room = tables.card_head(ui, card, picture, kind, when)
        left, right = columns(cut(room, theme.ROW, from_bottom=True), 2)
        if self.confirming:
            message = "The file is gone for good. The ladder does not change."
            tables.notice(ui, room, "icon_skull", "Delete this recording?", message)
            # "Keep it" takes the place and the focus of "Delete", so a double press is harmless.
            if ui.button(left, "Delete it", key="watch"):
                self._delete(each.path)
            if ui.button(right, "Keep it", key="delete", primary=True):
                self.confirming = None
            return
        if each.path not in self._summaries and self._rested >= _SETTLING:
            self._summaries[each.path] = _summary(each.path)
        summary = self._summaries.get(each.path, "")
        name = cut(room, 16, from_bottom=True, gap=4)
        ui.text(each.path.name, name.topleft, theme.TINY, theme.MUTED, width=name.width)
        with ui.clip(room):
            if isinstance(summary, str):
                ui.paragraph(summary, room, theme.SMALL, theme.BAD)
            else:
                tables.tiles(ui, cut(room, 56), summary)
                ui.paragraph(each.header.note if each.header else "", room, theme.SMALL)
        if ui.button(left, "Open" if kind == "Scene" else "Watch", key="watch", primary=True):
            watch(self.app, each.path)
        if ui.button(right, "Delete", key="delete"):
            self.confirming = each.path

    def _delete(self, path: Path) -> None:
        with self.app.reporting():
            shelf.delete(path)
        self.confirming, self.app.ui.focus = None, "recordings"
        self.enter()


def _described(each: shelf.Listed) -> tuple[str, str, str, str]:
    """Its picture, its title, its date and its kind."""
    if (header := each.header) is None:
        return "unknown", each.path.stem, "", "Unreadable"
    when = date_and_time(datetime.fromtimestamp(header.made_at))
    kind = "Rated" if header.rated else "Unrated" if header.match else "Scene"
    return "icon_sword" if header.match else "banner", header.title or each.path.stem, when, kind


def _summary(path: Path) -> dict[str, tuple[str, theme.Colour]] | str:
    """How things stand at its end, or why it cannot be opened."""
    try:
        recording = shelf.open_recording(path)
        world = recording.at(recording.end)
    except UserError as error:
        return str(error)
    time = duration(world.tick), theme.TEXT
    if not recording.header.match:
        return {"Agents": (f"{world.agents.living:,}", theme.TEXT), "Time": time}
    result = world.result or ""
    return {
        "Result": (result.capitalize() or "–", theme.RESULT_COLOURS.get(result, theme.MUTED)),
        "Villagers": (f"{world.villagers}/{world.rules.match.villagers}", theme.TEXT),
        "Length": time,
    }


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e5 else f"{size / 1e3:.0f} kB"
