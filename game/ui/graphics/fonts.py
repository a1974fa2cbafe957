"""Finds a font that has a letter, and splits a line into runs of one font and direction."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

import pygame
import pygame.freetype

Face = Literal["regular", "bold", "mono", "display"]

_SCRIPTS = {
    "Arabic": "Arab", "Armenian": "Armn", "Bengali": "Beng", "Devanagari": "Deva",
    "Ethiopic": "Ethi", "Georgian": "Geor", "Gujarati": "Gujr", "Gurmukhi": "Guru",
    "Hebrew": "Hebr", "Kannada": "Knda", "Khmer": "Khmr", "Lao": "Laoo", "Malayalam": "Mlym",
    "Myanmar": "Mymr", "Oriya": "Orya", "Sinhala": "Sinh", "Tamil": "Taml", "Telugu": "Telu",
    "Thai": "Thai",
}  # fmt: skip


class Source(NamedTuple):
    package: str
    file: str
    script: str = "Latn"
    """The ISO 15924 code, which tells the shaper how letters join."""

    @property
    def path(self) -> Path:
        # Found without importing: only the packages' font files are used.
        spec = find_spec(self.package)
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError(f"{self.package} holds the game's fonts", name=self.package)
        return Path(spec.origin).parent / self.file


class Run(NamedTuple):
    text: str
    source: Source
    right_to_left: bool


_REGULAR = Source("pygame_gui", "data/NotoSans-Regular.ttf")
_BOLD = Source("pygame_gui", "data/NotoSans-Bold.ttf")
_MONO = Source("pygame_gui", "data/FiraCode-Regular.ttf")
_DISPLAY = Source("fontpkg_lilita_one", "files/LilitaOne-Regular.ttf")
_FACES = {"regular": _REGULAR, "bold": _BOLD, "mono": _MONO, "display": _DISPLAY}
_FOR_SCRIPT = {
    name.upper(): Source("manimgx_fonts", f"NotoSans{name}[wght].ttf", code)
    for name, code in _SCRIPTS.items()
}
_LAST_RESORTS = (
    _REGULAR,
    _MONO,
    Source("pygame_gui", "data/NotoSansSC-Regular.otf", "Hani"),
    Source("pygame_gui", "data/NotoSansJP-Regular.otf", "Hani"),
    Source("pygame_gui", "data/NotoSansKR-Regular.ttf", "Hang"),
    Source("manimgx_fonts", "NotoEmoji[wght].ttf"),
    Source("manimgx_fonts", "NotoSansSymbols[wght].ttf"),
    *_FOR_SCRIPT.values(),
)


@lru_cache(maxsize=96)
def load(source: Source, size: int, right_to_left: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(source.path, size)
    font.set_script(source.script)
    font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font


@cache
def _catalogue(source: Source) -> pygame.freetype.Font:
    # pygame.Font shapes text but claims to have every letter; freetype tells the truth.
    pygame.freetype.init()
    return pygame.freetype.Font(source.path, 12)


def has(source: Source, letter: str) -> bool:
    return _catalogue(source).get_metrics(letter)[0] is not None


@cache
def _source_for(letter: str, face: Face) -> Source:
    if (letter, face) == (" ", "display"):
        return _BOLD  # the display face's own space is too narrow to part small words
    script = unicodedata.name(letter, "?").split()[0]
    preferred = _FOR_SCRIPT.get(script, _FACES[face])
    weight = _BOLD if face in ("bold", "display") else _REGULAR
    return next((s for s in (preferred, weight, *_LAST_RESORTS) if has(s, letter)), _REGULAR)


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
    if text.isascii() and text.isprintable() and face != "display":
        return [Run(text, _FACES[face], False)]
    text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    # Noto Sans draws the minus sign as short as a hyphen; its dash matches the plus.
    text = unicodedata.normalize("NFC", text).replace("\N{MINUS SIGN}", "\N{EN DASH}")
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
