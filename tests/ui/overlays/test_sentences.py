"""The formulas that the overlays print are checked against the state."""

import math
import re
from collections import Counter

import numpy as np
import pytest

from game.core.mechanics.chance import Dice
from game.core.mechanics.rating import Record, k_factor
from game.core.rules.kinds import DEFENDER, MONSTER
from game.core.sim.arrays import from_xy
from game.core.sim.commands import Command
from game.core.sim.match import Sandbox, new_match
from game.core.sim.step import step, think
from game.core.sim.systems.morale.retreat import check_morale
from game.core.sim.systems.thinking.actions import choose_actions
from game.core.sim.systems.thinking.inputs import LANDMARKS
from game.core.sim.systems.thinking.spots import choose_spots, read_pulls
from game.core.sim.terrain.arena import ZONES
from game.core.sim.view import view_of
from game.store.arenas import load_arena
from game.store.ladder import Stakes
from game.store.rules import load_rules, with_changes
from game.ui.drawing.camera import xy
from game.ui.graphics.words import spaced, spoken
from tests.ui.overlays.moments import just_after, living, numbers, read, says
from tests.ui.overlays.screen import Screen


def test_morale_counts_true_heads_and_its_verdict_is_what_the_monster_did():
    verdicts = Counter()
    for world in just_after(check_morale):
        agents, trace = world.agents, world.trace.morale
        if trace is None or not trace.enemies.any():
            continue
        place = (trace.chance - trace.nerve + (trace.enemies > 0)).argmax()
        if (row := agents.row_of(trace.ids[place])) < 0:
            continue
        said, at = says(world, "morale", row), agents.previous
        standing = agents.alive & (~agents.fleeing | (agents.broke_tick == world.tick - 1))
        standing &= abs(at - at[row]) <= world.rules.morale.radius
        standing &= world.terrain.sees(np.full(len(at), at[row]), at)
        heads = [np.count_nonzero(standing & (agents.side == side)) for side in (MONSTER, DEFENDER)]
        assert numbers("heads in sight: # against #", said) == heads
        allies, enemies, scale, ratio = numbers("ratio = # / # heads × # = #", said)
        assert [allies, enemies] == heads
        assert allies / enemies * scale == pytest.approx(ratio, rel=0.02, abs=0.011)
        most, top, held, _, k, chance = numbers("chance = # × ((# - #) / #)^# = #%", said)
        assert 100 * most * ((top - held) / top) ** k == pytest.approx(chance, abs=1.2)
        assert f"in the {ZONES[world.terrain.zone[world.terrain.cells_at(at[[row]])[0]]]}" in said
        if world.tables.kinds.unbreakable[agents.kind[row]]:
            assert "never flees" in said and not agents.fleeing[row]
            continue
        assert ("so it runs" in said) == agents.fleeing[row] != ("so it holds" in said)
        verdicts[bool(agents.fleeing[row])] += 1
    assert verdicts[False] and verdicts[True]


def test_the_shields_sum_is_the_number_of_blows_that_it_takes():
    for world in just_after(choose_spots)[::4]:
        if not (gear := world.captain.gear):
            continue
        said, combat = says(world, "shield"), world.rules.combat
        kind = re.search(r"(\w+) hits left = ", said)[1]
        attack, guard, margin, band, wear = numbers("max(0, # - # - #) / #) = #", said)
        assert (attack, guard) == (world.rules.kinds[kind].attack, gear.shield.guard)
        assert wear == 1 + math.ceil(max(0, attack - guard - margin) / band)
        shield, blows = gear.shield, 0
        while not shield.broken:
            shield = shield.block(attack, combat.shield_margin, combat.shield_band)
            blows += 1
        assert numbers("ceil(# / #) = #", said) == [gear.shield.durability, wear, blows]


def test_the_weather_moves_as_its_formula_says():
    world = just_after(choose_spots)[0].copy()
    for world.day in range(1, 9):
        said, wave = says(world, "weather"), world.weather_wave.wave
        sign = {"rising": 1, "falling": -1}[re.search(f"{world.weather}, (\\w+)", said)[1]]
        formula = f"next = # {'+' if sign > 0 else '-'} uniform(#, #); turns at #"
        now, least, most, turn = numbers(formula, said)
        world.weather_wave.advance()
        if wave.edges[0] < wave.value < wave.edges[-1]:
            assert least - 0.01 <= sign * (wave.value - now) <= most + 0.01
        if abs(wave.value - turn) > 0.01:
            assert (wave.direction != sign) == (sign * (wave.value - turn) > 0)


def test_the_weather_names_the_kinds_that_it_touches():
    traits = {"kinds.wolf.keen": True, "kinds.guard.keen": False, "kinds.archer.keen": True}
    sky = {"weather.hot": {"keen_sight": 1.5, "heavy_speed": 0.5}, "kinds.goat.heavy": True}
    world = new_match(with_changes(load_rules(), traits | sky), load_arena(), 1, mode=Sandbox)
    world.forced_weather = "hot"
    today = says(world, "weather").partition("Today: ")[2]
    sight, pace = re.match(r"(.*) sight ×1.5, (.*) pace ×0.5", today).groups()
    for words, trait in ((sight, "keen"), (pace, "heavy")):
        named = {name for name in world.rules.kinds if name in words}
        assert named == {name for name, kind in world.rules.kinds.items() if getattr(kind, trait)}


