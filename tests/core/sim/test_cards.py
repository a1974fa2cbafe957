"""Every edit of every card changes play, the way that its face says.

Each rule that a card edits has a probe: a scene that gives a number which rises with the rule.
"""

from fnmatch import fnmatch
from functools import partial

import numpy as np
import pytest

from game.core.rules.campaign import WEATHERS
from game.core.rules.changes import edited_values
from game.core.rules.council import BARE
from game.core.rules.tables import as_table
from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.match import new_match
from game.core.sim.state.world import new_gear
from game.core.sim.step import step
from game.core.sim.systems.spawning import huddle, spawn
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import (
    HAMLET,
    IDLE,
    NEUTRAL_MORALE,
    NO_RETREAT,
    SHORT_DAYS,
    frozen,
    only,
    play,
    scene,
    until,
)

RULES = load_rules()
HERE = 400 + 300j
STRIKE, BLOCK = Command(aim=1, strike=True), Command(aim=1, block=True)
STILL = NO_RETREAT | frozen("goblin") | {"combat.knockback": 0, "kinds.goblin.weight": 100}
DUMMY = STILL | {"kinds.goblin.health": 2000}
FLURRY = {"kinds.goblin.windup": 0.05, "kinds.goblin.recovery": 0.05, "kinds.goblin.health": 2000}
FLURRY |= NO_RETREAT | {"combat.knockback": 0, "captain.parry_window": 0}
PROBES = {}


def probe(*patterns):
    return lambda measure: PROBES.update(dict.fromkeys(patterns, measure))


def dealt(card, keep, changes=None, captain=HERE, arena=None, **parts):
    """A scene that meets the card's condition, in which the captain keeps it or does not."""
    changes = (changes or {}) | {"council.cards.trial": card}
    if arena:
        world = new_match(with_changes(RULES, changes), arena, 1)
    else:
        world = scene(changes, **parts)
        spawn(world, "captain", captain)
    for need in card["when"][:1]:
        if need in WEATHERS:
            world.forced_weather = need
        else:
            world.captain.gear = None if need == BARE else new_gear(world.rules, need)
    world.council.offers.append(("trial",))
    step(world, Command(choose=0 if keep else None))
    return world


def total(events, what):
    return sum(event.amount.sum() for event in only(events, what))


def set_blow(world, band):
    wave = world.criticals.wave
    wave.value = (wave.edges[band] + wave.edges[band + 1]) / 2


def weather_in(key):
    return next((part for part in key if part in WEATHERS), "cloudy")


@probe("morale.zones.*.k", "morale.zones.*.max_chance")
def retreats(make, key):
    changes = NEUTRAL_MORALE | frozen("goblin", "guard") | {"morale.radius": 400}
    world = make(changes, zone=key[2])
    spawn(world, "goblin", huddle(HERE, 60))
    spawn(world, "guard", huddle(HERE, 120))
    return len(until(world, Happening.RETREAT).ids) * (-1 if key[-1] == "k" else 1)


@probe("kinds.captain.strength", "company.worth", "weather.*.company_worth")
def odds_against(make, key):
    world = make(STILL | frozen("guard"), weather=weather_in(key))
    spawn(world, "goblin", HERE + 60)
    spawn(world, "guard", HERE - 40)
    play(world, 0.3, Command(banner_at=HERE))
    return -world.trace.morale.ratio[0]


@probe("morale.dread.half_life", "weather.*.dread_lasts")
def dread_left(make, key):
    world = make(STILL, weather=weather_in(key))
    row = spawn(world, "goblin", HERE + 60, dread=1)
    play(world, 0.5)
    return world.agents.dread[row].item()


@probe("morale.dread.scale")
def odds_under_dread(make, key):
    world = make(STILL)
    spawn(world, "goblin", HERE + 60, dread=1)
    play(world, 0.3)
    return -world.trace.morale.ratio[0]


@probe("morale.dread.frights.fall", "morale.dread.frights.critical", "morale.dread.frights.dash")
def dread_of_a_witness(make, key):
    world = make(STILL | {"kinds.goblin.health": 1})
    _, witness = spawn(world, "goblin", [HERE + 40, HERE + 100j])
    set_blow(world, 2)
    play(world, 0.5, Command(aim=1, strike=True, dash=key[-1] == "dash"))
    return world.agents.dread[world.agents.row_of(witness)]


