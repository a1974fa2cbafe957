"""The ladder screen: a tab for the players and one for the sessions."""

from pygame import FRect

from game.store.ladder import LadderError
from game.ui.app import App, Scene
from game.ui.scenes.ladder.common import Layout, draw_trouble
from game.ui.scenes.ladder.players import PlayersTab
from game.ui.scenes.ladder.sessions import SessionsTab
from game.ui.scenes.session import MatchFactory, Setup
from game.ui.widgets import Ui
from game.ui.widgets.tables import table_and_card

TABS = ("Players", "Sessions")
_BAR = 36


class LadderScene(Scene):
    first_focus = "tabs"

    def __init__(self, app: App, match_scene: MatchFactory) -> None:
        super().__init__(app)
        self.match_scene = match_scene
        self.players = PlayersTab(app, self._play)
        self.sessions = SessionsTab(app, self._play, on_change=self.players.forget)
        self.tab = 0
        self.trouble = ""

    def enter(self) -> None:
        # A match played from here will have changed the tables.
        self.players.forget()
        self.sessions.forget()

    def draw(self, ui: Ui) -> None:
        body = self.page(ui, "The ladder", width=1200, height=676)
        if self.trouble:
            draw_trouble(ui, body, self.trouble)
            return
        below = FRect(body.x, body.y + _BAR + 12, body.width, body.height - _BAR - 12)
        table, card = table_and_card(below)
        layout = Layout(table, card, switch=FRect(card.x, body.y, card.width, _BAR))
        self.tab = ui.tabs(FRect(body.topleft, (300, _BAR)), "tabs", TABS, self.tab)
        try:
            (self.players, self.sessions)[self.tab].draw(ui, layout)
        except LadderError as error:
            self.trouble = str(error)

    def _play(self, setup: Setup) -> None:
        with self.app.reporting():
            self.app.push(self.match_scene(self.app, setup))

    def back(self) -> None:
        if self.tab and self.sessions.confirming:
            self.sessions.confirming = None
        else:
            super().back()
