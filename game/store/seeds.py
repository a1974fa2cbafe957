"""Seeds for matches that nobody chose one for."""

import secrets


def fresh_seed() -> int:
    """Short enough to read off a screen and type again."""
    return secrets.randbelow(10**9)
