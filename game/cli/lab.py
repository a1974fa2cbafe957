"""What the `sweep` and `league` commands share."""

from collections.abc import Sequence
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from game.cli import options
lazy from game.lab.batch import PlayAll, play_all
lazy from game.lab.intervals import Estimate
lazy from game.lab.runner import Fixture, Report

Seeds = Annotated[int, typer.Option(min=2, max=10**6, help="How many seeds each row plays.")]
FirstSeed = Annotated[int, typer.Option("--seed", min=0, max=2**62, help="The first seed.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Use at most this many cores. By default, all.")
]
Again = Annotated[bool, typer.Option("--again", help="Play even the matches that were kept.")]


def match_runner(
    scheduler: str | None, workers: int | None, again: bool, *, forfeits: bool = False
) -> PlayAll:
    """Plays fixtures under a progress bar, on standard error."""
    if scheduler:
        options.refuse("A cluster has its own workers", workers=workers)

    def play(fixtures: Sequence[Fixture]) -> list[Report]:
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=Console(stderr=True), speed_estimate_period=300) as bar:

            def show(done: int) -> None:
                if bar.task_ids:
                    bar.update(bar.task_ids[0], completed=done)
                    return
                if done:
                    bar.console.print(f"{done} of {len(fixtures)} matches were already played.")
                bar.add_task("Matches", total=len(fixtures), completed=done)

            return play_all(
                fixtures,
                scheduler=scheduler,
                workers=workers,
                again=again,
                forfeits=forfeits,
                progress=show,
            )

    return play


def spread(estimate: Estimate, style: str) -> str:
    return "{} ({} to {})".format(*(format(number, style) for number in estimate))