def test_the_warlord_takes_the_road_that_its_overlay_values_most():
    dawns = {(world.seed, world.day): world for world in just_after(check_morale)}
    for world in dawns.values():
        said, plan = says(world, "warlord"), world.plan
        values, best = re.search(r"villagers taken = max\((.*?)\) = ([\d.]+)", said).groups()
        values = [float(value.strip("≤≥ ")) for value in values.split(", ")]
        roads = [plan.board_roads[child.state.road] for child in plan.search.tree.children]
        assert max(values) == float(best) == values[roads.index(plan.roads[0])]
        assert 0 <= float(best) <= sum(plan.board.villagers)


def test_each_influence_layer_is_what_its_formula_gives():
    for world in just_after(choose_actions)[6::10]:
        screen, terrain, agents = Screen(world, ["influence"]).frame(), world.terrain, world.agents
        for place, (name, rules) in enumerate(world.rules.influence.layers.items()):
            said = read(screen.click("influence", name), "influence")
            if rules.landmark == "none":
                reach, peak = numbers(f"{name} = Σ strength × (1 - walk / #); peak #", said)
                sources = terrain.row_column[agents.cell][:, None]
                walks = terrain.cell_size * terrain.grid.distance(sources, terrain.row_column)
                layer = agents.source[:, place] @ np.maximum(1 - walks / reach, 0)
            else:
                (peak,) = numbers(f"{name} = 1 - walk / the longest walk; peak #", said)
                walks = terrain.walked_from(np.array(LANDMARKS[rules.landmark](world), complex))
                longest = walks.max(where=np.isfinite(walks), initial=1)
                layer = np.maximum(1 - walks / longest, 0)
            assert np.allclose(layer, world.trace.influence[place], atol=0.01)
            assert peak == pytest.approx(layer.max(), abs=0.01)
            assert numbers("# or more", said) == [rules.full]


def test_a_landscapes_formula_gives_the_ends_of_its_scale():
    for world in just_after(choose_actions)[6::10]:
        screen, cells = Screen(world, ["influence"]).frame(), world.terrain.walkable.nonzero()[0]
        table, guard = world.tables.landscapes, world.living("guard").argmax()
        for role in ("guard", "villager", "monster", None):
            if role:
                said, title = read(screen.click("influence", role), "influence"), role
                inputs = np.array(world.trace.influence).T[cells]
            else:
                said, title = read(screen.select(guard), "influence"), f"as {world.name_of(guard)}"
                inputs = read_pulls(world, world.trace.influence, np.array([guard]), cells[None])[0]
            assert f"Influence {title} " in said
            pulls = np.minimum(inputs / table.full[: inputs.shape[1]], 1) * 2 - 1
            terms, total = re.search(r"landscape = \((.*?)\) / ([\d.]+)", said).groups()
            heights = sum(
                float(sign + weight) * pulls[:, table.pulls.index(name)] / float(total)
                for sign, weight, name in re.findall(r"(-?) ?([\d.]+) (\w+)", terms)
            )
            ends = numbers("shuns # # seeks", said)
            assert ends == pytest.approx([heights.min(), heights.max()], abs=0.02)


def test_the_company_is_the_guards_that_stand_by_the_banner():
    world = just_after(choose_spots)[0].copy()
    guards = world.living("guard")
    step(world, Command(banner_at=complex(world.agents.position[guards][0])))
    think(world)
    said = says(world, "influence")
    count, radius = numbers("company = #", said) + numbers("(within # of the banner, in", said)
    each, fighters = numbers("sight) × # = # fighters", said)
    at = world.agents.position[world.living("guard")]
    near = abs(at - world.banner.at) <= radius
    near &= world.terrain.sees(np.full(len(at), world.banner.at), at)
    assert 0 < count == near.sum() < len(near)
    assert each == pytest.approx(world.rules.company.worth * world.sky.company_worth, abs=0.005)
    assert fighters == pytest.approx(count * each, abs=0.02)


def test_a_routes_length_is_that_of_the_way_to_its_goal():
    told = Counter()
    for world in just_after(check_morale)[4::7]:
        agents, screen = world.agents, Screen(world, ["paths"])
        bending = agents.route[:, 0] != agents.route[:, -1]
        for row in sorted(living(world), key=lambda row: not bending[row])[::3]:
            said = read(screen.select(row), "paths")
            navigator = world.terrain.navigators[agents.body[row]]
            assert f"{spoken(world.name_of(row))}'s route" in said
            counts = numbers("# corners, # edges", said)
            assert counts == [len(navigator.corners), len(navigator.edges)]
            start, *_, end = held = [agents.position[row], *agents.route[row]]
            if "no route just now" in said:
                assert abs(end - start) < 2
                told["none"] += 1
                continue
            way = from_xy(navigator.path(xy(end), xy(agents.goal[row])))
            length, direct = abs(np.diff([*held, *way])).sum(), abs(way[-1] - start)
            if "plain sight" in said:
                assert numbers("length = #, with", said) == pytest.approx([direct], abs=2)
                assert len(navigator.path(xy(start), xy(way[-1]))) == 2
                told["straight"] += 1
            else:
                legs, total = re.search(r"length = (.*?) = (\d+); direct", said).groups()
                assert (
                    sum(map(int, legs.split(" + "))) == int(total) == pytest.approx(length, abs=2)
                )
                assert numbers("direct #", said) == pytest.approx([direct], abs=1)
                told["bent"] += 1
    assert len(told) == 3


