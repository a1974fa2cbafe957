"""An output never destroys an input, the user's saved data or the game's own files."""

import json

import pytest
from typer.testing import CliRunner

from game.cli.commands import app
from game.store import outputs
from game.store.errors import UserError
from tests.lab.short import write_open_map


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("sweep --rules mine.toml --csv mine.toml", "also an input"),
        ("sweep --rules mine.toml --plot alias.png", "also an input"),
        ("sweep --arena open.tmj --csv assets/../open.tmj", "also an input"),
        ("sweep --csv a.png --plot a.png", "two outputs"),
        ("sweep --csv ladder.sqlite3", "saved data"),
        ("sweep --csv assets/rules.toml", "game's own"),
        ("sweep --plot locked.png", "read-only"),
        ("sweep --csv assets", "folder"),
        ("league --save assets/rules.toml", "game's own"),
        ("league --arena open.tmj --save open.tmj", "also an input"),
        ("league --save open.tmj", "not valid TOML"),
        ("screenshot assets/a.png", "game's own"),
        ("screenshot ground.png --arena open.tmj", "also an input"),
        ("sweep --plot ground.png --arena open.tmj", "also an input"),
        ("screenshot locked.png", "read-only"),
        ("screenshot alias.png --rules mine.toml", "also an input"),
    ],
)
def test_an_output_that_would_lose_a_file_is_refused_before_any_work(
    tmp_path, monkeypatch, line, told
):
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(outputs, "ASSETS", tmp_path / "assets")
    (tmp_path / "assets").mkdir()
    for name in ("mine.toml", "assets/rules.toml", "locked.png", "ground.png"):
        (tmp_path / name).write_text("# Mine")
    (tmp_path / "locked.png").chmod(0o444)
    (tmp_path / "alias.png").hardlink_to("mine.toml")
    write_open_map(tmp_path)
    arena = json.loads((tmp_path / "open.tmj").read_text())
    arena["layers"].append({"type": "imagelayer", "name": "ground", "image": "ground.png"})
    (tmp_path / "open.tmj").write_text(json.dumps(arena))

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = files()
    with pytest.raises(UserError, match=told):
        CliRunner().invoke(app, line, catch_exceptions=False)
    assert files() == before
