import gc
import tracemalloc

import numpy as np
import pytest

from game.core.sim import timeline as module
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.clock import ticks
from game.core.sim.commands import AddWall, Command, Move, SetRules, SetWeather, Spawn
from game.core.sim.events import Happening
from game.core.sim.exhibits import open_exhibit
from game.core.sim.exhibits.scenery import box
from game.core.sim.terrain.arena import Obstacle
from game.core.sim.timeline import FEWEST_KEYFRAMES, Timeline
from game.store.rules import load_rules, with_changes

RULES = load_rules()
BRAVER = with_changes(RULES, {"morale.zones.forest.k": 12, "kinds.goblin.speed": 120})
EDITS = {
    0: [Spawn("goblin", 500 + 330j, 8)],
    70: [AddWall(Obstacle(box(600, 250, 20, 160))), Spawn("archer", 450 + 300j, 3)],
    133: [SetRules(BRAVER)],
    200: [SetWeather("stormy"), Move(0, 480 + 330j)],
}


def play(timeline, count):
    for _ in range(count):
        timeline.step(Command())


def seen(world):
    """The state, and all that the overlays read."""
    traces = [
        values.tobytes()
        for trace in vars(world.trace).values()
        for values in getattr(trace, "__dict__", {}).values()
        if isinstance(values, np.ndarray)
    ]
    return (
        world.state_hash(),
        traces,
        np.array(world.trace.influence).tobytes(),
        world.rules,
        dict(world.tally),
    )


def record():
    """Six seconds of a match, with a bot, a fight and edits. Gives what each tick looked like."""
    timeline, bot, history = (
        Timeline(open_exhibit("warlord", RULES, 3)),
        Pilot(BOTS["veteran"], 3),
        [],
    )
    for tick in range(360):
        for edit in EDITS.get(tick, ()):
            timeline.edit(edit)
        history.append(seen(timeline.world))
        timeline.step(bot(timeline.world))
    return timeline, [*history, seen(timeline.world)]


def test_any_moment_comes_back_and_playing_on_with_the_same_commands_reaches_the_same_hash():
    timeline, history = record()
    assert timeline.world.blows_struck
    for tick in (200, 199, 0, 360, 69, 70, 71, 132, 133, 140, 1, 359):
        timeline.seek(tick)
        assert seen(timeline.world) == history[tick], tick

    commands = dict(timeline.commands)
    timeline.seek(37)
    for tick in range(37, 360):
        for edit in EDITS.get(tick, ()):
            timeline.edit(edit)
        timeline.step(commands[tick])
    assert timeline.world.state_hash() == history[360][0]

    timeline.seek(250)
    timeline.step(commands[250])
    assert timeline.end == 360, "the future still holds"
    for _ in range(251, 360):
        timeline.step(Command(move=1j))
    assert timeline.world.state_hash() != history[360][0]
    timeline.seek(251)
    assert seen(timeline.world) == history[251]


def test_playing_on_from_before_an_edit_undoes_it():
    timeline = Timeline(open_exhibit("patrol", RULES, 1))
    play(timeline, 10)
    timeline.edit(Spawn("ogre", 500 + 500j))
    play(timeline, 10)
    timeline.seek(5)
    play(timeline, 10)
    assert (timeline.world.count("ogre"), timeline.end, timeline.edits) == (0, 15, {})


def test_a_drag_leaves_no_trace_of_where_it_passed():
    direct, dragged = (Timeline(open_exhibit("retreat", RULES, 1)) for _ in range(2))
    direct.edit(Move(5, 700 + 100j))
    dragged.edit(Move(5, 170 + 150j))
    dragged.edit(Move(5, 700 + 100j), amend=True)
    assert seen(dragged.world) == seen(direct.world)
    assert dragged.edits == direct.edits


def test_a_refused_edit_changes_nothing():
    timeline = Timeline(open_exhibit("patrol", RULES, 1))
    play(timeline, 20)
    timeline.seek(10)
    before = seen(timeline.world)
    with pytest.raises(ValueError, match="dragon"):
        timeline.edit(Spawn("dragon", 0j))
    assert (seen(timeline.world), timeline.end) == (before, 20)


@pytest.mark.parametrize(
    ("exhibit", "what"), [("retreat", Happening.ROUT), ("shield", Happening.SHIELD_BROKEN)]
)
def test_a_mark_stands_on_the_tick_where_it_happened(exhibit, what):
    cowards = {"morale.zones.forest.k": 1, "shields.round.durability": 1, "captain.shield": "round"}
    timeline = Timeline(open_exhibit(exhibit, with_changes(RULES, cowards), 1))
    while not timeline.world.tally[what]:
        timeline.step(timeline.world.mode.command(timeline.world) or Command())
        assert timeline.end < ticks(8)
    assert timeline.marks[what] == [timeline.end]
    timeline.seek(timeline.end - 1)
    timeline.edit(SetWeather("hot"))
    assert timeline.marks[what] == []


@pytest.mark.parametrize("budget", [0, module.BUDGET])
def test_it_keeps_its_reach_on_any_budget_and_forgets_the_rest(budget, monkeypatch):
    assert ticks(30) <= module.REACH
    monkeypatch.setattr(module, "REACH", 100)
    monkeypatch.setattr(module, "KEYFRAME_TICKS", 10)
    timeline = Timeline(open_exhibit("ladder", RULES, 1), budget)
    for _ in range(450):
        timeline.step(Command())
        assert min(timeline.end, 100) <= timeline.end - timeline.start <= 220
    assert timeline.start > 0
    assert sorted(timeline.commands) == list(range(timeline.start, timeline.end))
    assert budget or len(timeline.keyframes) == FEWEST_KEYFRAMES


def test_memory_keeps_to_the_budget_through_crowds_and_new_terrains(monkeypatch):
    monkeypatch.setattr(module, "KEYFRAME_TICKS", 1)
    world = open_exhibit("shield", RULES, 1)
    budget = 5 * 2**20
    tracemalloc.start()
    timeline = Timeline(world, budget)
    timeline.edit(Spawn("goat", 200 + 200j, 300))
    for wall in range(4):
        timeline.edit(AddWall(Obstacle(box(40 + 50 * wall, 100, 10, 30))))
        play(timeline, 6)
        assert timeline.bytes_held <= budget
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    timeline.keyframes.clear()
    gc.collect()
    freed = held - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert budget / 3 < freed < budget * 1.25
