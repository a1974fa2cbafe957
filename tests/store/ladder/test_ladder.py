"""Profiles, tables and undo."""

import random
import shutil
import unicodedata
from pathlib import Path

import pytest

from game.core.mechanics.rating import SCORES, Gaussian
from game.store import arenas
from game.store.errors import UserError
from game.store.ladder import DEFAULT_PLAYER, Entry, Ladder, Match, enter, why_unrated
from game.store.rules import load_rules, with_changes
from tests.store.ladder.household import WARLORDS, Warlord, fill, play


def standing(ladder, name, rule="logistic"):
    return next(row for row in ladder.players(rule) if row.name == name)


def test_looking_creates_no_file(ladder):
    assert [row.name for row in ladder.players()] == ["Maw", "Fang", "Grub"]
    assert (ladder.sessions(), ladder.chosen()) == ([], DEFAULT_PLAYER)
    assert not ladder.database.path.parent.exists()


def test_players_move_and_warlords_do_not(ladder):
    play(ladder, "Ana", "win")
    play(ladder, "Bo", "draw")
    play(ladder, "Cy", "loss")
    play(ladder, "Di", "loss")
    assert [
        (row.place, row.name, row.rating, row.wins, row.draws, row.losses)
        for row in ladder.players()
    ] == [
        (1, "Maw", 1400, 0, 0, 0),
        (2, "Ana", 1030, 1, 0, 0),
        (3, "Bo", 1000, 0, 1, 0),
        (3, "Fang", 1000, 2, 1, 1),
        (5, "Cy", 970, 0, 0, 1),
        (5, "Di", 970, 0, 0, 1),
        (7, "Grub", 800, 0, 0, 0),
    ]


def test_the_order_follows_the_decimals(ladder):
    ladder.warlords = WARLORDS | {"near": Warlord("Near", "silver", 1001)}
    play(ladder, "Ana", warlord="fang")
    play(ladder, "Bo", warlord="near")
    bo, ana = ladder.players()[1:3]
    assert (bo.name, ana.name, round(bo.rating)) == ("Bo", "Ana", round(ana.rating))
    assert bo.place < ana.place


def test_a_rating_is_provisional_for_ten_matches(ladder):
    marks = []
    for _ in range(10):
        play(ladder)
        marks.append(standing(ladder, "Ana").provisional)
    assert marks == [True] * 9 + [False]


def test_recording_a_match_twice_changes_nothing(ladder):
    first = play(ladder, token="once")
    before = ladder.database.path.read_bytes()
    assert play(ladder, "Bo", "loss", token="once") == first
    assert ladder.database.path.read_bytes() == before


@pytest.mark.parametrize(
    ("typed", "again"),
    [
        ("Ana", "  aNA\u00a0"),
        ("Zoë", unicodedata.normalize("NFD", "ZOË")),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("Ana Bo", "Ａｎａ  \u200bＢｏ"),
        ("[b]李[/b] <i>'; --", "[B]李[/B] <I>'; --"),
        ("علی\u200cرضا", "علی\u200cرضا "),
    ],
)
def test_one_player_whatever_the_case_spaces_or_form(ladder, typed, again):
    play(ladder, typed)
    play(ladder, again)
    assert ladder.profiles() == [typed]
    assert standing(ladder, typed).games == 2


def test_an_accent_makes_another_name(ladder):
    assert [ladder.choose(name) for name in ("Zoe", "Zoë")] == ladder.profiles()


@pytest.mark.parametrize(
    "name", ["", " \u200b", "a\nb", "\x1b[31m", "a\udcff", "\u202ea", "x" * 41]
)
def test_what_cannot_be_a_name_is_refused(ladder, name):
    with pytest.raises(UserError, match="A name"):
        ladder.choose(name)


def test_the_chosen_profile_is_remembered_through_a_rename(ladder):
    ladder.choose("Bo")
    ladder.choose("Ana")
    play(ladder, "Ana")
    ladder.rename("ana", "Anaïs")
    ladder.rename("Anaïs", "ANAÏS")
    with pytest.raises(UserError, match="already called"):
        ladder.rename("Anaïs", "bo")
    with pytest.raises(UserError, match="No player"):
        ladder.rename("Ana", "Cy")
    reopened = Ladder(WARLORDS, ladder.database.path)
    assert (reopened.chosen(), reopened.sessions()[0].player) == ("ANAÏS", "ANAÏS")


