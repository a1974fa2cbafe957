"""The warlord in person: its coming, and its fall."""

from game.core.sim.state.world import World
from game.ui.drawing.art import animations, palette
from game.ui.drawing.effects.layers import Effects


def show_coming(effects: Effects, at: complex) -> None:
    for seconds, radius in ((0.5, 90), (0.9, 170)):
        effects.below.add(animations.ring, seconds, at, radius, palette.DANGER)
    effects.jolt(9)


def show_fall(effects: Effects, world: World, at: complex, kind: int, left: bool) -> None:
    """The rings run out as far as its followers feel the fright."""
    reach = world.rules.morale.dread.radius
    effects.below.add(animations.fall, 3.0, at, world.tables.kinds.sprites[kind], left)
    effects.below.add(animations.puff, 0.9, at, 70)
    for seconds, share in ((0.4, 0.4), (0.7, 0.7), (1.0, 1.0)):
        effects.above.add(animations.ring, seconds, at, reach * share, palette.GOLD)
    effects.above.add(animations.shards, 0.9, at - 40j, 110, palette.GOLD)
    # Above the fight, since the rout that follows is called out below it.
    name = world.rules.warlords[world.warlord].name
    margin = min(9.0 * len(name) + 60, world.arena.width / 2)
    x = min(max(at.real, margin), world.arena.width - margin)
    place = complex(x, at.imag - 190 if at.imag > 230 else at.imag + 130)
    effects.headline.add(animations.words, 2.6, place, f"{name} falls!", palette.GOLD, 34)
    effects.jolt(15, 0.3)
