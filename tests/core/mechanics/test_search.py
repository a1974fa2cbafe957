"""Minimax and alpha-beta."""

import math
from functools import cache

import pytest
from numpy.random import default_rng

from game.core.mechanics.search import MAX_DEPTH, alpha_beta, minimax
from tests.core.mechanics.cases import LIBRARY

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def winner(board):
    rows = {board[a] + board[b] + board[c] for a, b, c in ROWS}
    return ("XXX" in rows) - ("OOO" in rows)


@cache
def moves(board):
    mark = "X" if board.count(".") % 2 else "O"
    free = [] if winner(board) else [i for i in range(9) if board[i] == "."]
    return [board[:i] + mark + board[i + 1 :] for i in free]


def random_tree(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice([-math.inf, *range(-4, 5), math.inf])
    return [random_tree(rng, depth - 1) for _ in range(rng.integers(1, 4))]


def branches(tree):
    return iter(tree if isinstance(tree, list) else ())


def true_value(tree, mine=True):
    if not isinstance(tree, list):
        return tree
    return (max if mine else min)(true_value(branch, not mine) for branch in tree)


def walk(node, mine=True):
    yield node, mine
    for child in node.children:
        yield from walk(child, not mine)


def test_alpha_beta_equals_minimax_on_random_trees():
    rng = default_rng(0)
    for _ in range(300):
        tree = [random_tree(rng, 4) for _ in range(3)]
        pruned, plain = (search(tree, 5, branches, float) for search in (alpha_beta, minimax))
        assert pruned.value == plain.value == true_value(tree) == pruned.line[-1]
        assert pruned.best is plain.best
        assert pruned.line == plain.line
        assert true_value(pruned.best, mine=False) == pruned.value
        assert pruned.leaves <= plain.leaves


def test_the_recorded_tree_tells_the_truth():
    rng = default_rng(1)
    bounds = set()
    for _ in range(200):
        tree = random_tree(rng, 5)
        found = alpha_beta(tree, 5, branches, float, record=True)
        examined = [(node, mine) for node, mine in walk(found.tree) if not node.pruned]
        assert len(examined) == found.nodes == alpha_beta(tree, 5, branches, float).nodes
        assert sum(not node.children for node, _ in examined) == found.leaves
        for node, mine in examined:
            truth = true_value(node.state, mine)
            holds = {"=": truth == node.value, "≥": truth >= node.value, "≤": truth <= node.value}
            assert holds[node.bound]
            bounds.add(node.bound)
    assert bounds == {"=", "≥", "≤"}


@pytest.mark.parametrize("search", [alpha_beta, minimax])
@pytest.mark.parametrize("case", LIBRARY["search"], ids=lambda case: case["says"])
def test_extra_turns_quick_wins_and_slow_losses(search, case):
    my_turn = case["my_turn"].__contains__ if "my_turn" in case else None
    found = search(
        "root", 9, lambda state: case["tree"].get(state, []), case["scores"].get, my_turn=my_turn
    )
    assert (found.value, found.best) == (case["value"], case["best"])


def test_turns_in_any_order_give_the_true_value_by_the_best_timed_line():
    def my_turn(tree):
        return len(str(tree)) % 3 > 0

    def truth(tree, ply=0):
        if not isinstance(tree, list):
            return tree, -ply if tree > 0 else ply if tree < 0 else 0
        return (max if my_turn(tree) else min)(truth(branch, ply + 1) for branch in tree)

    rng = default_rng(2)
    for _ in range(300):
        tree = [random_tree(rng, rng.integers(5)) for _ in range(4)]
        found = alpha_beta(tree, 5, branches, float, my_turn=my_turn)
        assert truth(found.line[-1], len(found.line)) == truth(tree)
        assert found.value == found.line[-1]
        assert found.line == minimax(tree, 5, branches, float, my_turn=my_turn).line


def test_tic_tac_toe_is_a_draw():
    plain = minimax("." * 9, 9, children=moves, score=winner)
    pruned = alpha_beta("." * 9, 9, children=moves, score=winner)
    assert (plain.value, plain.nodes) == (0, 549_946)
    assert pruned.value == 0
    assert pruned.nodes < plain.nodes / 20
    assert alpha_beta("XX.OO....", 9, children=moves, score=winner).best == "XXXOO...."


@pytest.mark.parametrize("branching", [2, 3, 5])
@pytest.mark.parametrize("depth", range(6))
def test_the_best_move_first_meets_the_best_case_and_last_prunes_nothing(branching, depth):
    def regret(path):
        return sum(move * (-1) ** (ply + 1) / branching**ply for ply, move in enumerate(path))

    def leaves(order):
        return alpha_beta((), depth, lambda path: [(*path, i) for i in order], regret).leaves

    fewest = branching ** math.ceil(depth / 2) + branching ** (depth // 2) - 1
    assert leaves(range(branching)) == fewest
    assert leaves(range(branching)[::-1]) == branching**depth


def test_depth_zero_and_finished_games_have_no_move():
    for found in (alpha_beta("." * 9, 0, moves, winner), alpha_beta("XXXOO....", 3, moves, winner)):
        assert (found.best, found.line, found.leaves, found.nodes) == (None, (), 1, 1)


def test_the_deepest_allowed_search_runs():
    assert alpha_beta(0, MAX_DEPTH, lambda n: [n + 1], float).value == MAX_DEPTH


@pytest.mark.parametrize(
    "nonsense",
    [
        {"depth": -1},
        {"depth": 1.5},
        {"depth": MAX_DEPTH + 1},
        {"children": None},
        {"my_turn": True},
        {"score": lambda board: math.nan},
        {"score": lambda board: None},
    ],
)
def test_nonsense_is_refused(nonsense):
    with pytest.raises(ValueError):
        alpha_beta("." * 9, **{"depth": 2, "children": moves, "score": winner} | nonsense)
