"""The rules laid out as arrays, so that a system can look up every agent's numbers at once."""

from collections.abc import Iterable
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from game.core.mechanics.chance import Dice
from game.core.rules import Rules
from game.core.rules.behaviour import Goal, Input, Picker, Trait
from game.core.rules.kinds import Body, Side

SIDES: tuple[Side, ...] = get_args(Side)
DEFENDER, VILLAGER, MONSTER, NEUTRAL = range(len(SIDES))
BODIES: tuple[Body, ...] = get_args(Body)
POINT, LARGE = BODIES.index("point"), BODIES.index("large")
GOALS: tuple[Goal, ...] = get_args(Goal)
INPUTS: tuple[Input, ...] = get_args(Input)
TRAITS: tuple[Trait, ...] = get_args(Trait)
LAYERS = ("guards", "villagers", "monsters", "castle", "banner", "lairs")
"""The first three are spread by agents, and stand in the order of SIDES."""
PULLS = (*LAYERS, "self", "destination")
"""All that a landscape weighs."""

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
        self.mobility = (self.speed > 0) / _each(kinds, "weight")


class ActionTable:
    """Indexed by role, then action, then slot. A slot holds one consideration of an action."""

    def __init__(self, rules: Rules) -> None:
        roles, considerations = list(rules.roles.values()), list(rules.considerations.values())
        self.considerations = list(rules.considerations)
        self.curves = [each.curve.curve for each in considerations]
        self.input = [INPUTS.index(each.input) for each in considerations]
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
        self.landscape = np.zeros(shape[:2], np.int64)
        self.top_speed = np.zeros(shape[:2])
        self.consideration = np.zeros(shape, np.int64)
        self.preference = np.zeros(shape, np.float32)
        self.needed = np.zeros(shape, bool)
        for place, (action, names) in slots.items():
            self.exists[place] = True
            self.goal[place] = GOALS.index(action.goal)
            self.top_speed[place] = action.top_speed
            if action.goal == "spot":
                self.landscape[place] = list(rules.landscapes).index(action.landscape)
            for slot, name in enumerate(names):
                self.consideration[place][slot] = self.considerations.index(name)
                self.preference[place][slot] = action.preferences.get(name, 0)
                self.needed[place][slot] = name in action.needs
        self.trait = np.array([TRAITS.index(each.trait) for each in considerations])


class LandscapeTable:
    """One row for each landscape, and one column for each of PULLS."""

    def __init__(self, rules: Rules) -> None:
        landscapes = list(rules.landscapes.values())
        layers = [getattr(rules.influence, name) for name in LAYERS]
        self.names = list(rules.landscapes)
        self.weights = np.stack([_each(landscapes, pull) for pull in PULLS], 1).astype(np.float32)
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
        self.landscapes = LandscapeTable(rules)
