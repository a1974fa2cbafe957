"""An arena's offset counts in the odds, the offer and new matches, and never in old ones."""

import pytest

from game.store.ladder import Entry, Ladder, Match
from tests.store.ladder.household import WARLORDS

OFFSETS = {"crag": 400, "meadow": -400}


@pytest.fixture
def ladder(tmp_path):
    return Ladder(WARLORDS, tmp_path / "ladder.sqlite3", OFFSETS)


def win(entry):
    return entry.finish("win", saved=9, villagers=12, ticks=60)


@pytest.mark.parametrize(
    ("arena", "opponent", "odds"),
    [("crag", 1400, 1 / 11), ("meadow", 600, 10 / 11), ("unknown", 1000, 1 / 2)],
)
def test_a_match_is_rated_at_the_odds_shown(ladder, arena, opponent, odds):
    entry = Entry(ladder, Match("Ana", "fang", 1, arena))
    assert (entry.stakes.opponent, entry.stakes.expected) == pytest.approx((opponent, odds))
    outcome = win(entry)
    assert outcome.change == pytest.approx(60 * (1 - odds))
    assert outcome.session.performance == opponent + 400


def test_other_offsets_change_no_match_that_was_entered(ladder):
    win(Entry(ladder, Match("Ana", "fang", 1, "crag")))
    cut_short = Entry(ladder, Match("Ana", "fang", 2, "crag"))
    cut_short.first_blow(villagers=12)
    later = Ladder(WARLORDS, ladder.database.path, {"crag": 50})
    assert later.players() == ladder.players()
    resumed = Entry.resumed(later, cut_short.match)
    assert resumed.stakes == cut_short.stakes
    assert win(resumed).session.warlord_rating == 1400


def test_the_offer_suits_the_arena_and_still_reaches_both_ends(ladder):
    def offers():
        return [ladder.fairest_warlord("Ana", arena) for arena in ("crag", "unknown", "meadow")]

    assert offers() == ["grub", "fang", "maw"]
    for result, last in (("loss", "grub"), ("win", "maw")):
        for _ in range(8):
            for arena in OFFSETS:
                match = Match("Ana", ladder.fairest_warlord("Ana", arena), 1, arena)
                ladder.record(match, result, saved=0, villagers=12, ticks=60)
        assert offers() == [last] * 3
