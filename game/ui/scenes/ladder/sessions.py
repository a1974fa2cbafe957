"""The ladder's sessions table, and the card from which a match is watched, replayed or undone."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pygame import FRect

from game.store.ladder import Session
from game.store.recordings import shelf
from game.ui.app import App
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, cut, stack
from game.ui.graphics.words import counted, date_and_time, duration
from game.ui.sandbox import watch
from game.ui.scenes.ladder import common
from game.ui.scenes.ladder.common import Layout
from game.ui.scenes.session import Setup
from game.ui.widgets import Ui, tables
from game.ui.widgets.tables import Column

_PAGE = 50
_ORDERS = ("Best first", "Newest first")
_COLUMNS = (
    Column("#", 52),
    Column("PLAYER", 0, "midleft"),
    Column("WARLORD", 230, "midleft"),
    Column("RESULT", 74),
    Column("PERF.", 64),
    Column("SAVED", 50),
)


class SessionsTab:
    """Only the pages that come into view are read, so any length of log opens at once."""

    def __init__(
        self, app: App, play: Callable[[Setup], None], on_change: Callable[[], None]
    ) -> None:
        self.app, self.play, self.on_change = app, play, on_change
        self.order = self.selected = 0
        self.confirming: Session | None = None
        """The match whose undoing waits for a yes."""
        self.forget()

    def forget(self) -> None:
        """Makes the next frame read the ladder again."""
        self._pages: dict[int, list[Session]] = {}
        self._count: int | None = None
        self._recordings: dict[int, tuple[Path | None, Path | None]] = {}

    def row(self, index: int) -> Session:
        page, within = divmod(index, _PAGE)
        if page not in self._pages:
            newest = bool(self.order)
            self._pages[page] = self.app.ladder.sessions(_PAGE, page * _PAGE, newest_first=newest)
        return self._pages[page][within]

    def draw(self, ui: Ui, layout: Layout) -> None:
        if self._count is None:
            self._count = self.app.ladder.session_count()
        count = self._count
        if not count:
            message = "Every rated match is ranked here, and any of them can be played again."
            area = layout.table.union(layout.card)
            tables.notice(ui, area, "icon_sword", "No matches yet", message)
            return
        order = ui.choice(layout.switch, "Order", _ORDERS, self.order)
        if order != self.order:
            self.order, self.selected, self._pages = order, 0, {}
        note = (
            f"{counted(count, 'match')}. Performance is the warlord's rating, "
            "+400 for a win and −400 for a loss."
        )
        self.selected = tables.table(
            ui, layout.table, "sessions", _COLUMNS, count, self.selected, self._draw_row, note
        )
        self._draw_card(ui, layout.card, self.row(self.selected))

    def _portrait(self, match: Session) -> str:
        warlord = self.app.ladder.warlords.get(match.warlord)
        return f"warlord_{warlord.tier}" if warlord else "icon_skull"

    def _draw_row(self, index: int, cells: Sequence[FRect]) -> None:
        ui, match = self.app.ui, self.row(index)
        place, player, warlord, result, performance, saved = cells
        ink = theme.FAINT if match.undone else theme.TEXT
        common.draw_place(ui, place, match.place)
        when = f"{match.played_at.astimezone():%d %b %Y}".lstrip("0")
        tables.name_cell(
            ui, player, None, match.player, f"{when} · bot" if match.bot else when, ink
        )
        rating = f"{match.warlord_rating:.0f}"
        tables.name_cell(ui, warlord, self._portrait(match), match.warlord_name, rating, ink)
        if match.undone:
            ui.badge("UNDONE", result.center, theme.FAINT)
        else:
            ui.badge(match.result.upper(), result.center, theme.RESULT_COLOURS[match.result])
        tables.figure(ui, performance, f"{match.performance:.0f}", ink)
        tables.small(ui, saved, match.saved_text if match.finished else "–")

    def _draw_card(self, ui: Ui, card: FRect, match: Session) -> None:
        against = f"against {match.warlord_name}"
        room = tables.card_head(
            ui, card, self._portrait(match), match.verdict.capitalize(), against
        )
        figures = {
            "Performance": (f"{match.performance:.0f}", theme.GOLD),
            "Saved": (match.saved_text if match.finished else "–", theme.TEXT),
            "Place": (f"{match.place:,}" if match.place else "–", theme.TEXT),
        }
        tables.tiles(ui, cut(room, 56), figures)
        left, right = columns(cut(room, theme.ROW, from_bottom=True), 2)
        if self.confirming != match:
            self.confirming = None
            self._draw_watch(ui, cut(room, theme.ROW, from_bottom=True, gap=6).move(0, 4), match)
            self._draw_details(ui, room, match)
            known = match.warlord in self.app.ladder.warlords
            if ui.button(left, "Replay seed", key="replay", enabled=known):
                self.play(Setup(warlord=match.warlord, arena=match.arena, seed=match.seed))
            if ui.button(right, "Count again" if match.undone else "Undo", key="undo"):
                if match.undone:
                    self._set_undone(match, undone=False)
                else:
                    self.confirming = match
            return
        message = "Later ratings are worked out without it. It stays here, and can count again."
        tables.notice(ui, room, "icon_flee", "Undo this match?", message)
        # "Keep it" takes the place and the focus of "Undo", so a double press changes nothing.
        if ui.button(left, "Undo it", key="replay"):
            self._set_undone(match, undone=True)
        if ui.button(right, "Keep it", key="undo", primary=True):
            self.confirming = None

    def _draw_watch(self, ui: Ui, row: FRect, match: Session) -> None:
        if match.id not in self._recordings:
            token = self.app.ladder.token_of(match)
            self._recordings[match.id] = shelf.find(token), shelf.find(token, shelf.SUSPENDED)
        path, suspended = self._recordings[match.id]
        label = "Watch" if path else "Resume it from the title" if suspended else "Not recorded"
        if ui.button(row, label, key="watch", primary=True, enabled=bool(path)) and path:
            watch(self.app, path)

    def _draw_details(self, ui: Ui, room: FRect, match: Session) -> None:
        note = cut(room, 16, from_bottom=True, gap=2)
        ui.text("A replay is not rated.", note.midleft, theme.TINY, theme.MUTED, anchor="midleft")
        details = {
            "Player": match.player_text,
            "Arena": match.arena.title(),
            "Seed": str(match.seed),
            "Length": duration(match.ticks) if match.finished else "Not played out",
            "Played": date_and_time(match.played_at),
            "Match": f"No. {match.id}",
        }
        lines = stack(room, min(42, room.height / len(details)), 0)
        for (label, value), line in zip(details.items(), lines, strict=False):
            ui.line([line.bottomleft, line.bottomright], theme.PANEL)
            ui.text(label, line.midleft, theme.SMALL, theme.MUTED, anchor="midleft")
            room_for_value = line.width - 70
            ui.text(value, line.midright, theme.SMALL, anchor="midright", width=room_for_value)

    def _set_undone(self, match: Session, *, undone: bool) -> None:
        with self.app.reporting():
            self.app.notify(self.app.ladder.set_undone(match.id, undone))
        self.confirming = None
        self.forget()
        self.on_change()
