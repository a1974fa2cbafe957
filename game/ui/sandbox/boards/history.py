"""The selected agent's history: its actions' scores, which won, and how near it came to fleeing."""

from itertools import cycle, groupby
from math import isfinite
from time import perf_counter

from pygame import FRect

from game.core.sim.arrays import NOBODY
from game.core.sim.clock import THINK_TICKS, TICKS_PER_SECOND
from game.core.sim.explain import called
from game.core.sim.explain.history import SPAN, History
from game.core.sim.explain.switches import Cause, Switch
from game.store.errors import UserError
from game.ui.drawing.camera import xy
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, blank
from game.ui.graphics.theme import Colour, blend
from game.ui.graphics.words import clock_face, plain, short, signed, spaced, spoken
from game.ui.overlays.parts.marks import draw_mark
from game.ui.overlays.parts.plots import GRID, Plot
from game.ui.sandbox.parts import chip
from game.ui.sandbox.session import Session
from game.ui.widgets import Ui

MOST_WORK, PAUSED_WORK = 0.004, 0.008  # seconds of replaying in one frame
FRAME_FULL = 0.013  # seconds into a frame, past which replaying might make it late
REPAINT_FRAMES = 6  # the least between two paintings
HEIGHT, _HEADER, _LEGEND, _BAND, _MORALE, _LINE = 150, 30, 232, 18, 38, 15
_SPANS = SPAN // 4, SPAN // 2
_NEAR = 8  # a click this close to a switch is on it
_COLOURS = (
    *(theme.MUTED, theme.DEFENDER, theme.GOOD, theme.BAD),
    *((200, 150, 240), theme.GOLD, (96, 214, 204), (244, 160, 200)),
)
_HOW = {
    "veto lifted": "Tipped by “{name}”, {was} → {now}, which no longer vetoes it.",
    "vetoed": "Tipped by “{name}”, {was} → {now}, which vetoes {before}.",
    "outweighed": "Tipped by “{name}”, {was} → {now}.",
    "flight": "One in flight cannot attack.",
    "lots": "It drew lots among its best options.",
    "rules": "Its rules had just been changed.",
    "at once": "It broke at its first check.",
}


def told(switch: Switch) -> str:
    """Such as "0:04.43  Patrol → engage. Tipped by “foe near”, −0.2 → 0.31." """
    cause: Cause = switch.cause
    was, now = (each if isinstance(each, str) else short(each) for each in (cause.was, cause.now))
    before, after = (spaced(name) or "nothing" for name in (switch.before, switch.after))
    why = _HOW[cause.how].format(name=spaced(cause.name), was=was, now=now, before=before)
    return f"{clock_face(switch.tick)}  {spoken(before)} → {after}. {why}"


