"""Draws every picture in docs/pictures from the game's own frames.

python -m docs.generate_pictures [NAME...]

Moments are found from what happens in seeded matches, so the pictures follow the rules.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from game.core.sim.bots import BOTS
from game.core.sim.clock import ticks
from game.core.sim.commands import Cue
from game.core.sim.events import Happening
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.store.arenas import load_arena
from game.store.rules import load_rules
from game.store.settings import SettingsFile
from game.ui.app import App
from game.ui.hud import strip
from game.ui.sandbox import SandboxScene
from game.ui.scenes.ladder import LadderScene
from game.ui.scenes.match import MatchScene, Setup
from tests.store.ladder.household import fill

FOLDER = Path(__file__).with_name("pictures")
SIZE = (1280, 720)
FOLD_HANDLE = 14  # pixels at the left of the sandbox's field
SEED, WARLORD, BOT = 3, "korg", "veteran"
LONGEST_WAIT = 90

FILM_SIZE, FILM_ZOOM = (960, 540), 2.2
FILM_SECONDS, FRAME_SECONDS = 6.4, 0.04
UNNOTICED = 10  # of 255: a pixel that changes by less is left as it was, which a GIF stores free
NEAR = 300  # of the captain, in world units
THRILLS = {
    Happening.ROUT: 12,
    Happening.SHIELD_BROKEN: 4,
    Happening.BLOCK: 3,
    Happening.PARRY: 1,
    Happening.RETREAT: 2,
    Happening.KILL: 1,
    Happening.CRITICAL: 1,
}


def new_app(size: tuple[int, int] = SIZE) -> App:
    return App(pygame.Surface(size), SettingsFile(on_disk=False))


def frame(app: App) -> Image.Image:
    app.frame(0)
    return Image.frombytes("RGB", app.surface.size, pygame.image.tobytes(app.surface, "RGB"))


@cache
def best_fight() -> tuple[int, complex]:
    """The first tick and the place of the most thrilling few seconds round the captain."""
    world, bot = new_match(load_rules(), load_arena(), SEED, WARLORD), BOTS[BOT](SEED)
    thrills, places = [], []
    while not world.result:
        places.append(here := world.agents.position[world.captain.row])
        events = step(world, bot(world))
        thrills.append(sum(THRILLS.get(e.what, 0) * sum(abs(e.at - here) < NEAR) for e in events))
    # The middle counts most, so that the film has a beginning and an end.
    length = ticks(FILM_SECONDS)
    start = int(np.correlate(thrills, np.hanning(length) ** 0.5).argmax())
    span = slice(start, start + length)
    return start, complex(np.average(places[span], weights=thrills[span]))


def match_at(tick: int, *overlays: str, size: tuple[int, int] = SIZE) -> MatchScene:
    app = new_app(size)
    app.push(scene := MatchScene(app, Setup(WARLORD, seed=SEED, overlays=overlays, bot=BOT)))
    scene.fast_forward(tick)
    return scene


def film() -> Iterator[Image.Image]:
    start, place = best_fight()
    scene = match_at(start, size=FILM_SIZE)
    scene.stage.clock.paused = False
    scene.stage.camera.magnification = FILM_ZOOM
    scene.app.change_settings(reduced_shake=True, reduced_flashing=True)  # they swell a GIF
    for _ in range(round(FILM_SECONDS / FRAME_SECONDS)):
        scene.update(FRAME_SECONDS)
        scene.stage.camera.follow(place)
        yield frame(scene.app)


def playing() -> Image.Image:
    return frame(match_at(best_fight()[0] + ticks(FILM_SECONDS / 3)).app)


def rating() -> Image.Image:
    return frame(match_at(ticks(9), "rating").app)


def play(scene: SandboxScene, until: float | Happening) -> None:
    """For so many seconds, or until something first happens."""
    if not isinstance(until, Happening):
        scene.fast_forward(ticks(until))
        return
    while not scene.session.world.tally[until]:
        if scene.session.world.tick > ticks(LONGEST_WAIT):
            raise RuntimeError(f"no {until} in {LONGEST_WAIT} seconds; choose another seed")
        scene.fast_forward(1)


def exhibit(name: str, until: float | Happening, *cues: Cue, overlay: str = "") -> Image.Image:
    """The exhibit's field and overlay, without the sandbox's controls."""
    app = new_app()
    app.push(scene := SandboxScene(app, name, seed=SEED, overlays=(overlay,) if overlay else None))
    scene.panel_shown = scene.has_tools = False
    for cue in cues:
        if not scene.session.edit(cue):
            raise RuntimeError(scene.session.news)
    play(scene, until)
    return frame(app).crop((FOLD_HANDLE, strip.HEIGHT, SIZE[0], scene.stage.field.bottom))


def sandbox() -> Image.Image:
    """A rule's curve beside the fight that it governs, as the first monster runs."""
    app = new_app()
    app.push(scene := SandboxScene(app, seed=SEED, warlord=WARLORD, overlays=("morale",)))
    play(scene, Happening.RETREAT)
    world = scene.session.world
    scene.rules_tab.search("braver in the forest")
    scene.stage.camera.magnification = 2.6
    scene.stage.camera.follow(world.agents.position[world.captain.row])
    frame(app)  # a scrolling panel learns its height from the frame before
    return frame(app)


def ladder() -> Image.Image:
    app = new_app()
    fill(app.ladder, ["Captain", "Second profile", "Third profile"], 90)
    app.push(LadderScene(app))
    return frame(app)


STILLS: dict[str, Callable[[], Image.Image]] = {
    "playing": playing,
    "sandbox": sandbox,
    "retreat": lambda: exhibit("retreat", 4.5),
    "utility": lambda: exhibit("patrol", Happening.WINDUP, Cue("raid"), overlay="utility"),
    "influence": lambda: exhibit("patrol", Happening.CRY, Cue("raid")),
    "shield": lambda: exhibit("shield", Happening.BLOCK, Cue("attacker", "chief")),
    "chance": lambda: exhibit("chance", 20, Cue("roll"), Cue("draw"), Cue("draw"), Cue("draw")),
    "weather": lambda: exhibit("weather", 2, Cue("skip")),
    "paths": lambda: exhibit("paths", 2.5),
    "search": lambda: exhibit("warlord", 4.5),
    "rating": rating,
    "ladder": ladder,
}


def save_still(name: str) -> Path:
    STILLS[name]().quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(
        path := FOLDER / f"{name}.png", optimize=True
    )
    return path


def save_film() -> Path:
    frames = [np.asarray(each) for each in film()]
    samples = Image.fromarray(np.vstack(frames[::10])[::3, ::3])
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    shown, indexed = frames[0].astype(np.int16), []
    for pixels in frames:
        changed = abs(pixels - shown).max(axis=2) >= UNNOTICED
        shown[changed] = pixels[changed]
        picture = Image.fromarray(shown.astype(np.uint8))
        indexed.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
    path = FOLDER / "match.gif"
    indexed[0].save(
        path, save_all=True, append_images=indexed[1:], duration=1000 * FRAME_SECONDS, loop=0
    )
    return path


def main(names: list[str]) -> None:
    known = ["match", *STILLS]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no picture {unknown.pop()!r}; use any of {', '.join(known)}.")
    FOLDER.mkdir(exist_ok=True)
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")
    pygame.display.init()
    for name in names or known:
        with tempfile.TemporaryDirectory() as home:
            os.environ["SHIELDFALL_HOME"] = home
            path = save_film() if name == "match" else save_still(name)
        print(f"{path.name}: {path.stat().st_size / 1000:,.0f} kB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
