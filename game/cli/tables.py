"""Prints a table in the terminal. Its cells are plain text, never markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], note: str = "") -> None:
    """A heading that starts with '>' aligns its column to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        right = heading.startswith(">")
        table.add_column(
            Text(heading.removeprefix(">")), justify="right" if right else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    # A file or a pipe has no edge at which to fold a row.
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    console.print(table)
    if note:
        console.print(Text(f"\n{note}", style="dim"))