@probe("kinds.captain.health", "kinds.guard.health")
def blows_survived(make, key):
    changes = FLURRY | frozen("guard") | {"kinds.goblin.damage": "1d2+2"}
    world = make(changes, captain=HERE if key[1] == "captain" else 20 + 20j)
    if key[1] != "captain":
        spawn(world, key[1], HERE)
    spawn(world, "goblin", HERE + 30)
    until(world, Happening.DEATH)
    return world.tally[Happening.HIT]


@probe("kinds.captain.speed", "kinds.guard.speed", "kinds.villager.speed", "company.pace")
def top_speed(make, key):
    """A guard makes for the goblin, and a villager runs from it."""
    world, kind = make(STILL, captain=100 + 100j), "guard" if key[0] == "company" else key[1]
    spawn(world, "goblin", HERE + 110)
    row = world.captain.row if kind == "captain" else spawn(world, kind, HERE)[0]
    play(world, 0.3)  # speeds are set at each thought
    fastest = 0
    for _ in range(50):
        before = world.agents.position[row]
        step(world, Command(move=1, banner_at=HERE + 200))
        fastest = max(fastest, abs(world.agents.position[row] - before))
    return fastest


@probe("kinds.villager.sight")
def villagers_alarmed(make, key):
    world = make(STILL | {"kinds.villager.speed": 0}, size=(1000, 600))
    spawn(world, "goblin", 100 + 100j)
    spawn(world, "villager", 100 + 100j + np.arange(40, 520, 25))
    play(world, 0.4)
    return np.count_nonzero(world.agents.noticed[world.living("villager")] >= 0)


@probe("kinds.captain.recovery")
def swings(make, key):
    return -len(only(play(make(), 4, STRIKE), Happening.SWING))


@probe("captain.bonus", "criticals.glancing", "criticals.critical")
def harm_of_a_blow(make, key):
    world = make(DUMMY | {"kinds.captain.damage": "1d2+30"})
    spawn(world, "goblin", HERE + 40)
    set_blow(world, ["glancing", "bonus", "critical"].index(key[-1]))
    return until(world, Happening.HIT, STRIKE).amount.sum()


@probe("criticals.*_band")
def share_of_blows(make, key):
    quick = {"kinds.captain.windup": 0.05, "kinds.captain.recovery": 0.05}
    world = make(DUMMY | quick | {"kinds.captain.damage": "1d2"})
    spawn(world, "goblin", HERE + 40)
    play(world, 12, STRIKE)
    glancing, critical = world.tally[Happening.GLANCE], world.tally[Happening.CRITICAL]
    solid = world.tally[Happening.HIT] - glancing - critical
    return {"glancing_band": glancing, "solid_band": solid, "critical_band": critical}[key[-1]]


@probe("criticals.whirl")
def hit_by_a_critical(make, key):
    world = make(DUMMY)
    spawn(world, "goblin", [HERE + 40, HERE - 40])
    set_blow(world, 2)
    return len(until(world, Happening.HIT, STRIKE).ids)


@probe("company.might")
def harm_of_a_guard(make, key):
    world = make(DUMMY | {"kinds.guard.damage": "1d2+30"}, captain=20 + 20j)
    spawn(world, "goblin", HERE + 30)
    spawn(world, "guard", HERE)
    return until(world, Happening.HIT, Command(banner_at=HERE)).amount.sum()


@probe("company.healing")
def health_under_the_banner(make, key):
    world = make(frozen("guard"))
    spawn(world, "guard", HERE + 40)
    world.agents.health[:] = 1
    play(world, 1, Command(banner_at=HERE))
    return world.agents.health.min()


@probe("match.guards")
def guards_after_some_dawns(make, key):
    changes = SHORT_DAYS | {"match.guards": 0}
    world = make(changes, arena=HAMLET)
    play(world, 4.1)
    return world.count("guard")


@probe("landscapes.guard.pulls.*")
def nearness_to_the_pull(make, key):
    """The banner stands on one side of the guards, and what else draws them on the other."""
    weak = {"landscapes.guard.pulls": {"banner": 0.3, "guards": 0}, "kinds.villager.speed": 0}
    world = make(weak, captain=20 + 20j, gate=(200, 300) if key[-1] == "castle" else None)
    if key[-1] != "castle":
        spawn(world, "villager", huddle(200 + 300j, 6))
    rows = spawn(world, "guard", huddle(HERE - 50, 12))
    play(world, 3, Command(banner_at=HERE + 100))
    return -world.agents.position[rows].real.mean()


