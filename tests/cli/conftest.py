import sys

import pytest

from game.cli import main


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a working folder and a data folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def shieldfall(monkeypatch, capsys):
    """Runs a command in this process, and gives its exit status, output and errors."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["shieldfall", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return run
