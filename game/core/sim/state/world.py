"""The whole state of a game. Systems change it; everything else only reads it."""

import copy
import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from game.core.mechanics.chance import Deck, Dice, Wave
from game.core.mechanics.checks import whole
from game.core.mechanics.shield import Shield
from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS, Sky
from game.core.rules.fields import require_known
from game.core.sim.arrays import NOBODY, Bools, Floats, Ints, Vectors
from game.core.sim.clock import ticks
from game.core.sim.events import Event, Happening
from game.core.sim.state.agents import Agents, Arrows
from game.core.sim.state.records import (
    WAVE_MEMORY,
    Banner,
    Bolt,
    Captain,
    Contacts,
    Gear,
    Loot,
    Streams,
    TracedWave,
    Warband,
)
from game.core.sim.state.tables import LAYERS, Tables
from game.core.sim.state.trace import Trace
from game.core.sim.terrain.arena import Arena
from game.core.sim.terrain.terrain import TerrainRules, terrain_of
from game.core.sim.three_roads import Plan

Result = Literal["win", "draw", "loss"]


class World:
    """An empty arena on the first morning. `match.new_match` makes one that is ready to play."""

    def __init__(self, rules: Rules, arena: Arena, seed: int, warlord: str | None = None) -> None:
        if warlord is not None:
            require_known("warlord", [warlord], list(rules.warlords))
        self.seed = whole("seed", seed, 0)
        self.rules = rules
        self.tables = Tables(rules)
        self.terrain = terrain_of(arena, TerrainRules.of(rules))
        self.random = Streams(*np.random.default_rng(seed).spawn(len(Streams._fields)))
        self.director: Callable[[World], None] | None = None
        """Runs last in each tick: the match's raids and result, or an exhibit's script."""

        self.tick = 0
        self.day = 1
        self.dawn_tick = 0
        self.result: Result | None = None
        self.deaths_judged = 0

        self.agents = Agents()
        self.arrows = Arrows()
        self.next_id = 0
        self.guards_named = 0
        self.gate_row = NOBODY
        self.captain = Captain(rules.captain.stamina, self.new_gear(rules.captain.shield))
        self.contacts = Contacts(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
        self.warbands: dict[int, Warband] = {}
        self.influence: Floats = np.zeros((len(self.terrain.centres), len(LAYERS)), np.float32)
        """(cells, LAYERS); replaced whole at each thought."""
        self.banner: Banner | None = None
        self.bolt: Bolt | None = None

        self.warlord = warlord or next(iter(rules.warlords))
        self.plan: Plan | None = None
        self.loot: list[Loot] = []
        self.loot_due = False
        self.raid_deck = self.new_raid_deck()
        self.loot_deck = self.new_loot_deck()
        self.criticals = self.new_criticals()
        self.weather_wave = self.new_weather_wave()
        self.forced_weather: str | None = None
        self.past_weather: deque[str] = deque(maxlen=WAVE_MEMORY)

        self.events: list[Event] = []
        self.tally: Counter[str] = Counter()
        """How many of each happening there have been."""
        self.rolls: defaultdict[str, Counter[int]] = defaultdict(Counter)
        """For each dice notation, how often each total has come up."""
        self.trace = Trace()

    def new_gear(self, name: str) -> Gear:
        kind = self.rules.shields[name]
        return Gear(name, Shield(guard=kind.guard, durability=kind.durability))

    def new_raid_deck(self) -> Deck[str]:
        return Deck(self.rules.warlords[self.warlord].deck, self.random.raids)

    def new_loot_deck(self) -> Deck[str]:
        cards = [name for name, kind in self.rules.shields.items() for _ in range(kind.cards)]
        return Deck(cards, self.random.loot)

    def new_criticals(self) -> TracedWave:
        rules = self.rules.criticals
        return TracedWave(Wave(rules.edges, rules.step, self.random.criticals))

    def new_weather_wave(self) -> TracedWave:
        rules, rng = self.rules.weather, self.random.weather
        traced = TracedWave(Wave(rules.edges, rules.step, rng))
        traced.values.append(traced.wave.value)
        for _ in range(rng.integers(rules.warm_up + 1)):
            traced.advance()
        return traced

    @property
    def arena(self) -> Arena:
        return self.terrain.arena

    @property
    def weather(self) -> str:
        return self.forced_weather or WEATHERS[self.weather_wave.wave.band]

    @property
    def sky(self) -> Sky:
        return self.rules.weather.sky(self.weather)

    @property
    def dusk_tick(self) -> int:
        match = self.rules.match
        last = self.day == match.days
        return self.dawn_tick + ticks(match.last_day_seconds if last else match.day_seconds)

    @property
    def blows_struck(self) -> bool:
        return self.tally[Happening.HIT] + self.tally[Happening.BLOCK] > 0

    def finish(self, result: Result) -> None:
        if self.result is None:
            self.result = result
            self.report_at(Happening.END)

    def living(self, kind: str) -> Bools:
        is_kind: Bools = self.agents.kind == self.tables.kinds.names.index(kind)
        return is_kind & self.agents.alive

    def count(self, kind: str) -> int:
        return int(np.count_nonzero(self.living(kind)))

    def name_of(self, row: int) -> str:
        """A guard's own name, or else the agent's kind."""
        names, place = self.rules.guards.names, self.agents.name[row]
        kind = self.tables.kinds.names[self.agents.kind[row]]
        return str(names[place % len(names)] if place >= 0 else kind.replace("_", " "))

    def roll(self, dice: Dice, count: int, rng: np.random.Generator) -> Ints:
        totals = np.asarray(dice.roll(rng, count))
        self.rolls[str(dice)].update(totals.tolist())
        return totals

    def report(
        self,
        what: Happening,
        rows: ArrayLike,
        amount: ArrayLike = 0,
        direction: Vectors | None = None,
    ) -> None:
        """Adds an event for the agents in `rows`, if there are any."""
        agents, rows = self.agents, np.asarray(rows, np.int64)
        if rows.size:
            at, ids, kinds = agents.position[rows], agents.id[rows], agents.kind[rows]
            direction = agents.facing[rows] if direction is None else direction
            self._add(Event(what, at, ids, kinds, direction, np.full(len(rows), amount, float)))

    def report_at(self, what: Happening, at: complex = 0j, amount: float = 0) -> None:
        """Adds an event for a place."""
        nobody, right = np.array([NOBODY]), np.ones(1, complex)
        self._add(Event(what, np.array([at], complex), nobody, nobody, right, np.full(1, amount)))

    def _add(self, event: Event) -> None:
        self.events.append(event)
        self.tally[event.what] += len(event.at)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def copy(self) -> World:
        """An independent world that shares what never changes."""
        shared = [self.rules, self.tables, self.terrain, self.influence, self.contacts]
        shared += [self.plan, self.banner, *vars(self.trace).values()]
        return copy.deepcopy(self, {id(part): part for part in shared})

    def state_hash(self) -> str:
        """Equal for worlds that have played alike."""
        digest = hashlib.blake2b(digest_size=8)
        for values in (*vars(self.agents).values(), *vars(self.arrows).values()):
            digest.update(values.tobytes())
        streams = [stream.bit_generator.state for stream in self.random]
        sky = (self.weather, self.weather_wave.wave.value, self.bolt)
        held = (self.captain, self.loot, self.banner and self.banner[:2], self.warbands)
        rest = (self.tick, self.day, self.result, self.arena.obstacles, streams, sky, held)
        digest.update(repr(rest).encode())
        return digest.hexdigest()
