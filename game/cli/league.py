"""The `league` command."""

import json
from pathlib import Path
from typing import Annotated

import typer

from game.cli import lab, options
from game.cli.lab import spread
from game.store.errors import UserError
lazy from game.cli.tables import print_table
lazy from game.core.rules import Rules
lazy from game.core.sim.bots import BOTS
lazy from game.core.sim.terrain.arena import Arena
lazy from game.lab import league as leagues
lazy from game.lab.batch import MOST_OVERTIMES
lazy from game.lab.intervals import Estimate
lazy from game.lab.league import League
lazy from game.store.arenas import DEFAULT_ARENA, arena_files, load_arena
lazy from game.store.outputs import check_outputs
lazy from game.store.rules import check_saveable, load_rules, save_changes, with_changes


def league(
    seeds: lab.Seeds = 40,
    check: Annotated[
        int, typer.Option(min=0, max=10**6, help="Fresh seeds on which each row's odds are tried.")
    ] = 20,
    seed: lab.FirstSeed = 0,
    bots: Annotated[
        str, typer.Option(help="Bots' names, .py files, or folders of them, with commas.")
    ] = "novice,veteran,expert",
    arenas: Annotated[
        list[str] | None,
        typer.Option("--arena", help="A shipped arena or a Tiled map. Repeat it to fit offsets."),
    ] = None,
    rules_file: options.RulesFile = None,
    save: Annotated[
        Path | None, typer.Option(help="Save the ratings and offsets in a rules file.")
    ] = None,
    workers: lab.Workers = None,
    scheduler: lab.Scheduler = None,
    again: lab.Again = False,
    as_json: options.Json = False,
) -> None:
    """Play bots against every warlord, rank them, and try their odds on fresh seeds."""
    rules = load_rules(rules_file)
    entrants = options.bots("--bots", [bot for item in bots.split(",") for bot in _listed(item)])
    arenas = arenas or [DEFAULT_ARENA]
    loaded = _load_arenas(arenas, rules)
    play = lab.match_runner(scheduler, workers, again, forfeits=True)
    if save:  # It may be the rules file, in which only the ratings then change.
        maps = [file for arena in arenas for file in arena_files(arena)]
        check_outputs(save, inputs=[*maps, *map(options.bot_path, entrants)])
        check_saveable(save)
    table = leagues.league(rules, loaded, entrants, range(seed, seed + seeds), check, play)
    if as_json:
        typer.echo(json.dumps(_as_json(table)))
    else:
        _print_ratings(table, rules)
        _print_pairings(table, rules)
        _print_standings(table)
    if save:
        if all(row.forfeits for row in table.standings):
            raise UserError(f"{save}: not saved, since every bot forfeited matches. Add veteran.")
        fitted = {f"warlords.{key}.rating": round(r.value) for key, r in table.warlords.items()}
        for arena in loaded[1:]:
            fitted[f"arena_offsets.{arena.name}"] = round(table.arenas[arena.name].value)
        own = rules_file and save.exists() and save.samefile(rules_file)
        save_changes(with_changes(rules, fitted), save, since=rules if own else None)


def _load_arenas(typed: list[str], rules: Rules) -> list[Arena]:
    """The default arena comes first, since the others' offsets are measured from the first."""
    arenas = [load_arena(each, rules) for each in typed]
    arenas.sort(key=lambda arena: arena.name != DEFAULT_ARENA)
    names = [arena.name for arena in arenas]
    for name in names[1:]:
        if names.count(name) > 1:
            raise UserError(f"--arena: two are called {name}. Leave one out, or rename its map.")
        if "." in name:
            raise UserError(f"--arena: the rules can hold no offset for {name}. Take out its dot.")
    return arenas


