"""All that a player may know at one moment, in a player's terms. The HUD and the bots read it.

It holds no secret and no way back to the world, and nothing in it can be changed. Positions and
directions are complex numbers, x + iy, in pixels; times are seconds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from game.core.mechanics.chance.wave import forecast
from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS, Sky, Warlord
from game.core.rules.cards import in_force
from game.core.rules.kinds import BLOWS, DEFENDER, MONSTER, VILLAGER, Kind
from game.core.sim.arrays import NOBODY, Bools, Floats, Ints, Vectors, as_xy, from_xy
from game.core.sim.clock import TICK
from game.core.sim.match import Match
from game.core.sim.state.chronicle import Chronicle
from game.core.sim.state.records import Dawn, Gear, Loot
from game.core.sim.state.tables import SHOOT, STRIKE
from game.core.sim.state.world import Cause, Result, World
from game.core.sim.systems.captain import loot_near, shields_about
from game.core.sim.systems.combat.shield_moves import can_use
from game.core.sim.terrain.arena import Arena
from game.core.sim.terrain.terrain import Terrain

AT_HAND = 150  # monsters this near could be the next to strike
ARRIVED, CORNER_PASSED = 15, 10


class Blow(NamedTuple):
    """A blow or an arrow that is on its way to the captain."""

    warned: float
    """How long ago it was announced."""
    lands_in: float


class Agent(NamedTuple):
    id: int
    kind: str
    traits: Kind
    """Its kind's rules, such as `traits.speed` and `traits.leader`."""
    position: complex
    facing: complex
    health: float
    max_health: float
    radius: float
    warband: int
    fleeing: bool
    staggered: bool
    dread: float
    in_company: bool
    carrying: bool
    """It is running off with a shield."""
    blow: Blow | None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id} at {self.position:.0f}, health {self.health:.0f}>"


class Shield(NamedTuple):
    name: str
    durability: int
    full: int
    """Its durability when it was new."""
    position: complex
    planted: bool
    move: str
    """Its move's name, or "none"."""
    price: int
    """What the move costs in today's weather."""
    gear: Gear

    @property
    def after_move(self) -> Shield:
        """As it would be with the price paid, which never takes the last point."""
        if self.move == "none" or self.durability <= self.price:
            return self
        return self._replace(
            durability=self.durability - self.price, gear=self.gear.spending(self.price)
        )

    def __repr__(self) -> str:
        return f"<{self.name} shield at {self.position:.0f}, durability {self.durability}>"


class Road(NamedTuple):
    name: str
    points: tuple[complex, ...]
    """In even strides, from the lair's end to the village's."""

    def __repr__(self) -> str:
        return f"<{self.name} road from {self.points[0]:.0f} to {self.points[-1]:.0f}>"


class Day(NamedTuple):
    number: int
    weather: str
    villagers: int
    """Those alive at its end, or now."""
    lost: int
    fled: int
    routs: int


