"""Offers, the hand, and how cards come into force."""

from itertools import permutations

import numpy as np
import pytest

from docs.generate_council import PAGE, page
from game.core.errors import UserError
from game.core.rules.cards import in_force
from game.core.rules.rule_list import find_rules, list_rules
from game.core.sim.commands import Command, SetRules, SetWeather
from game.core.sim.edits import apply
from game.core.sim.events import Happening
from game.core.sim.match import Sandbox, new_match
from game.core.sim.snapshot import restore, snapshot
from game.core.sim.state.world import new_gear
from game.core.sim.step import step
from game.core.sim.view import view_of
from game.store.arenas import DEFAULT_ARENA
from game.store.ladder import why_unrated
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import HAMLET, IDLE, SHORT_DAYS, only, play

RULES = load_rules()
COUNCIL = {"council.offer": 3, "council.every": 2, "council.boon_at": 3}
QUIET = SHORT_DAYS | COUNCIL | {"match.days": 100, "match.day_seconds": 120}


def card(rule="captain.stamina", when=(), **edit):
    edits = [{"rule": rule, **edit}]
    return {"name": "Trial", "family": "luck", "text": "", "when": list(when), "edits": edits}


def match(changes=None, **cards):
    cards = {f"council.cards.{name}": each for name, each in cards.items()}
    rules = with_changes(RULES, QUIET | cards | (changes or {}))
    return new_match(rules, HAMLET, 1, mode=Sandbox)


def pass_days(world, days):
    for _ in range(days):
        world.dawn_tick -= 10_000
        step(world, IDLE)


def keep(world, *names):
    events = []
    for name in names:
        world.council.offers.insert(0, (name,))
        events += step(world, Command(choose=0)) + step(world, IDLE)
    return events


def test_offers_queue_and_never_repeat_a_card():
    world = match()
    pass_days(world, 5)
    first, *later = offers = list(world.council.offers)
    assert [len(offer) for offer in offers] == [3, 3, 3]
    assert len({name for offer in offers for name in offer}) == 9
    assert (view_of(world).offer, view_of(world).offers_waiting) == (first, 3)

    play(world, 0.2, Command(choose=3))  # there is no fourth card
    play(world, 0.2, Command(choose=1))  # held, it acts once
    assert (world.council.hand, world.council.offers) == ([first[1]], later)


def test_the_deck_runs_out_without_a_card_twice():
    world = match({"council.every": 1})
    for _ in range(len(RULES.council.cards) + 3):
        pass_days(world, 1)
        step(world, Command(choose=0))
    assert sorted(world.council.hand) == sorted(RULES.council.cards)
    assert not world.council.offers


def test_an_offer_of_none_turns_the_council_off():
    world = match({"council.offer": 0})
    pass_days(world, 6)
    step(world, Command(choose=0))
    assert world.tally[Happening.OFFER] == world.tally[Happening.CARD] == 0


@pytest.mark.parametrize("order", list(permutations("abc")))
def test_cards_stack_in_any_order_and_are_clamped_once(order):
    # On the way, 100 + 900 is past the limit of 500.
    world = match({"captain.stamina": 100}, a=card(add=900), b=card(times=0.25), c=card(add=-200))
    keep(world, *order)
    assert world.rules.captain.stamina == 200


def test_every_number_has_a_range_to_be_clamped_to():
    for rule in list_rules(RULES):
        if rule.type in ("int", "float"):
            assert (rule.clamp(-1e12), rule.clamp(1e12)) == (rule.low, rule.high)


@pytest.mark.parametrize("warlord", RULES.warlords)
def test_no_shipped_card_clashes_with_another(warlord):
    council = RULES.council
    hand = np.random.default_rng(len(warlord)).permutation(list(council.everything)).tolist()
    edits = [
        *RULES.warlords[warlord].edits,
        *(e for k in hand for e in council.everything[k].edits),
    ]
    rules = in_force(RULES, warlord, hand)
    for rule in {rule for edit in edits for rule in find_rules(RULES, edit.rule)}:
        its = [edit for edit in edits if rule in find_rules(RULES, edit.rule)]
        value = (rule.value + sum(e.add for e in its)) * np.prod([e.times for e in its])
        assert find_rules(rules, rule.key)[0].value == pytest.approx(rule.clamp(value))


@pytest.mark.parametrize("order", ["abc", "cba", "bac"])
def test_of_two_cards_that_clash_only_one_is_left_out(order):
    wave = {"criticals.solid_band": 4, "criticals.most_step": 1.5, "captain.stamina": 100}
    a, b = card("criticals.solid_band", add=-2), card("criticals.most_step", add=1)
    world = match(wave, a=a, b=b, c=card(add=7))
    keep(world, *order)
    rules = world.rules
    assert (rules.criticals.solid_band, rules.criticals.most_step) == (2, 1.5)
    assert rules.captain.stamina == 107


@pytest.mark.parametrize("family", RULES.council.boons)
def test_the_third_of_a_family_earns_its_boon_once(family):
    world, boon = match(), f"boons.{family}"
    names = [name for name, each in RULES.council.cards.items() if each.family == family]
    for count, name in enumerate(names, 1):
        assert len(only(keep(world, name), Happening.BOON)) == (count == 3)
        assert (boon in view_of(world).active_cards) == (count >= 3)


