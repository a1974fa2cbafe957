"""Runs a bot file in a new process for each match, and asks it through a pipe.

That process holds no world, so nothing that the bot does to Python reaches a match, and it can be
ended at any point. It guards against mistakes and not against malice: it has the user's rights.
"""

import io
import multiprocessing
import os
import pickle
import re
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import numpy as np

from game.core.rules import Rules
from game.core.sim.bots.pilot import ASK_TICKS
from game.core.sim.clock import TICK
from game.core.sim.commands import Command
from game.core.sim.terrain.arena import Arena
from game.core.sim.terrain.terrain import Terrain
from game.core.sim.view import View
from game.store.bots import host
from game.store.errors import UserError

CALL_SECONDS = 2.0
LOAD_SECONDS = 10.0  # it may import a large library
LAG_SECONDS = 30.0
"""How far a bot may fall behind the match's own clock. Slow calls alone could take hours."""
_GRACE_SECONDS = 3.0  # for the process to end itself, and say where it was
_LONGEST_MESSAGE = 300

if sys.platform == "win32":
    _context = multiprocessing.get_context("spawn")
else:  # a copy of a process that has the game imported starts in milliseconds
    _context = multiprocessing.get_context("forkserver")


class BotError(UserError):
    """A bot file's fault. The message names the file and, where there is one, the line."""


class Overtime(BotError):
    """The bot took too long."""


class BotProcess:
    """Called as any bot is. The process ends at its first fault, or when this is dropped."""

    def __init__(self, path: str, source: str, quiet: bool, rng: np.random.Generator) -> None:
        self._path, self._lag = path, 0.0
        self._sent: dict[int, object] = {}
        descriptor, log = tempfile.mkstemp(prefix="shieldfall-bot-")
        os.close(descriptor)
        self._log = Path(log)
        self._pipe, far_end = _context.Pipe()
        seed = int(rng.spawn(1)[0].integers(2**32))
        _context.set_forkserver_preload(["__main__", __name__])
        self._process = _context.Process(
            target=host.serve, args=(far_end, path, source, quiet, seed, log), daemon=True
        )
        self.close = weakref.finalize(self, _end, self._process, self._pipe, self._log)
        with far_end:
            self._process.start()
        self._pipe.recv()  # starting is not on the bot's time
        self._ask(None, LOAD_SECONDS)
        self._ask(rng, CALL_SECONDS)

    def __call__(self, view: View) -> Command:
        began = time.monotonic()
        command: Command = self._ask(view, CALL_SECONDS)
        self._lag += time.monotonic() - began - ASK_TICKS * TICK
        if self._lag > LAG_SECONDS:
            what = f"it fell {LAG_SECONDS:g} seconds behind. Answer in 0.1 seconds on average"
            raise self._stop(Overtime, None, what)
        return command

    def _ask(self, request: object, seconds: float) -> Any:
        message = self._pack((seconds, request))
        try:
            self._pipe.send_bytes(message)
            if not self._pipe.poll(seconds + _GRACE_SECONDS):
                raise self._post_mortem(seconds, late=True)
            answer = self._pipe.recv()
        except EOFError, OSError:
            raise self._post_mortem(seconds) from None
        if isinstance(answer, host.Fault):
            raise self._stop(BotError, *answer)
        return answer

    def _pack(self, message: object) -> bytes:
        """The rules, arena and terrain are most of a view, so they are sent only when new."""
        earlier, self._sent = self._sent, {}

        def once(part: object) -> Any:
            self._sent[id(part)] = part  # held, so that no other object takes its id
            return host.cached_part, (id(part), None if id(part) in earlier else pickle.dumps(part))

        pickler = pickle.Pickler(packed := io.BytesIO())
        pickler.dispatch_table = dict.fromkeys((Rules, Arena, Terrain), once)
        pickler.dump(message)
        return packed.getvalue()

    def _post_mortem(self, seconds: float, *, late: bool = False) -> BotError:
        """Reads the stack that faulthandler wrote as the process ended, if it wrote one."""
        stack = self._log.read_text("ascii", "replace")
        path = self._path.encode("ascii", "backslashreplace").decode()
        found = re.search(rf'File "{re.escape(path)}", line (\d+)', stack)
        line = int(found[1]) if found else None
        if late or stack.startswith("Timeout"):
            return self._stop(Overtime, line, f"it took over {seconds:g} seconds, and was stopped")
        return self._stop(BotError, line, "it crashed" if stack else "it ended its own process")

    def _stop(self, error: type[BotError], line: int | None, what: str) -> BotError:
        self.close()
        what = " ".join(what.split())[:_LONGEST_MESSAGE]
        what = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in what)
        place = f"{self._path}, line {line}" if line else self._path
        return error(f"{place}: {what}{'' if what.endswith(('.', '?', '!')) else '.'}")


def _end(process: BaseProcess, pipe: Connection, log: Path) -> None:
    pipe.close()
    if process.pid:
        process.kill()
        process.join()
    with suppress(OSError):
        log.unlink()
