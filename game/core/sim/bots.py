"""Bots that drive the captain through Command, from what is on the screen and no sooner than a
person could react to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from game.core.sim.arrays import NOBODY, Ints, as_xy, from_xy
from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.state.records import Gear
from game.core.sim.state.tables import MONSTER, VILLAGER
from game.core.sim.state.world import World
from game.core.sim.systems.blows import reach
from game.core.sim.systems.captain import loot_in_reach
from game.core.sim.systems.harm import hits_left

Bot = Callable[[World], Command]

GLANCE_TICKS = 6  # a bot's hands change ten times a second
PATH_TICKS = 18
LAPSES = 997  # lots drawn once, so that a warning is noticed, or missed, at every glance

# Choosing a quarry, in pixels of walking.
RAM_URGENCY = 600
LEADER_URGENCY = 40  # and an archer's
OGRE_RELUCTANCE = 60
UPON_ME = 120  # a monster this near is fought, however far from the village
POST_SHARE = 0.7  # of its sally, out along the road

# Attacking.
CLOSES_TO = 0.8  # of the sword's reach
SWINGS_EARLY = 6  # px
DASH_RESERVE = 1.6  # dashes' worth of stamina
DASH_BEYOND = 200  # px
BANNER_APART, BANNER_FIGHT = 300, 150  # px from the last banner, and from the quarry
VILLAGE_RADIUS, VILLAGE_FOLK = 250, 3

# Defending.
DODGE_LEAD, PARRY_LEAD = ticks(0.55), ticks(0.2)  # before the blow arrives
RIPOSTE_WITHIN = 60  # px

# Fetching a shield, and walking.
WORTH_A_SWAP = 1.5  # times the hits of the one in hand
SHORT_FETCH, LONGEST_FETCH = 40, 300  # px
ARRIVED, CORNER_PASSED = 15, 10  # px


@dataclass(frozen=True)
class Skill:
    reaction: float  # seconds from a warning to answering it
    attention: float  # the share of warnings that it notices
    aim_error: float  # radians
    keenness: float  # the share of its chances to strike that it takes
    sally: float  # how far from a villager it goes to meet monsters
    judgement: float  # how much a monster's nearness to villagers counts against its own
    parries: bool = False
    dodges: bool = False
    tactics: bool = False  # dashes, plants the banner, and weighs shields and chiefs


class Captaincy:
    """Answers the blow that is coming, if any; else hunts the most pressing monster."""

    def __init__(self, skill: Skill, seed: int) -> None:
        self.skill = skill
        self.rng = np.random.default_rng([seed, 1])
        self.lapses = self.rng.random(LAPSES)
        self.command = Command()
        self.route: list[complex] = []
        self.routed_tick = -PATH_TICKS

    def __call__(self, world: World) -> Command:
        if world.captain.row == NOBODY:
            return Command()
        if world.tick % GLANCE_TICKS:
            return self.command
        command = self.decide(world, complex(world.agents.position[world.captain.row]))
        self.command = Command(command.move, command.aim, command.strike, command.block)
        return command

    def decide(self, world: World, here: complex) -> Command:
        agents = world.agents
        monsters = (agents.alive & (agents.side == MONSTER)).nonzero()[0]
        defence = self.defend(world, here, monsters) if monsters.size else None
        if defence:
            return defence
        quarry = self.choose_quarry(world, here, monsters[~agents.fleeing[monsters]])
        gap = np.inf if quarry == NOBODY else abs(agents.position[quarry] - here)
        fetch = self._fetch_shield(world, here, gap)
        if fetch:
            return fetch
        if quarry == NOBODY:
            return Command(move=self.towards(world, here, self.post(world)))
        return self._attack(world, here, quarry)

    def choose_quarry(self, world: World, here: complex, monsters: Ints) -> int:
        agents, kinds, skill = world.agents, world.tables.kinds, self.skill
        if not monsters.size:
            return NOBODY
        position, kind = agents.position[monsters], agents.kind[monsters]
        villagers = agents.position[agents.alive & (agents.side == VILLAGER)]
        to_village = abs(position[:, None] - villagers).min(axis=1, initial=world.arena.width)
        to_me = abs(position - here)
        cost = to_me + skill.judgement * to_village - RAM_URGENCY * kinds.fearless[kind]
        if skill.tactics:
            urgent = kinds.leader[kind] | kinds.ranged[kind]
            cost -= LEADER_URGENCY * urgent - OGRE_RELUCTANCE * kinds.heavy[kind]
        cost[(to_village > skill.sally) & (to_me > UPON_ME)] = np.inf
        return int(monsters[cost.argmin()]) if cost.min() < np.inf else NOBODY

    def post(self, world: World) -> complex:
        """Where to wait: on an announced road, as far out as it likes to sally."""
        if world.plan is None:
            return complex(world.agents.position[world.captain.row])
        roads = world.terrain.roads[sorted(world.plan.roads)]
        here = world.agents.position[world.captain.row]
        road = roads[abs(roads - here).min(axis=1).argmin()]
        return complex(road[(abs(road - road[-1]) <= self.skill.sally * POST_SHARE).argmax()])

    def _attack(self, world: World, here: complex, quarry: int) -> Command:
        agents, skill, row = world.agents, self.skill, world.captain.row
        there = complex(agents.position[quarry])
        gap, sword = abs(there - here), float(reach(world, row, np.array([quarry]))[0])
        aim = (there - here) * np.exp(1j * self.rng.normal(0, skill.aim_error))
        move = self.towards(world, here, there) if gap > sword * CLOSES_TO else 0j
        rested = world.captain.stamina > DASH_RESERVE * world.rules.captain.dash_cost
        return Command(
            move=move,
            aim=complex(aim),
            strike=gap < sword + SWINGS_EARLY and self.rng.random() < skill.keenness,
            dash=skill.tactics and rested and gap > DASH_BEYOND,
            banner=skill.tactics and gap < BANNER_FIGHT and _wants_banner(world, here),
        )

    def defend(self, world: World, here: complex, monsters: Ints) -> Command | None:
        """Blocks or sidesteps the next blow or arrow that it has noticed."""
        agents, kinds, skill = world.agents, world.tables.kinds, self.skill
        blow = self._next_blow(world, here, monsters)
        if blow is None:
            return None
        striker, wait = blow
        towards, kind = complex(agents.position[striker] - here) or 1, agents.kind[striker]
        better_dodged = skill.dodges and (kinds.heavy[kind] or kinds.ranged[kind])
        if world.captain.gear is None or better_dodged:
            if wait > DODGE_LEAD or not skill.dodges:
                return None
            away = towards * (1j if kinds.ranged[kind] else -1)
            return Command(move=away / abs(away), aim=towards, strike=abs(towards) < RIPOSTE_WITHIN)
        if skill.parries and wait > PARRY_LEAD:
            return None
        return Command(aim=towards, block=True)

    def _next_blow(self, world: World, here: complex, monsters: Ints) -> tuple[int, float] | None:
        """The striker's row, and the ticks until the blow arrives."""
        agents, kinds, skill, row = world.agents, world.tables.kinds, self.skill, world.captain.row
        announced = agents.windup_tick[monsters]
        arrives = agents.strike_tick[monsters]
        aimed = (agents.target[monsters] == row) & (announced + ticks(skill.reaction) <= world.tick)
        if not aimed.any():
            return None
        gap = abs(agents.position[monsters] - here)
        ranged = kinds.ranged[agents.kind[monsters]]
        arrives = arrives + ranged * gap * (ticks(1) / world.rules.combat.arrow_speed)
        noticed = self.lapses[(agents.id[monsters] + announced) % LAPSES] < skill.attention
        near = gap < reach(world, row, monsters) + kinds.reach[agents.kind[monsters]]
        coming = (aimed & noticed & near & (arrives >= world.tick)).nonzero()[0]
        if not coming.size:
            return None
        first = coming[arrives[coming].argmin()]
        return monsters[first], arrives[first] - world.tick

    def _fetch_shield(self, world: World, here: complex, quarry_gap: float) -> Command | None:
        gear = world.captain.gear
        if not world.loot or (gear and not self.skill.tactics):
            return None
        held = WORTH_A_SWAP * _worth(world, gear) if gear else 0
        better = [loot for loot in world.loot if _worth(world, loot.gear) > held]
        loot = min(better, key=lambda loot: abs(loot.at - here), default=None)
        if loot is None or abs(loot.at - here) > min(quarry_gap / 2 + SHORT_FETCH, LONGEST_FETCH):
            return None
        return Command(move=self.towards(world, here, loot.at), take=loot_in_reach(world) is loot)

    def towards(self, world: World, here: complex, there: complex) -> complex:
        """The way to walk, round any walls."""
        if abs(there - here) < ARRIVED:
            return 0j
        if world.tick - self.routed_tick >= PATH_TICKS:
            self.routed_tick, self.route = world.tick, _corners(world, here, there)
        while self.route and abs(self.route[0] - here) < CORNER_PASSED:
            self.route.pop(0)
        way = (self.route[0] if self.route else there) - here
        return way / abs(way)


