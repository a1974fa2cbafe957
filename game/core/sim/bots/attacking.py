"""Choosing a monster to hunt, closing with it, and waiting when there is none."""

import cmath
import math
from collections import defaultdict

import numpy as np

from game.core.sim.arrays import Floats
from game.core.sim.bots.skill import Skill
from game.core.sim.commands import Command
from game.core.sim.view import Agent, View

# In pixels of walking.
RAM_URGENCY = 600
THIEF_URGENCY = 400  # of one with a shield, within THIEF_CHASE
THIEF_CHASE = 300
MAIN_URGENCY = 150  # of the strongest warband, when the company can take the other
ESCORT_URGENCY = 240  # of the monsters that make a signature
PURSUIT = 110  # of one that flees, if it would come back
LEADER_URGENCY = 40  # and an archer's
HEAVY_RELUCTANCE = 60
UPON_ME = 120  # a monster this near is fought, however far from the village

POST_SHARE = 0.7  # of its sally, out along the road
CLOSES_TO = 0.8  # of the sword's reach
SWINGS_EARLY = 6  # px
DASH_RESERVE = 1.6  # dashes' worth of stamina
DASH_BEYOND = 200  # px


def choose_quarry(view: View, skill: Skill) -> Agent | None:
    """The monster that presses most, for the walk that it costs."""
    pursues = skill.answers and view.rules.raids.returning
    monsters = [
        each
        for each in view.monsters
        if not each.fleeing or (pursues and view.distance(each) < PURSUIT)
    ]
    if not monsters:
        return None
    places = np.array([[monster.position] for monster in monsters])
    gaps: Floats = abs(places - view.villager_positions)
    to_village = gaps.min(axis=1, initial=view.arena.width).tolist()
    urgency = {kind: _urgency(view, skill, kind) for kind in {each.kind for each in monsters}}
    strength = defaultdict[int, float](float)
    for monster in monsters:
        strength[monster.warband] += monster.traits.strength
    strongest = max(strength, key=strength.__getitem__)

    best, least = None, math.inf
    for monster, away in zip(monsters, to_village, strict=True):
        to_me = view.distance(monster)
        cost = to_me + skill.judgement * away - urgency[monster.kind]
        robs = skill.answers and monster.carrying
        cost -= THIEF_URGENCY * (robs and to_me < THIEF_CHASE)
        cost -= MAIN_URGENCY * (skill.banner and monster.warband == strongest)
        if cost < least and (robs or to_me <= UPON_ME or away <= skill.sally):
            best, least = monster, cost
    return best


def _urgency(view: View, skill: Skill, kind: str) -> float:
    traits = view.rules.kinds[kind]
    urgency = 0.0
    if kind in view.warlord.escort:
        urgency += skill.answers * (RAM_URGENCY if traits.fearless else ESCORT_URGENCY)
    if traits.fearless and view.day == view.rules.match.days:
        urgency = RAM_URGENCY
    if skill.tactics:
        urgency += (
            LEADER_URGENCY * (traits.leader or traits.ranged) - HEAVY_RELUCTANCE * traits.heavy
        )
    return urgency


def attack(view: View, quarry: Agent, skill: Skill, rng: np.random.Generator) -> Command:
    gap, sword = view.distance(quarry), view.reach(quarry)
    rested = view.stamina > DASH_RESERVE * view.rules.captain.dash_cost
    return Command(
        move=view.towards(quarry) if gap > sword * CLOSES_TO else 0j,
        aim=(quarry.position - view.here) * cmath.exp(1j * rng.normal(0, skill.aim_error)),
        strike=gap < sword + SWINGS_EARLY and rng.random() < skill.keenness,
        dash=skill.tactics and rested and gap > DASH_BEYOND,
    )


def post(view: View, skill: Skill) -> complex:
    """Where to wait: on the nearest announced road, as far out as it likes to sally."""
    if not view.raids:
        return view.here
    here = view.here
    road = min(
        (raid.points for raid in view.raids), key=lambda road: min(abs(p - here) for p in road)
    )
    return next(point for point in road if abs(point - road[-1]) <= skill.sally * POST_SHARE)
