"""Two looping tunes in D Dorian, for flute, lute and drum."""

from collections.abc import Callable, Iterator
from functools import cache

from game.ui.sound.synth import Signal, at_peak, drum, flute, looped, lute, noise, struck

NOTES = dict(
    zip("CDEFGABcdefga", (60, 62, 64, 65, 67, 69, 71, 72, 74, 76, 77, 79, 81), strict=True)
)
CHORDS = {
    "Dm": (50, 57, 65), "C": (48, 55, 64), "F": (53, 60, 65), "G": (43, 55, 62), "Am": (45, 57, 64),
}  # fmt: skip

# A bar is a chord and then one character a pulse: a note (capitals are the lower octave), a dash
# to hold it, or a dot for a rest.
TITLE = """
    Dm:D--A-G  F:F-GA--  C:G-EC-E  Dm:D---..  Dm:D--A-c  G:d-cB-G  Am:A-----  Am:......
    F:c--f-e   C:e-dc-G  G:B-cd-B  Am:A---..  F:A-cA-F   C:G-EC-E  Dm:D-----  Dm:......
"""
MATCH = """
    Dm:........  Dm:........  C:........  C:........  Dm:D-DEF-A-  C:G-E-C-E-  F:F-FGA-c-
    Am:A-----..  Dm:d-dcA-F-  G:G-ABd-B-  C:c-G-E-G-  Dm:D-----..  F:........  C:........
    G:........   Am:........  F:f-e-c-A-  C:e-d-c-G-  G:d-B-G-B-   Am:A---e---  F:f-e-d-c-
    C:e-c-G-E-   Am:A-G-E-C-  Dm:D-----..
"""


def _arrange(score: str, pulse: float, picking: str, beat: str) -> Signal:
    """`picking` is the chord's note for each pulse; `beat` has a drum (o) or shaker (x) or rest."""
    bars = [bar.split(":") for bar in score.split()]
    plucked = cache(lute)
    percussion = {"o": 0.9 * drum(68, 0.3), "x": 0.16 * struck(noise(3000, 8000, 0.07), 0.008)}

    def parts() -> Iterator[tuple[float, Signal]]:
        for number, (chord, tune) in enumerate(bars):
            yield number * len(tune) * pulse, 0.5 * plucked(CHORDS[chord][0] - 12, 2.0)
            for step, letter in enumerate(tune):
                start = (number * len(tune) + step) * pulse
                yield start, 0.35 * plucked(CHORDS[chord][int(picking[step])])
                if beat[step] in percussion:
                    yield start, percussion[beat[step]]
                if letter in NOTES:
                    pulses = len(tune[step:]) - len(tune[step + 1 :].lstrip("-"))
                    sung = flute(NOTES[letter], pulses * pulse)
                    yield start, 0.36 * sung
                    yield start + 1.5 * pulse, 0.08 * sung  # an echo

    return looped(len(bars) * len(picking) * pulse, parts())


MUSIC: dict[str, Callable[[], Signal]] = {
    "title": lambda: at_peak(_arrange(TITLE, 0.32, "012121", "......"), 0.2),
    "match": lambda: at_peak(_arrange(MATCH, 0.24, "01210121", "o.xoo.x."), 0.17),
}
