"""Copies out of a world all that is no secret."""

from functools import partial

import numpy as np

from game.core.rules.kinds import BLOWS
from game.core.sim.arrays import as_xy, from_xy
from game.core.sim.clock import TICK
from game.core.sim.match import Match
from game.core.sim.state.chronicle import Chronicle
from game.core.sim.state.world import World
from game.core.sim.systems.captain import shields_about
from game.core.sim.systems.combat.shield_moves import can_use
from game.core.sim.terrain.terrain import Terrain
from game.core.sim.view.things import Road
from game.core.sim.view.view import AGENT_COLUMNS, View

CORNER_PASSED = 10
_PUBLIC_COLUMNS = (*AGENT_COLUMNS, "alive", "side", "cornered", "crying")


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


def _next_corner(terrain: Terrain, body: int, here: complex, there: complex) -> complex:
    navigator, ends = terrain.navigators[body], np.array([here, there])
    path = navigator.path(*as_xy(ends))
    if path is None:  # an end may only be too near a wall for this body
        path = navigator.path(*as_xy(terrain.nearest_free(ends, body)))
    corners: list[complex] = [] if path is None else from_xy(path[1:-1]).tolist()
    return next((corner for corner in corners if abs(corner - here) > CORNER_PASSED), there)
