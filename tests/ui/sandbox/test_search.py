"""The rule search, asked as a student would ask."""

from fnmatch import fnmatchcase

import pytest

from game.core.rules.rule_list import list_rules
from game.store.rules import load_rules
from game.ui.sandbox.rules.search import search_rules

LISTED = {rule.key: rule for rule in list_rules(load_rules())}
PHRASES = {
    "run away": "morale.zones.*",
    "goblins run away sooner": "morale.zones.*",
    "never give up": "morale.zones.*|kinds.*.fearless",
    "retreat when hurt": "morale.health.scale",
    "villagers run faster": "kinds.villager.speed",
    "archers keep their distance": "landscapes.standoff.*",
    "goblins attack goats": "targets.prey.*",
    "turn dread off": "morale.dread.scale",
    "upgrades": "council.*",
    "shield bash": "moves.*",
    "panic": "morale.zones.*",
    "fog": "weather.*.sight",
    "foggy": "weather.*.sight",
    "darkness": "weather.*.sight",
    "line of sight": "*.sight",
    "more rain": "weather.rainy.band",
    "wind": "weather.*.arrow_stray",
    "archers miss more": "weather.*.arrow_stray",
    "heatwave": "weather.hot.*",
    "hit points": "kinds.*.health",
    "goblin hit points": "kinds.goblin.health",
    "make me invincible": "kinds.captain.health",
    "walk faster": "kinds.*.speed",
    "attack speed": "kinds.*.recovery",
    "dodge": "captain.dash_*",
    "get tired": "captain.stamina*",
    "shield breaks": "shields.*.durability",
    "armour": "shields.*.guard",
    "heal": "match.dawn_healing",
    "more enemies": "warlords.*.numbers|raids.growth",
    "make the game easier": "warlords.*.numbers|raids.growth",
    "smarter AI": "warlords.*.depth",
    "minimax": "warlords.*.depth",
    "boss": "kinds.chief.*|morale.chief.*",
    "pathfinding": "bodies.*|kinds.*.body",
    "randomness": "*.picker.*",
    "keeps changing its mind": "roles.*.bonus",
    "hysteresis": "roles.*.bonus",
    "personality": "guards.trait_spread",
    "guards more aggressive": "roles.guard.actions.engage.*",
    "villagers hide": "roles.villager.actions.shelter.*",
    "call for help": "*cry*",
    "how long the flag lasts": "captain.banner_time",
    "who do monsters attack": "targets.*",
    "attack the weakest": "targets.*.pick",
    "go for the closest enemy": "targets.foe.pick",
    "forget enemies": "targets.foe.memory",
    "see through walls": "targets.*.anywhere",
    "play as an ogre": "roster.captain",
    "starting army": "roster.guards.*",
    "replace the guards with archers": "roster.guards.*",
    "heat map": "influence.*",
    "danger map": "influence.layers.monsters.*",
    "how strong is the banner's influence": "influence.layers.banner.strength",
    "influence layers": "influence.layers.*",
    "grid resolution": "influence.cell",
}


@pytest.mark.parametrize(("phrase", "wanted"), PHRASES.items())
def test_a_students_phrase_finds_its_rule_first(phrase, wanted):
    first = next(iter(search_rules(LISTED, phrase)), "")
    assert any(fnmatchcase(first, keys) for keys in wanted.split("|")), first
