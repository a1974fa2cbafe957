"""Writes a tick's events into the match's chronicle."""

from collections import Counter
from collections.abc import Callable

from game.core.rules.kinds import VILLAGER
from game.core.sim.arrays import NOBODY, Ints
from game.core.sim.events import Event, Happening
from game.core.sim.state.agents import FRIGHTS
from game.core.sim.state.chronicle import ODDS, Chronicle, Fall, Raid, Spending
from game.core.sim.state.world import World

MOST_FALLS = 1000  # more than a match can have; a sandbox has no such limit


def chronicled(chronicle: Chronicle, world: World) -> Chronicle:
    for event in world.events:
        if write := _WRITERS.get(event.what):
            chronicle = write(chronicle, world, event)
    return chronicle


def _rows(world: World, event: Event) -> Ints:
    """The dead keep their rows until the next thought."""
    return world.agents.id.searchsorted(event.ids).clip(max=len(world.agents) - 1)


def _strikers(world: World, event: Event) -> list[str | None]:
    names, kinds = world.tables.kinds.names, world.agents.struck_by[_rows(world, event)]
    return [None if kind == NOBODY else names[kind] for kind in kinds.tolist()]


def _death(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    kinds = world.tables.kinds
    matters = (kinds.side == VILLAGER) | kinds.captain | kinds.gate
    deaths = zip(event.kinds.tolist(), _strikers(world, event), event.at.tolist(), strict=True)
    falls = (Fall(kinds.names[kind], by, at, world.day) for kind, by, at in deaths if matters[kind])
    return chronicle._replace(falls=(*chronicle.falls, *falls)[-MOST_FALLS:])


def _kill(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    fell = world.tables.kinds.warlord[event.kinds].any()
    return chronicle._replace(warlord_fell=True) if fell else chronicle


def _raid(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    band = int(world.agents.band[_rows(world, event)[0]])
    return chronicle._replace(raids=(*chronicle.raids, Raid(band, world.day)))


def _retreat(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    agents, rows = world.agents, _rows(world, event)

    def followed(raid: Raid) -> Raid:
        own = agents.band[rows] == raid.band
        if raid.broken_by or not own.any():
            return raid
        fled = zip(agents.fright[rows[own]].tolist(), event.amount[own].tolist(), strict=True)
        flights = (*raid.flights, *(FRIGHTS[cause] if dread else ODDS for cause, dread in fled))
        broken = world.warbands[raid.band].broken
        return raid._replace(flights=flights, broken_by=_chief_cause(flights) if broken else None)

    return chronicle._replace(raids=tuple(map(followed, chronicle.raids)))


def _chief_cause(flights: tuple[str, ...]) -> str:
    """Those who only ran after others say nothing of what began it."""
    causes = Counter([cause for cause in flights if cause != "flight"] or flights)
    return causes.most_common(1)[0][0]


def _take(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    gear = world.captain.gear
    return holding(chronicle, gear.name) if gear else chronicle


def holding(chronicle: Chronicle, name: str) -> Chronicle:
    return _with(chronicle, _spending(chronicle, name))._replace(held=name)


def _block(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    spent, (striker,) = _blocker(chronicle, world, event), _strikers(world, event)
    blocked, kind = dict(spent.blocked), str(striker)
    blocked[kind] = blocked.get(kind, 0) + float(event.amount[0])
    return _with(chronicle, spent._replace(blocked=(*blocked.items(),), blocks=spent.blocks + 1))


def _broken(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    spent = _blocker(chronicle, world, event)
    return _with(chronicle, spent._replace(broken=spent.broken + 1))


def _move(chronicle: Chronicle, world: World, event: Event) -> Chronicle:
    spent, price = _spending(chronicle, chronicle.held), float(event.amount[0])
    if world.captain.move == "plant":
        chronicle = chronicle._replace(planted=chronicle.held)
    return _with(chronicle, spent._replace(moves=spent.moves + 1, on_moves=spent.on_moves + price))


def _blocker(chronicle: Chronicle, world: World, event: Event) -> Spending:
    planted = world.tables.kinds.planted[event.kinds[0]]
    return _spending(chronicle, chronicle.planted if planted else chronicle.held)


def _spending(chronicle: Chronicle, name: str) -> Spending:
    return next((each for each in chronicle.shields if each.name == name), Spending(name))


def _with(chronicle: Chronicle, spent: Spending) -> Chronicle:
    shields = {each.name: each for each in (*chronicle.shields, spent)}
    return chronicle._replace(shields=tuple(shields.values()))


_WRITERS: dict[Happening, Callable[[Chronicle, World, Event], Chronicle]] = {
    Happening.DEATH: _death,
    Happening.KILL: _kill,
    Happening.RAID: _raid,
    Happening.RETREAT: _retreat,
    Happening.TAKE: _take,
    Happening.BLOCK: _block,
    Happening.SHIELD_BROKEN: _broken,
    Happening.SHIELD_MOVE: _move,
}
