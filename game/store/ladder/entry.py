"""One match's dealings with the ladder: whether it is rated, and entering it when it is."""

from dataclasses import replace
from typing import Self

from game.core.mechanics.rating import Record
from game.store.errors import UserError
from game.store.ladder.database import LadderError
from game.store.ladder.ladder import DEFAULT_PLAYER, Ladder
from game.store.ladder.rows import Match, Outcome, Stakes
from game.store.seeds import fresh_seed
lazy from game.core.rules import Rules
lazy from game.store.arenas import is_shipped
lazy from game.store.rules import load_rules


def why_unrated(rules: Rules, arena: str, seed: int | None) -> str | None:
    """The reason that a match set up in this way is not rated, or None if it is."""
    reasons = {
        "The seed was chosen.": seed is not None,
        "The rules are custom.": rules != load_rules(),
        "The arena is custom.": not is_shipped(arena),
    }
    return " ".join(reason for reason, holds in reasons.items() if holds) or None


def enter(
    rules: Rules,
    arena: str,
    *,
    seed: int | None = None,
    warlord: str | None = None,
    player: str | None = None,
    bot: str | None = None,
) -> Entry:
    """By default a fresh seed, the fairest warlord, and the bot's name or the chosen profile."""
    ladder, unrated = Ladder.for_rules(rules), why_unrated(rules, arena, seed)
    arena = arena.lower()
    try:
        if bot and not (player or unrated):
            player = bot
            if ladder.is_a_person(bot):
                raise UserError(f"A person plays as {bot}. Give the bot another name, by --player.")
        player = player or ladder.chosen()
        warlord = warlord or ladder.fairest_warlord(player, arena)
    except LadderError:  # the entry meets the same trouble, and says what it is
        player = player or DEFAULT_PLAYER
        warlord = warlord or next(iter(rules.warlords))
    match = Match(player, warlord, fresh_seed() if seed is None else seed, arena, bot)
    return Entry(ladder, match, unrated)


class Entry:
    """Follows one match. Trouble with the ladder's file never raises.

    Trouble before the match makes it unrated. After that, the result waits for the file.
    Call `first_blow` when one is struck, and `finish` when there is a result. Between the two the
    match stands in the log as a loss, so closing or killing the game dodges nothing.
    """

    def __init__(self, ladder: Ladder, match: Match, unrated: str | None = None) -> None:
        self.ladder = ladder
        self.match = match
        self.unrated = unrated
        """Why the match is not rated, in words to show; None while it is."""
        self.entered = False
        """Whether leaving now counts as a loss."""
        self.delayed: str | None = None
        """Why the ladder cannot show this rated match yet, in words to show."""
        career = Record()
        try:
            career = ladder.career(match.player)
            if not unrated:
                ladder.database.check_writable()
        except LadderError as error:
            self.unrated = unrated or str(error)
        self.stakes = Stakes.of(career, ladder.rating_of(match.warlord, match.arena))

    @classmethod
    def resumed(cls, ladder: Ladder, match: Match) -> Self:
        """For a rated match that was cut short. Raises LadderError unless it could be settled."""
        row = ladder.session_of(match.token)
        entry = cls(ladder, replace(match, player=row.player) if row else match)
        if entry.unrated:
            raise LadderError(entry.unrated)
        if row:
            entry.entered = True
            entry.stakes = Stakes.of(ladder.career(row.player, row.id), row.warlord_rating)
        return entry

    def first_blow(self, *, villagers: int) -> None:
        """Enter the match as a loss. Later calls cost nothing."""
        if self.unrated or self.entered:
            return
        self.entered = True
        self._record("loss", saved=0, villagers=villagers, ticks=0, finished=False)

    def finish(self, result: str, *, saved: int, villagers: int, ticks: int) -> Outcome | None:
        """Settle the match. With None, either `unrated` or `delayed` says why."""
        if self.unrated or not (match_id := self._record(result, saved, villagers, ticks)):
            return None
        try:
            return self.ladder.outcome(match_id)
        except LadderError as error:
            self.delayed = f"{error} The match was recorded all the same."
            return None

    def _record(
        self, result: str, saved: int, villagers: int, ticks: int, *, finished: bool = True
    ) -> int | None:
        self.delayed = None
        try:
            return self.ladder.record(
                self.match,
                result,
                saved=saved,
                villagers=villagers,
                ticks=ticks,
                finished=finished,
                or_keep=True,
            )
        except LadderError as error:
            self.delayed = str(error)
            return None
