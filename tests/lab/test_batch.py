"""Many matches on every core and on a cluster, interrupted and resumed."""

import multiprocessing
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from distributed import Client

from game.lab import batch, workers
from game.lab.batch import Forfeit, play_all
from game.lab.journal import Journal, sources
from game.lab.runner import play
from game.store.bots import BotError
from game.store.errors import UserError
from game.store.rules import with_changes
from tests.lab.short import bot_that, play_impatiently, short_fixtures, untimed

ROOT = Path(__file__).parents[2]


def local_workers():
    """Not a bot's process that another test's sandbox has left for the garbage collector."""
    return [child for child in multiprocessing.active_children() if not child.daemon]


@pytest.fixture(scope="module")
def fixtures():
    return short_fixtures(12)


@pytest.fixture(scope="module")
def truth(fixtures):
    reports = untimed(map(play, fixtures))
    assert len({report.state_hash for report in reports}) == len(reports)
    return reports


def test_an_interrupted_run_keeps_its_matches_and_resumes(fixtures, truth):
    def interrupt(done):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_all(fixtures, workers=1, progress=interrupt)
    assert local_workers() == []
    with Journal().path.open("ab") as file:
        file.write(b'\n["cut short by a ki')
    counts = []
    assert untimed(play_all(fixtures, progress=counts.append)) == truth
    assert counts == list(range(3, 13))
    play_all(fixtures, progress=counts.append)
    assert counts[10:] == [12]


def test_a_kept_match_answers_for_no_other(fixtures, truth):
    kept = fixtures[0]
    Journal().add(kept, truth[0])
    assert Journal().get(kept) == truth[0]
    for change in (
        {"seed": 1},
        {"bot": "idle"},
        {"warlord": "snag"},
        {"arena": replace(kept.arena, start=(1.0, 1.0))},
        {"rules": with_changes(kept.rules, {"morale.zones.forest.k": 3.5})},
    ):
        assert Journal().get(replace(kept, **change)) is None


def test_an_edited_bot_is_not_served_its_old_matches(fixtures, truth):
    Journal().add(replace(fixtures[0], bot=bot_that("x = 1")), truth[0])
    assert Journal().get(replace(fixtures[0], bot=bot_that("x = 1"))) == truth[0]
    assert Journal().get(replace(fixtures[0], bot=bot_that("x = 2"))) is None


def test_the_journal_follows_all_the_code_that_a_match_runs(fixtures):
    ran = set()
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
    try:
        play(replace(fixtures[0], bot=bot_that("pass")))
    finally:
        sys.setprofile(None)
    ours = {Path(name) for name in ran if Path(name).is_relative_to(ROOT / "game")}
    assert len(ours) > 20 and ours <= set(sources())


def test_a_bad_bot_forfeits_alone_and_one_that_keeps_hanging_is_withdrawn(
    fixtures, truth, tmp_path, monkeypatch
):
    monkeypatch.setattr(batch, "MOST_OVERTIMES", 1)
    monkeypatch.setattr(workers, "play", play_impatiently)
    calls = tmp_path / "calls"
    hangs = bot_that(f"print(file=open({str(calls)!r}, 'a')); time.sleep(99)", "hangs")
    bots = [bot_that("os._exit(0)", "quits"), "novice", *[hangs] * 20, "novice"]
    mixed = [replace(fixtures[0], bot=bot) for bot in bots]
    quits, first, *hung, last = play_all(mixed, forfeits=True, workers=1)
    assert untimed([first, last]) == [truth[0]] * 2
    assert quits.why == "quits.py: it ended its own process. (--warlord grub --seed 0)"
    assert all(each.result == "loss" and "line 6: it took over 0.5" in each.why for each in hung)
    assert len(calls.read_text()) <= 4, "only those already handed to a worker are played"
    assert [bool(Journal().get(each)) for each in mixed[:3]] == [False, True, False]


def test_without_forfeits_a_fault_stops_the_run(fixtures):
    with pytest.raises(BotError, match=r"line 6: ZeroDivisionError.*--seed 1\)"):
        play_all([replace(fixtures[1], bot=bot_that("1 / 0"))])


