"""Minimax, with and without alpha-beta pruning, for any game of two players."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from game.core.mechanics.checks import whole

MAX_DEPTH = 200

type Worth = tuple[float, float]
"""A score, and then what breaks a tie: a win is worth more the sooner it comes, and a loss less."""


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
    my_turn: Callable[[State], bool] | None = None,
    record: bool = False,
) -> Result[State]:
    """Look `depth` moves ahead, skipping branches that cannot change the answer.

    I want `score` high, and the other player wants it low. I move first and turns alternate, unless
    `my_turn` says whose move each state is. A state with no children ends the game. Of equal scores
    I take the quickest if they are above 0, and the slowest if below; after that, the first.

    >>> tree = [[3, 5], [2, 9]]
    >>> found = alpha_beta(tree, 2, children=lambda branch: branch, score=float)
    >>> found.value, found.best, found.leaves
    (3.0, [3, 5], 3)
    """
    return _search(state, depth, children, score, my_turn, record, prune=True)


def minimax[State](
    state: State,
    depth: int,
    children: Callable[[State], Iterable[State]],
    score: Callable[[State], float],
    *,
    my_turn: Callable[[State], bool] | None = None,
    record: bool = False,
) -> Result[State]:
    """The same answer as `alpha_beta`, from examining every branch."""
    return _search(state, depth, children, score, my_turn, record, prune=False)


def _search[State](
    root: State,
    depth: int,
    children: Callable[[State], Iterable[State]],
    score: Callable[[State], float],
    my_turn: Callable[[State], bool] | None,
    record: bool,
    prune: bool,
) -> Result[State]:
    depth = whole("depth", depth, 0, MAX_DEPTH)
    if not (callable(children) and callable(score)):
        raise ValueError("children and score must be functions of a state")
    if not (my_turn is None or callable(my_turn)):
        raise ValueError(f"my_turn must be a function of a state, not {my_turn!r:.60}")
    leaves = nodes = 0

    def visit(
        state: State, ply: int, alpha: Worth, beta: Worth, node: Node[State] | None
    ) -> tuple[Worth, tuple[State, ...]]:
        """Alpha is the least that I can already be sure of, and beta the most they need allow."""
        nonlocal leaves, nodes
        nodes += 1
        best: Worth | None = None
        line: tuple[State, ...] = ()
        if ply < depth:
            floor, ceiling = alpha, beta
            mine = my_turn(state) if my_turn else ply % 2 == 0
            moves = children(state)
            if node:
                moves = list(moves)
                node.children = [Node(move) for move in moves]
            for index, move in enumerate(moves):
                worth, rest = visit(move, ply + 1, alpha, beta, node and node.children[index])
                if best is None or (worth > best if mine else worth < best):
                    best, line = worth, (move, *rest)
                    if mine and worth > alpha:
                        alpha = worth
                    elif not mine and worth < beta:
                        beta = worth
                    if prune and alpha >= beta:
                        break
            if node and prune and best is not None:
                node.bound = _bound(node, best, floor, ceiling)
        if best is None:
            leaves += 1
            best = _worth(score(state), ply)
        if node:
            node.value, node.pruned = best[0], False
        return best, line

    tree = Node(root) if record else None
    (value, _), line = visit(root, 0, (-math.inf, -math.inf), (math.inf, math.inf), tree)
    return Result(value, line, leaves, nodes, tree)


def _bound[State](node: Node[State], worth: Worth, floor: Worth, ceiling: Worth) -> str:
    """A value outside its window is only a limit, unless nothing below it was skipped."""
    if all(not child.pruned and child.bound == "=" for child in node.children):
        return "="
    if worth <= floor and worth[0] > -math.inf:
        return "≤"
    return "≥" if worth >= ceiling and worth[0] < math.inf else "="


def _worth(value: float, ply: int) -> Worth:
    try:
        if value > 0:
            return value, -ply
        if value <= 0:
            return value, ply if value else 0
    except TypeError, ValueError:
        pass
    raise ValueError(f"score must return a number, not {value!r:.60}")
