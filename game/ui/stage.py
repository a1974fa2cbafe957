"""A running world on the screen: all that a match and the sandbox share.

keys, pad or bot → command → step → events → view and sound
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pygame
from pygame import FRect

from game.core.sim.arrays import NOBODY
from game.core.sim.bots import Pilot
from game.core.sim.commands import Command
from game.core.sim.events import Event
from game.core.sim.state.world import World
from game.core.sim.step import step
from game.core.sim.view import view_of
from game.store.settings import MOUSE, PAD
from game.ui.clock import MOST_LAG, Clock
from game.ui.drawing.camera import Camera, xy
from game.ui.drawing.renderer import Renderer
from game.ui.graphics.canvas import Canvas
from game.ui.hud import strip
from game.ui.hud.announcement import draw_announcement
from game.ui.hud.banner import BannerSigns, draw_keys
from game.ui.hud.hand import draw_corner
from game.ui.hud.shield import draw_comparison
from game.ui.input.banner import BannerAim
from game.ui.input.controls import OVERLAY_KEYS
from game.ui.overlays import NAMES, Overlays
from game.ui.services import Services

_CYCLED = 8  # without a pointer, inspecting goes through this many of the nearest agents
_CANCELS = (pygame.KSCAN_ESCAPE, PAD + pygame.CONTROLLER_BUTTON_B)


class Stage:
    def __init__(
        self,
        services: Services,
        world: World,
        overlays: Iterable[str] = (),
        bot: Pilot | None = None,
    ) -> None:
        self.services = services
        self.world = world
        self.bot = bot
        """Plays the captain; None leaves that to the person."""
        self.clock = Clock()
        self.renderer = Renderer(world.seed)
        self.camera = Camera(services.surface.get_rect(), world.arena.width, world.arena.height)
        self.overlays = Overlays(overlays)
        self.banner_aim, self.banner_signs = BannerAim(), BannerSigns()
        self.field = FRect()
        """Where the world was last drawn, in units."""
        self.sign = FRect()
        """Where the sign of a waiting offer was."""
        self.choice: int | None = None
        """A card of the offer, to be kept with the next command."""

    @property
    def blend(self) -> float:
        """How far between ticks to draw. A finished world stands still."""
        return 1.0 if self.world.result else self.clock.blend

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        """Acts on overlay keys, clicks on overlays and the inspect button. True if it did."""
        if pressed in OVERLAY_KEYS:
            self.overlays.toggle(NAMES[OVERLAY_KEYS.index(pressed)])
        elif pressed in _CANCELS and self.banner_aim.cursor is not None:
            self.drop_banner_aim()
        elif self.services.controls.action(pressed) == "inspect":
            self.inspect()
        elif pressed != MOUSE + pygame.BUTTON_LEFT or not self._click_overlay(*event.pos):
            return False
        self.services.controls.ignore(pressed)
        return True

    def calls_council(self, event: pygame.Event, pressed: int) -> bool:
        """Whether this is the council's button, or a click on its sign."""
        ui, clicked = self.services.ui, pressed == MOUSE + pygame.BUTTON_LEFT
        on_sign = clicked and ui.pixels(self.sign).collidepoint(event.pos)
        return on_sign or self.services.controls.action(pressed) == "council"

    def inspect(self) -> None:
        """Selects the agent under the pointer or, with no pointer, the next nearest the captain."""
        pointer, world = self.services.controls.pointer, self.world
        if pointer is not None:
            self.overlays.selected = self.renderer.pick(self.camera, world, pointer)
            return
        agents = world.agents
        others = np.setdiff1d(np.flatnonzero(agents.alive), [world.captain.row, world.gate_row])
        nearest = others[abs(agents.position[others] - self._centre()).argsort()[:_CYCLED]]
        ring = [None, *agents.id[nearest].tolist(), None]
        selected = self.overlays.selected
        self.overlays.selected = ring[ring.index(selected if selected in ring else None) + 1]

    def command(self) -> Command:
        if self.bot:
            return self.bot(self.world)
        pointer = self.services.controls.pointer
        at = None if pointer is None else self.camera.to_world(pointer)
        command = self.services.controls.command(0j if at is None else at - self._centre())
        return self._with_choice(self._with_banner(command, at))

    def drop_banner_aim(self) -> None:
        self.banner_aim.close()
        self.banner_signs.aimed = None

    def _with_banner(self, command: Command, pointer: complex | None) -> Command:
        aim, world, sound = self.banner_aim, self.world, self.services.sound
        cursor, command = aim.cursor, aim.steer(command, world, pointer)
        if aim.refused:
            sound.play("error")
        elif aim.cursor not in (None, cursor):
            sound.play("focus")
        # A newcomer's pointer is left alone until the banner has been taught, or tried.
        if not (world.tally["banner"] or "banner" in self.services.settings.prompts_seen):
            aim.pointed = None
        places = (command.banner_at, aim.cursor, aim.pointed)
        self.banner_signs.aim_at(world, next((at for at in places if at is not None), None))
        return command

    def _with_choice(self, command: Command) -> Command:
        if self.choice is None or self.world.captain.held.choose is not None:
            return command  # two choices running would count as one press
        choice, self.choice = self.choice, None
        return replace(command, choose=choice)

    def tick(self, command: Command) -> list[Event]:
        events = step(self.world, command, self.overlays.step_timer)
        self.present(events)
        return events

    def present(self, events: list[Event]) -> None:
        """Lets a step's events be seen and heard."""
        self.renderer.observe(self.world, events)
        self.services.sound.play_events(events, self.world)
        self.clock.freeze(self.renderer.take_hit_stop())

    def animate(self, seconds: float) -> None:
        """Moves on what is only for show. Call it once a frame."""
        settings = self.services.settings
        self.renderer.reduced_shake = settings.reduced_shake
        self.renderer.reduced_flashing = settings.reduced_flashing
        if not self.clock.paused:
            self.renderer.advance(min(seconds, MOST_LAG) * self.clock.speed)
        self.services.sound.set_weather(self.world.weather)

    def follow_captain(self, seconds: float) -> None:
        self.camera.follow(self._centre(), seconds)

    def arrange(self, canvas: Canvas, area: FRect, room: FRect | None = None) -> None:
        """The HUD's strip tops the area. The overlays' panels and the world fill `room`, or else
        the rest of the area."""
        below = FRect(area.x, area.y + strip.HEIGHT, area.width, area.height - strip.HEIGHT)
        self.field = self.overlays.arrange(canvas, room or below)
        self.camera.viewport = canvas.pixels(self.field)

    def draw(self, canvas: Canvas, area: FRect, room: FRect | None = None) -> None:
        world, overlays, camera = self.world, self.overlays, self.camera
        self.arrange(canvas, area, room)
        with overlays.draw_timer("ground"):
            self.renderer.draw_ground(canvas.surface, camera, world)
        overlays.draw_ground(canvas, camera, world)
        with overlays.draw_timer("agents"):
            self.renderer.muster = self.banner_signs.aimed
            self.renderer.draw_agents(canvas.surface, camera, world, self.blend, overlays.selected)
        overlays.draw_over(canvas, camera, world)
        with overlays.draw_timer("interface"):
            view = view_of(world)
            strip.draw_strip(
                canvas, area.move_to(height=strip.HEIGHT), view, self.services.controls
            )
            with canvas.clip(self.field):
                self.banner_signs.draw(canvas, camera, self.field, view)
                draw_keys(
                    canvas, camera, self.field, world, self.banner_aim, self.services.controls
                )
                key = self.services.controls.hint("council")
                self.sign = draw_corner(canvas, self.field, view, key)
            if loot := view.shield_in_reach:
                take = self.services.controls.hint("take")
                at = xy(camera.to_screen(loot.position + 34j) / canvas.scale)
                draw_comparison(canvas, self.field, at, view, loot, take)
                if not self.bot:
                    with canvas.clip(self.field):
                        canvas.keycap(take, at, "center")
            if overlays.selected is None:  # its caption stands in the same place
                draw_announcement(canvas, self.field, view, paused=self.clock.paused)

    def _click_overlay(self, x: float, y: float) -> bool:
        return self.overlays.click((x / self.services.ui.scale, y / self.services.ui.scale))

    def _centre(self) -> complex:
        """The captain's place or, with no captain, the middle of the view."""
        row = self.world.captain.row
        return self.camera.centre if row == NOBODY else complex(self.world.agents.position[row])
