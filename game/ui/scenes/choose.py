"""The screen before a match: which warlord, at what odds, and in which arena."""

from dataclasses import replace

from pygame import FRect

from game.core.mechanics.rating import Record
from game.store.arenas import load_arena, shipped_arenas
from game.store.errors import UserError
from game.store.ladder import Stakes, why_unrated
from game.store.rules import load_rules
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import counted, odds, signed
from game.ui.hud.signature import draw_signature
from game.ui.scenes.minimap import draw_minimap
from game.ui.scenes.session import MatchFactory, Setup
from game.ui.widgets import Ui


class ChooseScene(Scene):
    """`last` is the match before. Its arena, rules, player and overlays are kept."""

    first_focus = "To battle"

    def __init__(self, app: App, match_scene: MatchFactory, last: Setup | None = None) -> None:
        super().__init__(app)
        self.match_scene, self.last = match_scene, last or Setup()
        rules = load_rules(self.last.rules)
        self.warlords = rules.warlords
        self.arenas = {key: load_arena(key) for key in (*shipped_arenas(), self.last.arena)}
        self.arena = list(self.arenas).index(self.last.arena)
        self.unrated = [why_unrated(rules, key, None) for key in self.arenas]
        """For each arena, why a match there would be unrated, if it would."""
        names = [arena.name for arena in self.arenas.values()]
        career = Record()
        self.offers = [
            min(self.warlords, key=lambda key: abs(rules.rating_of(key, name) - career.rating))
            for name in names
        ]
        if not all(self.unrated):
            try:
                player = self.last.player or app.ladder.chosen()
                career = app.ladder.career(player)
                self.offers = [app.ladder.fairest_warlord(player, name) for name in names]
            except UserError as error:
                self.unrated = [why or str(error) for why in self.unrated]
        self._stakes = [
            {key: Stakes.of(career, rules.rating_of(key, name)) for key in self.warlords}
            for name in names
        ]
        self.warlord = self.offers[self.arena]

    @property
    def stakes(self) -> dict[str, Stakes]:
        """Against each warlord, in the chosen arena."""
        return self._stakes[self.arena]

    def draw(self, ui: Ui) -> None:
        body = self.page(ui, "Choose your foe", height=552)
        cards = columns(FRect(body.x, body.y + 8, body.width, 186), len(self.warlords))
        keys = list(self.warlords)
        place = (keys.index(self.warlord) + ui.nudge("warlord")) % len(keys)
        self.warlord = keys[place]
        if ui.focusable("warlord", cards[place]) and ui.take("accept", "down"):
            ui.focus = "To battle"
        for key, card in zip(keys, cards, strict=True):
            self._draw_card(ui, key, card)
        left = FRect(body.x, body.y + 208, body.width - 376, body.height - 208)
        right = FRect(left.right + 16, left.y, 360, left.height)
        self._draw_terms(ui, FRect(left.topleft, (left.width, left.height - 64)))
        maps = list(self.arenas.values())
        draw_minimap(ui, FRect(right.topleft, (right.width, right.height - 56)), maps[self.arena])
        chooser = FRect(right.x, right.bottom - 48, right.width, 48)
        names = [arena.name.capitalize() for arena in maps]
        self.arena = ui.choice(chooser, "", names, self.arena, key="arena")
        if ui.button(FRect(left.x, left.bottom - 56, left.width, 56), "To battle", primary=True):
            arena = list(self.arenas)[self.arena]
            setup = replace(self.last, warlord=self.warlord, arena=arena, seed=None)
            with self.app.reporting():
                self.app.replace(self.match_scene(self.app, setup))

    def _draw_card(self, ui: Ui, key: str, card: FRect) -> None:
        lord, chosen = self.warlords[key], key == self.warlord
        edge = theme.GOLD if chosen else theme.EDGE if ui.over(card) else None
        ui.box(card, theme.RAISED if chosen else theme.WELL, edge, border=2)
        ui.picture(f"warlord_{lord.tier}", (card.centerx, card.y + 58), 88)
        name = FRect(card.x + 6, card.y + 106, card.width - 12, 0)
        name.y += 9 * (len(ui.wrap(lord.name, name.width, theme.SMALL, "bold")) == 1)
        ui.paragraph(lord.name, name, theme.SMALL, face="bold", centred=True)
        ui.picture(f"tier_{lord.tier}", (card.x + 22, card.bottom - 22), 26)
        chance = f"{odds(self.stakes[key].expected)} odds"
        at = (card.right - 10, card.bottom - 22)
        ui.text(chance, at, theme.SMALL, theme.GOLD if chosen else theme.MUTED, anchor="midright")
        if ui.over(card) and ui.take("click"):
            ui.play("click")
            self.warlord, ui.focus = key, "To battle"
        if key == self.offers[self.arena]:
            ui.badge("Suits your form", card.midtop, theme.GOLD)

    def _draw_terms(self, ui: Ui, area: FRect) -> None:
        lord, stakes = self.warlords[self.warlord], self.stakes[self.warlord]
        ui.box(area, theme.WELL)
        inside = area.inflate(-32, -20)
        ui.text(lord.name, inside.topleft, 26, face="display")
        mind = (
            f"looks {counted(lord.depth, 'move')} ahead" if lord.depth else "picks roads at random"
        )
        rank = f"Rated {stakes.opponent:.0f} here · {mind}"
        ui.text(rank, (inside.right, inside.y + 19), theme.SMALL, theme.MUTED, anchor="midright")
        draw_signature(ui, inside.move(0, 40), lord)
        row = FRect(inside.x, inside.bottom - 56, inside.width, 54)
        if why := self.unrated[self.arena]:
            ui.paragraph(f"This match will be unrated. {why}", row, theme.SMALL, theme.MUTED)
            return
        terms = (
            (f"Odds, rated {stakes.rating:.0f}", odds(stakes.expected), theme.GOLD),
            ("Win", signed(stakes.change(1), 1), theme.GOOD),
            ("Draw", signed(stakes.change(0.5), 1), theme.TEXT),
            ("Loss", signed(stakes.change(0), 1), theme.BAD),
        )
        for (name, value, colour), cell in zip(terms, columns(row, len(terms)), strict=True):
            ui.box(cell, theme.PANEL)
            ui.text(name, (cell.centerx, cell.y + 13), theme.SMALL, theme.MUTED, anchor="center")
            ui.text(value, (cell.centerx, cell.y + 37), 24, colour, face="display", anchor="center")
