"""The sandbox's screen: the stage, with a panel beside it and the tools and timeline below."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import pygame
from pygame import FRect

from game.core.sim.commands import Remove
from game.core.sim.exhibits.ladder import Ladder
from game.core.sim.exhibits.warlord import Warlord
from game.store.bots import BotChoice
from game.store.errors import UserError
from game.store.recordings import Recording
from game.store.recordings.shelf import open_recording
from game.store.seeds import fresh_seed
from game.store.settings import MOUSE, PAD
from game.ui.app import App, Scene
from game.ui.council.scene import CouncilScene
from game.ui.help import HelpScene
from game.ui.hud import strip
from game.ui.input.controls import delete_keys
from game.ui.overlays import NAMES
from game.ui.sandbox.bars.toolbar import ZOOM_A_NOTCH, Toolbar
from game.ui.sandbox.bars.tools import Play
from game.ui.sandbox.bars.transport import JUMP, change_speed, draw_transport, rewind_key
from game.ui.sandbox.boards.exhibit import draw_exhibit
from game.ui.sandbox.boards.history import HistoryBoard
from game.ui.sandbox.boards.tree import TreeBoard
from game.ui.sandbox.notes import draw_notes
from game.ui.sandbox.panel.side_panel import WIDTH, SidePanel
from game.ui.sandbox.rulebook import RuleBook
from game.ui.sandbox.rules.saving import FileScene
from game.ui.sandbox.saving import SaveScene
from game.ui.sandbox.session import Session, Setup
from game.ui.sandbox.widgets import chip, draw_backing
from game.ui.stage import Stage
from game.ui.widgets import Ui

BAR = 30
TREE_SHARE = 0.5  # of the room that the warlord exhibit's tree shares with its match
TREE_ROOM = 400  # in less, as when a large interface shows a history, the tree gives way


class SandboxScene(Scene):
    """With no exhibit, an ordinary match. `overlays` None opens the exhibit's own.

    `rules` is a file to watch, or the book of the sandbox that this one is a visit from.
    A `recording` brings its own world and rules, and opens at the tick `at`.
    """

    def __init__(
        self,
        app: App,
        exhibit: str | None = None,
        *,
        seed: int | None = None,
        agents: int | None = None,
        rules: Path | RuleBook | None = None,
        arena: str | None = None,
        warlord: str | None = None,
        overlays: tuple[str, ...] | None = None,
        bot: BotChoice = "novice",
        paused: bool = False,
        recording: Recording | None = None,
        at: int | None = None,
    ) -> None:
        super().__init__(app)
        if exhibit and (arena or warlord):
            raise UserError(
                "An exhibit has its own arena and cast; leave out --arena and --warlord."
            )
        seed = fresh_seed() if seed is None else seed
        setup = Setup(exhibit, seed, agents, arena, warlord, recording, at)
        if recording and overlays is None:
            overlays = tuple(name for name in recording.header.overlays if name in NAMES)
        book = rules if isinstance(rules, RuleBook) else RuleBook(rules)
        self._visiting = book is rules
        self.session = session = Session(app, setup, book, overlays, bot)
        if paused:
            session.open_paused()
        if recording:
            session.stage.overlays.selected = recording.header.selected
        self.toolbar = Toolbar(session)
        self.panel = SidePanel(session, self._go_to, self._visit, self._take_over)
        self.tree_board, self.history_board = TreeBoard(session), HistoryBoard(session)
        self.has_tools = not isinstance(session.exhibit, Ladder)  # its board covers the field
        self._frame_began = 0.0

    @property
    def stage(self) -> Stage:
        return self.session.stage

    def fast_forward(self, ticks: int) -> None:
        self.session.fast_forward(ticks)

    def _take_over(self) -> None:
        self.session.take_over()
        if self.has_tools:
            self.toolbar.take_up(next(t for t in self.toolbar.tools if isinstance(t, Play)))

    def enter(self) -> None:
        self.toolbar.let_go()

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        session, controls = self.session, self.app.controls
        stage, action = session.stage, controls.action(pressed)
        if event.type == pygame.MOUSEMOTION and event.buttons[2] and not session.by_hand:
            stage.camera.pan(complex(*event.rel))
        elif stage.handle(event, pressed):
            return True
        elif stage.calls_council(event, pressed):
            self.app.push(CouncilScene(self.app, stage, may_choose=session.by_hand))
            return True
        elif action == "help":
            self.app.push(HelpScene(self.app))
            return True
        elif MOUSE <= pressed < PAD:
            at = pygame.Vector2(event.pos) / self.app.ui.scale
            if not stage.field.collidepoint(at):
                controls.ignore(pressed)
        elif action == "pause" or not (action and session.by_hand):
            act = self._hotkeys().get(pygame.KSCAN_SPACE if action == "pause" else pressed)
            if act:
                act()
                return True
        return False

    def _hotkeys(self) -> dict[int, Callable[[], object]]:
        session, stage = self.session, self.session.stage
        middle = complex(*stage.camera.viewport.center)
        tools = self.toolbar.tools if self.has_tools else []
        return {tool.key: partial(self.toolbar.take_up, tool) for tool in tools} | {
            pygame.KSCAN_SPACE: stage.clock.toggle_pause,
            pygame.KSCAN_COMMA: partial(session.nudge, -1),
            pygame.KSCAN_PERIOD: partial(session.nudge, 1),
            pygame.KSCAN_LEFTBRACKET: partial(change_speed, session, -1),
            pygame.KSCAN_RIGHTBRACKET: partial(change_speed, session, 1),
            rewind_key(): partial(session.rewind, JUMP),
            pygame.KSCAN_O: session.restart,
            pygame.KSCAN_R: session.restart,  # unless it is the shield's move, in play by hand
            pygame.KSCAN_SLASH: self.panel.start_search,
            **dict.fromkeys(delete_keys(), self._remove_selected),
            pygame.KSCAN_MINUS: partial(stage.camera.zoom, ZOOM_A_NOTCH**-2, middle),
            pygame.KSCAN_EQUALS: partial(stage.camera.zoom, ZOOM_A_NOTCH**2, middle),
            pygame.KSCAN_T: self.panel.toggle,
        }

    def _remove_selected(self) -> None:
        if (selected := self.session.stage.overlays.selected) is not None:
            self.session.edit(Remove(selected))

    def back(self) -> None:
        if self.toolbar.tool is not self.toolbar.tools[0]:
            self.toolbar.take_up(self.toolbar.tools[0])
        else:
            self._leave(self.app.pop)

    def interrupt(self) -> None:
        # Otherwise it runs on, since the rules file is edited in another window.
        self.session.stage.clock.paused |= self.session.by_hand

    def may_close(self) -> bool:
        asking = self.session.edited or self._rules_unsaved
        if asking:
            self._leave(self._close)
        return not asking

    @property
    def _rules_unsaved(self) -> bool:
        book = self.session.book
        return book.worth_saving and book.unsaved and not self._visiting

    def _leave(self, leave: Callable[[], None]) -> None:
        """Asks about the field, then about the rules, if either would lose work."""
        self.session.discard_field(partial(self._ask_to_save, leave))

    def _ask_to_save(self, leave: Callable[[], None]) -> None:
        if self._rules_unsaved:
            self.app.push(FileScene(self.session, leave))
        else:
            leave()

    def _close(self) -> None:
        self.app.pop()
        self.app.close()

    def _go_to(self, exhibit: str) -> None:
        book = self.session.book
        rules = book if self._visiting else book.path
        self._leave(partial(self._open, self.app.replace, exhibit, rules))

    def _visit(self, exhibit: str) -> None:
        self._open(self.app.push, exhibit, self.session.book)

    def _open(
        self, show: Callable[[Scene], None], exhibit: str, rules: Path | RuleBook | None
    ) -> None:
        try:
            show(SandboxScene(self.app, exhibit, rules=rules, paused=self.session.opens_paused))
        except ValueError as error:
            self.session.tell(str(error), bad=True)

    def update(self, seconds: float) -> None:
        session, self._frame_began = self.session, perf_counter()
        if session.watching and session.by_hand and session.stage.clock.paused:
            self.toolbar.take_up(self.toolbar.tools[0])  # it has gone back to the recording
        session.update(seconds)
        self.panel.make_way_for_overlays()
        self.navigable = not session.by_hand
        if session.by_hand:
            session.stage.follow_captain(seconds)
        self.app.sound.set_music(None)

    def draw(self, ui: Ui) -> None:
        session, whole = self.session, ui.area
        exhibit, left = session.exhibit, WIDTH * self.panel.shown
        bars = FRect(0, 0, whole.width, (1 + self.has_tools) * (BAR + 4) + 8).move_to(
            bottom=whole.bottom
        )
        height = bars.y - strip.HEIGHT
        room = FRect(left, strip.HEIGHT, whole.width - left, height - self.history_board.arrange())
        below = FRect(left, room.bottom, room.width, bars.y - room.bottom)
        if isinstance(exhibit, Warlord) and not self.panel.crowded and room.height >= TREE_ROOM:
            board = room.move_to(height=round(room.height * TREE_SHARE))
            self.tree_board.draw(ui, board, exhibit)
            room = FRect(left, board.bottom, room.width, room.bottom - board.bottom)
        self.history_board.make_way(ui, room)
        session.stage.draw(ui, whole, room)
        field = session.stage.field
        if exhibit:
            draw_exhibit(ui, session.stage, exhibit)
        self.history_board.draw(ui, below)
        if self.panel.shown:
            self.panel.draw(ui, FRect(0, strip.HEIGHT, left, height))
        handle = FRect(field.x - 1, field.centery - 20, 14, 40)
        if chip(ui, handle, "fold", glyph="left" if self.panel.shown else "right"):
            self.panel.toggle()
        self._draw_bars(ui, bars)
        session.stage.overlays.join_ring(ui)
        if self.has_tools:
            field = self.toolbar.work(ui, field)
        draw_notes(ui, field, session)
        with session.reading():
            self.history_board.replay(self._frame_began)

    def _draw_bars(self, ui: Ui, bars: FRect) -> None:
        draw_backing(ui, bars, bars.move_to(height=2))
        row = FRect(bars.x + 11, bars.y + 7, bars.width - 22, BAR)
        if chip(ui, row.move_to(width=68), "leave", "Back" if self._visiting else "Leave"):
            self._leave(self.app.pop)
        beside = FRect(row.x + 80, row.y, row.width - 80, BAR)
        if self.has_tools:
            self.toolbar.draw(ui, beside)
        lower = row.move(0, BAR + 4) if self.has_tools else beside
        draw_transport(ui, FRect(lower.x + 80, lower.y, lower.width - 80, BAR), self.session)
        if chip(ui, lower.move_to(width=68), "save scene", "Save"):
            self.app.push(SaveScene(self.session))


def watch(app: App, path: Path) -> None:
    """Opens a recording or a scene over the present screen, or says why it cannot."""
    with app.reporting():
        app.push(SandboxScene(app, recording=open_recording(path)))
