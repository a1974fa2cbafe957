"""Tiled's file formats. Nothing here knows what a wall or a lair is.

In reading order:

    schema   the parts of a map, as Tiled's JSON names them
    tmx      turns the XML formats into that JSON
    files    reads a map, and the tilesets and templates that it needs
    cells    decodes a tile layer
    tiles    where each tile stands, and which way round
    shapes   the outline of a drawn object
"""
