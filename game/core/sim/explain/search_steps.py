"""A recorded alpha-beta search, told one node at a time."""

from collections.abc import Iterator
from math import inf
from typing import Literal, NamedTuple

from game.core.mechanics.search import Node


class Step[State](NamedTuple):
    """The search is at `node`, whose α and β are now as given."""

    what: Literal["enter", "score", "return", "prune"]
    node: Node[State]
    alpha: float
    beta: float
    best: float | None = None
    """The best that its player has found there so far."""
    child: Node[State] | None = None
    """The child that has just returned its value."""
    narrowed: bool = False
    """Whether that value moved α or β."""


def search_steps[State](
    node: Node[State], alpha: float = -inf, beta: float = inf, maximising: bool = True
) -> Iterator[Step[State]]:
    """For a game whose turns alternate. What was examined, and its values, are the search's own."""
    if not node.children:
        yield Step("score", node, alpha, beta, node.value)
        return
    yield Step("enter", node, alpha, beta)
    values: list[float] = []
    pick = max if maximising else min
    for child in node.children:
        if child.value is None:
            yield Step("prune", node, alpha, beta, pick(values))
            return
        yield from search_steps(child, alpha, beta, not maximising)
        values.append(child.value)
        window, best = (alpha, beta), pick(values)
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        yield Step("return", node, alpha, beta, best, child, window != (alpha, beta))
