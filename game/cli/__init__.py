"""The command line: `python main.py` in a checkout, and `shieldfall` when installed."""

import io
import sys
from contextlib import suppress

from game.store.errors import UserError
lazy from game.cli.commands import app

INTERRUPTED = 130


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or pipe may have an encoding that lacks some letters of a name, as on Windows.
        # Written line by line, a closed pipe fails inside the command, which typer ends quietly.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app()  # imported only now, so that even an early Ctrl-C ends quietly
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"{error.filename or 'Stopped'}: {error.strerror or error}.", file=sys.stderr)
        with suppress(OSError):
            sys.stdout.close()  # or, on a full disk, Python tries it again and complains
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
