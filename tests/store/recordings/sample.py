"""A short recorded match. `python -m tests.store.recordings.sample` writes the kept one anew.

Do that only before format 1 is released: the kept file proves that old recordings still open.
"""

import atexit
import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.commands import DropShield, Spawn
from game.core.sim.edits import apply
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.store.arenas import load_arena
from game.store.ladder import Match
from game.store.recordings import Recorder, Recording
from game.store.recordings.chunks import Packer, records_in
from game.store.recordings.match_file import header_of
from game.store.rules import load_rules, with_changes
from tests.core.sim.test_timeline import seen

KEPT = Path(__file__).with_name("format-1.shieldfall")
_SCRATCH = TemporaryDirectory()
atexit.register(_SCRATCH.cleanup)
SHORT = {"match.days": 2, "match.day_seconds": 3, "match.last_day_seconds": 3, "raids.warning": 1}


def record_short_match(path):
    world = new_match(with_changes(load_rules(), SHORT), load_arena(), 5, "korg")
    captain = world.agents.position[world.captain.row]
    apply(world, Spawn("goblin", captain + 60, 4))
    world.agents.health[world.living("goblin")] = 1  # so that something is marked
    apply(world, Spawn("archer", captain + 220, 2))
    apply(world, Spawn("wolf", world.agents.position[world.living("villager")][-1] + 30, 2))
    apply(world, DropShield("buckler", captain + 300))
    match = Match("Ana", world.warlord, world.seed, "greenvale")
    recorder = Recorder(path, world, header_of(world, match, rated=False))
    bot, history = Pilot(BOTS["expert"], 5), [seen(world)]
    while not world.result:
        command = bot(world)
        recorder.add(command, step(world, command))
        history.append(seen(world))
    recorder.close()
    return history


@cache
def short_match():
    """Its file, and what each of its ticks looked like."""
    path = Path(_SCRATCH.name, "match.shieldfall")
    return path, record_short_match(path)


def facts(world):
    """What any later release must find in the kept file."""
    agents, kinds = world.agents, world.tables.kinds.names
    rows = zip(agents.id, agents.kind, agents.position, agents.health, strict=True)
    return {
        "tick": world.tick,
        "result": world.result,
        "villagers": world.villagers,
        "agents": [f"{id} {kinds[kind]} {at:.1f} {health:.1f}" for id, kind, at, health in rows],
    }


def records_of(path):
    with records_in(path) as records:
        return list(records)


def write_records(path, records):
    path.write_bytes(Packer.opening + Packer().pack(records))
    return path


if __name__ == "__main__":
    record_short_match(KEPT)
    made = Recording(KEPT)
    KEPT.with_suffix(".json").write_text(json.dumps(facts(made.at(made.end))) + "\n")
