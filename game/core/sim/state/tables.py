"""The rules laid out as arrays, so that a system can look up every agent's numbers at once."""

from collections.abc import Iterable
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from game.core.mechanics.chance import Dice
from game.core.mechanics.utility import Curve
from game.core.rules import Rules
from game.core.rules.behaviour import (
    Effect,
    Group,
    KindMark,
    Picker,
    Role,
    Target,
    Trait,
)
from game.core.rules.kinds import BODIES, DEFENDER, MONSTER, SIDES
from game.core.sim.arrays import Bools

TRAITS: tuple[Trait, ...] = get_args(Trait)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
WAIT, STRIKE, SHOOT, HEAL, RALLY, CARRY, LEAVE, TOPPLE = range(len(EFFECTS))
ATTACKS = ("strike", "shoot")

# A goat is a point to walls, but others still cannot stand on it.
POINT_ELBOW_ROOM = 7.0


def _each(entries: Iterable[Any], name: str) -> NDArray[Any]:
    return np.array([getattr(entry, name) for entry in entries])


class KindTable:
    """One row for each kind."""

    def __init__(self, rules: Rules) -> None:
        kinds, bodies = list(rules.kinds.values()), rules.bodies
        self.names = list(rules.kinds)
        self.side = np.array([SIDES.index(kind.side) for kind in kinds])
        self.body = np.array([BODIES.index(kind.body) for kind in kinds])
        self.role = np.array([list(rules.roles).index(kind.role) for kind in kinds])
        radii = [POINT_ELBOW_ROOM, bodies.small, bodies.large, bodies.ram_length / 2]
        self.radius = np.array(radii)[self.body]
        self.damage = [Dice.parse(kind.damage) for kind in kinds]
        self.health = _each(kinds, "health")
        self.speed = _each(kinds, "speed")
        self.sight = _each(kinds, "sight")
        self.strength = _each(kinds, "strength")
        self.attack = _each(kinds, "attack")
        self.reach = _each(kinds, "reach")
        self.windup = _each(kinds, "windup")
        self.recovery = _each(kinds, "recovery")
        self.ranged = _each(kinds, "ranged")
        self.keen = _each(kinds, "keen")
        self.heavy = _each(kinds, "heavy")
        self.leader = _each(kinds, "leader")
        self.fearless = _each(kinds, "fearless")
        self.captain = np.array(self.names) == rules.roster.captain
        self.gate = np.array(self.names) == rules.roster.gate
        self.warlord = np.array(self.names) == rules.roster.warlord
        self.planted = np.array(self.names) == rules.roster.planted_shield
        self.guard = (self.side == DEFENDER) & ~self.captain & ~self.planted
        self.sprites = [rules.sprite_of(name) for name in self.names]
        self.mobility = (self.speed > 0) / _each(kinds, "weight")
        can_flee = np.array([_can_flee(rules, role) for role in rules.roles.values()])
        self.unbreakable = self.fearless | ~can_flee[self.role]

    def picked_by(self, group: Group, own_side: int = DEFENDER) -> Selection:
        """`own_side` is that of whoever picks, which decides "own" and "enemy"."""
        sides = {"own": own_side, "enemy": DEFENDER if own_side == MONSTER else MONSTER}
        sides |= {str(side): index for index, side in enumerate(SIDES)}
        kinds = np.isin(self.names, group.kinds or self.names)
        if group.side != "any":
            kinds &= self.side == sides[group.side]
        for mark in set(group.has).intersection(get_args(KindMark)):
            kinds &= getattr(self, mark)
        return Selection(kinds, tuple(mark for mark in group.has if mark not in get_args(KindMark)))


def _can_flee(rules: Rules, role: Role) -> bool:
    """Whether it has an action, other than an attack, that a broken nerve speaks for."""
    return any(
        each.input == "fleeing" and each.curve.curve(1) > each.curve.curve(0)
        for action in role.actions.values()
        if rules.effect_of(action) not in ATTACKS
        for each in (rules.considerations[name] for name in (*action.preferences, *action.needs))
    )


class Selection(NamedTuple):
    """A group of agents: those of these kinds that are in all of these states."""

    kinds: Bools
    states: tuple[str, ...]


class Search(NamedTuple):
    """Some kinds look for a target among the same agents."""

    column: int
    target: Target
    seekers: Bools
    sought: Selection


