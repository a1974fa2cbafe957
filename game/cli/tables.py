"""Prints a table in the terminal. Its cells are plain text, never markup."""

import shutil
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

NARROWEST = 80
SHORT = 10
"""Cells up to this long, such as seeds and dates, are never folded."""


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], note: str = "") -> None:
    """A heading that starts with '>' aligns its column to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    texts = [[Text(str(cell)) for cell in row] for row in rows]
    for column, heading in enumerate(headings):
        table.add_column(
            Text(heading.removeprefix(">")),
            justify="right" if heading.startswith(">") else "left",
            overflow="fold",
            no_wrap=len(heading) <= SHORT and all(len(row[column]) <= SHORT for row in texts),
        )
    for row in texts:
        table.add_row(*row)
    # A file or a pipe has no edge at which to fold a row.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
    console = Console(width=max(width, NARROWEST))
    console.print(table)
    if note:
        console.print(Text(f"\n{note}", style="dim"))