@probe("shields.*.durability", "shields.*.guard")
def blows_stopped(make, key):
    world = make(FLURRY | {"captain.shield": key[1], "kinds.goblin.attack": 40})
    spawn(world, "goblin", HERE + 30)
    until(world, Happening.SHIELD_BROKEN, BLOCK)
    return world.tally[Happening.BLOCK]


@probe("shields.*.price")
def spent_on_a_move(make, key):
    world = make({"captain.shield": key[1]})
    return until(world, Happening.SHIELD_MOVE, Command(use_shield=True)).amount.sum()


@probe("moves.rest")
def wait_between_moves(make, key):
    world = make({"captain.shield": "pot_lid", "shields.pot_lid": {"move": "clang", "price": 1}})
    while world.tally[Happening.SHIELD_MOVE] < 2 and world.tick < 1000:
        step(world, Command(use_shield=world.tick % 2))
    return world.tick


@probe("captain.parry_mends")
def shield_after_a_parry(make, key):
    world = make(FLURRY | {"captain.parry_window": 1})
    spawn(world, "goblin", HERE + 30)
    until(world, Happening.PARRY, BLOCK)
    return world.captain.gear.shield.durability


@probe("captain.parry_window")
def parries_of_an_early_block(make, key):
    world = make(NO_RETREAT | {"kinds.goblin.windup": 0.3})
    spawn(world, "goblin", HERE + 30)
    until(world, Happening.WINDUP)
    until(world, Happening.BLOCK, BLOCK)
    return world.tally[Happening.PARRY]


@probe("moves.shieldfall.damage", "moves.shieldfall.reach")
def shieldfall(make, key):
    world = make(FLURRY | frozen("wolf") | {"kinds.goblin.attack": 200})
    spawn(world, "goblin", HERE + 30)
    spawn(world, "wolf", HERE - np.arange(40, 390, 25))
    events = play(world, 1, BLOCK)
    if key[-1] == "reach":
        return len(only(events, Happening.MOVE_HIT)[0].ids)
    return total(events, Happening.HIT)


@probe("weather.*.lightning")
def haste_of_a_bolt(make, key):
    world = make({"influence.cell": 64}, weather=key[1])
    while not world.bolt and world.tick < ticks(45):
        step(world, IDLE)
    return -world.tick


@probe("weather.lightning_damage")
def harm_of_a_bolt(make, key):
    world = make(DUMMY | {"weather.lightning_radius": 200}, weather="stormy", captain=20 + 20j)
    spawn(world, "goblin", 600 + 400j)
    return until(world, Happening.HIT, Command(banner_at=600 + 400j)).amount.sum()


@probe("weather.push_low", "weather.push_high", "weather.*.band")
def days_of_that_weather(make, key):
    world, days = make(weather=None), 0
    weather = {"push_low": WEATHERS[0], "push_high": WEATHERS[-1]}.get(key[1], key[1])
    for _ in range(600):
        world.dawn_tick -= 10_000  # so that each tick dawns
        step(world, IDLE)
        days += world.weather == weather
    return days


@pytest.mark.parametrize(
    ("owner", "edit"),
    [
        pytest.param(card, edit, id=f"{name}:{edit.rule}")
        for name, card in RULES.council.everything.items()
        for edit in card.edits
    ],
)
def test_each_edit_changes_play(owner, edit):
    changed = edited_values(RULES, [edit]).items()
    # Of the rules that a star names, the one that changes by the greatest share.
    rule, new = max(
        changed, key=lambda pair: abs(pair[1] - pair[0].value) / (abs(pair[0].value) + 1)
    )
    assert new != rule.value, "the edit is lost in the rule's range"
    measure = next((PROBES[each] for each in PROBES if fnmatch(rule.key, each)), None)
    assert measure, f"write a probe for {rule.key}"
    card = as_table(owner) | {"family": "luck", "edits": [as_table(edit)]}
    without, kept = (measure(partial(dealt, card, keep), rule.key.split(".")) for keep in (0, 1))
    assert np.sign(kept - without) == np.sign(new - rule.value), (without, kept)
