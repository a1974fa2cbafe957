"""What floats over the figures: health, fright, each warband's gauge, and pointers off screen."""

import math

import numpy as np

from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import Bools, Vectors
from game.core.sim.clock import TICK, ticks
from game.core.sim.state.tables import STRIKE
from game.ui.drawing.art import palette, svg
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, notch, stamp
from game.ui.drawing.figures import Crowd
from game.ui.graphics.sprites import artwork

BAR_STEPS = 14
MOST_GAUGES = 12
STRAGGLING = 80.0  # a gauge keeps this near to some member of its band
GAUGE_HALF_WIDTH = 56.0
MOST_CLIMBS = 3  # over one head after another
POINTERS = 12  # at most one for each twelfth of the compass
TROUBLE_EVERYWHERE = 200  # with more out of view than this, pointers tell nothing
_SIDE_COLOURS = (palette.DEFENDER, palette.VILLAGER, palette.DANGER, palette.GOLD)


def draw_states(painter: Painter, crowd: Crowd) -> None:
    """Health and moods, which go under the captain."""
    if not painter.far:
        _draw_health(painter, crowd)
        _draw_moods(painter, crowd)


def draw_warnings(painter: Painter, crowd: Crowd) -> None:
    if not painter.far:
        _draw_threats(painter, crowd)
    _draw_pointers(painter, crowd)


def _draw_health(painter: Painter, crowd: Crowd) -> None:
    agents = crowd.world.agents
    beneath = np.array(
        [max(artwork(name).box.bottom, 9) for name in crowd.world.tables.kinds.sprites]
    )
    rows = (crowd.seen & (agents.health < agents.max_health)).nonzero()[0]
    painter.put_all(
        lambda side, level, large: _bar(
            _SIDE_COLOURS[side], (level + 1) / BAR_STEPS, 44 if large else 24, painter.scale
        ),
        crowd.at[rows] + 1j * beneath[agents.kind[rows]],
        agents.side[rows],
        notch(agents.health[rows] / agents.max_health[rows], BAR_STEPS),
        agents.max_health[rows] > 60,
    )


@cached
def _bar(colour: str, share: float, width: float, scale: float) -> Stamp:
    start = -width / 2
    markup = svg.stroke(svg.line([start, -start]), palette.INK, 6.5)
    markup += svg.stroke(svg.line([start, start + width * share]), colour, 3.4)
    return stamp(markup, width / 2 + 4, scale)


def _draw_moods(painter: Painter, crowd: Crowd) -> None:
    agents, seconds = crowd.world.agents, crowd.now * TICK

    def put(name: str, size: float, whose: Bools, offset: complex) -> None:
        rows = (whose & crowd.seen).nonzero()[0]
        if not rows.size:
            return
        above = crowd.at[rows] - crowd.stature[rows] * 0.85j + offset
        painter.put_all(lambda _: icon(name, size, painter.scale), above, whose[rows])

    put("icon_flee", 23, agents.fleeing & ~agents.cornered, 5 - 7j + 2j * math.sin(seconds * 16))
    put("icon_alarm", 19, agents.crying, -10j - 3j * abs(math.sin(seconds * 7)))
    for star in range(3):
        turn = seconds * 6 + star * math.tau / 3
        orbit = complex(14 * math.cos(turn), 4 * math.sin(turn))
        put("icon_daze", 13, agents.staggered_until > crowd.world.tick, orbit)


def _draw_threats(painter: Painter, crowd: Crowd) -> None:
    """A crush hides the wedges, so a fang closes on the captain from each blow that is coming.

    It turns white when a shield raised now would parry.
    """
    world, agents, captain = crowd.world, crowd.world.agents, crowd.world.captain.row
    winding, progress = crowd.winding_up()
    rows = (winding & agents.alive & (agents.target == captain)).nonzero()[0]
    rows = rows[agents.effect[rows] == STRIKE]
    if captain < 0 or not rows.size:
        return
    blow = agents.facing[rows]
    painter.put_all(
        lambda turn, now: _fang(turn * 15, now, painter.scale),
        crowd.at[captain] - 16j - blow * (70 - 36 * progress[rows]),
        heading(blow, 24),
        agents.strike_tick[rows] - world.tick <= ticks(world.rules.captain.parry_window),
    )


@cached
def _fang(degrees: float, imminent: bool, scale: float) -> Stamp:
    shape = svg.polygon([8, -7 - 9j, -3, -7 + 9j])
    markup = svg.stroke(shape, palette.DANGER if imminent else palette.WHITE, 6)
    markup += svg.inked(shape, palette.WHITE if imminent else palette.DANGER)
    return stamp(svg.placed(markup, size=1.05 if imminent else 0.8, degrees=degrees), 19, scale)


