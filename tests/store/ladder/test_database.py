"""The ladder's file under other processes, kills, damage and a disk that takes no more."""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from game.store.ladder import Entry, Ladder, LadderError, Match, database, enter
from game.store.rules import load_rules
from tests.benchmarks.ladder_kills import kill_writers
from tests.store.ladder.household import WARLORDS, fill, play, writer_command

ROOT = Path(__file__).parents[3]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX users and limits")


def assert_plays_unrated(path, words):
    before = path.read_bytes()
    ladder = Ladder(WARLORDS, path)
    entry = Entry(ladder, Match("Ana", "fang", 1, "vale"))
    entry.first_blow(villagers=12)
    assert entry.finish("win", saved=9, villagers=12, ticks=5) is None
    assert words in entry.unrated
    assert str(path) in entry.unrated
    with pytest.raises(LadderError, match=words):
        play(ladder)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def path(ladder):
    fill(ladder, ["Ana", "Bo"], 500)
    return ladder.database.path


def test_eight_processes_at_once_lose_nothing(ladder):
    commands = [writer_command(ladder.database.path, f"writer{n}", 12) for n in range(8)]
    writers = [subprocess.Popen(line, cwd=ROOT, stdout=subprocess.DEVNULL) for line in commands]
    assert [writer.wait() for writer in writers] == [0] * 8
    assert (ladder.profiles(), ladder.career("Ana").wins) == (["Ana"], 96)


def test_kills_lose_no_confirmed_match(ladder):
    tally = kill_writers(ladder, kills=4)
    assert tally["confirmed"] >= 4
    assert tally["lost"] == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"my notes\n" * 50,
        lambda data: b"\n",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(100) + data[100:],
        lambda data: data[:-4096] + b"\xff" * 4096,
        lambda data: data[:40960] + bytes(4096) + data[45056:],
    ],
    ids=["text", "one byte", "cut short", "header", "last page", "middle page"],
)
def test_a_damaged_file_is_left_alone(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    assert_plays_unrated(path, "damaged")


def test_another_programs_database_is_left_alone(tmp_path):
    run_sql(tmp_path / "other", "CREATE TABLE recipes (name)")
    assert_plays_unrated(tmp_path / "other", "not a ladder")


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE matches SET warlord_rating = 9e999",
        "UPDATE matches SET warlord_rating = 'high'",
        "UPDATE matches SET played_at = 1e18",
        "DROP TABLE profiles",
    ],
)
def test_nonsense_put_in_by_another_program_is_reported_as_damage(ladder, path, edit):
    run_sql(path, edit)
    with pytest.raises(LadderError, match="damaged"):
        ladder.outcome(1)


def test_a_newer_version_is_left_alone(path):
    run_sql(path, "PRAGMA user_version = 2")
    assert_plays_unrated(path, "newer")


def test_a_read_only_ladder_still_shows_its_tables(ladder, path):
    path.chmod(0o444)
    assert_plays_unrated(path, "read-only")
    assert ladder.career("Ana").games + ladder.career("Bo").games == 500


@contextmanager
def without_privilege():
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
def test_a_read_only_folder_is_found_before_the_match_starts():
    # Not tmp_path, which only its owner can enter.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ladder"
        play(Ladder(WARLORDS, path))
        path.chmod(0o666)
        path.parent.chmod(0o555)
        with without_privilege():
            assert Entry(Ladder(WARLORDS, path), Match("Ana", "fang", 1, "vale")).unrated
            assert_plays_unrated(path, "read-only")


