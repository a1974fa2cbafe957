"""Plays many matches at once, and takes up where an interrupted run left off."""

from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, as_completed

from game.lab.journal import Journal
from game.lab.runner import Fixture, Report
from game.lab.workers import cluster, cores
from game.store.errors import UserError

MAX_MATCHES = 100_000

PlayAll = Callable[[Sequence[Fixture]], list[Report]]


def check_size(matches: int) -> None:
    if matches > MAX_MATCHES:
        raise UserError(
            f"That is {matches:,} matches, and the limit is {MAX_MATCHES:,}. "
            "Ask for fewer seeds or values."
        )


def play_all(
    fixtures: Sequence[Fixture],
    *,
    scheduler: str | None = None,
    again: bool = False,
    progress: Callable[[int], object] = lambda done: None,
) -> list[Report]:
    """Each fixture's report, in order.

    Matches in the journal are not played, unless `again`. `progress` is told how many are done:
    first before any is played, and then after each.
    """
    with cluster(scheduler) if scheduler else cores() as workers:
        journal = Journal(workers.processors)
        reports = {
            index: report
            for index, fixture in enumerate(fixtures)
            if not again and (report := journal.get(fixture))
        }
        progress(len(reports))
        waiting = [index for index in range(len(fixtures)) if index not in reports]
        try:
            futures = {workers.submit(fixtures[index]): index for index in waiting}
            for future in as_completed(futures):
                index = futures[future]
                reports[index] = future.result()
                journal.add(fixtures[index], reports[index])
                progress(len(reports))
        except (BrokenExecutor, CancelledError) as error:
            raise UserError(
                f"The {'scheduler was lost' if scheduler else 'system ended a worker'} after "
                f"{len(reports)} of {len(fixtures)} matches. Run the same command to resume."
            ) from error
    return [reports[index] for index in range(len(fixtures))]
