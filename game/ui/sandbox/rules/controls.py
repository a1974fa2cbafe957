"""The control for one rule, made from its own type, range, unit and description."""

import math
import tomllib
from typing import Any

from pygame import FRect

from game.core.rules.rule_list import Rule
from game.core.rules.words import spell
from game.ui.graphics import theme
from game.ui.graphics.words import spoken
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import Flow, chip
from game.ui.widgets import Ui

HEIGHT = 26
_LONGEST_TEXT = 4000
_NUDGE = 0.02  # of the track


class Scale:
    """A slider's track. It stretches the low end where the usual value would be lost there."""

    def __init__(self, rule: Rule, usual: float) -> None:
        assert rule.low is not None and rule.high is not None
        self.low, self.high, self.whole = rule.low, rule.high, rule.type == "int"
        share = (usual - self.low) / (self.high - self.low)
        stretched = self.low >= 0 and 0 < share < 0.2
        self._power = min(math.log(share, 0.35), 3) if stretched else 1.0

    def place_of(self, value: float) -> float:
        return math.pow((value - self.low) / (self.high - self.low), 1 / self._power)

    def value_at(self, place: float) -> float:
        """Rounded to about as many figures as the track can tell apart there."""
        place = min(max(place, 0), 1)
        value = self._exactly(place)
        figures = -math.floor(math.log10(self._exactly(place + _NUDGE) - value))
        rounded = (
            round(value, min(figures, 0) if self.whole else figures) if 0 < place < 1 else value
        )
        rounded = min(max(rounded, self.low), self.high)
        return round(rounded) if self.whole else rounded + 0.0

    def nudged(self, value: float, turn: int) -> float:
        for notches in range(1, round(1 / _NUDGE) + 1):
            moved = self.value_at(self.place_of(value) + turn * notches * _NUDGE)
            if (moved - value) * turn > 0:
                return moved
        return value

    def _exactly(self, place: float) -> float:
        return self.low + (self.high - self.low) * math.pow(place, self._power)


def written(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}".replace("-", "−")
    return value if isinstance(value, str) else spell(value)


class RuleControls:
    """Draws any rule's control. It remembers only what is being typed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._draft = ""

    def draw(self, ui: Ui, flow: Flow, key: str, label: str, *, described: bool = True) -> None:
        session = self.session
        rule, default = session.book.listed[key], session.book.default(key)
        value = self._draw_heading(ui, flow.row(19, 1), rule, label, default)
        if described and rule.description:
            flow.words(ui, rule.description, theme.TINY, theme.MUTED, 2)
        rect = flow.row(HEIGHT, 9)
        if session.exhibit and key in session.exhibit.holds:
            held = f"This exhibit holds it at {written(session.exhibit.holds[key])}."
            ui.text(
                held, rect.midleft, theme.SMALL, theme.FAINT, anchor="midleft", width=rect.width
            )
        elif ui.editing == key or rule.type in ("text", "list"):
            value = self._typed(ui, rect, rule, value)
        elif rule.type == "bool":
            value = ui.toggle(rect, "", value, key=key)
        elif rule.type == "choice":
            shown = [spoken(choice) or "None" for choice in rule.choices]
            index = rule.choices.index(rule.value)
            turned = ui.choice(rect, "", shown, index, key=key)
            value = value if turned == index else rule.choices[turned]
        else:
            value = self._slid(ui, rect, rule, value, default)
        if value != rule.value:
            session.change_rules(self._changes(key, value))

    def _changes(self, key: str, value: Any) -> dict[str, Any]:
        """A curve that turns piecewise needs corners to begin from."""
        points = f"{key.removesuffix('shape')}points"
        if value == "piecewise" and not getattr(
            self.session.book.listed.get(points), "value", True
        ):
            return {key: value, points: [(0, -1), (0.5, 0), (1, 1)]}
        return {key: value}

    def _draw_heading(self, ui: Ui, row: FRect, rule: Rule, label: str, default: Any) -> Any:
        """Gives the default if Reset is pressed, and else the value."""
        changed = rule.value != default
        ink, room = theme.GOLD if changed else theme.TEXT, row.width - 54 * changed
        ui.text(label, row.midleft, theme.SMALL, ink, face="bold", anchor="midleft", width=room)
        button = FRect(row.right - 48, row.y, 48, row.height - 1)
        reset = changed and chip(ui, button, f"reset {rule.key}", "Reset", size=theme.TINY)
        return default if reset else rule.value

    def _slid(self, ui: Ui, rect: FRect, rule: Rule, value: float, default: float) -> float:
        scale = Scale(rule, default)
        track = FRect(rect.x + 12, rect.centery - 3, rect.width - 108, 6)
        figure = FRect(track.right + 12, rect.y + 2, 82, rect.height - 4)
        focused = ui.focusable(rule.key, rect)
        usual = track.x + track.width * scale.place_of(default)
        if (mouse := ui.drag(rule.key, track.inflate(22, 20))) is not None:
            near_usual = abs(mouse.x - usual) < 2
            value = default if near_usual else scale.value_at((mouse.x - track.x) / track.width)
        elif turn := ui.nudge(rule.key):
            value = scale.nudged(value, turn)
        elif (focused and ui.take("accept")) or (ui.over(figure) and ui.take("click")):
            self._draft = ""
            ui.edit(rule.key)

        ui.box(rect, theme.WELL, radius=6)
        ui.box(track, theme.RAISED)
        x = track.x + track.width * scale.place_of(value)
        zero = track.x + track.width * scale.place_of(max(0, scale.low))
        ui.surface.fill(theme.GOLD, ui.pixels(FRect(min(x, zero), track.y, abs(x - zero), 6)))
        ui.surface.fill(theme.MUTED, ui.pixels(FRect(usual - 1, rect.y + 5, 2, rect.height - 10)))
        ui.circle((x, rect.centery), 7, theme.TEXT)
        if ui.over(figure):
            ui.box(figure, theme.RAISED, radius=5)
        words = f"{written(value)} {rule.unit}".strip()
        words = words if ui.measure(words, theme.SMALL, "bold") <= 78 else written(value)
        at = (figure.right - 5, rect.centery)
        ui.text(words, at, theme.SMALL, face="bold", anchor="midright", width=78)
        return value

    def _typed(self, ui: Ui, rect: FRect, rule: Rule, value: Any) -> Any:
        typing, clicked = ui.editing == rule.key, ui.gesture.name == "click"
        if not typing:
            ui.box(rect, theme.WELL, theme.EDGE, 6, 1)
            at, room = (rect.x + 10, rect.centery), rect.width - 20
            ui.text(written(value), at, theme.SMALL, anchor="midleft", width=room)
            if ui.pressed(rule.key, rect):
                self._draft = written(value)
                ui.edit(rule.key)
            return value
        hint = f"{written(rule.low)} to {written(rule.high)}" if rule.low is not None else ""
        self._draft, entered = ui.text_field(
            rect, rule.key, self._draft, hint=hint, limit=_LONGEST_TEXT
        )
        done = entered or (clicked and ui.editing != rule.key)
        return _read(rule, self._draft) if done and self._draft.strip() else value


def _read(rule: Rule, text: str) -> Any:
    """Typed text as a value. What cannot be read is passed on, for the rules to refuse by name."""
    try:
        if rule.type == "list":
            return _frozen(tomllib.loads(f"value = {text}")["value"])
        return text if rule.type == "text" else float(text.replace("−", "-"))
    except ValueError, RecursionError:
        return text


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
