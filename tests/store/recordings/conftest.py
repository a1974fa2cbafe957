import pytest

from tests.store.recordings.sample import short_match


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def played():
    return short_match()
