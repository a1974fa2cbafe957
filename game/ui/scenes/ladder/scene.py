"""The ladder screen: a tab for the players and one for the sessions."""

from pygame import FRect

from game.store.ladder import LadderError
from game.ui.app import App, Scene
from game.ui.scenes.ladder.parts import Layout
from game.ui.scenes.ladder.players import PlayersTab
from game.ui.scenes.ladder.sessions import SessionsTab
from game.ui.scenes.session import MatchFactory, Setup
from game.ui.widgets import Ui
from game.ui.widgets.tables import notice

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
            message = f"{self.trouble} Until then you can play, unrated."
            notice(ui, body, "icon_skull", "The ladder cannot be read", message)
            return
        below = FRect(body.x, body.y + _BAR + 12, body.width, body.height - _BAR - 12)
        card = FRect(0, below.y, max(330, body.width * 0.34), below.height)
        card.right = body.right
        layout = Layout(
            table=FRect(below.topleft, (below.width - card.width - 16, below.height)),
            card=card,
            switch=FRect(card.x, body.y, card.width, _BAR),
        )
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
