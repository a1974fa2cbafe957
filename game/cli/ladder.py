"""The `ladder` command: the two tables, undo and teams."""

import json
from enum import StrEnum, auto
from typing import Annotated

import typer
lazy from msgspec.structs import asdict

from game.cli import options
from game.store.errors import UserError
lazy from game.cli.tables import print_table
lazy from game.core.mechanics.rating import (
    MAX_TEAM,
    PLACEMENT_MATCHES,
    START,
    Logistic,
    fairest_teams,
)
lazy from game.store.ladder import Ladder, Session, Standing, checked_name, name_key
lazy from game.store.rules import load_rules

SESSIONS_SHOWN = 20
PLAYER_KEYS = (
    "place", "name", "rating", "tier", "provisional", "warlord",
    "games", "wins", "draws", "losses", "net_wins",
)  # fmt: skip

app = typer.Typer(help="Show the ladder, undo a match, or pick fair teams.")

MatchId = Annotated[int, typer.Argument(metavar="ID", help="From 'ladder --sessions'.")]


class RuleName(StrEnum):
    LOGISTIC = auto()
    GAUSSIAN = auto()


@app.callback(invoke_without_command=True)
def tables(
    context: typer.Context,
    sessions: Annotated[
        bool, typer.Option("--sessions", help="Matches, ranked by performance.")
    ] = False,
    recent: Annotated[bool, typer.Option("--recent", help="Matches, newest first.")] = False,
    rule: Annotated[
        RuleName | None,
        typer.Option(case_sensitive=False, help="Recompute the players by this rule."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**9,
            help=f"Rows to show. By default all, or {SESSIONS_SHOWN} in a table of matches.",
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    if command := context.invoked_subcommand:
        options.refuse(
            f"Options ahead of {command} are for the tables",
            sessions=sessions,
            recent=recent,
            rule=rule,
            limit=limit,
            json=as_json,
        )
        return
    if sessions or recent:
        ladder = Ladder(warlords={})  # each match names its own, so the rules need not be loaded
        if rule is RuleName.GAUSSIAN:
            options.tell("A match's performance is the same by either rule.")
        matches = ladder.sessions(
            limit if as_json else limit or SESSIONS_SHOWN, newest_first=recent
        )
        if as_json:
            _print_json([asdict(row) | {"played_at": row.played_at.isoformat()} for row in matches])
        else:
            _print_sessions(matches, ladder.session_count())
        return
    rule = rule or RuleName.LOGISTIC
    players = _ladder().players(rule)[:limit]
    if as_json:
        _print_json([{key: getattr(row, key) for key in PLAYER_KEYS} for row in players])
    else:
        _print_players(players, rule)


@app.command()
def undo(match_id: MatchId) -> None:
    """Leave a match out of the ratings. It is marked, not erased."""
    typer.echo(_ladder().set_undone(match_id, undone=True))


@app.command()
def redo(match_id: MatchId) -> None:
    """Count an undone match again."""
    typer.echo(_ladder().set_undone(match_id, undone=False))


@app.command()
def teams(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="From 2 to 12 names.")],
    as_json: options.Json = False,
) -> None:
    """Split players into the two sides nearest to even odds."""
    if not 2 <= len(names) <= 2 * MAX_TEAM:
        raise UserError(f"Give from 2 to {2 * MAX_TEAM} names, not {len(names)}.")
    # A player who has taken a warlord's name comes later, and so is the one meant.
    table = sorted(_ladder().players(), key=lambda row: not row.warlord)
    known = {name_key(row.name): (row.name, row.rating) for row in table}
    members: dict[str, tuple[str, float]] = {}
    for name in map(checked_name, names):
        key = name_key(name)
        if key in members:
            raise UserError(f"{name} is named twice. Give each name once.")
        if key not in known:
            options.tell(f"{name} is not on the ladder, and counts as {START:.0f}.")
        members[key] = known.get(key, (name, START))
    people, ratings = zip(*members.values(), strict=True)
    split = fairest_teams(ratings)
    sides = [[people[index] for index in side] for side in (split.first, split.second)]
    means = split.first_rating, split.second_rating
    odds = Logistic().expected(*means)
    rows = list(zip(sides, means, (odds, 1 - odds), strict=True))
    if as_json:
        _print_json([dict(zip(("names", "rating", "expected"), row, strict=True)) for row in rows])
    else:
        print_table(
            ["Team", ">Mean rating", ">Expected score"],
            [[", ".join(side), f"{mean:.0f}", f"{share:.1%}"] for side, mean, share in rows],
        )


def _ladder() -> Ladder:

    return Ladder.for_rules(load_rules())


def _print_json(rows: object) -> None:
    typer.echo(json.dumps(rows))


def _print_players(players: list[Standing], rule: RuleName) -> None:

    notes = ["* a warlord, whose rating is fixed"]
    if any(row.provisional for row in players):
        notes.append(f"? provisional until {PLACEMENT_MATCHES} matches are played")
    if rule is RuleName.GAUSSIAN:
        notes.append("Recomputed by the Gaussian rule, for comparison.")
    print_table(
        [">#", "Name", ">Rating", "Tier", ">Games", ">Won", ">Drawn", ">Lost", ">W-L"],
        [
            [
                row.place,
                row.name,
                f"{'*' if row.warlord else '?' if row.provisional else ''}{row.rating:.0f}",
                row.tier.title(),
                *(row.games, row.wins, row.draws, row.losses),
                f"{row.net_wins:+}" if row.net_wins else 0,
            ]
            for row in players
        ],
        "\n".join(notes),
    )


def _print_sessions(matches: list[Session], total: int) -> None:

    print_table(
        [">#", ">ID", "Player", "Warlord", "Result", ">Perf.", ">Saved", "Arena", ">Seed", "Date"],
        [
            [
                row.place or "-",
                row.id,
                row.player_text,
                row.warlord_name,
                row.verdict,
                f"{row.performance:.0f}",
                row.saved_text,
                row.arena,
                row.seed,
                row.played_at.astimezone().date(),
            ]
            for row in matches
        ],
        f"{len(matches):,} of {total:,} matches" if total else "No rated match has been played.",
    )
