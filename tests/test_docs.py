"""The docs' examples run, and their links lead somewhere."""

import re
from pathlib import Path

import numpy as np
import pytest

from game.core.sim.explain import actions_weighed
from game.core.sim.match import new_match
from game.core.sim.step import think
from game.core.sim.systems.spawning import place
from game.store.arenas import load_arena
from game.store.rules import load_rules
from tests.core.sim.scenes import play

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = {
    f"{page.stem}-{number}": code
    for page in PAGES
    for number, code in enumerate(
        re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE), 1
    )
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path))
    exec(compile(EXAMPLES[name], name, "exec"), {"__name__": "__main__"})


def match_by_recipe(heading, folder):
    section = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition(heading)[2]
    path = folder / "recipe.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", section, re.DOTALL)[1], "utf-8")
    return new_match(load_rules(path), load_arena(), seed=1, warlord="grub")


def test_the_recipes_monster_raids_and_strikes(tmp_path):
    world = match_by_recipe("How to add a monster", tmp_path)
    play(world, 2)
    trolls = world.living("troll").nonzero()[0]
    assert trolls.size
    place(world, trolls, world.agents.position[world.living("villager")][: len(trolls)] + 40)
    play(world, 2)
    assert world.rolls["2d8+4"]


def test_the_recipes_consideration_favours_fighting_at_the_gate(tmp_path):
    world = match_by_recipe("How to add a consideration", tmp_path)
    guards = world.living("guard").nonzero()[0][:2]
    place(world, guards, world.agents.position[world.gate_row] + np.array([40, 600]))
    think(world)
    near, far = (
        share
        for guard in guards
        for option in actions_weighed(world, guard)
        for term, share in zip(option.terms, option.shares, strict=True)
        if (option.name, term.name) == ("engage", "at_the_gate")
    )
    assert near > 0 > far


def test_every_mechanic_has_an_example():
    pages = {page.stem for page in (ROOT / "docs" / "mechanics").glob("*.md")}
    assert len(pages) == 9
    assert pages <= {name.rpartition("-")[0] for name in EXAMPLES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
