"""Every synthesised sound is audible, leaves headroom, and neither clicks nor has a seam."""

import numpy as np
import pytest

from game.core.rules.campaign import WEATHERS
from game.ui.sound.ambience import AMBIENCE
from game.ui.sound.effects import EFFECTS
from game.ui.sound.player import LOOPS
from game.ui.sound.synth import RATE, at_peak, pitch, repitched, tone


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_starts_and_ends_on_silence(name):
    wave = at_peak(EFFECTS[name].make(), EFFECTS[name].peak)
    assert wave.std() > 0.005
    assert abs(wave[0]) < 1e-4
    assert np.abs(wave[-8:]).max() < 0.005


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_has_headroom_and_no_seam(name):
    wave = LOOPS[name]()
    assert 0.03 < np.abs(wave).max() < 0.25
    # A click is a kink. The two at the join are no sharper than those inside the loop.
    kinks = np.abs(np.diff(np.roll(wave, 2), 2))
    assert kinks[:2].max() <= np.quantile(kinks, 0.999)


def test_each_weather_has_its_ambience():
    assert set(AMBIENCE) == set(WEATHERS)


def test_notes_are_in_tune_and_can_be_shifted():
    def hertz(wave):
        return np.abs(np.fft.rfft(wave)).argmax() * RATE / len(wave)

    assert hertz(tone(pitch(57), 1)) == 220
    assert hertz(repitched(tone(220, 1), 12)) == 440
