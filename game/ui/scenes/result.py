"""The result screen: the story of the match, and what it did to the ladder."""

import pygame
from pygame import FRect

from game.core.mechanics.rating import PLACEMENT_MATCHES
from game.core.sim.events import Happening
from game.core.sim.view import view_of
from game.store.errors import UserError
from game.store.ladder import Outcome
from game.ui.app import Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.graphics.words import ordinal, signed
from game.ui.sandbox import watch
from game.ui.scenes.choose import ChooseScene
from game.ui.scenes.ladder import LadderScene
from game.ui.scenes.session import MatchFactory, MatchSession
from game.ui.scenes.story import ending, moments
from game.ui.widgets import Ui

_VERDICTS = {
    "win": ("Victory!", theme.GOLD),
    "draw": ("A draw", theme.DEFENDER),
    "loss": ("Defeat", theme.BAD),
}
_DEEDS = (
    (Happening.KILL, "icon_sword", "slain"),
    (Happening.RETREAT, "icon_flee", "put to flight"),
    (Happening.BLOCK, "shield_kite", "blocked"),
    (Happening.SHIELD_BROKEN, "logo", "shield{s} broken"),
)
_CAUSES = {
    "gave up": "icon_flee",
    "captain": "icon_skull",
    "gate": "icon_gate",
    "villagers": "icon_villager",
}
_DEAF_FOR = 0.5  # seconds, so that a last frantic press does not skip the screen
_COUNTING = 0.9  # seconds for the rating to run to its new value
_MOST_DAYS = 14


