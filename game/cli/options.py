"""The options that commands share, and the checks on what is typed into them."""

import difflib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from game.store.errors import UserError

MAX_SEED = 2**63 - 1
MAX_SIEGE = 30_000

Seed = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same match.")
]
ArenaName = Annotated[
    str | None, typer.Option("--arena", help="greenvale, highpass, thornwood, or a Tiled map.")
]
RulesFile = Annotated[Path | None, typer.Option("--rules", help="A file of changed rules.")]
WarlordName = Annotated[str | None, typer.Option("--warlord", help="The opponent, such as grub.")]
Player = Annotated[str | None, typer.Option(help="The profile that plays.")]
BotName = Annotated[str, typer.Option("--bot", help="idle, novice, veteran or expert.")]
Overlay = Annotated[str | None, typer.Option(help="Overlays to open, as in influence,morale.")]
Exhibit = Annotated[str | None, typer.Option(help="An exhibit in place of a match.")]
Agents = Annotated[
    int | None, typer.Option(min=10, max=MAX_SIEGE, help="How many fight in the siege exhibit.")
]
Ticks = Annotated[int | None, typer.Option(min=0, help="Stop after this many; 60 make a second.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def one_of(option: str, typed: str, known: Collection[str]) -> str:
    """The known name that was typed, in any letter case."""
    by_folded = {name.casefold(): name for name in known}
    folded = typed.strip().casefold()
    if folded in by_folded:
        return by_folded[folded]
    close = difflib.get_close_matches(folded, by_folded, n=1)
    hint = f" Did you mean {by_folded[close[0]]}?" if close else ""
    raise UserError(f"{option}: {typed!r} is not one of {', '.join(known)}.{hint}")
