"""What each of the step's events looks and feels like."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.core.rules.kinds import BODIES, MONSTER
from game.core.sim.events import Event, Happening
from game.core.sim.state.world import World
from game.core.sim.systems.combat.aiming import planting_place, reach_of
from game.ui.drawing.art import animations, bursts, palette
from game.ui.drawing.art.poses import CHEST
from game.ui.drawing.art.stamps import is_far
from game.ui.drawing.camera import Camera
from game.ui.drawing.effects.layers import Effects
from game.ui.drawing.effects.warlord import show_coming, show_fall

MOST_OF_AN_EVENT = 8  # the nearest to the captain
NEAR_CAPTAIN = 90.0  # what happens within this is felt
FIGHT = 130.0  # a callout keeps clear of everyone within this
HEALING = "#8fe388"
_NUMBERS = {
    Happening.GLANCE: ("{:.0f}", palette.STEEL, 14),
    Happening.HIT: ("{:.0f}", palette.WHITE, 20),
    Happening.CRITICAL: ("{:.0f}!", palette.GOLD, 29),
}
_SMALL = (Happening.WINDUP, Happening.SWING, Happening.RALLY, Happening.RETREAT, Happening.CRY)


class Moment(NamedTuple):
    """One row of an event."""

    what: Happening
    at: complex
    kind: int
    direction: complex
    amount: float
    is_captain: bool
    near_captain: bool

    @property
    def degrees(self) -> int:
        """The direction, in steps that keep the stamps few."""
        step = 15 if self.is_captain else 45
        return round(math.degrees(cmath.phase(self.direction)) / step) * step % 360


def react(effects: Effects, world: World, events: list[Event], camera: Camera | None) -> None:
    """With a camera, what nobody would see is left out."""
    row, kinds = world.captain.row, world.tables.kinds
    captain = complex(world.agents.position[row]) if row >= 0 else complex(math.inf)
    far = camera is not None and is_far(camera)
    most = 1 if far else MOST_OF_AN_EVENT
    for event in events:
        if far and event.what in _SMALL:
            continue
        rows = camera.sees(event.at, 100).nonzero()[0] if camera else np.arange(len(event.at))
        distance = abs(event.at - captain)
        rank = np.where(kinds.warlord[event.kinds], -1, distance)  # a warlord is never left out
        for each in rows[rank[rows].argsort(kind="stable")[:most]]:
            kind = int(event.kinds[each])
            moment = Moment(
                event.what,
                complex(event.at[each]),
                kind,
                complex(event.direction[each]),
                float(event.amount[each]),
                is_captain=kind >= 0 and bool(kinds.captain[kind]),
                near_captain=bool(distance[each] < NEAR_CAPTAIN),
            )
            _show(effects, world, moment)
    if row >= 0:
        _total_sweep(effects, world, events)
    if row >= 0 and world.tick <= world.captain.dash_until and world.tick % 3 == 0:
        left = bool(world.agents.facing[row].real < 0)
        effects.below.add(
            animations.afterimage, 0.25, captain, kinds.sprites[world.agents.kind[row]], left
        )


def _show(effects: Effects, world: World, moment: Moment) -> None:
    below, above = effects.below, effects.above
    at, chest, degrees = moment.at, moment.at + CHEST, moment.degrees
    match moment.what:
        case Happening.SWING:
            _swing(effects, world, moment)
        case Happening.HIT:
            _hit(effects, world, moment)
        case Happening.CRITICAL:
            above.add(animations.sparks, 0.33, chest, degrees, palette.GOLD, 60)
            effects.jolt(6, 0.07)
        case Happening.BLOCK:
            guard = chest - moment.direction * 22
            above.add(animations.sparks, 0.25, guard, (degrees + 180) % 360, palette.STEEL, 38)
            effects.jolt(3 * moment.near_captain, 0.03 * moment.is_captain)
        case Happening.PARRY:
            above.add(animations.ring, 0.3, chest, 62, palette.WHITE)
            _call_out(effects, world, "Parry!", at, palette.DEFENDER, 20)
            effects.jolt(5, 0.09)
        case Happening.SHIELD_WARNING:
            above.add(animations.shards, 0.4, chest, 30, palette.STEEL)
            _call_out(effects, world, "One more hit!", at, palette.GOLD, 20)
        case Happening.SHIELD_BROKEN:
            above.add(animations.shards, 0.7, chest, 80, palette.DEFENDER)
            effects.jolt(13, 0.18 * moment.near_captain)
        case Happening.SHIELDFALL:
            below.add(bursts.shieldfall, 0.55, at, moment.amount)
            _call_out(effects, world, "Shieldfall!", at, palette.WHITE, 28)
        case Happening.SHIELD_MOVE:
            _begin_move(effects, world, moment)
        case Happening.RIPOSTE:
            move = world.rules.moves.riposte
            cut = degrees, move.reach, move.arc, palette.GOLD, True
            above.add(animations.slash, 0.3, at + CHEST / 2, *cut)
            _call_out(effects, world, "Riposte!", at, palette.GOLD, 24)
            effects.jolt(8, 0.12)
        case Happening.MOVE_HIT:
            above.add(bursts.glint, 0.25, chest, 20, palette.DEFENDER)
            effects.jolt(3, 0.02)
        case Happening.RAID if world.tables.kinds.warlord[moment.kind]:
            show_coming(effects, at)
        case Happening.KILL if world.tables.kinds.warlord[moment.kind]:
            show_fall(effects, world, at, moment.kind, moment.direction.real < 0)
        case Happening.KILL | Happening.DEATH:
            _die(effects, world, moment)
        case Happening.DASH | Happening.RETREAT | Happening.ESCAPE | Happening.RAID:
            below.add(animations.puff, 0.4, at, 24)
        case Happening.BANNER:
            below.add(animations.ring, 0.5, at, 80, palette.DEFENDER)
            below.add(animations.puff, 0.4, at, 18)
        case Happening.TOPPLE:
            below.add(animations.fall, 2.0, at, "banner", False)
            above.add(animations.shards, 0.6, chest + CHEST, 44, palette.DEFENDER)
            _call_out(effects, world, "Banner torn down!", at, palette.MONSTER, 22)
        case Happening.LOOT | Happening.TAKE:
            below.add(animations.ring, 0.4, at, 50, palette.GOLD)
        case Happening.OFFER:
            below.add(animations.ring, 0.9, at, 110, palette.GOLD)
        case Happening.CARD | Happening.BOON:
            _name_card(effects, world, moment)
        case Happening.HEAL:
            above.add(animations.ring, 0.4, chest, 30, HEALING)
            _write_damage(effects, chest + CHEST, 0j, f"+{moment.amount:.0f}", HEALING, 17)
        case Happening.STEAL:
            _call_out(effects, world, "Stolen!", at, palette.MONSTER, 20)
        case Happening.BREAKING:
            _call_out(effects, world, "They are breaking!", at, palette.GOLD, 20)
        case Happening.ROUT:
            below.add(animations.ring, 0.5, at, 100, palette.WHITE)
            _call_out(effects, world, "Routed!", at, palette.WHITE, 28)
        case Happening.RALLY:
            below.add(animations.ring, 0.4, at, 40, palette.DANGER)
            _call_out(effects, world, "Rallied", at, palette.MONSTER, 18)
        case Happening.LIGHTNING:
            radius = world.rules.weather.lightning_radius
            below.add(animations.scorch, 4.0, at, radius)
            above.add(animations.ring, 0.3, at, radius, palette.SPARK)
            above.add(animations.bolt, 0.3, at, world.tick % 2)
            effects.lightning = 1.0
            effects.jolt(8)


def _name_card(effects: Effects, world: World, moment: Moment) -> None:
    council, boon = world.rules.council, moment.what is Happening.BOON
    effects.below.add(animations.ring, 0.6, moment.at, 130 if boon else 70, palette.GOLD)
    for name in world.council.hand[-1:]:
        card = council.cards[name]
        words = f"{council.boons[card.family].name}!" if boon else card.name
        _call_out(effects, world, words, moment.at, palette.GOLD, 28 if boon else 20)


def _begin_move(effects: Effects, world: World, moment: Moment) -> None:
    """What lasts, such as a shield in flight, is drawn from the world in shield_moves.py."""
    at, name = moment.at, world.captain.move
    effects.above.add(bursts.glint, 0.25, at + CHEST + 26 * moment.direction, 22, palette.WHITE)
    match name:
        case "clang":
            effects.above.add(bursts.clang, 0.5, at, reach_of(world, name))
            effects.jolt(6, 0.04)
        case "dazzle":
            cone = moment.degrees, reach_of(world, name), world.rules.moves.dazzle.arc
            effects.below.add(bursts.dazzle, 0.5, at, *cone)
        case "plant":
            place = planting_place(world, at, moment.direction)
            effects.below.add(bursts.quake, 0.7, place, reach_of(world, name))
            effects.jolt(8, 0.05)
        case "charge":
            effects.below.add(animations.puff, 0.5, at, 36)


def _swing(effects: Effects, world: World, moment: Moment) -> None:
    kinds, kind = world.tables.kinds, moment.kind
    radius = min(float(kinds.radius[kind] + kinds.reach[kind]), 200) + 12
    arc = world.rules.captain.strike_arc if moment.is_captain else 90
    colour = palette.DANGER if kinds.side[kind] == MONSTER else palette.DEFENDER
    at = moment.at + CHEST / 2
    effects.above.add(
        animations.slash, 0.2, at, moment.degrees, radius, arc, colour, moment.is_captain
    )
    if kinds.heavy[kind]:
        effects.below.add(animations.puff, 0.5, moment.at + moment.direction * radius * 0.8, 34)
        effects.jolt(5 * moment.near_captain)


def _hit(effects: Effects, world: World, moment: Moment) -> None:
    hostile = world.tables.kinds.side[moment.kind] == MONSTER
    colour = palette.SPARK if hostile else palette.DANGER
    effects.above.add(animations.sparks, 0.23, moment.at + CHEST, moment.degrees, colour, 32)
    if moment.is_captain:
        effects.pain = 1.0
        effects.jolt(min(4 + moment.amount / 3, 12), 0.05)
        at = moment.at + 3.5 * CHEST + 16 * moment.direction.real  # clear of the captain
        _write_damage(effects, at, moment.direction.real, f"-{moment.amount:.0f}", "#ff8070", 21)
    elif world.tables.kinds.speed[moment.kind] == 0:
        effects.above.add(animations.shards, 0.5, moment.at, 36, palette.TIMBER)
        effects.jolt(min(moment.amount / 5, 12))


def _total_sweep(effects: Effects, world: World, events: list[Event]) -> None:
    """The captain's sword or shield gets one number, however many it hits."""
    row = world.captain.row
    captain = world.agents.id[row]
    for event, struck in pairwise(events):
        swung = event.what is Happening.SWING and captain in event.ids
        if (swung or event.what is Happening.MOVE_HIT) and struck.what in _NUMBERS:
            pattern, colour, size = _NUMBERS[struck.what]
            message, facing = pattern.format(struck.amount.sum()), complex(event.direction[0])
            at = complex(struck.at.mean()) + 2 * CHEST
            _write_damage(effects, at, facing, message, colour, size)
            effects.jolt(2.5, 0.035)


