"""The world as a picture: it reads the world and its events, and changes neither."""

import cmath
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from pygame import Surface

from game.core.sim.events import Event
from game.core.sim.explain.muster import Muster
from game.core.sim.state.world import World
from game.ui.drawing.art.stamps import Painter
from game.ui.drawing.banner import draw_banner, draw_company, draw_ghosts
from game.ui.drawing.camera import Camera
from game.ui.drawing.effects.layers import Effects
from game.ui.drawing.effects.reactions import react
from game.ui.drawing.figures import DENSE, Crowd, draw_fallen_gate, draw_figures, statures
from game.ui.drawing.gauges import Gauges
from game.ui.drawing.gear import draw_arrows, draw_loot, draw_stolen_shields
from game.ui.drawing.ground import Ground
from game.ui.drawing.highlights import draw_highlights, draw_shade
from game.ui.drawing.shield_moves import draw_outlines, draw_targets, draw_under_way, previews
from game.ui.drawing.sky import Sky
from game.ui.drawing.status import draw_pointers, draw_states, draw_warlords
from game.ui.drawing.warnings import draw_warnings

REDUCED_SHAKE = 0.15
PAUSE_FRAMES, SETTLING_FRAMES = 10, 10
PICKING_PIXELS = 10  # however small a figure is, a click this near finds it


class Renderer:
    """`observe` after each step, `advance` once a frame, then `draw`.

    It draws on none of the world's randomness, and the same seed and calls give the same picture.
    """

    def __init__(self, seed: int = 0) -> None:
        self.reduced_shake = False
        self.reduced_flashing = False
        self.muster: Muster | None = None
        """Shown as ghosts, while the banner is being aimed."""
        self._seconds = float(seed % 997)  # so that each match opens under other clouds
        self._still_frames = 0
        self._zoom = self._stamp_scale = 0.0
        self._settling = 0
        self._ground = Ground()
        self._camera: Camera | None = None
        self.reset()

    def reset(self) -> None:
        """Forgets all that was passing, as after a rewind."""
        self._effects = Effects()
        self._gauges = Gauges()
        self._sky = Sky(self._seconds)

    def observe(self, world: World, events: list[Event]) -> None:
        react(self._effects, world, events, self._camera)

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        self._still_frames = 0
        self._effects.advance(seconds)
        self._sky.advance(seconds)

    def take_hit_stop(self) -> float:
        """Seconds for which the latest blows ask the game to freeze. Each is given once."""
        seconds, self._effects.hit_stop = self._effects.hit_stop, 0.0
        return seconds

    def draw(self, surface: Surface, camera: Camera, world: World, blend: float = 1.0) -> None:
        self.draw_ground(surface, camera, world)
        self.draw_agents(surface, camera, world, blend)

    def draw_ground(self, surface: Surface, camera: Camera, world: World) -> None:
        """Fills the viewport with the land in today's light. Heat maps go on top of this."""
        self._camera = camera
        self._still_frames += 1
        self._choose_stamp_scale(camera.scale, len(world.agents) > DENSE)
        shake = self._effects.shake * (REDUCED_SHAKE if self.reduced_shake else 1)
        camera.shake = cmath.rect(shake * 0.7, self._seconds * 140)
        with self._painting(surface, camera) as painter:
            light = self._sky.light(world, 0 if self._calm else self._effects.lightning)
            self._ground.draw(surface, camera, world, light)
            self._sky.draw_on_ground(painter, world)

    def draw_agents(
        self,
        surface: Surface,
        camera: Camera,
        world: World,
        blend: float = 1.0,
        selected: int | None = None,
    ) -> None:
        """All that moves, `blend` of the way from the last tick to this. `selected` is an id."""
        effects = self._effects
        with self._painting(surface, camera) as painter:
            crowd = Crowd(world, painter, blend)
            effects.below.draw(painter)
            draw_company(painter, crowd)
            if self.muster:
                draw_ghosts(painter, crowd, self.muster)
            previewed = previews(painter, crowd)
            draw_outlines(painter, previewed)
            draw_warnings(painter, crowd, selected)
            draw_loot(painter, crowd)
            draw_fallen_gate(painter, world)
            picture = draw_figures(painter, crowd, self._calm)
            draw_shade(painter, crowd)
            draw_stolen_shields(painter, crowd)
            draw_banner(painter, crowd)
            draw_arrows(painter, world, blend)
            effects.above.draw(painter)
            self._sky.draw_air(painter)
            if not self._calm:
                effects.draw_pain(surface)
            draw_states(painter, crowd)
            draw_warlords(painter, crowd)
            draw_targets(painter, crowd, previewed)
            effects.numbers.draw(painter)
            draw_highlights(painter, crowd, picture)
            draw_under_way(painter, crowd)
            draw_pointers(painter, crowd)
            effects.callout.draw(painter)
            self._gauges.draw(painter, crowd)
            effects.headline.draw(painter)

    @property
    def _calm(self) -> bool:
        """A pause counts too, so that no flash hangs over what somebody stopped to look at."""
        return self.reduced_flashing or self._still_frames > PAUSE_FRAMES

    def pick(self, camera: Camera, world: World, pixel: complex) -> int | None:
        """The id of the agent whose figure is at a window pixel."""
        agents = world.agents
        if not agents.living or not camera.viewport.collidepoint(pixel.real, pixel.imag):
            return None
        height = statures(world)[agents.kind]
        offset = camera.to_world(pixel) - (agents.position - 0.4j * height)
        least = PICKING_PIXELS / camera.scale
        across, down = np.maximum(0.45 * height, least), np.maximum(0.6 * height, least)
        distance = np.where(agents.alive, np.hypot(offset.real / across, offset.imag / down), 2)
        row = distance.argmin()
        return int(agents.id[row]) if distance[row] <= 1 else None

    def _choose_stamp_scale(self, scale: float, crowded: bool) -> None:
        """A crowd's stamps take a while to make, so they wait until a zoom has come to rest."""
        self._settling = SETTLING_FRAMES if scale != self._zoom else self._settling - 1
        self._zoom = scale
        if not (crowded and self._settling > 0 and 0.6 < self._stamp_scale / scale < 1.6):
            self._stamp_scale = scale

    @contextmanager
    def _painting(self, surface: Surface, camera: Camera) -> Iterator[Painter]:
        before = surface.get_clip()
        surface.set_clip(before.clip(camera.viewport))
        try:
            yield Painter(surface, camera, self._stamp_scale or camera.scale)
        finally:
            surface.set_clip(before)
