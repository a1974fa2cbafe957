"""Writes docs/rules.md from the rules' own descriptions: python -m docs.generate_rules"""

from itertools import groupby
from pathlib import Path

from game.core.rules.campaign import MAX_RAIDERS
from game.core.rules.rule_list import Rule, list_rules
from game.core.rules.words import spell
from game.store.rules import load_rules
from game.store.toml_files import MAX_BYTES

PAGE = Path(__file__).with_name("rules.md")

INTRODUCTION = f"""\
# Rules

Every tunable number stands in [assets/rules.toml](../assets/rules.toml). A rules file of your own
holds only what it changes:

```toml
[morale.zones.forest]
k = 8                    # braver monsters in the forest

[shields.door]           # a new shield for the loot deck
guard = 20
durability = 30
cards = 1
```

    python main.py check mine.toml
    python main.py play --rules mine.toml

Tables merge key by key; a list is replaced whole. A match with such a file is not rated. A
rules file is UTF-8 text of at most {MAX_BYTES:,} bytes. A mistake in it gets one message with the
file, the key and the mend. Rules under which a warlord could send more than {MAX_RAIDERS:,}
monsters in one match are refused.

## Adding to the game

Where a key below has `NAME`, you can add an entry under a name of your own.
[Architecture](architecture.md#how-to-add-a-monster) adds a monster. This file adds a consideration,
and an action that weighs it:

```toml
[considerations.winded]
input = "health"
says = "it needs a rest"
curve = {{ shape = "step", falling = true }}

[roles.raider.actions.rest]
goal = "stay"
says = "rests"
preferences = {{ winded = 1 }}
needs = ["steady", "winded"]
```

Entries cannot be removed. Set a preference, a head count or a shield's `cards` to 0 instead.

## From Python

```python
from game.store.rules import load_rules, with_changes

rules = with_changes(load_rules(), {{"morale.zones.forest.k": 8}})
assert rules.morale.zones.forest.k == 8
```

`save_changes(rules, path)` writes what differs, and `load_rules(path)` reads it back. Over an
existing rules file it changes only the values that differ, and keeps the comments. With `since=`,
the rules as they were read, it also keeps what was edited in the file meanwhile.

## Reference

`python -m docs.generate_rules` writes this page. For a key with `NAME`, each entry's value is in
assets/rules.toml.
"""


def page() -> str:
    rules = {rule.pattern: rule for rule in list_rules(load_rules())}
    lines = [INTRODUCTION]
    for section, rows in groupby(rules.values(), lambda rule: rule.key.split(".")[0]):
        lines += [f"### {section}\n", "| Key | Default | Unit | May be | Meaning |"]
        lines += ["|---|---|---|---|---|", *map(_row, rows), ""]
    return "\n".join(lines)


def _row(rule: Rule) -> str:
    value = f"{rule.value:g}" if rule.type == "float" else spell(rule.value)
    default = "" if "*" in rule.pattern else f"`{value}`"
    key = rule.pattern.replace("*", "NAME")
    return f"| `{key}` | {default} | {rule.unit} | {rule.allowed} | {rule.description} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
