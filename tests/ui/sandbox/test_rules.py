"""The rules as controls and as a file."""

import os

import pytest

from game.core.rules.rule_list import list_rules
from game.core.sim.commands import Spawn
from game.store.rules import load_rules
from game.ui.sandbox import SandboxScene
from game.ui.sandbox.rules.controls import Scale
from game.ui.sandbox.rules.search import search_rules
from game.ui.sandbox.rules.tab import GROUPS, WHAT_IFS, table_of

RULES = load_rules()
LISTED = {rule.key: rule for rule in list_rules(RULES)}


@pytest.fixture
def scene(driver):
    scene = driver.open(SandboxScene, "patrol", seed=1, overlays=())
    scene.panel.tab, scene.session.stage.clock.paused = "Rules", True
    return scene


def show(driver, query):
    driver.scene.panel.rules_tab.search(query)
    driver.frames(2)


def settled(driver):
    """The rules that the world has, once the last change has been handed over."""
    driver.frames(2, seconds=5)
    return driver.scene.session.world.base_rules


def write(path, text):
    before = path.stat().st_mtime if path.exists() else 0
    path.write_text(text, encoding="utf-8")
    os.utime(path, (before + 1, before + 1))


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("What if monsters were braver in the forest?", "morale.zones.forest.max_chance"),
        (WHAT_IFS[1], "landscapes.guard.pulls.guards"),
        (WHAT_IFS[2], "kinds.wolf.speed"),
        ("tougher ogres", "kinds.ogre.health"),
        ("gobiln speed", "kinds.goblin.speed"),
        ("more storms", "weather.stormy.band"),
        ("longer days", "match.day_seconds"),
        ("knockb", "combat.knockback"),
        ("kinds.ram.reach", "kinds.ram.reach"),
    ],
)
def test_plain_words_find_the_rule_first(query, key):
    assert search_rules(LISTED, query)[0] == key


@pytest.mark.parametrize("query", ["zzqqxx", "the", "?*[", "ß́"])
def test_words_that_mean_nothing_find_nothing(query):
    assert search_rules(LISTED, query) == []


def test_every_slider_reaches_its_ends_and_moves_by_key_within_its_range():
    for rule in {rule.pattern: rule for rule in LISTED.values() if rule.low is not None}.values():
        scale = Scale(rule, rule.value)
        assert (scale.value_at(0), scale.value_at(1)) == (rule.low, rule.high), rule.key
        assert rule.low < scale.nudged(rule.low, 1) <= rule.high, rule.key
        assert rule.low <= scale.nudged(rule.high, -1) < rule.high, rule.key


def test_every_rule_has_a_control_in_its_group(driver, scene):
    ui, tab, found = driver.app.ui, scene.panel.rules_tab, set()
    assert list(GROUPS) == list(RULES.__struct_fields__)
    for table in dict.fromkeys(map(table_of, LISTED)):
        tab.browse(table.partition(".")[0])
        tab.table, ui.places = table, {}
        tab.draw(ui, ui.area.move_to(width=288, height=100))
        found |= ui.places.keys()
    assert found >= LISTED.keys()
    assert not scene.session.book.changed


def test_braver_monsters_are_a_click_and_a_drag_away(driver):
    match = driver.open(SandboxScene, seed=1)
    driver.click(f"{WHAT_IFS[0]}?")
    plot = driver.app.ui.pixels(driver.app.ui.places["plot morale.zones"])
    driver.drag(
        (plot.x + plot.width * 0.22, plot.centery), (plot.x + plot.width * 0.22, plot.bottom - 5)
    )
    braver = settled(driver).morale.zones.forest
    assert braver.k > 2 * RULES.morale.zones.forest.k
    assert match.session.stage.overlays.active == ("morale",)

    driver.click("visit")
    assert driver.scene.session.exhibit.title == "Retreat"
    assert driver.scene.session.world.rules.morale.zones.forest == braver
    driver.click("leave")
    assert driver.scene is match


def test_a_value_can_be_slid_typed_refused_and_reset(driver, scene):
    key = "kinds.goblin.speed"
    show(driver, key)
    driver.click(key, 0.66)
    assert settled(driver).kinds["goblin"].speed > 0.9 * LISTED[key].high
    for typed in ("123.5", "fast", "1e9", "nan"):
        driver.click(key, 0.95)
        driver.type(typed)
        driver.press("return")
        assert (key in scene.session.news) == (typed != "123.5")
        assert settled(driver).kinds["goblin"].speed == 123.5
    driver.click(f"reset {key}")
    assert settled(driver) == RULES


def test_resetting_everything_can_be_undone(driver, scene):
    scene.session.change_rules({"match.days": 3})
    driver.frames()
    driver.click("reset all")
    assert settled(driver) == RULES
    driver.click("reset all")
    assert settled(driver).match.days == 3