class HistoryBoard:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.history: History | None = None
        self.folded = self._resized = self._leaping = False
        self._who = ""
        self._colours: dict[str, Colour] = {}
        self._switches: list[Switch] = []
        self._breaks: list[Switch] = []
        self._has_morale = False
        self._picture = blank(1, 1, 1)
        self._painted: tuple[object, ...] = ()
        self._height = self._version = self._age = 0
        self._first, self._span = 0, SPAN
        self._dearest = 0.0

    def arrange(self) -> float:
        """Keeps up with the selection, and gives the height that it needs."""
        session, history = self.session, self.history
        world, selected = session.world, session.stage.overlays.selected
        if not history or (history.timeline, history.agent_id) != (session.timeline, selected):
            row = NOBODY if selected is None else world.agents.row_of(selected)
            self.history, self._colours = None, {}
            if selected is not None and row not in (NOBODY, world.captain.row):
                self.history, self._who = History(session.timeline, selected), called(world, row)
        height = 0 if self.history is None else _HEADER if self.folded else HEIGHT
        self._resized, self._height = height != self._height, height
        return height

    def make_way(self, ui: Ui, room: FRect) -> None:
        """Keeps the agent in view, and the map at its scale: a new one takes frames to paint."""
        stage, world = self.session.stage, self.session.world
        camera, scale = stage.camera, stage.camera.scale
        row = world.agents.row_of(self.history.agent_id) if self.history else NOBODY
        agent = camera.centre if row == NOBODY else complex(world.agents.position[row])
        if self._resized:
            stage.arrange(ui, ui.area, room)
            camera.zoom(scale / camera.scale, camera.to_screen(agent))
        if self._leaping and self.session.seeking is None:
            self._leaping = False
            if not camera.viewport.inflate(-80, -120).collidepoint(xy(camera.to_screen(agent))):
                camera.pan((camera.centre - agent) * camera.scale)

    def replay(self, frame_began: float) -> None:
        """Fills in the past with what is left of the frame. A pause can spare more."""
        history, session = self.history, self.session
        if history is None or self.folded:
            return
        history.follow()
        if session.seeking is not None:
            return
        now = perf_counter()
        deadline = min(now + MOST_WORK, frame_began + FRAME_FULL - self._dearest)
        if session.stage.clock.paused and not session.held:
            deadline = now + PAUSED_WORK
        self._dearest *= 0.98
        while not history.complete and now < deadline:
            try:
                history.replay()
            except UserError as error:  # a recording's snapshots are checked as they are reached
                self.folded = True
                session.tell(str(error), bad=True)
                return
            then, now = now, perf_counter()
            self._dearest = max(self._dearest, now - then)

    def draw(self, ui: Ui, board: FRect) -> None:
        if (history := self.history) is None:
            return
        ui.surface.fill(theme.PANEL, ui.pixels(board.inflate(1, 1)))
        ui.surface.fill(theme.EDGE, ui.pixels(board.move_to(height=2)))
        header = FRect(board.x + 10, board.y + 5, board.width - 20, _HEADER - 8)
        title, width = f"{self._who}: history", _LEGEND - 66
        at = header.midleft
        ui.text(title, at, theme.SMALL, theme.GOLD, face="bold", anchor="midleft", width=width)
        fold = header.move_to(x=header.right - 48, width=48)
        if chip(ui, fold, "fold history", "Show" if self.folded else "Hide", size=theme.TINY):
            self.folded = not self.folded
        if board.height <= _HEADER:
            return

        chart = FRect(board.x + _LEGEND, board.y + _HEADER, 0, board.height - _HEADER - 4)
        chart.width = header.right - chart.x
        self._refresh(history, chart, ui.scale)
        ui.image(self._picture.surface, chart.topleft, "topleft")
        self._draw_legend(ui, history, chart.move_to(x=header.x, width=_LEGEND - 14))
        now = self.session.world.tick
        x = min(max(self.x_of(chart, now), chart.x + 1), chart.right - 1)
        ui.surface.fill(theme.TEXT, ui.pixels(FRect(x - 1, chart.y, 2, chart.height)))

        every = sorted(self._switches + self._breaks)
        past, coming = [s for s in every if s.tick < now], [s for s in every if s.tick > now]
        button = header.move_to(x=chart.x - 54, width=23)
        turn = ui.nudge("history") - chip(ui, button, "last switch", glyph="step back")
        turn += chip(ui, button.move(25, 0), "next switch", glyph="step on")
        if turn < 0 and past:
            self._go_to(past[-1].tick)
        elif turn > 0 and coming:
            self._go_to(coming[0].tick)

        shown = self._work_chart(ui, chart) or max(
            (switch for switch in every if switch.tick <= now), default=None
        )
        if shown:
            y = chart.bottom - _MORALE * (self._has_morale and shown not in self._breaks)
            y -= _MORALE - 7 if shown in self._breaks else _BAND
            draw_mark(ui, "ring", (self.x_of(chart, shown.tick), y), theme.GOLD_LIT, 6)
        words = "Click a diamond to go to that switch." if every else "It has not switched."
        scale = f"{self._span // TICKS_PER_SECOND} s across"
        if not history.complete:
            words = ""
            scale = "filling in…" if self.session.stage.clock.paused else "pause to fill in sooner"
        at = (chart.right - 4, chart.y + 2)
        ui.text(scale, at, theme.TINY, theme.MUTED, anchor="topright", outline=1.5)
        at, room = (chart.x, header.centery), fold.x - chart.x - 6
        words, ink = (told(shown), theme.TEXT) if shown else (words, theme.MUTED)
        ui.text(words, at, theme.SMALL, ink, anchor="midleft", width=room)

    def _go_to(self, tick: int) -> None:
        self.session.stage.clock.paused = self._leaping = True
        self.session.seek(tick)

    def x_of(self, chart: FRect, tick: int) -> float:
        return chart.x + chart.width * (tick - self._first) / self._span

    def _work_chart(self, ui: Ui, chart: FRect) -> Switch | None:
        """Gives the switch under the pointer. A click goes to it, or else to that moment."""
        ui.focusable("history", chart)
        if not ui.over(chart):
            return None
        on_morale = self._has_morale and ui.mouse.y > chart.bottom - _MORALE
        tick = self._first + round(self._span * (ui.mouse.x - chart.x) / chart.width)
        row = self._breaks if on_morale else self._switches
        near = [each for each in row if abs(self.x_of(chart, each.tick) - ui.mouse.x) <= _NEAR]
        pointed = min(near, key=lambda switch: abs(switch.tick - tick), default=None)
        if ui.take("click"):
            self._go_to(pointed.tick if pointed else tick)
        return pointed

    def _draw_legend(self, ui: Ui, history: History, area: FRect) -> None:
        """With the figures of the present moment."""
        now, half = self.session.world.tick, area.width / 2

        def key(column: int, y: float, name: str, figure: str, colour: Colour, lit: bool) -> None:
            x, ink = area.x + column * half, theme.GOLD_LIT if lit else theme.MUTED
            draw_mark(ui, "dashes" if name == "nerve" else "line", (x + 6, y), colour)
            ui.text(spaced(name), (x + 16, y), theme.TINY, ink, anchor="midleft", width=half - 52)
            ui.text(figure, (x + half - 6, y), theme.TINY, ink, anchor="midright")

        choice = history.choices.entries.get(history.choices.latest(now))
        chosen, options = (choice.chosen, choice.options) if choice else ("", {})
        room = 2 * int((area.height - _MORALE * self._has_morale) // _LINE)
        # Where a role has more actions than fit, those that are not vetoed are kept.
        kept = list(dict.fromkeys([*options, *self._colours]))[:room]
        for place, name in enumerate(name for name in self._colours if name in kept):
            option = options.get(name)
            figure = "" if not option else "veto" if option.vetoed else signed(option.score)
            y = area.y + (place // 2 + 0.5) * _LINE
            key(place % 2, y, name, figure, self._colours[name], name == chosen)
        if self._has_morale:
            check, y = history.morale.entries.get(history.morale.latest(now)), area.bottom - 17
            key(0, y, "chance", plain(check.chance) if check else "", theme.MONSTER, False)
            key(1, y, "nerve", plain(check.nerve) if check else "", theme.TEXT, False)

    def _refresh(self, history: History, chart: FRect, scale: float) -> None:
        self._age += 1
        same = self._painted == (history, chart.size, scale)
        now = self.session.world.tick
        fresh = self._version == history.version and 0 <= now - self._first <= self._span
        if same and (fresh or self._age < REPAINT_FRAMES):
            return
        self._painted, self._age = (history, chart.size, scale), 0
        self._version = history.version
        # A short life is spread over the whole strip.
        lived = [now, *(tick for tick, choice in history.choices.entries.items() if choice)]
        self._first = max(min(lived) - THINK_TICKS, history.first)
        self._span = next((span for span in _SPANS if max(lived) - self._first < span), SPAN)
        self._switches, self._breaks = history.switches(), history.breaks()
        roles = [choice.rules[0] for choice in history.choices.entries.values() if choice]
        names = dict.fromkeys(name for role in roles for name in role.actions)
        self._colours = dict(zip(names, cycle(_COLOURS), strict=False))
        self._has_morale = any(history.morale.entries.values())

        self._picture = canvas = blank(chart.width, chart.height, scale)
        canvas.surface.fill(theme.PANEL)
        floor = chart.height - _MORALE * self._has_morale
        self._paint_scores(canvas, history, FRect(0, 0, chart.width, floor - _BAND))
        self._paint_winners(canvas, history, FRect(0, floor - _BAND, chart.width, _BAND))
        if self._has_morale:
            self._paint_morale(canvas, history, FRect(0, floor + 3, chart.width, _MORALE - 3))

    def _plot(self, canvas: Canvas, rect: FRect, low: float, high: float) -> Plot:
        plot = Plot(canvas, rect, (self._first, self._first + self._span), (low, high), inset=0)
        plot.inside.inflate_ip(0, -8)
        return plot

    def _paint_scores(self, canvas: Canvas, history: History, rect: FRect) -> None:
        lines: dict[str, dict[int, float]] = {name: {} for name in self._colours}
        for tick, choice in sorted(history.choices.entries.items()):
            for name, option in choice.options.items() if choice else ():
                if isfinite(option.score):
                    lines[name][tick] = option.score
        scores = [score for line in lines.values() for score in line.values()]
        plot = self._plot(canvas, rect, min([-0.25, *scores]), max([0.5, *scores]))
        plot.fill(FRect(0, plot.at(0, 0)[1], rect.width, 1), GRID)
        for name, line in lines.items():
            _stroke(plot, line, self._colours[name])

    def _paint_winners(self, canvas: Canvas, history: History, band: FRect) -> None:
        entries = history.choices.entries
        canvas.surface.fill(theme.INK, canvas.pixels(band))
        every = range(history.choices.latest(self._first), self._first + self._span, THINK_TICKS)
        for name, run in groupby(every, lambda t: (choice := entries.get(t)) and choice.chosen):
            if name:
                ticks = list(run)
                left, right = (
                    max(self.x_of(band, ticks[0]), 0),
                    self.x_of(band, ticks[-1] + THINK_TICKS),
                )
                cell = band.move_to(x=left, width=right - left)
                canvas.surface.fill(blend(self._colours[name], 0.45), canvas.pixels(cell))
                if canvas.measure(spaced(name), theme.TINY) + 4 < cell.width:
                    canvas.text(spaced(name), cell.center, theme.TINY, anchor="center")
        for switch in self._switches:
            draw_mark(canvas, "diamond", (self.x_of(band, switch.tick), band.y), theme.TEXT, 3)

    def _paint_morale(self, canvas: Canvas, history: History, rect: FRect) -> None:
        checks = {tick: check for tick, check in sorted(history.morale.entries.items()) if check}
        plot = self._plot(canvas, rect, 0, 1)
        for tick, check in checks.items():  # a dash for each check
            x, y = plot.at(tick, check.nerve)
            plot.fill(
                FRect(x, y, max(rect.width * THINK_TICKS / self._span - 1.5, 1), 1), theme.TEXT
            )
        _stroke(plot, {tick: check.chance for tick, check in checks.items()}, theme.MONSTER)
        for switch in self._breaks:
            draw_mark(canvas, "diamond", (self.x_of(rect, switch.tick), rect.y + 4), theme.TEXT, 3)


def _stroke(plot: Plot, values: dict[int, float], colour: Colour) -> None:
    """Each value holds until the next thought, and the line breaks where one is missing."""
    for _, run in groupby(enumerate(values), lambda each: each[1] - each[0] * THINK_TICKS):
        ticks = [tick for _, tick in run]
        heights = [values[tick] for tick in ticks]
        plot.curve([*ticks, ticks[-1] + THINK_TICKS], [*heights, heights[-1]], colour, 1.5)