@dataclass(frozen=True, eq=False)
class View:
    rules: Rules
    arena: Arena
    warlord: Warlord
    tick: int
    day: int
    time_of_day: float
    """From 0 at dawn to 1 at dusk."""
    since_dawn: float
    weather: str
    stamina: float
    can_use_shield: bool
    move: str | None
    """The shield move that is under way."""
    next_blow: str
    """What the sword's next hit will be: "glancing", "solid" or "critical"."""
    banner: complex | None
    carrying_banner: bool
    banner_wait: float
    """Until the banner can be planted again, once it has been torn down."""
    offer: tuple[str, ...]
    """The cards that `choose` picks from, as keys of `rules.council.cards`."""
    offers_waiting: int
    hand: tuple[str, ...]
    active_cards: tuple[str, ...]
    """The cards and boons now in force, as keys of `rules.council.everything`."""
    lightning: complex | None
    """Where a bolt is about to fall."""
    raids: tuple[Road, ...]
    """Today's roads, in the arena's order, which does not give the main raid away."""
    tally: frozendict[str, int]
    """How many of each happening there have been."""
    result: Result | None
    cause: Cause | None
    plundered: int
    """How many shields have been carried off for good."""
    chronicle: Chronicle
    _held: Gear | None
    _lying: tuple[Loot, ...]
    _about: tuple[Loot, ...]
    _terms: tuple[Rules, str]
    _carriers: tuple[int, ...]
    _wave: tuple[float, int] | None
    _dawns: tuple[Dawn, ...]
    _columns: frozendict[str, Any]
    _radii: tuple[float, ...]
    _rows: tuple[int, int]
    _next_corner: Callable[[complex, complex], complex]

    def __repr__(self) -> str:
        """Short, as are those of its parts, since a bot's writer prints ten a second."""
        return (
            f"<View of day {self.day}, tick {self.tick}: {self.captain}, "
            f"{len(self.monsters)} monsters, {self.villagers_alive} villagers>"
        )

    # Agents are made when first asked for, so that a view of ten thousand costs little.

    @cached_property
    def captain(self) -> Agent | None:
        return self._agent(self._rows[0])

    @cached_property
    def gate(self) -> Agent | None:
        return self._agent(self._rows[1])

    @cached_property
    def monsters(self) -> tuple[Agent, ...]:
        return self._agents(self._side(MONSTER).nonzero()[0])

    @cached_property
    def guards(self) -> tuple[Agent, ...]:
        roster = self.rules.roster
        defenders = self._agents(self._side(DEFENDER).nonzero()[0])
        return tuple(x for x in defenders if x.kind not in (roster.captain, roster.planted_shield))

    @cached_property
    def villagers(self) -> tuple[Agent, ...]:
        return self._agents(self._side(VILLAGER).nonzero()[0])

    @cached_property
    def shield(self) -> Shield | None:
        return self._held and self._shield(self._held, self.here, planted=False)

    @cached_property
    def dropped_shields(self) -> tuple[Shield, ...]:
        """Those on the ground, and any that stands planted."""
        return tuple(self._shield(*loot, loot not in self._lying) for loot in self._about)

    @property
    def shield_in_reach(self) -> Shield | None:
        """The one that `take` would pick up."""
        loot = self.captain and loot_near(self._about, self.here, self.rules)
        return loot and self.dropped_shields[self._about.index(loot)]

    @property
    def villager_positions(self) -> Vectors:
        """As one array, for sums over all of them."""
        positions: Vectors = self._columns["position"][self._side(VILLAGER)]
        return positions

    @property
    def villagers_alive(self) -> int:
        return int(np.count_nonzero(self._side(VILLAGER)))

    @cached_property
    def here(self) -> complex:
        """The captain's position; with no captain, the middle of the arena."""
        if self._rows[0] == NOBODY:
            return complex(self.arena.width, self.arena.height) / 2
        return complex(self._columns["position"][self._rows[0]])

    def distance(self, thing: Agent | Shield | complex) -> float:
        """From the captain, in a straight line."""
        return abs(_place(thing) - self.here)

    def towards(self, thing: Agent | Shield | complex) -> complex:
        """The `move` that walks there by the shortest way round the walls; 0 once there."""
        if self.distance(thing) < ARRIVED:
            return 0j
        way = self._next_corner(self.here, _place(thing)) - self.here
        return way / (abs(way) or 1)

    def reach(self, monster: Agent) -> float:
        """The distance at which the captain's sword hits it."""
        me = self.captain
        return me.traits.reach + me.radius + monster.radius if me else 0

    def hits_left(self, shield: Shield, kind: str) -> int:
        """How many blows of that kind the shield stops, the one that breaks it included."""
        return shield.gear.hits_left(self.rules.kinds[kind].attack, self.rules.combat)

    @cached_property
    def threat(self) -> str | None:
        """The kind to count hits against: the hardest hitter at hand, or else the nearest."""
        columns = self._columns
        rows = (self._side(MONSTER) & (columns["cornered"] | ~columns["fleeing"])).nonzero()[0]
        if not rows.size or self._rows[0] == NOBODY:
            return None
        distance = abs(columns["position"][rows] - self.here)
        at_hand = (distance < AT_HAND) | (columns["target"][rows] == self._rows[0])
        names: list[str] = list(self.rules.kinds)
        kinds: set[int] = set(
            columns["kind"][rows[at_hand if at_hand.any() else [distance.argmin()]]].tolist()
        )
        return max((names[kind] for kind in kinds), key=lambda name: self.rules.kinds[name].attack)

    @cached_property
    def forecast(self) -> tuple[frozendict[str, float], ...]:
        """For tomorrow and the day after, the chance of each weather."""
        days = self.outlook(self.rules, 2).tolist()
        return tuple(frozendict(zip(WEATHERS, day, strict=True)) for day in days)

    def outlook(self, rules: Rules, days: int) -> Floats:
        """(days, weathers): the forecast as it would be under other rules, such as a card's."""
        if self._wave is None:  # the sandbox holds the sky
            return np.tile([float(name == self.weather) for name in WEATHERS], (days, 1))
        (value, direction), sky = self._wave, rules.weather
        value = float(np.interp(value, self.rules.weather.edges, sky.edges))
        return forecast(tuple(sky.edges), sky.step, sky.push, value, direction, days)

    def without_and_with(self, card: str) -> tuple[Rules, Rules]:
        """The rules as they stand, but for one key of `rules.council.everything`."""
        others = [key for key in self.active_cards if key != card]
        return in_force(*self._terms, others), in_force(*self._terms, [*others, card])

    @cached_property
    def sky(self) -> Sky:
        """What today's weather does."""
        return self.rules.weather.sky(self.weather)

    @property
    def days(self) -> tuple[Day, ...]:
        """The story so far, as far back as a hundred days."""
        now = Dawn(self.weather, self.villagers_alive, self.tally["retreat"], self.tally["rout"])
        return tuple(
            Day(
                number,
                a.weather,
                b.villagers,
                a.villagers - b.villagers,
                b.retreats - a.retreats,
                b.routs - a.routs,
            )
            for number, (a, b) in enumerate(
                pairwise((*self._dawns, now)), self.day + 1 - len(self._dawns)
            )
        )

    @property
    def company(self) -> int:
        """How many guards stand under the banner."""
        return int(np.count_nonzero(self._columns["in_company"] & self._columns["alive"]))

    @property
    def company_worth(self) -> float:
        """How many fighters each of them counts as today."""
        return self.rules.company.worth * self.sky.company_worth

    @property
    def cries_for_help(self) -> bool:
        return bool(self._columns["crying"].any())

    def _shield(self, gear: Gear, at: complex, planted: bool) -> Shield:
        made, left = self.rules.shields[gear.name], int(gear.shield.durability)
        price = made.price_under(self.sky.move_price)
        return Shield(gear.name, left, made.durability, at, planted, made.move, price, gear)

    def _side(self, side: int) -> Bools:
        living: Bools = self._columns["alive"] & (self._columns["side"] == side)
        return living

    def _agent(self, row: int) -> Agent | None:
        return None if row == NOBODY else self._agents(slice(row, row + 1))[0]

    def _agents(self, rows: Ints | slice) -> tuple[Agent, ...]:
        names, traits = list(self.rules.kinds), list(self.rules.kinds.values())
        listed = zip(*(self._columns[name][rows].tolist() for name in _AGENT_COLUMNS), strict=True)
        return tuple(
            Agent(
                key,
                names[kind],
                traits[kind],
                at,
                facing,
                health,
                most,
                self._radii[kind],
                band,
                fleeing,
                dazed > self.tick,
                dread,
                in_company,
                key in self._carriers,
                self._blow(at, *aim) if target == self._rows[0] != NOBODY else None,
            )
            for key, kind, at, facing, health, most, band, fleeing, dazed, *rest in listed
            for dread, in_company, target, *aim in [rest]
        )

    def _blow(self, at: complex, effect: int, windup: int, strike: int) -> Blow | None:
        flight = abs(at - self.here) / self.rules.combat.arrow_speed if effect == SHOOT else 0
        lands_in = (strike - self.tick) * TICK + flight
        coming = lands_in >= 0 and effect in (STRIKE, SHOOT)
        return Blow((self.tick - windup) * TICK, lands_in) if coming else None


