"""What runs in a bot's own process: it loads the file, and then answers each view that is sent."""

import dataclasses
import faulthandler
import io
import os
import pickle
import random
import reprlib
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from game.core.sim.bots import Bot
from game.core.sim.commands import Command
from game.core.sim.view import View

_parts: dict[int, object] = {}
_earlier_parts: dict[int, object] = {}


class Fault(NamedTuple):
    line: int | None
    what: str


class _NotABot(Exception):
    """The file ran, but is not what a bot should be. Its arguments are those of a Fault."""


def cached_part(key: int, pickled: bytes | None) -> object:
    """A large part of a view. It comes pickled only if the view before did not have it."""
    _parts[key] = _earlier_parts[key] if pickled is None else pickle.loads(pickled)
    return _parts[key]


def _receive(pipe: Connection) -> Any:
    global _parts, _earlier_parts
    _parts, _earlier_parts = {}, _parts
    return pipe.recv()


def serve(pipe: Connection, path: str, source: str, quiet: bool, seed: int, log_path: str) -> None:
    """Takes a time limit with each request: None to load, a generator to make a bot, then views."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game to answer
    _divert_output(quiet)
    random.seed(seed)  # so that a bot that uses these plays the same again
    np.random.seed(seed)  # noqa: NPY002
    program = _Program(path, source)
    with Path(log_path).open("w") as log, suppress(EOFError, OSError):  # the game has gone
        faulthandler.enable(log)
        pipe.send(None)
        while True:
            seconds, request = _receive(pipe)
            # This timer needs no help from the interpreter, so it ends any loop or blocking call.
            faulthandler.dump_traceback_later(seconds, file=log, exit=True)
            answer = program.answer(request)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(answer)
    os._exit(0)  # without waiting for threads of the bot's


def _divert_output(quiet: bool) -> None:
    """Standard output carries the game's results."""
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(write_through=True)
    sys.stdout = sys.stderr


class _Program:
    make_bot: Callable[[np.random.Generator], Bot]
    bot: Bot

    def __init__(self, path: str, source: str) -> None:
        self.path, self.source = path, source

    def answer(self, request: View | np.random.Generator | None) -> Command | Fault | None:
        try:
            if isinstance(request, View):
                return self._ask(request)
            if request is None:
                self._load()
            else:
                self._make(request)
        except _NotABot as error:
            return Fault(*error.args)
        except BaseException as error:  # sys.exit too
            return self._describe(error)
        return None

    def _load(self) -> None:
        # Dataclasses look their module up by its name.
        module = sys.modules["__bot__"] = ModuleType("__bot__")
        module.__file__ = self.path
        exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))
        if not callable(getattr(module, "Bot", None)):
            raise _NotABot(None, "it defines no Bot. Name the class Bot, with a capital B")
        self.make_bot = module.Bot

    def _make(self, rng: np.random.Generator) -> None:
        try:
            self.bot = self.make_bot(rng)
        except TypeError as error:
            if self._line_of(error):
                raise
            raise _NotABot(
                self._definition(self.make_bot),
                f"Bot(rng) failed: {error}. Give the class __init__(self, rng)",
            ) from error
        if not callable(self.bot):
            what = "the bot cannot be called. Give the class __call__(self, view)"
            raise _NotABot(self._definition(self.make_bot), what)

    def _ask(self, view: View) -> Command:
        answer: object = self.bot(view)
        if not isinstance(answer, Command):
            what = f"it returned {reprlib.repr(answer)}. Return a Command, on every path"
            raise _NotABot(self._bots_line(), what)
        # A subclass would not be known to the game.
        return Command(**{f.name: getattr(answer, f.name) for f in dataclasses.fields(Command)})

    def _describe(self, error: BaseException) -> Fault:
        name, line = type(error).__name__, self._line_of(error)
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return Fault(error.lineno, f"{name}: {error.msg}")
        if isinstance(error, SystemExit):
            return Fault(line, "it called exit")
        # As Python would put it, with any "Did you mean".
        words = traceback.TracebackException.from_exception(error).format_exception_only()
        return Fault(line or self._bots_line(), "".join(words).replace("__bot__.", ""))

    def _line_of(self, error: BaseException) -> int | None:
        """The last line of the file on the way to the error."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.path]
        return lines[-1] if lines else None

    def _bots_line(self) -> int | None:
        if not hasattr(self, "bot"):
            return None
        places = self.bot, type(self.bot).__call__, self.make_bot
        return next(filter(None, map(self._definition, places)), None)

    def _definition(self, thing: Any) -> int | None:
        """The first line of a function or class, if it is in the file."""
        if getattr(thing, "__module__", None) != "__bot__":
            return None
        if isinstance(thing, type):
            return vars(thing).get("__firstlineno__")
        return getattr(getattr(thing, "__code__", None), "co_firstlineno", None)