def test_a_condition_comes_and_goes_with_the_weather():
    world = match({"captain.stamina": 100}, wet=card(when=["rainy", "stormy"], add=50))
    keep(world, "wet")
    for weather, stamina in [("rainy", 150), ("hot", 100), ("stormy", 150), ("cloudy", 100)]:
        apply(world, SetWeather(weather))
        play(world, 0.3)
        assert view_of(world).rules.captain.stamina == stamina
        assert view_of(world).active_cards == (("cards.wet",) if stamina > 100 else ())


def test_a_condition_comes_and_goes_with_the_shield():
    bare, tall = card(when=["no_shield"], add=50), card(when=["tower"], add=20)
    world = match({"captain.stamina": 100}, bare=bare, tall=tall)
    keep(world, "bare", "tall")
    for shield, stamina in [("round", 100), (None, 150), ("tower", 120), ("kite", 100)]:
        world.captain.gear = shield and new_gear(world.rules, shield)
        play(world, 0.3)
        assert world.rules.captain.stamina == stamina


def test_the_view_shows_a_card_against_the_rest_of_the_hand():
    world = match({"captain.stamina": 100}, a=card(add=50), b=card(times=2))
    keep(world, "a")
    view = view_of(world)
    assert [each.captain.stamina for each in view.without_and_with("cards.a")] == [100, 150]
    assert [each.captain.stamina for each in view.without_and_with("cards.b")] == [150, 300]


OWN_CARD = """
[council.cards.second_wind]
name = "Second wind"
family = "luck"
text = "More stamina."
edits = [{ rule = "captain.stamina", add = 40 }]
"""


def test_a_rules_file_adds_a_card_to_the_deck(tmp_path):
    (tmp_path / "mine.toml").write_text(OWN_CARD)
    others = {f"council.cards.{name}.copies": 0 for name in RULES.council.cards}
    rules = with_changes(load_rules(tmp_path / "mine.toml"), QUIET | others)
    world = new_match(rules, HAMLET, 1)
    pass_days(world, 1)
    step(world, Command(choose=0))
    assert world.council.hand == ["second_wind"]
    assert world.rules.captain.stamina == RULES.captain.stamina + 40
    assert why_unrated(load_rules(tmp_path / "mine.toml"), DEFAULT_ARENA, None)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("captain.stamina", "captain.stamna", 'is not a rule. Did you mean "captain.stamina"'),
        ("captain.stamina", "captain", "captain is not a rule"),
        ("captain.stamina", "kinds.captain.damage", "is not a number"),
        ("captain.stamina", "council.boon_at", "could edit the council"),
        ("captain.stamina", "criticals.most_step", "could skip the band"),
        ('"luck"', '"lock"', 'Did you mean "luck"'),
        ("add = 40", "plus = 40", "plus is not a known key"),
        ("add = 40", "times = -1", "times is -1"),
        ('text = "More stamina."', "", "add text"),
        ("text =", 'when = ["rain"]\ntext =', 'Did you mean "rainy"'),
    ],
)
def test_a_bad_card_is_refused_by_name(tmp_path, old, new, words):
    (tmp_path / "mine.toml").write_text(OWN_CARD.replace(old, new))
    with pytest.raises(UserError, match=r"mine\.toml.*cards\.second_wind") as error:
        load_rules(tmp_path / "mine.toml")
    assert words in str(error.value)


def test_a_restored_world_keeps_its_cards_and_its_deck():
    world = match(wet=card(when=["rainy"], add=50))
    keep(world, "wet", *list(RULES.council.cards)[::2])
    apply(world, SetWeather("rainy"))
    pass_days(world, 1)
    play(world, 0.3)
    twin = restore(snapshot(world))
    assert twin.rules == world.rules != world.base_rules
    for each in (world, twin):
        apply(each, SetWeather("hot"))
        pass_days(each, 2)
        play(each, 0.5, Command(choose=1))
    assert twin.state_hash() == world.state_hash()


def test_a_sandbox_edit_goes_under_the_cards():
    world = match(a=card(times=2))
    keep(world, "a")
    apply(world, SetRules(with_changes(world.base_rules, {"captain.stamina": 70})))
    assert (world.base_rules.captain.stamina, world.rules.captain.stamina) == (70, 140)
    apply(world, SetRules(with_changes(RULES, QUIET)))  # the card itself is gone
    play(world, 0.3)
    assert (world.council.hand, world.rules.captain) == ([], RULES.captain)


def test_a_card_marked_as_held_leaves_its_offer():
    world = match()
    pass_days(world, 1)
    rules, (first, *rest) = world.base_rules, world.council.offers[0]
    apply(world, SetRules(with_changes(rules, {f"council.cards.{first}.held": True})))
    assert (world.council.hand, world.council.offers) == ([first], [tuple(rest)])
    apply(world, SetRules(with_changes(rules, {"council.offer": 0})))
    assert (world.council.hand, world.council.offers) == ([], [])


def test_shipped_cards_leave_a_match_rated():
    world = new_match(RULES, HAMLET, 1)
    keep(world, *RULES.council.cards)
    assert world.rules != RULES
    assert why_unrated(world.base_rules, DEFAULT_ARENA, None) is None


def test_the_manual_lists_the_cards_as_they_are():
    assert PAGE.read_text("utf-8") == page(), "run: python -m docs.generate_council"


def test_the_manuals_own_card_loads(tmp_path):
    (tmp_path / "mine.toml").write_text(page().split("```toml")[1].split("```")[0])
    assert "second_wind" in load_rules(tmp_path / "mine.toml").council.cards
