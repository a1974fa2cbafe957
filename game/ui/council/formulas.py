"""The curve or table that a card changes, worked out without the card and with it."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import numpy as np

from game.core.mechanics.chance import Dice, Wave
from game.core.mechanics.morale import faded
from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS
from game.core.rules.kinds import BLOWS
from game.core.sim.arrays import Floats
from game.core.sim.state.world import new_gear
from game.core.sim.view import View
from game.ui.council.charts import Bands, Bars, Chart, Curves
from game.ui.graphics.words import counted, short, spaced, spoken
from game.ui.overlays.parts.card_edits import Change

MOST_BARS = 6
_COMPANY = 3  # guards, in the example of a company
_MOST_DAYS, _SAMPLE = 10, 5000


class Case(NamedTuple):
    view: View
    before: Rules
    after: Rules

    def both[T](self, work: Callable[[Rules], T]) -> tuple[T, T]:
        return work(self.before), work(self.after)


def chart_of(case: Case, edits: Sequence[list[Change]]) -> Chart:
    """The formula of the first edit that has one drawn for it, or else the numbers themselves."""
    for first, *_ in edits:
        for patterns, make in _FORMULAS:
            if any(fnmatchcase(first.rule.key, pattern) for pattern in patterns):
                return make(case, first.parts)
    return _numbers(edits)


def _numbers(edits: Sequence[list[Change]]) -> Chart:
    wildcard = len(edits[0]) > 1
    changes = (edits[0] if wildcard else [each[0] for each in edits])[:MOST_BARS]
    # Each goes by the last part of its key that tells it from the others.
    columns = list(zip(*(each.parts[::-1] for each in changes), strict=False))
    names = next((column for column in columns if len(set(column)) == len(changes)), columns[0])
    values = [each.rule.value for each in changes], [each.after for each in changes]
    title = spoken(changes[0].subject) if len(changes) == 1 else "Before and after"
    if wildcard:
        title = changes[0].rule.description
    return Bars(title, [*map(spaced, names)], values, one_scale=wildcard)


def _retreat(case: Case, key: list[str]) -> Chart:
    ratio = np.linspace(0, case.before.morale.max_ratio / 2, 41)
    chances = case.both(lambda rules: rules.morale.chance(key[2], ratio))
    return Curves("Chance to flee, by their odds", ratio, chances, "{}:1", shares=True)


def _outnumbered(case: Case, key: list[str]) -> Chart:
    """Raiders in the field, against the captain alone or a small company alone."""
    company, raiders = key[0] == "company", np.linspace(1, 9, 33)
    kind = case.before.raiders(case.view.warlord)[0]

    def chances(rules: Rules) -> Floats:
        ours = rules.kinds[next(iter(rules.roster.guards)) if company else rules.roster.captain]
        worth = rules.company.worth * rules.weather.sky(case.view.weather).company_worth
        each = rules.kinds[kind].strength / (ours.strength * (worth if company else 1) or 1)
        heads = raiders / (_COMPANY if company else 1)
        return rules.morale.chance("field", heads * each**rules.morale.strength_power)

    title = f"Chance that {spaced(kind)}s flee {f'{_COMPANY} guards' if company else 'you'}"
    return Curves(title, raiders, case.both(chances), "{} of them", shares=True)


def _dread(case: Case, key: list[str]) -> Chart:
    cause = key[-1] if "frights" in key else "fall"

    def half_life(rules: Rules) -> float:
        return rules.morale.dread.half_life * rules.weather.sky(case.view.weather).dread_lasts

    def left(rules: Rules) -> Floats:
        fright = getattr(rules.morale.dread.frights, cause)
        return np.array([faded(fright, each, half_life(rules)) for each in seconds])

    seconds = np.linspace(0, 2 * np.ceil(max(case.both(half_life))), 31)
    return Curves(f"Dread after a {cause}, today", seconds, case.both(left), "{} s")


def _hits(case: Case, key: list[str]) -> Chart:
    """For the shield in hand, if the card touches it."""
    held, kinds = case.view.shield, case.before.raiders(case.view.warlord)[-MOST_BARS:]
    touched = [name for name, was in case.before.shields.items() if was != case.after.shields[name]]
    liked = (held.name if held else "", case.before.captain.shield, *touched)
    name = next((each for each in liked if each in touched), key[1])

    def hits(rules: Rules) -> list[float]:
        gear = new_gear(rules, name)
        return [gear.hits_left(rules.kinds[kind].attack, rules.combat) for kind in kinds]

    return Bars(f"{spoken(name)}: hits until it breaks", [*map(spaced, kinds)], case.both(hits))


def _pulls(case: Case, key: list[str]) -> Chart:
    old, new = case.both(lambda rules: rules.landscapes[key[1]].pulls)
    names = sorted(old, key=lambda name: (old[name] == new[name], -abs(old[name])))[:4]
    weights = [old[name] for name in names], [new[name] for name in names]
    return Bars(f"What draws a {spaced(key[1])}", [*map(spaced, names)], weights)


def _forecast(case: Case, key: list[str]) -> Chart:
    days = min(max(case.before.match.days - case.view.day, 1), _MOST_DAYS)
    shares = case.both(lambda rules: case.view.outlook(rules, days).mean(axis=0).tolist())
    return Bars(f"Share of the next {counted(days, 'day')}", WEATHERS, shares, "{:.0%}".format)


def _bands(case: Case, key: list[str]) -> Chart:
    def shares(rules: Rules) -> list[float]:
        wave = Wave(rules.criticals.edges, rules.criticals.step, np.random.default_rng(0))
        bands = [wave.advance() for _ in range(_SAMPLE)]
        return [bands.count(band) / _SAMPLE for band in range(len(BLOWS))]

    edges = case.both(lambda rules: rules.criticals.edges)
    return Bands("The wave's bands, and share of blows", edges, case.both(shares))


def _sword(rules: Rules) -> Dice:
    return Dice.parse(rules.kinds[rules.roster.captain].damage)


def _blows(case: Case, key: list[str]) -> Chart:
    def means(rules: Rules) -> list[float]:
        roll, wave = _sword(rules).mean + rules.captain.bonus, rules.criticals
        return [roll * wave.glancing, roll, roll * wave.critical]

    return Bars("Mean damage of a blow", BLOWS, case.both(means), lambda x: short(round(x, 1)))


def _rolls(case: Case, key: list[str]) -> Chart:
    dice, bonuses = _sword(case.before), case.both(lambda rules: rules.captain.bonus)
    first, last = dice.lowest + min(bonuses) - 1, dice.highest + max(bonuses) + 1
    totals, chances = np.arange(first, last + 1 + (last - first) % 2), dice.distribution()

    def spread(rules: Rules) -> Floats:
        return np.array([chances.get(total - rules.captain.bonus, 0) for total in totals.tolist()])

    title = f"Chance of each roll of {dice}"
    return Curves(title, totals.astype(float), case.both(spread), "{} hp", shares=True)


_FORMULAS: tuple[tuple[tuple[str, ...], Callable[[Case, list[str]], Chart]], ...] = (
    (("morale.zones.*",), _retreat),
    (("kinds.captain.strength", "company.worth"), _outnumbered),
    (("morale.dread.half_life", "morale.dread.frights.*"), _dread),
    (("shields.*.durability", "shields.*.guard"), _hits),
    (("landscapes.*.pulls.*",), _pulls),
    (("weather.push_*", "weather.*.band"), _forecast),
    (("criticals.*_band",), _bands),
    (("criticals.glancing", "criticals.critical"), _blows),
    (("captain.bonus",), _rolls),
)
