from itertools import combinations
from unittest.mock import patch

import numpy as np
import pytest
from pygame import Rect

from game.core.rules.campaign import WEATHERS
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.exhibits import open_exhibit
from game.core.sim.match import new_match
from game.core.sim.step import step, think
from game.core.sim.systems.spawning import spawn
from game.store.arenas import load_arena
from game.store.rules import load_rules
from game.ui.drawing.art import animations, stamps
from game.ui.drawing.art.poses import stature
from tests.core.sim.scenes import NO_RETREAT, frozen, only, scene
from tests.ui.drawing.looking import Eye, changed


def match(seed=3):
    return new_match(load_rules(), load_arena(), seed)


def staged(*kinds, changes=None):
    """A row of agents, at one pixel to a world unit."""
    world = scene(changes, size=(400, 300))
    for place, kind in enumerate(kinds):
        spawn(world, kind, 200 + 150j + 34 * place)
    world.take_events()
    world.tick = 1
    return Eye(world)


def test_watching_changes_nothing_and_the_same_match_gives_the_same_picture():
    def watch():
        eye, bot = Eye(match()), Pilot(BOTS["veteran"], 3)
        for tick in range(700):
            eye.tick(bot(eye.world))
            if tick % 20 == 0:
                eye.look()
        return eye.world, eye.look()

    (world, one), (_, other) = watch(), watch()
    unwatched, bot = match(), Pilot(BOTS["veteran"], 3)
    for _ in range(700):
        step(unwatched, bot(unwatched))
    assert world.blows_struck
    assert world.state_hash() == unwatched.state_hash()
    assert not len(changed(one, other))


@pytest.mark.parametrize("weather", WEATHERS)
def test_it_fills_the_viewport_and_nothing_else(weather):
    eye = staged("captain")
    eye.world.forced_weather = weather
    eye.camera.viewport = Rect(50, 40, 300, 100)
    eye.show(Happening.HIT, [0])
    eye.surface.fill("magenta")
    untouched = (eye.look() == (255, 0, 255)).all(axis=2)
    assert not untouched[50:350, 40:140].any()
    assert (~untouched).sum() == 300 * 100


def test_a_figure_is_drawn_between_ticks():
    eye = staged("goat")
    eye.world.agents.previous[0] -= 40
    middles = [changed(eye.agents(blend=blend), 0).real.mean() for blend in (0, 0.5, 1)]
    assert np.diff(middles) == pytest.approx([20, 20], abs=1)


def test_each_state_of_a_monster_looks_different():
    def picture(**columns):
        eye = staged("goblin")
        for name, value in columns.items():
            getattr(eye.world.agents, name)[0] = value
        return eye.agents().tobytes()

    states = [
        {"facing": 1},
        {"facing": -1},
        {"velocity": 80},
        {"velocity": 80, "fleeing": True},
        {"health": 3},
        {"hurt_tick": 0},
        {"staggered_until": 50},
        {"windup_tick": 0, "strike_tick": 30},
    ]
    assert len({picture(**state) for state in states}) == len(states)


@pytest.mark.parametrize("kind", ["goblin", "ogre", "archer"])
def test_a_blow_is_marked_in_red_before_it_falls_and_the_mark_fills(kind):
    world = scene(NO_RETREAT | frozen("guard"), size=(400, 300))
    spawn(world, "guard", 300 + 150j)
    spawn(world, kind, (100 if kind == "archer" else 264) + 150j)
    eye = Eye(world)
    assert any(only(eye.tick(), Happening.WINDUP) for _ in range(600))

    def redness():
        picture = eye.agents()
        return (picture[..., 0] - picture[..., 1]).clip(0).sum()

    early = redness()
    while world.tick < world.agents.strike_tick[1]:
        eye.tick()
    late = redness()
    world.agents.target[1] = -1
    assert late > early
    assert late > redness() + 3000


def test_the_announced_roads_do_not_betray_which_raid_is_the_main_one():
    eye = Eye(match())
    eye.tick()
    eye.world.tick = 80

    def picture(*roads):
        eye.world.plan = eye.world.plan._replace(roads=roads)
        return eye.agents()

    assert not len(changed(picture(0, 2), picture(2, 0)))
    assert len(changed(picture(0, 2), picture(0, 1)))


def test_the_gauge_fills_as_a_warband_nears_breaking():
    eye = staged("goblin")
    think(eye.world)

    def whiteness(nearness):
        eye.world.trace.bands.gauge[:] = nearness
        return (eye.agents().min(axis=2) > 230).sum()

    assert whiteness(0) < whiteness(0.3) < whiteness(0.6)


def test_a_pointer_at_the_edge_leads_to_trouble_out_of_view():
    world = scene(size=(4000, 3000))
    eye = Eye(world)
    eye.camera.follow(2000 + 1500j)
    spawn(world, "goat", 100 + 1500j)
    assert not eye.agents().any()
    spawn(world, "goblin", 3900 + 1500j)
    assert changed(eye.agents(), 0).mean() == pytest.approx(385 + 150j, abs=8)


@pytest.mark.parametrize("what", Happening)
def test_every_happening_can_be_shown_and_then_passes(what):
    eye = staged("captain", "ogre", "gate", "villager")
    before = eye.agents()
    eye.show(what, [0, 1, 2, 3])
    shown = set()
    for _ in range(16):
        shown.add(eye.agents().tobytes())
        eye.renderer.advance(0.27)
    assert not len(changed(before, eye.agents()))
    drawn_from_the_world = {"dawn", "windup", "shoot", "glance", "cry", "lightning_mark", "end"}
    assert (len(shown) == 1) == (what in drawn_from_the_world)


