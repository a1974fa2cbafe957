import pytest

from game.store.ladder import Ladder
from tests.store.ladder.household import WARLORDS


@pytest.fixture
def ladder(tmp_path):
    return Ladder(WARLORDS, tmp_path / "a folder é?#" / "ladder.sqlite3")
