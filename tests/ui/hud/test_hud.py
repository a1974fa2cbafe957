import pytest

from game.core.rules.campaign import WEATHERS
from game.core.sim.commands import Command, DropShield, Remove
from game.core.sim.edits import apply
from game.core.sim.view import view_of
from game.ui.graphics.words import odds, ordinal, signed
from game.ui.hud.announcement import dawn_news
from game.ui.hud.hints import HINTS
from game.ui.hud.strip import HEIGHT
from game.ui.overlays import NAMES
from game.ui.sandbox import SandboxScene
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from tests.ui.driver import start_fight

pytestmark = pytest.mark.usefixtures("small")


@pytest.mark.parametrize("kind", ["goblin", "archer", "chief", "ogre"])
def test_the_hits_left_prove_true(driver, tmp_path, kind):
    rules = tmp_path / "duel.toml"
    rules.write_text(
        "match = { guards = 0, goats = 0, villagers = 1, day_seconds = 120 }\n"
        "warlords.grub.numbers = 0\nshields.round.durability = 6\nkinds.villager.health = 2000\n"
        f"kinds.captain.health = 2000\nkinds.{kind}.fearless = true\n"
        "roles.archer.actions.back_off.preferences.foe_close = 0\n"
        "roles.archer.actions.hunt.needs = ['broken']"
    )
    match = driver.open(MatchScene, Setup(seed=1, rules=rules, warlord="grub"))
    world, promised = match.world, set()
    start_fight(match, kind)
    while world.captain.gear and world.tick < 1500:
        assert view_of(world).threat == kind
        view = view_of(world)
        promised.add(world.tally["block"] + view.hits_left(view.shield, kind))
        foe, me = world.agents.position[[world.living(kind).argmax(), world.captain.row]]
        match.session.tick(Command(aim=foe - me, block=True))
    assert world.captain.gear is None
    assert promised == {world.tally["block"]}


def test_hits_are_counted_against_the_hardest_hitter_at_hand(driver):
    match = driver.open(MatchScene, Setup(seed=1))
    for kind in ("goblin", "ogre", "wolf", "ram"):  # a ram never strikes the captain
        start_fight(match, kind)
    assert view_of(match.world).threat == "ogre"


def test_the_announcement_does_not_give_away_the_main_raid(driver):
    world = driver.open(MatchScene, Setup(seed=1)).world
    driver.frames(2)
    world.plan = world.plan._replace(roads=(2, 0))
    assert [road.name for road in view_of(world).raids] == ["north", "south"]


def test_ordinals():
    numbers = (1, 2, 3, 4, 11, 13, 21, 112, 1002)
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 13th 21st 112th 1,002nd"


def test_a_monster_in_flight_is_no_threat(driver):
    match = driver.open(MatchScene, Setup(seed=1))
    for kind in ("goblin", "ogre"):
        start_fight(match, kind)
    match.world.agents.fleeing[match.world.living("ogre")] = True
    assert view_of(match.world).threat == "goblin"


def test_the_strip_outlasts_everybody(driver):
    scene = driver.open(SandboxScene, seed=1)
    for agent in scene.session.world.agents.id.tolist():
        scene.session.edit(Remove(agent))
    assert not scene.session.world.agents.living
    assert any(text.endswith(" goblin") for text in driver.read())


def test_between_overlays_the_lines_over_the_field_keep_to_it(driver):
    match = driver.open(MatchScene, Setup(warlord="morrow", overlays=NAMES[:4]))
    match.fast_forward(2)  # it leaves the game paused, with the announcement barely out
    match.session.hints.showing = "parry"
    lines = driver.read()
    inside = " ".join(text for text, place in lines.items() if place in match.stage.field)
    assert any(news in inside for news in dawn_news(view_of(match.world))[1])
    assert HINTS["parry"].words in inside


def test_odds_are_never_a_certainty_and_no_change_has_no_sign():
    assert [odds(0.002), odds(0.5), odds(0.999)] == ["1%", "50%", "99%"]
    assert [signed(0.04, 1), signed(-0.04, 1), signed(-2, 1)] == ["0.0", "0.0", "−2.0"]


