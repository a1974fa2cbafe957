"""Rules files and sliders: merging, saving, listing, and one clear message for each mistake."""

import os
import random
import re
import tomllib

import numpy as np
import pytest

from docs.generate_rules import INTRODUCTION, PAGE, page
from game.core.rules.rule_list import find_rules, list_rules
from game.store.errors import UserError
from game.store.rules import load_rules, save_changes, with_changes
from game.store.toml_files import MAX_BYTES


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mes règles.toml"


def load(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return load_rules(path)


def values(rules):
    return {rule.key: rule.value for rule in list_rules(rules)}


def test_a_file_changes_only_what_it_sets(path):
    changed = values(load(path, "[morale.zones.forest]\nk = 2.75"))
    assert changed == values(load_rules()) | {"morale.zones.forest.k": 2.75}


def test_a_file_as_people_save_it_reads_as_a_clean_one(path):
    clean = load(path, "[match]\ndays = 4\nday_seconds = 9.0\n[warlords.grub]\nname = 'Zoé'")
    saved = "\ufeff[match]\r\ndays = 4.0\r\nday_seconds = 9\r\n[warlords.grub]\r\nname = 'Zoé'\r\n"
    assert repr(load(path, saved)) == repr(clean)


@pytest.mark.parametrize(
    ("text", "key", "mend"),
    [
        ("match.dayz = 3", "match.dayz", 'Did you mean "days"?'),
        ("moral.zones.forest.k = 3", "moral.zones.forest.k", 'Did you mean "morale"?'),
        ("match.qqq = 3", "match.qqq", "The keys here are days"),
        ("days = 3", "days is not", 'Or did you mean "match.days"?'),
        ("guards = 3", "guards is 3", 'Or did you mean "match.guards"?'),
        ("captain.speed = 9", "captain.speed", 'Or did you mean "kinds.captain.speed"?'),
        ("morale.forest.k = 3", "morale.forest.k", 'Or did you mean "morale.zones.forest.k"?'),
        ("[ogre]\nspeed = 9\nsight = 9", "ogre is not", 'Or did you mean "kinds.ogre"?'),
        ("kinds.goblin.Health = 3", "kinds.goblin.Health", 'Did you mean "health"?'),
        ("kinds.gobiln.health = 3", "kinds.gobiln", 'Did you mean "goblin"?'),
        ("landscapes.gaurd.banner = 1", "landscapes.gaurd", 'Did you mean "guard"?'),
        ("raids.cards.rable.goblin = 1", "raids.cards.rable", 'Did you mean "rabble"?'),
        ("shields.door.guard = 3", "shields.door", "add durability, cards"),
        ("shields.'a.b'.guard = 3", "shields", "without dots"),
        ("kinds.wolf.speed = -1", "kinds.wolf.speed is -1", "a number from 0 to"),
        ("kinds.wolf.speed = nan", "kinds.wolf.speed is nan", "a number from 0 to"),
        ("match.days = inf", "match.days is inf", "a whole number"),
        ("match.days = 2.5", "match.days is 2.5", "a whole number"),
        ("match.days = '3'", "match.days", "without quotes"),
        ("match.days = 'few'", "match.days", "from 1 to 100."),
        ("match.days = '2..6'", "match.days", "from 1 to 100."),
        ("kinds.wolf.ranged = 'True'", "kinds.wolf.ranged", "true or false."),
        ("kinds.wolf.damage = '999d6'", "kinds.wolf.damage", "from 1 to 200"),
        ("match.days = true", "match.days", "a whole number"),
        ("match.days = 2027-01-02", "match.days", "a whole number"),
        ("match = 3", "match is 3", "a table"),
        ("kinds.wolf.ranged = 1", "kinds.wolf.ranged", "true or false"),
        ("kinds.wolf.body = 'larg'", "kinds.wolf.body", 'Did you mean "large"?'),
        ("kinds.wolf.damage = 'lots'", "kinds.wolf.damage", "d6"),
        ("guards.stat_dice = '4x6'", "guards.stat_dice", "d6"),
        ("guards.names = []", "guards.names", "at least 1"),
        ("morale.lair.curve.points = [[0, 0], [1, 7]]", "curve.points[1][1]", "from -1 to 1"),
        ("captain.shield = 'door'", "captain.shield", "pot_lid"),
        ("[match]\ndays = 0,5", "line 2", "0.5"),
        (" \n", "empty", "Fill it in"),
        pytest.param("#" * (MAX_BYTES + 1), "over the limit", "Trim", id="oversized"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_mend(path, text, key, mend):
    with pytest.raises(UserError) as caught:
        load(path, text)
    message = str(caught.value)
    assert message.startswith(f"{path}: ")
    assert key in message
    assert mend in message
    assert "\n" not in message


def test_a_missing_file_is_no_silent_default(path):
    with pytest.raises(UserError, match="cannot be read"):
        load_rules(path)


def test_the_reference_pages_examples_add_to_the_game_and_survive_saving(path):
    rules = load(path, "\n".join(re.findall(r"```toml\n(.*?)```", INTRODUCTION, re.DOTALL)))
    assert rules.shields["door"].durability == 30
    assert rules.considerations["winded"].curve.falling
    assert list(rules.roles["raider"].actions) == [*load_rules().roles["raider"].actions, "rest"]
    save_changes(rules, path)
    assert load_rules(path) == rules


def test_saving_writes_only_the_difference(path):
    save_changes(with_changes(load_rules(), {"kinds.wolf.speed": 1.5}), path)
    assert tomllib.loads(path.read_text("utf-8")) == {"kinds": {"wolf": {"speed": 1.5}}}
    save_changes(load_rules(), path)
    assert load_rules(path) == load_rules()


def test_a_failed_save_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_text("# old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(UserError, match="No space"):
        save_changes(load_rules(), path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["# old"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no pipes among its files")
def test_saving_to_a_pipe_writes_into_it(path):
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        save_changes(with_changes(load_rules(), {"match.days": 3}), path)
        assert tomllib.loads(pipe.read()) == {"match": {"days": 3}}
    assert path.is_fifo()


def test_every_listed_rule_is_described_bounded_and_can_be_set():
    rules = list_rules(load_rules())
    for rule in rules:
        assert rule.description, rule.key
        assert rule.type not in ("int", "float") or rule.low <= rule.value <= rule.high
        assert rule.type != "choice" or rule.value in rule.choices
    assert with_changes(load_rules(), values(load_rules())) == load_rules()


def test_sliders_refuse_what_lies_beyond_their_range():
    numbers = [rule for rule in list_rules(load_rules()) if rule.low is not None]
    for rule in random.Random(1).sample(numbers, 25):
        for value in (rule.low - 1, rule.high + 1, float("nan")):
            with pytest.raises(UserError, match=re.escape(f"{rule.key} is")):
                with_changes(load_rules(), {rule.key: value})


def test_the_reference_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "run: python -m docs.generate_rules"


def test_raids_that_would_overfill_the_world_are_refused():
    swarm = {"raids.cards.rabble.goblin": 50, "warlords.grub.numbers": 5, "raids.growth": 1}
    assert with_changes(load_rules(), swarm).raids.growth == 1
    with pytest.raises(UserError, match=r"warlords\.grub could send .* limit is 40,000"):
        with_changes(load_rules(), swarm | {"match.days": 20})


def test_numbers_from_numpy_are_taken():
    changed = with_changes(
        load_rules(), {"match.days": np.float64(3), "raids.growth": np.sqrt(0.25)}
    )
    assert repr((changed.match.days, changed.raids.growth)) == "(3, 0.5)"


def test_one_rule_is_found_as_it_is_listed():
    rules = load_rules()
    assert all(find_rules(rules, rule.key) == [rule] for rule in list_rules(rules))
    for key in ("match", "match.dayz", "match.days.more"):
        with pytest.raises(UserError, match="is not a rule"):
            find_rules(rules, key)


def test_clamping_gives_the_nearest_value_in_range():
    [days] = find_rules(load_rules(), "match.days")
    assert [days.clamp(number) for number in (-4, 2.6, 1e9)] == [1, 3, 100]


STYLES = [
    "match.guards = 3 # one\nkinds.wolf.speed = 1\n# two\nkinds.goblin.speed = 2\n[raids]",
    "# one\nkinds = { wolf = { speed = 1 } } # two\nmorale.zones = { forest.k = 2 }\n",
    "[kinds.wolf]\nspeed = 1 # one\n# two\n[raids]\ngrowth = 0\n[kinds.goblin]\nspeed = 2\n",
    "\ufeff# one\r\n[kinds]\r\nwolf.speed = 1\r\ngoblin.speed = 2 # two\r\nwolf.sight = 2\r\n",
    "# one\nshields.door = { guard = 1, durability = 2, cards = 3 }\n# two\n[morale.zones.field]",
]


@pytest.mark.parametrize("style", range(len(STYLES)))
def test_saving_over_a_file_in_any_style_keeps_its_comments(path, style):
    rng, defaults = random.Random(style), load_rules()
    numbers = [
        r for r in list_rules(defaults) if r.key.endswith((".speed", ".k", "growth", "goats"))
    ]
    for _ in range(4):
        load(path, STYLES[style])
        for _ in range(3):
            changes = {rule.key: rule.clamp(rng.uniform(0, 9)) for rule in rng.sample(numbers, 4)}
            if rng.random() < 0.5:
                changes["shields.lid"] = {"guard": 4, "durability": 5, "cards": 6}
            rules = with_changes(rng.choice([defaults, load_rules(path)]), changes)
            save_changes(rules, path)
            assert load_rules(path) == rules
            assert re.findall("# (one|two)", path.read_text("utf-8")) == ["one", "two"]


def test_saving_keeps_what_was_changed_in_the_file_meanwhile(path):
    read = load(path, "[match]\nguards = 3\ngoats = 1\n")
    path.write_text("[match]\nguards = 3 # few\ngoats = 2\n")
    save_changes(with_changes(read, {"match.guards": 4}), path, since=read)
    assert path.read_text() == "[match]\nguards = 4 # few\ngoats = 2\n"
    path.unlink()
    save_changes(read, path, since=read)
    assert load_rules(path) == read


@pytest.mark.parametrize("text", ["my notes", "[project]", "weather.most_step = 0.9"])
def test_a_file_that_cannot_take_the_changes_is_left_alone(path, text):
    path.write_text(text)
    with pytest.raises(UserError, match=re.escape(str(path))):
        save_changes(with_changes(load_rules(), {"weather.least_step": 1}), path, load_rules())
    assert path.read_text() == text