def _searches(rules: Rules, kinds: KindTable) -> list[Search]:
    """Everyone looks out for a foe, and for other targets only if their role asks about them."""
    inputs, searches = rules.inputs, dict[tuple[int, bytes], Search]()
    asked = [
        {action.goal for action in role.actions.values()}
        | {
            inputs[rules.considerations[name].input][0]
            for action in role.actions.values()
            for name in (*action.preferences, *action.needs)
        }
        for role in rules.roles.values()
    ]
    for column, (name, target) in enumerate(rules.targets.items()):
        asks = np.array([name == "foe" or name in asked[role] for role in kinds.role])
        for side in map(SIDES.index, target.seekers or SIDES):
            if (seekers := asks & (kinds.side == side)).any():
                sought = kinds.picked_by(target, side)
                search = Search(column, target, seekers, sought)
                searches.setdefault((column, sought.kinds.tobytes()), search).seekers[seekers] = (
                    True
                )
    return list(searches.values())


class ActionTable:
    """Indexed by role, then action, then slot. A slot holds one consideration of an action."""

    def __init__(self, rules: Rules) -> None:
        roles, considerations = list(rules.roles.values()), list(rules.considerations.values())
        self.considerations = list(rules.considerations)
        self.curves: list[Curve] = [each.curve.curve for each in considerations]
        inputs = rules.inputs
        self.inputs = [inputs[each.input] for each in considerations]
        self.goals = rules.goals
        self.names = [list(role.actions) for role in roles]
        self.bonus = _each(roles, "bonus").astype(np.float32)
        self.pickers = PickerTable(role.picker for role in roles)

        slots = {
            (r, a): (action, list(dict.fromkeys([*action.preferences, *action.needs])))
            for r, role in enumerate(roles)
            for a, action in enumerate(role.actions.values())
        }
        shape = (len(roles), max(map(len, self.names)), max(len(s) for _, s in slots.values()))
        self.exists = np.zeros(shape[:2], bool)
        self.goal = np.zeros(shape[:2], np.int64)
        self.effect = np.zeros(shape[:2], np.int64)
        self.landscape = np.zeros(shape[:2], np.int64)
        self.stop_at = np.zeros(shape[:2])
        self.top_speed = np.zeros(shape[:2])
        self.consideration = np.zeros(shape, np.int64)
        self.preference = np.zeros(shape, np.float32)
        self.needed = np.zeros(shape, bool)
        for place, (action, names) in slots.items():
            self.exists[place] = True
            self.goal[place] = self.goals.index(action.goal)
            self.effect[place] = EFFECTS.index(rules.effect_of(action))
            self.stop_at[place] = action.stop_at
            self.top_speed[place] = action.top_speed
            if action.goal == "spot":
                self.landscape[place] = list(rules.landscapes).index(action.landscape)
            for slot, name in enumerate(names):
                self.consideration[place][slot] = self.considerations.index(name)
                self.preference[place][slot] = action.preferences.get(name, 0)
                self.needed[place][slot] = name in action.needs
        self.trait = np.array([TRAITS.index(each.trait) for each in considerations])
        self.attacks = np.isin(self.effect, (STRIKE, SHOOT))


class LandscapeTable:
    """One row for each landscape, and a column for each pull: the layers, self and destination."""

    def __init__(self, rules: Rules, kinds: KindTable) -> None:
        landscapes, layers = rules.landscapes.values(), rules.influence.layers.values()
        self.pulls = rules.influence.pulls
        self.feeders = {
            column: kinds.picked_by(layer)
            for column, layer in enumerate(layers)
            if layer.landmark == "none"
        }
        """The layers that agents spread, and who feeds each."""
        self.strength = _each(layers, "strength")
        self.names = list(rules.landscapes)
        self.weights = np.array([list(each.pulls.values()) for each in landscapes], np.float32)
        self.bonus = _each(landscapes, "bonus").astype(np.float32)
        self.linger = _each(landscapes, "linger")
        self.pickers = PickerTable(landscape.picker for landscape in landscapes)
        self.full = np.array([*(layer.full for layer in layers), 1, 1], np.float32)
        self.trait = np.array([*(TRAITS.index(layer.trait) for layer in layers), 0, 0])


class PickerTable:
    """The distinct pickers, and which of them each row uses."""

    def __init__(self, pickers: Iterable[Picker]) -> None:
        listed = list(pickers)
        self.distinct = list(dict.fromkeys(listed))
        self.index = np.array([self.distinct.index(picker) for picker in listed])


class Tables:
    def __init__(self, rules: Rules) -> None:
        self.kinds = KindTable(rules)
        self.actions = ActionTable(rules)
        self.landscapes = LandscapeTable(rules, self.kinds)
        self.targets = list(rules.targets)
        self.searches = _searches(rules, self.kinds)
