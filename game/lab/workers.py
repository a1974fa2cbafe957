"""Where matches are played: on this machine's cores, or on a Dask cluster."""

import itertools
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from importlib.util import find_spec
from multiprocessing.connection import Connection
from typing import NamedTuple

lazy from distributed import Client
lazy from distributed.comm.addressing import get_address_host_port

from game.lab.journal import code_digest, digests, processor_digest
from game.lab.runner import Fixture, Report, play
from game.store.errors import UserError

PATIENCE_SECONDS = 15
MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more
_NO_GAME = "A worker cannot load Shieldfall ({}). Install this version there, and restart it."


class Workers(NamedTuple):
    submit: Callable[[Fixture], Future[Report]]
    processors: frozenset[str]
    """A digest for each kind of processor among them."""


def usable_cores() -> int:
    count = os.process_cpu_count() or 1
    return min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count


@contextmanager
def cores(most: int | None = None) -> Iterator[Workers]:
    """Up to a process for each core. They end at once with the block, or if this process dies."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    count, submitted = min(usable_cores(), most or sys.maxsize), itertools.count()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(count, context, _set_up_worker, (lifeline, scratch)) as pool,
        held_end,
        lifeline,
    ):

        def submit(fixture: Fixture) -> Future[Report]:
            # Each of the first matches starts a worker.
            with _ignoring_ctrl_c() if next(submitted) < count else nullcontext():
                return pool.submit(play, fixture)

        yield Workers(submit, frozenset([processor_digest()]))


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ctrl-C is for this process to answer. Workers started now ignore it even as they import."""
    answer = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, answer)


def _set_up_worker(lifeline: Connection, scratch: str) -> None:
    def exit_with_parent() -> None:
        multiprocessing.connection.wait([lifeline])
        os._exit(0)

    tempfile.tempdir = scratch  # A worker ends too abruptly to clear up after its bots.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows this is not inherited.
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of a Dask scheduler, which gives a lost worker's matches to the others."""
    if not find_spec("distributed"):
        raise UserError('--scheduler needs Dask: pip install "dask[distributed]"')
    try:
        get_address_host_port(address)  # A client with a malformed address hangs as it closes.
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise UserError(
            f"No Dask scheduler answers at {address}. "
            "Start one, and give its address, such as tcp://127.0.0.1:8786."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError as error:
            raise UserError(
                f"The scheduler at {address} has no workers. Start one: dask worker {address}"
            ) from error
        try:
            found = client.run(digests).values()
        except Exception as error:  # whatever importing the game raised there
            raise UserError(_NO_GAME.format(error)) from error
        processors = frozenset(processor for _, processor in found)
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]

        def submit(fixture: Fixture) -> Future[Report]:
            # As bytes, so that the scheduler needs no game, and a worker without one fails plainly.
            job = pickle.dumps(partial(_play_if_same, code_digest(), processors, fixture))
            future: Future[Report] = executor.submit(lambda: pickle.loads(job)())
            return future

        try:
            yield Workers(submit, processors)
        except ImportError as error:  # on a worker that joined later
            raise UserError(_NO_GAME.format(error)) from error


def _play_if_same(code: str, processors: frozenset[str], fixture: Fixture) -> Report:
    if code != code_digest():
        raise UserError(
            "A worker has another version of Shieldfall, numpy, scipy or shapely, so its results "
            "could differ. Install the same versions there, and restart it."
        )
    if processor_digest() not in processors:
        raise UserError(
            "A worker with another kind of processor has joined. Run the command again."
        )
    # Dask marks its workers as daemons, which may not start the process that a bot file needs.
    multiprocessing.current_process().daemon = False
    return play(fixture)
