"""A seamless loop for each weather."""

from collections.abc import Callable, Iterator

import numpy as np

from game.ui.sound.synth import RATE, Signal, at_peak, looped, noise, struck, swell, tone

SECONDS = 12


def _waves(cycles: int, phase: float = 0) -> Signal:
    """Goes from 0 to 1 and back a whole number of times in the loop."""
    turns = np.arange(SECONDS * RATE, dtype=np.float32) * (cycles / (SECONDS * RATE))
    return 0.5 + 0.5 * np.sin(2 * np.pi * turns + phase)


def _wind(high: float) -> Signal:
    gusts: Signal = 0.35 + 0.4 * _waves(2) + 0.25 * _waves(5, 1)
    return noise(90, high, SECONDS) * gusts


def _rain() -> Signal:
    rng = np.random.default_rng(1)
    drops = (
        (start, rng.uniform(0.05, 0.3) * struck(tone((hertz, 1.4 * hertz), 0.03)))
        for start, hertz in rng.uniform((0, 900), (SECONDS, 2600), (120, 2))
    )
    return noise(700, 5500, SECONDS) * (0.8 + 0.2 * _waves(3)) + looped(SECONDS, drops)


def _storm() -> Signal:
    thunder = [(2.0, swell(noise(40, 170, 5), 0.15)), (7.5, swell(noise(40, 130, 4), 0.3))]
    howl = noise(420, 520, SECONDS) * _waves(3, 2) ** 3
    return 0.5 * _rain() + _wind(600) + 0.5 * howl + 1.2 * looped(SECONDS, thunder)


def _birdsong() -> Iterator[tuple[float, Signal]]:
    rng = np.random.default_rng(2)
    for start in (0.6, 3.1, 4.4, 7.9, 10.2):
        call = swell(tone(list(rng.uniform(2300, 4200, 3)), rng.uniform(0.07, 0.13)))
        for repeat in range(rng.integers(2, 6)):
            yield start + 0.16 * repeat, rng.uniform(0.4, 1) * call


def _cicadas() -> Signal:
    chorus: Signal = noise(4600, 5200, SECONDS) * _waves(34 * SECONDS) * (0.2 + _waves(2) ** 2)
    return chorus + 0.3 * _wind(220)


AMBIENCE: dict[str, Callable[[], Signal]] = {
    "stormy": lambda: at_peak(_storm(), 0.22),
    "rainy": lambda: at_peak(_rain(), 0.12),
    "cloudy": lambda: at_peak(_wind(450), 0.1),
    "sunny": lambda: at_peak(0.5 * _wind(800) + looped(SECONDS, _birdsong()), 0.07),
    "hot": lambda: at_peak(_cicadas(), 0.06),
}