@pytest.mark.parametrize("matches", [0, 1])
def test_the_default_profile_can_be_renamed_and_goes_on_playing(ladder, matches):
    for _ in range(matches):
        play(ladder, ladder.chosen())
    ladder.rename(DEFAULT_PLAYER, "Ana")
    assert (ladder.chosen(), ladder.profiles()) == ("Ana", ["Ana"])
    assert ladder.career("Ana").games == matches


def test_undo_leaves_the_ladder_as_if_the_match_was_never_played(ladder, tmp_path):
    rng = random.Random(1)
    other = Ladder(WARLORDS, tmp_path / "other")
    for match_id in range(1, 26):
        match = rng.choice("AB"), rng.choice(list(SCORES)), rng.choice(list(WARLORDS))
        play(ladder, *match)
        if match_id != 4:
            play(other, *match)
    before = ladder.players()
    ladder.set_undone(4, True)
    assert ladder.players() == other.players() != before
    last = ladder.sessions()[-1]
    assert (last.id, last.place, last.undone, ladder.session_count()) == (4, None, True, 25)
    with pytest.raises(UserError, match="already undone"):
        ladder.set_undone(4, True)
    ladder.set_undone(4, False)
    assert ladder.players() == before


@pytest.mark.parametrize("match_id", [0, 2, -1, 10**30])
def test_undoing_an_unknown_match_says_so(ladder, match_id):
    play(ladder)
    with pytest.raises(UserError, match=f"no match {match_id}"):
        ladder.set_undone(match_id, True)


def test_what_is_promised_before_a_match_is_what_the_log_gives(ladder):
    rng = random.Random(2)
    for _ in range(33):
        entry = Entry(ladder, Match("Ana", rng.choice(list(WARLORDS)), 1, "vale"))
        result = rng.choice(list(SCORES))
        outcome = entry.finish(result, saved=5, villagers=12, ticks=9)
        assert outcome.expected == entry.stakes.expected
        assert outcome.change == pytest.approx(entry.stakes.change(SCORES[result]))
        assert outcome.standing == standing(ladder, "Ana")
        assert outcome.after == outcome.standing.rating


def test_the_gaussian_view_changes_nothing_stored(ladder):
    play(ladder, warlord="maw")
    before = ladder.database.path.read_bytes()
    assert standing(ladder, "Ana", "gaussian").rating == Gaussian().update(1000, 1400, 1)[0]
    assert ladder.database.path.read_bytes() == before


def test_sessions_rank_by_performance_and_then_villagers(ladder):
    play(ladder, result="loss", warlord="maw", saved=2)
    play(ladder, result="draw", warlord="fang", saved=5)
    play(ladder, result="win", warlord="grub", saved=8)
    play(ladder, result="draw", warlord="fang", saved=5)
    rows = ladder.sessions()
    assert [(row.place, row.id, row.performance) for row in rows] == [
        (1, 3, 1200),
        (2, 2, 1000),
        (2, 4, 1000),
        (4, 1, 1000),
    ]
    assert ladder.sessions(2, offset=1) == rows[1:3]
    assert [row.id for row in ladder.sessions(newest_first=True)] == [4, 3, 2, 1]


def test_losing_early_never_outranks_fighting_on(ladder):
    for saved, ticks in ((12, 60), (1, 9000), (5, 9000)):
        ladder.record(
            Match("Ana", "maw", 1, "vale"), "loss", saved=saved, villagers=12, ticks=ticks
        )
    play(ladder, result="draw", warlord="fang", saved=4)
    rows = ladder.sessions()
    assert [(row.place, row.saved) for row in rows] == [(1, 4), (2, 1), (2, 5), (4, 12)]
    assert [row.saved_text for row in rows] == ["4/12", "0/12", "0/12", "0/12"]


def test_a_match_has_the_same_place_on_any_page(ladder):
    fill(ladder, ["Ana", "Bo"], 200)
    ladder.set_undone(7, undone=True)
    rows = ladder.sessions()
    assert [row for start in range(0, 200, 7) for row in ladder.sessions(7, start)] == rows
    assert [ladder.session(row.id) for row in rows[::9]] == rows[::9]


def test_a_bot_is_rated_under_its_own_name_and_never_a_persons(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path))
    ladder = Ladder(WARLORDS)
    ladder.choose("Expert")
    for _ in range(2):
        enter(load_rules(), "greenvale", bot="novice").first_blow(villagers=12)
    assert (ladder.chosen(), ladder.career("Expert").games) == ("Expert", 0)
    assert [row.player_text for row in ladder.sessions()] == ["novice (bot)"] * 2
    with pytest.raises(UserError, match="--player"):
        enter(load_rules(), "greenvale", bot="expert")


