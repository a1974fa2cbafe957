"""The screen on which profiles are created, chosen and renamed."""

from pygame import FRect

from game.store.errors import UserError
from game.store.ladder import MAX_NAME, Standing, name_key
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, cut
from game.ui.scenes.ladder import common
from game.ui.widgets import Ui, tables

_WIDTH = 640


class ProfilesScene(Scene):
    first_focus = "profiles"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rows: list[Standing] = []
        self.chosen = self.trouble = ""
        self.selected = 0
        self.read()

    def read(self, select: str | None = None) -> None:
        try:
            self.chosen = self.app.ladder.chosen()
            table = self.app.ladder.players(including=self.chosen)
        except UserError as error:
            self.trouble = str(error)
            return
        players = (row for row in table if not row.warlord)
        self.rows = sorted(players, key=lambda row: name_key(row.name))
        names = [row.name for row in self.rows]
        self.selected = names.index(select if select in names else self.chosen)

    def draw(self, ui: Ui) -> None:
        body = self.page(ui, "Who is playing?", width=_WIDTH, height=500)
        if self.trouble:
            common.draw_trouble(ui, body, self.trouble)
            return
        play, rename, new = columns(cut(body, theme.ROW, from_bottom=True), 3)
        self.selected = ui.listing(
            body, "profiles", len(self.rows), self.selected, self._draw_row, row_height=56
        )
        name = self.rows[self.selected].name
        accepted = ui.focus == "profiles" and ui.take("accept", "space")
        if ui.button(play, "Choose", primary=True) or accepted:
            with self.app.reporting():
                if name != self.chosen:
                    self.app.ladder.choose(name)
                self.app.pop()
        if ui.button(rename, "Rename"):
            self.app.push(NameScene(self, renaming=name))
        if ui.button(new, "New profile"):
            self.app.push(NameScene(self, renaming=None))

    def _draw_row(self, index: int, area: FRect) -> None:
        ui, row = self.app.ui, self.rows[index]
        rating = FRect(area.right - 84, area.y, 84, area.height)
        name = FRect(area.x + 12, area.y, area.width - 180, area.height)
        about = common.rank_text(row)
        if not row.provisional:
            about += f" · {row.games:,} matches"
        tables.name_cell(ui, name, common.emblem(row), row.name, about)
        if row.name == self.chosen:
            ui.badge("PLAYING", rating.midleft, theme.DEFENDER, "midright")
        common.draw_rating(ui, rating, row)


class NameScene(Scene):
    """Asks for the name of a new profile, or for a profile's new name."""

    def __init__(self, profiles: ProfilesScene, renaming: str | None) -> None:
        super().__init__(profiles.app)
        self.profiles, self.renaming = profiles, renaming
        self.name = renaming or ""
        self.mistake = ""
        self._start_typing = True

    def draw(self, ui: Ui) -> None:
        if ui.take("back"):  # Else the field would take it, and only stop the typing.
            self.back()
            return
        title = "Rename" if self.renaming else "New profile"
        body = self.page(ui, title, width=_WIDTH, height=244)
        if self._start_typing:
            ui.edit("name")
            self._start_typing = False
        save, cancel = columns(cut(body, theme.ROW, from_bottom=True), 2)
        typed, entered = ui.text_field(
            cut(body, 48, gap=10), "name", self.name, hint="Type a name", limit=MAX_NAME
        )
        if typed != self.name:
            self.name, self.mistake = typed, ""
        advice = (
            "Right adds a letter, up and down change it, and left rubs it out. A saves."
            if self.app.controls.on_pad
            else "Its matches and rating stay with it."
            if self.renaming
            else "Any name, in any script. Each profile has its own rating."
        )
        colour = theme.BAD if self.mistake else theme.MUTED
        ui.paragraph(self.mistake or advice, body, theme.SMALL, colour)
        if ui.button(save, "Save" if self.renaming else "Create", primary=True) or entered:
            self._save()
        if ui.button(cancel, "Cancel"):
            self.back()

    def _save(self) -> None:
        ladder = self.app.ladder
        try:
            if self.renaming:
                name = ladder.rename(self.renaming, self.name)
            else:
                name = ladder.create(self.name)
        except UserError as error:
            self.mistake, self._start_typing = str(error), True
            self.app.sound.play("error")
            return
        self.profiles.read(select=name)
        self.profiles.first_focus = "profiles"
        self.app.pop()
