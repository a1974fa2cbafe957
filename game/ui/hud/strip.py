"""The strip along the top of the window. It stands outside the field, so it hides nothing."""

from collections.abc import Callable

from pygame import FRect

from game.core.sim.arrays import NOBODY
from game.core.sim.match import villagers_needed
from game.core.sim.state.world import World
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.hud.shield import draw_shield

HEIGHT = 50
_GAP = 20
_LOW_HEALTH = 0.3

Part = Callable[[Canvas, FRect, World], None]


def announced_roads(world: World) -> list[str]:
    """In the arena's order, which does not give away the main raid."""
    roads = sorted(set(world.plan.roads)) if world.plan else []
    return [world.arena.roads[road].name for road in roads]


def draw_strip(canvas: Canvas, strip: FRect, world: World) -> None:
    """Shows the parts that this world has: an exhibit may lack a captain, a gate or a warlord."""
    place = canvas.pixels(strip)
    canvas.surface.fill(theme.PANEL, place)
    canvas.surface.fill(theme.EDGE, place.move(0, place.height - canvas.px(2)).clip(place))
    captain, match = world.captain.row != NOBODY, world.plan is not None
    every: list[tuple[Part, float, bool]] = [
        (_draw_vigour, 148, captain or match),
        (draw_shield, 188, captain or match),
        (_draw_day, 194, True),
        (_draw_raids, 176, match),
        (_draw_villagers, 210, match),
        (_draw_gate, 104, world.gate_row != NOBODY or match),
    ]
    parts = [(part, width) for part, width, wanted in every if wanted]
    needed = sum(width for _, width in parts)
    stretch = min(1.4, (strip.width - 4) / needed)
    x = strip.centerx - needed * stretch / 2
    for number, (part, width) in enumerate(parts):
        if number:
            canvas.box(FRect(x, strip.y + 10, 1, HEIGHT - 22), theme.RAISED, radius=0)
        part(canvas, FRect(x, strip.y + 5, width * stretch, HEIGHT - 12).inflate(-_GAP, 0), world)
        x += width * stretch


def _icon(canvas: Canvas, cell: FRect, name: str) -> FRect:
    """Draws a picture at the left of the cell, and gives the rest."""
    canvas.picture(name, (cell.x + 16, cell.centery), 32)
    return FRect(cell.x + 38, cell.y, cell.width - 38, cell.height)


def _health(world: World, row: int) -> tuple[float, float]:
    if row == NOBODY:
        return 0, 0
    health = max(0.0, float(world.agents.health[row]))
    return health, health / world.agents.max_health[row]


def _draw_vigour(canvas: Canvas, cell: FRect, world: World) -> None:
    health, share = _health(world, world.captain.row)
    bar = FRect(cell.x + 24, cell.y + 2, cell.width - 24, 18)
    canvas.picture("icon_heart", (cell.x + 10, bar.centery), 21)
    canvas.bar(bar, share, theme.HEALTH)
    figure = f"{-(-health // 1):.0f}" + (" · low" if 0 < share < _LOW_HEALTH else "")
    canvas.text(figure, bar.center, theme.TINY, face="bold", anchor="center", outline=1)

    rules, stamina = world.rules.captain, world.captain.stamina
    bar = FRect(bar.x, cell.y + 25, bar.width, 11)
    canvas.picture("icon_stamina", (cell.x + 10, bar.centery), 17)
    can_dash = stamina >= rules.dash_cost
    canvas.bar(bar, stamina / rules.stamina, theme.STAMINA if can_dash else theme.FAINT)
    notch = bar.x + bar.width * min(1, rules.dash_cost / rules.stamina)
    canvas.box(FRect(notch - 1, bar.y, 2, bar.height), theme.INK, radius=0)


def _draw_day(canvas: Canvas, cell: FRect, world: World) -> None:
    cell = _icon(canvas, cell, f"weather_{world.weather}")
    day = f"Day {world.day}/{world.rules.match.days}" if world.plan else f"Day {world.day}"
    canvas.text(day, cell.topleft, face="display")
    at = (cell.right, cell.y + 12)
    canvas.text(world.weather.capitalize(), at, theme.TINY, theme.MUTED, anchor="midright")
    passed = (world.tick - world.dawn_tick) / max(1, world.dusk_tick - world.dawn_tick)
    canvas.bar(FRect(cell.x, cell.y + 26, cell.width, 9), min(passed, 1), theme.GOLD)


def _draw_raids(canvas: Canvas, cell: FRect, world: World) -> None:
    cell = _icon(canvas, cell, f"warlord_{world.rules.warlords[world.warlord].tier}")
    roads = [name.capitalize() for name in announced_roads(world)]
    canvas.text("Raids by" if roads[1:] else "Raid by", cell.topleft, theme.TINY, theme.MUTED)
    names, at = ", ".join(roads), (cell.x, cell.y + 15)
    canvas.text(names, at, theme.BODY, theme.MONSTER, face="display", width=cell.width + 8)


def _draw_villagers(canvas: Canvas, cell: FRect, world: World) -> None:
    cell = _icon(canvas, cell, "icon_villager")
    living, total = world.count("villager"), world.rules.match.villagers
    win, draw = (villagers_needed(world.rules, result) for result in ("win", "draw"))
    colour = theme.GOOD if living >= win else theme.GOLD if living >= draw else theme.BAD
    canvas.text(f"{living}", cell.topleft, theme.BODY, colour, face="display")
    terms = f"{draw} to draw, {win} to win"
    canvas.text(terms, (cell.right, cell.y + 12), theme.TINY, theme.MUTED, anchor="midright")
    bar = FRect(cell.x, cell.y + 26, cell.width, 9)
    canvas.bar(bar, min(1, living / total), colour)
    for needed in (draw, win):
        notch = FRect(bar.x + bar.width * needed / total - 2, bar.y - 3, 4, bar.height + 6)
        canvas.box(notch, theme.TEXT, theme.INK, 1, 1)


def _draw_gate(canvas: Canvas, cell: FRect, world: World) -> None:
    cell = _icon(canvas, cell, "icon_gate")
    share = _health(world, world.gate_row)[1]
    canvas.text("Gate", cell.topleft, face="display")
    canvas.bar(FRect(cell.x, cell.y + 26, cell.width, 9), share, theme.DEFENDER)