def test_a_processor_that_rounds_differently_has_a_journal_of_its_own():
    def journal(disabled):
        code = "from game.lab.journal import Journal; print(Journal().path)"
        env = os.environ | {"NPY_DISABLE_CPU_FEATURES": " ".join(disabled)}
        return subprocess.check_output([sys.executable, "-c", code], env=env, cwd=ROOT, text=True)

    features = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    assert journal([]).strip() == str(Journal().path)
    assert (journal(features).strip() != str(Journal().path)) == bool(features)


def test_windows_is_asked_for_no_more_workers_than_it_takes(monkeypatch):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 128)
    for platform, count in (("win32", 61), ("linux", 128)):
        monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
        assert workers.usable_cores() == count


def test_a_worker_that_the_system_ends_is_reported(fixtures):
    def kill_a_worker(done):
        if done == 1:
            local_workers()[0].kill()

    with pytest.raises(UserError, match="to resume"):
        play_all(fixtures * 20, workers=1, progress=kill_a_worker)


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler, and a way to start its workers, as processes on loopback."""
    card = tmp_path / "scheduler.json"
    (tmp_path / "game.py").touch()  # hides the game from what starts here, even if it is installed
    with ExitStack() as stack:

        def start(*command, cwd=tmp_path):
            common = "--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", card
            line = (
                sys.executable,
                "-m",
                "dask",
                *command,
                *common,
                "--dashboard-address=127.0.0.1:0",
            )
            process = subprocess.Popen(line, cwd=cwd, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port=0")
        with Client(scheduler_file=str(card), timeout=60, set_as_default=False) as client:

            def add_worker(nanny="--no-nanny", cwd=ROOT):
                return start(
                    "worker", "--nthreads=1", f"--local-directory={tmp_path}", nanny, cwd=cwd
                )

            yield SimpleNamespace(
                address=client.scheduler.address,
                scheduler=scheduler,
                add_worker=add_worker,
                wait_for=partial(client.wait_for_workers, timeout=60),
            )


def test_a_cluster_from_its_first_worker_to_its_loss(
    cluster, fixtures, truth, tmp_path, monkeypatch
):
    """One test, since each process takes seconds to start."""
    play_there = partial(play_all, scheduler=cluster.address, again=True)

    def killing(process):
        return lambda done: done == 1 and process.kill()

    with monkeypatch.context() as patch:
        patch.setattr(workers, "PATIENCE_SECONDS", 1)
        with pytest.raises(UserError, match="has no workers"):
            play_there(fixtures)

    gameless = cluster.add_worker(cwd=tmp_path)
    cluster.wait_for(1)
    with pytest.raises(UserError, match="cannot load Shieldfall"):
        play_there(fixtures)
    gameless.kill()
    gameless.wait()

    doomed = cluster.add_worker()
    cluster.add_worker("--nanny")  # as by default, which makes the worker a daemon
    cluster.wait_for(2)
    assert untimed(play_there(fixtures, progress=killing(doomed))) == truth
    assert doomed.wait(timeout=5) != 0

    monkeypatch.setattr(batch, "MOST_OVERTIMES", 1)
    bots = bot_that("return Command(move=1j)"), *[bot_that("time.sleep(99)", "hangs")] * 20
    mixed = [replace(fixtures[0], bot=bot) for bot in bots]
    walked, *hung = play_there(mixed, forfeits=True)
    assert untimed([walked]) == untimed([play(mixed[0])])
    assert all(isinstance(each, Forfeit) and "line 6: it took over" in each.why for each in hung)

    with monkeypatch.context() as patch:
        patch.setattr(workers, "code_digest", lambda: "another version")
        with pytest.raises(UserError, match="another version"):
            play_there(fixtures)
    with pytest.raises(UserError, match="scheduler was lost"):
        play_there(fixtures * 5, progress=killing(cluster.scheduler))


def test_an_address_with_no_scheduler_is_explained(fixtures, monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, and not listening.
        with pytest.raises(UserError, match="No Dask scheduler"):
            play_all(fixtures, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    with pytest.raises(UserError, match="such as tcp://"):
        play_all(fixtures, scheduler="nonsense://")