def _listed(typed: str) -> list[str]:
    """A folder stands for the bot files in it."""
    name = typed.strip()
    if not name or name.casefold() in BOTS or not Path(name).expanduser().is_dir():
        return [name]
    files = Path(name).expanduser().glob("[!.]*.py", case_sensitive=False)
    if found := sorted(map(str, files)):
        return found
    raise UserError(f"--bots: the folder {name} holds no .py file.")


def _as_json(table: League) -> dict[str, object]:
    def plain(row: object) -> dict[str, object]:
        return {
            key: value._asdict() if isinstance(value, Estimate) else value
            for key, value in vars(row).items()
        }

    return {
        "bots": {name: rating._asdict() for name, rating in table.bots.items()},
        "warlords": {name: rating._asdict() for name, rating in table.warlords.items()},
        "arenas": {name: offset._asdict() for name, offset in table.arenas.items()},
        "pairings": [*map(plain, table.pairings)],
        "standings": [*map(plain, table.standings)],
    }


def _print_ratings(table: League, rules: Rules) -> None:
    ratings = [(rating, f"{bot} bot", "") for bot, rating in table.bots.items()] + [
        (table.warlords[key], warlord.name, f"{warlord.rating:.0f}")
        for key, warlord in rules.warlords.items()
    ]
    print_table(
        ["Name", ">Fitted rating", ">In the rules"],
        [[name, spread(fit, ".0f"), now] for fit, name, now in sorted(ratings, reverse=True)],
    )
    typer.echo()
    if len(table.arenas) > 1:
        print_table(
            ["Arena", ">Fitted offset", ">In the rules"],
            [
                [name, spread(fit, "+.0f"), f"{rules.arena_offsets.get(name, 0):+.0f}"]
                for name, fit in table.arenas.items()
            ],
        )
        typer.echo()


def _print_pairings(table: League, rules: Rules) -> None:
    def odds(expected: float, fresh: Estimate | None) -> str:
        return f"{'!' if fresh and not fresh.admits(expected) else ''}{expected:.0%}"

    note = "In brackets: 95% intervals."
    if checked := [(row, row.fresh) for row in table.pairings if row.fresh]:
        note += " ! marks odds outside the fresh seeds' interval."
        each = len(checked) // len(table.arenas)
        for arena in table.arenas:
            fitted = sum(fresh.admits(row.fitted) for row, fresh in checked if row.arena == arena)
            shown = sum(fresh.admits(row.shown) for row, fresh in checked if row.arena == arena)
            note += (
                f"\nOf {each} pairings in {arena}, the fitted odds agree in {fitted} "
                f"and the game's in {shown}."
            )
        note += f"\nTrue odds would agree in about {0.95 * each:.0f}."
    print_table(
        ["Bot", "Warlord", "Arena", ">Score", ">Fitted odds", ">Game's odds", ">Fresh seeds"],
        [
            [
                *(row.bot, rules.warlords[row.warlord].name, row.arena, f"{row.score:.0%}"),
                *(odds(row.fitted, row.fresh), odds(row.shown, row.fresh)),
                spread(row.fresh, ".0%") if row.fresh else "",
            ]
            for row in table.pairings
        ],
        note,
    )
    typer.echo()


def _print_standings(table: League) -> None:
    print_table(
        [">Rank", "Bot", ">Score", ">Lead over the next", "Real?", ">Forfeits"],
        [
            [
                *(row.rank, row.bot, spread(row.score, ".2f")),
                spread(row.lead, "+.2f") if row.lead else "",
                ("yes" if row.real else "could be chance") if row.lead else "",
                f"{row.forfeits} of {row.matches}" if row.forfeits else "",
            ]
            for row in table.standings
        ],
        "A win scores 1, a draw 0.5, and a loss or a forfeit 0. The lead is taken seed by seed.",
    )
    if faulty := [row for row in table.standings if row.fault]:
        print("\nThe first forfeit of each:")
        print("\n".join(f"  {row.fault}" for row in faulty))
        print(f"A bot with {MOST_OVERTIMES} time-outs in a row forfeits the rest unplayed.")
