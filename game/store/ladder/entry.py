"""One match's dealings with the ladder: whether it is rated, and entering it when it is."""

from game.core.mechanics.rating import Record
from game.core.rules import Rules
from game.store.ladder.database import LadderError
from game.store.ladder.ladder import DEFAULT_PLAYER, Ladder
from game.store.ladder.rows import Match, Outcome, Stakes
from game.store.rules import load_rules
from game.store.seeds import fresh_seed
lazy from game.store.arenas import shipped_arenas


def why_unrated(rules: Rules, arena: str, seed: int | None) -> str | None:
    """The reason that a match set up in this way is not rated, or None if it is."""
    reasons = {
        "The seed was chosen.": seed is not None,
        "The rules are custom.": rules != load_rules(),
        "The arena is custom.": arena.lower() not in shipped_arenas(),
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
    """A person's or a bot's entry: by default a fresh seed, the fairest warlord, the usual name."""
    ladder = Ladder(rules.warlords)
    try:
        player = player or ladder.chosen()
        warlord = warlord or ladder.fairest_warlord(player)
    except LadderError:  # the entry meets the same trouble, and says what it is
        player = player or DEFAULT_PLAYER
        warlord = warlord or next(iter(rules.warlords))
    match = Match(player, warlord, fresh_seed() if seed is None else seed, arena.lower(), bot)
    return Entry(ladder, match, why_unrated(rules, arena, seed))


class Entry:
    """Follows one match. Trouble with the ladder's file never raises: it makes the match unrated.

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
        career = Record()
        try:
            career = ladder.career(match.player)
            if not unrated:
                ladder.database.check_writable()
        except LadderError as error:
            self.unrated = unrated or str(error)
        self.stakes = Stakes.of(career, ladder.warlord(match.warlord).rating)

    def first_blow(self, *, villagers: int) -> None:
        """Enter the match as a loss. Later calls cost nothing."""
        if self.unrated or self.entered:
            return
        try:
            self.ladder.record(
                self.match, "loss", saved=0, villagers=villagers, ticks=0, finished=False
            )
            self.entered = True
        except LadderError as error:
            self.unrated = str(error)

    def finish(self, result: str, *, saved: int, villagers: int, ticks: int) -> Outcome | None:
        """Settle the match. None means that it was not rated, and `unrated` says why."""
        if self.unrated:
            return None
        stands = " The match stands as a loss until you undo it." if self.entered else ""
        try:
            match_id = self.ladder.record(
                self.match, result, saved=saved, villagers=villagers, ticks=ticks
            )
            stands = " The match was recorded all the same."
            return self.ladder.outcome(match_id)
        except LadderError as error:
            self.unrated = f"{error}{stands}"
            return None
