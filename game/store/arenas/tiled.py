"""Reads a Tiled map's object layers, from XML or JSON, with their templates filled in.

pytiled-parser is given the object layers alone. Its whole-map reader decodes tiles that an arena
ignores, refuses older maps, and lets a template overrule the changes made to a copy of it.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pytiled_parser import Layer
from pytiled_parser.parsers.json.layer import parse as parse_json_layer
from pytiled_parser.parsers.tmx.layer import parse as parse_xml_layer

from game.store.errors import UserError
from game.store.text_files import read_text

MAX_BYTES = 20_000_000
MIN_SIDE, MAX_SIDE = 16, 16_000

_RESAVE = "Open it in Tiled and save it again."
# Tiled leaves out some values that are at their default, and pytiled-parser insists on them.
_LAYER_DEFAULTS = {"name": "", "opacity": 1, "visible": 1, "offsetx": 0, "offsety": 0}
_OBJECT_DEFAULTS = {"name": "", "visible": 1} | dict.fromkeys(
    ("id", "x", "y", "width", "height", "rotation"), 0
)


@dataclass(frozen=True)
class TiledMap:
    width: float
    height: float
    layers: list[Layer]


def read_map(path: Path) -> TiledMap:
    root = _read_document(path)
    try:
        if isinstance(root, ElementTree.Element):
            size = _size(path, root.attrib)
            _require_tilesets(path, (tileset.attrib for tileset in root.findall("tileset")))
            layers = [parse_xml_layer(layer, "utf-8") for layer in _xml_layers(root, path)]
        else:
            size = _size(path, root)
            _require_tilesets(path, root.get("tilesets", ()))
            layers = [parse_json_layer(layer, "utf-8") for layer in _json_layers(root, path)]
    except UserError:
        raise
    except KeyError as error:
        raise UserError(f"{path}: not a whole Tiled map: it lacks {error}. {_RESAVE}") from error
    except (ValueError, TypeError, AttributeError, IndexError, RuntimeError) as error:
        raise UserError(f"{path}: not a sound Tiled map ({error}). {_RESAVE}") from error
    return TiledMap(*size, layers)


def _read_document(path: Path) -> Any:
    text = read_text(path, MAX_BYTES).strip()
    try:
        return ElementTree.fromstring(text) if text.startswith("<") else json.loads(text)
    except (ElementTree.ParseError, ValueError, RecursionError) as error:
        raise UserError(
            f"{path}: not a Tiled file, or a damaged one ({error}). "
            "Mend that line, or save it from Tiled again."
        ) from error


def _size(path: Path, header: dict[str, Any]) -> tuple[float, float]:
    if header["orientation"] != "orthogonal":
        raise UserError(
            f"{path}: the orientation is {header['orientation']!r}. "
            "Set it to Orthogonal in Map Properties."
        )
    width, height = (float(header[s]) * float(header[f"tile{s}"]) for s in ("width", "height"))
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (width, height)):
        raise UserError(
            f"{path}: the map is {width:g} by {height:g} pixels. "
            f"Resize it so that each side is from {MIN_SIDE} to {MAX_SIDE:,}."
        )
    return width, height


def _require_tilesets(path: Path, tilesets: Iterable[dict[str, Any]]) -> None:
    for tileset in tilesets:
        # Names that start with a colon are built into Tiled.
        if (source := tileset.get("source")) and not source.startswith(":"):
            _companion(path, source, "tileset")


def _companion(path: Path, source: str, what: str) -> Path:
    companion = path.parent / source
    if not companion.is_file():
        raise UserError(
            f"{path}: the {what} file {source!r} is missing. "
            f"Put it at {companion}, or remove the {what} from the map."
        )
    return companion


def _template(path: Path, source: str, form: type) -> Any:
    template = _read_document(_companion(path, source, "template"))
    if not isinstance(template, form):
        raise UserError(
            f"{path}: of the map and its template {source!r}, one is XML and one is JSON. "
            "Save both in one format, or detach the template."
        )
    return template


def _xml_layers(parent: ElementTree.Element, path: Path) -> list[ElementTree.Element]:
    layers = []
    for layer in parent:
        if layer.tag in ("objectgroup", "group"):
            bare = _element(layer.tag, _LAYER_DEFAULTS | layer.attrib)
            bare.extend(_xml_layers(layer, path))
            bare.extend([_xml_object(each, path) for each in layer.findall("object")])
            layers.append(bare)
    return layers


def _xml_object(placed: ElementTree.Element, path: Path) -> ElementTree.Element:
    base = placed
    if source := placed.attrib.pop("template", None):
        base = _template(path, source, ElementTree.Element).find("object")
    whole = _element("object", _OBJECT_DEFAULTS | base.attrib | placed.attrib)
    # The parser takes the first outline that it finds, so the copy's own comes first.
    whole.extend([part for part in (*placed, *base) if part.tag != "properties"])
    return whole


def _element(tag: str, attributes: dict[str, Any]) -> ElementTree.Element:
    return ElementTree.Element(tag, {key: str(value) for key, value in attributes.items()})


def _json_layers(parent: dict[str, Any], path: Path) -> list[Any]:
    return [
        _LAYER_DEFAULTS
        | layer
        | {
            "draworder": "index",
            "properties": None,
            "layers": _json_layers(layer, path) if layer["type"] == "group" else [],
            "objects": [_json_object(each, path) for each in layer.get("objects", ())],
        }
        for layer in parent["layers"]
        if layer["type"] not in ("tilelayer", "imagelayer")
    ]


def _json_object(placed: dict[str, Any], path: Path) -> Any:
    source = placed.pop("template", None)
    base = _template(path, source, dict)["object"] if source else {}
    return _OBJECT_DEFAULTS | base | placed | {"properties": None}
