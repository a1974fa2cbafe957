import pytest

from game.ui.clock import Clock


@pytest.mark.parametrize("rate", [20, 30, 59.94, 144, 240])
def test_the_pace_does_not_follow_the_frame_rate(rate):
    clock = Clock()
    assert sum(clock.ticks(1 / rate) for _ in range(round(10 * rate))) == pytest.approx(600, abs=1)
    assert 0 <= clock.blend < 1


def test_a_stall_is_not_made_up():
    clock = Clock()
    assert clock.ticks(30) == 6
    assert clock.ticks(0) == 0


def test_a_freeze_costs_its_length_and_no_more():
    clock = Clock()
    clock.freeze(0.1)
    due = [clock.ticks(0.0201) for _ in range(50)]
    assert not any(due[:5])
    assert sum(due) == 54


def test_pause_and_speed():
    clock = Clock()
    clock.speed = 8
    assert clock.ticks(0.05) == 24
    clock.paused = True
    assert (clock.ticks(0.05), clock.blend) == (0, 1)