def _write_damage(
    effects: Effects, at: complex, direction: complex, message: str, colour: str, size: float
) -> None:
    effects.numbers.add(
        animations.words, 0.6, at, message, colour, size, drift=34 * direction - 14j
    )


def _die(effects: Effects, world: World, moment: Moment) -> None:
    kinds, at, left = world.tables.kinds, moment.at, moment.direction.real < 0
    if kinds.speed[moment.kind] == 0 or BODIES[kinds.body[moment.kind]] == "ram":  # timber
        effects.above.add(animations.puff, 0.8, at, 60)
        effects.above.add(animations.shards, 0.8, at + CHEST, 90, palette.TIMBER)
        effects.jolt(12)
        return
    name = kinds.sprites[moment.kind]
    effects.below.add(animations.fall, 1.0, at, name, left, drift=-14 * moment.direction)
    effects.below.add(animations.puff, 0.4, at, 2 * float(kinds.radius[moment.kind]))
    if moment.what is Happening.DEATH:
        effects.above.add(animations.soul, 1.6, at + CHEST, drift=-46j)
    if moment.is_captain:
        effects.jolt(14, 0.25)


def _call_out(
    effects: Effects, world: World, message: str, at: complex, colour: str, size: float
) -> None:
    """Below the fight, since its gauge is above; at the foot of the arena, over the gauge."""
    margin = size * len(message) * 0.3
    x = min(max(at.real, margin), world.arena.width - margin)
    feet = world.agents.position[world.agents.alive]
    levels = np.append(feet.imag[abs(feet - at) < FIGHT], at.imag)
    below = levels.max() < world.arena.height - 80
    y, drift = (levels.max() + 44, 12j) if below else (levels.min() - 120, -12j)
    effects.callout.add(animations.words, 1.1, complex(x, y), message, colour, size, drift=drift)
