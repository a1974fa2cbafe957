"""A file of records that is appended to, and that survives being cut off anywhere.

The records are one Zstandard stream, so each is compressed against those before it. The stream is
flushed at every write, and stored in checksummed chunks.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from compression import zstd
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from game.store.errors import UserError

FORMAT = 1
MAGIC = b"\x89Shieldfall\r\n\x1a"
MAX_BYTES = 256 * 2**20  # packed or unpacked
WINDOW_BITS = 21

_OPENING = struct.Struct(f"<{len(MAGIC)}sHH")  # the magic, the format, and the format inverted
_CHUNK = struct.Struct("<HHI")  # the length, the length inverted, and the stream's CRC-32 so far
_RECORD = struct.Struct("<cI")  # the kind, and the length
_ONES = 0xFFFF
_LEVEL = 7  # higher levels take longer, and gain nothing here
_TABLE_BITS = 17  # enough to find a snapshot's likeness in the one before, in far less memory

Record = tuple[bytes, bytes]
"""A letter that names its kind, and its content."""


class RecordingError(UserError):
    """A file cannot be opened as a recording."""


def damaged(path: Path) -> RecordingError:
    return RecordingError(f"{path}: this recording is damaged. Use another copy of it.")


def newer(path: Path) -> RecordingError:
    return RecordingError(f"{path}: a newer Shieldfall made this recording. Update the game.")


def past_limit(path: Path, limit: str) -> RecordingError:
    return RecordingError(f"{path}: this recording is past the limit of {limit}.")


class Packer:
    """Turns records into the bytes to append. A file starts with `opening`."""

    opening = _OPENING.pack(MAGIC, FORMAT, FORMAT ^ _ONES)

    def __init__(self) -> None:
        self.unpacked = self._crc = 0
        option = zstd.CompressionParameter
        self._stream = zstd.ZstdCompressor(
            options={
                option.compression_level: _LEVEL,
                option.window_log: WINDOW_BITS,
                option.hash_log: _TABLE_BITS,
                option.chain_log: _TABLE_BITS,
            }
        )

    def pack(self, records: Iterable[Record]) -> bytes:
        plain = b"".join(_RECORD.pack(kind, len(content)) + content for kind, content in records)
        self.unpacked += len(plain)
        packed = self._stream.compress(plain, zstd.ZstdCompressor.FLUSH_BLOCK)
        chunks: list[bytes] = []
        for start in range(0, len(packed), _ONES):
            chunk = packed[start : start + _ONES]
            self._crc = zlib.crc32(chunk, self._crc)
            chunks += _CHUNK.pack(len(chunk), len(chunk) ^ _ONES, self._crc), chunk
        return b"".join(chunks)


@contextmanager
def records_in(path: Path) -> Iterator[Iterator[Record]]:
    """Every whole record, read as it is asked for. Whatever goes wrong is a RecordingError."""
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise RecordingError(f"{path}: this is not a file. Name a recording.")
        with path.open("rb") as file:
            _check_opening(path, file.read(_OPENING.size))
            yield _records(path, _chunks(path, file))
    except OSError as error:
        raise RecordingError(f"{path}: cannot be read ({error.strerror}).") from error
    except UserError:
        raise
    except (ValueError, EOFError, RecursionError, zstd.ZstdError) as error:
        raise damaged(path) from error


def _check_opening(path: Path, opening: bytes) -> None:
    if len(opening) < _OPENING.size or not opening.startswith(MAGIC):
        raise RecordingError(f"{path}: this is not a Shieldfall recording.")
    _, version, inverted = _OPENING.unpack(opening)
    if version ^ inverted != _ONES or not version:
        raise damaged(path)
    if version > FORMAT:
        raise newer(path)
    if path.stat().st_size > MAX_BYTES:
        raise past_limit(path, f"{MAX_BYTES // 2**20} MB")


def _chunks(path: Path, file: BinaryIO) -> Iterator[bytes]:
    crc = 0
    while len(head := file.read(_CHUNK.size)) == _CHUNK.size:
        length, inverted, expected = _CHUNK.unpack(head)
        sound = length ^ inverted == _ONES and length > 0
        chunk = file.read(length) if sound else b""
        if sound and len(chunk) < length:
            return
        crc = zlib.crc32(chunk, crc)
        if not sound or crc != expected:
            # A power cut can leave zeros in place of the last bytes that were written.
            if (head + chunk).endswith(b"\0") and not file.read().strip(b"\0"):
                return
            raise damaged(path)
        yield chunk


def _records(path: Path, chunks: Iterable[bytes]) -> Iterator[Record]:
    stream = zstd.ZstdDecompressor(
        options={zstd.DecompressionParameter.window_log_max: WINDOW_BITS}
    )
    waiting, room = bytearray(), MAX_BYTES
    for chunk in chunks:
        while chunk or not stream.needs_input:
            waiting += stream.decompress(chunk, 2**20)  # a small chunk can unpack to gigabytes
            chunk = b""
            while len(waiting) >= _RECORD.size:
                kind, length = _RECORD.unpack_from(waiting)
                if (end := _RECORD.size + length) > room:
                    raise past_limit(path, f"{MAX_BYTES // 2**20} MB unpacked")
                if end > len(waiting):
                    break
                yield kind, waiting.take_bytes(end)[_RECORD.size :]
                room -= end
