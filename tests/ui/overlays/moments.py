"""Moments of seeded matches, and what an overlay says in one."""

import re
from functools import cache

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.clock import THINK_TICKS
from game.core.sim.match import Sandbox, new_match
from game.core.sim.step import THINK_SCHEDULE, step
from game.core.sim.systems.morale.retreat import check_morale
from game.core.sim.systems.thinking.actions import choose_actions
from game.core.sim.systems.thinking.spots import choose_spots
from game.store.arenas import load_arena
from game.store.rules import load_rules, with_changes
from tests.ui.overlays.screen import Screen

MATCHES = (("greenvale", "mire", "idle", 1), ("greenvale", "morrow", "novice", 2))
TICKS = 1200
BRISK = {"match.day_seconds": 8, "raids.second_from_day": 1}


def phase_of(system):
    return next(tick for tick, row in THINK_SCHEDULE.items() if system in [run for _, run in row])


@cache
def _moments():
    kept = {phase_of(system): [] for system in (check_morale, choose_actions, choose_spots)}
    for arena, warlord, name, seed in MATCHES:
        rules = with_changes(load_rules(), BRISK)
        world = new_match(rules, load_arena(arena), seed, warlord, Sandbox)
        bot = Pilot(BOTS[name], seed)
        for tick in range(TICKS):
            broke = any(event.what == "retreat" for event in step(world, bot(world)))
            if broke or tick % (5 * THINK_TICKS) in kept:
                kept[tick % THINK_TICKS].append(world.copy())
    return kept


def just_after(system):
    """Worlds on the tick that the system ran. `agents.previous` is where it saw everyone."""
    return _moments()[phase_of(system)]


def living(world):
    return [row for row in world.agents.alive.nonzero()[0] if row != world.captain.row]


def says(world, overlay, row=None):
    screen = Screen(world, [overlay])
    screen.overlays.selected = None if row is None else int(world.agents.id[row])
    return read(screen.frame(), overlay)


def read(screen, overlay):
    """As Python writes numbers: with hyphens, and no commas between thousands."""
    return re.sub(r"(?<=\d),(?=\d)", "", screen.says(overlay).replace("−", "-"))


def numbers(pattern, text):
    """The numbers that stand for each # in the pattern."""
    found = re.search(re.escape(pattern).replace(r"\#", r"(-?[\d.]*\d|∞)"), text)
    assert found, f"{pattern!r} is not in {text!r}"
    return [float(each.replace("∞", "inf")) for each in found.groups()]
