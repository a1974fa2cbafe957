import pytest

from game.core.sim.exhibits import EXHIBITS
from tests.ui.sandbox.fuzz import Fuzzer, check

ACTS = 100  # in each of ten scenes; tests.benchmarks.sandbox_fuzz is the long run


@pytest.mark.parametrize(("seed", "exhibit"), list(enumerate([None, *EXHIBITS])))
def test_random_edits_clicks_and_rules_break_nothing(driver, exhibit, seed):
    done = Fuzzer(driver, exhibit, seed, slow_share=0.004).run(ACTS)
    assert min(done[act] for act in ("edit", "rules", "click", "play")) > 2


@pytest.mark.parametrize("place", [608 + 450j, complex("nan")])
def test_the_check_finds_a_guard_in_a_wall_or_nowhere(driver, place):
    world = Fuzzer(driver, "patrol", 1).session.world
    world.agents.position[0] = place
    with pytest.raises(AssertionError):
        check(world)
