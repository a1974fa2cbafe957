"""The ladder's players table, and the card of the player or warlord that is selected."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.core.mechanics.rating import PLACEMENT_MATCHES, SCORES, k_factor
from game.store.ladder import RULES, Stakes, Standing
from game.ui.app import App
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, cut
from game.ui.graphics.words import counted, odds, signed
from game.ui.scenes.ladder import common
from game.ui.scenes.ladder.chart import RatingChart
from game.ui.scenes.ladder.common import Layout
from game.ui.scenes.session import Setup
from game.ui.widgets import Ui, tables
from game.ui.widgets.tables import Column

_COLUMNS = (
    Column("#", 44),
    Column("NAME", 0, "midleft"),
    Column("RATING", 84),
    Column("WON", 54),
    Column("DRAWN", 54),
    Column("LOST", 54),
    Column("W − L", 64),
)


class PlayersTab:
    def __init__(self, app: App, play: Callable[[Setup], None]) -> None:
        self.app, self.play = app, play
        self.rule = "logistic"
        self.you = ""
        self._selected: tuple[str, str | None] | None = None
        """A name and a warlord's key, since a row's index changes with the ratings."""
        self.forget()

    def forget(self) -> None:
        """Makes the next frame read the ladder again."""
        self._tables: dict[str, list[Standing]] = {}
        self._charts: dict[tuple[str, str], RatingChart] = {}

    @property
    def rows(self) -> list[Standing]:
        if self.rule not in self._tables:
            self.you = self.app.ladder.chosen()
            self._tables[self.rule] = self.app.ladder.players(self.rule, including=self.you)
        return self._tables[self.rule]

    def draw(self, ui: Ui, layout: Layout) -> None:
        gaussian = ui.toggle(layout.switch, "Gaussian comparison", self.rule == "gaussian")
        self.rule = "gaussian" if gaussian else "logistic"
        keys = [(row.name, row.warlord) for row in self.rows]
        index = keys.index(self._selected if self._selected in keys else (self.you, None))
        note = (
            "The same matches, replayed by the Gaussian rule. Nothing stored has changed."
            if gaussian
            else f"A rating is provisional (?) for its first {PLACEMENT_MATCHES} matches. "
            "Warlords' ratings never move."
        )
        index = tables.table(
            ui, layout.table, "players", _COLUMNS, len(keys), index, self._draw_row, note
        )
        self._selected, row = keys[index], self.rows[index]
        room = tables.card_head(
            ui, layout.card, common.emblem(row), row.name, common.rank_text(row)
        )
        if row.warlord:
            self._draw_warlord(ui, room, row, row.warlord)
        else:
            self._draw_player(ui, room, row)

    def _draw_row(self, index: int, cells: Sequence[FRect]) -> None:
        ui, row = self.app.ui, self.rows[index]
        place, name, rating, *tallies, net = cells
        common.draw_place(ui, place, row.place)
        tag = "YOU" if (row.name, row.warlord) == (self.you, None) else ""
        colour = theme.MONSTER if row.warlord else theme.TEXT
        tables.name_cell(ui, name, common.emblem(row), row.name, common.rank_text(row), colour, tag)
        common.draw_rating(ui, rating, row)
        for cell, count in zip(tallies, (row.wins, row.draws, row.losses), strict=True):
            tables.small(ui, cell, f"{count:,}")
        lean = "win" if row.net_wins > 0 else "loss" if row.net_wins < 0 else "draw"
        tables.small(ui, net, signed(row.net_wins, 0), theme.RESULT_COLOURS[lean])

    def _chart(self, row: Standing) -> RatingChart:
        if (self.rule, row.name) not in self._charts:
            self._charts[self.rule, row.name] = RatingChart(row.history, self.app.ladder.tiers())
        return self._charts[self.rule, row.name]

    def _draw_player(self, ui: Ui, room: FRect, row: Standing) -> None:
        chart = self._chart(row)
        tiers = chart.tiers
        figures = {
            "Rating": (common.rating_text(row), theme.GOLD),
            "Peak": (f"{chart.peak:.0f}", theme.TEXT),
            "Matches": (f"{row.games:,}", theme.TEXT),
        }
        tables.tiles(ui, cut(room, 56), figures)
        goal = cut(room, 36, from_bottom=True)
        if row.games:
            chart.draw(ui, room)
        else:
            message = "Finish a rated match, and the chart starts here."
            tables.notice(ui, room, "captain", "No matches yet", message)
        bar = FRect(goal.x, goal.bottom - 12, goal.width, 12)
        ahead = next((tier for tier in tiers if tier.low > row.rating), None)
        if row.provisional:
            words = f"{counted(PLACEMENT_MATCHES - row.games, 'placement match')} to go"
            for number, pip in enumerate(columns(bar, PLACEMENT_MATCHES, 4)):
                ui.box(pip, theme.DEFENDER if number < row.games else theme.RAISED, radius=4)
        else:
            words, share = "The highest tier", 1.0
            if ahead:
                words = f"{max(1, ahead.low - row.rating):.0f} more to reach {ahead.name.title()}"
                # The lowest tier has no floor, so its bar starts at the player's own low.
                floor = tiers[tiers.index(ahead) - 1].low if ahead != tiers[1] else chart.bottom
                share = (row.rating - floor) / (ahead.low - floor)
            ui.meter(bar, share, theme.GOLD)
        ui.text(words, goal.topleft, theme.SMALL)

    def _draw_warlord(self, ui: Ui, room: FRect, row: Standing, key: str) -> None:
        you = next(r for r in self.rows if (r.name, r.warlord) == (self.you, None))
        rule, yours = RULES[self.rule], you.rating
        k = k_factor(you.games, self._chart(you).peak) if self.rule == "logistic" else rule.stake
        stakes = Stakes(yours, row.rating, rule.expected(yours, row.rating), k, you.games)
        expected = stakes.expected
        figures = {
            "Rating": (common.rating_text(row), theme.MONSTER),
            "Your rating": (f"{yours:.0f}", theme.DEFENDER),
            "Gap": (signed(round(yours) - round(row.rating), 0), theme.TEXT),
        }
        tables.tiles(ui, cut(room, 56), figures)
        button = cut(room, theme.ROW, from_bottom=True)
        changes = cut(room, 56, from_bottom=True, gap=6)
        ui.text(
            "A match would move your rating by",
            cut(room, 20, from_bottom=True).topleft,
            theme.SMALL,
        )
        tables.tiles(
            ui,
            changes,
            {
                result.title(): (signed(stakes.change(score), 1), theme.RESULT_COLOURS[result])
                for result, score in SCORES.items()
            },
        )
        x, y = room.center
        size = min(64, room.height * 0.42)
        ui.text(odds(expected), (x, y + 2), size, face="display", anchor="midbottom")
        ui.text("Your expected score", (x, y + 10), theme.SMALL, theme.MUTED, anchor="center")
        bar = FRect(room.x + 44, y + 26, room.width - 88, 12)
        ui.meter(bar, expected, theme.DEFENDER, rest=theme.MONSTER)
        ui.picture("captain", (bar.x - 6, bar.centery), 36, "midright")
        ui.picture(common.emblem(row), (bar.right + 6, bar.centery), 36, "midleft")
        if ui.button(button, "Challenge", primary=True):
            self.play(Setup(warlord=key))
