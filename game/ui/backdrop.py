"""What is behind the menus: a bot's match, dimmed, which fades in once it has loaded."""

from collections.abc import Callable, Iterator
from importlib import import_module

import pygame

from game.store.seeds import fresh_seed
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.clock import MOST_LAG, Clock

_FADE_SECONDS = 1.0
_BRIGHTNESS = 0.62
_SLOW_IMPORTS = ("shapely", "scipy.sparse", "scipy.sparse.csgraph", "scipy.spatial")


class Backdrop:
    def __init__(self) -> None:
        self._frames = self._run()
        self._seconds = 0.0
        self._shown = 0.0
        self._paint: Callable[[pygame.Surface], None] | None = None

    def update(self, seconds: float) -> None:
        self._seconds = seconds
        next(self._frames)

    def draw(self, canvas: Canvas) -> None:
        if self._paint is None:
            canvas.surface.fill(theme.INK)
            return
        self._paint(canvas.surface)
        light = _BRIGHTNESS * min(1, self._shown / _FADE_SECONDS)
        canvas.veil(round(255 * (1 - light)))

    def _run(self) -> Iterator[None]:
        """Yields once a frame. It loads a little in each, so that the title is up and answering."""
        yield
        for name in _SLOW_IMPORTS:
            import_module(name)
            yield
        from game.core.sim.bots import BOTS
        from game.core.sim.match import new_match
        from game.core.sim.step import step
        from game.store.arenas import load_arena
        from game.store.rules import load_rules
        from game.ui.view import WorldView

        rules, arena, clock = load_rules(), load_arena(), Clock()
        camera = Camera(pygame.Rect(), arena.width, arena.height)

        def paint(surface: pygame.Surface) -> None:
            camera.viewport = surface.get_rect()
            view.draw(surface, camera, world, clock.blend)

        while True:
            yield
            seed = fresh_seed()
            world, bot = new_match(rules, arena, seed), BOTS["veteran"](seed)
            view = WorldView(seed)
            view.reduced_shake = view.reduced_flashing = True
            self._paint, self._shown = paint, 0.0
            while not world.result:
                yield
                for _ in range(clock.ticks(self._seconds)):
                    view.observe(world, step(world, bot(world)))
                seconds = min(self._seconds, MOST_LAG)
                view.advance(seconds)
                self._shown += seconds
