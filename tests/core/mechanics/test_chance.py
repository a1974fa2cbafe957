"""Dice, decks and waves."""

import copy
import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from numpy.random import default_rng

from game.core.mechanics.chance import Deck, Dice, Wave, check_wave
from tests.core.mechanics.cases import LIBRARY

WEATHER = {"edges": [0, 1, 3, 6, 8, 9], "step": (0.25, 1.25)}


def test_worked_dice_values():
    assert Dice.parse("3d6").distribution()[10] == 27 / 216
    stat = Dice.parse("4d6-L")
    assert [stat.distribution()[total] for total in (3, 13, 18)] == [n / 1296 for n in (1, 172, 21)]
    assert stat.mean == 15869 / 1296


@pytest.mark.parametrize("drop", ["", "L", "H"])
def test_distributions_equal_a_list_of_every_roll(drop):
    kept = {"": slice(None), "L": slice(1, None), "H": slice(-1)}[drop]
    for count, sides in itertools.product(range(1 + bool(drop), 6), range(1, 7)):
        rolls = itertools.product(range(1, sides + 1), repeat=count)
        ways = Counter(sum(sorted(roll)[kept]) * 3 - 7 for roll in rolls)
        dice = Dice(count, sides, drop, multiplier=3, bonus=-7)
        assert dice.distribution() == {total: n / sides**count for total, n in ways.items()}
        assert (dice.lowest, dice.highest) == (min(ways), max(ways))
        assert dice.mean == pytest.approx(np.mean(list(ways.elements())))


@pytest.mark.parametrize(("text", "case"), LIBRARY["dice"].items())
def test_what_tabletop_players_type(text, case):
    dice = Dice.parse(text)
    chances = dice.distribution()
    assert (dice.lowest, dice.highest) == (case["lowest"], case["highest"])
    assert (min(chances), max(chances)) == (case["lowest"], case["highest"])
    assert dice.mean == pytest.approx(case["mean"], abs=1e-6)
    assert sum(total * chance for total, chance in chances.items()) == pytest.approx(dice.mean)


def test_keeping_and_summing_equal_a_list_of_every_roll():
    for count, sides, end in itertools.product(range(1, 6), range(1, 5), "hl"):
        for kept in range(1, count + 1):
            ways = Counter(
                7 - 2 * sum(sorted(roll, reverse=end == "h")[:kept]) + 3 * other
                for roll in itertools.product(range(1, sides + 1), repeat=count)
                for other in (1, 2, 3)
            )
            dice = Dice.parse(f"7 - {count}d{sides}k{end}{kept}*2 + d3*3")
            exact = [(total, ways[total] / ways.total()) for total in sorted(ways)]
            assert list(dice.distribution().items()) == exact
            assert (dice.lowest, dice.highest) == (min(ways), max(ways))
            assert dice.mean == pytest.approx(np.mean(list(ways.elements())))
            assert Dice.parse(str(dice)) == dice


@pytest.mark.parametrize("text", ["100d100", "40d20-L", "40d20-H"])
def test_huge_distributions_are_exact_to_their_tails(text):
    dice = Dice.parse(text)
    chances = dice.distribution()
    assert sum(chances.values()) == pytest.approx(1, abs=1e-12)
    assert sum(total * chance for total, chance in chances.items()) == pytest.approx(dice.mean)
    assert min(chances.values()) == 1 / dice.sides**dice.count


