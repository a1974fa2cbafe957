"""The `simulate` command: a match or an exhibit without a window."""

import dataclasses
import json
from functools import partial
from pathlib import Path
from typing import Annotated, cast

import typer

from game.cli import options, recorded
from game.store.errors import UserError
from game.store.seeds import fresh_seed
lazy from game.cli.tables import print_table
lazy from game.core.rules import Rules
lazy from game.core.sim.clock import TICKS_PER_SECOND
lazy from game.core.sim.commands import Command
lazy from game.core.sim.exhibits import open_exhibit
lazy from game.core.sim.exhibits.exhibit import Exhibit
lazy from game.core.sim.match import new_match
lazy from game.core.sim.state.world import World
lazy from game.lab.runner import Report, run
lazy from game.store.arenas import arena_files, load_arena
lazy from game.store.bots import BotChoice, name_of, pilot
lazy from game.store.ladder import Entry, Match, checked_name, enter
lazy from game.store.outputs import check_outputs
lazy from game.store.recordings import Header, Recording
lazy from game.store.recordings.match_file import header_of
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
    record: recorded.Record = None,
    file: recorded.Open = None,
    at: recorded.At = None,
    as_json: options.Json = False,
) -> None:
    """Let a bot play a match, without a window."""
    loaded, captain = load_rules(rules), options.bot(bot)
    if record:
        read = file, rules, options.bot_path(captain)
        check_outputs(record, inputs=[*read, *arena_files(options.arena(arena))])
    if recording := recorded.opened(
        file, at, seed=seed, warlord=warlord, arena=arena, rules=rules, exhibit=exhibit,
        agents=agents, rated=rated, player=player,
    ):  # fmt: skip
        _show_recording(recording, at, ticks or 0, captain if bot else None, record, as_json)
        return
    if exhibit := options.exhibit(
        exhibit, agents, bot, arena=arena, warlord=warlord, player=player
    ):
        if rated:
            options.tell("Not rated. This is an exhibit.")
        _show_exhibit(exhibit, loaded, seed, agents, ticks, record, as_json)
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
    name = name_of(captain)
    match = entry.match if entry else Match(name, warlord, world.seed, arena, name)
    header = partial(header_of, world, match, rated=bool(entry and not entry.unrated))
    with recorded.recording_to(record, world, header) as on_step:
        report = run(world, pilot(captain, world.seed), ticks, on_blow, on_step)
    if entry:
        options.tell(_settle(entry, report))
    _show(world, report, as_json)


def _show_recording(
    recording: Recording,
    at: int | None,
    ticks: int,
    bot: BotChoice | None,
    record: Path | None,
    as_json: bool,
) -> None:
    """Plays on by the recorded commands while they last, unless a bot is named."""
    at = recording.end if at is None else at
    # Going straight to a recorded moment keeps to the snapshots, whatever the processor.
    world = recording.at(at if bot or record else min(at + ticks, recording.end))
    given = {} if bot else recording.commands
    captain = pilot(bot or options.bot(None), world.seed)

    def command(world: World) -> Command:
        return given.get(world.tick) or world.mode.command(world) or captain(world)

    with recorded.recording_to(record, world, Header) as on_step:
        report = run(world, command, at + ticks, on_step=on_step)
    weather = [dawn.weather for dawn in world.dawns] or report.weather
    villagers = recording.at(recording.start).villagers
    _show(world, dataclasses.replace(report, weather=weather, villagers=villagers), as_json)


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
    record: Path | None,
    as_json: bool,
) -> None:
    world = open_exhibit(name, rules, fresh_seed() if seed is None else seed, agents)
    exhibit = cast(Exhibit, world.mode)
    header = partial(Header, title=exhibit.title, overlays=exhibit.overlays)
    with recorded.recording_to(record, world, header) as on_step:
        report = run(
            world,
            lambda world: world.mode.command(world) or Command(),
            EXHIBIT_TICKS if ticks is None else ticks,
            on_step=on_step,
        )
    _show(world, report, as_json)


def _show(world: World, report: Report, as_json: bool) -> None:
    """An exhibit's report ends with the table that its card would show."""
    if not isinstance(exhibit := world.mode, Exhibit):
        if as_json:
            print(json.dumps(dataclasses.asdict(report)))
        else:
            _print_report("Result", report.result or "none yet", report)
        return
    headings, *rows = findings = exhibit.findings(world)
    if as_json:
        print(json.dumps(dataclasses.asdict(report) | {"findings": findings}))
        return

    _print_report("Exhibit", exhibit.name, report)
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