@pytest.mark.parametrize(
    ("what", "kind", "erase"),
    [
        (Happening.SHOOT, "archer", lambda world: world.arrows.position.fill(1e6)),
        (Happening.CRY, "goblin", lambda world: world.agents.crying.fill(False)),
        (Happening.LIGHTNING_MARK, "goat", lambda world: setattr(world, "bolt", None)),
    ],
)
def test_what_has_no_passing_effect_is_drawn_from_the_world(what, kind, erase):
    bolts = {"weather.stormy.lightning": 40 * (what is Happening.LIGHTNING_MARK)}
    world = scene(NO_RETREAT | bolts, size=(400, 300), weather="stormy")
    spawn(world, "villager" if what is Happening.CRY else "guard", 260 + 150j)
    spawn(world, kind, 160 + 150j)
    eye = Eye(world)
    assert any(only(eye.tick(), what) for _ in range(600))
    shown = eye.agents()
    erase(world)
    assert len(changed(shown, eye.agents())) > 20


@pytest.mark.parametrize(("kind", "timber"), [("ram", True), ("ogre", False)])
def test_only_timber_falls_in_splinters_however_fearless_the_rest(kind, timber):
    eye = staged(kind, changes={"kinds.ogre.fearless": True})
    with patch.object(animations, "shards", wraps=animations.shards) as shards:
        eye.show(Happening.KILL, [0])
        eye.agents()
    assert shards.called == timber


def test_a_sweep_that_hits_stops_time_and_a_broken_shield_stops_it_longer():
    eye = staged("captain", "ogre", changes=frozen("ogre"))
    assert any(only(eye.tick(Command(aim=1, strike=True)), Happening.HIT) for _ in range(30))
    blow = eye.renderer.take_hit_stop()
    eye.show(Happening.SHIELD_BROKEN, [0])
    assert 0 < blow < eye.renderer.take_hit_stop() < 0.3
    assert eye.renderer.take_hit_stop() == 0


def test_a_reset_forgets_what_was_passing():
    eye = staged("captain")
    before = eye.look()
    eye.show(Happening.SHIELD_BROKEN, [0])
    assert len(changed(before, eye.look()))
    eye.renderer.reset()
    assert not len(changed(before, eye.look()))


def test_shake_and_flashing_can_be_reduced():
    def strike(reduced):
        eye = staged("captain")
        eye.world.forced_weather = "stormy"
        eye.renderer.reduced_shake = eye.renderer.reduced_flashing = reduced
        dark = np.median(eye.ground())
        eye.show(Happening.LIGHTNING, [0])
        return np.median(eye.ground()) - dark, abs(eye.camera.shake)

    (flash, shake), (less_flash, less_shake) = strike(False), strike(True)
    assert flash > 20 > 2 > less_flash
    assert less_shake < shake / 4


def test_the_five_weathers_and_the_hours_have_their_own_light():
    def light(weather, tick=600):
        world = scene(weather=weather)
        world.tick = tick
        return Eye(world, (200, 150)).look().mean(axis=(0, 1))

    lights = [*map(light, WEATHERS), light("sunny", tick=1190)]
    for one, other in combinations(lights, 2):
        assert abs(one - other).max() > 8


def test_a_new_weather_fades_in_but_shows_at_once_while_paused():
    def after(seconds):
        eye = staged()
        eye.ground()
        eye.world.forced_weather = "stormy"
        eye.renderer.advance(seconds)
        return eye.ground().mean()

    assert after(0.1) > after(0.7) > after(2) == pytest.approx(after(0), abs=1)


def test_picking_finds_the_figure_under_the_pointer():
    eye = staged("guard", "goblin")
    guard, goblin = eye.world.agents.id
    picks = [
        eye.renderer.pick(eye.camera, eye.world, at) for at in (200 + 115j, 236 + 140j, 50 + 50j)
    ]
    assert picks == [guard, goblin, None]
    assert abs(changed(eye.agents(), eye.agents(selected=goblin)) - (234 + 150j)).max() < 30
    eye.world.agents.alive[0] = False
    assert eye.renderer.pick(eye.camera, eye.world, 200 + 115j) is None


def test_a_siege_at_any_zoom_keeps_the_cache_within_its_limit(monkeypatch):
    monkeypatch.setattr(stamps, "MOST_PIXELS", 200_000)
    eye = Eye(open_exhibit("siege", load_rules(), 1, agents=900))
    for tick in range(120):
        eye.tick()
        if tick % 10 == 0:
            eye.look()
            eye.camera.zoom(1.3, 150 + 100j)
    kept = stamps.cached.stamps.values()
    assert 0 < sum(each.image.width * each.image.height for each in kept) <= 200_000


@pytest.mark.parametrize("south", [-30, 0, 30, 55])
def test_a_gauge_hides_neither_the_captain_nor_a_callout(south):
    eye = staged("captain", changes=NO_RETREAT)
    spawn(eye.world, "goblin", 215 + (150 + south) * 1j)
    think(eye.world)
    gauged = eye.agents()
    eye.world.trace.bands = None
    bare = eye.agents()
    gauge = changed(bare, gauged)
    assert gauge.imag.max() < 150 - stature("captain")
    eye.show(Happening.SHIELD_WARNING, [eye.world.captain.row])
    assert changed(bare, eye.agents()).imag.min() > gauge.imag.max()


def test_a_callout_keeps_off_a_captain_who_stands_below_it():
    eye = staged("captain")
    (goblin,) = spawn(eye.world, "goblin", 200 + 80j)
    eye.world.take_events()
    before = eye.agents()
    eye.show(Happening.RALLY, [goblin])
    drawn = changed(before, eye.agents())
    assert drawn.imag.max() > 170
    assert not (abs(drawn - (200 + 130j)) < 20).any()
