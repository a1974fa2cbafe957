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
lazy from game.lab import league as leagues
lazy from game.lab.batch import MOST_OVERTIMES
lazy from game.lab.intervals import Estimate
lazy from game.lab.league import League
lazy from game.store.arenas import arena_files, load_arena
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
    arena: options.ArenaName = None,
    rules_file: options.RulesFile = None,
    save: Annotated[
        Path | None, typer.Option(help="Save the fitted ratings in a rules file.")
    ] = None,
    workers: lab.Workers = None,
    scheduler: lab.Scheduler = None,
    again: lab.Again = False,
    as_json: options.Json = False,
) -> None:
    """Play bots against every warlord, rank them, and try their odds on fresh seeds."""
    rules = load_rules(rules_file)
    entrants = options.bots("--bots", [bot for item in bots.split(",") for bot in _listed(item)])
    ground = load_arena(options.arena(arena), rules)
    play = lab.player(scheduler, workers, again, forfeits=True)
    if save:  # It may be the rules file, in which only the ratings then change.
        inputs = [*arena_files(options.arena(arena)), *map(options.bot_path, entrants)]
        check_outputs(save, inputs=inputs)
        check_saveable(save)
    table = leagues.league(rules, ground, entrants, range(seed, seed + seeds), check, play)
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
        own = rules_file and save.exists() and save.samefile(rules_file)
        save_changes(with_changes(rules, fitted), save, since=rules if own else None)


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


def _print_pairings(table: League, rules: Rules) -> None:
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
