"""Reads a map, and each tileset and template when it is first needed. Any may be XML or JSON."""

import json
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from game.store.arenas.tiled import tmx
from game.store.arenas.tiled.schema import (
    Map,
    MapError,
    Object,
    Table,
    Template,
    Tile,
    Tileset,
    parse,
)
from game.store.errors import UserError
from game.store.text_files import read_text

MAX_BYTES = 20_000_000
FLIP_BITS = 0xF000_0000

_FORMS = {"point", "ellipse", "capsule", "polygon", "polyline"}


@dataclass(frozen=True)
class Sheet:
    """A tileset, with its described tiles by id and the folder that its paths start from."""

    tileset: Tileset
    tiles: dict[int, Tile]
    folder: Path
    missing: str = ""
    """The tileset's file, if that was not found."""


@dataclass(frozen=True)
class Palette:
    """The tilesets that one file's gids count through, in order."""

    tilesets: list[Tileset]
    folder: Path


class MapFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.files = {path}
        """All that have been read."""
        self.map = parse(self._read(path), Map, "the map")
        if self.map.orientation != "orthogonal":
            raise MapError(
                f"the orientation is {self.map.orientation!r}. "
                "Set it to Orthogonal in Map Properties."
            )
        self.cell = complex(self.map.tilewidth, self.map.tileheight)
        self.palette = Palette(sorted(self.map.tilesets, key=_first_gid), path.parent)
        self._sheets: dict[object, Sheet] = {}
        self._templates: dict[Path, tuple[Table, Palette]] = {}

    def whole_object(self, table: Table, palette: Palette) -> tuple[Object, Palette]:
        """An object with its template filled in, and the palette that its gid is from."""
        what = f"object {table.get('id', 0)}"
        own = parse(table, Object, what)
        if not (source := table.get("template")):
            return own, palette
        base, base_palette = self._template(palette.folder, str(source))
        replaced = _FORMS if _FORMS & table.keys() else set()
        replaced |= {"type", "class"} if own.marked else set()
        whole = {key: value for key, value in base.items() if key not in replaced}
        whole |= {key: value for key, value in table.items() if value != ""}
        inherited = parse(whole | {"properties": base.get("properties")}, Object, what)
        inherited.properties = inherited.values | own.values
        return inherited, palette if own.gid else base_palette

    def tile(self, gid: int, palette: Palette) -> tuple[Sheet, int]:
        """The sheet that holds a gid's tile, and the tile's id there."""
        gid &= ~FLIP_BITS
        place = bisect_right(palette.tilesets, gid, key=_first_gid)
        if not place:
            return Sheet(Tileset(), {}, palette.folder), gid
        listed = palette.tilesets[place - 1]
        key = (palette.folder, listed.source) if listed.source else id(listed)
        if key not in self._sheets:
            self._sheets[key] = self._sheet(listed, palette.folder)
        return self._sheets[key], gid - listed.firstgid

    def missing_tilesets(self) -> list[str]:
        return [each.source for each in self.map.tilesets if _is_missing(each, self.path.parent)]

    def _sheet(self, tileset: Tileset, folder: Path) -> Sheet:
        if _is_missing(tileset, folder):
            return Sheet(tileset, {}, folder, missing=tileset.source)
        if _is_external(tileset):
            path = beside(folder, tileset.source)
            tileset = parse(self._read(path), Tileset, f"the tileset {tileset.source!r}")
            if not tileset.tilewidth:
                raise MapError(f"{path} is not a tileset. Replace the tileset in Tiled.")
            folder = path.parent
        return Sheet(tileset, tileset.described_tiles(), folder)

    def _template(self, folder: Path, source: str) -> tuple[Table, Palette]:
        path = beside(folder, source)
        if path not in self._templates:
            if not path.is_file():
                raise MapError(
                    f"the template file {source!r} is missing. "
                    f"Put it at {path}, or remove the template from the map."
                )
            template = parse(self._read(path), Template, f"the template {source!r}")
            tilesets = [template.tileset] if template.tileset else template.tilesets
            self._templates[path] = template.object, Palette(tilesets, path.parent)
        return self._templates[path]

    def _read(self, path: Path) -> object:
        self.files.add(path)
        text = read_text(path, MAX_BYTES).strip()
        try:
            if text.startswith("<"):
                return tmx.as_table(ElementTree.fromstring(text))
            return json.loads(text, object_hook=_without_nulls)
        except (ElementTree.ParseError, ValueError, AttributeError, RecursionError) as error:
            raise UserError(
                f"{path}: not a Tiled file, or a damaged one ({error}). "
                "Mend that line, or save it from Tiled again."
            ) from error


def beside(folder: Path, source: str) -> Path:
    """The file that a map refers to. Some tools on Windows write its path with backslashes."""
    return folder / source.replace("\\", "/")


def _without_nulls(table: Table) -> Table:
    """Scripts that write maps put null where Tiled would leave a key out."""
    return {key: value for key, value in table.items() if value is not None}


def _first_gid(tileset: Tileset) -> int:
    return tileset.firstgid


def _is_external(tileset: Tileset) -> bool:
    # Names that start with a colon are built into Tiled.
    return bool(tileset.source) and not tileset.source.startswith((":", "qrc:"))


def _is_missing(tileset: Tileset, folder: Path) -> bool:
    return _is_external(tileset) and not beside(folder, tileset.source).is_file()
