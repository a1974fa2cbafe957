"""The board of the selected agent's history: fills it in, and goes to the switches on its chart."""

from time import perf_counter

from pygame import FRect

from game.core.sim.arrays import NOBODY
from game.core.sim.clock import TICKS_PER_SECOND
from game.core.sim.explain import called
from game.core.sim.explain.history import History
from game.core.sim.explain.switches import Cause, Switch
from game.store.errors import UserError
from game.ui.drawing.camera import xy
from game.ui.graphics import theme
from game.ui.graphics.theme import Colour
from game.ui.graphics.words import clock_face, plain, short, signed, spaced, spoken
from game.ui.overlays.parts.marks import draw_mark
from game.ui.sandbox.boards.history_chart import BAND, MORALE, HistoryChart
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import chip
from game.ui.widgets import Ui

MOST_WORK, PAUSED_WORK = 0.004, 0.008  # seconds of replaying in one frame
FRAME_FULL = 0.013  # seconds into a frame, past which replaying might make it late
HEIGHT, _HEADER, _LEGEND, _LINE = 150, 30, 232, 15
_NEAR = 8  # a click this close to a switch is on it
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
        self.chart = HistoryChart()
        self._height = 0
        self._slowest = 0.0
        """Seconds that the slowest recent slice of replaying took."""

    def arrange(self) -> float:
        """Keeps up with the selection, and gives the height that it needs."""
        session, history = self.session, self.history
        world, selected = session.world, session.stage.overlays.selected
        if not history or (history.timeline, history.agent_id) != (session.timeline, selected):
            row = NOBODY if selected is None else world.agents.row_of(selected)
            self.history = None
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
        deadline = min(now + MOST_WORK, frame_began + FRAME_FULL - self._slowest)
        if session.stage.clock.paused and not session.held:
            deadline = now + PAUSED_WORK
        self._slowest *= 0.98
        while not history.complete and now < deadline:
            try:
                history.replay()
            except UserError as error:  # a recording's snapshots are checked as they are reached
                self.folded = True
                session.tell(str(error), bad=True)
                return
            then, now = now, perf_counter()
            self._slowest = max(self._slowest, now - then)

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
        self.chart.refresh(history, self.session.world.tick, chart, ui.scale)
        ui.image(self.chart.picture.surface, chart.topleft, "topleft")
        self._draw_legend(ui, history, chart.move_to(x=header.x, width=_LEGEND - 14))
        now = self.session.world.tick
        x = min(max(self.chart.x_of(chart, now), chart.x + 1), chart.right - 1)
        ui.surface.fill(theme.TEXT, ui.pixels(FRect(x - 1, chart.y, 2, chart.height)))

        every = sorted(self.chart.switches + self.chart.breaks)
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
            y = chart.bottom - MORALE * (self.chart.has_morale and shown not in self.chart.breaks)
            y -= MORALE - 7 if shown in self.chart.breaks else BAND
            draw_mark(ui, "ring", (self.chart.x_of(chart, shown.tick), y), theme.GOLD_LIT, 6)
        words = "Click a diamond to go to that switch." if every else "It has not switched."
        scale = f"{self.chart.span // TICKS_PER_SECOND} s across"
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

    def _work_chart(self, ui: Ui, chart: FRect) -> Switch | None:
        """Gives the switch under the pointer. A click goes to it, or else to that moment."""
        ui.focusable("history", chart)
        if not ui.over(chart):
            return None
        on_morale = self.chart.has_morale and ui.mouse.y > chart.bottom - MORALE
        tick = self.chart.first + round(self.chart.span * (ui.mouse.x - chart.x) / chart.width)
        row = self.chart.breaks if on_morale else self.chart.switches
        near = [
            each for each in row if abs(self.chart.x_of(chart, each.tick) - ui.mouse.x) <= _NEAR
        ]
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
        room = 2 * int((area.height - MORALE * self.chart.has_morale) // _LINE)
        # Where a role has more actions than fit, those that are not vetoed are kept.
        kept = list(dict.fromkeys([*options, *self.chart.colours]))[:room]
        for place, name in enumerate(name for name in self.chart.colours if name in kept):
            option = options.get(name)
            figure = "" if not option else "veto" if option.vetoed else signed(option.score)
            y = area.y + (place // 2 + 0.5) * _LINE
            key(place % 2, y, name, figure, self.chart.colours[name], name == chosen)
        if self.chart.has_morale:
            check, y = history.morale.entries.get(history.morale.latest(now)), area.bottom - 17
            key(0, y, "chance", plain(check.chance) if check else "", theme.MONSTER, False)
            key(1, y, "nerve", plain(check.nerve) if check else "", theme.TEXT, False)
