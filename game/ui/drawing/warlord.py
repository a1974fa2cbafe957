"""The warlord in person: its name and health under its feet, its coming, and its fall."""

from game.core.sim.state.world import World
from game.ui.drawing.art import animations, palette, svg
from game.ui.drawing.art.stamps import Painter, Stamp, cached, notch, stamp
from game.ui.drawing.effects import Effects
from game.ui.drawing.figures import Crowd

STEPS, HALF_WIDTH = 40, 46.0
MOST_NAMED = 4  # the sandbox can make any number


def draw_warlords(painter: Painter, crowd: Crowd) -> None:
    world, agents = crowd.world, crowd.world.agents
    rows = (crowd.seen & world.tables.kinds.warlord[agents.kind]).nonzero()[0][:MOST_NAMED]
    levels = notch(agents.health[rows] / agents.max_health[rows], STEPS).tolist()
    name, scale = world.rules.warlords[world.warlord].name, max(painter.scale, 0.55)
    for at, level in zip(crowd.at[rows].tolist(), levels, strict=True):
        painter.put(_health((level + 1) / STEPS, scale), at + 11j)
        label = animations.words(0.5, scale, name, palette.GOLD, 17)
        painter.put(label, at + 11j + 17j * scale / painter.scale)


@cached
def _health(share: float, scale: float) -> Stamp:
    whole = svg.line([-HALF_WIDTH, HALF_WIDTH])
    left = svg.line([-HALF_WIDTH, HALF_WIDTH * (2 * share - 1)])
    markup = svg.stroke(whole, palette.GOLD, 13) + svg.stroke(whole, palette.INK, 10.5)
    return stamp(markup + svg.stroke(left, palette.DANGER, 6), HALF_WIDTH + 8 + 8j, scale)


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
