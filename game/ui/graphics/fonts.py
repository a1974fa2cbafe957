"""Finds a font that has a letter, and splits a line into runs of one font and direction."""

import unicodedata
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import Literal, NamedTuple

import font_fredoka_one
import font_source_sans_pro
import pygame
import pygame.freetype

Face = Literal["regular", "bold", "display"]

_SCRIPTS = {
    "Arabic": "Arab", "Armenian": "Armn", "Bengali": "Beng", "Devanagari": "Deva",
    "Ethiopic": "Ethi", "Georgian": "Geor", "Gujarati": "Gujr", "Gurmukhi": "Guru",
    "Hebrew": "Hebr", "Kannada": "Knda", "Khmer": "Khmr", "Lao": "Laoo", "Malayalam": "Mlym",
    "Myanmar": "Mymr", "Oriya": "Orya", "Sinhala": "Sinh", "Tamil": "Taml", "Telugu": "Telu",
    "Thai": "Thai",
}  # fmt: skip


class Source(NamedTuple):
    path: str
    scale: float = 1
    """Evens out fonts whose letters differ in size."""
    script: str = "Latn"
    """The ISO 15924 code, which tells the shaper how letters join."""


class Run(NamedTuple):
    text: str
    source: Source
    right_to_left: bool


_REGULAR = Source(font_source_sans_pro.font_files_ttf["SourceSansPro"], 1.08)
_BOLD = Source(font_source_sans_pro.font_files_ttf["SourceSansProBold"], 1.08)
_DISPLAY = Source(font_fredoka_one.font_files["FredokaOne"], 0.92)
_FACES = {"regular": (_REGULAR,), "bold": (_BOLD,), "display": (_DISPLAY, _BOLD)}
_borrowed: list[Source] = []
"""The system's fonts that have served so far. They are asked first, which saves a search."""


@lru_cache(maxsize=96)
def load(source: Source, size: int, right_to_left: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(source.path, round(size * source.scale))
    font.set_script(source.script)
    font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=32)  # each holds a file open
def _glyphs(path: str) -> pygame.freetype.Font:
    # pygame.Font shapes text but claims to have every letter; freetype tells the truth.
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


def has(source: Source, letter: str) -> bool:
    try:
        font = _glyphs(source.path)
        return font.scalable and font.get_metrics(letter)[0] is not None
    except OSError, pygame.error:  # a system may list a font that cannot be read
        return False


@cache
def _system_fonts() -> list[Source]:
    """Sans-serif first. A Mac's Last Resort has a placeholder for every letter, so is left out."""
    names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, len(name), name))
    paths = (pygame.font.match_font(name) for name in names if "lastresort" not in name)
    return [Source(path) for path in paths if path]


def _system_font_for(letter: str) -> Source | None:
    found = next((s for s in chain(_borrowed, _system_fonts()) if has(s, letter)), None)
    if found and found not in _borrowed:
        _borrowed.append(found)
    return found


@cache
def _source_for(letter: str, face: Face) -> Source:
    own = next((source for source in _FACES[face] if has(source, letter)), None)
    script = _SCRIPTS.get(unicodedata.name(letter, "?").split()[0].title(), "Latn")
    return (own or _system_font_for(letter) or _REGULAR)._replace(script=script)


def _levels(text: str) -> list[int]:
    """For each letter: 0 left to right, 1 right to left, 2 a number inside right-to-left text."""
    strong: list[int | None] = []
    backwards = False
    for letter in text:
        kind = unicodedata.bidirectional(letter)
        if kind in ("L", "R", "AL"):
            backwards = kind != "L"
            strong.append(int(backwards))
        elif kind in ("EN", "AN"):
            strong.append(2 if backwards else 0)
        else:
            strong.append(strong[-1] if kind == "NSM" and strong else None)
    # Spaces and punctuation run backwards only between two things that do.
    levels: list[int] = []
    for index, level in enumerate(strong):
        if level is None:
            following = next((later for later in strong[index:] if later is not None), 0)
            level = int(bool(levels and levels[-1] and following))
        levels.append(level)
    return levels


def runs(text: str, face: Face) -> list[Run]:
    """The pieces of a line in the order that they stand, left to right."""
    if text.isascii() and text.isprintable():
        return [Run(text, _FACES[face][0], False)]
    text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    text = unicodedata.normalize("NFC", text)
    sources: list[Source] = []
    for letter in text:
        joins = sources and unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")
        sources.append(sources[-1] if joins else _source_for(letter, face))
    ordered: list[Run] = []
    letters = zip(text, sources, _levels(text), strict=True)
    for backwards, stretch in groupby(letters, key=lambda item: item[2] > 0):
        pieces = [
            Run("".join(item[0] for item in items), source, level == 1)
            for (source, level), items in groupby(stretch, key=lambda item: item[1:])
        ]
        ordered += reversed(pieces) if backwards else pieces
    return ordered
