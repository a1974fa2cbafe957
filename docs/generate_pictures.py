"""Draws every picture in docs/pictures from the game's own frames.

python -m docs.generate_pictures [NAME...]

Moments are found from what happens in seeded matches, so the pictures follow the rules.
"""

import math
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.clock import ticks
from game.core.sim.commands import Cue
from game.core.sim.events import Happening
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.core.sim.view import view_of
from game.store.arenas import load_arena
from game.store.rules import load_rules
from game.store.settings import SettingsFile
from game.ui.app import App
from game.ui.council.scene import CouncilScene
from game.ui.hud import strip
from game.ui.sandbox import SandboxScene
from game.ui.scenes.ladder import LadderScene
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from tests.store.ladder.household import fill

FOLDER = Path(__file__).with_name("pictures")
SIZE = (1280, 720)
FOLD_HANDLE = 14  # pixels at the left of the sandbox's field
SEED, WARLORD, BOT = 3, "vex", "veteran"
LONGEST_WAIT = 90

FILM_SEEDS, FILM_SIZE, FILM_ZOOM = range(1, 7), (960, 540), 2.0
FILM_SECONDS, FRAME_SECONDS, OFFER_SECONDS = 6.0, 0.05, 2.5
FILM_BYTES, AFTER_ROUT = 2_900_000, 2.0
UNNOTICED = (10, 14, 20)  # of 255; each is tried until the film is small enough
NEAR = 220  # of the middle of the film, in world units
THRILLS = {
    Happening.SHIELDFALL: 8,
    Happening.MOVE_HIT: 2,
    Happening.BLOCK: 2,
    Happening.PARRY: 1,
    Happening.RETREAT: 4,
    Happening.KILL: 1,
    Happening.CRITICAL: 1,
}


def new_app(size: tuple[int, int] = SIZE) -> App:
    return App(pygame.Surface(size), SettingsFile(on_disk=False))


def frame(app: App) -> Image.Image:
    app.frame(0)
    return Image.frombytes("RGB", app.surface.size, pygame.image.tobytes(app.surface, "RGB"))


class Fight(NamedTuple):
    thrill: float
    seed: int
    start: int
    breaking: int
    """The tick at which the warband begins to break."""
    place: complex


def fights(seed: int) -> Iterator[Fight]:
    """Each rout that follows a shield's move or a shieldfall, with a company in shot."""
    world, bot = new_match(load_rules(), load_arena(), seed, WARLORD), Pilot(BOTS[BOT], seed)
    events, places, companies, company = [], [], [], complex(math.inf)
    # Later than this, the strip has no two days to forecast.
    while not world.result and world.day < world.rules.match.days - 1:
        places.append(world.agents.position[world.captain.row])
        events.append(step(world, bot(world)))
        if world.tick % ticks(0.5) == 1:
            view = view_of(world)
            dry = view.weather not in ("rainy", "stormy")  # rain makes a film too large
            formed = view.banner is not None and view.company > 1
            company = view.banner if dry and formed else math.inf
        companies.append(company)
    length, lead = ticks(FILM_SECONDS), ticks(FILM_SECONDS - AFTER_ROUT)

    def when(*happenings: Happening) -> list[int]:
        return [tick for tick, each in enumerate(events) if any(x.what in happenings for x in each)]

    pulled = when(Happening.SHIELD_MOVE, Happening.SHIELDFALL)
    for rout in when(Happening.ROUT):
        start, middle = rout - lead, places[rout]
        span, seen = slice(start, start + length), Counter[Happening]()
        if start < 0 or not any(start + ticks(0.5) < tick < rout for tick in pulled):
            continue
        # Only what is in shot counts, and a little of everything beats much of one thing.
        for event in chain.from_iterable(events[span]):
            seen[event.what] += np.count_nonzero(abs(event.at - middle) < NEAR)
        in_shot = [np.mean(abs(np.array(x[span]) - middle) < NEAR) for x in (places, companies)]
        variety = sum(worth * math.sqrt(seen[what]) for what, worth in THRILLS.items())
        if seen[Happening.ROUT] and min(in_shot) > 0.5:
            breaking = max((x for x in when(Happening.BREAKING) if start < x <= rout), default=rout)
            yield Fight(float(math.prod(in_shot)) * variety, seed, start, breaking, middle)


@cache
def best_fight() -> Fight:
    if found := [fight for seed in FILM_SEEDS for fight in fights(seed)]:
        return max(found, key=lambda fight: fight.thrill)
    raise RuntimeError("no rout showed every lever; choose other seeds")


