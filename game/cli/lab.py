"""The `sweep` and `league` commands."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from game.cli import options
lazy from game.cli.tables import print_table
lazy from game.core.rules import Rules
lazy from game.core.sim.bots import BOTS
lazy from game.lab import export
lazy from game.lab import league as leagues
lazy from game.lab import sweep as sweeps
lazy from game.lab.batch import PlayAll, play_all
lazy from game.lab.intervals import Estimate
lazy from game.lab.league import League
lazy from game.lab.runner import Fixture, Report
lazy from game.store.arenas import arena_files, load_arena
lazy from game.store.outputs import check_outputs
lazy from game.store.rules import check_saveable, load_rules, save_changes, with_changes

Seeds = Annotated[int, typer.Option(min=2, max=10**6, help="How many seeds each row plays.")]
FirstSeed = Annotated[int, typer.Option("--seed", min=0, max=2**62, help="The first seed.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Again = Annotated[bool, typer.Option("--again", help="Play even the matches that were kept.")]


def sweep(
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEY=VALUES...", help="Such as match.guards=2,4,6."),
    ] = None,
    seeds: Seeds = 40,
    seed: FirstSeed = 0,
    bot: options.BotName = None,
    warlord: options.WarlordName = None,
    arena: options.ArenaName = None,
    rules_file: options.RulesFile = None,
    csv: Annotated[Path | None, typer.Option(help="Write the table to this file.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw it to a .png, .svg or .pdf.")] = None,
    scheduler: Scheduler = None,
    again: Again = False,
    as_json: options.Json = False,
) -> None:
    """Play many seeds over values of one or more rules."""
    rules = load_rules(rules_file)
    warlord, bot = options.warlord(warlord, rules), options.bot(bot)
    first = Fixture(rules, load_arena(options.arena(arena), rules), warlord, bot, seed)
    check_outputs(csv, plot, inputs=[rules_file, *arena_files(options.arena(arena))])
    if plot:
        export.check_plot(plot)
    rows = sweeps.sweep(
        first, sweeps.parse_values(rules, values or []), seeds, _player(scheduler, again)
    )
    title = f"The {first.bot} bot against {rules.warlords[warlord].name} in {first.arena.name}"
    if as_json:
        typer.echo(json.dumps([export.flat(row) for row in rows]))
    else:
        print_table(
            [*rows[0].values, ">Score change", ">Score", ">Win rate", ">Villagers saved", ">Routs"],
            [
                [
                    *map(export.shown, row.values.values()),
                    "" if row is rows[0] else _spread(row.score_change, "+.2f"),
                    _spread(row.score, ".2f"),
                    _spread(row.win_rate, ".0%"),
                    _spread(row.saved, ".1f"),
                    _spread(row.routs, ".1f"),
                ]
                for row in rows
            ],
            f"{title}, seeds {seed} to {seed + seeds - 1}. In brackets: 95% intervals.\n"
            "A win scores 1 and a draw 0.5. The change is from row 1, seed by seed. "
            "A loss saves no villagers.",
        )
    if csv:
        export.write_csv(rows, csv)
    if plot:
        export.write_plot(rows, plot, title)


def league(
    seeds: Seeds = 40,
    check: Annotated[
        int, typer.Option(min=0, max=10**6, help="Fresh seeds on which each row's odds are tried.")
    ] = 20,
    seed: FirstSeed = 0,
    bots: Annotated[str, typer.Option(help="Bots, with commas.")] = "novice,veteran,expert",
    arena: options.ArenaName = None,
    rules_file: options.RulesFile = None,
    save: Annotated[
        Path | None, typer.Option(help="Save the fitted ratings in a rules file.")
    ] = None,
    scheduler: Scheduler = None,
    again: Again = False,
    as_json: options.Json = False,
) -> None:
    """Play bots against every warlord, fit ratings, and try their odds on fresh seeds."""
    rules = load_rules(rules_file)
    names = [options.one_of("--bots", name, BOTS) for name in bots.split(",")]
    ground, play = load_arena(options.arena(arena), rules), _player(scheduler, again)
    if save:  # It may be the rules file, in which only the ratings then change.
        check_outputs(save, inputs=arena_files(options.arena(arena)))
        check_saveable(save)
    table = leagues.league(rules, ground, names, range(seed, seed + seeds), check, play)
    if as_json:
        typer.echo(json.dumps(_as_json(table)))
    else:
        _print_league(table, rules)
    if save:
        fitted = {f"warlords.{key}.rating": round(r.value) for key, r in table.warlords.items()}
        own = rules_file and save.exists() and save.samefile(rules_file)
        save_changes(with_changes(rules, fitted), save, since=rules if own else None)


def _player(scheduler: str | None, again: bool) -> PlayAll:
    """Plays fixtures under a progress bar, on standard error."""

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

            return play_all(fixtures, scheduler=scheduler, again=again, progress=show)

    return play


def _spread(estimate: Estimate, style: str) -> str:
    return "{} ({} to {})".format(*(format(number, style) for number in estimate))


def _as_json(table: League) -> dict[str, object]:
    return {
        "bots": {name: rating._asdict() for name, rating in table.bots.items()},
        "warlords": {name: rating._asdict() for name, rating in table.warlords.items()},
        "pairings": [
            vars(pairing) | {"fresh": pairing.fresh and pairing.fresh._asdict()}
            for pairing in table.pairings
        ],
    }


def _print_league(table: League, rules: Rules) -> None:

    ratings = [(rating, f"{bot} bot", "") for bot, rating in table.bots.items()] + [
        (table.warlords[key], warlord.name, f"{warlord.rating:.0f}")
        for key, warlord in rules.warlords.items()
    ]
    print_table(
        ["Name", ">Fitted rating", ">In the rules"],
        [[name, _spread(fit, ".0f"), now] for fit, name, now in sorted(ratings, reverse=True)],
    )
    typer.echo()

    def odds(expected: float, fresh: Estimate | None) -> str:
        return f"{'!' if fresh and not fresh.admits(expected) else ''}{expected:.0%}"

    note = "In brackets: 95% intervals."
    if checked := [(pairing, pairing.fresh) for pairing in table.pairings if pairing.fresh]:
        fitted = sum(fresh.admits(pairing.fitted) for pairing, fresh in checked)
        shown = sum(fresh.admits(pairing.shown) for pairing, fresh in checked)
        note += (
            " ! marks odds outside the fresh seeds' interval.\n"
            f"Of {len(checked)} pairings, the fitted odds agree in {fitted} and the game's in "
            f"{shown}. True odds would agree in about {0.95 * len(checked):.0f}."
        )
    print_table(
        ["Bot", "Warlord", ">Score", ">Fitted odds", ">Game's odds", ">Fresh seeds"],
        [
            [
                *(row.bot, rules.warlords[row.warlord].name, f"{row.score:.0%}"),
                *(odds(row.fitted, row.fresh), odds(row.shown, row.fresh)),
                _spread(row.fresh, ".0%") if row.fresh else "",
            ]
            for row in table.pairings
        ],
        note,
    )
