"""Matches of a few seconds, so that tests can play many."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from game.lab.runner import Fixture, play
from game.store.arenas import load_arena
from game.store.bots import BotFile, process
from game.store.rules import load_rules, with_changes
from tests.store.arenas.maps import essentials, write

SHORT = {"match.days": 1, "match.last_day_seconds": 2, "raids.warning": 0, "influence.cell": 64}


def write_open_map(folder):
    return write(Path(folder) / "open.tmj", essentials())


def short_fixtures(count):
    with TemporaryDirectory() as folder:
        arena = load_arena(write_open_map(folder))
    rules = with_changes(load_rules(), SHORT)
    return [Fixture(rules, arena, "grub", "novice", seed) for seed in range(count)]


def play_impatiently(fixture):
    """For a worker to run in place of `play`, so that a bot that hangs is soon stopped."""
    process.CALL_SECONDS = 0.5
    return play(fixture)


def untimed(reports):
    return [replace(report, step_seconds=0) for report in reports]


def bot_that(does, name="bot"):
    """A bot file whose line 6, in `__call__`, is given."""
    source = f"""\
import os, random, sys, time, numpy as np
from game.core.sim.commands import Command
class Bot:
    def __init__(self, rng): self.rng = rng
    def __call__(self, view):
        {does}
        return Command()
"""
    return BotFile(name, f"{name}.py", source)
