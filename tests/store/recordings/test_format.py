import cmath
import errno
import json
import random
from dataclasses import dataclass, fields, replace
from unittest.mock import Mock

import numpy as np
import pytest
from msgspec import msgpack

from game.core.sim.commands import AddWall, Command, SetRules, Spawn
from game.core.sim.edits import apply
from game.core.sim.events import Happening
from game.core.sim.exhibits import EXHIBITS, open_exhibit
from game.core.sim.exhibits.scenery import box
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.core.sim.terrain.arena import Obstacle
from game.store.arenas import load_arena
from game.store.recordings import Header, Playback, Recorder, Recording, chunks
from game.store.recordings.header import SNAPSHOT
from game.store.recordings.recorder import SNAPSHOT_TICKS, save_scene
from game.store.rules import load_rules, with_changes
from tests.core.sim.test_timeline import seen
from tests.store.recordings.sample import KEPT, facts, records_of, write_records

RULES = load_rules()


def test_any_tick_has_the_hash_and_the_trace_that_the_match_had(played):
    path, history = played
    recording = Recording(path)
    assert (recording.start, recording.end) == (0, len(history) - 1)
    edges = [SNAPSHOT_TICKS + offset for offset in (-1, 0, 1, 17, 18)]
    for tick in (0, 1, *edges, recording.end, *random.Random(1).sample(range(20, 360), 8)):
        assert seen(recording.at(tick)) == history[tick], tick


def test_a_playback_is_right_after_any_seek_and_step_and_hides_nothing(played):
    path, history = played
    playback = Playback(Recording(path), 100)
    for tick in (200, 199, 0, 71, 150, 151, 300):
        playback.seek(tick)
        assert seen(playback.world) == history[tick], tick
        playback.step(Command(give_up=True))
        assert seen(playback.world) == history[tick + 1], tick
        assert not playback.world.mode.has_secrets


def test_marks_stand_where_things_happened(played):
    path, history = played
    kills = [moment[-1][Happening.KILL] for moment in history]
    expected = (np.flatnonzero(np.diff(kills)) + 1).tolist()
    assert expected
    assert Recording(path).marks[Happening.KILL] == expected


def test_drift_lasts_only_until_the_next_snapshot(played):
    path, history = played
    recording = Recording(path)
    recording.commands = dict.fromkeys(recording.commands, Command(move=-1j))
    assert recording.at(SNAPSHOT_TICKS - 1).state_hash() != history[SNAPSHOT_TICKS - 1][0]
    for tick in (SNAPSHOT_TICKS, recording.end):
        assert recording.at(tick).state_hash() == history[tick][0]


@pytest.mark.parametrize("name", EXHIBITS)
def test_an_edited_exhibit_is_saved_whole(name, tmp_path):
    world = open_exhibit(name, RULES, 2, 100 if name == "siege" else None)
    apply(world, Spawn("archer", 150 + 150j, 3))
    for _ in range(30):
        step(world, world.mode.command(world) or Command())
    apply(world, AddWall(Obstacle(box(100, 60, 20, 40))))
    apply(world, SetRules(with_changes(world.base_rules, {"kinds.goblin.speed": 77})))
    save_scene(tmp_path / "scene", world, Header(note="Wärme\n=1+1"))
    recording = Recording(tmp_path / "scene")
    assert (recording.start, recording.end, recording.header.note) == (30, 30, "Wärme\n=1+1")
    assert recording.at(30).state_hash() == world.state_hash()


def test_the_kept_file_of_format_1_opens_and_plays():
    recording = Recording(KEPT)
    assert facts(recording.at(recording.end)) == json.loads(KEPT.with_suffix(".json").read_text())
    assert recording.header.match.player == "Ana"
    world = recording.at(0)
    while world.tick < recording.end:
        world, _ = recording.advance(world)


