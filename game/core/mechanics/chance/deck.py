"""A deck: chance that remembers, so that bad luck cannot last."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from game.core.mechanics.checks import generator, whole

MAX_CARDS = 1_000_000


@dataclass(init=False, eq=False)
class Deck[Card]:
    """Draws without replacement, and shuffles every card back when `reshuffle_at` are left.

    >>> deck = Deck(["a", "b", "c"], np.random.default_rng(1), copies=2)
    >>> "".join(sorted(deck.draw() for _ in range(6)))
    'aabbcc'
    """

    cards: tuple[Card, ...]
    reshuffle_at: int
    rng: np.random.Generator
    pile: list[Card]

    def __init__(
        self,
        cards: Iterable[Card],
        rng: np.random.Generator,
        copies: int = 1,
        reshuffle_at: int = 0,
    ) -> None:
        if not isinstance(cards, Iterable):
            raise ValueError(f"cards must be a list of cards, not {cards!r:.60}")
        cards = tuple(islice(cards, MAX_CARDS + 1))  # they may never end
        size = whole("the number of cards", len(cards) * whole("copies", copies, 1), 1, MAX_CARDS)
        self.cards = cards * copies
        self.reshuffle_at = whole("reshuffle_at", reshuffle_at, 0, size - 1)
        self.rng = generator(rng)
        self._shuffle()

    @property
    def remaining(self) -> tuple[Card, ...]:
        """The cards not yet drawn, next card first. Never empty."""
        return tuple(reversed(self.pile))

    def draw(self) -> Card:
        card = self.pile.pop()
        if len(self.pile) == self.reshuffle_at:
            self._shuffle()
        return card

    def _shuffle(self) -> None:
        self.pile = [self.cards[i] for i in self.rng.permutation(len(self.cards)).tolist()]
