"""The shield durability table."""

import numpy as np
import pytest

from game.core.mechanics.shield import Shield, wear_per_hit


def hits_to_break(shield, attack):
    hits = 0
    while not shield.broken:
        shield, hits = shield.block(attack), hits + 1
    return hits


def test_the_whole_table_and_past_its_end():
    excess = np.arange(-13, 71)
    table = [1] * 14 + [wear for wear in range(2, 16) for _ in range(5)]
    assert wear_per_hit(excess + 13, guard=3).tolist() == table


@pytest.mark.parametrize(("attack", "hits"), [(13, 12), (14, 6), (30, 3)])
def test_worked_values(attack, hits):
    shield = Shield(guard=3, durability=12)
    assert hits_to_break(shield, attack) == shield.hits_left(attack) == hits


def test_the_hits_left_always_prove_true():
    for guard, durability, attack in np.random.default_rng(0).uniform(0, 60, (200, 3)).round(1):
        shield = Shield(guard, durability)
        assert shield.hits_left(attack) == hits_to_break(shield, attack)


def test_wear_from_different_attackers_adds_up_and_stops_at_zero():
    new = Shield(guard=3, durability=12)
    worn = new.block(13).block(14).block(30)
    assert (new.durability, worn.durability, worn.broken) == (12, 4, False)
    assert worn.block(99) == worn.block(99).block(1) == Shield(3, 0)


def test_margin_and_band_reshape_the_table():
    assert wear_per_hit(30, 3, margin=0, band=10) == 4
    assert Shield(3, 12).block(30, margin=0, band=10).durability == 8


def test_decimal_attacks_on_the_edge_of_a_band_stay_in_it():
    assert {wear_per_hit(round(15 + guard / 10, 1), guard / 10) for guard in range(300)} == {2}


@pytest.mark.parametrize(
    "nonsense",
    [
        lambda: wear_per_hit(np.nan, 3),
        lambda: wear_per_hit(np.inf, 3),
        lambda: wear_per_hit(-1, 3),
        lambda: wear_per_hit("30", 3),
        lambda: wear_per_hit(30, -3),
        lambda: wear_per_hit(30, 3, band=0),
        lambda: Shield(3, -1),
        lambda: Shield(np.nan, 1),
        lambda: Shield(3, 12).block([1, 2]),
    ],
)
def test_nonsense_is_refused(nonsense):
    with pytest.raises(ValueError):
        nonsense()
