import numpy as np
import pytest

from game.core.rules.campaign import WEATHERS
from game.core.sim.commands import Command
from game.core.sim.state.world import new_world
from game.core.sim.systems.spawning import huddle, spawn
from game.core.sim.terrain.arena import Arena, Road
from game.store.rules import load_rules
from tests.core.sim.scenes import NO_RETREAT, frozen, lattice, only, play, scene


def notices(weather, kind, other, gap):
    world = scene(frozen(kind, other) | NO_RETREAT, weather=weather)
    spawn(world, kind, 200 + 300j)
    spawn(world, other, 200 + gap * world.rules.kinds[kind].sight + 300j)
    play(world, 0.1)
    return world.agents.foe[0] == 1


def walked(weather, kind, y):
    road = Road("road", ((800, 100), (0, 100)))
    world = scene({f"kinds.{kind}.role": "runner"}, weather=weather, roads=(road,))
    spawn(world, kind, 100 + y * 1j, destination=700 + y * 1j)
    play(world, 3)
    return world.agents.position[0].real - 100


@pytest.mark.parametrize(("kind", "other"), [("guard", "goblin"), ("goblin", "guard")])
def test_a_storm_shortens_sight(kind, other):
    assert notices("cloudy", kind, other, 0.8)
    assert not notices("stormy", kind, other, 0.8)


def test_sun_lengthens_the_sight_of_guards_and_archers_alone():
    for kind, other in (("guard", "goblin"), ("archer", "guard")):
        assert notices("sunny", kind, other, 1.2)
        assert not notices("cloudy", kind, other, 1.2)
    assert not notices("sunny", "goblin", "guard", 1.2)


def test_lightning_marks_a_spot_and_then_strikes_either_side():
    tough = {"kinds.guard.health": 2000, "kinds.goblin.health": 2000}
    world = scene(frozen("guard", "goblin") | NO_RETREAT | tough, weather="stormy")
    spawn(world, "guard", huddle(380 + 300j, 8))
    spawn(world, "goblin", huddle(430 + 300j, 8))
    events = play(world, 25)
    sky = [event for event in events if event.what.startswith("lightning")]
    assert len(sky) >= 4
    for mark, strike in zip(sky[::2], sky[1::2], strict=False):
        assert (mark.what, strike.what, mark.at) == ("lightning_mark", "lightning", strike.at)
    struck = {world.tables.kinds.names[kind] for hit in only(events, "hit") for kind in hit.kinds}
    assert struck == {"guard", "goblin"}


def test_rain_slows_only_those_off_the_roads():
    dry = walked("cloudy", "goblin", 400)
    assert walked("rainy", "goblin", 100) == pytest.approx(dry)
    assert walked("rainy", "goblin", 400) == pytest.approx(0.7 * dry, rel=0.02)


def test_arrows_stray_in_the_rain():
    shares = {}
    for weather in ("cloudy", "rainy"):
        changes = frozen("villager") | {"kinds.villager.health": 500, "combat.knockback": 0}
        world = scene(changes, size=(3000, 3000), weather=weather)
        spawn(world, "villager", lattice(6, 6, 500))
        spawn(world, "archer", lattice(6, 6, 500) + 180)
        play(world, 2)
        shares[weather] = world.tally["hit"] / world.tally["shoot"]
    assert shares["cloudy"] == 1
    assert shares["rainy"] < 0.75


def test_heat_slows_stamina_and_ogres():
    regained = {}
    for weather in ("cloudy", "hot"):
        world = scene(weather=weather)
        spawn(world, "captain", 300 + 300j)
        world.captain.stamina = 0
        play(world, 2, Command())
        regained[weather] = world.captain.stamina
    assert regained["hot"] < 0.6 * regained["cloudy"]
    assert walked("hot", "ogre", 400) < 0.8 * walked("cloudy", "ogre", 400)
    assert walked("hot", "goblin", 400) == walked("cloudy", "goblin", 400)


def test_cloud_is_neutral():
    world = scene(frozen("goblin"))
    spawn(world, "captain", 100 + 400j)
    play(world, 1)
    events = play(world, 2, Command(move=1))
    assert world.agents.position[0].real - 100 == pytest.approx(
        2 * world.rules.kinds["captain"].speed
    )
    assert not only(events, "lightning_mark")


def test_the_weather_moves_a_band_at_most_each_dawn_and_matches_open_differently():
    world = scene({"match.day_seconds": 2, "match.days": 100}, weather=None)
    bands = [WEATHERS.index(world.weather)]
    for _ in range(30):
        play(world, 2)
        bands.append(WEATHERS.index(world.weather))
    assert abs(np.diff(bands)).max() == 1
    assert len({scene(size=(100, 100), weather=None, seed=seed).weather for seed in range(12)}) >= 3


def storm_shares(matches):
    """For each warlord, the share of matches whose wave has a stormy day."""
    rules, arena, shares = load_rules(), Arena("Sky", 100, 100), {}
    for warlord in rules.warlords:
        waves = [
            new_world(rules, arena, seed, warlord).weather_wave.wave for seed in range(matches)
        ]
        days = [
            [wave.band] + [wave.advance() for _ in range(rules.match.days - 1)] for wave in waves
        ]
        stormy = (np.array(days) == WEATHERS.index("stormy")).any(axis=1)
        shares[warlord] = stormy.mean(), waves[0].push[1] > rules.weather.push_high
    return shares


def test_at_least_half_of_matches_meet_a_storm():
    shares = storm_shares(200).values()
    assert min(share for share, pulls_to_heat in shares if not pulls_to_heat) >= 0.5
    assert np.mean([share for share, _ in shares]) >= 0.5