class ResultScene(Scene):
    first_focus = "Play again"

    def __init__(self, match: MatchSession, match_scene: MatchFactory) -> None:
        super().__init__(match.app)
        self.match, self.match_scene = match, match_scene
        self.view = view_of(match.world)
        self.result = self.view.result or "loss"
        self.age = 0.0
        match.stage.clock.paused = False
        self.app.sound.play(self.result)

    def enter(self) -> None:
        self.app.backdrop.hold(self.match.stage)

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        return bool(pressed) and self.age < _DEAF_FOR

    def update(self, seconds: float) -> None:
        self.age += seconds
        self.match.stage.animate(seconds)

    def draw(self, ui: Ui) -> None:
        self.app.backdrop.draw(ui)
        inside = ui.panel(FRect(0, 0, 984, 552).move_to(center=ui.area.center))
        verdict, colour = _VERDICTS[self.result]
        ui.text(verdict, inside.move(0, -14).topleft, 56, colour, face="display", outline=3)
        left = FRect(inside.x, inside.y + 68, inside.width - 304, inside.height - 132)
        ui.text(ending(self.view), left.topleft, 19, face="bold", width=left.width)
        ui.paragraph("\n".join(moments(self.view.days)), left.move(0, 30), 15, theme.MUTED)
        self._draw_days(ui, FRect(left.x, left.y + 78, left.width, left.height - 150))
        self._draw_deeds(ui, FRect(left.x, left.bottom - 64, left.width, 64))
        self._draw_standing(ui, FRect(inside.right - 284, inside.y, 284, inside.height - 64))
        self._draw_buttons(ui, FRect(inside.x, inside.bottom - 50, inside.width, 50))

    def _draw_days(self, ui: Ui, area: FRect) -> None:
        """A column for each day: its sky, its routs, and the villagers left at its end."""
        rules, days = self.view.rules, self.view.days[-_MOST_DAYS:]
        ui.box(area, theme.WELL)
        ui.text("Villagers at each dusk", (area.x + 14, area.y + 8), theme.SMALL, face="bold")
        key = ui.text("a rout", (area.right - 14, area.y + 9), theme.TINY, anchor="topright")
        ui.picture("icon_flee", (key.x - 12, key.centery), 18)
        plot = FRect(area.x + 14, area.y + 54, area.width - 76, area.height - 108)
        win, draw = rules.match.to_win, rules.match.to_draw
        for name, needed in (("win", win), ("draw", draw)):
            y = plot.bottom - plot.height * needed / rules.match.villagers
            ui.line([(plot.x, y), (plot.right + 4, y)], theme.EDGE)
            at = (plot.right + 8, y)
            ui.text(f"{needed} {name}", at, theme.TINY, theme.MUTED, anchor="midleft", width=52)
        lanes = columns(plot, min(rules.match.days, _MOST_DAYS), 10)
        for place, lane in enumerate(lanes):
            number = str(days[0].number + place)
            ink = theme.MUTED if place < len(days) else theme.FAINT
            ui.text(number, (lane.centerx, area.bottom - 13), theme.TINY, ink, anchor="center")
        for day, lane in zip(days, lanes, strict=False):
            height = lane.height * min(1, day.villagers / rules.match.villagers)
            bar = lane.move_to(height=height).move_to(bottom=lane.bottom)
            safe = day.villagers >= win
            ui.box(bar, theme.GOOD if safe else theme.GOLD if day.villagers >= draw else theme.BAD)
            ui.text(
                str(day.villagers),
                bar.midtop,
                theme.SMALL,
                face="bold",
                anchor="midbottom",
                outline=1.5,
            )
            ui.picture(f"weather_{day.weather}", (lane.centerx, lane.bottom + 18), 26)
            if day.routs:
                ui.picture("icon_flee", (lane.centerx, lane.bottom - 15), 24)
        if (cause := self.view.cause) and (ahead := lanes[len(days) :]):
            at = ahead[0].center  # where the next day would have stood
            ui.circle(at, 21, theme.WELL)
            ui.circle(at, 21, theme.BAD, 2.5)
            ui.picture(_CAUSES[cause], at, 27)

    def _draw_deeds(self, ui: Ui, area: FRect) -> None:
        for (what, picture, words), cell in zip(_DEEDS, columns(area, len(_DEEDS)), strict=True):
            ui.box(cell, theme.WELL)
            ui.picture(picture, (cell.x + 26, cell.centery), 34)
            count = self.view.tally[what]
            ui.text(str(count), (cell.x + 52, cell.y + 5), 26, face="display")
            ui.text(
                words.format(s="s" * (count != 1)),
                (cell.x + 52, cell.y + 37),
                theme.TINY,
                theme.MUTED,
            )

    def _draw_standing(self, ui: Ui, area: FRect) -> None:
        ui.box(area, theme.WELL)
        inside = area.inflate(-28, -24)
        lord = self.view.warlord
        ui.picture(f"warlord_{lord.tier}", (inside.x + 28, inside.y + 28), 56)
        ui.text("Against", (inside.x + 66, inside.y + 4), theme.TINY, theme.MUTED)
        ui.text(lord.name, (inside.x + 66, inside.y + 22), 19, face="display", width=inside.w - 66)
        where = f"{self.view.arena.name.capitalize()} · seed {self.match.world.seed}"
        ui.text(
            where, inside.midbottom, theme.TINY, theme.MUTED, anchor="midbottom", width=inside.w
        )
        below = inside.move(0, 70)
        if self.match.outcome:
            self._draw_rating(ui, below, self.match.outcome)
        else:
            heading = "Unrated" if self.match.entry.unrated else "Rated later"
            ui.text(heading, below.move(0, 40).midtop, 30, face="display", anchor="midtop")
            why = self.match.entry.unrated or self.match.entry.delayed or ""
            ui.paragraph(why, below.move(0, 88), theme.SMALL, theme.MUTED, centred=True)

    def _draw_rating(self, ui: Ui, area: FRect, outcome: Outcome) -> None:
        standing, x = outcome.standing, area.centerx
        ui.picture(f"tier_{standing.tier}", (x, area.y + 40), 76)
        ui.text(standing.name, (x, area.y + 94), face="bold", anchor="center", width=area.width)
        rating = outcome.before + outcome.change * min(1, self.age / _COUNTING)
        ui.text(f"{rating:.0f}", (x + 14, area.y + 130), 42, face="display", anchor="midright")
        colour = theme.GOOD if outcome.change >= 0 else theme.BAD
        at = (x + 24, area.y + 132)
        ui.text(signed(outcome.change, 1), at, 24, colour, face="display", anchor="midleft")
        note = standing.tier.capitalize()
        if standing.tier != outcome.tier_before:
            note = f"{'Up' if outcome.change > 0 else 'Down'} to {standing.tier}"
        ui.text(note, (x, area.y + 168), theme.SMALL, theme.GOLD, anchor="center", width=area.width)
        score = {"win": "1", "draw": "½", "loss": "0"}[self.result]
        facts = {
            "Expected score": f"{outcome.expected:.2f}",
            "Your score": score,
            "Your place": f"{ordinal(standing.place)} of {outcome.field_size}",
            "Among all matches": ordinal(outcome.session.place or 0),
        }
        if standing.provisional:
            facts["Placement matches"] = f"{standing.games} of {PLACEMENT_MATCHES}"
        for (name, value), row in zip(facts.items(), stack(area.move(0, 188), 25, 0), strict=False):
            ui.text(name, row.midleft, theme.SMALL, theme.MUTED, anchor="midleft")
            ui.text(value, row.midright, theme.SMALL, face="bold", anchor="midright")

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        app = self.app
        again = row.move_to(width=280)
        rest = FRect(row.x + 288, row.y, row.width - 288, row.height)
        foe, recording, ladder, title = columns(rest, 4)
        try:
            if ui.button(again, "Play again", primary=True):
                app.replace(self.match_scene(app, self.match.rematch()))
            if ui.button(foe, "Another foe"):
                app.replace(ChooseScene(app, self.match_scene, self.match.rematch()))
        except UserError as error:  # a rules file or map has been spoilt since
            app.notify(str(error))
        if ui.focus == "Play again":
            key = "A" if app.controls.on_pad else "Enter"
            ui.keycap(key, (again.right - 14, again.centery - 2), "midright")
        path = self.match.file.path
        if ui.button(recording, "Watch", enabled=bool(path)) and path:
            watch(app, path)
        if ui.button(ladder, "Ladder"):
            app.push(LadderScene(app, self.match_scene))
        if ui.button(title, "Done"):
            self.back()
