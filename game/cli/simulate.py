"""The `simulate` command: a match or an exhibit without a window."""

import dataclasses
import json
import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import options
from game.store.errors import UserError
from game.store.seeds import fresh_seed

if TYPE_CHECKING:
    from game.lab.runner import Report

EXHIBIT_TICKS = 1200


def simulate(
    seed: options.Seed = None,
    bot: options.BotName = "novice",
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
    from game.core.sim.bots import BOTS
    from game.core.sim.exhibits import EXHIBITS, open_exhibit
    from game.core.sim.match import new_match
    from game.lab.runner import run
    from game.store.arenas import DEFAULT_ARENA, load_arena, shipped_arenas
    from game.store.ladder import Entry, Ladder, Match, why_unrated
    from game.store.rules import load_rules

    loaded = load_rules(rules)
    bot = options.one_of("--bot", bot, BOTS)
    warlord = options.one_of("--warlord", warlord or next(iter(loaded.warlords)), loaded.warlords)
    exhibit = exhibit and options.one_of("--exhibit", exhibit, EXHIBITS)
    if agents and exhibit != "siege":
        raise UserError("--agents counts the siege's fighters; add --exhibit siege.")
    arena = arena or DEFAULT_ARENA
    match_seed = fresh_seed() if seed is None else seed

    entry = None
    if rated:
        unrated = why_unrated(
            sandbox=bool(exhibit),
            chosen_seed=seed is not None,
            custom_rules=loaded != load_rules(),
            custom_arena=arena.lower() not in shipped_arenas(),
        )
        if unrated:
            _tell(f"Not rated. {unrated}")
        else:
            ladder = Ladder(loaded.warlords)
            entry = Entry(
                ladder, Match(player or ladder.chosen(), warlord, match_seed, arena.lower(), bot)
            )

    if exhibit:
        world = open_exhibit(exhibit, loaded, match_seed, agents)
        ticks = EXHIBIT_TICKS if ticks is None else ticks
    else:
        world = new_match(loaded, load_arena(arena, loaded), match_seed, warlord)
    villagers = loaded.match.villagers
    on_blow = partial(entry.first_blow, villagers=villagers) if entry else None
    report = run(world, BOTS[bot](match_seed), ticks, on_blow)

    if entry and (report.result or entry.entered):
        result = report.result or "loss"  # stopping once blows are struck is giving up
        outcome = entry.finish(result, saved=report.saved, villagers=villagers, ticks=report.ticks)
        if outcome:
            _tell(f"Rated as a {result}: {outcome.before:.0f} to {outcome.after:.0f}.")
    if entry and not entry.entered and not report.result:
        _tell("Not rated. The match stopped before a blow was struck.")
    elif entry and entry.unrated:
        _tell(f"Not rated. {entry.unrated}")
    print(json.dumps(dataclasses.asdict(report)) if as_json else _in_words(report))


def _tell(message: str) -> None:
    print(message, file=sys.stderr)


def _in_words(report: "Report") -> str:
    from game.core.sim.clock import TICKS_PER_SECOND

    seconds = report.ticks / TICKS_PER_SECOND
    events = ", ".join(f"{name} {count}" for name, count in report.events.items() if count)
    return (
        f"Result     {report.result or 'none yet'}, after {seconds:.0f} s\n"
        f"Villagers  {report.saved} of {report.villagers} live\n"
        f"Weather    {', '.join(report.weather)}\n"
        f"Events     {events}\n"
        f"Seed       {report.seed}\n"
        f"State      {report.state_hash}"
    )
