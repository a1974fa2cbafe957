"""An agent's history, against what was really thought as the game was played."""

from random import Random

import pytest

from game.core.mechanics.search import alpha_beta
from game.core.sim.clock import THINK_TICKS
from game.core.sim.commands import Command, Move, SetRules, Spawn
from game.core.sim.exhibits import open_exhibit
from game.core.sim.explain import history as history_module
from game.core.sim.explain.history import History
from game.core.sim.explain.search_steps import search_steps
from game.core.sim.timeline import Timeline
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import IDLE, NEUTRAL_MORALE, frozen, scene


def play(timeline, ticks, command=IDLE):
    for _ in range(ticks):
        timeline.step(command)


def filled(history):
    history.follow()
    while not history.complete:
        history.replay()
    return history


def staged(changes, *spawns, **parts):
    timeline = Timeline(scene(changes, **parts))
    for spawn in spawns:
        timeline.edit(spawn)
    play(timeline, 2 * THINK_TICKS)
    return timeline


@pytest.mark.parametrize("seed", range(3))
def test_it_is_what_was_thought_whatever_is_edited_and_rewound(seed, monkeypatch):
    monkeypatch.setattr(history_module, "SPAN", 150)
    monkeypatch.setattr("game.core.sim.timeline.REACH", 200)
    random, timeline = Random(seed), Timeline(open_exhibit("retreat", load_rules(), seed))
    timeline.edit(Spawn("captain", 400 + 100j))
    goblin = int(timeline.world.agents.id[timeline.world.living("goblin")][0])
    history, thought = History(timeline, goblin), {}
    tracks = history.choices, history.morale
    for _ in range(40):
        what = random.choice(["play", "play", "play", "edit", "seek"])
        if what == "edit":
            timeline.edit(Move(goblin, complex(random.uniform(200, 600), 120)))
        elif what == "seek":
            timeline.seek(timeline.world.tick - random.randrange(60))
        else:
            command = Command(move=random.choice([1, -1]), strike=True)
            for _ in range(random.randrange(40)):
                timeline.step(command)
                world = timeline.world
                for track in tracks:
                    if track.latest(world.tick) == world.tick:
                        thought[world.tick] = track.read(world, world.agents.row_of(goblin))
        if random.random() < 0.7:
            state = timeline.world.state_hash()
            history.follow()
            for _ in range(random.randrange(60)):
                if not history.complete:
                    history.replay()
            held = history.choices.entries | history.morale.entries
            assert held == {tick: thought[tick] for tick in held}
            assert timeline.world.state_hash() == state

    for each in (filled(history), filled(History(timeline, goblin))):
        due = range(each.first + 1, min(each.first + 150, timeline.end) + 1)
        held = each.choices.entries | each.morale.entries
        assert any(held.values()) and each.first <= timeline.world.tick <= each.first + 150
        assert held == {tick: entry for tick, entry in thought.items() if tick in due}


@pytest.mark.parametrize("late", [0, 3])
@pytest.mark.parametrize("seen_by", ["replay", "seek", "rewrite"])
def test_an_edit_just_after_a_thought_shows_at_the_next_and_no_sooner(late, seen_by):
    timeline = Timeline(scene(frozen("goblin")))
    timeline.edit(Spawn("guard", 300 + 300j))
    history = History(timeline, 0)
    thought = THINK_TICKS + history.choices.phase
    play(timeline, thought + late)
    if seen_by == "rewrite":  # its spare world gets here before the edit does
        history = filled(History(timeline, 0))
    timeline.edit(Spawn("goblin", 400 + 300j))
    play(timeline, THINK_TICKS)
    if seen_by == "seek":
        for tick in (thought - 1, thought + late):
            timeline.seek(tick)
            history.follow()
    assert [switch.tick for switch in filled(history).switches()] == [thought + THINK_TICKS]


def test_watching_live_needs_no_replay():
    timeline = Timeline(open_exhibit("patrol", load_rules(), 1))
    history = History(timeline, 0)
    for _ in range(20):
        play(timeline, 8)
        history.follow()
        assert history.complete


def test_a_veto_that_lifts_or_falls_is_named():
    timeline = staged(frozen("goblin"), Spawn("guard", 300 + 300j))
    timeline.edit(Spawn("goblin", 400 + 300j))
    play(timeline, 2 * THINK_TICKS)
    timeline.edit(Move(0, -1000j))
    timeline.edit(Move(1, 790 + 590j))
    play(timeline, 15 * THINK_TICKS)
    engaged, left = filled(History(timeline, 0)).switches()
    assert engaged[1:3] == ("patrol", "engage") and left[1:3] == ("engage", "patrol")
    assert engaged.cause[:3] == ("veto lifted", "foe_near", -1)
    assert left.cause.name == "foe_near" and left.cause.now < left.cause.was


WEIGHER = frozen("goblin", "guard") | {
    "kinds.guard.role": "weigher",
    "roles.weigher.actions": {
        "rest": {"goal": "stay", "says": "rests", "preferences": {"routine": 1}},
        "fret": {"goal": "stay", "says": "frets", "preferences": {"steady": 0.1, "foe_close": 1}},
    },
}


def test_the_consideration_that_moved_is_named_and_not_the_one_that_stood_still():
    changes = WEIGHER | {"roles.weigher.actions.fret.preferences.steady": 0.7}
    timeline = staged(changes, Spawn("guard", 300 + 300j))
    timeline.edit(Spawn("goblin", 430 + 300j))
    play(timeline, THINK_TICKS)
    (switch,) = filled(History(timeline, 0)).switches()
    assert (switch.after, *switch.cause[:2]) == ("fret", "outweighed", "foe_close")
    assert switch.cause.was < switch.cause.now < 0.7


def test_a_change_of_its_own_rules_is_named():
    timeline = staged(WEIGHER, Spawn("guard", 300 + 300j))
    change = {"roles.weigher.actions.fret.preferences.steady": 3}
    timeline.edit(SetRules(with_changes(timeline.world.rules, change)))
    play(timeline, THINK_TICKS)
    assert [switch.cause.how for switch in filled(History(timeline, 0)).switches()] == ["rules"]


def test_a_break_names_the_enemies_that_caused_it():
    changes = frozen("goblin", "guard") | NEUTRAL_MORALE
    timeline = staged(changes, Spawn("goblin", 300 + 300j), zone="forest")
    timeline.edit(Spawn("guard", 380 + 300j, 20))
    play(timeline, 2 * THINK_TICKS)
    history = filled(History(timeline, 0))
    (broke,) = history.breaks()
    assert broke.tick == timeline.world.agents.broke_tick[0] + 1
    assert broke.cause[1:3] == ("enemies", 0)
    assert history.morale.entries[broke.tick + THINK_TICKS] is None


def test_a_search_step_by_step_prunes_just_when_alpha_meets_beta():
    random = Random(1)

    def grow(depth):
        return [grow(depth - 1) for _ in range(3)] if depth else random.randrange(10)

    for _ in range(50):
        found = alpha_beta(grow(3), 3, lambda branch: branch, float, record=True)
        steps = list(search_steps(found.tree))
        kinds = [step.what for step in steps]
        assert (kinds.count("score"), kinds.count("enter")) == (
            found.leaves,
            found.nodes - found.leaves,
        )
        assert steps[-1].alpha == steps[-1].best == found.value
        for step, following in zip(steps, kinds[1:], strict=False):
            if step.what == "return" and step.child is not step.node.children[-1]:
                assert (following == "prune") == (step.alpha >= step.beta)
