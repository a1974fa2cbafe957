"""The influence overlay: each layer as a heat map, and the landscape that they add up to."""

from dataclasses import dataclass

import numpy as np
import pygame
from pygame import FRect

from game.core.sim.arrays import NOBODY, Floats
from game.core.sim.explain import role_of, spots_weighed
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.spots import landscape, weights_of
from game.core.sim.view import View, view_of
from game.ui.graphics import theme
from game.ui.graphics.words import counted, plain, short
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts import heat
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.pen import CachedLayer, Pen
from game.ui.overlays.parts.sheet import ESSENTIAL, EXTRA, LINE, SIZE, USEFUL, Sheet, columns_for

ROLES = ("guard", "villager", "monster")
OPACITY = 165
THUMBNAIL_CELLS = 96  # across, at most
MORE_ROWS_FROM = (215, 420)  # heights from which the layers are drawn larger, in one more row
LAYER_TAB = "layer "
NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True, eq=False)
class HeatMap:
    """What the map shows. It is made again whenever the influence is spread anew."""

    influence: tuple[Floats, ...]
    choice: tuple[str, int]
    low: float
    high: float
    best: complex
    cells: pygame.Surface
    """A pixel for each cell, and a border of one more."""


class Influence(Overlay):
    name = "influence"
    summary = "Where agents want to be"
    heights = Heights(156, 380)

    def __init__(self) -> None:
        super().__init__()
        self._layer = CachedLayer()
        self._map: HeatMap | None = None

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, seen = shown.world, self._heat_map(shown)
        name, row = seen.choice
        layer = name.removeprefix(LAYER_TAB) if name.startswith(LAYER_TAB) else ""
        own = [_own_landscape(world, shown.selected)] if shown.selected != NOBODY else []
        sheet.tabs([each for each in dict.fromkeys([*ROLES, *own]) if each], name, ESSENTIAL)
        rows = 1 + sum(sheet.area.height >= height for height in MORE_ROWS_FROM)
        least, most = ((34, 46), (110, 150), (220, 310))[rows - 1]
        sheet.figure(lambda rect: _draw_layers(sheet, rect, world, layer, rows), least, most)
        if layer:
            sheet.subtitle = f"the {layer} layer"
            ends = "0", f"{short(seen.high)} or more"
            formula = _layer_formula(world, layer)
        else:
            sheet.subtitle = (
                f"as {shown.name(row)} sees it" if row != NOBODY else f"{name} landscape"
            )
            ends = f"shuns {plain(seen.low)}", f"{plain(seen.high)} seeks"
            formula = "landscape = " * (rows > 1) + _landscape_formula(world, name, row)
        sheet.figure(lambda rect: heat.draw_scale(sheet.canvas, rect, *ends), LINE - 2)
        sheet.formula(formula)
        if world.banner:
            sheet.words(_company(view_of(world)), USEFUL, theme.DEFENDER)
        if not layer:
            sheet.legend(("diamond", theme.TEXT, "the best ground"), need=EXTRA)
            sheet.words("Each layer counts from −1, for none, to 1, for plenty.", USEFUL)
        sheet.words("Click a layer or a role to put it on the map.", EXTRA)

    def ground(self, pen: Pen, shown: Shown) -> None:
        seen, side = self._heat_map(shown), shown.world.terrain.cell_size

        def paint(surface: pygame.Surface, origin: complex, scale: float) -> None:
            heat.stretch(surface, seen.cells, origin - (0.5 + 0.5j) * side * scale, side * scale)

        self._layer.draw(pen, seen, paint)
        if not seen.choice[0].startswith(LAYER_TAB):
            pen.mark("diamond", seen.best, theme.INK, 7)
            pen.mark("diamond", seen.best, theme.TEXT, 4.5)

    def _choice(self, shown: Shown) -> tuple[str, int]:
        """A layer or a landscape, and the row of the agent whose eyes it is seen through."""
        own = _own_landscape(shown.world, shown.selected) if shown.selected != NOBODY else ""
        rules = shown.world.rules
        known = self.tab in (
            *rules.landscapes,
            *(LAYER_TAB + each for each in rules.influence.layers),
        )
        name = self.tab if known else own or ROLES[0]
        return name, shown.selected if name == own else NOBODY

    def _heat_map(self, shown: Shown) -> HeatMap:
        world, choice = shown.world, self._choice(shown)
        if (
            self._map is None
            or self._map.choice != choice
            or (self._map.influence is not world.trace.influence and not shown.resting)
        ):
            self._map = _make_heat_map(world, *choice)
        return self._map