def _wants_banner(world: World, here: complex) -> bool:
    """Among villagers, and not where the banner already stands."""
    if world.banner and abs(world.banner.at - here) <= BANNER_APART:
        return False
    villagers = world.agents.position[world.agents.side == VILLAGER]
    return bool(np.count_nonzero(abs(villagers - here) < VILLAGE_RADIUS) >= VILLAGE_FOLK)


def _corners(world: World, here: complex, there: complex) -> list[complex]:
    body = int(world.agents.body[world.captain.row])
    navigator, ends = world.terrain.navigators[body], np.array([here, there])
    if navigator.sees(as_xy(ends[:1]), as_xy(ends[1:]))[0]:
        return []
    path = navigator.path(*as_xy(world.terrain.nearest_free(ends, body)))
    return [] if path is None else list(from_xy(path)[1:-1])


def _worth(world: World, gear: Gear) -> float:
    """Hits left, averaged over the kinds of monster."""
    monsters = (world.tables.kinds.side == MONSTER).nonzero()[0].tolist()
    return sum(hits_left(world, gear, kind) for kind in monsters) / max(len(monsters), 1)


NOVICE = Skill(reaction=0.36, attention=0.72, aim_error=0.4, keenness=0.4, sally=420, judgement=0.3)
VETERAN = replace(
    NOVICE, reaction=0.28, attention=0.85, aim_error=0.22, keenness=0.7, sally=900, tactics=True
)
EXPERT = replace(
    VETERAN,
    reaction=0.2,
    attention=0.97,
    aim_error=0.1,
    keenness=1,
    judgement=0.7,
    parries=True,
    dodges=True,
)

BOTS: dict[str, Callable[[int], Bot]] = {
    "idle": lambda seed: lambda world: Command(),
    "novice": partial(Captaincy, NOVICE),
    "veteran": partial(Captaincy, VETERAN),
    "expert": partial(Captaincy, EXPERT),
}
"""Each makes a bot from a seed."""
