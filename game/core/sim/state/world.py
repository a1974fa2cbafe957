"""The whole state of a game, as plain data. Systems change it; everything else only reads it.

Every field is copied, hashed and saved, with no list to keep. What can be rebuilt from the fields,
such as the terrain, is a cached property and not a field.
"""

import copy
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from game.core.mechanics.chance import Deck, Dice, Wave
from game.core.mechanics.checks import whole
from game.core.mechanics.shield import Shield
from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS, Sky
from game.core.rules.cards import in_force
from game.core.rules.fields import require_known
from game.core.rules.kinds import VILLAGER
from game.core.sim.arrays import NOBODY, Bools, Floats, Ints, Vectors
from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.events import Event, Happening
from game.core.sim.state.agents import Agents, Arrows, Contacts, Frights
from game.core.sim.state.plain import digest
from game.core.sim.state.records import (
    Banner,
    Bolt,
    Captain,
    Council,
    Dawn,
    Gear,
    Loot,
    Streams,
    Thrown,
    TracedWave,
    Warband,
)
from game.core.sim.state.tables import Tables
from game.core.sim.state.trace import Trace
from game.core.sim.terrain.arena import Arena
from game.core.sim.terrain.terrain import Terrain, TerrainRules, terrain_of
from game.core.sim.three_roads import Plan

Result = Literal["win", "draw", "loss"]
Cause = Literal["gave up", "captain", "gate", "villagers"]


@dataclass(eq=False)
class Mode:
    """What scripts a world: a match, the sandbox or an exhibit. This one scripts nothing.

    A mode's fields are part of the state, so all that it remembers is saved and rewound too.
    """

    name: str = "empty"
    has_secrets: ClassVar[bool] = False
    """Whether overlays must hide what the player cannot know."""

    def script(self, world: World) -> None:
        """Runs last in each tick."""

    def command(self, world: World) -> Command | None:
        """The captain's part, if the script plays it."""
        return None

    def cue(self, world: World, name: str, value: str | float | None) -> None:
        raise ValueError(f"only an exhibit takes a cue such as {name!r}")

    def reconsider(self, world: World, old: Rules) -> None:
        """The walls have just changed, or the rules have, from `old`."""


