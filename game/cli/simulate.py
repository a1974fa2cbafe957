"""The `simulate` command: a match or an exhibit without a window."""

import dataclasses
import json
from functools import partial
from typing import Annotated, cast

import typer

from game.cli import options
from game.store.errors import UserError
from game.store.seeds import fresh_seed
lazy from game.cli.tables import print_table
lazy from game.core.rules import Rules
lazy from game.core.sim.clock import TICKS_PER_SECOND
lazy from game.core.sim.commands import Command
lazy from game.core.sim.exhibits import open_exhibit
lazy from game.core.sim.exhibits.exhibit import Exhibit
lazy from game.core.sim.match import new_match
lazy from game.lab.runner import Report, run
lazy from game.store.arenas import load_arena
lazy from game.store.bots import name_of, pilot
lazy from game.store.ladder import Entry, checked_name, enter
lazy from game.store.rules import load_rules

EXHIBIT_TICKS = 1200


def simulate(
    seed: options.Seed = None,
    bot: options.BotName = None,
    warlord: options.WarlordName = None,
    arena: options.ArenaName = None,
    rules: options.RulesFile = None,
    exhibit: options.Exhibit = None,
    agents: options.Agents = None,
    ticks: options.Ticks = None,
    rated: Annotated[bool, typer.Option("--rated", help="Enter the match on the ladder.")] = False,
    player: options.Player = None,
    as_json: options.Json = False,
) -> None:
    """Let a bot play a match, without a window."""
    loaded, captain = load_rules(rules), options.bot(bot)
    if exhibit := options.exhibit(
        exhibit, agents, bot, arena=arena, warlord=warlord, player=player
    ):
        if rated:
            options.tell("Not rated. This is an exhibit.")
        _show_exhibit(exhibit, loaded, seed, agents, ticks, as_json)
        return
    if player is not None and not rated:
        raise UserError("--player names who is rated; add --rated, or leave it out.")

    arena, warlord = options.arena(arena), options.warlord(warlord, loaded)
    ground, entry = load_arena(arena, loaded), None
    if rated:
        player = None if player is None else checked_name(player)
        name = name_of(captain) if player else _as_player(name_of(captain))
        entry = enter(loaded, arena, seed=seed, warlord=warlord, player=player, bot=name)
        seed = entry.match.seed
    world = new_match(loaded, ground, fresh_seed() if seed is None else seed, warlord)
    on_blow = partial(entry.first_blow, villagers=loaded.match.villagers) if entry else None
    report = run(world, pilot(captain, world.seed), ticks, on_blow)
    if entry:
        options.tell(_settle(entry, report))
    if as_json:
        print(json.dumps(dataclasses.asdict(report)))
    else:
        _print_report("Result", report.result or "none yet", report)


def _as_player(bot: str) -> str:
    try:
        return checked_name(bot)
    except UserError as error:
        raise UserError(f"{bot!r} cannot be on the ladder. {error} Or give --player.") from None


def _settle(entry: Entry, report: Report) -> str:
    """Finishes the entry, and says what came of it."""
    if not (report.result or entry.entered or entry.unrated):
        return "Not rated. The match stopped before a blow was struck."
    result = report.result or "loss"  # stopping once blows are struck is giving up
    outcome = entry.finish(
        result, saved=report.saved, villagers=report.villagers, ticks=report.ticks
    )
    if outcome is None:
        return f"Not rated. {entry.unrated}" if entry.unrated else f"Rated later. {entry.delayed}"
    whose = f", for {outcome.session.player}"
    return f"Rated as a {result}: {outcome.before:.0f} to {outcome.after:.0f}{whose}."


def _show_exhibit(
    name: str,
    rules: Rules,
    seed: int | None,
    agents: int | None,
    ticks: int | None,
    as_json: bool,
) -> None:
    """Runs an exhibit's script, and prints the table that its card would show."""
    world = open_exhibit(name, rules, fresh_seed() if seed is None else seed, agents)
    report = run(
        world,
        lambda world: world.mode.command(world) or Command(),
        EXHIBIT_TICKS if ticks is None else ticks,
    )
    exhibit = cast(Exhibit, world.mode)
    headings, *rows = findings = exhibit.findings(world)
    if as_json:
        print(json.dumps(dataclasses.asdict(report) | {"findings": findings}))
        return

    _print_report("Exhibit", name, report)
    print(f"\n{exhibit.idea}\n")
    print_table([headings[0], *(f">{heading}" for heading in headings[1:])], rows)


def _print_report(heading: str, headline: str, report: Report) -> None:

    lines = {
        heading: f"{headline}, after {report.ticks / TICKS_PER_SECOND:.0f} s",
        "Villagers": f"{report.saved} of {report.villagers} live" if report.villagers else "",
        "Weather": ", ".join(report.weather),
        "Events": ", ".join(f"{name} {count}" for name, count in report.events.items() if count),
        "Cards": ", ".join(report.cards),
        "Seed": str(report.seed),
        "State": report.state_hash,
    }
    print("\n".join(f"{label:<10} {words}" for label, words in lines.items() if words))
