"""A sweep's rows as a plot."""

import io
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
lazy from matplotlib import rc_context
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure
lazy from matplotlib.ticker import PercentFormatter

from game.lab.export import shown
from game.lab.sweep import LABELS, Row
from game.store.errors import UserError
from game.store.outputs import require_suffix, write_atomically

MEASURES = {
    "score_change": "Score, against row 1",
    "win_rate": "Win rate",
    "saved": "Villagers saved",
    "routs": "Routs a match",
}


def check_plot(path: Path) -> None:
    """Refuses a plot that could not be drawn, before any match is played for it."""
    require_suffix(path, "plot", ".png", ".svg", ".pdf")
    if not find_spec("matplotlib"):
        raise UserError("--plot needs matplotlib: pip install matplotlib")


def write_plot(rows: Sequence[Row], path: Path, title: str) -> None:
    """A panel for each measure along the first rule, with a line for each setting of the others."""
    along, *others = sorted(rows[0].values, key=LABELS.__contains__) or [""]
    lines: dict[str, list[Row]] = {}
    for row in rows:
        label = ", ".join(f"{key} = {shown(row.values[key])}" for key in others)
        lines.setdefault(label, []).append(row)
    with rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(13, 3.8), dpi=120, layout="constrained")
        figure.suptitle(f"{title}: {rows[0].matches} seeds a point, 95% intervals")
        for axes, measure in zip(figure.subplots(1, len(MEASURES)), MEASURES, strict=True):
            _draw_panel(axes, measure, along, lines)
        win_rates = figure.axes[1]
        win_rates.set_ylim(-0.03, 1.03)
        win_rates.yaxis.set_major_formatter(PercentFormatter(1))
        if others:
            entries = win_rates.get_legend_handles_labels()
            figure.legend(*entries, loc="outside lower center", ncols=3, frameon=False)
        picture = io.BytesIO()
        figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())


def _draw_panel(axes: Axes, measure: str, along: str, lines: dict[str, list[Row]]) -> None:
    for number, (label, rows) in enumerate(lines.items()):
        values = [row.values.get(along, "") for row in rows]
        numeric = all(type(value) in (int, float) for value in values)
        xs = np.array(values if numeric else range(len(rows)), float)
        order = xs.argsort()
        mean, low, high = np.array([getattr(row, measure) for row in rows])[order].T
        # A little aside, so that no line's intervals hide another's.
        aside = 0.02 * (np.ptp(xs) or 1) * (number - (len(lines) - 1) / 2)
        reach, style = (mean - low, high - mean), "o-" if numeric else "o"
        axes.errorbar(xs[order] + aside, mean, reach, fmt=style, capsize=3, label=label)
        if not numeric:
            axes.set(
                xticks=xs,
                xticklabels=[shown(value) for value in values],
                xlim=(-0.5, len(xs) - 0.5),
            )
    if measure == "score_change":
        axes.axhline(0, color="grey", linewidth=0.8)
    else:
        top = max(axes.get_ylim()[1], 1)
        axes.set_ylim(-0.03 * top, 1.03 * top)
    axes.set(title=MEASURES[measure], xlabel=along)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