def test_only_the_shipped_arenas_as_shipped_are_rated_or_trusted(tmp_path, monkeypatch):
    text = arenas.find_arena("greenvale").read_text("utf-8")
    rock = '<object id="9999" class="rock" x="700" y="-50" width="60" height="9000"/>'
    cut = text.replace("</objectgroup>", f"{rock}</objectgroup>", 1)
    monkeypatch.setattr(arenas, "SHIPPED", tmp_path)
    for name in ("cut", "greenvale"):
        (tmp_path / f"{name}.tmx").write_text(cut, "utf-8")
        assert why_unrated(load_rules(), name, None) == "The arena is custom."
        with pytest.raises(UserError, match="lair"):
            arenas.load_arena(name)
    (tmp_path / "greenvale.tmx").write_text(text, "utf-8", newline="\r\n")
    assert why_unrated(load_rules(), "greenvale", None) is None


def test_the_shipped_arenas_digests_are_current():
    now = {path.stem: arenas.digest(path) for path in arenas.SHIPPED.glob("*.tmx")}
    assert now == arenas.DIGESTS, "after editing a shipped arena, update its digest"


def test_rebalancing_rewrites_no_history(ladder):
    play(ladder, warlord="maw")
    later = Ladder({"new": Warlord("New", "gold", 2000)}, ladder.database.path)
    assert later.career("Ana") == ladder.career("Ana")
    assert later.sessions() == ladder.sessions()


def test_matchmaking_and_tiers_follow_the_rating(ladder):
    assert (ladder.fairest_warlord("Ana", "vale"), ladder.tier(1000)) == ("fang", "silver")
    for _ in range(5):
        play(ladder, warlord="maw")
    assert (ladder.fairest_warlord("Ana", "vale"), standing(ladder, "Ana").tier) == ("maw", "gold")


def test_a_match_left_after_the_first_blow_is_a_loss(ladder):
    entry = Entry(ladder, Match("Ana", "fang", 1, "vale"))
    assert ladder.sessions() == []
    entry.first_blow(villagers=12)
    assert (ladder.career("Ana").rating, ladder.session(1).verdict) == (970, "loss (unfinished)")
    assert entry.finish("win", saved=9, villagers=12, ticks=5).change == 30
    assert [row.verdict for row in ladder.sessions()] == ["win"]


@pytest.mark.parametrize("cause", ["seed", "rules", "arena"])
def test_an_unrated_match_has_a_reason_and_leaves_no_trace(ladder, cause):
    plain = {"rules": load_rules(), "arena": "Greenvale", "seed": None}
    custom = {"rules": with_changes(load_rules(), {"match.days": 1}), "arena": "a.tmx", "seed": 0}
    assert why_unrated(**plain) is None
    reason = why_unrated(**plain | {cause: custom[cause]})
    entry = Entry(ladder, Match("Ana", "fang", 1, "vale"), reason)
    entry.first_blow(villagers=12)
    assert entry.finish("win", saved=9, villagers=12, ticks=5) is None
    assert cause in entry.unrated
    assert not ladder.database.path.exists()


@pytest.mark.parametrize(
    "details", [{"result": "won"}, {"saved": 13}, {"seed": 2**63}, {"warlord": "nobody"}]
)
def test_a_nonsensical_match_is_refused(ladder, details):
    with pytest.raises(ValueError, match=r"must|range|no warlord"):
        play(ladder, **details)


def test_a_version_1_ladder_opens_and_takes_more(tmp_path):
    path = shutil.copyfile(Path(__file__).with_name("version-1.sqlite3"), tmp_path / "ladder")
    ladder = Ladder(WARLORDS, path)
    assert (ladder.chosen(), ladder.profiles()) == ("Zoë", ["Zoë", "小林"])
    assert [(row.player, row.verdict, row.bot) for row in ladder.sessions()] == [
        ("Zoë", "win", None),
        ("小林", "draw", "novice"),
        ("Zoë", "loss (unfinished)", None),
        ("小林", "win (undone)", None),
    ]
    assert ladder.career("zoë").history == pytest.approx([1000, 1030, 997.416], abs=1e-3)
    before = ladder.sessions(newest_first=True)
    assert play(ladder, "ZOË") == 5
    after = Ladder(WARLORDS, path).sessions(newest_first=True)
    assert [(row.id, row.verdict) for row in after[1:]] == [(r.id, r.verdict) for r in before]
