"""Turns Tiled's XML (.tmx, .tsx, .tx) into the tables of its JSON, so that one reader serves."""

from xml.etree.ElementTree import Element

from game.store.arenas.tiled.schema import Table

_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_IMAGE = {
    "source": "image",
    "width": "imagewidth",
    "height": "imageheight",
    "trans": "transparentcolor",
}


def as_table(element: Element) -> Table:
    table: Table = dict(element.attrib)
    if element.tag in ("map", "group"):
        table["layers"] = []
    for child in element:
        match child.tag:
            case "objectgroup" if element.tag == "tile":
                table["objectgroup"] = as_table(child)
            case "object" if element.tag == "template":
                table["object"] = as_table(child)
            case tag if tag in _LAYERS:
                table.setdefault("layers", []).append(as_table(child) | {"type": _LAYERS[tag]})
            case "object" | "tileset" | "tile":
                table.setdefault(f"{child.tag}s", []).append(as_table(child))
            case "properties":
                table["properties"] = [{"value": each.text} | each.attrib for each in child]
            case "polygon" | "polyline":
                pairs = (pair.partition(",") for pair in child.get("points", "").split())
                table[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
            case "point" | "ellipse" | "capsule" | "text":
                table[child.tag] = True
            case "tileoffset":
                table["tileoffset"] = child.attrib
            case "image":
                table |= {_IMAGE[key]: value for key, value in child.items() if key in _IMAGE}
            case "data":
                chunks = [each.attrib | _cells(each) for each in child.findall("chunk")]
                table |= child.attrib | _cells(child) | {"chunks": chunks}
    return table


def _cells(element: Element) -> Table:
    listed = [tile.get("gid", 0) for tile in element.findall("tile")]
    return {"data": listed or (element.text or "").strip()}
