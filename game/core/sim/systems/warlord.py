"""The warlord reads the arena into the game of three roads, plans raids and sends them."""

from collections import Counter

import numpy as np

from game.core.rules.kinds import DEFENDER, MONSTER, VILLAGER
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.world import World
from game.core.sim.systems.spawning import MAX_AGENTS, huddle, spawn
from game.core.sim.three_roads import Board, Plan, choose_roads

BOARD_ROADS = 3  # an arena with more offers this many each dawn, which bounds the search


def plan_raids(world: World) -> None:
    rules, rng = world.rules, world.random.warlord
    count = len(world.arena.roads)
    roads = rng.permutation(count)[:BOARD_ROADS]
    # On the board, neighbours in the list are neighbours on the ground.
    ends = world.terrain.roads[roads, -1]
    spread = ends.imag if np.ptp(ends.imag) >= np.ptp(ends.real) else ends.real
    roads = roads[spread.argsort(kind="stable")].tolist()

    raids = min(2 if world.day >= rules.raids.second_from_day else 1, len(roads))
    cards = tuple(world.raid_deck.draw() for _ in range(raids))
    depth = rules.warlords[world.warlord].depth
    board = read_board(world, roads, cards)
    chosen = choose_roads(board, depth) if depth else rng.permutation(len(roads))[:raids].tolist()
    world.plan = Plan(tuple(roads[road] for road in chosen), cards, tuple(roads), board, depth)


def read_board(world: World, roads: list[int], cards: tuple[str, ...]) -> Board:
    """Counts everyone on the road that passes nearest to them."""
    agents, strength = world.agents, world.tables.kinds.strength
    road = abs(agents.position[:, None, None] - world.terrain.roads[roads]).min(2).argmin(1)
    worth = strength[agents.kind] * (agents.alive & ~agents.fleeing)
    is_captain = world.living(world.rules.roster.captain)
    worth[is_captain] = 0
    post = int(next(iter(road[is_captain]), 0))
    villagers, guards, pressure = (
        tuple(np.bincount(road, worth * (agents.side == side), len(roads)).astype(float).tolist())
        for side in (VILLAGER, DEFENDER, MONSTER)
    )
    raids = tuple(
        sum(
            count * world.rules.kinds[name].strength
            for name, count in _muster(world, card, order).items()
        )
        for order, card in enumerate(cards)
    )
    return Board(villagers, guards, pressure, raids, world.rules.raids.reckoning, post, post)


def raids_are_out(world: World) -> bool:
    """Whether all of today's have left their lairs, so that anyone can see what they are."""
    orders = range(len(world.plan.roads) if world.plan else 0)
    return all(world.tick > world.dawn_tick + _sets_out(world, order) for order in orders)


def _sets_out(world: World, order: int) -> int:
    """Its tick of the day. A feint holds the main raid back."""
    raids = world.rules.raids
    delay = raids.delay if order == 0 and world.plan and world.plan.roads[1:] else 0
    return min(ticks(raids.warning + delay), world.dusk_tick - world.dawn_tick - 1)


def send_raids(world: World, plan: Plan) -> None:
    raids, now = world.rules.raids, world.tick - world.dawn_tick
    if now > ticks(raids.warning + raids.delay):
        return
    for order, (road, card) in enumerate(zip(plan.roads, plan.cards, strict=True)):
        if now == _sets_out(world, order):
            kinds = [world.tables.kinds.names.index(name) for name in _raiders(world, card, order)]
            kinds = kinds[: MAX_AGENTS - len(world.agents)]
            lairs, start = world.terrain.lairs, world.terrain.roads[road, 0]
            at = huddle(lairs[abs(lairs - start).argmin()], len(kinds))
            world.report(Happening.RAID, spawn(world, np.array(kinds, np.int64), at, road=road))


def _raiders(world: World, card: str, order: int) -> list[str]:
    raid, rules = _muster(world, card, order), world.rules
    if order == 0:
        for name in world.returning:
            raid[name] = raid.get(name, 0) + rules.raids.returning
        world.returning = []
    # Shares of a monster add up along the card, and the seeded remainder rounds the total.
    due = np.floor(np.cumsum([*raid.values()]) + world.random.raids.random())
    counts = Counter(dict(zip(raid, np.diff(due, prepend=0).astype(int).tolist(), strict=True)))
    if order == 0 and world.day == rules.match.days:
        counts.update(rules.raids.last_day)
    return [name for name in counts.elements() if name in rules.kinds]


def _muster(world: World, card: str, order: int) -> dict[str, float]:
    """How many of each kind a card brings today, as the main raid (order 0) or the second."""
    raids, lord = world.rules.raids, world.rules.warlords[world.warlord]
    scale = lord.numbers * (1 + raids.growth * (world.day - 1) + raids.plunder * world.plundered)
    scale *= raids.second_share if order else 1
    raid = {name: count * scale for name, count in raids.cards.get(card, frozendict()).items()}
    for name, count in lord.escort.items() if order == 0 else ():
        raid[name] = raid.get(name, 0) + count * lord.numbers
    return raid
