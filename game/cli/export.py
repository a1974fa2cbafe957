"""The `export` command: a recording's numbers as CSV."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli import options
lazy from game.store.outputs import check_outputs
lazy from game.store.recordings.shelf import open_recording
lazy from game.store.recordings.tables import TABLES, write_table


def export(
    file: Annotated[Path, typer.Argument(help="A recording, or a saved scene.")],
    table: Annotated[str, typer.Argument(help="agents, events, utility or morale.")],
    out: Annotated[Path, typer.Argument(help="The file to write, such as agents.csv.")],
    every: Annotated[
        int | None, typer.Option(min=1, help="Ticks between moments. By default 18, a thought.")
    ] = None,
) -> None:
    """Write a recording's numbers as a table that a spreadsheet opens."""
    table = options.one_of("The table", table, TABLES)
    if table == "events":
        options.refuse("Every event is listed", every=every)
    check_outputs(out, inputs=(file,))
    recording = open_recording(file)
    if not recording.header.plays_the_same and recording.end > recording.start:
        options.tell("Another release made this. Between its snapshots, the numbers may differ.")
    options.tell(f"Wrote {write_table(recording, table, out, every):,} rows to {out}.")
