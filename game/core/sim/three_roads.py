"""The abstract game that a warlord searches each dawn.

The warlord commits a warband to a road and the captain answers by shifting defenders to one. That
happens for the main raid and for the smaller one; then the day's losses are counted, and the next
day begins. The score is the villagers that the warlord expects to take.
"""

from functools import cache
from typing import NamedTuple

from game.core.mechanics.search import Result, alpha_beta

Strengths = tuple[float, ...]


class Board(NamedTuple):
    """Each tuple but `raids` has one entry for each road."""

    villagers: Strengths
    defence: Strengths
    pressure: Strengths
    raids: Strengths
    """The strength of each raid of a day, the main one first."""
    shift: float
    """How much defence one answer can move."""
    committed: tuple[int, ...] = ()
    """The roads that today's raids have taken."""
    warlord_to_move: bool = True
    road: int = -1
    """The road of the move that led here."""
    taken: float = 0
    """Villagers lost on earlier days."""


class Plan(NamedTuple):
    """The warlord's move for a day, and the search that found it."""

    roads: tuple[int, ...]
    """Indices into `arena.roads`, the main raid's first. Announce them sorted."""
    cards: tuple[str, ...]
    """The raid card that goes by each road."""
    board_roads: tuple[int, ...]
    """The arena's road for each road of the board."""
    search: Result[Board] | None
    """The recorded search for the main raid; None from a warlord that picks at random."""
    nodes_by_order: dict[str, int]
    """Nodes that the same search examines under each order of moves."""


def losses(board: Board) -> Strengths:
    """By Lanchester's square law, a road's villagers fall in the share P² / (P² + D²)."""
    return tuple(
        villagers * pressure**2 / (pressure**2 + defence**2) if pressure else 0
        for villagers, defence, pressure in zip(*board[:3], strict=True)
    )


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
    villagers, defence, pressure, raids, shift, committed, _, _, taken = board
    pressure = _added(pressure, road, raids[len(committed)])
    return Board(villagers, defence, pressure, raids, shift, (*committed, road), False, road, taken)


def answer(board: Board, road: int) -> Board:
    """Brings defenders to a road from its neighbour that can best spare them."""
    villagers, defence, pressure, raids, shift, committed, _, _, taken = board
    neighbours = [other for other in (road - 1, road + 1) if 0 <= other < len(defence)]
    donor = max(neighbours, key=lambda other: defence[other] - pressure[other], default=road)
    moved = min(shift, defence[donor])
    defence = _added(_added(defence, donor, -moved), road, moved)
    return Board(villagers, defence, pressure, raids, shift, committed, True, road, taken)


def next_day(board: Board) -> Board:
    lost = losses(board)
    return board._replace(
        villagers=tuple(had - gone for had, gone in zip(board.villagers, lost, strict=True)),
        pressure=(0.0,) * len(lost),
        committed=(),
        taken=board.taken + sum(lost),
    )


def _added(values: Strengths, road: int, amount: float) -> Strengths:
    return (*values[:road], values[road] + amount, *values[road + 1 :])


def choose_roads(board: Board, depth: int) -> tuple[list[int], Result[Board], dict[str, int]]:
    """A road for each of today's raids, the main raid's search, and its size by move order."""
    value, listed = cache(score), cache(moves)

    def promising_first(state: Board) -> list[Board]:
        return sorted(listed(state), key=value, reverse=state.warlord_to_move)

    def promising_last(state: Board) -> list[Board]:
        return promising_first(state)[::-1]

    def as_listed(state: Board) -> list[Board]:
        return listed(state)

    search = alpha_beta(board, depth, children=promising_first, score=value, record=True)
    nodes_by_order = {"promising first": search.nodes}
    for name, order in (("as listed", as_listed), ("promising last", promising_last)):
        nodes_by_order[name] = alpha_beta(board, depth, children=order, score=value).nodes

    roads = [search.line[0].road]
    if len(board.raids) > 1:
        answered = search.line[1] if depth > 1 else promising_first(search.line[0])[0]
        second = alpha_beta(answered, max(depth - 2, 1), children=promising_first, score=value)
        roads.append(second.line[0].road)
    return roads, search, nodes_by_order
