"""Decodes a tile layer: a list, CSV or base64, compressed or not, whole or in chunks."""

import base64
import zlib
from compression import zstd

import numpy as np
from numpy.typing import NDArray

from game.core.sim.arrays import Vectors
from game.store.arenas.tiled.schema import Chunk, Layer, MapError

Gids = NDArray[np.uint32]

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def chunks_of(layer: Layer) -> list[Chunk]:
    if layer.chunks or not layer.data:  # an infinite map's empty layer has neither
        return layer.chunks
    return [Chunk(0, 0, layer.width, layer.height, layer.data)]


def filled_cells(layer: Layer) -> tuple[Gids, Vectors]:
    """The gid of each cell that holds a tile, and its place as column + row × i."""
    gids, places = [np.empty(0, np.uint32)], [np.empty(0, complex)]
    for chunk in chunks_of(layer):
        try:
            cells = _decode(chunk, layer)
        except (ValueError, OverflowError, zlib.error, zstd.ZstdError) as error:
            raise MapError(
                f"the tiles of layer {layer.name!r} are damaged ({error}). "
                "Restore the map from a copy, or delete that layer."
            ) from error
        row, column = cells.nonzero()
        gids.append(cells[row, column])
        places.append(chunk.x + column + 1j * (chunk.y + row))
    return np.concatenate(gids), np.concatenate(places)


def _decode(chunk: Chunk, layer: Layer) -> Gids:
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        cells = np.array(chunk.data, np.uint32)
    elif layer.encoding == "base64":
        packed = base64.b64decode(chunk.data)
        # One cell more than is due shows an excess, without unpacking all of it.
        cells = np.frombuffer(_unpack(packed, layer.compression, 4 * (count + 1)), "<u4")
    else:
        cells = np.array(chunk.data.replace(",", " ").split(), np.uint32)
    if len(cells) != count:
        raise ValueError(f"they do not fill {chunk.width} by {chunk.height} cells exactly")
    return cells.reshape(chunk.height, chunk.width)


def _unpack(packed: bytes, compression: str, most: int) -> bytes:
    match compression:
        case "":
            return packed
        case "zlib" | "gzip":
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
        case "zstd":
            return zstd.ZstdDecompressor().decompress(packed, most)
    raise ValueError(f"{compression!r} is no compression of Tiled's")
