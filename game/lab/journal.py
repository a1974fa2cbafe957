"""Keeps the report of every match that the lab has played, so that none is played twice."""

import platform
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import msgspec
from numpy.lib.introspect import opt_func_info

from game import core
from game.lab import runner
from game.lab.runner import Fixture, Report
from game.store import bots
from game.store.errors import UserError
from game.store.folders import data_folder


def sources() -> list[Path]:
    """All the code that plays a match."""
    folders = (Path(package.__path__[0]) for package in (core, bots))
    return [Path(runner.__file__), *(path for each in folders for path in each.rglob("*.py"))]


@cache
def code_digest() -> str:
    """Changes whenever the same fixture might play out differently."""
    texts = sorted(path.read_text(encoding="utf-8") for path in sources())
    return _digest([texts, [version(name) for name in ("numpy", "scipy", "shapely")]])


@cache
def processor_digest() -> str:
    """Differs between machines that may round differently, and so play a seed differently."""
    routines = sorted(  # numpy picks these by what the processor can do
        (name, types, choice["current"])
        for name, choices in opt_func_info().items()
        for types, choice in choices.items()
    )
    system = platform.system(), platform.machine(), platform.libc_ver(), platform.python_version()
    return _digest([routines, system])


def digests() -> tuple[str, str]:
    return code_digest(), processor_digest()


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:24]


class Journal:
    """A line for each match, in a file for each version of the simulation and kind of processor."""

    def __init__(self, processors: Collection[str] = ()) -> None:
        """`processors` are the digests of those that play: by default, this machine's."""
        name = _digest([code_digest(), sorted(processors or [processor_digest()])])
        self.path = data_folder() / "lab" / f"{name}.jsonl"
        self._reports: dict[str, Report] = {}
        self._append(b"")  # Better to learn of a bad folder now than after the first match.
        decoder = msgspec.json.Decoder(tuple[str, Report])
        for line in self.path.read_bytes().splitlines():
            # A line that a kill cut short costs one match, which is played again.
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                key, report = decoder.decode(line)
                self._reports[key] = report

    def get(self, fixture: Fixture) -> Report | None:
        return self._reports.get(_digest(fixture))

    def add(self, fixture: Fixture, report: Report) -> None:
        key = _digest(fixture)
        self._reports[key] = report
        self._append(b"\n" + msgspec.json.encode([key, report]))

    def _append(self, data: bytes) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(data)
        except OSError as error:
            raise UserError(
                f"{self.path}: the lab cannot keep its matches here ({error.strerror}). "
                "Free some space, or set SHIELDFALL_HOME to a folder of yours."
            ) from error
