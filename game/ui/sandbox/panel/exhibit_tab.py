"""An exhibit's card: predict, try it with the few controls that matter, and see why."""

from collections.abc import Callable
from itertools import groupby

from pygame import FRect

from game.core.sim.commands import Cue
from game.core.sim.exhibits import EXHIBITS
from game.core.sim.exhibits.exhibit import Button, Exhibit, Pick, RuleKnob
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.fonts import Face
from game.ui.graphics.words import spoken
from game.ui.sandbox.rules.controls import RuleControls
from game.ui.sandbox.rules.curves import RETREAT, CurveEditor
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import Flow, chip, chips
from game.ui.widgets import Ui

_FINDING = 19


class ExhibitTab:
    def __init__(
        self,
        session: Session,
        controls: RuleControls,
        curves: CurveEditor,
        go_to: Callable[[str], None],
    ) -> None:
        self.session, self.controls, self.curves, self.go_to = session, controls, curves, go_to
        self.why_shown = False
        self._flow = Flow("card")

    def draw(self, ui: Ui, area: FRect) -> None:
        flow, exhibit = self._flow, self.session.exhibit
        assert exhibit
        with flow.within(ui, area.move_to(height=area.height - 36)):
            # The answer takes the question's place, which keeps the controls in view.
            if self.why_shown:
                self._step(ui, 3, "Why", exhibit.why)
            else:
                self._step(ui, 1, "Predict", exhibit.predict)
                self._step(ui, 2, "Try", exhibit.try_this)
            for is_button, knobs in groupby(exhibit.knobs, lambda knob: isinstance(knob, Button)):
                listed = list(knobs)
                cells = columns(flow.row(28, 8), len(listed), 3) if is_button else []
                for place, knob in enumerate(listed):
                    if isinstance(knob, Pick):
                        self._pick(ui, knob, exhibit)
                    elif isinstance(knob, RuleKnob):
                        self._rule(ui, knob)
                    elif ui.button(cells[place], knob.label, key=f"cue {knob.cue}"):
                        self.session.edit(Cue(knob.cue))
                        self.session.stage.clock.paused = False
            self._findings(ui, exhibit)
        self._footer(ui, FRect(area.x, area.bottom - 30, area.width, 30))

    def _step(self, ui: Ui, number: int, title: str, words: str) -> None:
        row = self._flow.row(22, 1)
        ui.circle((row.x + 9, row.centery), 9, theme.GOLD)
        at = (row.x + 9, row.centery)
        ui.text(str(number), at, theme.SMALL, theme.INK, face="display", anchor="center")
        at = (row.x + 25, row.centery)
        ui.text(title, at, theme.BODY, theme.GOLD, face="display", anchor="midleft")
        self._flow.words(ui, words, theme.SMALL + 1, gap=7)

    def _label(self, ui: Ui, label: str, aside: str = "") -> None:
        row = self._flow.row(19, 2)
        ui.text(label, row.midleft, theme.SMALL, face="bold", anchor="midleft", width=row.width)
        ui.text(aside, row.midright, theme.SMALL, theme.MUTED, anchor="midright")

    def _pick(self, ui: Ui, knob: Pick, exhibit: Exhibit) -> None:
        session = self.session
        options = {_shown(option): option for option in knob.options(session.world.rules)}
        chosen = _shown(exhibit.settings[knob.cue])
        self._label(ui, knob.label, spoken(chosen) if knob.picture else "")
        row = self._flow.row(36 if knob.picture else 26, 7)
        if picked := chips(ui, row, knob.cue, list(options), chosen, knob.picture):
            if knob.cue == "agents":  # another size is another arena
                session.restart(agents=options[picked])
            else:
                session.edit(Cue(knob.cue, options[picked]))

    def _rule(self, ui: Ui, knob: RuleKnob) -> None:
        if knob.key == RETREAT:
            self.curves.draw_retreat(ui, self._flow)
        elif knob.options:
            value = self.session.book.listed[knob.key].value
            self._label(ui, knob.label, value)
            if picked := chips(ui, self._flow.row(26, 7), knob.key, knob.options, value):
                self.session.change_rules({knob.key: picked})
        else:
            self.controls.draw(ui, self._flow, knob.key, knob.label, described=False)

    def _findings(self, ui: Ui, exhibit: Exhibit) -> None:
        headings, *rows = exhibit.findings(self.session.world)
        board = self._flow.row((1 + len(rows)) * _FINDING + 10, 9)
        ui.box(board, theme.WELL, radius=6)
        widths = [max(44, ui.measure(each, theme.TINY)) + 12 for each in headings[1:]]
        for place, (label, *figures) in enumerate([headings, *rows]):
            x, y = board.right - 8, board.y + 5 + (place + 0.5) * _FINDING
            size, ink = (theme.SMALL, theme.GOLD_LIT) if place else (theme.TINY, theme.MUTED)
            face: Face = "bold" if place else "regular"
            left = x
            for figure, width in reversed(list(zip(figures, widths, strict=True))):
                left = ui.text(figure, (x, y), size, ink, face=face, anchor="midright").x
                x -= width
            ink, room = theme.TEXT if place else theme.MUTED, left - board.x - 14
            ui.text(label, (board.x + 8, y), size, ink, anchor="midleft", width=room)

    def _footer(self, ui: Ui, row: FRect) -> None:
        why, onward = columns(row, 2, 3)
        if chip(
            ui, why, "why", "The question" if self.why_shown else "See why", lit=not self.why_shown
        ):
            self.why_shown, self._flow.to_top = not self.why_shown, True
        names = list(EXHIBITS)
        following = names[(names.index(self.session.setup.exhibit or "") + 1) % len(names)]
        if chip(ui, onward, "next", f"Next: {EXHIBITS[following].title}", lit=self.why_shown):
            self.go_to(following)


def _shown(option: str | float) -> str:
    return option if isinstance(option, str) else f"{option:,}"
