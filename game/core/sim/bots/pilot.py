"""Puts a bot at the captain's controls."""

from collections.abc import Callable

import numpy as np

from game.core.sim.arrays import NOBODY
from game.core.sim.commands import Command
from game.core.sim.state.world import World
from game.core.sim.view import View, view_of

Bot = Callable[[View], Command]
BotMaker = Callable[[np.random.Generator], Bot]

ASK_TICKS = 6  # ten times a second


class Pilot:
    """Gives a command for every tick. Between the bot's answers, it holds what can be held."""

    def __init__(self, make_bot: BotMaker, seed: int) -> None:
        # Hashed, so that the bot cannot read the match's seed from its generator.
        entropy = np.random.SeedSequence([seed, 1]).generate_state(4)
        self.bot = make_bot(np.random.default_rng(entropy))
        self.held = Command()

    def __call__(self, world: World) -> Command:
        if world.captain.row == NOBODY:
            return Command()
        if world.tick % ASK_TICKS:
            return self.held
        new = self.bot(view_of(world))
        self.held = Command(new.move, new.aim, new.strike, new.block, banner=new.banner)
        return new
