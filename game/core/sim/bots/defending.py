"""Blocking, parrying and sidestepping."""

from collections.abc import Sequence

from game.core.sim.bots.skill import Skill
from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.view import Agent, View

DODGE_LEAD, PARRY_LEAD = 0.55, 0.2  # seconds before the blow arrives
COUNTER_WITHIN = 60  # px


def next_blow(view: View, skill: Skill, lots: Sequence[float]) -> tuple[Agent, float] | None:
    """Of the blows that it has noticed, whose lands first, and how soon.

    Each warning has one of the `lots`, so that it is noticed, or missed, at every glance.
    """
    coming = [
        (monster, blow.lands_in)
        for monster in view.monsters
        if (blow := monster.blow)
        and blow.warned >= skill.reaction
        and lots[(monster.id + view.tick - ticks(blow.warned)) % len(lots)] < skill.attention
        and view.distance(monster) < view.reach(monster) + monster.traits.reach
    ]
    return min(coming, key=lambda each: each[1], default=None)


def leave_lightning(view: View) -> complex | None:
    """The way off the mark, if the captain stands on it."""
    if (
        view.lightning is None
        or view.distance(view.lightning) > view.rules.weather.lightning_radius + 15
    ):
        return None
    away = view.here - view.lightning or 1
    return away / abs(away)


def defend(view: View, striker: Agent, wait: float, skill: Skill) -> Command | None:
    """None while there is still time for something else."""
    towards = (striker.position - view.here) or 1
    if not (view.shield and skill.blocks):
        if wait > DODGE_LEAD or not skill.tactics:
            return None
        away = towards * (1j if striker.traits.ranged else -1)
        return Command(move=away / abs(away), aim=towards, strike=abs(towards) < COUNTER_WITHIN)
    if skill.parries and wait > PARRY_LEAD:
        return None
    return Command(aim=towards, block=True)
