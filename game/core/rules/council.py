"""Rules for the council: cards, which edit other rules, and the boons of their families."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from game.core.rules.fields import Section, about, require_known, some, within

BARE = "no_shield"


class Edit(Section, frozen=True):
    """All of a rule's edits together make it (value + Σ add) × Π times, held within its range."""

    rule: Annotated[str, about("The dotted key of a number; a star stands for every name")]
    add: Annotated[float, within(-5000, 5000, "", "Added to it")] = 0.0
    times: Annotated[float, within(0, 100, "×", "Multiplies it")] = 1.0


class Boon(Section, frozen=True):
    name: Annotated[str, about("The name shown")]
    text: Annotated[str, about("What it does, in a line")]
    edits: Annotated[tuple[Edit, ...], some(12, "The rules that it changes")]
    when: Annotated[tuple[str, ...], about("Weathers or shields that it needs one of")] = ()


class Card(Boon, frozen=True, kw_only=True):
    family: Annotated[str, about("The entry under council.boons that it counts towards")]
    copies: Annotated[int, within(0, 5, "", "Its copies in the council's deck")] = 1
    held: Annotated[bool, about("It is in the hand from the start, to measure it")] = False


class Council(Section, frozen=True, dict=True):
    offer: Annotated[int, within(0, 5, "", "Cards in an offer; 0 turns the council off")]
    every: Annotated[int, within(1, 100, "days", "How often it meets")]
    boon_at: Annotated[int, within(1, 10, "cards", "How many of a family earn its boon")]
    boons: Annotated[frozendict[str, Boon], some(20, "Each family's boon")]
    cards: Annotated[frozendict[str, Card], Meta(max_length=200, description="Every card")]

    @property
    def held(self) -> list[str]:
        return [name for name, card in self.cards.items() if card.held]

    @cached_property
    def everything(self) -> frozendict[str, Boon]:
        """Cards and boons, by their key under `council`."""
        boons = {f"boons.{name}": boon for name, boon in self.boons.items()}
        return frozendict({f"cards.{name}": card for name, card in self.cards.items()} | boons)

    def __post_init__(self) -> None:
        for name, card in self.cards.items():
            require_known(f"cards.{name}.family", [card.family], self.boons)
