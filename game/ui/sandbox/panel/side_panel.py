"""Holds the panel's tabs, and folds it away."""

from collections.abc import Callable

from pygame import FRect

from game.ui.sandbox.panel.exhibit_tab import ExhibitTab
from game.ui.sandbox.panel.recording_tab import RecordingTab
from game.ui.sandbox.panel.view_tab import ViewTab
from game.ui.sandbox.rules.controls import RuleControls
from game.ui.sandbox.rules.curves import CurveEditor
from game.ui.sandbox.rules.tab import SEARCH, RulesTab
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import draw_backing
from game.ui.widgets import Ui

WIDTH = 312
CROWDED = 4  # so many overlays need the room that the panel takes


class SidePanel:
    def __init__(
        self,
        session: Session,
        go_to: Callable[[str], None],
        visit: Callable[[str], None],
        take_over: Callable[[], None],
    ) -> None:
        self.session = session
        controls, curves = RuleControls(session), CurveEditor(session)
        self.rules_tab = RulesTab(session, controls, curves, visit)
        self.tabs: dict[str, Callable[[Ui, FRect], None]] = {}
        if recording := session.setup.recording:
            tab = RecordingTab(session, recording, take_over)
            self.tabs[tab.name] = tab.draw
        if session.exhibit:
            self.tabs["Exhibit"] = ExhibitTab(session, controls, curves, go_to).draw
        self.tabs |= {"Rules": self.rules_tab.draw, "View": ViewTab(session).draw}
        self.tab = next(iter(self.tabs))
        self.shown, self.crowded = True, False

    def toggle(self) -> None:
        self.shown = not self.shown

    def start_search(self) -> None:
        self.tab, self.shown = "Rules", True
        self.rules_tab.search("")
        self.session.app.ui.edit(SEARCH)

    def make_way_for_overlays(self) -> None:
        crowded = len(self.session.stage.overlays.active) >= CROWDED
        if crowded != self.crowded and self.tab != "View":
            self.shown = not crowded
        self.crowded = crowded

    def draw(self, ui: Ui, area: FRect) -> None:
        draw_backing(ui, area, area.move_to(x=area.right - 2, width=2))
        inside, names = area.inflate(-24, -16).move(-1, 0), list(self.tabs)
        self.tab = names[ui.tabs(inside.move_to(height=28), "panel", names, names.index(self.tab))]
        self.tabs[self.tab](ui, FRect(inside.x, inside.y + 36, inside.width, inside.height - 36))
