"""Checks, before pygame is imported, that the right one is installed."""

import sys
lazy from importlib.metadata import distributions  # slow, and most commands never ask

from game.store.errors import UserError


def check_pygame() -> None:
    """pygame and pygame-ce share a folder, so installing both leaves a mixture of the two."""
    if any(distributions(name="pygame")):
        pip = f'"{sys.executable}" -m pip'
        raise UserError(
            "pygame is installed, and breaks pygame-ce, which the game needs. To repair it, run\n"
            f"  {pip} uninstall -y pygame pygame-ce\n"
            f"  {pip} install pygame-ce"
        )
