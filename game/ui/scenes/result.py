"""The result screen: the story of the match, what it can teach, and what it did to the ladder."""

import pygame
from pygame import FRect

from game.core.mechanics.rating import PLACEMENT_MATCHES
from game.core.sim.events import Happening
from game.core.sim.view import view_of
from game.store.ladder import Outcome
from game.ui.app import Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.graphics.words import ordinal, signed
from game.ui.hud.hand import TAG, draw_hand
from game.ui.hud.signature import draw_signature
from game.ui.sandbox import watch
from game.ui.scenes.choose import ChooseScene
from game.ui.scenes.debrief.advice import advice
from game.ui.scenes.debrief.days import draw_days
from game.ui.scenes.debrief.panels import draw_losses, draw_shields, draw_warbands
from game.ui.scenes.debrief.story import ending
from game.ui.scenes.ladder import LadderScene
from game.ui.scenes.session import MatchFactory, MatchSession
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
_INPUT_DELAY = 0.5  # seconds, so that a last frantic press does not skip the screen
_COUNTING = 0.9  # seconds for the rating to run to its new value
_PANELS = {
    "The village": (draw_days, draw_losses),
    "Warbands and shields": (draw_warbands, draw_shields),
}
_LARGEST = FRect(0, 0, 1200, 696)
_LEAST_PANEL = 200  # in height; with less room for each, they take turns on tabs


class ResultScene(Scene):
    first_focus = "Play again"

    def __init__(self, match: MatchSession, match_scene: MatchFactory) -> None:
        super().__init__(match.app)
        self.match, self.match_scene = match, match_scene
        self.view = view_of(match.world)
        self.result = self.view.result or "loss"
        self.advice = advice(self.view)
        self.age, self.tab = 0.0, 0
        match.stage.clock.paused = False
        self.app.sound.play(self.result)

    def enter(self) -> None:
        self.app.backdrop.hold(self.match.stage)

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        return bool(pressed) and self.age < _INPUT_DELAY

    def update(self, seconds: float) -> None:
        self.age += seconds
        self.match.stage.animate(seconds)

    def draw(self, ui: Ui) -> None:
        self.app.backdrop.draw(ui)
        inside = ui.panel(_LARGEST.move_to(center=ui.area.center).clip(ui.area.inflate(-40, -24)))
        verdict, colour = _VERDICTS[self.result]
        ui.text(verdict, inside.move(0, -12).topleft, 46, colour, face="display", outline=3)
        left = FRect(inside.x, inside.y, inside.width - 296, inside.height - 60)
        self._draw_deeds(ui, FRect(left.right - 460, left.y - 4, 460, 44))
        ui.text(ending(self.view), left.move(0, 46).topleft, 17, face="bold", width=left.width)
        lesson = FRect(left.x, left.bottom - 46, left.width, 46)
        self._draw_advice(ui, lesson)
        bottom = lesson.y - theme.GAP
        if self.view.hand:
            bottom -= TAG + theme.GAP
            draw_hand(ui, FRect(left.x, bottom + theme.GAP, left.width, TAG), self.view)
        self._draw_panels(ui, FRect(left.x, left.y + 76, left.width, bottom - left.y - 76))
        self._draw_standing(ui, FRect(inside.right - 284, inside.y, 284, left.height))
        self._draw_buttons(ui, FRect(inside.x, inside.bottom - 50, inside.width, 50))

    def _draw_panels(self, ui: Ui, area: FRect) -> None:
        pairs = list(_PANELS.values())
        if area.height < len(pairs) * _LEAST_PANEL:
            self.tab = ui.tabs(area.move_to(height=28), "tabs", list(_PANELS), self.tab)
            pairs, area = [pairs[self.tab]], area.move(0, 34).clip(area)
        rows = stack(area, (area.height + theme.GAP) / len(pairs) - theme.GAP)
        for pair, row in zip(pairs, rows, strict=False):
            for draw, cell in zip(pair, columns(row, len(pair)), strict=True):
                draw(ui, cell, self.view)

    def _draw_advice(self, ui: Ui, area: FRect) -> None:
        ui.box(area, theme.RAISED, theme.GOLD)
        at = (area.x + 14, area.centery)
        label = ui.text("Try next", at, 19, theme.GOLD, face="display", anchor="midleft")
        room = FRect(label.right + 14, 0, area.right - label.right - 24, 0)
        lines = len(ui.wrap(self.advice, room.width, theme.SMALL))
        room.y = area.centery - lines * theme.SMALL * theme.LINE / 2
        ui.paragraph(self.advice, room, theme.SMALL)

    def _draw_deeds(self, ui: Ui, area: FRect) -> None:
        cells = columns(area, len(_DEEDS), 0)
        for (what, picture, words), cell in zip(_DEEDS, cells, strict=True):
            count = self.view.tally[what]
            ui.picture(picture, (cell.x + 15, cell.centery), 28)
            ui.text(str(count), (cell.x + 33, cell.y), 20, face="display")
            label = words.format(s="s" * (count != 1))
            ui.text(label, (cell.x + 33, cell.y + 25), theme.TINY, theme.MUTED)

    def _draw_standing(self, ui: Ui, area: FRect) -> None:
        ui.box(area, theme.WELL)
        inside = area.inflate(-28, -24)
        lord = self.view.warlord
        ui.picture(f"warlord_{lord.tier}", (inside.x + 28, inside.y + 28), 56)
        ui.text(
            "Felled in person" if self.view.chronicle.warlord_fell else "Against",
            (inside.x + 66, inside.y + 4),
            theme.TINY,
            theme.MUTED,
        )
        ui.text(lord.name, (inside.x + 66, inside.y + 22), 19, face="display", width=inside.w - 66)
        where = f"{self.view.arena.name.capitalize()} · seed {self.match.world.seed}"
        ui.text(
            where, inside.midbottom, theme.TINY, theme.MUTED, anchor="midbottom", width=inside.w
        )
        below = inside.move(0, 70)
        if inside.height > 520:
            draw_signature(ui, below, lord)
            below.y += 96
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
            "Place on the ladder": f"{ordinal(standing.place)} of {outcome.field_size}",
        }
        if standing.games > 1:  # or a first defeat would rank first
            facts["This match ranks"] = ordinal(outcome.session.place or 0)
        if standing.provisional:
            facts["Placement matches"] = f"{standing.games} of {PLACEMENT_MATCHES}"
        for (name, value), row in zip(facts.items(), stack(area.move(0, 188), 25, 0), strict=False):
            ui.text(name, row.midleft, theme.SMALL, theme.MUTED, anchor="midleft")
            ui.text(value, row.midright, theme.SMALL, face="bold", anchor="midright")

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        app = self.app
        again = row.move_to(width=264)
        rest = FRect(row.x + 272, row.y, row.width - 272, row.height)
        foe, recording, ladder, title = columns(rest, 4)
        with app.reporting():  # a rules file or map has been spoilt since
            if ui.button(again, "Play again", primary=True):
                app.replace(self.match_scene(app, self.match.rematch()))
            if ui.button(foe, "Another foe"):
                app.replace(ChooseScene(app, self.match_scene, self.match.rematch()))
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