def _company(view: View) -> str:
    count, worth = view.company, view.company_worth
    return (
        f"company = {counted(count, 'guard')} (within {short(view.rules.company.radius)} of the "
        f"banner, in sight) × {short(worth)} = {short(count * worth)} fighters"
    )


def _own_landscape(world: World, row: int) -> str:
    """The one that the agent is using, or else the first of its role's; empty if it has none."""
    if spots := spots_weighed(world, row):
        return spots.option.name
    actions = role_of(world, row).actions.values()
    return next((action.landscape for action in actions if action.goal == "spot"), "")


def _make_heat_map(world: World, name: str, row: int) -> HeatMap:
    terrain = world.terrain
    walkable = terrain.walkable.reshape(terrain.shape)
    if name.startswith(LAYER_TAB):
        layer = world.tables.landscapes.pulls.index(name.removeprefix(LAYER_TAB))
        values = world.trace.influence[layer].reshape(terrain.shape)
        low, high = 0.0, float(world.tables.landscapes.full[layer])
        levels = heat.levels(values, low, high)
        opacity = np.minimum(90 + 2 * levels.astype(int), OPACITY)
    else:
        values = landscape(world, name, None if row == NOBODY else row)
        ground = values[walkable] if walkable.any() else values
        low, high = float(ground.min()), float(ground.max())
        levels, opacity = heat.levels(values, low, high), np.array(OPACITY)
    best = terrain.centres[np.where(walkable, values, -np.inf).argmax()]
    # Walls are clear; they get a middling colour, because smoothing spreads it to their rims.
    levels = np.where(walkable, levels, np.uint8(64))
    padded = (np.pad(each, 1, "edge").astype(np.uint8) for each in (levels, opacity * walkable))
    return HeatMap(world.trace.influence, (name, row), low, high, best, heat.picture(*padded))


def _layer_formula(world: World, layer: str) -> str:
    peak = plain(float(world.trace.influence[world.tables.landscapes.pulls.index(layer)].max()))
    rules = world.rules.influence.layers[layer]
    formula = "1 − walk / the longest walk"
    if rules.landmark == "none":
        reach = world.terrain.grid.reach * world.terrain.cell_size
        formula = f"Σ strength × (1 − walk / {reach:.0f})"
    scaled = formula if rules.strength == 1 else f"{short(rules.strength)} × ({formula})"
    return f"{layer} = {scaled}; peak {peak}"


def _landscape_formula(world: World, name: str, row: int) -> str:
    table = world.tables.landscapes
    weights = table.weights[table.names.index(name)]
    if row == NOBODY:
        weights = weights[: len(world.trace.influence)]
    else:
        weights = weights_of(world, np.array([table.names.index(name)]), np.array([row]))[0]
    terms = [
        NO_BREAK.join(("−" if weight < 0 else "+", short(abs(weight)), pull))
        for weight, pull in zip(weights.tolist(), table.pulls, strict=False)
        if weight
    ]
    added = " ".join(terms).replace(NO_BREAK, "", 1).removeprefix("+")
    return (
        f"({added}) / {short(float(abs(weights).sum()))}" if terms else "no weights: level ground"
    )


def _draw_layers(sheet: Sheet, rect: FRect, world: World, chosen: str, rows: int) -> None:
    canvas, shape = sheet.canvas, world.terrain.shape
    stride = -(-shape[1] // THUMBNAIL_CELLS)
    layers = [layer.reshape(shape)[::stride, ::stride] for layer in world.trace.influence]
    names = list(world.rules.influence.layers)
    across, band = -(-len(names) // rows), rect.move_to(height=rect.height / rows)
    tiles = [
        tile.move(0, row * band.height)
        for row in range(rows)
        if (part := names[row * across :][:across])
        for tile in columns_for(canvas, band, part)
    ]
    for place, (name, tile) in enumerate(zip(names, tiles, strict=True)):
        tile.height -= 6 * (rows > 1)  # so that a name is nearer its own map than the next
        frame = canvas.pixels(tile.move_to(height=tile.height - LINE))
        full = float(world.tables.landscapes.full[place])
        cells = heat.picture(heat.levels(layers[place], 0, full))
        canvas.surface.blit(pygame.transform.scale(cells, frame.size), frame)
        if name == chosen:
            pygame.draw.rect(canvas.surface, theme.GOLD, frame, canvas.px(2))
        colour = theme.GOLD if name == chosen else theme.TEXT
        canvas.text(name, tile.midbottom, SIZE, colour, anchor="midbottom")
        sheet.buttons.append((tile, LAYER_TAB + name))
