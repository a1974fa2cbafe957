"""Finds rules by plain words, such as "what if monsters were braver in the forest?"."""

import re
from collections.abc import Container, Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache

from game.core.rules.rule_list import Rule

MOST_FOUND = 40
_FILLER = (
    "a an and are at be could did do does for had has have how i if in is it its less made make "
    "more much of on or that the their there they to very was were what when with would"
)
_ENDINGS = re.compile(r"(?<=\w{3})(ier|ies|ing|er|ed|es|s|e|y)$")
# What people call the things that the rules name otherwise.
_ALSO_KNOWN_AS = {
    "morale.*": "monster goblin nerve courage flee retreat rout",
    "morale.zones.*": "brave bravery courage coward cowardly timid scared afraid fear bold run",
    "morale.zones.forest.*": "wood",
    "kinds.*.fearless": "brave",
    "kinds.*.speed": "fast quick slow",
    "kinds.*.health": "tough strong weak life hp fragile",
    "kinds.*.damage": "hurt harm hard strong weak deadly hit",
    "kinds.*.sight": "see saw vision blind far",
    "kinds.*.reach": "range long far",
    "kinds.*.weight": "heavy light",
    "kinds.*.recovery": "cooldown rate",
    "kinds.wolf.*": "wolves",
    "*captain.*": "player hero me my",
    "bodies.*": "size big small wide",
    "bodies.large": "ogre",
    "shields.*.durability": "last long break tough strong weak",
    "landscapes.*": "go stand position influence",
    "landscapes.guard.*": "patrol",
    "landscapes.guard.pulls.guards": "together stick stuck spread apart huddle",
    "match.day_seconds": "long short time",
    "match.guards": "many few number",
    "match.villagers": "many few number",
    "raids.growth": "big small hard easy difficulty",
    "warlords.*.numbers": "monster big small many few hard easy difficulty raid",
    "warlords.*.depth": "smart clever search",
    "weather.*.band": "often common rare",
    "weather.stormy.*": "storm thunder",
    "weather.rainy.offroad_speed": "mud slow",
    "criticals.*": "crit streak luck",
    "*.curve.*": "response",
}


def find_rules(listed: Mapping[str, Rule], query: str) -> list[str]:
    """The keys of the rules that answer to the most of its words, those that are named first."""
    if query.strip() in listed:
        return [query.strip()]
    known = {key: _words_for(rule, listed) for key, rule in listed.items()}
    vocabulary = {word for words in known.values() for word in words}
    asked = [_meant(stem, vocabulary) for stem in _stems(query, _FILLER.split())]
    scores = {}
    for key, words in known.items():
        hits = [max((words[word] for word in meant & words.keys()), default=0) for meant in asked]
        scores[key] = (len(hits) - hits.count(0), sum(hits))
    most = max(count for count, _ in scores.values())
    found = [key for key, (count, _) in scores.items() if count == most > 0]
    return sorted(found, key=lambda key: -scores[key][1])[:MOST_FOUND]


def _meant(stem: str, vocabulary: set[str]) -> set[str]:
    """The word itself or, failing that, the words that it begins or misspells."""
    if stem in vocabulary:
        return {stem}
    begun = {word for word in vocabulary if word.startswith(stem)}
    return begun or set(get_close_matches(stem, sorted(vocabulary), n=1, cutoff=0.75))


def _words_for(rule: Rule, listed: Mapping[str, Rule]) -> dict[str, int]:
    # A goblin's rules answer to "monsters" too.
    side = listed.get(f"{rule.key.rpartition('.')[0]}.side")
    return _weighted_words(rule.key, f"{rule.description} {side.value if side else ''}")


@cache
def _weighted_words(key: str, description: str) -> dict[str, int]:
    others = " ".join(words for keys, words in _ALSO_KNOWN_AS.items() if fnmatchcase(key, keys))
    sources = (description, key, f"{others} {key.rpartition('.')[2]}")
    return {stem: weight for weight, text in enumerate(sources, 1) for stem in _stems(text)}


def _stems(text: str, skipped: Container[str] = ()) -> list[str]:
    words = (word for word in re.findall(r"[^\W_]+", text.lower()) if word not in skipped)
    # The last step turns the "bigg" of "bigger" into "big".
    stems = (_ENDINGS.sub("", word.removesuffix("s") or word) for word in words)
    return [re.sub(r"(\w)\1$", r"\1", stem) for stem in stems]
