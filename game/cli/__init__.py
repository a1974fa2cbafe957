"""The command line: `python main.py` in a checkout, and `shieldfall` when installed."""

import io
import sys

from game.store.errors import UserError

INTERRUPTED = 130


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or pipe may have an encoding that lacks some letters of a name, as on Windows.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from game.cli.commands import app  # here, so that even an early Ctrl-C ends quietly

        app()
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