def _icon_markup(name: str, size: float, at: complex = 0j) -> str:
    markup, box = artwork(name)
    return svg.placed(markup, at, size / box.h)


@cached
def icon(name: str, size: float, scale: float) -> Stamp:
    return stamp(_icon_markup(name, size), size / 2, scale)


class Gauges:
    """Each gauge fills towards a white flag. It glides, since the trace changes only so often."""

    def __init__(self) -> None:
        self._shown: dict[int, tuple[complex, float]] = {}
        self._then = 0.0

    def draw(self, painter: Painter, crowd: Crowd) -> None:
        agents, trace = crowd.world.agents, crowd.world.trace.bands
        elapsed, self._then = abs(crowd.now - self._then) * TICK, crowd.now
        lag = math.exp(-9 * elapsed) if elapsed else 0.0
        before, self._shown = self._shown, {}
        if trace is None or (painter.far and len(trace.bands) > MOST_GAUGES):
            return
        standing = crowd.seen & (agents.side == MONSTER) & ~agents.fleeing
        standing &= ~crowd.world.tables.kinds.unbreakable[agents.kind]
        heads = crowd.at - crowd.stature * 1j
        others = heads[crowd.seen & (not crowd.dense)]
        places = painter.camera.sees(trace.centre, 200).nonzero()[0]
        places = places[(-trace.standing[places]).argsort(kind="stable")[:MOST_GAUGES]]
        for band, nearness in zip(trace.bands[places], trace.gauge[places], strict=True):
            rows = (standing & (agents.band == band)).nonzero()[0]
            if not rows.size:
                continue
            at = _over(heads[rows], others)
            last_at, last_nearness = before.get(band, (at, nearness))
            at, nearness = at + (last_at - at) * lag, nearness + (last_nearness - nearness) * lag
            self._shown[band] = at, nearness
            at = complex(at.real, max(at.imag, 16))
            painter.put(_gauge(round(nearness * 24) / 24, max(painter.scale, 0.55)), at)


def _over(heads: Vectors, others: Vectors) -> complex:
    """A place above the thick of a band, and above any others who are caught up with it."""
    central = heads[abs(heads - heads.mean()).argmin()]
    near = heads[abs(heads - central) < STRAGGLING]
    x, top = near.real.mean(), near.imag.min()
    in_line = others.imag[abs(others.real - x) < GAUGE_HALF_WIDTH]
    for _ in range(MOST_CLIMBS):
        top = in_line[in_line > top - STRAGGLING].min(initial=top)
    return complex(x, top - 18)


@cached
def _gauge(nearness: float, scale: float) -> Stamp:
    whole, reached = svg.line([-20, 22]), -20 + 42 * nearness
    colour = palette.SPARK if nearness >= 0.75 else palette.WHITE
    markup = svg.stroke(whole, palette.WHITE, 15, 0.75) + svg.stroke(whole, palette.INK, 12)
    markup += svg.stroke(whole, "#5b4a58", 7) + svg.stroke(svg.line([-20.1, reached]), colour, 7)
    markup += _icon_markup("icon_sword", 22, -33 - 1j) + _icon_markup("icon_flee", 25, 37 - 4j)
    return stamp(markup, 50 + 18j, scale)


def _draw_pointers(painter: Painter, crowd: Crowd) -> None:
    """At the viewport's edge, towards the nearest cry or raider in each direction."""
    agents, camera = crowd.world.agents, painter.camera
    trouble = agents.crying | (agents.side == MONSTER) & ~agents.fleeing
    rows = (trouble & agents.alive & ~camera.sees(crowd.at, 20)).nonzero()[0]
    if not 0 < rows.size <= TROUBLE_EVERYWHERE:
        return
    away = crowd.at[rows] - camera.centre
    order = np.lexsort((abs(away), ~agents.crying[rows]))
    chosen = order[np.unique(heading(away[order], POINTERS), return_index=True)[1]]
    away, size = away[chosen], painter.window_scale
    room = complex(*camera.viewport.size) / 2 - (30 + 30j) * size
    overshoot = np.maximum(abs(away.real) / max(room.real, 1), abs(away.imag) / max(room.imag, 1))
    painter.put_all_on_screen(
        lambda turn, cry: _pointer(turn * 15, cry, size),
        complex(*camera.viewport.center) + away / overshoot,
        heading(away, 24),
        agents.crying[rows[chosen]],
    )


@cached
def _pointer(degrees: float, cry: bool, scale: float) -> Stamp:
    drop = svg.polygon([27, *svg.arc(16, 0.9, math.tau - 0.9)])
    colour, name = (palette.WHITE, "icon_villager") if cry else (palette.DANGER, "icon_skull")
    markup = svg.placed(svg.inked(drop, colour, 2.5), degrees=degrees) + _icon_markup(name, 23)
    return stamp(markup, 30, scale)
