"""Matches of a few seconds, so that tests can play many."""

from dataclasses import replace

from game.lab.runner import Fixture
from game.store.arenas import load_arena
from game.store.rules import load_rules, with_changes

SHORT = {"match.days": 1, "match.last_day_seconds": 2, "raids.warning": 0}


def short_fixtures(count):
    rules = with_changes(load_rules(), SHORT)
    return [Fixture(rules, load_arena(), "grub", "novice", seed) for seed in range(count)]


def untimed(reports):
    return [replace(report, step_seconds=0) for report in reports]
