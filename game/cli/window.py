"""The commands that draw: the title screen, `play`, `sandbox` and `screenshot`."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from game import __version__
from game.cli import options, recorded
from game.store.errors import UserError
from game.store.seeds import fresh_seed
from game.ui.install import check_pygame
lazy from game.store.arenas import arena_files
lazy from game.store.bots import BotChoice, check_bot
lazy from game.store.ladder import checked_name
lazy from game.store.outputs import check_outputs, require_suffix
lazy from game.store.rules import load_rules
lazy from game.ui.app import App
lazy from game.ui.overlays import NAMES
lazy from game.ui.photograph import photograph
lazy from game.ui.sandbox import SandboxScene
lazy from game.ui.scenes.match import MatchScene
lazy from game.ui.scenes.resume import offer_or_play
lazy from game.ui.scenes.session import Setup
lazy from game.ui.window import run

SMALLEST_PICTURE, LARGEST_PICTURE = (320, 180), (7680, 4320)
SCREENSHOT_TICKS = 720


def title(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"Shieldfall {__version__}")
        raise typer.Exit
    if not context.invoked_subcommand:
        check_pygame()

        run()


def play(
    seed: options.Seed = None,
    warlord: options.WarlordName = None,
    arena: options.ArenaName = None,
    rules: options.RulesFile = None,
    player: options.Player = None,
    overlay: options.Overlay = None,
) -> None:
    """Go straight into a match."""
    check_pygame()

    run(partial(offer_or_play, setup=_setup(seed, warlord, arena, rules, player, overlay, None)))


def sandbox(
    name: Annotated[
        str | None, typer.Argument(metavar="[EXHIBIT]", help="An exhibit, such as retreat.")
    ] = None,
    ticks: Annotated[int, typer.Option(min=0, help="Play so many at once, and pause.")] = 0,
    seed: options.Seed = None,
    bot: options.BotName = None,
    warlord: options.WarlordName = None,
    arena: options.ArenaName = None,
    rules: options.RulesFile = None,
    overlay: options.Overlay = None,
    exhibit: options.Exhibit = None,
    agents: options.Agents = None,
    paused: Annotated[
        bool, typer.Option("--paused", help="Wait for Space, to predict first.")
    ] = False,
    file: recorded.Open = None,
    at: recorded.At = None,
) -> None:
    """Change anything, rewind, and see why."""
    check_pygame()

    if name:
        options.refuse("The exhibit is named already", exhibit=exhibit)
    check_bot(captain := options.bot(bot))
    if recording := recorded.opened(
        file, at, exhibit=name or exhibit, seed=seed, warlord=warlord, arena=arena, rules=rules,
        agents=agents,
    ):  # fmt: skip
        shown = _overlays(overlay)
        opened = partial(SandboxScene, recording=recording, at=at, overlays=shown, bot=captain)
        run(partial(_fast_forwarded, partial(opened, paused=paused), ticks))
        return
    exhibit = options.exhibit(name or exhibit, agents, bot, arena=arena, warlord=warlord)
    scene = _sandbox(exhibit, agents, seed, warlord, arena, rules, overlay, captain)
    run(partial(_fast_forwarded, partial(scene, paused=paused), ticks))


def _fast_forwarded(make: Callable[[App], SandboxScene], ticks: int, app: App) -> SandboxScene:
    scene = make(app)
    if ticks:
        scene.fast_forward(ticks)
        scene.stage.clock.paused = True
    return scene


def screenshot(
    out: Annotated[Path, typer.Argument(help="The picture to write, such as frame.png.")],
    ticks: options.Ticks = None,
    size: Annotated[str, typer.Option(help="Width and height in pixels.")] = "1280x720",
    seed: options.Seed = None,
    bot: options.BotName = None,
    warlord: options.WarlordName = None,
    arena: options.ArenaName = None,
    rules: options.RulesFile = None,
    player: options.Player = None,
    overlay: options.Overlay = None,
    exhibit: options.Exhibit = None,
    agents: options.Agents = None,
    file: recorded.Open = None,
    at: recorded.At = None,
) -> None:
    """Save the game's own frame, without a window: after 720 ticks, or as a recording has it."""
    check_pygame()

    require_suffix(out, "picture", ".png", ".jpg", ".jpeg", ".bmp")
    check_outputs(out, inputs=[file, rules, *arena_files(options.arena(arena))])
    if recording := recorded.opened(
        file, at, exhibit=exhibit, seed=seed, warlord=warlord, arena=arena, rules=rules,
        agents=agents, player=player, bot=bot,
    ):  # fmt: skip
        opened = partial(SandboxScene, recording=recording, at=at, overlays=_overlays(overlay))
        photograph(opened, ticks or 0, _size(size), out)
        return
    captain = options.bot(bot)
    seed = fresh_seed() if seed is None else seed  # a chosen seed keeps it off the ladder
    scene: Callable[[App], MatchScene | SandboxScene]
    if exhibit := options.exhibit(
        exhibit, agents, bot, arena=arena, warlord=warlord, player=player
    ):
        scene = _sandbox(exhibit, agents, seed, warlord, arena, rules, overlay, captain)
    else:
        warlord = options.warlord(warlord, load_rules(rules))
        setup = _setup(seed, warlord, arena, rules, player, overlay, captain)
        scene = partial(MatchScene, setup=setup)
    photograph(scene, SCREENSHOT_TICKS if ticks is None else ticks, _size(size), out)


def _setup(
    seed: int | None,
    warlord: str | None,
    arena: str | None,
    rules: Path | None,
    player: str | None,
    overlay: str | None,
    bot: BotChoice | None,
) -> Setup:
    return Setup(
        warlord=_warlord(warlord, rules),
        arena=options.arena(arena),
        seed=seed,
        rules=rules,
        player=None if player is None else checked_name(player),
        overlays=_overlays(overlay) or (),
        bot=bot,
    )


def _sandbox(
    exhibit: str | None,
    agents: int | None,
    seed: int | None,
    warlord: str | None,
    arena: str | None,
    rules: Path | None,
    overlay: str | None,
    bot: BotChoice,
) -> partial[SandboxScene]:
    return partial(
        SandboxScene,
        exhibit=exhibit,
        seed=seed,
        agents=agents,
        rules=rules,
        arena=arena,
        warlord=_warlord(warlord, rules),
        overlays=_overlays(overlay),
        bot=bot,
    )


def _warlord(typed: str | None, rules: Path | None) -> str | None:

    loaded = load_rules(rules)
    return None if typed is None else options.warlord(typed, loaded)


def _overlays(typed: str | None) -> tuple[str, ...] | None:

    if typed is None:
        return None
    return tuple(options.one_of("--overlay", name, NAMES) for name in typed.split(",") if name)


def _size(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", typed)
    width, height = map(int, found.groups()) if found else (0, 0)
    (least_width, least_height), (most_width, most_height) = SMALLEST_PICTURE, LARGEST_PICTURE
    if not (least_width <= width <= most_width and least_height <= height <= most_height):
        raise UserError(
            f"--size is {typed!r}. Write it as 1280x720, from {least_width}x{least_height} "
            f"to {most_width}x{most_height}."
        )
    return width, height
