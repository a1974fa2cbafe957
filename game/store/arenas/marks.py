"""The classes, names and properties by which a map says what a thing is."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from game.store.arenas.tiled.schema import Part

LOOKS = ("castle", "house", "tree", "rock", "fence", "wall")
PLACES = ("lair", "home", "gate", "start")
SOLID_WORDS = ("wall", "collision", "collider", "solid", "obstacle", "blocked")
SOLID_PROPERTIES = ("solid", "collides", "collision", "collidable")
OPT_OUT = "a false 'solid' property"

_FILLERS = {"layer", "tile", "tiles", "object", "objects", "map"}
_TRUTH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def solid_property(part: Part) -> bool | None:
    """None if it has no such property. One that was typed as text counts too."""
    values = part.values
    said = (_TRUTH.get(str(values.get(name)).strip().lower()) for name in SOLID_PROPERTIES)
    return first_set(*said)


def first_set(*answers: bool | None) -> bool | None:
    return next((answer for answer in answers if answer is not None), None)


def gist(text: str) -> str:
    """A name without its numbers and filler: "Collision Layer 2" is "collision"."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    return " ".join(word for word in words if word not in _FILLERS)


def means_solid(text: str) -> bool:
    return gist(text).removesuffix("s") in SOLID_WORDS


def has_solid_class(part: Part) -> bool:
    return part.marked in LOOKS or means_solid(part.marked)


def misspelling_of(word: str, names: Iterable[str]) -> str | None:
    """The name that a word is one slip away from. "Forrest" is; "fort" and "villa" are not."""
    alike = [name for name in names if abs(len(name) - len(word)) <= 1 and name != word]
    swapped = [name for name in alike if sorted(name) == sorted(word)]
    return next(iter(swapped + get_close_matches(word, alike, cutoff=0.8)), None)
