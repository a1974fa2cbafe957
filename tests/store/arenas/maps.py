"""Small Tiled maps, written in either format from one description."""

import base64
import gzip
import json
import zlib
from compression import zstd
from xml.etree import ElementTree

import numpy as np
import shapely

from game.store.arenas.report import read_map

HEADER = {"orientation": "orthogonal", "width": 40, "height": 30, "tilewidth": 20, "tileheight": 20}


def thing(marked="", x=0, y=0, **more):
    return {"id": 1, "type": marked, "x": x, "y": y, **more}


def box(x, y, width, height, marked="", **more):
    return thing(marked, x, y, width=width, height=height, **more)


def point(marked, x, y, **more):
    return thing(marked, x, y, point=True, **more)


def line(form, marked, *points, **more):
    return thing(marked, **{form: [{"x": x, "y": y} for x, y in points]}, **more)


def layer(*objects, **more):
    return {"type": "objectgroup", "objects": list(objects), **more}


def tiles(rows, encoding=None, compression="", **more):
    """A tile layer. With no encoding, its cells are listed one by one."""
    return {"type": "tilelayer", **chunk(rows, encoding, compression), **more} | (
        {"encoding": encoding, "compression": compression} if encoding else {}
    )


def chunk(rows, encoding=None, compression="", **more):
    cells = np.array(rows, "<u4")
    data = cells.ravel().tolist()
    if encoding == "csv":
        data = ",".join(map(str, data))
    elif encoding == "base64":
        library = {"zlib": zlib, "gzip": gzip, "zstd": zstd}.get(compression)
        packed = library.compress(cells.tobytes()) if library else cells.tobytes()
        data = base64.b64encode(packed).decode()
    return {"width": cells.shape[1], "height": cells.shape[0], "data": data, **more}


def tileset(*described, **more):
    return {"firstgid": 1, "tilewidth": 20, "tileheight": 20, "tiles": list(described), **more}


def shaped(number, *objects, **more):
    """A tile with collision shapes."""
    return {"id": number, "objectgroup": layer(*objects), **more}


def having(**values):
    return {"properties": [{"name": name, "value": value} for name, value in values.items()]}


def solid_ground(path):
    outlines = [obstacle.outline for obstacle in read_map(path, None).arena.obstacles]
    assert all(shapely.Polygon(outline).is_valid for outline in outlines)
    return shapely.union_all([shapely.Polygon(outline) for outline in outlines])


def group(*layers, **more):
    return {"type": "group", "layers": list(layers), **more}


def essentials(without=None):
    """All that a match needs, on an open map of 800 by 600."""
    things = [
        point("gate", 50, 300),
        point("start", 120, 300),
        point("home", 200, 200),
        point("lair", 750, 300),
        line("polyline", "road", (750, 300), (500, 320), (200, 300), name="high"),
    ]
    return layer(*(each for each in things if each["type"] != without))


def write(path, *layers, **header):
    return _save(path, "map", HEADER | header | {"layers": list(layers)})


def write_template(path, drawn, tileset=None):
    return _save(path, "template", ({"tileset": tileset} if tileset else {}) | {"object": drawn})


def write_tileset(path, table):
    return _save(path, "tileset", table)


def _save(path, tag, table):
    if path.suffix in (".tmx", ".tx", ".tsx"):
        text = ElementTree.tostring(_xml(tag, table), encoding="unicode")
    else:
        text = json.dumps(table, indent=1, ensure_ascii=False)
    path.write_text(text, encoding="utf-8")
    return path


def _xml(tag, table):
    element = ElementTree.Element(tag)
    for key, value in table.items():
        if key == "layers":
            element.extend([_xml(each["type"].removeprefix("tile"), each) for each in value])
        elif key in ("objects", "tilesets", "tiles"):
            element.extend([_xml(key[:-1], each) for each in value])
        elif key == "properties":
            ElementTree.SubElement(element, key).extend([_xml("property", x) for x in value])
        elif key in ("data", "chunks"):
            element.append(_xml_data(table))
        elif key == "image":
            trans = {"trans": table["transparentcolor"]} if "transparentcolor" in table else {}
            size = {x: table[f"image{x}"] for x in ("width", "height") if f"image{x}" in table}
            element.append(_xml(key, {"source": value} | trans | size))
        elif key in ("object", "objectgroup", "tileoffset", "tileset"):
            element.append(_xml(key, value))
        elif key in ("encoding", "compression", "transparentcolor", "imagewidth", "imageheight"):
            continue
        elif key in ("polygon", "polyline"):
            element.append(_xml(key, {"points": " ".join(f"{p['x']},{p['y']}" for p in value)}))
        elif key in ("point", "ellipse", "capsule", "text"):
            element.append(_xml(key, {}))
        else:
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element


def _xml_data(table):
    def holding(element, data):
        if isinstance(data, str):
            element.text = data
        else:
            element.extend([_xml("tile", {"gid": gid} if gid else {}) for gid in data])
        return element

    how = {key: table[key] for key in ("encoding", "compression") if table.get(key)}
    element = holding(ElementTree.Element("data", how), table.get("data", ""))
    for each in table.get("chunks", ()):
        place = {key: value for key, value in each.items() if key != "data"}
        element.append(holding(_xml("chunk", place), each["data"]))
    return element
