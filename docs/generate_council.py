"""Writes the cards' tables in docs/council.md from the rules: python -m docs.generate_council"""

from pathlib import Path

from game.core.rules.council import Boon, Edit
from game.store.rules import load_rules

PAGE = Path(__file__).with_name("council.md")
HEADING = "## The cards\n"


def page() -> str:
    council, manual = load_rules().council, PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
    lines = [HEADING, "`python -m docs.generate_council` writes these tables.\n"]
    for family, boon in council.boons.items():
        cards = {key: card for key, card in council.cards.items() if card.family == family}
        lines += [f"### {family.capitalize()}\n", "| Card | Does | Edits |", "|---|---|---|"]
        lines += [_row(f"{card.name} (`{key}`)", card) for key, card in cards.items()]
        lines += [_row(f"**Boon: {boon.name}**", boon), ""]
    return manual + "\n".join(lines)


def _row(name: str, card: Boon) -> str:
    when = f", when {' or '.join(f'`{each}`' for each in card.when)}" * bool(card.when)
    return f"| {name} | {card.text} | {', '.join(map(_edit, card.edits))}{when} |"


def _edit(edit: Edit) -> str:
    add = f" {edit.add:+g}".replace("-", "−") * bool(edit.add)
    return f"`{edit.rule}`{add}" + f" ×{edit.times:g}" * (edit.times != 1)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
