"""The ladder: profiles and a log of matches in SQLite, and the tables that follow from the log."""

from game.store.ladder.database import LadderError
from game.store.ladder.entry import Entry, enter, why_unrated
from game.store.ladder.ladder import DEFAULT_PLAYER, Ladder
from game.store.ladder.names import MAX_NAME, checked_name, name_key
from game.store.ladder.players import RULES
from game.store.ladder.rows import Match, Outcome, Session, Stakes, Standing, Tier

__all__ = [
    "DEFAULT_PLAYER",
    "MAX_NAME",
    "RULES",
    "Entry",
    "Ladder",
    "LadderError",
    "Match",
    "Outcome",
    "Session",
    "Stakes",
    "Standing",
    "Tier",
    "checked_name",
    "enter",
    "name_key",
    "why_unrated",
]
