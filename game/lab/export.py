"""A sweep's rows as CSV and as a plot."""

import csv
import io
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from game.lab.sweep import Row
from game.store.errors import UserError
from game.store.text_files import write_atomically
from game.store.typed_toml import spell

MEASURES = {"win_rate": "Win rate", "saved": "Villagers saved", "routs": "Routs a match"}
PLOT_TYPES = (".png", ".svg", ".pdf")


def shown(value: object) -> str:
    """A rule's value, as it would be typed."""
    return value if isinstance(value, str) else spell(value)


def flat(row: Row) -> dict[str, object]:
    """The row with one value to a column."""
    columns = row.values | {"matches": row.matches}
    for name in (*MEASURES, "saved_change"):
        columns |= dict(zip((name, f"{name}_low", f"{name}_high"), getattr(row, name), strict=True))
    return columns


def write_csv(rows: Sequence[Row], path: Path) -> None:
    table = [flat(row) for row in rows]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table[0])
    writer.writerows([_cell(value) for value in columns.values()] for columns in table)
    write_atomically(path, text.getvalue())


def _cell(value: object) -> str:
    # A spreadsheet would run text that starts in one of these ways as a formula.
    risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if risky else shown(value)


def check_plot(path: Path) -> None:
    """Refuses a plot that could not be drawn, before any match is played for it."""
    if path.suffix.lower() not in PLOT_TYPES:
        raise UserError(f"{path}: end the plot's name with one of {', '.join(PLOT_TYPES)}.")
    if not find_spec("matplotlib"):
        raise UserError("--plot needs matplotlib: pip install matplotlib")


def write_plot(rows: Sequence[Row], path: Path, title: str) -> None:
    """A panel for each measure along the first rule, with a line for each setting of the others."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    along, *others = rows[0].values or [""]
    lines: dict[str, list[Row]] = {}
    for row in rows:
        label = ", ".join(f"{key} = {shown(row.values[key])}" for key in others)
        lines.setdefault(label, []).append(row)
    numeric = all(type(row.values.get(along)) in (int, float) for row in rows)
    with rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(11, 3.8), dpi=120, layout="constrained")
        figure.suptitle(f"{title}: {rows[0].matches} seeds a point, 95% intervals")
        for axes, (name, heading) in zip(figure.subplots(1, 3), MEASURES.items(), strict=True):
            for label, line in lines.items():
                line = sorted(line, key=lambda row: row.values[along]) if numeric else line
                xs = [row.values.get(along, "") for row in line]
                estimates = [getattr(row, name) for row in line]
                axes.errorbar(
                    xs if numeric else list(map(shown, xs)),
                    [estimate.value for estimate in estimates],
                    list(
                        zip(*((e.value - e.low, e.high - e.value) for e in estimates), strict=True)
                    ),
                    fmt="o-" if numeric else "o",
                    capsize=4,
                    label=label,
                )
            axes.set(title=heading, xlabel=along)
            axes.grid(alpha=0.25)
            axes.spines[["top", "right"]].set_visible(False)
        figure.axes[0].set_ylim(-0.03, 1.03)
        figure.axes[0].yaxis.set_major_formatter(PercentFormatter(1))
        if others:
            entries = figure.axes[0].get_legend_handles_labels()
            figure.legend(*entries, loc="outside lower center", ncols=3, frameon=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            figure.savefig(path)
        except OSError as error:
            raise UserError(
                f"{path}: cannot be saved ({error.strerror}). Choose another place."
            ) from error
