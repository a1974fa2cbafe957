"""The warlord exhibit's tree: scores to change, branches to swap, and the search step by step."""

from pygame import FRect

from game.core.sim.commands import Cue
from game.core.sim.exhibits.warlord import DEPTH, MOST_SCORE, Branch, Warlord, road_of
from game.core.sim.explain.search_steps import Step, search_steps
from game.ui.graphics import theme
from game.ui.graphics.theme import blend
from game.ui.graphics.words import short
from game.ui.overlays.parts.marks import Key, draw_mark
from game.ui.overlays.parts.plots import dashes
from game.ui.overlays.parts.trees import nodes_along
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import chip
from game.ui.widgets import Ui

_TURNS = (
    ("Warlord", "takes the most", theme.MONSTER),
    ("Captain", "leaves the least", theme.DEFENDER),
    ("Warlord", "takes the most", theme.MONSTER),
    ("Score", "villagers taken", theme.TEXT),
)
_LEGEND: tuple[Key, ...] = (("cross", theme.BAD, "pruned"), ("line", theme.GOLD, "best play"))
_MARGIN, _NODE, _BAR = 116, 26, 32
_PRUNED = blend(theme.BAD, 0.75)
_AHEAD = blend(theme.FAINT, 0.45)


class Progress:
    """What the search knows after these steps, by the names of the branches."""

    def __init__(self, steps: list[Step[Branch]], finished: bool) -> None:
        self.latest = {step.node.state.name: step for step in steps}
        self.returned = {step.child.state.name for step in steps if step.child}
        self.returned |= {""} if finished else set()
        self.at = None if finished else steps[-1].node.state.name

    def is_open(self, name: str) -> bool:
        return name in self.latest and name not in self.returned

    def is_pruned(self, name: str) -> bool:
        above = (self.latest.get(name[:level]) for level in range(len(name)))
        nearest = next((step for step in reversed(list(above)) if step), None)
        return name not in self.latest and nearest is not None and nearest.what == "prune"

    def value(self, name: str) -> str:
        step = self.latest.get(name)
        if step is None or step.best is None:
            return ""
        if step.what == "score" or name in self.returned:
            return f"{step.node.bound.strip('=')}{step.best:g}"
        return f"{step.best:g} so far"


class TreeBoard:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.taken = 0
        """How many steps of the search are shown; 0 shows it finished."""
        self._tree: Branch | None = None

    def draw(self, ui: Ui, board: FRect, exhibit: Warlord) -> None:
        ui.surface.fill(theme.WELL, ui.pixels(board.inflate(1, 1)))
        found = exhibit.search()
        assert found.tree is not None
        steps = list(search_steps(found.tree))
        if exhibit.tree != self._tree:  # another tree is another search, from its start
            self._tree, self.taken = exhibit.tree, min(self.taken, 1)
        self._draw_controls(ui, FRect(board.x + 14, board.y + 6, board.width - 28, 24), steps)
        progress = Progress(steps[: self.taken or None], finished=not self.taken)
        line = () if self.taken else nodes_along(found.tree, found.line)
        chosen = {node.state.name for node in line}

        top = board.y + _BAR + 20
        area = FRect(board.x + _MARGIN, top, board.width - _MARGIN - 8, board.bottom - top - 42)
        levels = [area.y + area.height * level / DEPTH for level in range(DEPTH + 1)]
        for (who, wants, colour), y in zip(_TURNS, levels, strict=True):
            at = (board.x + 14, y + 2)
            ui.text(who, at, theme.SMALL, colour, face="bold", anchor="bottomleft")
            ui.text(wants, (board.x + 14, y), theme.TINY, theme.MUTED)
        _draw_legend(ui, (board.right - 14, top))
        windows: list[tuple[FRect, Step[Branch]]] = []

        def draw(branch: Branch, left: float, width: float) -> None:
            x, level = left + width / 2, len(branch.name)
            share = width / max(len(branch.children), 1)
            for place, child in enumerate(branch.children):
                start, end = (x, levels[level]), (left + (place + 0.5) * share, levels[level + 1])
                if progress.is_pruned(child.name):
                    dashes(ui, complex(*start), complex(*end), _PRUNED, 1.5)
                elif child.name in chosen or progress.is_open(child.name):
                    ui.line([start, end], theme.TEXT if self.taken else theme.GOLD, 3.5)
                else:
                    ink = theme.FAINT if child.name in progress.latest else _AHEAD
                    ui.line([start, end], ink, 1.5)
                draw(child, left + place * share, share)
                swap = FRect(0, 0, 20, 18).move_to(center=(left + place * share, end[1]))
                if place and chip(ui, swap, f"swap {branch.name} {place}", glyph="swap"):
                    self.session.edit(Cue(f"earlier {child.name}"))
            rect = _draw_node(ui, (x, levels[level]), branch, progress, branch.name in chosen)
            if not branch.children:
                _draw_dial(ui, (x, levels[level] + _NODE), branch, self.session)
            elif progress.is_open(branch.name):
                windows.append((rect, progress.latest[branch.name]))

        draw(exhibit.tree, area.x, area.width)
        for rect, step in windows:
            _draw_window(ui, rect, step, board)

    def _draw_controls(self, ui: Ui, row: FRect, steps: list[Step[Branch]]) -> None:
        """Stepping on from the last step, or back from the first, shows the finished search."""
        turn = -chip(ui, row.move_to(width=30), "search back", glyph="step back")
        onward = row.move_to(x=row.x + 33, width=100)
        turn += chip(ui, onward, "search on", "Next step" if self.taken else "Step through")
        self.taken = (self.taken + turn) % (len(steps) + 1)
        words, ink = "Follow the search one node at a time, with its α and β.", theme.MUTED
        if self.taken:
            if chip(ui, row.move_to(x=row.right - 56, width=56), "search finish", "Finish"):
                self.taken = 0
            else:
                words = f"{self.taken}/{len(steps)}  {told(steps[self.taken - 1])}"
                ink = theme.TEXT
        at, width = (onward.right + 10, row.centery), row.right - onward.right - 70
        ui.text(words, at, theme.SMALL, ink, anchor="midleft", width=width)


