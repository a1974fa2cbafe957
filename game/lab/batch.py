"""Plays many matches at once, and takes up where an interrupted run left off."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, as_completed
from dataclasses import dataclass

from game.lab.journal import Journal
from game.lab.runner import Fixture, Report
from game.lab.workers import cluster, cores
from game.store.bots import BotChoice, BotError, Overtime
from game.store.errors import UserError

MAX_MATCHES = 100_000
MOST_OVERTIMES = 10
"""A bot that runs out of time in so many matches in a row forfeits its others unplayed."""

PlayAll = Callable[[Sequence[Fixture]], list[Report]]


@dataclass(frozen=True)
class Forfeit(Report):
    """A loss by the bot's own fault. It is not kept, since a busy machine may have caused it."""

    why: str

    @classmethod
    def of(cls, fixture: Fixture, error: BotError) -> Forfeit:
        return cls(
            seed=fixture.seed,
            result="loss",
            ticks=0,
            saved=0,
            villagers=fixture.rules.match.villagers,
            weather=[],
            events={},
            cards=[],
            state_hash="",
            agent_steps=0,
            step_seconds=0,
            why=_fault_message(fixture, error),
        )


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
    workers: int | None = None,
    again: bool = False,
    forfeits: bool = False,
    progress: Callable[[int], object] = lambda done: None,
) -> list[Report]:
    """Each fixture's report, in order.

    Matches in the journal are not played, unless `again`. A bot file's fault raises BotError or,
    with `forfeits`, gives a Forfeit. `progress` is told how many are done: first before any is
    played, and then after each.
    """
    with cluster(scheduler) if scheduler else cores(workers) as pool:
        journal = Journal(pool.processors)
        reports = {
            index: report
            for index, fixture in enumerate(fixtures)
            if not again and (report := journal.get(fixture))
        }
        progress(len(reports))
        waiting = [index for index in range(len(fixtures)) if index not in reports]
        overtimes: Counter[BotChoice] = Counter()

        def withdraw(bot: BotChoice, error: BotError) -> None:
            for future, index in futures.items():
                if fixtures[index].bot == bot and index not in reports:
                    future.cancel()
                    reports[index] = Forfeit.of(fixtures[index], error)

        try:
            futures = {pool.submit(fixtures[index]): index for index in waiting}
            finished = as_completed(futures)
            while len(reports) < len(fixtures):
                future = next(finished)
                if (index := futures[future]) in reports:  # its bot was withdrawn
                    continue
                fixture = fixtures[index]
                try:
                    reports[index] = future.result()
                except BotError as error:
                    if not forfeits:
                        raise BotError(_fault_message(fixture, error)) from None
                    reports[index] = Forfeit.of(fixture, error)
                    overtimes[fixture.bot] += isinstance(error, Overtime)
                    if overtimes[fixture.bot] == MOST_OVERTIMES:
                        withdraw(fixture.bot, error)
                else:
                    journal.add(fixture, reports[index])
                    overtimes[fixture.bot] = 0
                progress(len(reports))
        except (BrokenExecutor, CancelledError) as error:
            raise UserError(
                f"The {'scheduler was lost' if scheduler else 'system ended a worker'} after "
                f"{len(reports)} of {len(fixtures)} matches. Run the same command to resume."
            ) from error
    return [reports[index] for index in range(len(fixtures))]


def _fault_message(fixture: Fixture, error: BotError) -> str:
    return f"{error} (--warlord {fixture.warlord} --seed {fixture.seed})"
