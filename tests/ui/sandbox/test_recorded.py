"""Watching a recording in the sandbox, taking over, and saving a scene."""

import pytest
from msgspec import msgpack

from game.core.sim.commands import AddWall, Spawn
from game.core.sim.events import Happening
from game.core.sim.exhibits.scenery import box
from game.core.sim.explain.history import History
from game.core.sim.terrain.arena import Obstacle
from game.store.recordings import Recording, shelf
from game.store.recordings.header import SNAPSHOT
from game.ui.sandbox import SandboxScene, watch
from game.ui.sandbox.bars.transport import LEAD_IN
from tests.core.sim.test_timeline import seen
from tests.store.recordings.sample import records_of, short_match, write_records


@pytest.fixture
def played():
    return short_match()


@pytest.fixture
def session(driver, played):
    return driver.open(SandboxScene, recording=Recording(played[0]), at=100).session


def go_to(driver, tick):
    session = driver.scene.session
    session.stage.clock.paused = True
    session.seek(tick)
    while session.seeking is not None:
        driver.frames()


def test_it_plays_as_recorded_and_stops_at_the_end(driver, session, played):
    history = played[1]
    for tick in (250, 30, len(history) - 4):
        go_to(driver, tick)
        assert seen(session.stage.world) == history[tick]
    driver.press("space")
    driver.frames(3, 0.1)
    session.nudge(1)
    assert seen(session.stage.world) == history[-1]
    assert session.watching
    assert any("The recording ends here" in line for line in driver.read())


def test_no_bot_is_named_while_a_recording_plays(driver, session):
    assert "Novice bot" not in driver.read()
    session.take_over()
    assert "Novice bot" in driver.read()


def test_a_marked_moment_is_a_click_away(driver, played):
    recording = Recording(played[0])
    recording.marks = {what: [] for what in recording.marks}
    recording.marks |= {Happening.DEATH: [130, 330], Happening.ROUT: [200]}
    session = driver.open(SandboxScene, recording=recording, paused=True).session
    for button, tick in (("later", 130), ("later", 200), ("later", 330), ("earlier", 200)):
        driver.click(f"{button} mark")
        go_to(driver, session.seeking or session.world.tick)
        assert session.world.tick == tick - LEAD_IN


@pytest.mark.parametrize("how", ["button", "edit", "rule"])
def test_taking_over_leaves_the_recording_and_the_ladder_alone(driver, session, played, how):
    path, history = played
    before = path.read_bytes()
    go_to(driver, 120)
    if how == "button":
        driver.click("take over")
        driver.hold("w")
    elif how == "edit":
        assert not session.edit(Spawn("dragon", 0j))
        assert session.watching
        session.edit(Spawn("ogre", 500 + 300j))
    else:
        session.change_rules({"kinds.goblin.speed": 10})
    session.stage.clock.paused = False
    driver.frames(3, 0.1)
    assert not session.watching
    assert session.world.state_hash() != history[session.world.tick][0]
    driver.click("take over")
    if how == "edit":
        driver.click("Discard edits")
    driver.press("space")
    driver.frames(2, 0.1)
    assert session.watching
    assert 120 < session.world.tick < 150
    assert seen(session.world) == history[session.world.tick]
    assert (path.read_bytes(), driver.app.ladder.sessions()) == (before, [])


@pytest.mark.parametrize("reached_by", ["a seek", "a guard's history"])
def test_a_snapshot_that_proves_unsound_is_told_of_and_the_rest_is_watched(
    driver, played, tmp_path, reached_by
):
    records = records_of(played[0])
    second = [place for place, (kind, _) in enumerate(records) if kind == SNAPSHOT][1]
    spoilt = msgpack.decode(records[second][1]) | {"gate_row": 999}
    records[second] = SNAPSHOT, msgpack.encode(spoilt)
    watch(driver.app, write_records(tmp_path / "bad", records))
    session = driver.scene.session
    go_to(driver, 100 if reached_by == "a seek" else 0)
    session.stage.overlays.selected = 3
    for _ in range(200):
        if not session.news:
            driver.frames()
    assert "damaged" in session.news
    session.stage.overlays.selected = None
    go_to(driver, 50)
    assert session.world.state_hash() == played[1][50][0]


def test_an_agents_history_covers_the_recording_and_leaves_it_where_it_is(session, played):
    history = History(session.timeline, 3)
    while not history.complete:
        history.replay()
    assert max(history.choices.entries) > session.timeline.end - 20
    assert all(history.choices.entries.values())
    assert seen(session.world) == played[1][session.world.tick]


def test_another_kind_of_file_gets_a_notice(driver, tmp_path):
    (tmp_path / "notes.txt").write_text("Twelve days. Three roads.")
    watch(driver.app, tmp_path / "notes.txt")
    assert "not a Shieldfall recording" in " ".join(driver.app.notices)


@pytest.mark.parametrize("exhibit", [None, "retreat"])
def test_a_scene_is_saved_whole_and_opens_paused(driver, exhibit):
    made = driver.open(SandboxScene, exhibit, seed=1, overlays=("morale", "paths")).session
    made.stage.clock.paused, made.stage.overlays.selected = True, 3
    made.edit(AddWall(Obstacle(box(400, 200, 20, 90))))
    made.edit(Spawn("ogre", 500 + 300j))
    made.change_rules({"kinds.ogre.speed": 33})
    driver.frames()
    for _ in range(2):
        driver.click("save scene")
        if not driver.scene.lines[0]:
            driver.click("line 0")
            driver.type("Who wins, Zoë?")
            driver.press("return")
            driver.type("<b>Guess</b>")
        driver.click("Save")
    assert driver.showing == "SaveScene", "it asks before it replaces"
    driver.click("Save")
    assert driver.scene.may_close(), "nothing is left unsaved"

    watch(driver.app, shelf.folder() / "scene-1.shieldfall")
    driver.frames(3)
    opened = driver.scene.session
    assert {"Who wins, Zoë?", "<b>Guess</b>"} <= driver.read().keys()
    assert opened.world.state_hash() == made.world.state_hash()
    assert opened.book.rules.kinds["ogre"].speed == 33
    assert opened.stage.overlays.active == made.stage.overlays.active
    assert opened.stage.overlays.selected == 3
    assert ("Exhibit" in driver.scene.panel.tabs) == bool(exhibit)
    driver.press("space")
    driver.frames(2, 0.1)
    assert opened.world.tick > made.world.tick
    driver.press("r")
    assert opened.world.state_hash() == made.world.state_hash()
