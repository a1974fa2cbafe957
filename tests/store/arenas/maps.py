"""Small Tiled maps, written in either format from one description."""

import json
from xml.etree import ElementTree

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
    return _save(path, "map", HEADER | {"layers": list(layers)} | header)


def write_template(path, drawn):
    return _save(path, "template", {"object": drawn})


def _save(path, tag, table):
    if path.suffix in (".tmx", ".tx"):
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
        elif key in ("objects", "tilesets"):
            element.extend([_xml(key[:-1], each) for each in value])
        elif key in ("polygon", "polyline"):
            element.append(_xml(key, {"points": " ".join(f"{p['x']},{p['y']}" for p in value)}))
        elif key in ("point", "ellipse", "text", "object"):
            element.append(_xml(key, value if key == "object" else {}))
        else:
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element
