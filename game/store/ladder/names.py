"""What may be a player's name, and when two names are the same."""

import unicodedata

from game.store.errors import UserError

MAX_NAME = 40

# Control codes, line and paragraph breaks, and the stand-ins for bytes that were not text.
_NOT_TEXT = {"Cc", "Zl", "Zp", "Cs"}
# Embeddings, overrides and isolates: left open, they reverse the rest of a table's row.
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def name_key(name: str) -> str:
    """The same text for names that differ only in case, spacing or Unicode form."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", visible).casefold())
    return " ".join(folded.split())


def checked_name(name: str) -> str:
    """The name as typed, less its outer spaces, or UserError if it cannot be one."""
    name = name.strip()
    length = len(unicodedata.normalize("NFC", name))
    if length > MAX_NAME:
        raise UserError(
            f"A name can have {MAX_NAME} characters, and this has {length}. Shorten it."
        )
    if not name_key(name):
        raise UserError("A name cannot be blank. Type at least one character.")
    for letter in name:
        unseen = unicodedata.category(letter) in _NOT_TEXT
        if unseen or unicodedata.bidirectional(letter) in _REORDERING:
            raise UserError(
                f"A name cannot hold the control character U+{ord(letter):04X}. Type it afresh."
            )
    return name
