"""Small maps as Tiled saves them, through `check --json`, against their right answers."""

import json
from pathlib import Path

import pytest
import shapely

from game.cli.check import check
from game.store.errors import UserError

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())["maps"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_map_gives_its_obstacles(name, capsys):
    with pytest.raises(UserError, match="There is no lair"):
        check(CASES / name, as_json=True)
    report, expected = json.loads(capsys.readouterr().out), EXPECTED[name]
    ground = shapely.union_all([shapely.Polygon(outline) for outline in report["obstacles"]])
    if "area" in expected:
        assert ground.area == pytest.approx(expected["area"], rel=0.03)
    for point in expected.get("inside", ()):
        assert shapely.contains_xy(ground, *point)
        assert shapely.contains_xy(shapely.box(0, 0, report["width"], report["height"]), *point)
    for point in expected.get("outside", ()):
        assert not shapely.intersects_xy(ground, *point)
    faults = report["problems"][len(report["missing"]) :]
    assert len(faults) == ("problem" in expected)
    for word in expected.get("problem", ()):
        assert repr(word) in faults[0]