def match_at(
    tick: int, *overlays: str, seed: int = SEED, size: tuple[int, int] = SIZE, foe: str = WARLORD
) -> MatchScene:
    app = new_app(size)
    app.push(scene := MatchScene(app, Setup(foe, seed=seed, overlays=overlays, bot=BOT)))
    scene.fast_forward(tick)
    return scene


def next_offer(match: MatchScene) -> Image.Image:
    """Plays on until the council has an offer, and opens it before the bot can choose."""
    app = match.app
    while not match.world.council.offers:
        if match.world.result:
            raise RuntimeError("the match ended with no further offer; choose another seed")
        match.fast_forward(1)
    app.frame(0)
    app.push(CouncilScene(app, match.stage, may_choose=True))
    app.frame(1)
    return frame(app)


def film() -> Iterator[Image.Image]:
    """The fight, and then one frame of the offer that follows it."""
    fight = best_fight()
    scene = match_at(fight.start, seed=fight.seed, size=FILM_SIZE)
    scene.stage.clock.paused = False
    scene.stage.camera.magnification = FILM_ZOOM
    scene.app.change_settings(reduced_shake=True, reduced_flashing=True)  # they swell a GIF
    for _ in range(round(FILM_SECONDS / FRAME_SECONDS)):
        scene.update(FRAME_SECONDS)
        scene.stage.camera.follow(fight.place)
        yield frame(scene.app)
    yield next_offer(scene)


def playing() -> Image.Image:
    fight = best_fight()
    return frame(match_at(fight.breaking + ticks(0.4), seed=fight.seed).app)


def rating() -> Image.Image:
    return frame(match_at(ticks(9), "rating", foe="snag").app)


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
    scene.panel.shown = scene.has_tools = False
    for cue in cues:
        if not scene.session.edit(cue):
            raise RuntimeError(scene.session.news)
    play(scene, until)
    left = 0 if name == "warlord" else FOLD_HANDLE  # its tree's labels stand at the edge
    return frame(app).crop((left, strip.HEIGHT, SIZE[0], scene.stage.field.bottom))


def sandbox() -> Image.Image:
    """A rule's curve beside the fight that it governs, as the first monster runs."""
    app = new_app()
    app.push(scene := SandboxScene(app, seed=SEED, warlord=WARLORD, overlays=("morale",)))
    play(scene, Happening.RETREAT)
    world = scene.session.world
    scene.panel.rules_tab.search("braver in the forest")
    scene.stage.camera.magnification = 2.6
    scene.stage.camera.follow(world.agents.position[world.captain.row])
    frame(app)  # a scrolling panel learns its height from the frame before
    return frame(app)


def ladder() -> Image.Image:
    app = new_app()
    fill(app.ladder, ["Captain", "Second profile", "Third profile"], 90, strength=1600)
    app.push(LadderScene(app, MatchScene))
    return frame(app)


def council() -> Image.Image:
    fight = best_fight()
    return next_offer(match_at(fight.start, seed=fight.seed))


STILLS: dict[str, Callable[[], Image.Image]] = {
    "playing": playing,
    "council": council,
    "sandbox": sandbox,
    "retreat": lambda: exhibit("retreat", 4.5),
    "utility": lambda: exhibit("patrol", Happening.WINDUP, Cue("raid"), overlay="utility"),
    "influence": lambda: exhibit("patrol", Happening.CRY, Cue("raid")),
    "shield": lambda: exhibit("shield", 5, Cue("attacker", "chief")),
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
    *fight, offer = film()
    frames, path = [np.asarray(each) for each in fight], FOLDER / "match.gif"
    offer = offer.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    durations = [1000 * FRAME_SECONDS] * len(frames) + [1000 * OFFER_SECONDS]
    samples = Image.fromarray(np.vstack(frames[::10])[::3, ::3])
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    for unnoticed in UNNOTICED:
        first, *rest = (
            each.quantize(palette=palette, dither=Image.Dither.NONE)
            for each in steadied(frames, unnoticed)
        )
        first.save(path, save_all=True, append_images=[*rest, offer], duration=durations, loop=0)
        if path.stat().st_size <= FILM_BYTES:
            return path
    raise RuntimeError(f"{path.name} is over {FILM_BYTES:,} bytes; shorten the film")


def steadied(frames: list[NDArray[np.uint8]], unnoticed: int) -> Iterator[Image.Image]:
    """A pixel that has changed by less than so much stays as it was, which costs a GIF nothing."""
    shown = frames[0].astype(np.int16)
    for pixels in frames:
        red, green, blue = np.moveaxis(abs(pixels - shown) >= unnoticed, 2, 0)
        changed = red | green | blue
        shown[changed] = pixels[changed]
        yield Image.fromarray(shown.astype(np.uint8))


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
