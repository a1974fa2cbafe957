"""The warlord exhibit's tree: scores to change, branches to swap, and what the search pruned."""

from pygame import FRect

from game.core.mechanics.search import Node
from game.core.sim.commands import Cue
from game.core.sim.exhibits.warlord import DEPTH, MOST_SCORE, Branch, Warlord, road_of
from game.ui.graphics import theme
from game.ui.overlays.parts.marks import Key, draw_mark
from game.ui.overlays.parts.plots import blend, dashes
from game.ui.overlays.parts.trees import nodes_along
from game.ui.sandbox.parts import chip
from game.ui.sandbox.session import Session
from game.ui.widgets import Ui

_TURNS = (
    ("Warlord", "takes the most", theme.MONSTER),
    ("Captain", "leaves the least", theme.DEFENDER),
    ("Warlord", "takes the most", theme.MONSTER),
    ("Score", "villagers taken", theme.TEXT),
)
_LEGEND: tuple[Key, ...] = (("cross", theme.BAD, "pruned"), ("line", theme.GOLD, "best play"))
_MARGIN, _NODE = 116, 26
_PRUNED = blend(theme.BAD, 0.75)


def draw_tree_board(ui: Ui, board: FRect, exhibit: Warlord, session: Session) -> None:
    ui.surface.fill(theme.WELL, ui.pixels(board.inflate(1, 1)))
    found = exhibit.search()
    assert found.tree is not None
    chosen = {node.state.name for node in nodes_along(found.tree, found.line)}
    area = FRect(board.x + _MARGIN, board.y + 28, board.width - _MARGIN - 8, board.height - 80)
    levels = [area.y + area.height * level / DEPTH for level in range(DEPTH + 1)]
    for (who, wants, colour), y in zip(_TURNS, levels, strict=True):
        ui.text(who, (board.x + 14, y + 2), theme.SMALL, colour, face="bold", anchor="bottomleft")
        ui.text(wants, (board.x + 14, y), theme.TINY, theme.MUTED)
    _draw_legend(ui, board)

    def draw(branch: Branch, node: Node[Branch] | None, left: float, width: float) -> None:
        """A pruned node has no record of its children, so those are drawn with no node."""
        x, level = left + width / 2, len(branch.name)
        share = width / max(len(branch.children), 1)
        for place, child in enumerate(branch.children):
            below = node.children[place] if node and node.children else None
            below = below if below and not below.pruned else None
            start, end = (x, levels[level]), (left + (place + 0.5) * share, levels[level + 1])
            if below is None:
                dashes(ui, complex(*start), complex(*end), _PRUNED, 1.5)
            else:
                lit = child.name in chosen
                ui.line([start, end], theme.GOLD if lit else theme.FAINT, 3.5 if lit else 1.5)
            draw(child, below, left + place * share, share)
            swap = FRect(0, 0, 20, 18).move_to(center=(left + place * share, end[1]))
            if place and chip(ui, swap, f"swap {branch.name} {place}", glyph="swap"):
                session.edit(Cue(f"earlier {child.name}"))
        _draw_node(ui, (x, levels[level]), branch, node, branch.name in chosen)
        if not branch.children:
            _draw_dial(ui, (x, levels[level] + _NODE), branch, session)

    draw(exhibit.tree, found.tree, area.x, area.width)


def _draw_node(
    ui: Ui, at: tuple[float, float], branch: Branch, node: Node[Branch] | None, lit: bool
) -> None:
    words = "" if branch.children else str(branch.score)
    if node:
        words = f"{node.bound.strip('=')}{node.value:g}"
    if len(branch.name) == 1:
        words = f"{road_of(branch).capitalize()}  {words}"
    width = max(_NODE, ui.measure(words, theme.SMALL, "bold") + 16)
    rect = FRect(0, 0, width, _NODE).move_to(center=at)
    fill, ink = (theme.GOLD, theme.INK) if lit else (theme.RAISED, theme.TEXT)
    if node:
        ui.box(rect, fill, _TURNS[len(branch.name)][2], 7)
    else:
        ui.box(rect, theme.WELL, _PRUNED, 7)
        ink = theme.BAD
        draw_mark(ui, "cross", (rect.right - 1, rect.y + 1) if words else at, theme.BAD, 3.5)
    ui.text(words, at, theme.SMALL, ink, face="bold", anchor="center")


def _draw_dial(ui: Ui, at: tuple[float, float], leaf: Branch, session: Session) -> None:
    for turn, label in ((-1, "−"), (1, "+")):
        button = FRect(0, 0, 20, 18).move_to(center=(at[0] + 11 * turn, at[1]))
        if chip(ui, button, f"score {leaf.name} {turn}", label):
            session.edit(Cue(f"score {leaf.name}", min(max(leaf.score + turn, 0), MOST_SCORE)))


def _draw_legend(ui: Ui, board: FRect) -> None:
    x, y = board.right - 14, board.y + 16
    for mark, colour, words in _LEGEND:
        x = ui.text(words, (x, y), theme.TINY, theme.MUTED, anchor="midright").x - 11
        draw_mark(ui, mark, (x, y), colour)
        x -= 20
    at = (board.right - 14, y + 17)
    ui.text("searched from left to right", at, theme.TINY, theme.MUTED, anchor="midright")
