"""The few oscillators, filters and instruments from which every sound is built."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 24_000
"""Samples a second."""

Signal = NDArray[np.floating]
"""The long ones, noise and loops, are float32: making them sets the game's peak memory."""
Hertz = float | Sequence[float]
"""A steady pitch, or pitches to glide through."""


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def pitch(note: float) -> float:
    """The frequency of a MIDI note number: 69 is the A at 440 Hz."""
    return float(440 * 2 ** ((note - 69) / 12))


def tone(hertz: Hertz, seconds: float, harmonics: Sequence[float] = (1,)) -> Signal:
    stops = np.atleast_1d(hertz)
    glide = np.interp(clock(seconds), np.linspace(0, seconds, len(stops)), stops)
    phase = np.cumsum(glide) * (2 * np.pi / RATE)
    wave = np.zeros(len(phase))
    for multiple, strength in enumerate(harmonics, start=1):
        wave += strength * np.sin(multiple * phase)
    return wave


def noise(low: float, high: float, seconds: float, seed: int = 0) -> Signal:
    """Noise between two frequencies. It is shaped as a spectrum, so it loops without a seam."""
    count = round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE).astype(np.float32)
    band = (hertz / low) ** 2 / np.sqrt((1 + (hertz / low) ** 4) * (1 + (hertz / high) ** 6))
    phases = np.random.default_rng([seed, round(low), count]).random(len(hertz), np.float32)
    return at_peak(np.fft.irfft(band * np.exp(2j * np.pi * phases), count), 1)


def struck(wave: Signal, attack: float = 0.002) -> Signal:
    """Rises at once and dies away, ending on silence."""
    time = np.arange(len(wave)) / RATE
    left = np.linspace(1, 0, len(wave))
    shaped: Signal = wave * np.minimum(time / attack, 1) * left * np.exp(4 * (left - 1))
    return shaped


def swell(wave: Signal, crest: float = 0.5) -> Signal:
    """Rises smoothly from silence until `crest` of the way through, and sinks back."""
    height = np.interp(np.linspace(0, 1, len(wave)), (0, crest, 1), (0, np.pi / 2, 0))
    shaped: Signal = wave * np.sin(height) ** 2
    return shaped


def held(wave: Signal, edge: float = 0.05) -> Signal:
    """Steady, but for a rise and a fall that each last `edge` seconds."""
    rise = np.minimum(np.arange(len(wave)) / (edge * RATE), 1)
    shaped: Signal = wave * rise * rise[::-1]
    return shaped


def after(seconds: float, wave: Signal) -> Signal:
    return np.pad(wave, (round(seconds * RATE), 0))


def mix(*waves: Signal) -> Signal:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def looped(seconds: float, parts: Iterable[tuple[float, Signal]]) -> Signal:
    """Each wave at its start time; whatever runs off the end comes round to the beginning."""
    total = np.zeros(round(seconds * RATE), np.float32)
    for start, wave in parts:
        first = round(start * RATE) % len(total)
        fits = min(len(wave), len(total) - first)
        total[first : first + fits] += wave[:fits]
        total[: len(wave) - fits] += wave[fits:]
    return total


def at_peak(wave: Signal, peak: float) -> Signal:
    """Scales the wave itself, since a copy of a tune is megabytes."""
    wave *= peak / max(float(wave.max()), -float(wave.min()))
    return wave


def repitched(wave: Signal, semitones: float) -> Signal:
    """Played faster or slower, as a tape would be."""
    count = round(len(wave) / 2 ** (semitones / 12))
    return np.interp(np.linspace(0, len(wave) - 1, count), np.arange(len(wave)), wave)


def ring(hertz: float, seconds: float, overtones: Sequence[float]) -> Signal:
    """Something struck: the higher an overtone, the fainter and shorter it is."""
    return mix(*(struck(tone(hertz * ratio, seconds / ratio**0.5)) / ratio for ratio in overtones))


def metal(hertz: float, seconds: float) -> Signal:
    return ring(hertz, seconds, (1, 1.51, 2.32, 2.76, 4.07))


def lute(note: float, seconds: float = 0.9) -> Signal:
    return ring(pitch(note), seconds, (1, 2, 3, 4, 5))


def chime(note: float, seconds: float = 0.6) -> Signal:
    return ring(pitch(note), seconds, (1, 2, 4.2))


def flute(note: float, seconds: float) -> Signal:
    vibrato = 1 + 0.004 * np.sin(np.linspace(0, 2 * np.pi * 5 * seconds, 40))
    return held(tone(list(pitch(note) * vibrato), seconds, (1, 0.22, 0.1)), 0.07)


def horn(note: float, seconds: float) -> Signal:
    scoop = [0.96 * pitch(note)] + [pitch(note)] * 7
    return held(tone(scoop, seconds, (1, 0.8, 0.55, 0.35, 0.18, 0.08)), min(0.08, seconds / 3))


def drum(hertz: float, seconds: float) -> Signal:
    skin = struck(tone((2 * hertz, hertz, 0.8 * hertz, 0.7 * hertz), seconds, (1, 0.3)))
    return mix(skin, 0.5 * struck(noise(200, 1500, 0.05)))
