"""The title screen."""

from pygame import FRect

from game.store.errors import UserError
from game.store.recordings import shelf
from game.ui.app import App, Scene
from game.ui.graphics import text, theme
from game.ui.graphics.canvas import columns, stack
from game.ui.help import HelpScene
from game.ui.scenes.settings import SettingsScene
from game.ui.widgets import Ui

# These load the simulation, and this screen must come up at once.
lazy from game.ui.sandbox import ExhibitsScene
lazy from game.ui.scenes.choose import ChooseScene
lazy from game.ui.scenes.ladder import LadderScene, ProfilesScene
lazy from game.ui.scenes.match import MatchScene
lazy from game.ui.scenes.recordings import RecordingsScene
lazy from game.ui.scenes.resume import offer

_TAGLINE = "Twelve days. Three roads. Break their nerve."
_NAME_SIZE = 116
_MENU_WIDTH = 340


class TitleScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._profile = ("", "", "")
        self._first_visit = True
        self._suspended = self._offer_due = False

    def enter(self) -> None:
        self._suspended = bool(shelf.suspended())
        self._offer_due, self._first_visit = self._suspended and self._first_visit, False
        self.app.backdrop.come_alive()
        ladder = self.app.ladder
        try:
            name = ladder.chosen()
            rating = ladder.career(name).rating
        except UserError as error:
            self.app.notify(str(error))
            self._profile = ("No ladder", "bronze", "Matches are unrated")
        else:
            tier = ladder.tier(rating)
            self._profile = (name, tier, f"{tier.capitalize()} · {rating:.0f}")

    def update(self, seconds: float) -> None:
        if self._offer_due:
            self._offer()
        else:
            super().update(seconds)

    def _offer(self) -> None:
        self._offer_due = self._suspended = False
        if scene := offer(self.app):
            self.app.push(scene)

    def back(self) -> None:
        self.app.ui.focus = "Quit"

    def draw(self, ui: Ui) -> None:
        self.app.backdrop.draw(ui)
        x, top = ui.area.centerx, ui.area.centery - 276
        emblem, name = 150, ui.measure("Shieldfall", _NAME_SIZE, "display")
        left = x - (emblem + 12 + name) / 2
        ui.picture("logo", (left + emblem / 2, top + 92), emblem)
        for drop, colour in ((7, theme.INK), (0, theme.GOLD)):
            letters = text.render("Shieldfall", ui.px(_NAME_SIZE), colour, "display", ui.px(6))
            ui.image(letters, (left + emblem + 6, top + 78 + drop), "midleft")
        at = (left + emblem + 12 + name / 2, top + 156)
        ui.text(_TAGLINE, at, theme.LARGE, face="display", anchor="center", outline=2.5)
        menu = ui.panel(FRect(x - _MENU_WIDTH / 2, top + 222, _MENU_WIDTH, 300))
        self._draw_menu(ui, menu)
        self._draw_profile(ui, FRect(menu.x, menu.bottom - 52, menu.width, 52))

    def _draw_menu(self, ui: Ui, menu: FRect) -> None:
        app = self.app
        *resume, play = columns(FRect(menu.topleft, (menu.width, 56)), 1 + self._suspended)
        if resume and ui.button(resume[0], "Resume", primary=True):
            self._offer()
        if ui.button(play, "Play", primary=not resume):
            app.push(ChooseScene(app, MatchScene))
        rows = stack(menu.move(0, 64))
        sandbox, ladder = columns(next(rows), 2)
        if ui.button(sandbox, "Sandbox"):
            app.push(ExhibitsScene(app))
        if ui.button(ladder, "Ladder"):
            app.push(LadderScene(app, MatchScene))
        guide, settings = columns(next(rows), 2)
        if ui.button(guide, "How to play"):
            app.push(HelpScene(app))
        if ui.button(settings, "Settings"):
            app.push(SettingsScene(app))
        recordings, leave = columns(next(rows), 2)
        if ui.button(recordings, "Recordings"):
            app.push(RecordingsScene(app))
        if ui.button(leave, "Quit"):
            app.close()

    def _draw_profile(self, ui: Ui, row: FRect) -> None:
        name, tier, standing = self._profile
        ui.box(row, theme.WELL, theme.EDGE if ui.over(row) else None)
        ui.picture(f"tier_{tier}", (row.x + 28, row.centery), 40)
        ui.text(name, (row.x + 56, row.y + 5), face="bold", width=row.width - 130)
        ui.text(standing, (row.x + 56, row.y + 27), theme.SMALL, theme.MUTED)
        ui.text("Change", (row.right - 12, row.centery), theme.SMALL, theme.GOLD, anchor="midright")
        if ui.pressed("profile", row):
            self.app.push(ProfilesScene(self.app))
