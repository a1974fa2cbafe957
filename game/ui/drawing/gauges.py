"""The gauge over each warband: how near it is to a rout, its dread, and the latest fright."""

import math
from typing import NamedTuple

import numpy as np

from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NEVER, NOBODY, Vectors
from game.core.sim.clock import TICK, ticks
from game.core.sim.state.agents import FRIGHTS
from game.ui.drawing.art import animations, palette, svg
from game.ui.drawing.art.stamps import Painter, Stamp, cached, stamp
from game.ui.drawing.figures import Crowd
from game.ui.drawing.status import icon_markup
from game.ui.graphics.words import FRIGHT_WORDS

MOST_GAUGES = 12
STRAGGLING = 80.0  # a gauge keeps this near to some member of its band
GAUGE_HALF_WIDTH = 56.0
MOST_CLIMBS = 3  # over one head after another
NAMED_FOR, JUMP = ticks(1.4), ticks(0.3)
ROOM = 130 + 50j  # that a gauge and its words take
STEPS = 24


class Reading(NamedTuple):
    at: complex
    nearness: float
    dread: float
    """As a share of the most that has any effect."""
    fright: int
    fright_tick: int


class Gauges:
    """Each gauge fills towards a white flag. It glides, since the trace changes only so often."""

    def __init__(self) -> None:
        self._shown: dict[int, Reading] = {}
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
        rules = crowd.world.rules.morale.dread
        dread = abs(rules.curve.curve(trace.dread)) * (rules.scale > 1)
        for place in places:
            band = trace.bands[place]
            rows = (standing & (agents.band == band)).nonzero()[0]
            if not rows.size:
                continue
            felt = dread[place] * STEPS >= 0.5
            fright = (trace.fright[place], trace.fright_tick[place]) if felt else (NOBODY, NEVER)
            new = Reading(_over(heads[rows], others), trace.gauge[place], dread[place], *fright)
            new = _glided(before.get(band, new), new, lag, crowd.now)
            # Where gauges would overlap, only the largest warband's is drawn.
            gaps = (new.at - other.at for other in self._shown.values())
            if not any(abs(gap.real) < ROOM.real and abs(gap.imag) < ROOM.imag for gap in gaps):
                self._shown[band] = new
                _draw_gauge(painter, new, crowd.now)


def _glided(old: Reading, new: Reading, lag: float, now: float) -> Reading:
    """A rise shows at once. The flight that a fright sets off does not take its name away."""
    named = old if FRIGHTS[new.fright] == "flight" and now - old.fright_tick < NAMED_FOR else new
    return Reading(
        new.at + (old.at - new.at) * lag,
        new.nearness + max(old.nearness - new.nearness, 0) * lag,
        new.dread + max(old.dread - new.dread, 0) * lag,
        named.fright,
        named.fright_tick,
    )


def _draw_gauge(painter: Painter, reading: Reading, now: float) -> None:
    scale, since = max(painter.scale, 0.55), max(now - reading.fright_tick, 0)
    hop = 9 * math.sin(math.pi * since / JUMP) if since < JUMP else 0
    at = complex(reading.at.real, max(reading.at.imag, 16) - hop)
    if dread := round(reading.dread * STEPS):
        painter.put(_dread(dread / STEPS, scale), at)
    painter.put(_gauge(round(reading.nearness * STEPS) / STEPS, scale), at)
    if since < NAMED_FOR and not painter.far:
        age, words = int(since / NAMED_FOR * 14) / 14, FRIGHT_WORDS[FRIGHTS[reading.fright]]
        beside = -35j if at.imag > 48 else 24j
        painter.put(animations.words(age, scale, words, palette.DREAD, 17), at + beside)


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
    markup += icon_markup("icon_sword", 22, -33 - 1j) + icon_markup("icon_flee", 25, 37 - 4j)
    return stamp(markup, 50 + 18j, scale)


@cached
def _dread(share: float, scale: float) -> Stamp:
    """Flames along the top of the gauge, which burn down as dread fades."""
    count, height = math.ceil(share * 5) + 1, 13 + 6 * share
    ends = np.linspace(-24, -10 + 36 * share, 2 * count + 1)
    tongues = ends - 1j * np.resize([9, 5 + height], len(ends))
    flames = svg.polygon([ends[0], *tongues, ends[-1]])
    return stamp(svg.inked(flames, palette.DREAD, 1.8), 30 + 28j, scale)
