"""Shows any set of overlays: docks their panels, refreshes them in turn, and passes on presses."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pygame import FRect

from game.core.sim.arrays import NOBODY
from game.core.sim.clock import THINK_TICKS, TICKS_PER_SECOND
from game.core.sim.explain import explain
from game.core.sim.state.world import World
from game.core.sim.step import THINK_SCHEDULE
from game.store.ladder import Stakes
from game.ui.drawing.camera import Camera
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.overlays.cards import name_cards
from game.ui.overlays.catalogue import KEYS, NAMES, OVERLAYS
from game.ui.overlays.overlay import Shown
from game.ui.overlays.parts import layout
from game.ui.overlays.parts.panel import Panel
from game.ui.overlays.parts.pen import Pen
from game.ui.overlays.parts.sheet import Sheet
from game.ui.overlays.parts.stopwatch import Stopwatch
from game.ui.widgets.focus import FocusCanvas

REFRESH_FRAMES = 10  # a panel is repainted no more often than this
MOST_RESTS = max(THINK_SCHEDULE) + 1  # frames skipped in a row, so panels keep up at any speed


class Overlays:
    """Each frame: `arrange`, then `draw_ground` before the agents and `draw_over` after them."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.active: tuple[str, ...] = ()
        self.selected: int | None = None
        """An agent's id."""
        self.caption: FRect | None = None
        """Where the selected agent's sentence was last drawn on the field."""
        self.stakes: Stakes | None = None
        self.step_timer, self.draw_timer = Stopwatch(), Stopwatch()
        self._overlays = {overlay.name: overlay() for overlay in OVERLAYS}
        self._panels: dict[str, Panel] = {}
        self._enlarged = ""
        self._arranged_for: tuple[object, ...] = ()
        self._play = FRect()
        self._frame = self._tick = 0
        self._showing: tuple[object, ...] = ()
        self._followed: int | None = None
        self._rests = 0
        for name in set(names):
            self.toggle(name)

    def toggle(self, name: str) -> None:
        if name not in NAMES:
            raise ValueError(f"there is no overlay {name!r}; use one of {', '.join(NAMES)}")
        self.active = tuple(each for each in NAMES if (each in self.active) != (each == name))
        self.step_timer.running = self.draw_timer.running = "timing" in self.active

    def arrange(self, canvas: Canvas, area: FRect) -> FRect:
        """Docks the panels in `area`, and gives what is left of it for the camera."""
        wanted = (self.active, self._enlarged, tuple(area), canvas.scale)
        if wanted != self._arranged_for:
            heights = [self._overlays[name].heights for name in self.active]
            places, self._play, zooms = (
                layout.arrange_enlarged(area, heights, self.active.index(self._enlarged))
                if self._enlarged in self.active
                else layout.arrange(area, heights)
            )
            self._panels = {
                name: Panel(canvas, place, zoom)
                for name, place, zoom in zip(self.active, places, zooms, strict=True)
            }
            self._arranged_for = wanted
        return self._play.copy()

    @property
    def places(self) -> dict[str, FRect]:
        """Where each panel is, in interface units."""
        return {name: panel.place for name, panel in self._panels.items()}

    def click(self, at: tuple[float, float]) -> bool:
        """Whether a panel took the click."""
        for name, panel in self._panels.items():
            if panel.place.collidepoint(at):
                for tab, place in panel.buttons.items():
                    if place.collidepoint(at):
                        self._press(name, tab)
                return True
        return False

    def join_ring(self, ui: FocusCanvas) -> None:
        """Lets keys and pads press all that can be clicked. Call it after `draw_over`."""
        for name, panel in self._panels.items():
            for tab, place in panel.buttons.items():
                if ui.pressed(f"{name} panel: {tab or 'title'}", place):
                    self._press(name, tab)

    def draw_ground(self, canvas: Canvas, camera: Camera, world: World) -> None:
        self._rests = self._rests + 1 if self._should_rest(world) else 0
        with self._on_map(canvas, camera, world) as (pen, shown):
            for name in self.active:
                self._overlays[name].ground(pen, shown)

    def draw_over(self, canvas: Canvas, camera: Camera, world: World) -> None:
        with self._on_map(canvas, camera, world) as (pen, shown):
            if world.captain.row != NOBODY:
                # The figure stands above its place on the ground.
                pen.keep_clear(world.agents.position[world.captain.row] - 22j, 36)
            for name in self.active:
                self._overlays[name].marks(pen, shown)
            self.caption = None
            if shown.selected != NOBODY and "utility" not in self.active:
                sentence, room = explain(world, shown.selected), pen.area.inflate(-20, -16)
                self.caption = canvas.note(sentence, room, "midtop", edge=theme.EDGE)
        if self.draw_timer.running:
            self.step_timer.end_frame(runs=world.tick - self._tick)
            self.draw_timer.end_frame()
        with self.draw_timer("overlays"):
            self._refresh(shown)
            for panel in self._panels.values():
                canvas.surface.blit(panel.picture, panel.pixels)
        self._frame, self._tick = self._frame + 1, world.tick

    def _press(self, name: str, tab: str | None) -> None:
        """With no tab it is the title, which enlarges a crowded panel or restores it."""
        if tab is None:
            self._enlarged = "" if self._enlarged == name else name
        else:
            self._overlays[name].tab, self._panels[name].painted_frame = tab, None

    @contextmanager
    def _on_map(self, canvas: Canvas, camera: Camera, world: World) -> Iterator[tuple[Pen, Shown]]:
        if self.selected != self._followed:
            self._followed = self.selected
            for overlay in self._overlays.values():
                overlay.tab = ""
        row = NOBODY if self.selected is None else world.agents.row_of(self.selected)
        pen = Pen(canvas, camera)
        with self.draw_timer("overlays"), canvas.clip(pen.area):
            timers = self.step_timer, self.draw_timer
            yield pen, Shown(world, row, self.stakes, *timers, resting=bool(self._rests))

    def _jumped(self, world: World) -> bool:
        """Whether time has leapt since the last frame, or something else is to be shown."""
        steady = 0 <= world.tick - self._tick < TICKS_PER_SECOND / 2
        return not steady or (world, self.selected, self.stakes) != self._showing

    def _should_rest(self, world: World) -> bool:
        """Panels wait out a frame in which the agents thought, or the day dawned."""
        costly = any(
            tick % THINK_TICKS in THINK_SCHEDULE or tick == world.dawn_tick
            for tick in range(self._tick, world.tick)
        )
        return costly and self._rests < MOST_RESTS and not self._jumped(world)

    def _refresh(self, shown: Shown) -> None:
        """Paints the stalest panel, or all of them after a jump in time or a new selection."""
        jumped = self._jumped(shown.world)
        self._showing = (shown.world, self.selected, self.stakes)
        painted = {name: panel.painted_frame for name, panel in self._panels.items()}
        due = [name for name, frame in painted.items() if jumped or frame is None]
        if painted and not due:
            stalest = min(painted, key=lambda name: painted[name] or 0)
            patience = REFRESH_FRAMES + MOST_RESTS * shown.resting
            due = [stalest] if self._frame - (painted[stalest] or 0) >= patience else []
        for name in due:
            self._paint(name, shown)

    def _paint(self, name: str, shown: Shown) -> None:
        panel, overlay = self._panels[name], self._overlays[name]
        key = KEYS.get(name, "")

        def fill(sheet: Sheet) -> None:
            overlay.panel(sheet, shown)
            name_cards(sheet, name, shown.world)

        panel.paint(key, name.capitalize(), fill)
        panel.painted_frame = self._frame