def test_a_state_that_lacks_fields_columns_streams_and_rules_gains_them(played, tmp_path):
    header, (_, snapshot), *_ = records_of(played[0])
    state, whole = msgpack.decode(snapshot), Recording(played[0]).at(0)
    for holder, name in (
        (state, "loot_deck"),
        (state["captain"], "stamina"),
        (state["captain"]["held"], "dash"),
        (state["agents"], "hurt_tick"),
        (state["agents"], "traits"),
        (state["tally"], "rout"),
        (state["random"], -1),
        (state["base_rules"], "criticals"),
        (state["base_rules"]["morale"], "radius"),
    ):
        del holder[name]
    # The file has fewer kinds and targets than the game, and its kinds are in another order.
    kinds, agents = state["base_rules"]["kinds"], whole.agents
    order = [name for name in reversed(kinds) if name != "ogre"]
    state["base_rules"]["kinds"] = {name: kinds[name] for name in order}
    places = np.array([order.index([*kinds][kind]) for kind in agents.kind])
    state["agents"]["kind"][2] = places.tobytes()
    state["base_rules"]["targets"].popitem()
    for name in ("noticed", "noticed_tick"):
        narrow = getattr(agents, name)[:, :-1]
        state["agents"][name][1:] = narrow.shape, narrow.tobytes()

    old = write_records(tmp_path / "old", [header, (SNAPSHOT, msgpack.encode(state))])
    world = Recording(old).at(0)
    assert facts(world) == facts(whole)
    assert world.rules == whole.rules
    assert world.agents.noticed.shape == agents.noticed.shape
    assert world.agents.hurt_tick.tolist() == agents.hurt_tick.tolist()
    assert (world.agents.traits == 1).all()
    for _ in range(20):
        step(world, Command())


def test_a_command_with_more_fields_takes_their_defaults(played, monkeypatch):
    @dataclass(frozen=True)
    class Later(Command):
        whistle: int | None = None

    before = Recording(played[0]).commands[100]
    monkeypatch.setattr("game.store.recordings.recording.Command", Later)
    given = {spec.name: getattr(before, spec.name) for spec in fields(before)}
    assert Recording(played[0]).commands[100] == Later(**given)


def test_a_command_costs_few_bytes_however_the_mouse_moves(tmp_path):
    world, rng = new_match(RULES, load_arena(), 1), random.Random(1)
    world.tick = 1  # and stays there, so that no snapshot falls due
    recorder, command = Recorder(tmp_path / "file", world, Header()), Command()
    empty = recorder.path.stat().st_size
    for _ in range(1000):
        recorder.add(replace(command, aim=cmath.rect(300, rng.random())), [])
    assert recorder.path.stat().st_size - empty < 40 * 1000
    recorder.close()


@pytest.mark.parametrize("trouble", ["No space left", "the limit is"])
def test_a_full_disk_or_the_limit_stops_it_and_what_was_written_opens(
    trouble, tmp_path, monkeypatch
):
    world = new_match(RULES, load_arena(), 1)
    recorder, hashes = Recorder(tmp_path / "file", world, Header()), {}
    for _ in range(30):
        if world.tick == 20 and trouble == "the limit is":
            monkeypatch.setattr(chunks, "MAX_BYTES", recorder._packer.unpacked)
        elif world.tick == 20:
            fill_disk(recorder)
        recorder.add(Command(move=1), step(world, Command(move=1)))
        hashes[world.tick] = world.state_hash()
    recorder.close()
    assert trouble in recorder.trouble
    recording = Recording(recorder.path)
    assert (recording.end, recording.at(20).state_hash()) == (20, hashes[20])


def fill_disk(recorder):
    """It takes three more bytes."""
    file = recorder._file

    class Filling:
        write = Mock(side_effect=[3, OSError(errno.ENOSPC, "No space left on device")])

        def __getattr__(self, name):
            return getattr(file, name)

    file.write(b"\x10\0\xef")
    recorder._file = Filling()
