"""What people are told when a file lets them down."""

from pathlib import Path

from game.core.errors import UserError

__all__ = ["UserError", "not_saved"]


def not_saved(path: Path, error: OSError) -> UserError:
    return UserError(
        f"{path}: cannot be saved ({error.strerror}). Choose a folder that you can write to."
    )
