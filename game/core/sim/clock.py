"""The fixed step, and how often the slower systems run."""

TICKS_PER_SECOND = 60
TICK = 1 / TICKS_PER_SECOND
STEER_TICKS = 3
STEER = STEER_TICKS * TICK
THINK_TICKS = 18


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)
