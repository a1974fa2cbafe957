"""The chance overlay: rolls against their exact distribution, the cards left, the critical wave."""

from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np
from pygame import FRect

from game.core.mechanics.chance import Deck, Dice
from game.core.sim.arrays import NOBODY
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, columns
from game.ui.graphics.theme import blend
from game.ui.graphics.words import counted, plain, spaced
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.plots import Plot
from game.ui.overlays.parts.sheet import ESSENTIAL, EXTRA, LINE, SIZE, USEFUL, Sheet, columns_for
from game.ui.overlays.parts.waves import draw_wave, wave_legend

HITS_SHOWN = 24
MOST_BARS = 48
MOST_TABS = 10
MOST_CARDS = 7
ROOMY = 330  # from this height, the dice and the wave each get the panel's whole width
BLOWS = {"glancing": (120, 150, 190), "solid": (170, 170, 170), "critical": (250, 170, 60)}
ROLLED = blend(theme.DEFENDER, 0.75)


class Chance(Overlay):
    name = "chance"
    summary = "Dice, cards and streaks"
    heights = Heights(160, 540)

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, canvas = shown.world, sheet.canvas
        rolls = defaultdict(
            Counter[int], {dice: Counter(seen) for dice, seen in world.rolls.items()}
        )
        kinds = world.tables.kinds
        row = shown.selected
        kind = kinds.captain.argmax() if row == NOBODY else world.agents.kind[row]
        dice = Dice.parse(self.tab) if self.tab else kinds.damage[kind]
        seen = rolls.get(str(dice), Counter())
        count, roomy = seen.total(), sheet.area.height >= ROOMY
        sheet.subtitle = f"{dice}, rolled {counted(count, 'time')}"

        def wave(rect: FRect) -> None:
            draw_wave(
                canvas, rect, world.criticals, BLOWS, HITS_SHOWN if roomy else 10, shown.secrets
            )

        def side_by_side(rect: FRect) -> None:
            left, right = columns(rect, 2)
            _draw_rolls(canvas, left, dice, seen)
            wave(right)

        sheet.tabs(list(dict.fromkeys([*rolls, str(dice)]))[-MOST_TABS:], str(dice))
        if roomy:
            sheet.figure(lambda rect: _draw_rolls(canvas, rect, dice, seen), 70, 160)
        else:
            sheet.figure(side_by_side, 52, 110)
        sheet.legend(("block", ROLLED, "share of rolls"), ("dot", theme.GOLD, "exact chance"))
        mean = sum(total * times for total, times in seen.items()) / max(count, 1)
        rolled = f"; rolled {plain(mean)}" if count else ""
        sheet.formula(f"mean = Σ total × chance = {plain(dice.mean)}{rolled}")
        if shown.secret_plan:  # the cards that are left would tell which were drawn
            sheet.row(["Raids: today's cards are face down"], [])
        elif roomy:
            _add_deck(sheet, "Raid", world.raid_deck)
        else:
            raids = Counter(world.raid_deck.remaining)
            cards = [spaced(name) + f" ×{n}" * (n > 1) for name, n in sorted(raids.items())]
            sheet.row([f"Raids: {', '.join(cards)}"], [])
        if not roomy:
            sheet.figure(lambda rect: _draw_loot(canvas, rect, world.loot_deck), LINE)
        else:
            _add_deck(sheet, "Loot", world.loot_deck)
            now = list(BLOWS)[world.criticals.wave.band]
            sheet.words(f"The captain's blows: now {now}", USEFUL, theme.TEXT, "bold")
            sheet.figure(wave, 56, 100)
            sheet.legend(("line", theme.TEXT, "past hits"), *wave_legend(shown.secrets), need=EXTRA)


@lru_cache(maxsize=MOST_TABS)
def _chances(dice: Dice) -> np.ndarray:
    """The height of each bar. A sum of dice may skip some totals."""
    chances = dice.distribution()
    steps = (np.array(list(chances)) - dice.lowest) // dice.step
    return np.bincount(steps // _steps_a_bar(dice), list(chances.values()))


def _steps_a_bar(dice: Dice) -> int:
    return (dice.highest - dice.lowest) // dice.step // MOST_BARS + 1


def _draw_rolls(canvas: Canvas, rect: FRect, dice: Dice, seen: Counter[int]) -> None:
    """One bar for each total or, for many dice, for each run of totals."""
    exact = _chances(dice)
    bars = (np.array(list(seen), int) - dice.lowest) // dice.step // _steps_a_bar(dice)
    rolled = np.bincount(bars, list(seen.values()), len(exact)) / max(seen.total(), 1)
    top, last = max(exact.max(), rolled.max()), len(exact) - 1
    x_ticks = {0.0: plain(dice.lowest, 0), last: plain(dice.highest, 0)}
    plot = Plot(canvas, rect, (-0.5, last + 0.5), (0, top), x_ticks, {top: f"{top:.0%}"})
    width, places = plot.inside.width / len(exact), np.arange(len(exact))
    for x, y in plot.points(places, rolled).tolist():
        plot.fill(FRect(x - width * 0.4, y, width * 0.8, plot.inside.bottom - y), ROLLED)
    plot.curve(places, exact, theme.GOLD, 1)
    for at in plot.points(places, exact).tolist():
        canvas.circle(at, min(2.5, width / 2), theme.GOLD)


def _draw_loot(canvas: Canvas, rect: FRect, deck: Deck[str]) -> None:
    x = canvas.text("Loot:", rect.midleft, SIZE, anchor="midleft").right + 6
    for name, count in sorted(Counter(deck.remaining).items())[:MOST_CARDS]:
        icon = canvas.picture(f"shield_{name}", (x, rect.centery), LINE, "midleft")
        x = canvas.text(f"×{count}", icon.midright, SIZE, anchor="midleft").right + 6


def _add_deck(sheet: Sheet, title: str, deck: Deck[str]) -> None:
    """Which cards are left, but not their order: that would be no chance at all."""
    left = Counter(deck.remaining)
    names = sorted(left, key=lambda name: (-left[name], name))
    likeliest = f"P({spaced(names[0])}) = {left[names[0]]} / {left.total()}"
    heading = [f"{title} deck: {left.total()} of {len(deck.cards)} left", likeliest]
    sheet.row(heading, [130], ESSENTIAL, face="bold")

    def draw(rect: FRect) -> None:
        kinds = list(dict.fromkeys(deck.cards))
        kinds = kinds if len(kinds) <= MOST_CARDS else names[:MOST_CARDS]
        for name, card in zip(kinds, columns_for(sheet.canvas, rect, kinds), strict=True):
            fill, ink = (theme.TEXT, theme.INK) if left[name] else (theme.WELL, theme.FAINT)
            sheet.canvas.box(card, fill, radius=4)
            label, at = spaced(name), (card.centerx, card.top + 1)
            sheet.canvas.text(label, at, SIZE, ink, anchor="midtop", width=card.width)
            at = (card.centerx, card.bottom - 1)
            sheet.canvas.text(f"×{left[name]}", at, SIZE, ink, face="bold", anchor="midbottom")

    sheet.figure(draw, 2 * LINE + 2)
