"""The row of tools, weather and bots, and the chosen tool at work on the field."""

from pygame import FRect

from game.core.rules.campaign import WEATHERS
from game.core.sim.arrays import NOBODY
from game.core.sim.bots import BOTS
from game.core.sim.commands import SetWeather, Spawn
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import spoken
from game.ui.overlays.parts.pen import Pen
from game.ui.sandbox.bars.tools import TOOLS, Play, Tool
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import chip, chips, draw_note
from game.ui.widgets import Ui

ZOOM_A_NOTCH = 1.2
_TOOL_WIDTH, _BOT_WIDTH, _OPTION = 90, 144, 38


class Toolbar:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.tools = [tool(session) for tool in TOOLS]
        self.tool = self.tools[0]

    def let_go(self) -> None:
        self.tool.grip, self.session.held = None, False

    def take_up(self, tool: Tool) -> None:
        self.let_go()
        session, self.tool = self.session, tool
        session.by_hand = isinstance(tool, Play)
        session.stage.drop_banner_aim()
        if session.by_hand:
            session.app.controls.clear()
            session.stage.clock.paused = False
            if session.world.captain.row == NOBODY:
                session.edit(Spawn(session.world.rules.roster.captain, session.stage.camera.centre))

    def draw(self, ui: Ui, row: FRect) -> None:
        session, world = self.session, self.session.world
        tools = row.move_to(width=len(TOOLS) * _TOOL_WIDTH)
        for tool, cell in zip(self.tools, columns(tools, len(TOOLS), 3), strict=True):
            if self._tool_button(ui, cell, tool):
                self.take_up(tool)

        scripted = world.mode.command(world)
        has_bot = world.captain.row != NOBODY and not scripted
        weather = FRect(row.right - 214 - (_BOT_WIDTH + 10) * has_bot, row.y, 214, row.height)
        if row.width > 1050:
            at = (weather.x - 8, row.centery)
            ui.text("Weather", at, theme.SMALL, theme.MUTED, anchor="midright")
        if chip(ui, weather.move_to(width=48), "wave", "Wave", lit=not world.forced_weather):
            session.edit(SetWeather(None))
        skies = FRect(weather.x + 51, row.y, weather.width - 51, row.height)
        if name := chips(ui, skies, "sky", WEATHERS, world.forced_weather or "", "weather_{}"):
            session.edit(SetWeather(name))

        # It stands last, since left and right turn it and so cannot pass it.
        if has_bot and not (session.by_hand or session.watching):
            names = session.bot.names
            place = FRect(row.right - _BOT_WIDTH, row.y, _BOT_WIDTH, row.height)
            shown = [f"{spoken(name)} bot" if name in BOTS else name for name in names]
            bot = names[ui.choice(place, "", shown, names.index(session.bot.name), key="bot")]
            if bot != session.bot.name:
                session.bot.choose(bot)

    def _tool_button(self, ui: Ui, cell: FRect, tool: Tool) -> bool:
        lit = tool is self.tool
        pressed = chip(ui, cell, tool.name, lit=lit)
        ink, faint = (theme.INK, theme.RAISED) if lit else (theme.TEXT, theme.MUTED)
        ui.text(
            tool.name, (cell.x + 8, cell.centery), theme.SMALL, ink, face="bold", anchor="midleft"
        )
        key, at = self.session.app.controls.name(tool.key), (cell.right - 7, cell.centery)
        ui.text(key, at, theme.TINY, faint, anchor="midright", width=16)
        return pressed

    def work(self, ui: Ui, field: FRect) -> FRect:
        """Lets the tool act on the field. Gives the part that its palette and hint leave clear."""
        tool, camera = self.tool, self.session.stage.camera
        clear, pointed = self._draw_palette(ui, field)
        if pointed or not tool.used:
            clear = draw_note(ui, pointed or tool.hint, clear, theme.EDGE, theme.TINY)

        pixel = complex(*ui.mouse) * ui.scale
        free = ui.over(field) and (tool.grip is not None or not ui.wants_mouse)
        notches = ui.gesture.amount
        if free and ui.take("wheel"):
            camera.zoom(ZOOM_A_NOTCH**notches, pixel)
        at = self._within_arena(camera.to_world(pixel))
        clicked = free and ui.gesture.name == "click"
        down = ui.drag("field", field if free else FRect()) is not None
        if tool.grip is not None and (clicked or not down):
            tool.release(tool.grip, at)
            tool.used = True
            self.let_go()
        if clicked:
            tool.grip = at
            tool.press(at)
        if tool.grip is not None:
            tool.drag(tool.grip, at)
        if (free or tool.grip is not None) and ui.gestures.pointing:
            with ui.clip(field):
                tool.preview(Pen(ui, camera), at)
        return clear

    def _within_arena(self, at: complex) -> complex:
        arena = self.session.world.arena
        return complex(min(max(at.real, 0), arena.width), min(max(at.imag, 0), arena.height))

    def _draw_palette(self, ui: Ui, field: FRect) -> tuple[FRect, str]:
        """The tool's options. Gives the room above them, and the name of the one pointed at."""
        tool, pointed = self.tool, ""
        if not (options := tool.options(self.session.world)):
            return field, pointed
        if tool.option not in options:
            tool.option = options[0]
        count = len(options) + len(tool.counts)
        across = min(count, max(1, int((field.width - 24) // _OPTION)))
        down = -(-count // across)
        board = FRect(0, 0, across * _OPTION + 9, down * _OPTION + 9)
        ui.panel(board := board.move_to(midbottom=(field.centerx, field.bottom - 6)), theme.GLASS)
        cells = [
            FRect(board.x + 6 + x * _OPTION, board.y + 6 + y * _OPTION, _OPTION - 3, _OPTION - 3)
            for y in range(down)
            for x in range(across)
        ]
        for option, cell in zip(options, cells, strict=False):
            picture = tool.picture(option)
            if chip(ui, cell, f"option {option}", lit=option == tool.option, picture=picture):
                tool.option = option
            pointed = spoken(option) if ui.over(cell) else pointed
        for number, cell in zip(tool.counts, cells[len(options) :], strict=False):
            if chip(ui, cell, f"count {number}", f"×{number}", lit=number == tool.count):
                tool.count = number
        return field.move_to(height=board.y - field.y), pointed
