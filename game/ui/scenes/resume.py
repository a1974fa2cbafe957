"""Offers a rated match that was cut short."""

from dataclasses import replace

from pygame import FRect

from game.store.errors import UserError
from game.store.recordings import shelf
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import counted
from game.ui.scenes.match import MatchScene
from game.ui.scenes.pause import GiveUpScene, OverMatch
from game.ui.scenes.session import Setup
from game.ui.widgets import Ui


def offer(app: App, instead: Setup | None = None) -> Scene | None:
    """The oldest suspended match, if there is one. `instead` is played if it is put off."""
    for each in shelf.suspended():
        try:
            match = MatchScene(app, replace(instead or Setup(), resume=each.path))
        except UserError as error:
            app.notify(f"A match that was cut short cannot be resumed. {error}")
        else:
            return match if match.world.result else ResumeScene(match, instead)
    return None


def offer_or_play(app: App, setup: Setup) -> Scene:
    return offer(app, setup) or MatchScene(app, setup)


class ResumeScene(OverMatch):
    def __init__(self, scene: MatchScene, instead: Setup | None) -> None:
        super().__init__(scene.session)
        self.scene, self.instead = scene, instead

    def may_close(self) -> bool:
        self.match.file.suspend()
        return True

    def back(self) -> None:
        self.match.file.suspend()
        self._go_on()

    def _go_on(self) -> None:
        self.app.pop()
        if self.instead:
            with self.app.reporting():
                self.app.push(MatchScene(self.app, self.instead))

    def draw(self, ui: Ui) -> None:
        match, world = self.match, self.match.world
        self.stage.draw(ui, ui.area)
        ui.veil(90)
        body = ui.panel(FRect(0, 0, 600, 236).move_to(center=ui.area.center))
        title = "Your match was cut short"
        ui.text(title, body.move(0, 20).midtop, 30, theme.GOLD, face="display", anchor="center")
        lord = world.rules.warlords[world.warlord].name
        words = (
            f"{match.entry.match.player} against {lord}.\n"
            f"It is day {world.day}, with {counted(world.villagers, 'villager')} alive.\n"
        )
        words += (
            "It counts as a loss until it is finished."
            if match.at_stake
            else "No blow has been struck, so leaving it costs nothing."
        )
        ui.paragraph(words, body.move(0, 52), centred=True)
        resume, concede, later = columns(FRect(body.x, body.bottom - 44, body.width, 44), 3)
        if ui.button(resume, "Resume", primary=True):
            self.app.replace(self.scene)
        elif ui.button(concede, "Concede" if match.at_stake else "Leave it", key="Concede"):
            self._concede()
        elif ui.button(later, "Later"):
            self.back()

    def _concede(self) -> None:
        if self.match.at_stake:
            self.app.replace(self.scene)
            self.scene.interrupt()
            self.app.push(GiveUpScene(self.match, closing=False))
        else:
            self.match.file.end()
            self._go_on()
