"""A sweep's rows as CSV."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from game.core.rules.words import spell
from game.lab.sweep import Row, saved
from game.store.outputs import escape_formula, write_atomically

COLUMNS = "win_rate", "saved", "routs", "saved_change", "score", "score_change"


def shown(value: object) -> str:
    """A rule's value, as it would be typed."""
    return value if isinstance(value, str) else spell(value)


def flat(row: Row) -> dict[str, object]:
    """The row with one value to a column."""
    columns = row.values | {"matches": row.matches}
    for name in COLUMNS:
        columns |= dict(zip((name, f"{name}_low", f"{name}_high"), getattr(row, name), strict=True))
    return columns | {"real": int(row.verdict.real), "seeds_to_settle": row.verdict.seeds}


def write_csv(rows: Sequence[Row], path: Path) -> None:
    _write_table([flat(row) for row in rows], path)


def write_per_seed(rows: Sequence[Row], path: Path) -> None:
    table = [
        row.values
        | {"seed": report.seed, "result": report.result, "score": report.score}
        | {"score_change": report.score - first.score, "saved": saved(report)}
        | {"routs": report.events["rout"], "ticks": report.ticks}
        for row in rows
        for report, first in zip(row.reports, rows[0].reports, strict=True)
    ]
    _write_table(table, path)


def _write_table(table: Sequence[dict[str, object]], path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table[0])
    writer.writerows([_cell(value) for value in columns.values()] for columns in table)
    write_atomically(path, text.getvalue())


def _cell(value: object) -> str:
    return escape_formula(value) if isinstance(value, str) else shown(value)