@pytest.mark.parametrize("text", ["2d6+1", "4d6-L", "3d4-H*2-5", "5d6kh2-d4", "5d4kl2+d6*2"])
def test_rolls_follow_the_distribution(text):
    dice = Dice.parse(text)
    seen = Counter(dice.roll(default_rng(1), size=50_000).tolist())
    shares = {total: n / 50_000 for total, n in seen.items()}
    assert shares == pytest.approx(dice.distribution(), abs=0.006)
    assert type(dice.roll(default_rng(1))) is int


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("d6", "1d6"),
        (" 4 D 6 - l\t* 2  + 3 ", "4d6-L*2+3"),
        ("2d8-h-1", "2d8-H-1"),
        ("3d6+0", "3d6"),
        ("4d6k3", "4d6-L"),
        ("4d6d1", "4d6-L"),
        ("2D20KL", "2d20-H"),
        ("5d6kh2", "5d6dl3"),
        ("3d6kh3", "3d6"),
        ("1+d%–3", "1d100-2"),
        ("2d6\N{NO-BREAK SPACE}x 1,000", "2d6*1000"),
        ("10×2d4", "2d4*10"),
        ("(2d6 + 6) × 5", "2d6*5+30"),
    ],
)
def test_notation_in_any_case_and_spacing(text, tidy):
    assert str(Dice.parse(text)) == tidy
    assert Dice.parse(text) == Dice.parse(tidy)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "6",
        "3d",
        "-1d6",
        "1.5d6",
        "1 0d6",
        "3d6+",
        "3d6+1*2",
        "4d6-L-H",
        "3d6 x",
        "٣d6",
        "5d6 d4",
        "2d6d",
        "d6++2",
        "(d6",
        "d6*1,00",
    ],
)
def test_malformed_notation_is_told_the_form(text):
    with pytest.raises(ValueError, match="write NdS"):
        Dice.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0d6", "number of dice"),
        ("201d6", "1 to 200"),
        ("3d0", "sides"),
        ("3d1001", "1 to 1,000"),
        ("1d6-L", "to drop a die"),
        ("2d101-H", "to drop a die"),
        ("4d6kh5", "kept must be from 1 to 4"),
        ("4d6kh0", "kept"),
        ("4d6dl4", "dropped must be from 1 to 3"),
        ("150d6+51d4", "dice in all"),
        ("50d100+50d99", "too many totals"),
        ("d6*0", "multiplier"),
        ("d6+1000001", "bonus"),
        ("9" * 5000 + "d6", "notation"),
        (None, "text"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_absurd_dice_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        Dice.parse(text)


def test_each_pass_of_a_deck_gives_every_card_in_a_new_order():
    deck = Deck("abcd", default_rng(0), copies=2)
    passes = ["".join(deck.draw() for _ in range(8)) for _ in range(20)]
    assert {"".join(sorted(cards)) for cards in passes} == {"aabbccdd"}
    assert len(set(passes)) > 15


def test_a_deck_shows_its_next_card_and_reshuffles_early():
    deck = Deck(range(5), default_rng(0), reshuffle_at=2)
    sizes = []
    for _ in range(7):
        sizes.append(len(deck.remaining))
        assert deck.remaining[0] == deck.draw()
    assert sizes == [5, 4, 3, 5, 4, 3, 5]


def test_the_weather_has_its_long_run_shares_and_never_skips_a_band():
    wave = Wave(**WEATHER, rng=default_rng(0))
    bands = np.array([wave.advance() for _ in range(1_000_000)])
    shares = np.bincount(bands) / len(bands)
    assert shares == pytest.approx([0.043, 0.203, 0.508, 0.203, 0.043], abs=0.002)
    assert abs(np.diff(bands)).max() == 1


def test_a_wave_turns_at_the_threshold_ahead_and_redraws_only_that_one():
    wave = Wave(**WEATHER, rng=default_rng(3))
    assert wave.value == 4.5
    for _ in range(2000):
        value, direction, (low, high) = wave.value, wave.direction, wave.thresholds
        wave.advance()
        assert 0 <= low <= 4.5 <= high <= 9
        assert 0.25 <= (wave.value - value) * direction <= 1.25 or wave.value in (0, 9)
        reached = wave.value >= high if direction > 0 else wave.value <= low
        assert wave.direction == (-direction if reached else direction)
        redrawn = (wave.thresholds[0] != low, wave.thresholds[1] != high)
        assert redrawn == (reached and direction < 0, reached and direction > 0)


def test_a_wave_starts_either_way():
    assert {Wave(**WEATHER, rng=default_rng(seed)).direction for seed in range(20)} == {-1, 1}


def test_only_a_step_wider_than_an_inner_band_can_skip():
    check_wave(WEATHER["edges"], (0.25, 2))
    with pytest.raises(ValueError, match="skip the band from 1 to 3"):
        Wave(WEATHER["edges"], (0.25, 2.01), default_rng(0))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_copies_carry_on_alike_and_apart(clone):
    deck, wave = Deck("abcde", default_rng(0)), Wave(**WEATHER, rng=default_rng(0))
    deck.draw(), wave.advance()
    runs = [
        [(cards.draw(), sky.advance(), sky.value) for _ in range(30)]
        for cards, sky in [clone((deck, wave)), (deck, wave)]
    ]
    assert runs[0] == runs[1]


@pytest.mark.parametrize(
    "nonsense",
    [
        lambda rng: Deck([], rng),
        lambda rng: Deck(3, rng),
        lambda rng: Deck("ab", rng, copies=0),
        lambda rng: Deck("ab", rng, copies=10**9),
        lambda rng: Deck("ab", rng, reshuffle_at=2),
        lambda rng: Deck("ab", 7),
        lambda rng: Dice.parse("d6").roll(7),
        lambda rng: Dice.parse("d6").roll(rng, size=-1),
        lambda rng: Dice.parse("d6").roll(rng, size=10**12),
        lambda rng: Deck(range(10**12), rng),
        lambda rng: Wave([0], (0, 1), rng),
        lambda rng: Wave([0, 2, 1], (0, 1), rng),
        lambda rng: Wave([0, np.nan], (0, 1), rng),
        lambda rng: Wave([0, 9], (2, 1), rng),
        lambda rng: Wave([0, 9], (0, 0), rng),
        lambda rng: Wave([0, 9], 1, rng),
    ],
)
def test_nonsense_is_refused(nonsense):
    with pytest.raises(ValueError):
        nonsense(default_rng(0))
