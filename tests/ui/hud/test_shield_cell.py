import pytest

from game.core.sim.commands import Command
from game.core.sim.systems.morale.dread import frighten
from game.ui.hud.hints import HINTS
from game.ui.hud.strip import HEIGHT
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from tests.ui.driver import start_fight


def holding(driver, tmp_path, durability=12, move="clang", hint=""):
    """A shield that a goblin wears by 2 a hit, and whose move costs 4."""
    rules = tmp_path / "rules.toml"
    rules.write_text(
        f"shields.oak = {{guard=0, durability={durability}, cards=1, move='{move}', price=4}}\n"
        "captain.shield = 'oak'\nkinds.goblin.attack = 12\nkinds.goblin.fearless = true"
    )
    driver.app.change_settings(prompts_seen=tuple(HINTS.keys() - {hint}))
    match = driver.open(MatchScene, Setup(seed=1, rules=rules, warlord="grub"))
    match.world.forced_weather = "cloudy"
    match.world.criticals.wave.value = 0
    return match


def strip_of(driver):
    return " | ".join(text for text, place in driver.read().items() if place.bottom <= HEIGHT)


def test_the_price_that_is_shown_in_hits_proves_true(driver, tmp_path):
    start_fight(holding(driver, tmp_path))
    before = strip_of(driver)
    assert "6 hits left" in before
    assert "R | Clang" in before
    assert "2 hits" in before
    driver.press("r")
    assert "4 hits left" in strip_of(driver)


@pytest.mark.parametrize(
    ("durability", "move", "says"),
    [(4, "clang", "Too worn to clang"), (12, "none", "It has no move"), (2, "clang", "it bursts")],
)
def test_the_cell_says_why_there_is_no_move(driver, tmp_path, durability, move, says):
    start_fight(holding(driver, tmp_path, durability, move))
    assert says in strip_of(driver)


CAUSES = {
    "shield_move": lambda world: setattr(world, "day", 2),
    "dread": lambda world: frighten(world, "leader", world.agents.position[world.captain.row]),
    "critical": lambda world: setattr(
        world.criticals.wave, "value", world.rules.criticals.edges[-1]
    ),
    "shieldfall": lambda world: setattr(world.captain, "gear", world.captain.gear.spending(10)),
}


@pytest.mark.parametrize("hint", CAUSES)
def test_a_levers_hint_waits_for_its_moment(driver, tmp_path, hint):
    match = holding(driver, tmp_path, hint=hint)
    start_fight(match)
    for _ in range(20):
        match.session.tick(Command())
    assert match.session.hints.showing is None
    CAUSES[hint](match.world)
    for _ in range(20):
        match.session.tick(Command())
    assert match.session.hints.showing == hint
