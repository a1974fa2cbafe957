"""The `sweep` command."""

import json
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from game.cli import lab, options
from game.cli.lab import spread
lazy from game.cli.tables import print_table
lazy from game.lab import export
lazy from game.lab import sweep as sweeps
lazy from game.lab.plot import check_plot, write_plot
lazy from game.lab.runner import Fixture
lazy from game.lab.sweep import Row
lazy from game.lab.verdict import SLIGHT
lazy from game.store.arenas import arena_files, load_arena
lazy from game.store.bots import check_bot, name_of
lazy from game.store.outputs import check_outputs
lazy from game.store.rules import load_rules

OWN_RULES = "default"


def sweep(
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEY=VALUES...", help="Such as match.guards=2,4,6."),
    ] = None,
    seeds: lab.Seeds = 40,
    seed: lab.FirstSeed = 0,
    bot: Annotated[
        list[str] | None, typer.Option(help=f"{options.BOT_HELP} Give several to compare them.")
    ] = None,
    warlord: options.WarlordName = None,
    arena: options.ArenaName = None,
    rules_files: Annotated[
        list[str] | None,
        typer.Option(
            "--rules", help=f"A file of changed rules, or {OWN_RULES}. Give several to compare."
        ),
    ] = None,
    csv: Annotated[Path | None, typer.Option(help="Write the table to this file.")] = None,
    per_seed: Annotated[
        Path | None, typer.Option(help="Write a row for each match to this CSV file.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw it to a .png, .svg or .pdf.")] = None,
    workers: lab.Workers = None,
    scheduler: lab.Scheduler = None,
    again: lab.Again = False,
    as_json: options.Json = False,
) -> None:
    """Compare bots, rules files or values of rules, on the same seeds."""
    bots = options.bots("--bot", bot or [options.DEFAULT_BOT])
    names, arena = rules_files or [OWN_RULES], options.arena(arena)
    paths = {name: None if name == OWN_RULES else Path(name) for name in names}
    rule_sets = {name: load_rules(path) for name, path in paths.items()}
    warlord = options.warlord(warlord, rule_sets[names[0]])
    arenas = {name: load_arena(arena, rules) for name, rules in rule_sets.items()}
    entrants = [
        (
            ({"bot": name_of(each)} if len(bots) > 1 else {})
            | ({"rules": name} if len(names) > 1 else {}),
            Fixture(
                rule_sets[name], arenas[name], options.warlord(warlord, rule_sets[name]), each, seed
            ),
        )
        for each, name in product(bots, names)
    ]
    inputs = [*paths.values(), *map(options.bot_path, bots), *arena_files(arena)]
    check_outputs(csv, per_seed, plot, inputs=inputs)
    if plot:
        check_plot(plot)
    first, play = entrants[0][1], lab.match_runner(scheduler, workers, again)
    tried = sweeps.parse_values(first.rules, values or [])
    if not scheduler:  # a cluster's workers may have libraries that this machine lacks
        for each in bots:
            check_bot(each)
    rows = sweeps.sweep(entrants, tried, seeds, play)
    who = f"The {name_of(first.bot)} bot" if len(bots) == 1 else "Each bot"
    title = f"{who} against {first.rules.warlords[warlord].name} in {first.arena.name}"
    if as_json:
        typer.echo(json.dumps([export.flat(row) for row in rows]))
    else:
        _print_rows(rows, f"{title}, seeds {seed} to {seed + seeds - 1}")
    if csv:
        export.write_csv(rows, csv)
    if per_seed:
        export.write_per_seed(rows, per_seed)
    if plot:
        write_plot(rows, plot, title)


def _print_rows(rows: Sequence[Row], title: str) -> None:
    print_table(
        [*rows[0].values, ">Score change", ">Score", ">Win rate", ">Villagers saved", ">Routs"],
        [
            [
                *map(export.shown, row.values.values()),
                "" if row is rows[0] else spread(row.score_change, "+.2f"),
                spread(row.score, ".2f"),
                spread(row.win_rate, ".0%"),
                spread(row.saved, ".1f"),
                spread(row.routs, ".1f"),
            ]
            for row in rows
        ],
        f"{title}. In brackets: 95% intervals.\n"
        "A win scores 1 and a draw 0.5. The change is from row 1, seed by seed. "
        "A loss saves no villagers.",
    )
    if rows[1:]:
        print(f"\nAgainst {_label(rows[0])}:")
        print("\n".join(f"  {_label(row)}: {_in_words(row)}" for row in rows[1:]))
    if rows[2:]:
        print("Of rows that truly do not differ, about one in twenty is called real.")


def _label(row: Row) -> str:
    return ", ".join(
        value if key in sweeps.LABELS else f"{key}={export.shown(value)}"
        for key, value in row.values.items()
    )


def _in_words(row: Row) -> str:
    finding, seeds = row.verdict
    if finding == "alike":
        return f"no real difference. Any change of score is under {SLIGHT}."
    if row.verdict.real:
        return f"the score is really {finding}. Chance would seldom do this."
    size = max(abs(row.score_change.value), SLIGHT)
    return f"it could be chance. About {seeds:,} seeds would settle a change of {size:.2f}."
