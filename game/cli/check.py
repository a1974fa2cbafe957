"""The `check` command: validates a rules file or an arena."""

import json
from pathlib import Path
from typing import Annotated

import typer

from game.cli import options
from game.ui.install import check_pygame
lazy from game.core.rules.rule_list import list_rules
lazy from game.core.rules.words import spell
lazy from game.store.arenas import find_arena
lazy from game.store.arenas.report import MapReport, read_map
lazy from game.store.outputs import check_outputs, require_suffix
lazy from game.store.rules import load_rules
lazy from game.ui.app import save_picture
lazy from game.ui.drawing.ground.map_art import MapArt
lazy from game.ui.drawing.ground.plan import draw_plan

NOTES_SHOWN = 20


def check(
    file: Annotated[
        Path,
        typer.Argument(help="A rules file (.toml), a Tiled map, or the name of a shipped arena."),
    ],
    rules: Annotated[
        Path | None, typer.Option(help="A rules file that the arena must suit.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(help="Draw the arena as it was understood, such as plan.png.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Say what is wrong or missing in a rules file or an arena."""
    if file.suffix.lower() == ".toml":
        options.refuse("A rules file is checked by itself", rules=rules, picture=picture)
        _check_rules(file, as_json)
    else:
        _check_arena(file, rules, picture, as_json)


def _check_rules(file: Path, as_json: bool) -> None:
    defaults = {rule.key: rule.value for rule in list_rules(load_rules())}
    rules = list_rules(load_rules(file))
    changes = {rule.key: rule.value for rule in rules if rule.value != defaults.get(rule.key)}
    if as_json:
        print(json.dumps({"changes": changes}))
        return
    print(f"{file}: sound. Rules that it changes: {len(changes)}.")
    for key, value in changes.items():
        print(f"  {key} = {spell(value)}")


def _check_arena(file: Path, rules: Path | None, picture: Path | None, as_json: bool) -> None:
    if picture:
        require_suffix(picture, "picture", ".png")
    report = read_map(find_arena(file), load_rules(rules))
    check_outputs(picture, inputs=(rules, *report.files))
    if report.art or picture:
        check_pygame()
    size = complex(report.arena.width, report.arena.height)
    art = MapArt(report.art, size) if report.art else None
    used = [*report.used, *(art.used if art else ())]
    left_out = [*report.left_out, *(art.left_out if art else ())]
    if picture:
        save_picture(draw_plan(report, art), picture)
    if as_json:
        print(json.dumps(_as_table(report) | {"used": used, "left_out": left_out}))
    else:
        _summarise(file, report)
        _list("Used", used)
        _list("Left out", left_out)
    report.require_playable()


def _as_table(report: MapReport) -> dict[str, object]:
    return {
        "playable": not report.problems,
        "missing": report.missing,
        "problems": [problem.text for problem in report.problems],
        "width": report.arena.width,
        "height": report.arena.height,
        "origin": (report.origin.real, report.origin.imag),
        "obstacles": [obstacle.outline for obstacle in report.arena.obstacles],
    }


def _summarise(file: Path, report: MapReport) -> None:
    arena, verdict = report.arena, "" if report.problems else "ready for a match. "
    parts = ("obstacles", "zones", "roads", "lairs", "homes")
    counts = ", ".join(f"{part} {len(getattr(arena, part))}" for part in parts)
    print(f"{file}: {verdict}{arena.width:g} by {arena.height:g} pixels; {counts}.")


def _list(heading: str, notes: list[str]) -> None:
    if len(notes) > NOTES_SHOWN:
        notes = [*notes[:NOTES_SHOWN], f"And {len(notes) - NOTES_SHOWN} more."]
    if notes:
        print("\n- ".join([f"{heading}:", *notes]), flush=True)  # before the problems, on stderr
