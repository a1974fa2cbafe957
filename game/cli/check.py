"""The `check` command: validates a rules file or an arena."""

import json
from pathlib import Path
from typing import Annotated

import typer

from game.cli import options


def check(
    file: Annotated[
        Path,
        typer.Argument(help="A rules file (.toml), a Tiled map, or the name of a shipped arena."),
    ],
    rules: Annotated[
        Path | None, typer.Option(help="A rules file that the arena must suit.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Say what is wrong or missing in a rules file or an arena."""
    if file.suffix.lower() == ".toml":
        options.refuse("A rules file is checked by itself", rules=rules)
        _check_rules(file, as_json)
    else:
        _check_arena(file, rules, as_json)


def _check_rules(file: Path, as_json: bool) -> None:
    from game.core.rules.rule_list import list_rules
    from game.core.rules.words import spell
    from game.store.rules import load_rules

    defaults = {rule.key: rule.value for rule in list_rules(load_rules())}
    rules = list_rules(load_rules(file))
    changes = {rule.key: rule.value for rule in rules if rule.value != defaults.get(rule.key)}
    if as_json:
        print(json.dumps({"changes": changes}))
        return
    print(f"{file}: sound. Rules that it changes: {len(changes)}.")
    for key, value in changes.items():
        print(f"  {key} = {spell(value)}")


def _check_arena(file: Path, rules: Path | None, as_json: bool) -> None:
    from game.store.arenas import find_arena
    from game.store.arenas.survey import survey
    from game.store.rules import load_rules

    found = survey(find_arena(file), load_rules(rules))
    arena = found.arena
    if as_json:
        report = {
            "playable": not found.problems,
            "missing": found.missing,
            "problems": found.problems,
            "width": arena.width,
            "height": arena.height,
            "obstacles": [obstacle.outline for obstacle in arena.obstacles],
        }
        print(json.dumps(report))
    found.require_playable()
    if not as_json:
        parts = ("obstacles", "zones", "roads", "lairs", "homes")
        counts = ", ".join(f"{part} {len(getattr(arena, part))}" for part in parts)
        print(f"{file}: ready for a match. {arena.width:g} by {arena.height:g} pixels; {counts}.")
