"""What the pointer does in the world: each tool turns a press, a drag and a release into edits."""

from typing import ClassVar

import numpy as np
import pygame

from game.core.sim.commands import AddWall, DropShield, EraseWall, Move, Remove, Spawn
from game.core.sim.edits import obstacle_at
from game.core.sim.state.world import World
from game.core.sim.terrain.arena import Obstacle
from game.ui.graphics import theme
from game.ui.graphics.sprites import sprite
from game.ui.overlays.parts.pen import Pen
from game.ui.sandbox.session import Session

SLOP = 5  # interface units that a click may wander before it is a drag
WALL_THICKNESS, BLOCK = 16, 40


class Tool:
    """Places are in the world."""

    name: ClassVar[str]
    key: ClassVar[int]
    hint: ClassVar[str]
    counts: ClassVar[tuple[int, ...]] = ()

    def __init__(self, session: Session) -> None:
        self.session = session
        self.option = ""
        self.count = 1
        self.used = False
        self.grip: complex | None = None
        """Where the button went down, for as long as it is held."""

    def options(self, world: World) -> list[str]:
        return []

    def picture(self, option: str) -> str:
        rules = self.session.world.rules
        return rules.sprite_of(option) if option in rules.kinds else option

    def press(self, at: complex) -> None: ...
    def drag(self, grip: complex, at: complex) -> None: ...
    def release(self, grip: complex, at: complex) -> None: ...

    def preview(self, pen: Pen, at: complex) -> None:
        if self.option:
            ghost = sprite(self.picture(self.option), pen.canvas.px(34)).copy()
            ghost.set_alpha(170)
            pen.canvas.image(ghost, pen.at(at))

    def _agent_at(self, at: complex) -> int | None:
        stage = self.session.stage
        return stage.renderer.pick(stage.camera, stage.world, stage.camera.to_screen(at))

    def _is_drag(self, grip: complex, at: complex) -> bool:
        session = self.session
        return abs(at - grip) * session.stage.camera.scale > SLOP * session.app.ui.scale

    def _ring(self, pen: Pen, agent_id: int, colour: theme.Colour) -> None:
        world = self.session.world
        row = world.agents.row_of(agent_id)
        radius = world.tables.kinds.radius[world.agents.kind[row]]
        pen.circle(world.agents.position[row], radius + 10, colour)


class Inspect(Tool):
    name, key = "Inspect", pygame.KSCAN_Z
    hint = "Click anyone to see why, or drag them. Scroll to zoom."
    _agent: int | None = None
    _moved = False
    _offset = _moved_to = 0j

    def press(self, at: complex) -> None:
        self._agent, self._moved_to = self._agent_at(at), at
        self._moved = False
        if self._agent is not None:
            agents = self.session.world.agents
            self._offset = complex(agents.position[agents.row_of(self._agent)]) - at
        self.session.held = self._agent is not None

    def drag(self, grip: complex, at: complex) -> None:
        if at == self._moved_to or not (self._moved or self._is_drag(grip, at)):
            return
        if self._agent is None:
            camera = self.session.stage.camera
            camera.pan((at - grip) * camera.scale)
        else:
            self.session.edit(Move(self._agent, at + self._offset), amend=self._moved)
        self._moved, self._moved_to = True, at

    def release(self, grip: complex, at: complex) -> None:
        self.drag(grip, at)
        if self._agent is not None or not self._moved:
            self.session.stage.overlays.selected = self._agent

    def preview(self, pen: Pen, at: complex) -> None:
        if (agent := self._agent_at(at)) is not None:
            self._ring(pen, agent, theme.TEXT)


class Spawner(Tool):
    name, key = "Spawn", pygame.KSCAN_X
    hint = "Choose who, and how many. Then click the ground."
    counts = (1, 5, 20)

    def options(self, world: World) -> list[str]:
        return sorted(world.rules.kinds, key=lambda name: world.rules.kinds[name].side != "monster")

    def press(self, at: complex) -> None:
        self.session.edit(Spawn(self.option, at, self.count))


class Wall(Tool):
    name, key = "Wall", pygame.KSCAN_C
    hint = "Drag to draw a wall, or click for a block. Paths and influence follow."

    def release(self, grip: complex, at: complex) -> None:
        outline = tuple((corner.real, corner.imag) for corner in self._corners(grip, at))
        self.session.edit(AddWall(Obstacle(outline)))

    def preview(self, pen: Pen, at: complex) -> None:
        corners = self._corners(at if self.grip is None else self.grip, at)
        pen.line([*corners, corners[0]], theme.GOLD)

    def _corners(self, start: complex, end: complex) -> list[complex]:
        along = (end - start) / (abs(end - start) or 1) * WALL_THICKNESS / 2
        if not self._is_drag(start, end):
            end, along = start, BLOCK / 2
        across = along * 1j
        start, end = start - along, end + along
        return [start - across, end - across, end + across, start + across]


class ShieldDrop(Tool):
    name, key = "Shield", pygame.KSCAN_V
    hint = "Choose a shield. Then click the ground to drop it."

    def picture(self, option: str) -> str:
        return f"shield_{option}"

    def options(self, world: World) -> list[str]:
        return list(world.rules.shields)

    def press(self, at: complex) -> None:
        self.session.edit(DropShield(self.option, at))


class Erase(Tool):
    name, key = "Erase", pygame.KSCAN_B
    hint = "Click anyone, or any wall, house or tree. Drag to sweep a crowd away."
    _last: complex | None = None  # a pointer that stands still takes only one

    def press(self, at: complex) -> None:
        self._last = None
        if self._agent_at(at) is None and obstacle_at(self.session.world, at):
            self.session.edit(EraseWall(at))

    def drag(self, grip: complex, at: complex) -> None:
        if self._last != at and (agent := self._agent_at(at)) is not None:
            self.session.edit(Remove(agent))
        self._last = at

    def preview(self, pen: Pen, at: complex) -> None:
        if (agent := self._agent_at(at)) is not None:
            self._ring(pen, agent, theme.BAD)
        elif obstacle := obstacle_at(self.session.world, at):
            pen.line(np.array([*obstacle.outline, obstacle.outline[0]]) @ (1, 1j), theme.BAD)


class Play(Tool):
    name, key = "Play", pygame.KSCAN_N
    hint = "You have the captain, with the keys of a match. Esc hands back."


TOOLS: tuple[type[Tool], ...] = (Inspect, Spawner, Wall, ShieldDrop, Erase, Play)
