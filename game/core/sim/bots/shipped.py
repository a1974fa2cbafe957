"""The game's own bots. A subclass can change `skill`, or any of the methods."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from game.core.sim.bots import attacking, banner, council, defending, moves, shields
from game.core.sim.bots.skill import Skill
from game.core.sim.commands import Command
from game.core.sim.view import Agent, View

PLAN_TICKS = 60  # the banner is thought about once a second


class Idle:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

    def __call__(self, view: View) -> Command:
        return Command()


class Novice(Idle):
    """Answers the blow that is coming, if any; else hunts the most pressing monster."""

    skill = Skill(
        reaction=0.36, attention=0.72, aim_error=0.4, keenness=0.4, sally=420, judgement=0.3
    )

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__(rng)
        self.lots = rng.random(997).tolist()

    def __call__(self, view: View) -> Command:
        quarry, skill = self.choose_quarry(view), self.skill
        command, levers = self.fight(view, quarry), dict[str, Any]()
        if skill.tactics and (way := defending.leave_lightning(view)):
            levers["move"] = way
        if skill.moves and (aim := moves.aim_move(view, skill)):
            levers |= {"use_shield": True, "aim": aim}
        if skill.banner and view.tick % PLAN_TICKS == 0:
            levers["banner_at"] = self.banner_place(view, quarry)
        if view.offer:
            levers["choose"] = self.choose_card(view)
        return replace(command, **levers) if levers else command

    def fight(self, view: View, quarry: Agent | None) -> Command:
        if defence := self.defend(view):
            return defence
        gap = view.distance(quarry) if quarry else math.inf
        if fetch := shields.fetch_shield(view, self.skill, gap):
            return fetch
        if quarry is None:
            return Command(move=view.towards(self.post(view)))
        return attacking.attack(view, quarry, self.skill, self.rng)

    def banner_place(self, view: View, quarry: Agent | None) -> complex | None:
        return banner.banner_place(view, self.skill, quarry)

    def choose_card(self, view: View) -> int | None:
        return council.best_card(view) if self.skill.cards else 0

    def defend(self, view: View) -> Command | None:
        blow = defending.next_blow(view, self.skill, self.lots)
        return blow and defending.defend(view, *blow, self.skill)

    def choose_quarry(self, view: View) -> Agent | None:
        return attacking.choose_quarry(view, self.skill)

    def post(self, view: View) -> complex:
        return attacking.post(view, self.skill)


class Veteran(Novice):
    skill = replace(
        Novice.skill,
        reaction=0.28,
        attention=0.85,
        aim_error=0.22,
        keenness=0.7,
        sally=900,
        tactics=True,
        banner=True,
        moves=True,
        weather=True,
        cards=True,
        answers=True,
    )


class Expert(Veteran):
    skill = replace(
        Veteran.skill,
        reaction=0.2,
        attention=0.97,
        aim_error=0.1,
        keenness=1,
        judgement=0.7,
        parries=True,
    )
