"""A world as bytes, and back. The restored world plays on exactly as the original does."""

from msgspec import Struct

from game.core.rules.fields import require_known
from game.core.sim.exhibits import EXHIBITS
from game.core.sim.match import Match, Sandbox
from game.core.sim.state.plain import decode, encode
from game.core.sim.state.world import Mode, World

MODES: dict[str, type[Mode]] = {each.name: each for each in (Mode, Match, Sandbox)} | EXHIBITS


class _Label(Struct):
    mode: Mode


def snapshot(world: World) -> bytes:
    return encode(world)


def restore(data: bytes) -> World:
    """Its trace is empty until it has thought, or been given a `step.preview`."""
    name = decode(data, _Label).mode.name
    require_known("the mode", [name], MODES)
    return decode(data, World[MODES[name]])  # type: ignore[valid-type]
