"""The warlord reads the arena into the game of three roads, plans raids and sends them."""

import numpy as np

from game.core.sim.arrays import Floats
from game.core.sim.events import Happening
from game.core.sim.state.tables import DEFENDER, MONSTER, VILLAGER
from game.core.sim.state.world import World
from game.core.sim.systems.spawning import huddle, spawn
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
    if depth:
        chosen, search = choose_roads(read_board(world, roads, cards), depth)
    else:
        chosen, search = rng.permutation(len(roads))[:raids].tolist(), None
    world.plan = Plan(tuple(roads[road] for road in chosen), cards, tuple(roads), search)


def read_board(world: World, roads: list[int], cards: tuple[str, ...]) -> Board:
    """Counts everyone on the road that passes nearest to them."""
    agents, strength = world.agents, world.tables.kinds.strength
    road = abs(agents.position[:, None, None] - world.terrain.roads[roads]).min(2).argmin(1)
    worth = strength[agents.kind] * (agents.alive & ~agents.fleeing)
    is_captain = world.living("captain")
    worth[is_captain] = 0
    post = int(next(iter(road[is_captain]), 0))
    villagers, guards, pressure = (
        tuple(np.bincount(road, worth * (agents.side == side), len(roads)).tolist())
        for side in (VILLAGER, DEFENDER, MONSTER)
    )
    raids = tuple(float(_muster(world, card, order) @ strength) for order, card in enumerate(cards))
    return Board(villagers, guards, pressure, raids, world.rules.raids.reckoning, post, post)


def send_raids(world: World, plan: Plan) -> None:
    names = world.tables.kinds.names
    for order, (road, card) in enumerate(zip(plan.roads, plan.cards, strict=True)):
        # Shares of a monster add up along the card, and the seeded remainder rounds the total.
        due = _muster(world, card, order).cumsum() + world.random.raids.random()
        counts = np.diff(due.astype(np.int64), prepend=0)
        if order == 0 and world.day == world.rules.match.days:
            counts[names.index("ram")] += 1
        kinds = np.arange(len(names)).repeat(counts)
        lairs, start = world.terrain.lairs, world.terrain.roads[road, 0]
        lair = lairs[abs(lairs - start).argmin()]
        world.report(Happening.RAID, spawn(world, kinds, huddle(lair, len(kinds)), road=road))


def _muster(world: World, card: str, order: int) -> Floats:
    """How many of each kind a card brings today, as the main raid (order 0) or the second."""
    rules = world.rules
    scale = rules.warlords[world.warlord].numbers * (1 + rules.raids.growth * (world.day - 1))
    scale *= rules.raids.second_share if order else 1
    monsters = rules.raids.cards.get(card, {})
    return np.array([monsters.get(name, 0) * scale for name in world.tables.kinds.names])
