import random

import pygame
import pytest

from game.core.sim.commands import Command
from game.store.settings import DEFAULT_BINDINGS, UNBOUND
from game.ui.input.controls import Controls, rebound
from tests.ui.driver import key_event


@pytest.fixture
def controls(driver):
    return Controls(DEFAULT_BINDINGS)


def tilt(controls, **axes):
    for name, value in axes.items():
        axis = getattr(pygame, f"CONTROLLER_AXIS_{name.upper()}")
        controls.handle(pygame.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=value))


def test_keys_are_bound_by_place_and_not_by_letter(controls):
    # On AZERTY, the key in W's place types Z.
    controls.handle(key_event(pygame.KEYDOWN, "w", key=pygame.K_z))
    assert controls.command(0j) == Command(move=-1j)


def test_the_default_numbers_are_the_keys_that_the_manual_names(controls):
    names = {action: controls.name(codes[0]) for action, codes in DEFAULT_BINDINGS.items()}
    assert list(names.values()) == [
        "W", "S", "A", "D", "Left click", "Right click", "Space", "Q", "E", "R", "G", "F", "P",
        "F1", "F12", "F11",
    ]  # fmt: skip


def test_a_tap_between_two_ticks_counts_once(controls):
    for name in ("j", "space", "r"):
        controls.handle(key_event(pygame.KEYDOWN, name))
    controls.handle(key_event(pygame.KEYUP, "j"))
    assert controls.command(0j) == Command(strike=True, dash=True, use_shield=True)
    assert controls.command(0j) == Command()


def test_the_mouse_aims_only_while_it_is_in_use(controls):
    controls.handle(pygame.Event(pygame.MOUSEMOTION, pos=(3, 4)))
    controls.handle(key_event(pygame.KEYDOWN, "w"))
    assert (controls.pointer, controls.hint("strike")) == (3 + 4j, "Left click")
    controls.handle(key_event(pygame.KEYDOWN, "j"))
    assert (controls.pointer, controls.hint("strike")) == (None, "J")


def test_a_pad_moves_aims_and_blocks_and_ignores_drift(controls):
    tilt(controls, leftx=3000, righty=-4000)
    assert controls.command(0j) == Command()
    tilt(controls, leftx=32767, righty=-32768, triggerleft=30000)
    assert controls.command(0j) == Command(move=1, aim=-1j, block=True)
    assert controls.hint("block") == "LT"


def test_pads_come_and_go_and_leave_nothing_held(controls):
    controls.handle(pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=7))
    tilt(controls, leftx=32767, triggerright=32767)
    controls.command(0j)
    controls.handle(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=7))
    assert controls.command(0j) == Command()


def test_rebinding_never_gives_one_button_two_jobs():
    rng, bindings = random.Random(2), DEFAULT_BINDINGS
    for _ in range(300):
        action, slot, code = rng.choice(list(bindings)), rng.randrange(2), rng.randrange(30)
        bindings = rebound(bindings, action, slot, code)
        bound = [each for codes in bindings.values() for each in codes if each != UNBOUND]
        assert bindings[action][slot] == code
        assert len(bound) == len(set(bound))