def test_chance_tells_the_rolls_made_the_cards_left_and_the_next_blow():
    worlds = [world for world in just_after(choose_spots) if world.rolls][::3]
    assert worlds
    for world in worlds:
        screen = Screen(world, ["chance"]).frame()
        for text, seen in world.rolls.items():
            said, rolls = read(screen.click("chance", text), "chance"), [*Counter(seen).elements()]
            assert numbers(f"{text}, rolled # time", said) == [len(rolls)]
            mean = sum(total * chance for total, chance in Dice.parse(text).distribution().items())
            means = numbers("chance = #; rolled #", said)
            assert means == pytest.approx([mean, np.mean(rolls)], abs=0.006)
        for title, deck in (("Raid", world.raid_deck), ("Loot", world.loot_deck)):
            left, words = Counter(map(spaced, deck.pile)), said.partition(f"{title} deck: ")[2]
            likeliest = re.search(r"P\((.*?)\)", words)[1]
            most, total = max(left.values()), left.total()
            assert numbers("# of # left", words) == [total, len(deck.cards)]
            assert numbers(") = # / #", words) == [left[likeliest], total] == [most, total]
            assert all(f"{name} ×{left[name]}" in words for name in map(spaced, deck.cards))
        assert f"now {view_of(world).next_blow}" in said


def test_the_ratings_sums_hold_for_any_player():
    rng, world = np.random.default_rng(1), just_after(choose_spots)[0]
    screen, theirs = Screen(world, ["rating"]), world.rules.rating_of(world.warlord, "greenvale")
    players = [Record(rating=rng.uniform(400, 2600), games=games) for games in (1, 9, 10, 40, 300)]
    for player in (None, *players):
        screen.overlays.stakes = player and Stakes.of(player, theirs)
        said, record = read(screen.frame(), "rating"), player or Record()
        assert (f"you {record.rating:.0f}, warlord {theirs:.0f}" if player else "unrated") in said
        them, you, expected = numbers("E = 1 / (1 + 10^((# - #) / 400)) = #", said)
        assert [them, you] == pytest.approx([theirs, record.rating], abs=0.5)
        assert expected == pytest.approx(1 / (1 + 10 ** ((them - you) / 400)), abs=0.002)
        point = numbers("E # at #", said.replace("at +", "at "))
        assert point == [pytest.approx(expected, abs=0.006), pytest.approx(you - them, abs=1)]
        k = k_factor(record.games, record.peak)
        assert numbers("change = # × (score - #)", said) == [k, expected]
        assert numbers("K is # after # rated", said) == [k, record.games]
        changes = numbers("win # draw # loss #", said.replace("+", ""))
        assert changes == pytest.approx([k * (s - expected) for s in (1, 0.5, 0)], abs=0.1)


def test_timing_gives_the_means_of_what_was_timed(monkeypatch):
    now, world = [0.0], just_after(choose_spots)[3].copy()
    monkeypatch.setattr("game.ui.overlays.parts.stopwatch.perf_counter", lambda: now[0] / 1000)
    screen = Screen(world, ["timing"], size=(640, 360))
    overlays, costs = screen.overlays, np.random.default_rng(1).uniform(0, 5, (9, 3))
    timers = overlays.step_timer, overlays.step_timer, overlays.draw_timer
    for frame in costs:
        for timer, name, cost in zip(timers, ("moving", "blows", "agents"), frame, strict=True):
            with timer(name):
                now[0] += cost
        step(world, Command())
        screen.frame()
    said, means = read(screen.select(0), "timing"), costs.mean(axis=0)
    frames = len(costs) + 1  # selecting draws one more, with no step and no cost
    moving, blows, agents = means * [1, 1, len(costs) / frames]
    assert numbers("Timing # agents", said) == [world.agents.alive.sum()]
    for name, mean in (("moving", moving), ("blows", blows), ("draw agents", agents)):
        assert numbers(f"{name} #", said) == pytest.approx([mean], abs=0.006)
    sums = [moving + blows, agents, moving + blows + agents, 16.7]
    assert numbers("step # + draw # = # of # ms", said) == pytest.approx(sums, abs=0.011)
    assert numbers("worst took # ms", said) == pytest.approx([costs.sum(axis=1).max()], abs=0.06)
    assert numbers("over the last # frames", said) == [frames]
