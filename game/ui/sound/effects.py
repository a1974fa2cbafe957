"""A recipe for each short sound, with how loud it is and how often it may be heard."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.sound.synth import (
    Signal,
    after,
    chime,
    drum,
    held,
    horn,
    lute,
    metal,
    mix,
    noise,
    struck,
    swell,
    tone,
)

VOICE = (1, 0.6, 0.45, 0.2, 0.1)
"""The harmonics of a shout."""


class Effect(NamedTuple):
    make: Callable[[], Signal]
    peak: float
    """As a share of full scale. Several at once, with music and weather, must stay under 1."""
    rest: float = 0.06
    """Seconds before it may sound again."""
    tuned: bool = False
    """In the music's key, so its pitch must not vary."""
    crowd: bool = False
    """One of many: fainter from afar, and dropped when the fight is thick."""


def _run(instrument: Callable[[float, float], Signal], step: float, *notes: int) -> Signal:
    """Notes one after another, the last one long."""
    *first, last = notes
    short = (after(step * index, instrument(note, step * 1.3)) for index, note in enumerate(first))
    return mix(*short, after(step * len(first), instrument(last, step * 5)))


def _crack(low: float, seconds: float) -> Signal:
    return struck(noise(low, 5 * low, seconds))


def _yelp(seconds: float, *hertz: float) -> Signal:
    return swell(tone(hertz, seconds, VOICE), 0.2)


def _shatter() -> Signal:
    shards = (2100, 1500, 2700, 1800, 2400, 1300)
    falling = (after(0.07 * (n + 1), metal(hz, 0.2)) / (2 + n) for n, hz in enumerate(shards))
    return mix(drum(70, 0.4), 1.5 * _crack(900, 0.45), 0.5 * metal(370, 0.7), *falling)


def _thunderclap() -> Signal:
    return mix(_crack(1100, 0.3), _crack(250, 0.8), after(0.04, struck(noise(45, 260, 2.4), 0.05)))


def _collapse() -> Signal:
    beams = (after(0.16 * n, mix(drum(75 - 6 * n, 0.5), _crack(300, 0.3))) for n in range(4))
    return mix(struck(noise(45, 300, 1.8), 0.02), *beams)


def _war_drums() -> Signal:
    beats = (after(0.3 * beat, drum(52, 0.5)) for beat in range(4))
    return mix(*beats, after(0.3, _run(horn, 0.3, 38, 39, 38)) / 2)


def _downfall() -> Signal:
    roar, crash = _yelp(0.7, 170, 150, 60), after(0.45, mix(drum(45, 0.9), _crack(200, 0.4)))
    return mix(roar / 2, crash, after(0.8, _run(horn, 0.13, 57, 62, 66, 69)) / 2)


def _fanfare() -> Signal:
    chord = (0.5 * after(0.85, horn(note, 0.85)) for note in (50, 57, 66))
    return mix(_run(horn, 0.17, 57, 62, 66, 69, 66, 74), *chord, after(0.85, chime(86, 1.6)))


