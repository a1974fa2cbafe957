"""The command line: `python main.py` in a checkout, and `shieldfall` when installed."""

import sys

from game.store.errors import UserError

INTERRUPTED = 130


def main() -> None:
    try:
        from game.cli.commands import app  # here, so that even an early Ctrl-C ends quietly

        app()
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
