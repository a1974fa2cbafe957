"""Jason Whisler's three kinds of chance: dice forget, decks remember, waves drift."""

from game.core.mechanics.chance.deck import Deck
from game.core.mechanics.chance.dice import Dice
from game.core.mechanics.chance.wave import Wave, check_wave

__all__ = ["Deck", "Dice", "Wave", "check_wave"]
