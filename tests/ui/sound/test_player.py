"""What reaches the mixer, on SDL's dummy audio device and with no device at all."""

import itertools
import time
from functools import cache

import numpy as np
import pygame
import pytest

from game.core.sim.events import Event, Happening
from game.core.sim.state.world import new_world
from game.store.arenas import load_arena
from game.store.rules import load_rules
from game.ui.sound import Sound
from game.ui.sound.cues import cues
from game.ui.sound.effects import EFFECTS
from game.ui.sound.player import CROWD_VOICES, SEMITONES, _takes

KINDS = list(load_rules().kinds)
TAKES = cache(_takes)  # each effect is synthesised once for all tests


def event(what, kinds, at):
    indices = np.array([KINDS.index(kind) if kind else -1 for kind in kinds])
    zeros = np.zeros(len(indices))
    return Event(what, zeros + 0j + at, indices, indices, zeros + 1 + 0j, zeros)


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [sound for channel in channels if (sound := channel.get_sound())]


def settle(sound):
    """Waits for the synthesis, then lets any fade finish."""
    sound.update()
    while not sound.ready:
        time.sleep(0.005)
    for _ in range(20):
        sound.update()


@pytest.fixture(scope="module")
def world():
    return new_world(load_rules(), load_arena(), seed=1)


@pytest.fixture
def sound(monkeypatch):
    monkeypatch.setattr("game.ui.sound.player._takes", TAKES)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sound = Sound(clock=itertools.count().__next__)  # a second passes at every glance
    settle(sound)
    yield sound
    sound.close()


def test_with_no_audio_device_the_game_plays_silently(monkeypatch, world):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    sound = Sound()
    sound.set_music("title")
    sound.set_weather("rainy")
    settle(sound)
    sound.play("click")
    sound.play_events([event(Happening.HIT, ["goblin"], 5j)], world)
    assert pygame.mixer.get_init() is None
    sound.close()


def test_every_happening_has_a_sound_for_anyone():
    for what, kind in itertools.product(Happening, [None, *KINDS]):
        heard = list(cues([event(what, [kind], 0j)], load_rules(), 0j, "clang"))
        silent = what is Happening.END or (what, kind) == (Happening.WINDUP, "captain")
        assert [cue.name in EFFECTS for cue in heard] == ([] if silent else [True])


def test_each_shield_move_has_a_sound_of_its_own():
    rules, used = load_rules(), [event(Happening.SHIELD_MOVE, ["captain"], 0j)]
    heard = [
        cue.name for each in rules.shields.values() for cue in cues(used, rules, 0j, each.move)
    ]
    assert len({EFFECTS[name].make().tobytes() for name in heard}) == len(rules.shields)


def test_the_nearest_of_each_kind_is_heard_from_its_side():
    hits = event(Happening.HIT, ["wolf", "wolf", "gate"], np.array([900, 550, 100]))
    assert set(cues([hits], load_rules(), 500, "none")) == {("hit", 50), ("gate_hit", -400)}


def test_a_crowd_leaves_room_for_the_captain(sound, world):
    for _ in range(20):
        sound.play_events([event(Happening.WINDUP, ["ogre"] * 3000, 800 + 450j)], world)
    assert 0 < len(playing()) <= CROWD_VOICES
    sound.play_events([event(Happening.LIGHTNING, [None], 0j)], world)
    assert max(each.get_length() for each in playing()) > 2


def test_pitch_varies(sound):
    lengths = set()
    for _ in range(150):
        sound.play("lightning")
        lengths |= {each.get_length() for each in playing()}
        pygame.mixer.stop()
    assert len(lengths) == len(SEMITONES)


def test_music_and_weather_fade_to_their_own_volumes_and_out(sound):
    sound.set_volumes(1, 0.25, 0.5)
    sound.set_music("title")
    sound.set_weather("cloudy")
    settle(sound)
    assert [each.get_volume() for each in playing()] == [0.5, 0.25]
    sound.set_music(None)
    sound.update()
    assert 0 < playing()[0].get_volume() < 0.5
    settle(sound)
    assert [each.get_volume() for each in playing()] == [0.25]
    for nonsense in (lambda: sound.set_volumes(2, 0, 0), lambda: sound.set_weather("foggy")):
        with pytest.raises(ValueError, match=r"volumes|foggy"):
            nonsense()
