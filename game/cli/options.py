"""The options that commands share, and the checks on what is typed into them."""

import difflib
import os
import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.store.errors import UserError
lazy from game.core.rules import Rules
lazy from game.core.sim.bots import BOTS
lazy from game.core.sim.exhibits import EXHIBITS
lazy from game.store.arenas import DEFAULT_ARENA
lazy from game.store.bots import BotChoice, BotFile, load_bot, name_of

MAX_SEED = 2**63 - 1
MAX_SIEGE = 30_000
DEFAULT_BOT = "novice"
BOT_HELP = "idle, novice (the default), veteran, expert, or a .py file."

Seed = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same match.")
]
ArenaName = Annotated[
    str | None, typer.Option("--arena", help="greenvale, highpass, thornwood, or a Tiled map.")
]
RulesFile = Annotated[Path | None, typer.Option("--rules", help="A file of changed rules.")]
WarlordName = Annotated[str | None, typer.Option("--warlord", help="The opponent, such as grub.")]
Player = Annotated[str | None, typer.Option(help="The profile that plays.")]
BotName = Annotated[str | None, typer.Option("--bot", help=BOT_HELP)]
Overlay = Annotated[str | None, typer.Option(help="Overlays to open, as in influence,morale.")]
Exhibit = Annotated[str | None, typer.Option(help="An exhibit in place of a match.")]
Agents = Annotated[
    int | None, typer.Option(min=10, max=MAX_SIEGE, help="How many fight in the siege exhibit.")
]
Ticks = Annotated[int | None, typer.Option(min=0, help="Stop after this many; 60 make a second.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def one_of(option: str, typed: str, known: Collection[str]) -> str:
    """The known name that was typed, in any letter case."""
    if typed in known:
        return typed
    by_folded = {name.casefold(): name for name in known}
    folded = typed.strip().casefold()
    if folded in by_folded:
        return by_folded[folded]
    close = difflib.get_close_matches(folded, by_folded, n=1)
    hint = f" Did you mean {by_folded[close[0]]}?" if close else ""
    raise UserError(f"{option}: {typed!r} is not one of {', '.join(known)}.{hint}")


def tell(note: str) -> None:
    """Standard output carries results only."""
    print(note, file=sys.stderr)


def refuse(reason: str, **options: object) -> None:
    """Raises UserError if any of these options, which cannot apply, was given."""
    given = [name for name, value in options.items() if value is not None and value is not False]
    if given:
        raise UserError(f"{reason}; leave out {' and '.join(f'--{name}' for name in given)}.")


def arena(typed: str | None) -> str:

    return DEFAULT_ARENA if typed is None else typed


def bot(typed: str | None, option: str = "--bot") -> BotChoice:
    name = DEFAULT_BOT if typed is None else typed.strip()
    if name.lower().endswith(".py"):
        return load_bot(Path(os.path.expanduser(name)))  # noqa: PTH111 - Path's raises at ~nobody
    try:
        return one_of(option, name, BOTS)
    except UserError as error:
        raise UserError(f"{error} A bot file's name ends in .py.") from None


def bots(option: str, typed: Sequence[str]) -> list[BotChoice]:
    """Different files that share a name go by their paths instead."""
    chosen = [bot(each, option) for each in typed]
    names = [name_of(each) for each in set(chosen)]
    return [
        each if isinstance(each, str) or names.count(each.name) == 1 else _by_path(each)
        for each in chosen
    ]


def _by_path(file: BotFile) -> BotFile:
    return replace(file, name=file.path)


def bot_path(bot: BotChoice) -> Path | None:
    return None if isinstance(bot, str) else Path(bot.path)


def warlord(typed: str | None, rules: Rules) -> str:
    """By default the weakest."""
    known = rules.warlords
    return next(iter(known)) if typed is None else one_of("--warlord", typed, known)


def exhibit(
    typed: str | None, agents: int | None, bot: str | None = None, **of_a_match: object
) -> str | None:
    """The exhibit's name, if one was asked for and the other options suit it."""
    name = None if typed is None else one_of("The exhibit", typed, EXHIBITS)
    if agents and name != "siege":
        raise UserError(
            "--agents counts the siege's fighters; use it with --exhibit siege or sandbox siege."
        )
    if name:
        refuse("An exhibit has its own arena and cast", **of_a_match)
        if bot is not None:
            tell("An exhibit plays itself, so --bot changes nothing.")
    return name