@contextmanager
def files_limited_to(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix_only
def test_a_disk_that_takes_no_more_loses_nothing(ladder, path):
    with files_limited_to(1000):
        assert_plays_unrated(path, "full")
    assert play(ladder) == 501


@contextmanager
def read_only(path):
    path.chmod(0o444)
    yield
    path.chmod(0o644)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def folder_closed(path):
    """Nothing can be written beside the ladder either."""
    path.with_name(f"{path.name}-waiting").touch()
    with read_only(path):
        yield


@contextmanager
def disk_full(path):
    with files_limited_to(10):
        yield


@pytest.mark.parametrize("blow_entered", [True, False])
@pytest.mark.parametrize(
    "trouble", [read_only, locked, folder_closed, pytest.param(disk_full, marks=posix_only)]
)
def test_a_result_that_the_ladder_cannot_take_is_entered_once_it_can(
    ladder, path, tmp_path, monkeypatch, trouble, blow_entered
):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(database, "MOMENT_SECONDS", 0.01)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    entry = Entry(Ladder(WARLORDS, path), Match("Cy", "fang", 1, "vale"))
    if blow_entered:
        entry.first_blow(villagers=12)
    with trouble(path):
        entry.first_blow(villagers=12)
        assert entry.finish("win", saved=9, villagers=12, ticks=5) is None
        with suppress(LadderError):
            assert entry.ladder.career("Cy").wins == 0
    on_disk = trouble is not disk_full
    assert ("will be entered" if on_disk else "until the game closes") in entry.delayed
    assert bool(list(tmp_path.rglob("*-end.json"))) == on_disk
    later = Ladder(WARLORDS, path)
    assert later.career("Cy").history == [1000, 1030]
    assert (later.session(501).verdict, later.session(501).saved) == ("win", 9)
    assert not list(tmp_path.rglob("*.json"))


def test_a_lock_is_waited_out_only_once(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path))
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.03)
    monkeypatch.setattr(database, "MOMENT_SECONDS", 0)
    ladder, waits, connect = Ladder(WARLORDS), [], sqlite3.connect
    play(ladder)

    def watched(*arguments, timeout, **options):
        waits.append(timeout)
        return connect(*arguments, timeout=timeout, **options)

    with locked(ladder.database.path):
        monkeypatch.setattr(sqlite3, "connect", watched)
        entry = enter(load_rules(), "greenvale", bot="novice")
    assert "locked" in entry.unrated
    assert sum(waits) == 0.03
    play(entry.ladder, warlord="grub")
    entry.ladder.profiles()
    assert waits[-1] == 0.03


def test_writes_ask_macos_to_empty_the_drives_cache(ladder):
    with ladder.database.writing() as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_index_that_disagrees_with_the_log_shows_no_table(path):
    path.write_bytes(path.read_bytes().replace(b"mawMaw", b"maxMaw"))
    with pytest.raises(LadderError, match="damaged"):
        Ladder(WARLORDS, path).players()


def test_a_write_that_runs_out_of_room_is_taken_back_whole(ladder, path):
    before = path.read_bytes()
    with pytest.raises(LadderError, match="disk is full"), ladder.database.writing() as db:
        db.execute("PRAGMA max_page_count = 1")
        db.execute("UPDATE matches SET arena = zeroblob(1000)")
    assert path.read_bytes() == before


def test_a_ladder_that_stays_locked_says_so(ladder, path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)
    with ladder.database.writing(), pytest.raises(LadderError, match="locked"):
        play(ladder)


def test_a_data_folder_that_is_a_file_says_so(path):
    entry = Entry(Ladder(WARLORDS, path / "ladder"), Match("Ana", "fang", 1, "vale"))
    assert "SHIELDFALL_HOME" in entry.unrated


def test_flipped_bits_never_give_a_wrong_table(ladder):
    fill(ladder, ["Ana", "Bo"], 60)
    path, rng = ladder.database.path, random.Random(0)

    def tables():
        fresh = Ladder(WARLORDS, path)
        return fresh.players(), fresh.sessions(), fresh.chosen()

    sound, truth = path.read_bytes(), tables()
    for at in rng.sample([at for at, byte in enumerate(sound) if byte], 200):
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(8)]) + sound[at + 1 :])
        with suppress(LadderError):
            assert tables() == truth