EFFECTS = {
    # The interface comes first, because sounds are made in this order.
    "click": Effect(lambda: chime(81, 0.1), 0.14, tuned=True),
    "focus": Effect(lambda: chime(74, 0.05), 0.07, tuned=True),
    "back": Effect(lambda: _run(chime, 0.04, 74, 69), 0.12, tuned=True),
    "error": Effect(lambda: _run(lute, 0.08, 51, 50), 0.2, 0.2, tuned=True),
    "prompt": Effect(lambda: _run(chime, 0.09, 81, 86), 0.1, 0.5, tuned=True),
    "win": Effect(_fanfare, 0.4, 1, tuned=True),
    "draw": Effect(lambda: _run(horn, 0.26, 62, 57, 60, 62), 0.3, 1, tuned=True),
    "loss": Effect(lambda: _run(horn, 0.36, 57, 53, 52, 50), 0.3, 1, tuned=True),
    # The day and the raids.
    "dawn": Effect(lambda: _run(chime, 0.16, 74, 81, 86), 0.17, 1, tuned=True),
    "raid": Effect(lambda: _run(horn, 0.22, 45, 50), 0.2, 1.5, tuned=True),
    "warlord_comes": Effect(_war_drums, 0.34, 2, tuned=True),
    "warlord_falls": Effect(_downfall, 0.4, 2, tuned=True),
    "lightning_mark": Effect(lambda: swell(noise(2500, 7000, 0.8), 0.9), 0.1, 0.3),
    "lightning": Effect(_thunderclap, 0.42, 0.3),
    # The council.
    "offer": Effect(lambda: after(0.7, _run(lute, 0.11, 62, 69, 74)), 0.18, 1, tuned=True),
    "card": Effect(lambda: mix(_crack(1200, 0.06), _run(lute, 0.07, 69, 74)), 0.2, tuned=True),
    "boon": Effect(lambda: after(0.2, _run(horn, 0.11, 62, 69, 74, 78)), 0.24, 1, tuned=True),
    # The captain.
    "sword": Effect(lambda: swell(noise(900, 3800, 0.15), 0.3), 0.16),
    "glance": Effect(lambda: mix(metal(1900, 0.09), _crack(1500, 0.05)), 0.13),
    "critical": Effect(lambda: mix(drum(80, 0.3), _crack(700, 0.2), metal(1250, 0.4) / 2), 0.34),
    "hurt": Effect(lambda: mix(drum(75, 0.2), _yelp(0.2, 190, 170, 110) / 2), 0.32),
    "block": Effect(lambda: mix(metal(430, 0.3), drum(140, 0.1), _crack(800, 0.05)), 0.3),
    "parry": Effect(lambda: mix(metal(1320, 0.7), after(0.05, metal(1980, 0.5)) / 2), 0.22),
    "shield_warning": Effect(
        lambda: mix(*(after(0.1 + 0.09 * n, metal(900 - 90 * n, 0.1)) for n in range(3))), 0.2, 0.4
    ),
    "shield_broken": Effect(_shatter, 0.42, 0.2),
    "shieldfall": Effect(lambda: mix(drum(48, 0.9), after(0.05, metal(110, 1.3)) / 3), 0.26, 0.2),
    "clang_move": Effect(
        lambda: mix(*(after(0.11 * n, metal(hz, 0.6)) for n, hz in enumerate((310, 335, 290)))),
        0.34,
    ),
    "riposte_move": Effect(lambda: swell(tone((1500, 2300, 2500), 0.3, (1, 0.5, 0.3)), 0.7), 0.12),
    "throw_move": Effect(
        lambda: mix(*(after(0.07 * n, swell(noise(600, 2400, 0.08))) / (1 + n) for n in range(5))),
        0.22,
    ),
    "charge_move": Effect(
        lambda: mix(swell(noise(120, 900, 0.4), 0.3), _yelp(0.35, 150, 200, 190) / 3), 0.28
    ),
    "plant_move": Effect(lambda: mix(drum(52, 0.5), _crack(150, 0.3), metal(210, 0.4) / 3), 0.36),
    "dazzle_move": Effect(lambda: _run(chime, 0.035, 86, 89, 93, 96, 98), 0.2, tuned=True),
    "riposte": Effect(
        lambda: mix(_crack(1200, 0.2), after(0.06, metal(880, 0.5)), drum(90, 0.2)), 0.3
    ),
    "move_hit": Effect(lambda: mix(metal(560, 0.16), drum(170, 0.1)), 0.18),
    "dash": Effect(lambda: swell(noise(300, 1500, 0.25), 0.25), 0.2),
    "banner": Effect(lambda: mix(drum(110, 0.15), _run(horn, 0.08, 62, 69) / 3), 0.2, tuned=True),
    "topple": Effect(
        lambda: mix(swell(noise(1200, 5000, 0.3), 0.7), after(0.25, _run(horn, 0.1, 69, 62, 57))),
        0.24,
        0.5,
        tuned=True,
    ),
    "loot": Effect(lambda: _run(chime, 0.06, 86, 89, 93), 0.12, 0.2, tuned=True),
    "take": Effect(lambda: mix(metal(620, 0.15), after(0.08, metal(930, 0.3))), 0.2),
    # Everyone else.
    "windup": Effect(lambda: swell(tone((260, 300, 440), 0.18, VOICE), 0.8), 0.06, 0.2, crowd=True),
    "heavy_windup": Effect(
        lambda: swell(tone((62, 70, 105), 0.6, VOICE * 2), 0.7), 0.17, 0.5, crowd=True
    ),
    "swing": Effect(lambda: swell(noise(500, 2200, 0.13), 0.35), 0.07, 0.12, crowd=True),
    "heavy_swing": Effect(lambda: mix(drum(55, 0.45), _crack(120, 0.3)), 0.26, 0.25, crowd=True),
    "shoot": Effect(
        lambda: mix(lute(55, 0.14), swell(noise(2000, 6000, 0.16), 0.2)), 0.11, 0.12, crowd=True
    ),
    "hit": Effect(lambda: mix(drum(130, 0.13), 1.2 * _crack(500, 0.08)), 0.2, 0.07, crowd=True),
    "kill": Effect(
        lambda: mix(drum(95, 0.2), _yelp(0.2, 520, 300, 140) / 2), 0.19, 0.1, crowd=True
    ),
    "death": Effect(lambda: metal(147, 1.6), 0.24, 0.6, tuned=True),
    "bleat": Effect(lambda: _yelp(0.4, *(520, 440) * 6), 0.09, 0.5, crowd=True),
    "gate_hit": Effect(
        lambda: mix(drum(60, 0.4), _crack(250, 0.18), metal(190, 0.3) / 3), 0.3, 0.3
    ),
    "gate_falls": Effect(_collapse, 0.42, 1),
    "retreat": Effect(lambda: _yelp(0.22, 500, 900, 760, 1050), 0.09, 0.25, crowd=True),
    "heal": Effect(lambda: _run(chime, 0.05, 77, 81, 84), 0.08, 0.4, tuned=True, crowd=True),
    "steal": Effect(lambda: mix(metal(700, 0.12), _yelp(0.3, 700, 950, 700, 950) / 2), 0.16, 0.5),
    "breaking": Effect(lambda: _run(horn, 0.1, 62, 65), 0.14, 1, tuned=True),
    "rout": Effect(lambda: _run(horn, 0.1, 62, 65, 69, 74), 0.22, 1, tuned=True),
    "rally": Effect(lambda: mix(_yelp(0.5, 110, 150, 140), drum(70, 0.3)), 0.18, 0.8),
    "escape": Effect(lambda: swell(noise(1500, 4500, 0.3), 0.2), 0.05, 0.4, crowd=True),
    "cry": Effect(lambda: held(tone((620, 880, 860, 600), 0.36, VOICE), 0.07), 0.1, 1.2),
}
