"""Where matches are played: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from multiprocessing.connection import Connection

lazy from distributed import Client
lazy from distributed.comm.addressing import get_address_host_port

from game.lab.journal import code_digest
from game.lab.runner import Fixture, Report, play
from game.store.errors import UserError

PATIENCE_SECONDS = 15

Submit = Callable[[Fixture], Future[Report]]


@contextmanager
def cores(most: int) -> Iterator[Submit]:
    """A process for each core. They end at once when the block does, or if this process dies."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(usable or 1, most)
    with ProcessPoolExecutor(count, context, _hold_on, (lifeline,)) as pool, held_end, lifeline:
        # Ctrl-C is for this process to answer. Workers started now ignore it even as they import.
        answer = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                pool.submit(os.getpid)
        finally:
            signal.signal(signal.SIGINT, answer)
        yield lambda fixture: pool.submit(play, fixture)


def _hold_on(lifeline: Connection) -> None:
    def end_with_it() -> None:
        multiprocessing.connection.wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows this is not inherited.
    threading.Thread(target=end_with_it, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Submit]:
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
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        # Inside a partial, a fixture is not searched for Dask's own objects.
        yield lambda fixture: executor.submit(partial(_play_if_same, code_digest(), fixture))


def _play_if_same(digest: str, fixture: Fixture) -> Report:
    if digest != code_digest():
        raise UserError(
            "A worker has another version of Shieldfall, numpy, scipy or shapely, so its results "
            "could differ. Install the same versions there, and restart it."
        )
    return play(fixture)
