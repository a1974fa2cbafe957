"""The ladder exhibit: players of hidden skill, ranked by Elo and by wins minus losses."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from game.core.mechanics.rating import START, Logistic
from game.core.rules import Rules
from game.core.sim.arrays import Floats, Ints
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings, Pick
from game.core.sim.state.world import World, new_world
from game.core.sim.terrain.arena import Arena

SKILLS = np.linspace(START + 450, START - 450, 10)
"""Best first, so that a player's number is their true place."""
MATCH_TICKS = 2
SAMPLE_MATCHES, SAMPLES_KEPT = 10, 180
UPSETS = 10
OWN_LEVEL = 2  # places either way
PAIRINGS = ("Own level", "Anyone")


class Result(NamedTuple):
    winner: int
    loser: int
    expected: float
    gain: float


class Sample(NamedTuple):
    matches: int
    elo: float
    margin: float


@dataclass(eq=False)
class Ladder(Exhibit):
    title = "Ladder"
    idea = "Elo weighs whom you beat. Wins minus losses only counts."
    picture = "tier_gold"
    predict = "Ten players of hidden skill mostly meet their own level. Which table finds them out?"
    try_this = "Let it run. Then have the worst player beat the best ten times, and watch it heal."
    why = (
        "Against equals everyone wins about half, so a count of wins says little, and Elo passes "
        "points up the chain. Elo moves far on a surprise, and then forgets it. When anyone meets "
        "anyone, plain counting does just as well."
    )
    overlays = ()
    knobs = (
        Button("upsets", "Stage ten upsets"),
        Pick("pairing", "Who meets whom (starts afresh)", lambda rules: PAIRINGS),
        Pick("k", "K, the most that a match can move", lambda rules: (10, 25, 60)),
    )

    settings: dict[str, Any] = field(default_factory=lambda: {"pairing": PAIRINGS[0], "k": 25})
    names: list[str] = field(default_factory=list)
    ratings: Floats = field(default_factory=lambda: np.full(len(SKILLS), START))
    margins: Ints = field(default_factory=lambda: np.zeros(len(SKILLS), np.int64))
    """Wins minus losses."""
    matches: int = 0
    latest: Result | None = None
    samples: list[Sample] = field(default_factory=list)
    upset_at: int | None = None

    def build(self, rules: Rules, seed: int) -> World:
        world = new_world(rules, Arena("Ladder", 400, 400), seed)
        world.forced_weather = "cloudy"
        names = world.random.spawns.permutation(rules.guards.names)
        self.names = np.resize(names, len(SKILLS)).tolist()
        return world

    def script(self, world: World) -> None:
        if world.tick % MATCH_TICKS:
            return
        rng = world.random.blows
        one = int(rng.integers(len(SKILLS)))
        apart = abs(np.arange(len(SKILLS)) - one)
        farthest = OWN_LEVEL if self.settings["pairing"] == PAIRINGS[0] else len(SKILLS)
        other = int(rng.choice(((apart > 0) & (apart <= farthest)).nonzero()[0]))
        won = rng.random() < Logistic().expected(SKILLS[one], SKILLS[other])
        self._record(*((one, other) if won else (other, one)))

    def react(self, world: World, cue: str) -> None:
        if cue == "pairing":
            vars(self).update(vars(Ladder(self.name, self.settings, self.names)))  # afresh
        elif cue == "upsets":
            self.upset_at = self.matches
            for _ in range(UPSETS):
                self._record(len(SKILLS) - 1, 0)

    def _record(self, winner: int, loser: int) -> None:
        rule, (before, other) = Logistic(self.settings["k"]), self.ratings[[winner, loser]]
        self.ratings[[winner, loser]] = rule.update(before, other, score=1)
        self.margins[[winner, loser]] += (1, -1)
        gain = float(self.ratings[winner] - before)
        self.latest = Result(winner, loser, rule.expected(before, other), gain)
        self.matches += 1
        if self.matches % SAMPLE_MATCHES == 0:
            shares = agreement(self.ratings), agreement(self.margins)
            self.samples = [*self.samples[1 - SAMPLES_KEPT :], Sample(self.matches, *shares)]

    def findings(self, world: World) -> Findings:
        return [
            (f"After {self.matches:,} matches", "Pairs in order"),
            ("Elo", f"{agreement(self.ratings):.0%}"),
            ("Wins minus losses", f"{agreement(self.margins):.0%}"),
        ]


def agreement(scores: Floats | Ints) -> float:
    """The share of pairs that the scores put in their true order. A tie counts as half."""
    better, worse = np.triu_indices(len(scores), 1)
    return float(np.mean(np.sign(scores[better] - scores[worse]) + 1) / 2)
