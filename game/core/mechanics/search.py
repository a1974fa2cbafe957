"""Minimax, with and without alpha-beta pruning, for any game of two players who take turns."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from game.core.mechanics.checks import whole

MAX_DEPTH = 200


@dataclass(slots=True)
class Node[State]:
    """One position in a recorded search. A pruned node was never examined, and has no value.

    `bound` is "=" for an exact value, "≥" or "≤" where pruning left only a limit on it.
    """

    state: State
    value: float | None = None
    children: list[Node[State]] = field(default_factory=list)
    pruned: bool = True
    bound: str = "="


@dataclass(frozen=True)
class Result[State]:
    """What a search found, and what it cost."""

    value: float
    line: tuple[State, ...]  # best play by both sides, from the root's best child on
    leaves: int  # positions scored
    nodes: int  # positions examined, the root included
    tree: Node[State] | None  # only if the search was recorded

    @property
    def best(self) -> State | None:
        """The child to move to, or None if the root has none or the depth is 0."""
        return self.line[0] if self.line else None


def alpha_beta[State](
    state: State,
    depth: int,
    children: Callable[[State], Iterable[State]],
    score: Callable[[State], float],
    *,
    record: bool = False,
) -> Result[State]:
    """Look `depth` moves ahead, skipping branches that cannot change the answer.

    The root's player moves first and wants `score` high; the other wants it low. A state with no
    children ends the game. Of equally good moves the first is taken.

    >>> tree = [[3, 5], [2, 9]]
    >>> found = alpha_beta(tree, 2, children=lambda branch: branch, score=float)
    >>> found.value, found.best, found.leaves
    (3.0, [3, 5], 3)
    """
    return _search(state, depth, children, score, record, prune=True)


def minimax[State](
    state: State,
    depth: int,
    children: Callable[[State], Iterable[State]],
    score: Callable[[State], float],
    *,
    record: bool = False,
) -> Result[State]:
    """The same answer as `alpha_beta`, from examining every branch."""
    return _search(state, depth, children, score, record, prune=False)


def _search[State](
    root: State,
    depth: int,
    children: Callable[[State], Iterable[State]],
    score: Callable[[State], float],
    record: bool,
    prune: bool,
) -> Result[State]:
    depth = whole("depth", depth, 0, MAX_DEPTH)
    if not (callable(children) and callable(score)):
        raise ValueError("children and score must be functions of a state")
    leaves = nodes = 0

    def visit(
        state: State, left: int, mine: bool, alpha: float, beta: float, node: Node[State] | None
    ) -> tuple[float, tuple[State, ...]]:
        """Alpha is the least that I can already be sure of, and beta the most they need allow."""
        nonlocal leaves, nodes
        nodes += 1
        best: float | None = None
        line: tuple[State, ...] = ()
        if left:
            floor, ceiling = alpha, beta
            moves = children(state)
            if node:
                moves = list(moves)
                node.children = [Node(move) for move in moves]
            for index, move in enumerate(moves):
                value, rest = visit(
                    move, left - 1, not mine, alpha, beta, node and node.children[index]
                )
                if best is None or (value > best if mine else value < best):
                    best, line = value, (move, *rest)
                    if mine and value > alpha:
                        alpha = value
                    elif not mine and value < beta:
                        beta = value
                    if prune and alpha >= beta:
                        break
            if node and prune and best is not None:
                node.bound = _bound(node, best, floor, ceiling)
        if best is None:
            leaves += 1
            best = _checked(score(state))
        if node:
            node.value, node.pruned = best, False
        return best, line

    tree = Node(root) if record else None
    value, line = visit(root, depth, True, -math.inf, math.inf, tree)
    return Result(value, line, leaves, nodes, tree)


def _bound[State](node: Node[State], value: float, floor: float, ceiling: float) -> str:
    """A value outside its window is only a limit, unless nothing below it was skipped."""
    if all(not child.pruned and child.bound == "=" for child in node.children):
        return "="
    if -math.inf < value <= floor:
        return "≤"
    return "≥" if ceiling <= value < math.inf else "="


def _checked(value: float) -> float:
    try:
        if not math.isnan(value):
            return value
    except TypeError:
        pass
    raise ValueError(f"score must return a number, not {value!r:.60}")