def test_comparing_shields_hides_nothing_of_the_strip(driver):
    world = driver.open(MatchScene, Setup(seed=1)).world
    before = {text for text, place in driver.read().items() if place.bottom < HEIGHT}
    apply(world, DropShield("buckler", world.agents.position[world.captain.row]))
    assert {"Day 1/12", "Raid by"} <= before
    assert before | {"Buckler", "Move: riposte", "yours stops"} <= driver.read().keys()


def only_hint(driver, name):
    driver.app.change_settings(prompts_seen=tuple(HINTS.keys() - {name}))
    return driver.open(MatchScene, Setup(seed=1)).session


@pytest.mark.parametrize(("name", "kind"), [("dash", "ogre"), ("chief", "chief")])
@pytest.mark.parametrize("stays", [True, False])
def test_a_hint_goes_when_its_cause_does(driver, name, kind, stays):
    match = only_hint(driver, name)
    start_fight(match, kind)
    match.tick(Command())
    assert match.hints.showing == name
    for agent in [] if stays else match.world.agents.id[match.world.living(kind)].tolist():
        apply(match.world, Remove(agent))
    for _ in range(100):
        match.tick(Command())
    assert match.hints.showing == (name if stays else None)


@pytest.mark.parametrize("name", ["retreat", "cry"])
def test_a_hint_does_not_come_after_its_cause_has_gone(driver, name):
    match = only_hint(driver, name)
    match.world.tally[name] += 1
    match.tick(Command())
    assert match.hints.showing is None


@pytest.mark.parametrize(("name", "kind"), [("strike", "goblin"), ("chief", "chief")])
@pytest.mark.parametrize("fleeing", [False, True])
def test_no_hint_sets_you_on_a_monster_that_flees(driver, name, kind, fleeing):
    match = only_hint(driver, name)
    start_fight(match, kind)
    match.world.agents.fleeing[match.world.living(kind)] = fleeing
    assert bool(HINTS[name].due(view_of(match.world))) != fleeing


def test_blocking_is_not_taught_to_one_who_has_blocked(driver):
    match = only_hint(driver, "block")
    start_fight(match)
    driver.play_until(lambda _: match.hints.showing == "block")
    match.world.tally["block"] += 1
    assert not HINTS["block"].due(view_of(match.world))


def test_the_council_is_not_taught_to_one_who_has_kept_a_card(driver):
    world = only_hint(driver, "council").world
    first, *others = list(world.rules.council.cards)[:4]
    world.council.offers.append(tuple(others))
    assert HINTS["council"].due(view_of(world))
    world.council.hand.append(first)
    assert not HINTS["council"].due(view_of(world))


@pytest.mark.parametrize("weather", WEATHERS)
def test_the_last_dawns_ribbon_keeps_clear_of_the_councils_sign(driver, weather):
    match = driver.open(MatchScene, Setup(seed=1, warlord="grub"))
    world = match.world
    match.fast_forward(2)
    world.day, world.forced_weather = world.rules.match.days, weather
    world.council.offers.append(tuple(world.rules.council.cards)[:3])
    heading, wordings = dawn_news(view_of(world))
    lines = driver.read()
    assert lines.keys() & wordings
    assert lines[heading].left - 16 > match.stage.sign.right


def test_the_strip_calls_the_warlord_the_warlord(driver):
    match = driver.open(MatchScene, Setup(seed=1))
    start_fight(match, match.world.rules.roster.warlord)
    assert any(text.endswith(" warlord") for text in driver.read())


def test_no_hint_outlasts_the_match(driver):
    match = only_hint(driver, "move")
    assert match.hints.showing == "move"
    match.give_up()
    assert match.hints.showing is None


def test_the_morale_axis_says_whose_ratio_it_is(driver):
    match = driver.open(MatchScene, Setup(seed=1))
    match.stage.overlays.toggle("morale")
    assert any("monsters to defenders" in text for text in driver.read())
