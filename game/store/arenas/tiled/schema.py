"""The parts of a Tiled map that an arena uses. Names and defaults are those of the JSON format."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

MAX_COORDINATE = 1_000_000

Number = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Count = Annotated[int, Meta(ge=0, le=MAX_COORDINATE)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
"""A tile's number among all the map's tilesets, with its flips in the top four bits."""
Colour = Annotated[str, Meta(pattern="^(#?([0-9a-fA-F]{2}){3,4})?$")]
Table = dict[str, Any]


class MapError(ValueError):
    """A fault in a map, worded to follow the map's file name."""


def parse[T](table: object, form: type[T], what: str) -> T:
    try:
        return msgspec.convert(table, form, strict=False)  # XML has only strings
    except msgspec.ValidationError as error:
        raise MapError(
            f"{what} is not as Tiled writes it ({error}). Mend it, or save it from Tiled again."
        ) from error


class Property(Struct):
    name: str
    value: Any = None


class Part(Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_: str = field(default="", name="class")
    properties: list[Property] | Table | None = None

    @property
    def marked(self) -> str:
        """Its class, in lower case. Tiled 1.9 wrote `class` where other versions write `type`."""
        return (self.class_ or self.type).strip().lower()

    @property
    def values(self) -> Table:
        """Its custom properties, by their names in lower case. Before Tiled 1.2, a table."""
        given = self.properties or {}
        pairs = given.items() if isinstance(given, dict) else ((p.name, p.value) for p in given)
        return {name.strip().lower(): value for name, value in pairs}


class Vertex(Struct):
    x: Number = 0
    y: Number = 0


class Object(Part):
    id: int = 0
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    opacity: Number = 1
    visible: bool = True
    gid: Gid = 0
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Vertex] | None = None
    polyline: list[Vertex] | None = None
    text: Any = None


class Chunk(Struct):
    x: Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
    y: Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
    width: Count
    height: Count
    data: list[Gid] | str = ""


class Layer(Part):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "objectgroup"
    visible: bool = True
    opacity: Number = 1
    tintcolor: Colour = ""
    offsetx: Number = 0
    offsety: Number = 0
    layers: list[Layer] = []
    objects: list[Table] = []
    """Unparsed, since a template may fill them in."""
    draworder: str = "topdown"
    width: Count = 0
    height: Count = 0
    data: list[Gid] | str = ""
    chunks: list[Chunk] = []
    encoding: str = "csv"
    compression: str = ""
    image: str = ""
    transparentcolor: Colour = ""
    repeatx: bool = False
    repeaty: bool = False

    @property
    def marked(self) -> str:
        return self.class_.strip().lower()


class Tile(Part):
    id: int = 0
    objectgroup: Layer | None = None
    """Its collision shapes."""
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: Colour = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class Tileset(Part):
    firstgid: Gid = 1
    source: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    image: str = ""
    transparentcolor: Colour = ""
    margin: Count = 0
    spacing: Count = 0
    tileoffset: Vertex = field(default_factory=Vertex)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] | dict[int, Tile] = []
    tileproperties: dict[int, Table] = {}

    def described_tiles(self) -> dict[int, Tile]:
        """By id. Before Tiled 1.2, JSON kept tiles in one table and their properties in another."""
        if isinstance(self.tiles, dict):
            tiles = dict(self.tiles)
        else:
            tiles = {tile.id: tile for tile in self.tiles}
        for number, values in self.tileproperties.items():
            tiles[number] = msgspec.structs.replace(tiles.get(number, Tile()), properties=values)
        return tiles


class Template(Struct):
    object: Table
    tileset: Tileset | None = None
    tilesets: list[Tileset] = []
    """Where the XML format's one tileset arrives."""


class Map(Struct):
    orientation: str
    width: Number
    height: Number
    tilewidth: Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
    tileheight: Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
    layers: list[Layer]
    tilesets: list[Tileset] = []
    infinite: bool = False
    renderorder: str = "right-down"
