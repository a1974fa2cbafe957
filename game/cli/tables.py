"""Prints a table in the terminal. Its cells are plain text, never markup.

rich measures and folds the cells. Its own Table takes seconds over some thousands of rows.
"""

import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

NARROWEST = 80
SHORT = 10
"""Cells up to this long, such as seeds and dates, are never folded."""
GAP = "  "


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], note: str = "") -> None:
    """A heading that starts with '>' aligns its column to the right."""
    # A file or a pipe has no edge at which to fold a row.
    edge = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
    console = Console(width=max(edge, NARROWEST))
    table = [[heading.removeprefix(">") for heading in headings], *([*map(str, r)] for r in rows)]
    columns = [set(column) for column in zip(*table, strict=True)]
    widths = _fit([max(map(cell_len, "\n".join(c).split("\n"))) for c in columns], console.width)
    laid_out = [
        {cell: _lines(console, cell, width, heading.startswith(">")) for cell in column}
        for heading, column, width in zip(headings, columns, widths, strict=True)
    ]
    blanks = [" " * width for width in widths]

    def text(row: list[str]) -> str:
        lines = zip_longest(*map(dict.__getitem__, laid_out, row, strict=True))
        return "\n".join(
            GAP.join([part or blank for part, blank in zip(line, blanks, strict=True)])
            for line in lines
        )

    rule = ("-" if console.options.ascii_only else "─") * len(GAP.join(blanks))
    console.print(Text(text(table[0]), style="bold"), soft_wrap=True)
    print("\n".join([rule, *map(text, table[1:])]))
    if note:
        console.print(Text(f"\n{note}", style="dim"))


def _fit(widths: list[int], room: int) -> list[int]:
    """Narrows the widest of the columns that may fold, until all fit."""
    foldable = [column for column, width in enumerate(widths) if width > SHORT]
    for _ in range(sum(widths) + len(GAP) * (len(widths) - 1) - room):
        if foldable and widths[widest := max(foldable, key=widths.__getitem__)] > 2:
            widths[widest] -= 1
    return widths


def _lines(console: Console, cell: str, width: int, to_the_right: bool) -> list[str]:
    if len(cell) <= width and cell.isascii() and cell.isprintable():  # nearly all are
        return [cell.rjust(width) if to_the_right else cell.ljust(width)]
    lines = [line.plain.rstrip() for line in Text(cell).wrap(console, width, overflow="fold")]
    padded = ((" " * (width - cell_len(line)), line) for line in lines)
    return [space + line if to_the_right else line + space for space, line in padded]
