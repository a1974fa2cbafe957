"""Finds rules by plain words, such as "what if monsters were braver in the forest?"."""

import re
from collections.abc import Container, Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache
from math import log

from game.core.rules.rule_list import Rule
from game.ui.sandbox.rules.vocabulary import ALSO_KNOWN_AS, FILLER, IDIOMS, SYNONYMS

MOST_FOUND = 40
NEAR_BEST = 0.75  # a rule that scores under this share of the best is left out
# What a word counts for, by where it is found. The vocabulary outranks a name that happens to fit.
IN_DESCRIPTION, IN_KEY, IN_NAME, FOR_TABLE, FOR_RULE = 1.0, 1.4, 1.55, 1.6, 1.7
_ENDINGS = re.compile(r"(?<=\w{3})(ier|ie|ing|er|ed|es|s|e|y)$")


def search_rules(listed: Mapping[str, Rule], query: str) -> list[str]:
    """The keys of the rules that answer best. A word counts for more the fewer rules it fits."""
    if query.strip() in listed:
        return [query.strip()]
    query = query.lower()
    for idiom, word in IDIOMS.items():
        query = re.sub(rf"\b(?:{idiom})\b", word, query)
    known = {key: _words_for(rule, listed) for key, rule in listed.items()}
    vocabulary = {word for words in known.values() for word in words}
    scores: dict[str, float] = {}
    for stem in dict.fromkeys(_stems(query, FILLER.split())):
        meant = _meant(stem, vocabulary)
        hits = {
            key: max(words[word] for word in shared)
            for key, words in known.items()
            if (shared := meant & words.keys())
        }
        for key, weight in hits.items():
            scores[key] = scores.get(key, 0) + weight * log(1 + len(known) / len(hits))
    least = NEAR_BEST * max(scores.values(), default=0)
    found = [key for key in listed if key in scores and scores[key] >= least]
    return sorted(found, key=lambda key: -scores[key])[:MOST_FOUND]


def _meant(stem: str, vocabulary: set[str]) -> set[str]:
    """The word and those that it stands for or, failing that, those that it begins or misspells."""
    if exact := ({stem} | _synonyms().get(stem, set())) & vocabulary:
        return exact
    begun = {word for word in vocabulary if word.startswith(stem)}
    return begun or set(get_close_matches(stem, sorted(vocabulary), n=1, cutoff=0.8))


@cache
def _synonyms() -> dict[str, set[str]]:
    stands_for: dict[str, set[str]] = {}
    for word, others in SYNONYMS.items():
        for other in _stems(others):
            stands_for.setdefault(other, set()).update(_stems(word))
    return stands_for


def _words_for(rule: Rule, listed: Mapping[str, Rule]) -> dict[str, float]:
    """Its table's own words count too: a goblin is a "monster", and an action "falls back"."""
    table = rule.key.rpartition(".")[0]
    beside = (listed[key].value for key in (f"{table}.side", f"{table}.says") if key in listed)
    options = rule.choices if rule.allowed.startswith("one of") else ()
    return _weighted_words(rule.key, " ".join((rule.description, *beside, *options)))


@cache
def _weighted_words(key: str, description: str) -> dict[str, float]:
    sources = {IN_DESCRIPTION: description, IN_KEY: key, IN_NAME: key.rpartition(".")[2]}
    sources |= {FOR_TABLE: "", FOR_RULE: ""}
    for keys, words in ALSO_KNOWN_AS.items():
        if fnmatchcase(key, keys):
            sources[FOR_TABLE if keys.endswith("*") else FOR_RULE] += f" {words}"
    return {stem: weight for weight, text in sources.items() for stem in _stems(text)}


def _stems(text: str, skipped: Container[str] = ()) -> list[str]:
    words = (word for word in re.findall(r"[^\W_]+", text.lower()) if word not in skipped)
    # The last step turns the "bigg" of "bigger" into "big".
    stems = (_ENDINGS.sub("", word.removesuffix("s") or word) for word in words)
    return [re.sub(r"(\w)\1$", r"\1", stem) for stem in stems]
