"""A recording as tidy tables: one observation a row, and one variable a column."""

import csv
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from game.core.rules.kinds import SIDES
from game.core.sim.arrays import NOBODY
from game.core.sim.clock import THINK_TICKS, TICKS_PER_SECOND
from game.core.sim.events import Event
from game.core.sim.state.world import World
from game.core.sim.step import THINK_SCHEDULE
from game.core.sim.terrain.arena import ZONES
from game.store.errors import UserError
from game.store.outputs import escape_formula, write_atomically
from game.store.recordings.recording import Recording

MAX_ROWS = 1_048_575  # what a spreadsheet holds under its headings

Columns = dict[str, Any]
"""Some rows of one moment, as a sequence for each column."""


def write_table(recording: Recording, table: str, path: Path, every: int | None = None) -> int:
    """`every` is the least number of ticks between sampled moments. Gives the number of rows."""
    text, count = io.StringIO(), 0
    writer = csv.writer(text, lineterminator="\n")
    for tick, columns in TABLES[table](recording, every or THINK_TICKS):
        if not text.tell():
            writer.writerow(["tick", "seconds", *columns])
        rows = list(zip(*map(_cells, columns.values()), strict=True))
        if (count := count + len(rows)) > MAX_ROWS:
            raise UserError(
                f"{path}: the table has over {MAX_ROWS:,} rows, which is a spreadsheet's limit. "
                "Take fewer moments, with --every."
            )
        writer.writerows((tick, round(tick / TICKS_PER_SECOND, 3), *row) for row in rows)
    content = text.getvalue()
    # Without a byte order mark, Excel reads UTF-8 in the system's old encoding.
    write_atomically(path, content.encode("utf-8" if content.isascii() else "utf-8-sig"))
    return count


def _cells(values: Any) -> list[object]:
    """What has no value, such as a vetoed action's score, is left empty."""
    if not isinstance(values, np.ndarray):
        return [escape_formula(value) if isinstance(value, str) else value for value in values]
    if values.dtype.kind == "f":
        return [f"{value:z.7g}" if np.isfinite(value) else "" for value in values.tolist()]
    cells: list[object] = values.astype(np.int64).tolist()
    return cells


def _moments(recording: Recording) -> Iterator[tuple[World, list[Event]]]:
    world = recording.at(recording.start)
    yield world, []
    while world.tick < recording.end:
        world, events = recording.advance(world)
        yield world, events


def _or_empty(numbers: Any) -> list[int | None]:
    return [None if number == NOBODY else number for number in numbers.tolist()]


def _who(world: World, rows: Any) -> Columns:
    agents, kinds = world.agents, world.tables.kinds.names
    return {
        "id": agents.id[rows],
        "name": [world.name_of(row) if agents.name[row] >= 0 else "" for row in rows],
        "kind": [kinds[kind] for kind in agents.kind[rows]],
    }


def _agents(recording: Recording, every: int) -> Iterator[tuple[int, Columns]]:
    for world, _ in _moments(recording):
        if (world.tick - recording.start) % every and world.tick < recording.end:
            continue
        agents, tables = world.agents, world.tables
        rows = agents.alive.nonzero()[0]
        chosen = zip(tables.kinds.role[agents.kind[rows]], agents.action[rows], strict=True)
        columns = _who(world, rows) | {
            "side": [SIDES[side] for side in agents.side[rows]],
            "x": agents.position.real[rows],
            "y": agents.position.imag[rows],
            "health": agents.health[rows],
            "max_health": agents.max_health[rows],
            "action": [tables.actions.names[role][n] if n >= 0 else "" for role, n in chosen],
            "target": _or_empty(np.append(agents.id, NOBODY)[agents.target[rows]]),
            "band": _or_empty(agents.band[rows]),
            "fleeing": agents.fleeing[rows],
            "dread": agents.dread[rows],
            "day": [world.day] * len(rows),
            "weather": [world.weather] * len(rows),
        }
        yield world.tick, columns


def _events(recording: Recording, every: int) -> Iterator[tuple[int, Columns]]:
    yield recording.start, dict.fromkeys(("event", "id", "kind", "x", "y", "amount"), ())
    for world, events in _moments(recording):
        names = [*world.tables.kinds.names, ""]
        for event in events:
            columns = {
                "event": [event.what.value] * len(event.at),
                "id": _or_empty(event.ids),
                "kind": [names[kind] for kind in event.kinds],
                "x": event.at.real,
                "y": event.at.imag,
                "amount": event.amount.astype(float),
            }
            yield world.tick, columns


def _thoughts(recording: Recording, part: str, every: int) -> Iterator[tuple[World, Any, Any]]:
    """Each new record of that part of the trace, with the rows of the agents in it.

    A scene has nothing but the thought that its agents are about to have.
    """
    phase = next(tick for tick, systems in THINK_SCHEDULE.items() if part in dict(systems))
    due = 0
    for world, _ in _moments(recording):
        thought = world.tick > recording.start and (world.tick - 1) % THINK_TICKS == phase
        trace = getattr(world.trace, part)
        if trace and world.tick >= due and (thought or recording.end == recording.start):
            due = world.tick + every
            yield world, trace, world.agents.id.searchsorted(trace.ids)


def _utility(recording: Recording, every: int) -> Iterator[tuple[int, Columns]]:
    headings = ("id", "name", "kind", "action", "score", "vetoed", "chosen")
    yield recording.start, dict.fromkeys(headings, ())
    for world, trace, rows in _thoughts(recording, "actions", every):
        table = world.tables.actions
        place, action = table.exists[trace.role].nonzero()
        scores = trace.scores[place, action]
        named = zip(trace.role[place], action, strict=True)
        columns = _who(world, rows[place]) | {
            "action": [table.names[role][each] for role, each in named],
            "score": scores,
            "vetoed": np.isneginf(scores),
            "chosen": trace.chosen[place] == action,
        }
        yield world.tick, columns


def _morale(recording: Recording, every: int) -> Iterator[tuple[int, Columns]]:
    for world, trace, rows in _thoughts(recording, "morale", every):
        columns = _who(world, rows) | {
            "band": _or_empty(world.agents.band[rows]),
            "zone": [ZONES[zone] for zone in trace.zone],
            "allies": trace.allies,
            "enemies": trace.enemies,
            **{f"{name} factor".replace(" ", "_"): each for name, each in trace.factors.items()},
            "ratio": trace.ratio,
            "chance": trace.chance,
            "nerve": trace.nerve,
        }
        yield world.tick, columns
    # The headings, in case there was never a monster. The factors' come only with a row.
    headings = "id name kind band zone allies enemies ratio chance nerve"
    yield recording.end, dict.fromkeys(headings.split(), ())


TABLES: dict[str, Callable[[Recording, int], Iterator[tuple[int, Columns]]]] = {
    "agents": _agents,
    "events": _events,
    "utility": _utility,
    "morale": _morale,
}
