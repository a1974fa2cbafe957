"""The warlord exhibit: a tree small enough to search by eye, over a match with a real search."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import permutations, product
from typing import ClassVar

from game.core.mechanics.search import Result, alpha_beta, minimax
from game.core.rules import Rules
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings
from game.core.sim.exhibits.scenery import box, houses, trees
from game.core.sim.match import Match, new_match
from game.core.sim.state.world import World
from game.core.sim.terrain.arena import Arena, Obstacle, Road, Zone

DEPTH, MOST_SCORE = 3, 9
ROADS = {"north": 110, "middle": 330, "south": 550}
SCORES = (((3, 5), (6, 2)), ((2, 4), (0, 8)), ((1, 7), (4, 9)))
MARCHES = Arena(
    "Three roads",
    1340,
    660,
    obstacles=(
        Obstacle(box(0, 0, 90, 660), "castle"),
        *houses((260, 190), (400, 410), (230, 590)),
        *trees((1060, 220), (1200, 225), (1010, 440), (1160, 435), (760, 220)),
    ),
    zones=(Zone("village", box(0, 0, 540, 660)), Zone("forest", box(940, 0, 400, 660))),
    roads=tuple(Road(name, ((1280, y), (420, y))) for name, y in ROADS.items()),
    lairs=tuple((1280, y) for y in ROADS.values()),
    homes=tuple((x, y) for y in ROADS.values() for x in (250, 390)),
    gate=(100, 330),
    start=(200, 330),
)


@dataclass(frozen=True)
class Branch:
    """A position. Its name spells the moves that led to it as first listed: "", "2", "20"."""

    name: str
    children: tuple[Branch, ...] = ()
    score: int = 0


@dataclass(eq=False)
class Warlord(Exhibit):
    title = "Warlord"
    idea = "Alpha-beta finds the best move without looking at every one."
    picture = "warlord_platinum"
    predict = "Does the order of the moves change the answer, or only the work?"
    try_this = (
        "Step through the search in the best order, then in the worst. Change the score of a "
        "pruned leaf. Under your tree, a real warlord makes the same search each dawn."
    )
    why = (
        "Once a road has one answer that leaves it no better than a road already searched, its "
        "other answers cannot matter, and are pruned. Finding the best move early prunes the most. "
        "The value never changes."
    )
    overlays = ("warlord",)
    knobs = (
        Button("best", "Best order"),
        Button("worst", "Worst order"),
        Button("shuffle", "New scores"),
    )
    holds: ClassVar = {"warlords.korg.depth": DEPTH}

    tree: Branch = field(default_factory=lambda: _grown("", SCORES))
    match: Match = field(default_factory=Match)

    def build(self, rules: Rules, seed: int) -> World:
        return new_match(rules, MARCHES, seed, "korg")

    def script(self, world: World) -> None:
        self.match.script(world)

    def cue(self, world: World, name: str, value: str | float | None) -> None:
        """Beside the buttons: "score 201" sets a leaf, and "earlier 20" moves a branch left."""
        verb, _, branch = name.partition(" ")
        if verb == "earlier":
            self.tree = _promoted(self.tree, branch)
        elif verb != "score":
            super().cue(world, name, value)
        elif isinstance(value, int) and 0 <= value <= MOST_SCORE:
            self.tree = _scored(self.tree, branch, value)
        else:
            raise ValueError(f"a score is a whole number from 0 to {MOST_SCORE}, not {value!r}")

    def react(self, world: World, cue: str) -> None:
        if cue == "shuffle":
            scores = world.random.warlord.integers(MOST_SCORE + 1, size=(len(ROADS), 2, 2))
            self.tree = _grown("", scores.tolist())
        elif cue == "best":
            self.tree = _ordered(self.tree, highest_first=True)
        else:
            # Worst moves first is not always the most work, so the other orders are tried too.
            self.tree = max(_orders(_ordered(self.tree, highest_first=False)), key=_work)

    def search(self) -> Result[Branch]:
        return alpha_beta(self.tree, DEPTH, _children, _score, record=True)

    def findings(self, world: World) -> Findings:
        found, plain = self.search(), minimax(self.tree, DEPTH, _children, _score)
        rows = {"Alpha-beta": found, "Minimax": plain}
        return [
            ("Search", "Road", "Value", "Leaves"),
            *(
                (name, road_of(result.line[0]), f"{result.value:g}", str(result.leaves))
                for name, result in rows.items()
            ),
        ]


def road_of(branch: Branch) -> str:
    return list(ROADS)[int(branch.name[0])]


def _children(branch: Branch) -> tuple[Branch, ...]:
    return branch.children


def _score(branch: Branch) -> float:
    return branch.score


def _grown(name: str, scores: object) -> Branch:
    if isinstance(scores, list | tuple):
        return Branch(name, tuple(_grown(f"{name}{i}", each) for i, each in enumerate(scores)))
    assert isinstance(scores, int)
    return Branch(name, score=scores)


def _scored(tree: Branch, name: str, score: int) -> Branch:
    children = tuple(_scored(child, name, score) for child in tree.children)
    return Branch(tree.name, children, score if tree.name == name else tree.score)


def _promoted(tree: Branch, name: str) -> Branch:
    children = [_promoted(child, name) for child in tree.children]
    for place, child in enumerate(children[1:]):
        if child.name == name:
            children[place : place + 2] = child, children[place]
    return replace(tree, children=tuple(children))


def _value(tree: Branch) -> int:
    best = min if len(tree.name) % 2 else max
    return best(map(_value, tree.children), default=tree.score)


def _ordered(tree: Branch, highest_first: bool) -> Branch:
    """What is best for one player is worst for the other, so the order turns at each level."""
    children = (_ordered(child, not highest_first) for child in tree.children)
    return replace(tree, children=tuple(sorted(children, key=_value, reverse=highest_first)))


def _orders(tree: Branch) -> Iterator[Branch]:
    """Every order of the moves. Leaves stay as they are, since lowest first never prunes more."""
    if len(tree.name) == DEPTH - 1:
        yield tree
        return
    for children in product(*map(_orders, tree.children)):
        yield from (replace(tree, children=order) for order in permutations(children))


def _work(tree: Branch) -> int:
    return alpha_beta(tree, DEPTH, _children, _score).leaves
