"""The sandbox's screen: the stage, with a panel beside it and the tools and timeline below."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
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
from game.ui.graphics import theme
from game.ui.help import HelpScene
from game.ui.hud import strip
from game.ui.input.controls import delete_keys
from game.ui.overlays import NAMES
from game.ui.overlays.parts.pen import Pen
from game.ui.sandbox.boards.history import HistoryBoard
from game.ui.sandbox.boards.league import draw_league
from game.ui.sandbox.boards.tree import TreeBoard
from game.ui.sandbox.card import Card
from game.ui.sandbox.overlays_tab import OverlaysTab
from game.ui.sandbox.parts import chip, draw_note
from game.ui.sandbox.recorded.saving import SaveScene
from game.ui.sandbox.recorded.tab import RecordingTab
from game.ui.sandbox.rulebook import RuleBook
from game.ui.sandbox.rules.controls import RuleControls
from game.ui.sandbox.rules.curves import CurveEditor
from game.ui.sandbox.rules.saving import FileScene
from game.ui.sandbox.rules.tab import SEARCH, RulesTab
from game.ui.sandbox.session import Session, Setup
from game.ui.sandbox.toolbar import ZOOM_A_NOTCH, Toolbar
from game.ui.sandbox.tools import Play
from game.ui.sandbox.transport import JUMP, change_speed, draw_transport, rewind_key
from game.ui.stage import Stage
from game.ui.widgets import Ui

PANEL_WIDTH, BAR = 312, 30
CROWDED = 4  # so many overlays need the room that the panel takes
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
        controls, curves = RuleControls(session), CurveEditor(session)
        self.toolbar = Toolbar(session)
        self.card = Card(session, controls, curves, self._go_to)
        self.rules_tab = RulesTab(session, controls, curves, self._visit)
        self.overlays_tab = OverlaysTab(session)
        self.tree_board, self.history_board = TreeBoard(session), HistoryBoard(session)
        self._frame_began = 0.0
        self.tabs = ["Exhibit"] * bool(session.exhibit) + ["Rules", "View"]
        self.recording_tab = recording and RecordingTab(session, recording, self._take_over)
        if self.recording_tab:
            self.tabs.insert(0, self.recording_tab.name)
            session.stage.overlays.selected = self.recording_tab.recording.header.selected
        self.tab = self.tabs[0]
        self.panel_shown = True
        self.has_tools = not isinstance(session.exhibit, Ladder)  # its board covers the field
        self._crowded = False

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
            pygame.KSCAN_SPACE: lambda: setattr(stage.clock, "paused", not stage.clock.paused),
            pygame.KSCAN_COMMA: partial(session.nudge, -1),
            pygame.KSCAN_PERIOD: partial(session.nudge, 1),
            pygame.KSCAN_LEFTBRACKET: partial(change_speed, session, -1),
            pygame.KSCAN_RIGHTBRACKET: partial(change_speed, session, 1),
            rewind_key(): partial(session.rewind, JUMP),
            pygame.KSCAN_O: session.restart,
            pygame.KSCAN_R: session.restart,  # unless it is the shield's move, in play by hand
            pygame.KSCAN_SLASH: self._start_search,
            **dict.fromkeys(delete_keys(), self._remove_selected),
            pygame.KSCAN_MINUS: partial(stage.camera.zoom, ZOOM_A_NOTCH**-2, middle),
            pygame.KSCAN_EQUALS: partial(stage.camera.zoom, ZOOM_A_NOTCH**2, middle),
            pygame.KSCAN_T: lambda: setattr(self, "panel_shown", not self.panel_shown),
        }

    def _start_search(self) -> None:
        self.tab, self.panel_shown = "Rules", True
        self.rules_tab.search("")
        self.app.ui.edit(SEARCH)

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
        except (UserError, ValueError) as error:
            self.session.tell(str(error), bad=True)

    def update(self, seconds: float) -> None:
        session, self._frame_began = self.session, perf_counter()
        if session.watching and session.by_hand and session.stage.clock.paused:
            self.toolbar.take_up(self.toolbar.tools[0])  # it has gone back to the recording
        session.update(seconds)
        crowded = len(session.stage.overlays.active) >= CROWDED
        if crowded != self._crowded and self.tab != "View":
            self.panel_shown = not crowded
        self._crowded = crowded
        self.navigable = not session.by_hand
        if session.by_hand:
            session.stage.follow_captain(seconds)
        self.app.sound.set_music(None)

    def draw(self, ui: Ui) -> None:
        session, whole = self.session, ui.area
        exhibit, left = session.exhibit, PANEL_WIDTH * self.panel_shown
        bars = FRect(0, 0, whole.width, (1 + self.has_tools) * (BAR + 4) + 8).move_to(
            bottom=whole.bottom
        )
        height = bars.y - strip.HEIGHT
        room = FRect(left, strip.HEIGHT, whole.width - left, height - self.history_board.arrange())
        below = FRect(left, room.bottom, room.width, bars.y - room.bottom)
        if isinstance(exhibit, Warlord) and not self._crowded and room.height >= TREE_ROOM:
            board = room.move_to(height=round(room.height * TREE_SHARE))
            self.tree_board.draw(ui, board, exhibit)
            room = FRect(left, board.bottom, room.width, room.bottom - board.bottom)
        self.history_board.make_way(ui, room)
        session.stage.draw(ui, whole, room)
        field = session.stage.field
        self._draw_exhibit(ui, field)
        self.history_board.draw(ui, below)
        if self.panel_shown:
            self._draw_panel(ui, FRect(0, strip.HEIGHT, left, height))
        handle = FRect(field.x - 1, field.centery - 20, 14, 40)
        if chip(ui, handle, "fold", glyph="left" if self.panel_shown else "right"):
            self.panel_shown = not self.panel_shown
        self._draw_bars(ui, bars)
        session.stage.overlays.join_ring(ui)
        if self.has_tools:
            field = self.toolbar.work(ui, field)
        self._draw_notes(ui, field)
        with session.reading():
            self.history_board.replay(self._frame_began)

    def _draw_exhibit(self, ui: Ui, field: FRect) -> None:
        exhibit, world = self.session.exhibit, self.session.world
        if exhibit is None:
            return
        middle = strip.HEIGHT / 2 - 1
        if isinstance(exhibit, Ladder):  # no days pass there
            ui.surface.fill(theme.PANEL, ui.pixels(FRect(0, 0, ui.area.width, strip.HEIGHT - 3)))
            ui.text(exhibit.idea, (field.centerx, middle), colour=theme.MUTED, anchor="center")
            draw_league(ui, field, exhibit)
        if world.plan is None:  # a match fills the strip
            ui.picture(exhibit.picture, (30, middle), 34)
            at = (54, middle)
            ui.text(exhibit.title, at, theme.LARGE, theme.GOLD, face="display", anchor="midleft")
        pen = Pen(ui, self.session.stage.camera)
        with ui.clip(field):
            for words, places in exhibit.signs(world):
                for start, end in pairwise(places):
                    pen.dashes(start, end, theme.TEXT)
                if words:
                    pen.tag(words, places[0])

    def _draw_panel(self, ui: Ui, panel: FRect) -> None:
        _draw_backing(ui, panel, panel.move_to(x=panel.right - 2, width=2))
        inside = panel.inflate(-24, -16).move(-1, 0)
        index = ui.tabs(inside.move_to(height=28), "panel", self.tabs, self.tabs.index(self.tab))
        self.tab = self.tabs[index]
        body = FRect(inside.x, inside.y + 36, inside.width, inside.height - 36)
        if self.tab == "Rules":
            self.rules_tab.draw(ui, body)
        elif self.tab == "View":
            self.overlays_tab.draw(ui, body)
        elif self.recording_tab and self.tab == self.recording_tab.name:
            self.recording_tab.draw(ui, body)
        elif exhibit := self.session.exhibit:
            self.card.draw(ui, body, exhibit)

    def _draw_bars(self, ui: Ui, bars: FRect) -> None:
        _draw_backing(ui, bars, bars.move_to(height=2))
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

    def _draw_notes(self, ui: Ui, field: FRect) -> None:
        session = self.session
        if session.book.trouble:
            trouble = f"{session.book.trouble}\nThe last good rules stay until it is mended."
            field = draw_note(ui, trouble, field, theme.BAD)
        if session.bot.trouble:
            trouble = f"{session.bot.trouble}\nMend the file and save it."
            field = draw_note(ui, trouble, field, theme.BAD)
        if session.news:
            edge = theme.BAD if session.news_is_bad else theme.GOLD
            draw_note(ui, session.news, field, edge)
        elif session.watching:
            if session.world.tick == session.timeline.end:
                how = f"a {session.world.result}" if session.world.result else "no result"
                draw_note(ui, f"The recording ends here, with {how}.", field, theme.GOLD)
        elif session.stage.clock.paused and session.rules_differ:
            draw_note(
                ui, "This was before your change. Play on to see what it does.", field, theme.GOLD
            )
        elif session.stage.clock.paused and (result := session.world.result):
            ended = f"The match is a {result}. Rewind and change it, or restart."
            draw_note(ui, ended, field, theme.GOLD)


def watch(app: App, path: Path) -> None:
    """Opens a recording or a scene over the present screen, or says why it cannot."""
    with app.reporting():
        app.push(SandboxScene(app, recording=open_recording(path)))


def _draw_backing(ui: Ui, area: FRect, edge: FRect) -> None:
    ui.surface.fill(theme.PANEL, ui.pixels(area.inflate(1, 0)))
    ui.surface.fill(theme.EDGE, ui.pixels(edge))
