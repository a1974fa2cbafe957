"""What is behind the menus, dimmed: a bot's match, or the player's own while there is one."""

from collections.abc import Iterator
from importlib import import_module

from game.core.sim.clock import TICK
from game.store.rules import load_rules
from game.store.seeds import fresh_seed
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.services import Services

# The title screen must not wait for the simulation to load.
lazy from game.core.sim.bots import Pilot, Veteran
lazy from game.core.sim.match import new_match
lazy from game.core.sim.step import step
lazy from game.store.arenas import load_arena
lazy from game.ui.stage import Stage

_FADE_SECONDS = 1.0
_BRIGHTNESS = 0.55
_SLOW_IMPORTS = ("shapely", "scipy.sparse", "scipy.sparse.csgraph", "scipy.spatial")


class Backdrop:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._stage: Stage | None = None
        self._frames: Iterator[None] | None = None
        self._seconds = self._shown = 0.0

    def come_alive(self) -> None:
        if self._frames is None:
            self._stage, self._frames = None, self._run()

    def hold(self, stage: Stage) -> None:
        """Shows this stage as it stands, and lets go of the bot's match."""
        self._stage, self._frames, self._shown = stage, None, _FADE_SECONDS

    def update(self, seconds: float) -> None:
        self._seconds = seconds
        if self._frames:
            next(self._frames)
        if self._stage:
            self._stage.animate(seconds)
            # Nothing should jolt or flash behind words.
            self._stage.renderer.reduced_shake = self._stage.renderer.reduced_flashing = True
        else:
            self.services.sound.set_weather(None)

    def draw(self, canvas: Canvas) -> None:
        if self._stage is None:
            canvas.surface.fill(theme.INK)
            return
        stage = self._stage
        if stage.clock.paused:
            # At another scale the ground would be painted anew, and be blurred on the way back.
            canvas.surface.fill(theme.INK)
            stage.arrange(canvas, canvas.area)
        else:
            stage.camera.viewport = canvas.surface.get_rect()
        stage.renderer.draw(canvas.surface, stage.camera, stage.world, stage.blend)
        canvas.veil(round(255 * (1 - _BRIGHTNESS * min(1, self._shown / _FADE_SECONDS))))

    def _run(self) -> Iterator[None]:
        """Yields once a frame. It loads a little in each, so that the title is up and answering."""
        for name in _SLOW_IMPORTS:
            yield
            import_module(name)
        while True:
            yield
            seed = fresh_seed()
            world = new_match(load_rules(), load_arena(), seed)
            yield
            stage = Stage(self.services, world, bot=Pilot(Veteran, seed))
            self._stage, self._shown = stage, 0.0
            while not world.result:
                yield
                for _ in range(stage.clock.ticks(self._seconds)):
                    stage.renderer.observe(world, step(world, stage.command()))  # seen, not heard
                    self._shown += TICK