def test_a_response_is_bent_and_given_corners_on_its_plot(driver, scene):
    key = "considerations.routine.curve"
    scene.session.change_rules({f"{key}.shape": "polynomial", f"{key}.steepness": 2})
    show(driver, f"{key}.shape")
    plot = driver.app.ui.pixels(driver.app.ui.places[f"plot {key}"])
    driver.drag(plot.center, (plot.centerx, plot.y + 13))
    assert settled(driver).considerations["routine"].curve.steepness < 1

    scene.session.change_rules({f"{key}.shape": "piecewise", f"{key}.points": [[0, 0], [1, 0]]})
    corner = (plot.centerx - 8, plot.bottom - 1)
    driver.click_at(corner)
    assert [y for _, y in settled(driver).considerations["routine"].curve.points] == [0, -1, 0]
    driver.drag(corner, (corner[0], corner[1] + 40))
    assert settled(driver).considerations["routine"].curve.points == ((0, 0), (1, 0))


def test_a_change_outlasts_a_rewind_to_before_it(driver, scene):
    session = scene.session
    session.fast_forward(30)
    session.change_rules({"kinds.guard.speed": 10})
    assert settled(driver).kinds["guard"].speed == 10
    session.seek(5)
    assert settled(driver) == RULES, "the past is shown as it was"
    driver.press("space")
    assert session.world.rules.kinds["guard"].speed == 10


def test_saving_writes_only_the_changes_and_asks_before_it_replaces(driver, scene, home):
    scene.session.change_rules({"morale.zones.forest.k": 9})
    driver.frames()
    driver.click("save")
    driver.click("Save")
    path = home / "rules" / "rules-1.toml"
    assert load_rules(path) == scene.session.book.rules
    first = path.read_text()
    assert len(first.splitlines()) < 5

    scene.session.change_rules({"match.days": 2})
    driver.click("save")
    driver.click("Save")
    assert path.read_text() == first and "already exists" in driver.scene.trouble
    driver.click("Save")
    assert load_rules(path).match.days == 2 and driver.scene is scene


@pytest.mark.parametrize("name", ["", "a\0b", "~nobody-at-all/x", "x" * 399, "taken.toml/x"])
def test_a_name_that_cannot_be_saved_says_so_and_loses_nothing(driver, scene, home, name):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "taken.toml").write_text("")
    scene.session.change_rules({"match.days": 2})
    driver.frames()
    driver.click("save")
    driver.scene.name = name
    driver.click("Save")
    assert driver.scene.trouble and scene.session.book.unsaved


def test_leaving_with_unsaved_work_asks_first(driver, scene):
    show(driver, "match.days")
    driver.click("match.days", 0.5)
    driver.app.close()
    driver.frames()
    driver.click("Cancel")
    driver.click("leave")
    assert driver.showing == "FileScene"
    driver.click("Discard")
    assert driver.showing is None


def test_a_saved_file_reloads_and_a_mistake_keeps_the_last_good_rules(driver, tmp_path):
    path = tmp_path / "mine.toml"
    write(path, "match.days = 5")
    session = driver.open(SandboxScene, "patrol", seed=1, rules=path).session
    session.change_rules({"match.days": 6, "kinds.wolf.speed": 11})
    write(path, "match.days = 7")
    good = settled(driver)
    assert (good.match.days, good.kinds["wolf"].speed) == (7, 11)

    for mistake, words in (
        ("match.dayz = 8", '"days"'),
        ("match.days = 0", "from 1"),
        ("", "empty"),
    ):
        write(path, mistake)
        assert settled(driver) == good
        assert "mine.toml" in session.book.trouble and words in session.book.trouble
    path.unlink()
    assert settled(driver) == good and "cannot be read" in session.book.trouble
    write(path, "match.days = 9")
    assert settled(driver).match.days == 9 and not session.book.trouble


def test_a_reload_drops_only_the_changes_that_conflict_and_names_them(driver, tmp_path):
    path = tmp_path / "mine.toml"
    write(path, "match.days = 5")
    session = driver.open(SandboxScene, "patrol", seed=1, rules=path).session
    session.change_rules({"match.guards": 9, "weather.least_step": 1, "match.days": 6})
    session.change_rules({"match.win_share": 0.2, "match.draw_share": 0.1})
    write(path, "match.days = 7\nweather.most_step = 0.5")
    driver.frames(1, 0.3)
    assert "weather.least_step = 1" in session.news and "match.days = 6" in session.news
    assert "match.guards" not in session.news
    rules = settled(driver)
    assert (rules.match.guards, rules.match.win_share, rules.match.draw_share) == (9, 0.2, 0.1)
    assert (rules.match.days, rules.weather.most_step) == (7, 0.5)


def test_closing_asks_about_the_field_and_the_rules_and_a_cancel_forgets_neither(driver, scene):
    show(driver, "match.days")
    driver.click("match.days", 0.5)
    scene.session.edit(Spawn("goblin", 300 + 300j))
    for answer, left in (("Cancel", "SandboxScene"), ("Discard", None)):
        driver.app.close()
        driver.frames()
        driver.click("Discard edits")
        driver.click(answer)
        assert driver.showing == left
