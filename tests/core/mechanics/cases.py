"""Small problems with right answers, of the kind that a program meets on borrowing a mechanic."""

import json
from pathlib import Path

LIBRARY = json.loads(Path(__file__).with_name("library.json").read_text(encoding="utf-8"))
