"""Pause, step, speed, and the timeline with its marks."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

import pygame
from pygame import FRect

from game.core.sim.clock import TICKS_PER_SECOND, ticks
from game.core.sim.events import Happening
from game.core.sim.timeline import Timeline
from game.ui.graphics import theme
from game.ui.graphics.words import clock_face
from game.ui.input.controls import delete_keys
from game.ui.overlays.parts.marks import draw_mark
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import chip
from game.ui.widgets import Ui

SPEEDS = {0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}
JUMP = ticks(10)
LEAD_IN = ticks(1.5)  # a click on a mark lands this long before it
# Where marks would overlap, the earlier in this list is shown.
MARKS = {
    Happening.ROUT: ("icon_flee", "A rout"),
    Happening.SHIELD_BROKEN: ("shield_round", "A shield breaks"),
    Happening.DEATH: ("icon_skull", "A death"),
    Happening.KILL: ("goblin", "A monster falls"),
}
_ICON = 17


def rewind_key() -> int:
    return pygame.KSCAN_U if pygame.KSCAN_BACKSPACE in delete_keys() else pygame.KSCAN_BACKSPACE


def change_speed(session: Session, notches: int) -> None:
    clock, speeds = session.stage.clock, list(SPEEDS)
    clock.speed = speeds[min(max(speeds.index(clock.speed) + notches, 0), len(speeds) - 1)]


def draw_transport(ui: Ui, row: FRect, session: Session) -> None:
    clock, x = session.stage.clock, row.x

    def cell(width: float, gap: float = 3) -> FRect:
        nonlocal x
        x += width + gap
        return FRect(x - width - gap, row.y, width, row.height)

    if chip(ui, cell(68), "restart", "Restart"):
        session.restart()
    if chip(ui, cell(56), "back", "−10 s"):
        session.rewind(JUMP)
    if chip(ui, cell(30), "step back", glyph="step back"):
        session.nudge(-1)
    if chip(ui, cell(48), "pause", glyph="play" if clock.paused else "pause", lit=clock.paused):
        clock.toggle_pause()
    if chip(ui, cell(30, 8), "step on", glyph="step on"):
        session.nudge(1)
    # Two buttons and not a chooser, which would keep the ring from passing along the row.
    if chip(ui, cell(22, 0), "slower", glyph="left"):
        change_speed(session, -1)
    ui.text(SPEEDS[clock.speed], cell(34, 0).center, theme.SMALL, face="bold", anchor="center")
    if chip(ui, cell(22, 10), "faster", glyph="right"):
        change_speed(session, 1)

    time = FRect(row.right - 62, row.y, 62, row.height)
    ui.text(clock_face(session.world.tick), time.midright, theme.SMALL, anchor="midright")
    _draw_timeline(ui, FRect(x, row.y, time.x - 6 - x, row.height), session)


def _draw_timeline(ui: Ui, rect: FRect, session: Session) -> None:
    timeline, track = session.timeline, rect.inflate(-20, 0)
    # The window slides smoothly, though keyframes drop out of it a second at a time.
    first = max(timeline.start, timeline.end - timeline.reach)

    def x_of(tick: int) -> float:
        return track.x + track.width * max(tick - first, 0) / timeline.reach

    ui.box(rect, theme.WELL, radius=6)
    if track.right - x_of(timeline.end) > 110:
        at = (track.right, rect.centery)
        ui.text("Drag to rewind", at, theme.TINY, theme.FAINT, anchor="midright")
    rail = FRect(track.x, rect.bottom - 9, x_of(timeline.end) - track.x, 4)
    now = timeline.world.tick if session.seeking is None else session.seeking
    ui.surface.fill(theme.EDGE, ui.pixels(rail))
    ui.surface.fill(theme.GOLD, ui.pixels(rail.move_to(width=x_of(now) - rail.x)))

    pointed = _draw_marks(ui, timeline, first, x_of, rect.y + 11)
    for x in {round(x_of(tick) / 3) * 3 for tick in timeline.edits if tick >= first}:
        draw_mark(ui, "diamond", (x, rail.centery), theme.DEFENDER, 3)
    ui.box(FRect(x_of(now) - 1.5, rect.y + 1, 3, rect.height - 2), theme.TEXT, radius=1)

    if pointed:
        words = f"{MARKS[pointed[0]][1]} at {clock_face(pointed[1])}: click to watch"
        tip = FRect(0, 0, ui.measure(words, theme.TINY) + 16, 22)
        tip = tip.move_to(midbottom=(x_of(pointed[1]), rect.y - 2)).clamp(ui.area)
        ui.box(tip, theme.INK, theme.GOLD, border=1)
        ui.text(words, tip.center, theme.TINY, anchor="center")

    ui.focusable("timeline", rect)
    if turn := ui.nudge("timeline"):
        session.stage.clock.paused = True
        session.rewind(-turn * TICKS_PER_SECOND)
    if pointed and abs(x_of(now) - ui.mouse.x) > 4 and ui.take("click"):
        session.seek(pointed[1] - LEAD_IN)
        session.stage.clock.paused = False
    elif (mouse := ui.drag("timeline", rect)) is not None:
        session.stage.clock.paused = True
        wanted = first + round(timeline.reach * max(mouse.x - track.x, 0) / track.width)
        if min(wanted, timeline.end) != now:
            session.seek(wanted)


def first_in_each_second(marked: list[int], first: int) -> Iterator[int]:
    """Those from `first` on. A siege marks nearly every tick, so the rest are leapt over."""
    place = bisect_left(marked, first - first % TICKS_PER_SECOND)
    while place < len(marked):
        if (tick := marked[place]) >= first:
            yield tick
        place = bisect_left(marked, (tick // TICKS_PER_SECOND + 1) * TICKS_PER_SECOND, place)


def _draw_marks(
    ui: Ui, timeline: Timeline, first: int, x_of: Callable[[int], float], y: float
) -> tuple[Happening, int] | None:
    """Gives the mark under the pointer, and its tick."""
    taken: list[FRect] = []
    pointed = None
    for what, (picture, _) in MARKS.items():
        for tick in first_in_each_second(timeline.marks[what], first):
            place = FRect(0, 0, _ICON - 2, _ICON + 2).move_to(center=(x_of(tick), y))
            if place.collidelist(taken) < 0:
                taken.append(place)
                ui.picture(picture, place.center, _ICON)
                pointed = (what, tick) if ui.over(place) else pointed
    return pointed