_AGENT_COLUMNS = (
    *("id", "kind", "position", "facing", "health", "max_health", "band", "fleeing"),
    *("staggered_until", "dread", "in_company", "target", "effect", "windup_tick", "strike_tick"),
)
_PUBLIC_COLUMNS = (*_AGENT_COLUMNS, "alive", "side", "cornered", "crying")


def view_of(world: World) -> View:
    agents, captain, rules = world.agents, world.captain, world.rules
    # Arrays over bytes are copies that can never be written to.
    columns = {name: getattr(agents, name) for name in _PUBLIC_COLUMNS}
    frozen = {name: np.frombuffer(each.tobytes(), each.dtype) for name, each in columns.items()}
    body = world.tables.kinds.body[world.tables.kinds.captain.argmax()]

    since_dawn, wave = world.tick - world.dawn_tick, world.weather_wave.wave
    return View(
        rules=rules,
        arena=world.arena,
        warlord=rules.warlords[world.warlord],
        tick=world.tick,
        day=world.day,
        time_of_day=min(since_dawn / (world.dusk_tick - world.dawn_tick), 1),
        since_dawn=since_dawn * TICK,
        weather=world.weather,
        stamina=captain.stamina,
        _held=captain.gear,
        _lying=tuple(world.loot),
        _about=tuple(shields_about(world)),
        banner=world.banner and world.banner.at,
        carrying_banner=bool(world.banner and world.banner.carried),
        banner_wait=max(captain.banner_ready_tick - world.tick, 0) * TICK,
        can_use_shield=can_use(world),
        move=captain.move if world.tick <= captain.move_until else None,
        next_blow=BLOWS[world.criticals.wave.band],
        offer=next(iter(world.council.offers), ()),
        offers_waiting=len(world.council.offers),
        hand=tuple(world.council.hand),
        active_cards=world.council.active,
        _terms=(world.base_rules, world.warlord),
        _carriers=tuple(world.carried),
        _wave=None if world.forced_weather else (wave.value, wave.direction),
        lightning=world.bolt and world.bolt.at,
        raids=tuple(
            Road(world.arena.roads[road].name, tuple(world.terrain.roads[road].tolist()))
            for road in sorted(set(world.plan.roads if world.plan else ()))
        ),
        tally=frozendict(world.tally),
        result=world.result,
        cause=world.cause,
        plundered=world.plundered,
        chronicle=world.mode.chronicle if isinstance(world.mode, Match) else Chronicle(),
        _dawns=tuple(world.dawns),
        _columns=frozendict(frozen),
        _radii=tuple(world.tables.kinds.radius.tolist()),
        _rows=(captain.row, world.gate_row),
        _next_corner=partial(_next_corner, world.terrain, body),
    )


def _place(thing: Agent | Shield | complex) -> complex:
    return thing.position if isinstance(thing, (Agent, Shield)) else complex(thing)


def _next_corner(terrain: Terrain, body: int, here: complex, there: complex) -> complex:
    navigator, ends = terrain.navigators[body], np.array([here, there])
    path = navigator.path(*as_xy(ends))
    if path is None:  # an end may only be too near a wall for this body
        path = navigator.path(*as_xy(terrain.nearest_free(ends, body)))
    corners: list[complex] = [] if path is None else from_xy(path[1:-1]).tolist()
    return next((corner for corner in corners if abs(corner - here) > CORNER_PASSED), there)
