"""Plays the sounds through pygame's mixer, or nothing at all if there is no audio device."""

import math
import random
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.sim.events import Event
from game.ui.sound.ambience import AMBIENCE
from game.ui.sound.cues import cues
from game.ui.sound.effects import EFFECTS, Effect
from game.ui.sound.music import MUSIC
from game.ui.sound.synth import RATE, Signal, at_peak, repitched

# The title screen has sound, and must not wait for the simulation to load.
lazy from game.core.sim.state.world import World

Samples = NDArray[np.int16]

LOOPS = MUSIC | AMBIENCE
VOICES = 14
CROWD_VOICES = 6
"""A crowd's sounds take no more voices than this, which leaves room for the captain's."""
SEMITONES = (-1.2, 0, 1.2)
FADE_SECONDS = 1.2
EARSHOT = 600
"""At this many pixels a crowd is half as loud, and stereo is at its widest."""


@dataclass
class _Loop:
    sound: Future[Samples] | pygame.mixer.Sound
    """The mixer copies the samples, so they are let go once it has them."""
    level: float = 0


class Sound:
    """A second thread synthesises; only the caller's thread touches the mixer."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._updated = clock()
        self._effects_volume = self._ambience_volume = self._music_volume = 1.0
        self._weather: str | None = None
        self._music: str | None = None
        self._rested_at: dict[str, float] = {}
        self._random = random.Random()
        self._synthesiser = ThreadPoolExecutor(1, "sound")
        self._takes: dict[str, Future[list[Samples]]] = {}
        self._loops: dict[str, _Loop] = {}
        self._voices: list[pygame.mixer.Channel] = []
        try:
            pygame.mixer.quit()  # pygame.init() may have opened it in another format
            pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(len(LOOPS) + VOICES)
        self._voices = [pygame.mixer.Channel(len(LOOPS) + voice) for voice in range(VOICES)]

    @property
    def ready(self) -> bool:
        """Whether all that has been asked for so far has been synthesised."""
        jobs = [*self._takes.values(), *(loop.sound for loop in self._loops.values())]
        return all(job.done() for job in jobs if isinstance(job, Future))

    def set_volumes(self, effects: float, ambience: float, music: float) -> None:
        if not all(0 <= volume <= 1 for volume in (effects, ambience, music)):
            raise ValueError(f"volumes run from 0 to 1, not {(effects, ambience, music)}")
        self._effects_volume, self._ambience_volume, self._music_volume = effects, ambience, music

    def set_weather(self, name: str | None) -> None:
        self._weather = name and _known(name, AMBIENCE)

    def set_music(self, name: str | None) -> None:
        self._music = name and _known(name, MUSIC)

    def play(self, name: str) -> None:
        self._start(_known(name, EFFECTS), 0, 1)

    def play_events(self, events: Iterable[Event], world: World) -> None:
        if not self._voices or not self._effects_volume:
            return
        heard = cues(events, world.rules, _listener(world), world.captain.move)
        for cue in sorted(heard, key=lambda cue: (EFFECTS[cue.name].crowd, abs(cue.offset))):
            side = min(max(cue.offset.real / EARSHOT, -1), 1)
            fall = 1 + abs(cue.offset) / EARSHOT if EFFECTS[cue.name].crowd else 1
            self._start(cue.name, side, 1 / fall)

    def update(self) -> None:
        """Call once a frame. The first call starts the synthesis, so start-up never waits."""
        if not self._voices:
            return
        now = self._clock()
        fade, self._updated = min(now - self._updated, 0.1) / FADE_SECONDS, now
        if not self._takes:
            self._takes = {
                name: self._synthesiser.submit(_takes, effect) for name, effect in EFFECTS.items()
            }
        for channel, name in enumerate(LOOPS):
            wanted = name in (self._music, self._weather)
            # The first weather brings the rest, so that none is made in the thick of a match.
            if (wanted or (self._weather and name in AMBIENCE)) and name not in self._loops:
                self._loops[name] = _Loop(self._synthesiser.submit(_loop, name))
            if name in self._loops:
                volume = self._music_volume if name in MUSIC else self._ambience_volume
                _fade(self._loops[name], channel, fade if wanted else -fade, volume)
                if name == "title" and not (wanted or self._loops[name].level):
                    del self._loops[name]  # it is large, and a menu can wait for it

    def close(self) -> None:
        self._synthesiser.shutdown(cancel_futures=True)
        self._voices = []
        pygame.mixer.quit()

    def _start(self, name: str, side: float, gain: float) -> None:
        now, effect = self._clock(), EFFECTS[name]
        takes = self._takes.get(name)
        if takes is None or not takes.done() or now < self._rested_at.get(name, -math.inf):
            return
        # A sound is dropped rather than another cut short, which would click.
        busy = sum(voice.get_busy() for voice in self._voices)
        open_to_it = self._voices[-CROWD_VOICES:] if effect.crowd else self._voices
        voice = next((voice for voice in open_to_it if not voice.get_busy()), None)
        if voice is None:
            return
        self._rested_at[name] = now + effect.rest
        sound = pygame.mixer.Sound(buffer=_stereo(self._random.choice(takes.result())).data)
        # The more that is playing, the softer the newcomer, so that the sum does not clip.
        sound.set_volume(self._effects_volume * gain / math.sqrt(1 + busy / 4))
        voice.play(sound)
        voice.set_volume(min(1, 1 - 0.7 * side), min(1, 1 + 0.7 * side))


def _known(name: str, names: Iterable[str]) -> str:
    if name not in names:
        raise ValueError(f"there is no sound {name!r}; use one of {', '.join(names)}")
    return name


def _listener(world: World) -> complex:
    """The captain, or with no captain the middle of the arena."""
    if world.captain.row >= 0:
        return complex(world.agents.position[world.captain.row])
    return complex(world.arena.width, world.arena.height) / 2


def _fade(loop: _Loop, channel: int, change: float, volume: float) -> None:
    if isinstance(loop.sound, Future):
        if not loop.sound.done():
            return
        loop.sound = pygame.mixer.Sound(buffer=loop.sound.result().data)
    before, loop.level = loop.level, min(max(loop.level + change, 0), 1)
    loop.sound.set_volume(loop.level * volume)
    if loop.level and not before:
        pygame.mixer.Channel(channel).play(loop.sound, loops=-1)
    elif before and not loop.level:
        loop.sound.stop()


def _takes(effect: Effect) -> list[Samples]:
    wave = at_peak(effect.make(), effect.peak)
    return [_samples(repitched(wave, shift)) for shift in ((0,) if effect.tuned else SEMITONES)]


def _loop(name: str) -> Samples:
    # Weather surrounds the listener if each ear hears another part of the loop.
    return _stereo(_samples(LOOPS[name]()), 5 * RATE if name in AMBIENCE else 0)


def _samples(wave: Signal) -> Samples:
    samples = np.empty(len(wave), np.int16)
    np.multiply(wave, 32767, out=samples, casting="unsafe")
    return samples


def _stereo(left: Samples, lag: int = 0) -> Samples:
    return np.column_stack((left, np.roll(left, lag)))
