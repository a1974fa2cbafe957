"""The abstract game that a warlord searches each dawn.

The warlord commits a warband to a road, and the captain answers by going to one and shifting guards
there. That happens for the main raid and for the smaller one; then the day's losses are counted,
and the next day begins. The score is the villagers that the warlord expects to take.

A captain can help on the next road but not on the far one, so a deep search learns to split its
raids, and to send the main one where the captain is not.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from game.core.mechanics.search import Result, alpha_beta
from game.core.rules.campaign import Reckoning

Strengths = tuple[float, ...]


class Board(NamedTuple):
    """Roads are numbered across the arena, and the first three tuples have an entry for each."""

    villagers: Strengths
    guards: Strengths
    pressure: Strengths
    raids: Strengths
    """The strength of each raid of a day, the main one first."""
    reckoning: Reckoning
    dawn_post: int
    """The captain's road at dawn."""
    post: int
    """The captain's road now."""
    committed: tuple[int, ...] = ()
    """The roads that today's raids have taken."""
    warlord_to_move: bool = True
    taken: float = 0.0
    """Villagers lost on earlier days."""

    @property
    def road(self) -> int:
        """The road of the move that led here."""
        return self.post if self.warlord_to_move else self.committed[-1]


class Plan(NamedTuple):
    """The warlord's move for a day, and the game that it searched."""

    roads: tuple[int, ...]
    """Indices into `arena.roads`, the main raid's first. Announce them sorted."""
    cards: tuple[str, ...]
    """The raid card that goes by each road."""
    board_roads: tuple[int, ...]
    """The arena's road for each road of the board."""
    board: Board
    depth: int

    @property
    def search(self) -> Result[Board] | None:
        """The recorded search for the main raid; None from a warlord that picks at random."""
        return _search(self.board, self.depth) if self.depth else None


def losses(board: Board) -> Strengths:
    """By Lanchester's square law, pressure P on defence D takes the share P² / (P² + D²)."""
    reckoning, post = board.reckoning, board.post
    captain = reckoning.captain_worth * reckoning.lateness ** abs(post - board.dawn_post)
    lost = []
    for road, pressure in enumerate(board.pressure):
        cover = 1 if road == post else reckoning.next_road if abs(road - post) == 1 else 0
        defence = board.guards[road] + cover * captain
        lost.append(pressure and board.villagers[road] * pressure**2 / (pressure**2 + defence**2))
    return tuple(lost)


def score(board: Board) -> float:
    return board.taken + sum(losses(board))


def moves(board: Board) -> list[Board]:
    roads = range(len(board.villagers))
    if not board.warlord_to_move:
        return [answer(board, road) for road in roads]
    if len(board.committed) == len(board.raids):
        board = next_day(board)
    return [commit(board, road) for road in roads if road not in board.committed]


def commit(board: Board, road: int) -> Board:
    pressure = _added(board.pressure, road, board.raids[len(board.committed)])
    return board._replace(
        pressure=pressure, committed=(*board.committed, road), warlord_to_move=False
    )


def answer(board: Board, road: int) -> Board:
    """The captain goes to a road, with guards from the neighbour that can best spare them."""
    guards = board.guards
    neighbours = [other for other in (road - 1, road + 1) if 0 <= other < len(guards)]
    donor = max(neighbours, key=lambda other: guards[other] - board.pressure[other], default=road)
    moved = min(board.reckoning.shift, guards[donor])
    guards = _added(_added(guards, donor, -moved), road, moved)
    return board._replace(guards=guards, post=road, warlord_to_move=True)


def next_day(board: Board) -> Board:
    lost = losses(board)
    return board._replace(
        villagers=tuple(had - gone for had, gone in zip(board.villagers, lost, strict=True)),
        pressure=(0.0,) * len(lost),
        dawn_post=board.post,
        committed=(),
        taken=board.taken + sum(lost),
    )


def _added(values: Strengths, road: int, amount: float) -> Strengths:
    return (*values[:road], values[road] + amount, *values[road + 1 :])


def promising_first(board: Board) -> list[Board]:
    """The order in which alpha-beta prunes most."""
    return sorted(moves(board), key=score, reverse=board.warlord_to_move)


@lru_cache(maxsize=1)
def _search(board: Board, depth: int) -> Result[Board]:
    return alpha_beta(board, depth, children=promising_first, score=score, record=True)


def choose_roads(board: Board, depth: int) -> list[int]:
    """A road for each of today's raids, the main one first."""
    search = _search(board, depth)
    roads = [search.line[0].road]
    if len(board.raids) > 1:
        answered = search.line[1] if depth > 1 else promising_first(search.line[0])[0]
        second = alpha_beta(answered, max(depth - 2, 1), children=promising_first, score=score)
        roads.append(second.line[0].road)
    return roads


@lru_cache(maxsize=1)
def nodes_by_order(board: Board, depth: int) -> dict[str, int]:
    """How many nodes the search examines under each order of moves. Only the overlay asks."""
    ranked = cache(promising_first)
    orders: dict[str, Callable[[Board], list[Board]]] = {
        "promising first": ranked,
        "as listed": moves,
        "promising last": lambda state: ranked(state)[::-1],
    }
    return {
        name: alpha_beta(board, depth, children=order, score=score).nodes
        for name, order in orders.items()
    }