@dataclass(eq=False, kw_only=True)
class World[M: Mode = Mode]:
    base_rules: Rules
    """As the match was set up. `rules` are those in force."""
    arena: Arena
    seed: int
    warlord: str
    mode: M
    random: Streams

    tick: int = 0
    day: int = 1
    dawn_tick: int = 0
    dawns: list[Dawn] = field(default_factory=list)
    result: Result | None = None
    cause: Cause | None = None
    """Why the match was lost."""

    agents: Agents
    arrows: Arrows = field(default_factory=Arrows)
    contacts: Contacts = field(default_factory=Contacts)
    frights: Frights = field(default_factory=Frights)
    next_id: int = 0
    names_given: int = 0
    gate_row: int = NOBODY
    captain: Captain
    warbands: dict[int, Warband] = field(default_factory=dict)
    banner: Banner | None = None
    thrown: Thrown | None = None
    bolt: Bolt | None = None
    loot: list[Loot] = field(default_factory=list)
    carried: dict[int, Gear] = field(default_factory=dict)
    """Shields that are being carried off or stand planted, by that agent's id."""
    loot_due: bool = False

    plan: Plan | None = None
    returning: list[str] = field(default_factory=list)
    """The kinds of those who have fled the field since the last main raid."""
    plundered: int = 0
    """Shields carried off for good."""
    council: Council = field(default_factory=Council)
    raid_deck: Deck[str]
    loot_deck: Deck[str]
    criticals: TracedWave
    weather_wave: TracedWave
    forced_weather: str | None = None

    tally: dict[str, int] = field(default_factory=dict)
    """How many of each happening there have been."""
    rolls: dict[str, dict[int, int]] = field(default_factory=dict)
    """For each dice notation, how often each total has come up."""

    def __post_init__(self) -> None:
        self.tally = dict.fromkeys(Happening, 0) | self.tally
        self.events: list[Event] = []
        self.trace = Trace()
        self.spread: Floats | None = None
        """The layers that agents feed, kept from `agents.source` and `agents.cell`."""

    @cached_property
    def rules(self) -> Rules:
        return in_force(self.base_rules, self.warlord, self.council.active)

    @cached_property
    def tables(self) -> Tables:
        return Tables(self.rules)

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.arena, TerrainRules.of(self.rules))

    def copy(self) -> World[M]:
        """An independent world that shares what never changes."""
        twin, shared = copy.copy(self), {id(part): part for part in (self.base_rules, self.arena)}
        for spec in fields(self):
            setattr(twin, spec.name, copy.deepcopy(getattr(self, spec.name), shared))
        twin.events, twin.trace = list(self.events), copy.copy(self.trace)
        return twin

    def state_hash(self) -> str:
        """Equal for worlds whose every field is equal."""
        return digest(self)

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

    def finish(self, result: Result, cause: Cause | None = None) -> None:
        if self.result is None:
            self.result, self.cause = result, cause
            self.report_at(Happening.END)

    def living(self, kind: str) -> Bools:
        is_kind: Bools = self.agents.kind == self.tables.kinds.names.index(kind)
        return is_kind & self.agents.alive

    def count(self, kind: str) -> int:
        return int(np.count_nonzero(self.living(kind)))

    @property
    def villagers(self) -> int:
        """How many are alive, of whatever kind."""
        return int(np.count_nonzero(self.agents.alive & (self.agents.side == VILLAGER)))

    def name_of(self, row: int) -> str:
        """A defender's own name, or else the agent's kind."""
        names, place = self.rules.guards.names, self.agents.name[row]
        kind = self.tables.kinds.names[self.agents.kind[row]]
        return str(names[place % len(names)] if place >= 0 else kind.replace("_", " "))

    def roll(self, dice: Dice, count: int, rng: np.random.Generator) -> Ints:
        totals = np.asarray(dice.roll(rng, count))
        seen = self.rolls.setdefault(str(dice), {})
        for total in totals.tolist():
            seen[total] = seen.get(total, 0) + 1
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


def new_world(rules: Rules, arena: Arena, seed: int, warlord: str | None = None) -> World:
    """An empty arena on the first morning. `match.new_match` makes one that is ready to play."""
    warlord = next(iter(rules.warlords)) if warlord is None else warlord
    require_known("warlord", [warlord], list(rules.warlords))
    seed = whole("seed", seed, 0)
    weather, raids, loot, criticals, *streams = np.random.default_rng(seed).spawn(
        4 + len(Streams._fields)
    )
    base, rules = rules, in_force(rules, warlord, ())
    sky = TracedWave(Wave(rules.weather.edges, rules.weather.step, weather, rules.weather.push))
    sky.values.append(sky.wave.value)
    for _ in range(weather.integers(rules.weather.warm_up + 1)):
        sky.advance()
    world = World(
        base_rules=base,
        arena=arena,
        seed=seed,
        warlord=warlord,
        mode=Mode(),
        random=Streams(*streams),
        agents=Agents.none(len(rules.targets), len(rules.influence.layers)),
        captain=Captain(rules.captain.stamina, new_gear(rules, rules.captain.shield)),
        raid_deck=Deck(rules.warlords[warlord].deck, raids),
        loot_deck=Deck(loot_cards(rules), loot),
        criticals=TracedWave(Wave(rules.criticals.edges, rules.criticals.step, criticals)),
        weather_wave=sky,
    )
    world.rules = rules
    return world


def new_gear(rules: Rules, name: str) -> Gear:
    kind = rules.shields[name]
    return Gear(name, Shield(guard=float(kind.guard), durability=float(kind.durability)))


def loot_cards(rules: Rules) -> tuple[str, ...]:
    return tuple(name for name, kind in rules.shields.items() for _ in range(kind.cards))
