"""The warlord overlay: this dawn's search, the line that it chose, and what move order saves."""

from functools import partial

import pygame
from pygame import FRect

from game.core.mechanics.search import Node
from game.core.sim.three_roads import Board, Plan, nodes_by_order
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.theme import blend
from game.ui.graphics.words import counted, plain, spaced
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.pen import Pen
from game.ui.overlays.parts.plots import draw_bar
from game.ui.overlays.parts.sheet import EXTRA, LINE, USEFUL, Sheet
from game.ui.overlays.parts.trees import LEGEND, draw_tree, nodes_along, value_of

PLY = LINE + 4


class Warlord(Overlay):
    name = "warlord"
    summary = "The warlord's look ahead"
    heights = Heights(164, 520)

    def __init__(self) -> None:
        super().__init__()
        self._tree: tuple[Plan, pygame.Rect, pygame.Surface] | None = None

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, plan = shown.world, shown.world.plan
        warlord = world.rules.warlords[world.warlord]
        sheet.subtitle = f"{warlord.name}, depth {warlord.depth}"
        if plan is None:
            sheet.words("No raid is planned. The warlord looks ahead at each dawn of a match.")
            return
        if shown.secret_plan:
            sheet.words("The warlord has chosen. How is a secret until every raid has set out.")
            return
        roads = [world.arena.roads[road].name for road in plan.board_roads]
        if plan.search is None or plan.search.tree is None:
            _add_lottery(sheet, plan, roads)
            return
        root = plan.search.tree
        chosen = nodes_along(root, plan.search.line)
        sheet.figure(lambda rect: self._draw_tree(sheet, rect, plan, chosen), 72, 210)
        sheet.legend(*LEGEND)
        values = ", ".join(value_of(child) for child in root.children)
        sheet.formula(f"villagers taken = max({values}) = {value_of(root)}")
        path = self._explored(chosen)
        sheet.figure(partial(_draw_plies, sheet, path, roads), PLY * (len(chosen) - 1), need=USEFUL)
        orders = nodes_by_order(root.state, len(plan.search.line))
        if sheet.area.height > 200 + PLY * len(chosen):
            sheet.figure(partial(_draw_orders, sheet, orders), LINE * (len(orders) + 1))
        else:
            counts = list(orders.values())
            sheet.words(
                f"{counts[0]} nodes; {counts[-1]} in the worst move order", colour=theme.TEXT
            )
        sheet.words(
            "Click a move to follow it. With ≤ or ≥, the search knew enough to stop.", EXTRA
        )

    def marks(self, pen: Pen, shown: Shown) -> None:
        world, plan = shown.world, shown.world.plan
        if plan and not shown.secret_plan and plan.search and plan.search.tree:
            for child in plan.search.tree.children:
                road = plan.board_roads[child.state.road]
                colour = theme.GOLD if child.state is plan.search.best else theme.TEXT
                name, points = world.arena.roads[road].name, world.terrain.roads[road]
                for place in points[len(points) // 4 :: 3]:
                    if pen.tag(f"{name} {value_of(child)}", place, colour):
                        break

    def _explored(self, chosen: list[Node[Board]]) -> list[Node[Board]]:
        """The chosen line or, after a click, the clicked branch and then best play below it."""
        if not self.tab:
            return chosen
        path = chosen[:1]
        for move in map(int, self.tab):
            if move >= len(path[-1].children):
                break
            path.append(path[-1].children[move])
        while path[-1].children:
            path.append(next(child for child in path[-1].children if child.value == path[-1].value))
        return path

    def _draw_tree(self, sheet: Sheet, rect: FRect, plan: Plan, chosen: list[Node[Board]]) -> None:
        """Hundreds of lines that change only at dawn, so they are kept as a picture."""
        surface, place = sheet.canvas.surface, sheet.canvas.pixels(rect)
        if self._tree and self._tree[0] is plan and self._tree[1] == place:
            surface.blit(self._tree[2], place)
        else:
            draw_tree(sheet.canvas, rect, chosen)
            self._tree = (plan, place, surface.subsurface(place.clip(surface.get_rect())).copy())


def _add_lottery(sheet: Sheet, plan: Plan, roads: list[str]) -> None:
    """A warlord of depth 0 has no search, only roads to draw lots for."""
    root = Node("lots", pruned=False, children=[Node(road, pruned=False) for road in roads])
    chosen = [root, root.children[plan.board_roads.index(plan.roads[0])]]
    sheet.figure(
        lambda rect: draw_tree(sheet.canvas, rect, chosen, lambda node: node.state), 60, 130
    )
    sheet.legend(("line", theme.GOLD, "the main raid"), ("line", theme.MUTED, "other roads"))
    sheet.formula(f"chance of each road = 1 / {len(roads)}; no node is examined")
    cards = " and ".join(map(spaced, plan.cards))
    sheet.words(f"It drew {counted(len(plan.cards), 'card')} today: {cards}.", USEFUL, theme.TEXT)
    sheet.words(
        "This warlord picks its roads at random. Stronger ones search a tree of raids and "
        "answers, which is then drawn here.",
        USEFUL,
    )


def _draw_plies(sheet: Sheet, path: list[Node[Board]], roads: list[str], rect: FRect) -> None:
    """A row for each move along a line, with all the moves that it was weighed against."""
    trail = ""
    for ply, node in enumerate(path):
        row = FRect(rect.left, rect.top + ply * PLY, rect.width, PLY - 2)
        if not node.children or row.top >= rect.bottom - 1:
            return
        mine = ply % 2 == 0
        colour = theme.MONSTER if mine else theme.DEFENDER
        sheet.cells(row, ["max raid" if mine else "min guard"], [], colour)
        slots = columns(FRect(row.left + 64, row.top, row.width - 64, row.height), len(roads), 3)
        for move, child in enumerate(node.children):
            road = roads[child.state.road].partition(" ")[0][:6]
            label = f"{road} {'×' if child.pruned else value_of(child)}"
            sheet.button(slots[child.state.road], label, f"{trail}{move}", child is path[ply + 1])
        trail += str(next(n for n, child in enumerate(node.children) if child is path[ply + 1]))


def _draw_orders(sheet: Sheet, orders: dict[str, int], rect: FRect) -> None:
    heading = rect.move_to(height=LINE)
    sheet.cells(heading, ["Same answer, by move order", "nodes"], [44], face="bold")
    most = max(orders.values())
    for line, (order, nodes) in enumerate(orders.items(), start=1):
        row = heading.move(0, line * LINE).inflate(0, -1)
        draw_bar(
            sheet.canvas, row, nodes / most, blend(theme.GOLD if line == 1 else theme.MUTED, 0.4)
        )
        sheet.cells(
            row.inflate(-8, 0), [f"{order} (used)" if line == 1 else order, plain(nodes, 0)], [40]
        )
