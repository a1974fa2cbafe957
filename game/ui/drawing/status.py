"""How each figure fares: health bars, mood icons, and pointers to those off screen."""

import math

import numpy as np

from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import Bools
from game.core.sim.clock import TICK
from game.ui.drawing.art import animations, palette, svg
from game.ui.drawing.art.stamps import Painter, Stamp, cached, heading, notch, stamp
from game.ui.drawing.figures import Crowd
from game.ui.graphics.sprites import artwork

BAR_STEPS = 14
WARLORD_BAR_STEPS, WARLORD_BAR_REACH = 40, 46.0
MOST_NAMED = 4  # warlords, of which the sandbox can make any number
POINTERS = 12  # at most one for each twelfth of the compass
TROUBLE_EVERYWHERE = 200  # with more out of view than this, pointers tell nothing
_SIDE_COLOURS = (palette.DEFENDER, palette.VILLAGER, palette.DANGER, palette.GOLD)


def draw_states(painter: Painter, crowd: Crowd) -> None:
    """Health and moods, which go under the captain."""
    if not painter.far:
        _draw_health(painter, crowd)
        _draw_moods(painter, crowd)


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


def draw_warlords(painter: Painter, crowd: Crowd) -> None:
    world, agents = crowd.world, crowd.world.agents
    rows = (crowd.seen & world.tables.kinds.warlord[agents.kind]).nonzero()[0][:MOST_NAMED]
    levels = notch(agents.health[rows] / agents.max_health[rows], WARLORD_BAR_STEPS).tolist()
    name, scale = world.rules.warlords[world.warlord].name, max(painter.scale, 0.55)
    for at, level in zip(crowd.at[rows].tolist(), levels, strict=True):
        painter.put(_warlords_bar((level + 1) / WARLORD_BAR_STEPS, scale), at + 11j)
        label = animations.words(0.5, scale, name, palette.GOLD, 17)
        painter.put(label, at + 11j + 17j * scale / painter.scale)


@cached
def _warlords_bar(share: float, scale: float) -> Stamp:
    whole = svg.line([-WARLORD_BAR_REACH, WARLORD_BAR_REACH])
    left = svg.line([-WARLORD_BAR_REACH, WARLORD_BAR_REACH * (2 * share - 1)])
    markup = svg.stroke(whole, palette.GOLD, 13) + svg.stroke(whole, palette.INK, 10.5)
    return stamp(markup + svg.stroke(left, palette.DANGER, 6), WARLORD_BAR_REACH + 8 + 8j, scale)


def _draw_moods(painter: Painter, crowd: Crowd) -> None:
    agents, seconds = crowd.world.agents, crowd.now * TICK

    def put(name: str, size: float, whose: Bools, offset: complex) -> None:
        rows = (whose & crowd.seen).nonzero()[0]
        if not rows.size:
            return
        above = crowd.at[rows] - crowd.stature[rows] * 0.85j + offset
        painter.put_copies(icon(name, size, painter.scale), above)

    put("icon_flee", 23, agents.fleeing & ~agents.cornered, 5 - 7j + 2j * math.sin(seconds * 16))
    put("icon_alarm", 19, agents.crying, -10j - 3j * abs(math.sin(seconds * 7)))
    for star in range(3):
        turn = seconds * 6 + star * math.tau / 3
        orbit = complex(14 * math.cos(turn), 4 * math.sin(turn))
        put("icon_daze", 13, agents.staggered_until > crowd.world.tick, orbit)


def icon_markup(name: str, size: float, at: complex = 0j) -> str:
    markup, box = artwork(name)
    return svg.placed(markup, at, size / box.h)


@cached
def icon(name: str, size: float, scale: float) -> Stamp:
    return stamp(icon_markup(name, size), size / 2, scale)


def draw_pointers(painter: Painter, crowd: Crowd) -> None:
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
    markup = svg.placed(svg.inked(drop, colour, 2.5), degrees=degrees) + icon_markup(name, 23)
    return stamp(markup, 30, scale)
