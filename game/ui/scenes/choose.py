"""The screen before a match: which warlord, at what odds, and in which arena."""

from dataclasses import replace

from pygame import FRect

from game.core.mechanics.rating import Record
from game.core.sim.terrain.arena import Arena
from game.store.arenas import load_arena, shipped_arenas
from game.store.errors import UserError
from game.store.ladder import Stakes, why_unrated
from game.store.rules import load_rules
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import counted, odds, signed
from game.ui.scenes.session import MatchFactory, Setup
from game.ui.widgets import Ui

_MAP_COLOURS = {
    "field": (132, 150, 92), "forest": (78, 110, 78), "village": (160, 152, 108),
    "road": (200, 176, 128), "tree": (46, 78, 58), "house": (150, 84, 64), "other": (104, 102, 108),
}  # fmt: skip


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
        self.stakes = {k: Stakes.of(Record(), lord.rating) for k, lord in self.warlords.items()}
        self.fairest = min(self.stakes, key=lambda key: abs(self.stakes[key].expected - 0.5))
        if not all(self.unrated):
            try:
                player = self.last.player or app.ladder.chosen()
                self.stakes = app.ladder.stakes(player)
                self.fairest = app.ladder.fairest_warlord(player)
            except UserError as error:
                self.unrated = [why or str(error) for why in self.unrated]
        self.warlord = self.fairest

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
        _draw_map(ui, FRect(right.topleft, (right.width, right.height - 56)), maps[self.arena])
        chooser = FRect(right.x, right.bottom - 48, right.width, 48)
        names = [arena.name.capitalize() for arena in maps]
        self.arena = ui.choice(chooser, "", names, self.arena, key="arena")
        if ui.button(FRect(left.x, left.bottom - 56, left.width, 56), "To battle", primary=True):
            arena = list(self.arenas)[self.arena]
            setup = replace(self.last, warlord=self.warlord, arena=arena, seed=None)
            try:
                self.app.replace(self.match_scene(self.app, setup))
            except UserError as error:
                self.app.notify(str(error))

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
        if key == self.fairest:
            ui.badge("Fairest fight", card.midtop, theme.GOLD)

    def _draw_terms(self, ui: Ui, area: FRect) -> None:
        lord, stakes = self.warlords[self.warlord], self.stakes[self.warlord]
        ui.box(area, theme.WELL)
        inside = area.inflate(-32, -20)
        ui.text(lord.name, inside.topleft, 26, face="display")
        rank = f"{lord.tier.capitalize()} · rated {lord.rating:.0f}"
        ui.text(rank, (inside.right, inside.y + 19), theme.SMALL, theme.MUTED, anchor="midright")
        mind = f"Looks {counted(lord.depth, 'move')} ahead each dawn."
        mind = mind if lord.depth else "Picks roads at random."
        if why := self.unrated[self.arena]:
            words = f"{mind}\nThis match will be unrated. {why}"
            ui.paragraph(words, inside.move(0, 40), theme.SMALL)
            return
        words = f"{mind} At your rating of {stakes.rating:.0f}, your expected score is "
        ui.paragraph(f"{words}{odds(stakes.expected)}.", inside.move(0, 40), theme.BODY)
        cells = columns(FRect(inside.x, inside.bottom - 66, inside.width, 62), 3)
        results = (("Win", 1, theme.GOOD), ("Draw", 0.5, theme.TEXT), ("Loss", 0, theme.BAD))
        for (result, score, colour), cell in zip(results, cells, strict=True):
            ui.box(cell, theme.PANEL)
            ui.text(result, (cell.centerx, cell.y + 15), theme.SMALL, theme.MUTED, anchor="center")
            change = signed(stakes.change(score), 1)
            ui.text(
                change, (cell.centerx, cell.y + 41), 26, colour, face="display", anchor="center"
            )


def _draw_map(ui: Ui, area: FRect, arena: Arena) -> None:
    scale = min(area.width / arena.width, area.height / arena.height)
    frame = FRect(0, 0, arena.width * scale, arena.height * scale).move_to(center=area.center)

    def placed(points: tuple[tuple[float, float], ...]) -> list[tuple[float, float]]:
        return [(frame.x + x * scale, frame.y + y * scale) for x, y in points]

    ui.box(frame, _MAP_COLOURS["field"], radius=0)
    with ui.clip(frame):
        for zone in arena.zones:
            ui.polygon(placed(zone.outline), _MAP_COLOURS[zone.name])
        for road in arena.roads:
            ui.line(placed(road.points), _MAP_COLOURS["road"], 5)
        for obstacle in arena.obstacles:
            colour = _MAP_COLOURS.get(obstacle.look, _MAP_COLOURS["other"])
            ui.polygon(placed(obstacle.outline), colour)
        for lair in placed(arena.lairs):
            ui.picture("lair", lair, 28)
    ui.box(frame.inflate(4, 4), (*theme.EDGE, 0), theme.EDGE, 4, 2.5)
