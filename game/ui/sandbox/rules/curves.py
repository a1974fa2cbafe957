"""Curves that are edited on their plots: the responses, and the three retreat curves."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from pygame import Vector2

from game.core.mechanics.morale import retreat_chance
from game.core.mechanics.utility import Curve
from game.core.rules.rule_list import Rule
from game.core.sim.terrain.arena import ZONES
from game.ui.graphics import theme
from game.ui.graphics.theme import Colour, blend
from game.ui.graphics.words import short, spoken
from game.ui.overlays.builtin.morale import RATIO, STYLES
from game.ui.overlays.parts.plots import Plot
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import Flow
from game.ui.widgets import Ui

RETREAT = "morale.zones"
HEIGHT = 150
_GRAB = 12  # how near a handle a press must be
_ENDS_LEVEL = 1.3  # the handles for a response's low and high stand above its range
_OFF_THE_PLOT = 1.7  # a corner dragged this high or low is removed
_FIELDS = ("shape", "low", "high", "falling", "steepness", "midpoint", "points")


class Handle(NamedTuple):
    x: float
    y: float
    colour: Colour
    moved_to: Callable[[float, float], dict[str, Any]]
    """The changes to the rules that bring the curve through a point."""


class CurveEditor:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._grabbed: tuple[str, Handle, float] | None = None
        """The plot, the handle, and the end of the x axis, which holds still during a drag."""

    def draw_retreat(self, ui: Ui, flow: Flow, zones: Collection[str] = ZONES) -> None:
        book = self.session.book
        morale = book.rules.morale
        most = morale.max_ratio
        x_ticks = {0: "0", most / 2: RATIO, most: short(most)}
        plot = Plot(ui, flow.row(HEIGHT), (0, most), (0, 1), x_ticks, {0: "0", 1: "100%"}, 8)
        ratios, handles = np.linspace(0, most, 48), []
        for place, (zone, (_, colour)) in enumerate(zip(ZONES, STYLES, strict=True)):
            key, curve = f"{RETREAT}.{zone}", getattr(morale.zones, zone)
            chance = partial(retreat_chance, max_ratio=most)
            usual = book.default(f"{key}.k"), book.default(f"{key}.max_chance")
            if usual != (curve.k, curve.max_chance):
                plot.curve(ratios, chance(ratios, *usual), blend(colour, 0.35), 1)
            ink = colour if zone in zones else blend(colour, 0.6)
            plot.curve(ratios, chance(ratios, curve.k, curve.max_chance), ink)
            at = (plot.inside.right - 6, plot.inside.y + 1 + 15 * place)
            ui.text(zone, at, theme.TINY, ink, face="bold", anchor="topright")
            if zone in zones:
                ratio = most * (0.2 - 0.05 * place)
                bent = partial(self._bend_retreat, key, most, curve.max_chance)
                height = float(chance(ratio, curve.k, curve.max_chance))
                handles += [
                    Handle(0, curve.max_chance, colour, partial(self._set, f"{key}.max_chance", 1)),
                    Handle(ratio, height, colour, bent),
                ]
        self._work(ui, plot, RETREAT, handles)

    def draw_response(self, ui: Ui, flow: Flow, key: str) -> None:
        book = self.session.book
        curve = Curve(*(book.listed[f"{key}.{name}"].value for name in _FIELDS))
        end = max(1.25 * book.default(f"{key}.high"), curve.high)
        end = self._grabbed[2] if self._grabbed and self._grabbed[0] == key else end
        source = book.listed.get(f"{key.removesuffix('curve')}input")
        x_ticks = {
            0: "0",
            end / 2: spoken(source.value).lower() if source else "input",
            end: short(end),
        }
        y_ticks = {-1.0: "−1", 0: "0", 1: "1"}
        plot = Plot(ui, flow.row(HEIGHT), (0, end), (-1, _ENDS_LEVEL), x_ticks, y_ticks, 8)
        for x in (curve.low, curve.high):
            plot.dashes((x, -1), (x, _ENDS_LEVEL), theme.FAINT)
        inputs = np.linspace(0, end, 140)
        plot.curve(inputs, curve(inputs), theme.DEFENDER)

        handles = [
            Handle(x, _ENDS_LEVEL, theme.MUTED, partial(self._move_end, key, name, curve, end))
            for name, x in (("low", curve.low), ("high", curve.high))
        ]
        piecewise = curve.shape == "piecewise"
        handles += self._corners(key, curve) if piecewise else self._bends(key, curve)
        add = partial(self._new_corner, key, curve) if piecewise else None
        self._work(ui, plot, key, handles, add)
        hint = (
            "Click to add a corner; drag one off to remove it." if piecewise else "Drag the dots."
        )
        flow.words(ui, hint, theme.TINY, theme.FAINT, 8)

    def _work(
        self,
        ui: Ui,
        plot: Plot,
        key: str,
        handles: list[Handle],
        add: Callable[[float], Handle] | None = None,
    ) -> None:
        def gap(handle: Handle) -> float:
            return ui.mouse.distance_to(plot.at(handle.x, handle.y))

        nearest, over = min(handles, key=gap), ui.over(plot.frame)
        clicked = over and ui.gesture.name == "click"
        ui.focusable(f"plot {key}", plot.frame)
        if (mouse := ui.drag(f"plot {key}", plot.frame)) is not None:
            x, y = _value_at(plot, mouse)
            if clicked:
                grabbed = add(x) if add and gap(nearest) > _GRAB else nearest
                self._grabbed = key, grabbed, plot.x[1]
            if self._grabbed:
                changes, listed = self._grabbed[1].moved_to(x, y), self.session.book.listed
                if any(listed[name].value != value for name, value in changes.items()):
                    self.session.change_rules(changes)
        elif self._grabbed and self._grabbed[0] == key:
            self._grabbed = None
        for handle in handles:
            lit = over and handle is nearest and (not add or gap(handle) <= _GRAB)
            plot.mark("dot", handle.x, handle.y, theme.TEXT, 7 if lit else 5.5)
            ui.circle(plot.at(handle.x, handle.y), 5 if lit else 3.5, handle.colour)

    def _set(self, key: str, axis: int, *point: float) -> dict[str, Any]:
        return {key: _held_to(self.session.book.listed[key], point[axis])}

    def _bend_retreat(
        self, key: str, most: float, top: float, x: float, y: float
    ) -> dict[str, Any]:
        left = min(max(1 - x / most, 0.05), 0.95)
        share = min(max(y / max(top, 0.01), 1e-9), 1)
        return self._set(f"{key}.k", 0, round(math.log(share, left), 1))

    def _move_end(
        self, key: str, name: str, curve: Curve, end: float, x: float, y: float
    ) -> dict[str, Any]:
        x = round(min(x, end), 2 if end < 20 else 0)
        fits = x < curve.high if name == "low" else x > curve.low
        return self._set(f"{key}.{name}", 0, x) if fits else {}

    def _bends(self, key: str, curve: Curve) -> Iterable[Handle]:
        shares = {
            "polynomial": {"steepness": 0.6},
            "logistic": {"midpoint": curve.midpoint, "steepness": 0.7 * curve.midpoint + 0.3},
            "logit": {"midpoint": 0.5, "steepness": 0.85},
            "step": {"midpoint": curve.midpoint},
        }
        for name, share in shares.get(curve.shape, {}).items():
            x = curve.low + share * (curve.high - curve.low)
            y = 0 if curve.shape == "step" else float(curve(x))
            yield Handle(x, y, theme.DEFENDER, partial(self._fit, key, name, curve))

    def _fit(self, key: str, name: str, curve: Curve, x: float, y: float) -> dict[str, Any]:
        """The value that brings the curve nearest to the point."""
        rule, share = self.session.book.listed[f"{key}.{name}"], _share(curve, x)
        if name == "midpoint" and curve.shape != "logit":
            return self._set(rule.key, 0, share)
        x = curve.low + min(max(share, 0.05), 0.95) * (curve.high - curve.low)
        low, high = rule.low or 0, rule.high or 1
        spread = np.linspace(low, high) if name == "midpoint" else np.geomspace(low, high)
        values: list[Any] = [_held_to(rule, each) for each in spread.tolist()]
        return {rule.key: min(values, key=lambda v: abs(replace(curve, **{name: v})(x) - y))}

    def _corners(self, key: str, curve: Curve) -> Iterable[Handle]:
        for place, (share, _) in enumerate(curve.points):
            x = curve.low + share * (curve.high - curve.low)
            others = [*curve.points[:place], *curve.points[place + 1 :]]
            yield Handle(x, float(curve(x)), theme.DEFENDER, partial(_joined, key, curve, others))

    def _new_corner(self, key: str, curve: Curve, x: float) -> Handle:
        return Handle(x, 0, theme.DEFENDER, partial(_joined, key, curve, list(curve.points)))


def _joined(key: str, curve: Curve, others: list[Any], x: float, y: float) -> dict[str, Any]:
    """The other corners, and one at the point unless that is off the plot."""
    corners = dict(others)
    if abs(y) < _OFF_THE_PLOT or len(corners) < 2:
        corners[_share(curve, x)] = round(min(max(-y if curve.falling else y, -1), 1), 2) + 0.0
    return {f"{key}.points": tuple(sorted(corners.items()))} if len(corners) > 1 else {}


def _share(curve: Curve, x: float) -> float:
    return round(min(max((x - curve.low) / (curve.high - curve.low), 0.0), 1.0), 2)


def _held_to(rule: Rule, value: float) -> float:
    return float(np.clip(round(float(value), 2), rule.low, rule.high))


def _value_at(plot: Plot, mouse: Vector2) -> tuple[float, float]:
    across = (mouse.x - plot.inside.x) / plot.inside.width
    up = (plot.inside.bottom - mouse.y) / plot.inside.height
    return plot.x[0] + across * (plot.x[1] - plot.x[0]), plot.y[0] + up * (plot.y[1] - plot.y[0])