def told(step: Step[Branch]) -> str:
    level, alpha, beta = len(step.node.state.name), short(step.alpha), short(step.beta)
    who = _TURNS[level][0].lower()
    bound, moves = ("β", "falls") if level % 2 else ("α", "rises")
    match step.what:
        case "enter" if not level:
            return (
                "α is the least that the warlord is sure of; β, the most that the captain allows."
            )
        case "enter":
            return f"The {who}'s move. α = {alpha} and β = {beta} are handed down."
        case "score":
            return f"A leaf: it scores {step.best:g}."
        case "prune":
            return f"α = {alpha} ≥ β = {beta}, so nothing else here can matter. The rest is pruned."
    assert step.child
    limit, value = beta if level % 2 else alpha, f"{step.child.value:g}"
    if step.narrowed:
        return f"{value} comes back, and is better for the {who}: {bound} {moves} to {limit}."
    return f"{value} comes back, and is no better for the {who}: {bound} stays {limit}."


def _draw_node(
    ui: Ui, at: tuple[float, float], branch: Branch, progress: Progress, lit: bool
) -> FRect:
    words = progress.value(branch.name) if branch.children else str(branch.score)
    if len(branch.name) == 1:
        words = f"{road_of(branch).capitalize()}  {words}".strip()
    width = max(_NODE, ui.measure(words, theme.SMALL, "bold") + 16)
    rect = FRect(0, 0, width, _NODE).move_to(center=at)
    edge: theme.Colour
    fill, edge, ink = theme.RAISED, _TURNS[len(branch.name)][2], theme.TEXT
    if pruned := progress.is_pruned(branch.name):
        fill, edge, ink = theme.WELL, _PRUNED, theme.BAD
    elif branch.name not in progress.latest:
        fill, edge, ink = theme.WELL, _AHEAD, theme.FAINT
    elif lit or branch.name == progress.at:
        fill, ink = theme.GOLD if lit else theme.TEXT, theme.INK
    ui.box(rect, fill, edge, 7)
    if pruned:
        draw_mark(ui, "cross", (rect.right - 1, rect.y + 1) if words else at, theme.BAD, 3.5)
    ui.text(words, at, theme.SMALL, ink, face="bold", anchor="center")
    return rect


def _draw_window(ui: Ui, node: FRect, step: Step[Branch], board: FRect) -> None:
    """α and β, on the shoulder of a node that the search has not yet left."""
    words = f"α {short(step.alpha)}   β {short(step.beta)}"
    tag = FRect(0, 0, ui.measure(words, theme.SMALL, "bold") + 12, 19)
    tag = tag.move_to(midbottom=(node.centerx, node.y + 1))
    if not step.node.state.name:
        tag.midleft = node.right + 6, node.centery - 3
    closed = step.alpha >= step.beta
    ui.box(tag := tag.clamp(board), theme.INK, theme.BAD if closed else theme.GOLD, 5, 1)
    ink = theme.BAD if closed else theme.GOLD_LIT
    ui.text(words, tag.center, theme.SMALL, ink, face="bold", anchor="center")


def _draw_dial(ui: Ui, at: tuple[float, float], leaf: Branch, session: Session) -> None:
    for turn, label in ((-1, "−"), (1, "+")):
        button = FRect(0, 0, 20, 18).move_to(center=(at[0] + 11 * turn, at[1]))
        if chip(ui, button, f"score {leaf.name} {turn}", label):
            session.edit(Cue(f"score {leaf.name}", min(max(leaf.score + turn, 0), MOST_SCORE)))


def _draw_legend(ui: Ui, end: tuple[float, float]) -> None:
    x, y = end
    for mark, colour, words in _LEGEND:
        x = ui.text(words, (x, y), theme.TINY, theme.MUTED, anchor="midright").x - 11
        draw_mark(ui, mark, (x, y), colour)
        x -= 20
    at = (end[0], y + 17)
    ui.text("searched from left to right", at, theme.TINY, theme.MUTED, anchor="midright")
