"""The tab beside an open recording: its author's note, its marked moments, and taking over."""

from collections.abc import Callable
from heapq import merge
from itertools import repeat

from pygame import FRect

from game.core.sim.clock import TICKS_PER_SECOND
from game.core.sim.events import Happening
from game.store.recordings import Recording
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import clock_face
from game.ui.sandbox.bars.transport import LEAD_IN, MARKS, first_in_each_second
from game.ui.sandbox.session import TAKEN_OVER, Session
from game.ui.sandbox.widgets import Flow, chip
from game.ui.widgets import Ui

_BUTTON, _HEAD = 30, 96


class RecordingTab:
    def __init__(
        self, session: Session, recording: Recording, take_over: Callable[[], None]
    ) -> None:
        self.session, self.recording, self.take_over = session, recording, take_over
        self.is_scene = recording.end == recording.start
        self.name = "Note" if self.is_scene else "Watch"
        marked = (
            zip(first_in_each_second(recording.marks[what], 0), repeat(what))
            for what in MARKS
            if what != Happening.KILL  # too many to be worth a row each
        )
        self.moments = list(merge(*marked))
        self._chosen = -1
        self._flow = Flow("note")

    def draw(self, ui: Ui, area: FRect) -> None:
        header, flow, session = self.recording.header, self._flow, self.session
        with flow.within(ui, area if self.is_scene else area.move_to(height=_HEAD)):
            flow.words(ui, header.title or self.recording.path.stem, theme.BODY + 1, theme.GOLD)
            flow.words(ui, header.note or self._advice(), theme.SMALL + self.is_scene)
        if self.is_scene:
            return
        row = FRect(area.x, area.y + _HEAD + 4, area.width, _BUTTON)
        label = "Take over here" if session.watching else "Back to the recording"
        if chip(ui, row, "take over", label, lit=True):
            (self.take_over if session.watching else session.watch_again)()
        if session.watching and self.moments:
            self._draw_moments(ui, FRect(area.x, row.bottom + 8, area.width, 0), area.bottom)

    def _advice(self) -> str:
        if self.is_scene:
            return "A saved scene. Restart brings it back."
        if self.session.watching:
            return "Drag the timeline, open overlays, and click any agent to see why."
        return TAKEN_OVER

    def _draw_moments(self, ui: Ui, top: FRect, bottom: float) -> None:
        session = self.session
        now = session.world.tick if session.seeking is None else session.seeking
        starts = [max(tick - LEAD_IN, self.recording.start) for tick, _ in self.moments]
        # While it plays, the mark that was jumped to a moment ago is not "earlier".
        slack = 0 if session.stage.clock.paused else TICKS_PER_SECOND
        earlier = [place for place, start in enumerate(starts) if start < now - slack]
        later = [place for place, start in enumerate(starts) if start > now]
        back, on = columns(top.move_to(height=_BUTTON), 2, 3)
        wanted = None
        if chip(ui, back, "earlier mark", "Earlier mark") and earlier:
            wanted = earlier[-1]
        if chip(ui, on, "later mark", "Later mark") and later:
            wanted = later[0]
        rows = FRect(top.x, back.bottom + 4, top.width, bottom - back.bottom - 4)
        picked = ui.listing(
            rows, "moments", len(starts), self._chosen, self._draw_moment, row_height=26
        )
        if picked != self._chosen:
            wanted = picked
        if wanted is not None:
            self._chosen = wanted
            session.seek(starts[wanted])
        elif self._chosen >= 0 and not 0 <= now - starts[self._chosen] <= 2 * LEAD_IN:
            self._chosen = -1  # so that it can be picked again

    def _draw_moment(self, index: int, row: FRect) -> None:
        ui, (tick, what) = self.session.app.ui, self.moments[index]
        picture, words = MARKS[what]
        ui.picture(picture, (row.x + 15, row.centery), 19)
        ui.text(words, (row.x + 32, row.centery), theme.SMALL, anchor="midleft")
        at = (row.right - 8, row.centery)
        ui.text(clock_face(tick), at, theme.SMALL, theme.MUTED, anchor="midright")
