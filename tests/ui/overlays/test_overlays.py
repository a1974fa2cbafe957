"""Each overlay shows what the simulation computed, and none changes it."""

from unittest.mock import patch

import numpy as np
import pytest

from game.core.mechanics.rating import Record
from game.core.sim import edits
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.clock import THINK_TICKS
from game.core.sim.commands import AddWall, Command, Remove, SetRules, SetWeather, Spawn
from game.core.sim.exhibits import EXHIBITS, open_exhibit
from game.core.sim.explain import actions_weighed, explain
from game.core.sim.step import THINK_SCHEDULE, step, think
from game.core.sim.systems.combat.blocking import hits_left
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.terrain.arena import Obstacle
from game.core.sim.three_roads import nodes_by_order
from game.store.ladder import Stakes
from game.store.rules import load_rules, with_changes
from game.ui.graphics.words import plain
from game.ui.overlays import NAMES, Overlays
from game.ui.overlays.parts import heat
from game.ui.overlays.parts.pen import Pen
from tests.ui.overlays.screen import Screen, dawn, fight


def first(world, kind):
    return int(world.living(kind).argmax())


def test_overlays_and_clicks_never_change_the_state_hash():
    plain_world, screen, rng = fight(), Screen(fight(), NAMES), np.random.default_rng(0)
    bots = Pilot(BOTS["novice"], 1), Pilot(BOTS["novice"], 1)
    for tick in range(150):
        step(plain_world, bots[0](plain_world))
        step(screen.world, bots[1](screen.world), screen.overlays.step_timer)
        screen.frame().overlays.click(tuple(rng.random(2) * (1280, 720)))
        if tick % 15 == 0:
            screen.overlays.toggle(NAMES[tick // 15])
            screen.overlays.selected = int(rng.choice(screen.world.agents.id))
    assert screen.world.state_hash() == plain_world.state_hash()


def test_names_are_in_key_order_and_unknown_ones_are_refused():
    assert Overlays(["timing", "influence", "timing"]).active == ("influence", "timing")
    assert (
        " ".join(NAMES)
        == "influence utility morale paths shield weather warlord chance rating timing"
    )
    with pytest.raises(ValueError, match="use one of influence"):
        Overlays(["moral"])


def test_panels_refresh_one_a_frame_but_all_at_once_after_a_rewind():
    screen = Screen(fight(), NAMES).frame()
    earlier, painted = screen.world.copy(), []
    before = screen.says("morale")
    for _ in range(50):
        step(screen.world, Command())
        assert len(screen.frame().painted) <= 1
        painted += screen.painted
    assert min(painted.count(name) for name in NAMES) >= 2
    screen.world = earlier
    assert tuple(screen.frame().painted) == NAMES
    assert screen.says("morale") == before


def test_a_panel_waits_for_a_tick_on_which_nobody_thinks():
    screen, ticks = Screen(fight(), ["influence"]).frame(), []
    for _ in range(5 * THINK_TICKS):
        tick = screen.world.tick
        step(screen.world, Command())
        ticks += [tick % THINK_TICKS] * len(screen.frame().painted)
    assert len(ticks) >= 4
    assert not set(ticks) & set(THINK_SCHEDULE)


def test_a_click_on_any_agent_explains_it_at_once_while_paused():
    screen = Screen(fight(), ["utility"])
    world = screen.world
    for row in np.flatnonzero(world.agents.alive):
        said = screen.select(row).says("utility")
        assert explain(world, row) in said
        if row != world.captain.row:
            options = actions_weighed(world, row)
            assert all(option.name.replace("_", " ") in said for option in options)
            assert f"= {plain(options[0].score)}" in said


def test_the_printed_shares_add_up_to_the_printed_score():
    screen = Screen(fight(), ["utility"])
    for row in np.flatnonzero(screen.world.living("guard")):
        lines = screen.select(row).printed["utility"]
        edge = next(place for text, place, _ in lines if text == "adds")
        column = [
            t for t, place, _ in lines if abs(place.right - edge.right) < 2 and place.y > edge.y
        ]
        for table in " ".join(column).replace("−", "-").replace("met", "0").split("adds"):
            *shares, total = map(float, table.split())
            assert sum(shares) == pytest.approx(total)


def test_a_losing_option_opens_to_show_its_veto():
    screen = Screen(dawn(), ["utility"]).frame()
    assert "engage = −∞" in screen.click("utility", "engage").says("utility")


def test_with_utility_off_the_sentence_is_a_caption():
    screen = Screen(fight(), [])
    row = first(screen.world, "villager")
    assert " ".join(screen.select(row).on_map) == explain(screen.world, row)


def test_the_heat_map_is_brightest_where_the_layer_is():
    screen = Screen(dawn(), ["influence"]).frame()
    edits.apply(screen.world, Spawn("goblin", 900 + 450j))
    light = screen.click("influence", "monsters").pixels().astype(int).sum(axis=2)
    brightest = complex(*np.argwhere(light == light.max()).mean(axis=0))
    found = screen.camera.to_world(brightest + complex(*screen.camera.viewport.topleft))
    terrain = screen.world.terrain
    assert abs(found - terrain.centres[screen.world.agents.cell[-1]]) < terrain.cell_size / 4


def test_the_heat_ramp_only_gets_lighter():
    light = (heat.RAMP / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]
    assert (np.diff(light[::8]) > 0).all()


def test_a_selected_guard_brings_its_own_landscape():
    screen = Screen(dawn(), ["influence"]).frame()
    row, role = first(screen.world, "guard"), screen.pixels()
    assert f"as {screen.world.name_of(row)} sees it" in screen.select(row).says("influence")
    assert (screen.pixels() != role).any()


def test_morale_prints_the_traced_numbers():
    screen = Screen(fight(), ["morale"])
    trace = screen.world.trace.morale
    agents = screen.world.agents
    place = np.where(np.isin(trace.ids, agents.id[agents.alive]), trace.chance, -1).argmax()
    said = screen.select(agents.id.searchsorted(trace.ids[place])).says("morale")
    assert f"ratio = {trace.allies[place]} / {trace.enemies[place]} heads" in said
    assert f"= {trace.chance[place]:.0%}" in said
    assert f"{trace.nerve[place]:.0%}" in said


def test_paths_follow_the_body_and_a_new_wall():
    screen = Screen(dawn(), ["paths"]).frame()
    edits.apply(screen.world, Spawn("ram", 1400 + 450j))
    corners = len(screen.world.terrain.navigators[-1].corners)
    assert f"{corners} corners" in screen.select(-1).says("paths")
    before = screen.pixels()
    edits.apply(screen.world, AddWall(Obstacle(((900, 400), (940, 400), (940, 440)))))
    assert (screen.frame().pixels() != before).any()


def test_shield_works_the_sum_for_a_clicked_monster():
    rules = with_changes(
        load_rules(),
        {
            "kinds.chief.attack": 31,
            "captain.shield": "round",
            "shields.round.guard": 3,
            "shields.round.durability": 12,
            "shields.round.price": 3,
            "moves.throw.reach": 150,
        },
    )
    world = dawn(rules=rules)
    edits.apply(world, SetWeather("cloudy"))
    for kind in ("goblin", "chief"):
        edits.apply(world, Spawn(kind, 700 + 400j + 300 * (kind == "chief")))
    said = Screen(world, ["shield"]).frame().click("shield", "31").says("shield")
    assert "after its throw = ceil((12 − 3) / 5) = 2" in said
    assert "Throw: reach 150 px" in said
    assert "wear = 1 + ceil(max(0, 31 − 3 − 10) / 5) = 5" in said
    assert "chief hits left = ceil(12 / 5) = 3" in said


def test_shield_lets_every_monster_be_chosen():
    screen = Screen(dawn(), ["shield"]).frame()
    for name, kind in screen.world.rules.kinds.items():
        if kind.side == "monster":
            printed = [text for text, _, _ in screen.printed["shield"]]
            if name in printed:  # the table has no room for it
                assert f"{name} hits left" in screen.click("shield", name).says("shield")
            else:
                assert str(kind.attack) in printed


def test_morale_works_out_the_dread_factor_and_names_the_fright():
    curve = {"shape": "piecewise", "high": 4, "points": [[0, 0], [1, -1]]}
    dread = {"morale.dread": {"scale": 9, "curve": curve, "frights": {"leader": 2}}}
    world = dawn("grub", with_changes(load_rules(), dread))
    edits.apply(world, Spawn("ogre", 700 + 400j))
    frighten(world, "leader", world.agents.position[-1])
    think(world)
    said = Screen(world, ["morale"]).frame().select(len(world.agents) - 1).says("morale")
    assert "dread 2.00 gives × 9^−0.50 = 0.33" in said
    assert "leader falls" in said


@pytest.mark.parametrize(("kind", "fearless"), [("mauler", True), ("goblin", False)])
def test_morale_promises_no_breaking_of_a_kind_that_never_flees(kind, fearless):
    world = dawn()
    edits.apply(world, Spawn(kind, 700 + 400j))
    think(world)
    said = Screen(world, ["morale"]).select(len(world.agents) - 1).says("morale")
    assert ("never flees" in said) == fearless != ("Its nerve" in said)


def test_weather_names_its_next_turn_and_a_held_sky():
    world = dawn()
    wave = world.weather_wave.wave
    edits.apply(world, SetWeather("stormy"))
    said = Screen(world, ["weather"]).frame().says("weather")
    assert f"turns at {wave.thresholds[wave.direction > 0]:.2f}" in said
    assert "held stormy" in said and "lightning" in said


def test_warlord_shows_each_move_order_and_follows_a_clicked_branch():
    screen = Screen(dawn(), ["warlord"]).frame()
    plan, said = screen.world.plan, screen.says("warlord")
    assert f"= {plan.search.value:.1f}" in said
    orders = nodes_by_order(plan.search.tree.state, len(plan.search.line))
    assert all(f"{nodes:,}" in said for nodes in orders.values())
    rejected = plan.search.tree.children[-1].state.road
    screen.click("warlord", screen.world.arena.roads[plan.board_roads[rejected]].name)
    assert screen.says("warlord").split("max raid")[1:] != said.split("max raid")[1:]


def test_chance_counts_rolls_and_cards():
    screen = Screen(fight(), ["chance"]).frame()
    world, said = screen.world, screen.click("chance", "4d6-L").says("chance")
    assert f"4d6-L, rolled {sum(world.rolls['4d6-L'].values())} times" in said
    assert "= 12.24" in said
    assert f"Raid deck: {len(world.raid_deck.remaining)} of {len(world.raid_deck.cards)}" in said


def test_rating_shows_what_each_result_would_change():
    screen = Screen(dawn(), ["rating"])
    screen.overlays.stakes = Stakes.of(Record(rating=1200, games=12), 1000)
    said = screen.frame().says("rating")
    assert all(part in said for part in ("= 0.760", "win +6.0", "draw −6.5", "loss −19.0"))


def test_timing_lists_every_system_that_ran():
    screen = Screen(fight(), ["timing"])
    for _ in range(32):
        step(screen.world, Command(), screen.overlays.step_timer)
        screen.frame()
    assert all(name in screen.says("timing") for name in ("morale", "routes", "draw overlays"))


@pytest.mark.parametrize("name", EXHIBITS)
def test_every_overlay_draws_every_exhibit(name):
    screen = Screen(open_exhibit(name, load_rules(), 1, 200), NAMES).frame()
    for _ in range(40):
        step(screen.world, Command())
    assert all(len(screen.frame().printed[name]) > 2 for name in NAMES)


def test_overlays_survive_odd_rules_and_an_emptied_world():
    screen = Screen(fight(), NAMES)
    world = screen.select(first(screen.world, "guard")).world
    odd = {"kinds.captain.damage": "100d100*3", "influence.cell": 64, "kinds.guard.role": "goat"}
    edits.apply(world, SetRules(with_changes(world.rules, odd)))
    screen.overlays.selected = None
    assert "100d100*3" in screen.frame().says("chance")
    for agent in world.agents.id[world.agents.alive].tolist():
        screen.overlays.selected = agent
        edits.apply(world, Remove(agent))
    assert "Nobody is here" in screen.frame().says("utility")


def test_in_a_crush_the_hardest_hitter_is_tagged_by_name_and_summed():
    world = dawn()
    for kind, away in (("goblin", 100), ("ogre", 104)):
        edits.apply(world, Spawn(kind, world.agents.position[world.captain.row] + away))
    with patch.object(Pen, "tag", autospec=True, side_effect=Pen.tag) as tag:
        screen = Screen(world, ["shield"]).frame()
    hits = hits_left(world, world.captain.gear, world.tables.kinds.names.index("ogre"))
    assert tag.call_args_list[0].args[1].startswith(f"ogre: {hits} hit")
    assert "ogre hits left" in screen.says("shield")
