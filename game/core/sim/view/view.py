"""The view itself, and the questions that it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from game.core.mechanics.chance.wave import forecast
from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS, Sky, Warlord
from game.core.rules.cards import in_force
from game.core.rules.kinds import DEFENDER, MONSTER, VILLAGER
from game.core.sim.arrays import NOBODY, Bools, Floats, Ints, Vectors
from game.core.sim.clock import TICK
from game.core.sim.state.chronicle import Chronicle
from game.core.sim.state.records import Dawn, Gear, Loot
from game.core.sim.state.tables import SHOOT, STRIKE
from game.core.sim.state.world import Cause, Result
from game.core.sim.systems.captain import loot_near
from game.core.sim.terrain.arena import Arena
from game.core.sim.view.things import Agent, Blow, Day, Road, Shield

AT_HAND = 150  # monsters this near could be the next to strike
ARRIVED = 15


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
        # A ram hits hardest of all, but only ever the gate.
        rams = {
            name
            for name, role in self.rules.roles.items()
            if all(action.goal == "gate" for action in role.actions.values())
        }
        armed = np.array([x.attack > 0 and x.role not in rams for x in self.rules.kinds.values()])
        fighting: Bools = armed[columns["kind"]] & (columns["cornered"] | ~columns["fleeing"])
        rows = (self._side(MONSTER) & fighting).nonzero()[0]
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
        listed = zip(*(self._columns[name][rows].tolist() for name in AGENT_COLUMNS), strict=True)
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


AGENT_COLUMNS = (
    *("id", "kind", "position", "facing", "health", "max_health", "band", "fleeing"),
    *("staggered_until", "dread", "in_company", "target", "effect", "windup_tick", "strike_tick"),
)


def _place(thing: Agent | Shield | complex) -> complex:
    return thing.position if isinstance(thing, (Agent, Shield)) else complex(thing)
