"""Each exhibit's "try this", through the real step, gives what its "why" says."""

from itertools import permutations, product

import numpy as np
import pytest

from game.core.mechanics.search import alpha_beta
from game.core.rules.rule_list import list_rules
from game.core.sim.clock import ticks
from game.core.sim.commands import AddWall, Command, Cue, Remove, SetRules
from game.core.sim.edits import apply
from game.core.sim.exhibits import EXHIBITS, open_exhibit
from game.core.sim.exhibits.exhibit import RuleKnob
from game.core.sim.exhibits.ladder import agreement
from game.core.sim.exhibits.paths import SLIT_Y
from game.core.sim.exhibits.scenery import box
from game.core.sim.step import step
from game.core.sim.terrain.arena import Obstacle
from game.store.rules import load_rules, with_changes

RULES = load_rules()


def play(world, seconds):
    for _ in range(ticks(seconds)):
        step(world, world.mode.command(world) or Command())
    return findings(world)


def findings(world):
    return {label: figures for label, *figures in world.mode.findings(world)}


def number(figure):
    return float(figure.split()[0].strip("%…").replace(",", ""))


def change(world, changes):
    apply(world, SetRules(with_changes(world.rules, changes)))


@pytest.mark.parametrize("name", EXHIBITS)
def test_an_exhibit_is_seeded_names_real_rules_and_outlives_its_cast(name):
    world, twin, other = (open_exhibit(name, RULES, seed, agents=40) for seed in (1, 1, 2))
    assert play(world, 0.3) == play(twin, 0.3)
    assert world.state_hash() == twin.state_hash() != other.state_hash()

    exhibit, keys = world.mode, [rule.key for rule in list_rules(RULES)]
    named = [knob.key for knob in exhibit.knobs if isinstance(knob, RuleKnob)]
    assert all(any(key.startswith(each) for key in keys) for each in named)
    assert exhibit.staged(RULES) == with_changes(RULES, exhibit.holds)

    for agent in world.agents.id.tolist():
        apply(world, Remove(agent))
    play(world, 0.3)
    assert len({len(row) for row in exhibit.findings(world)}) == 1


def test_an_unknown_exhibit_or_cue_is_refused():
    with pytest.raises(ValueError, match="patrol"):
        open_exhibit("petrol", RULES, 1)
    for name, cue in (("shield", Cue("shield", "door")), ("warlord", Cue("score 000", 99))):
        with pytest.raises(ValueError, match=str(cue.value)):
            apply(open_exhibit(name, RULES, 1), cue)


def test_patrol_guards_spread_until_they_like_company_and_come_to_the_banner():
    world = open_exhibit("patrol", RULES, 1)
    apart = number(play(world, 5)["Guards stand apart by"][0])
    apply(world, Cue("banner"))
    assert number(play(world, 9)["Guards at the banner"][0]) >= 2
    friendly = open_exhibit("patrol", with_changes(RULES, {"landscapes.guard.guards": 2}), 1)
    assert number(play(friendly, 5)["Guards stand apart by"][0]) < apart / 2


def test_retreat_goblins_run_in_the_forest_until_they_are_made_braver():
    world = open_exhibit("retreat", RULES, 1)
    fled = play(world, 8)
    assert number(fled["Forest"][1]) > 3 + number(fled["Village"][1])
    change(world, {"morale.zones.forest.k": 16, "morale.zones.forest.max_chance": 0.3})
    apply(world, Cue("again"))
    before, after, _ = play(world, 8)["Forest"]
    assert before == fled["Forest"][1] and number(after) < number(before) / 2


@pytest.mark.parametrize("attacker", ["goblin", "wolf", "archer", "chief", "ogre"])
def test_shield_breaks_on_the_hit_that_was_foretold(attacker):
    world = open_exhibit("shield", with_changes(RULES, {"shields.pot_lid.durability": 3}), 1)
    apply(world, Cue("shield", "pot_lid"))
    apply(world, Cue("attacker", attacker))
    while not world.mode.lasted:
        play(world, 0.25)
        assert world.tick < ticks(12)
    [(foretold, blocked)] = world.mode.lasted.values()
    assert blocked == foretold > 0


@pytest.mark.parametrize("shield", RULES.shields)
def test_shield_foretells_the_hits_that_a_move_leaves(shield):
    made = {f"shields.{shield}": {"guard": 0, "durability": 12, "price": 4}}
    made |= {"kinds.chief": {"attack": 25, "health": 500}}
    world = open_exhibit("shield", with_changes(RULES, made), 1)
    for cue in (Cue("shield", shield), Cue("attacker", "chief"), Cue("move")):
        apply(world, cue)
    while not world.mode.lasted:
        play(world, 0.25)
        assert world.tick < ticks(15)
    [(bout, hits)] = world.mode.lasted.items()
    assert (bout.endswith("4 spent"), hits) == (True, (2, 2))


def test_retreat_a_fright_counts_in_the_thick_of_it_and_has_faded_if_it_came_early():
    def fled(seconds):
        quick = {"morale.dread.half_life": 0.5, "moves.shieldfall.dread": 4}
        world = open_exhibit("retreat", with_changes(RULES, quick), 1)
        play(world, seconds)
        apply(world, Cue("frighten"))
        assert number(play(world, 0.3)["Village"][2]) > 1
        return number(play(world, 4 - seconds)["Village"][1])

    assert fled(2.5) > fled(0) + 2


def test_weather_storms_are_rarer_than_their_band_and_grow_with_it():
    world = open_exhibit("weather", RULES, 1)
    apply(world, Cue("skip"))
    line, days = map(number, findings(world)["Stormy"])
    assert 0 < days < line
    change(world, {"weather.stormy.band": 4 * RULES.weather.stormy.band})
    assert "After 0 days" in findings(world)
    apply(world, Cue("skip"))
    assert number(findings(world)["Stormy"][1]) > 2 * days


def test_paths_each_body_takes_its_own_gap_and_a_small_circle_takes_the_slit():
    world = open_exhibit("paths", RULES, 1)
    _, *race = play(world, 8.5).values()
    for column in zip(*race, strict=True):
        point, circle, triangle = map(number, column)
        assert 1.15 * point < circle < triangle / 1.15

    change(world, {"bodies.small": RULES.bodies.small / 2})
    _, point, circle, _ = (figures[0] for figures in findings(world).values())
    assert number(circle) == pytest.approx(number(point), rel=0.02)
    apply(world, AddWall(Obstacle(box(350, SLIT_Y - 30, 20, 60))))
    assert number(findings(world)["Point (goat)"][0]) > 1.15 * number(point)


@pytest.mark.parametrize("changes", [{"bodies.small": 4}, {"bodies.ram_width": 10}])
def test_paths_the_shorter_path_wins_even_a_close_race(changes):
    world = open_exhibit("paths", RULES, 1)
    change(world, changes)
    play(world, 3)
    runners = world.mode.runners.values()
    left = [abs(world.agents.position[world.agents.row_of(r.id)] - r.path[-1]) for r in runners]
    while any(runner.seconds is None for runner in runners):
        play(world, 0.5)
        assert world.tick < ticks(10)
    by_length = np.argsort([abs(np.diff(runner.path)).sum() for runner in runners]).tolist()
    assert np.argsort([runner.seconds for runner in runners]).tolist() == by_length
    assert np.argsort(left).tolist() == by_length


def test_chance_rolls_near_the_exact_figure_and_a_deck_deals_every_card():
    world = open_exhibit("chance", RULES, 1)
    for dice, exact in (("1d20", 5.0), ("3d6", 12.5)):
        change(world, {"kinds.captain.damage": dice})
        apply(world, Cue("roll"))
        _, seen, shown = map(number, findings(world)[dice])
        assert shown == exact and abs(seen - exact) < 3.5
    assert number(play(world, 2)["3d6"][0]) > 1000, "the captain strikes too"

    drawn = []
    for _ in world.loot_deck.cards:
        apply(world, Cue("draw"))
        drawn.append(world.loot[-1].gear.name)
    assert sorted(drawn) == sorted(world.loot_deck.cards)


def test_warlord_order_changes_the_work_and_never_the_value():
    world = open_exhibit("warlord", RULES, 1)
    exhibit, value = world.mode, world.mode.search().value
    for cue, leaves in (("worst", 12), ("best", 3 * 2 + 2 - 1)):
        apply(world, Cue(cue))
        assert (exhibit.search().value, exhibit.search().leaves) == (value, leaves)
    second = exhibit.tree.children[1]
    apply(world, Cue(f"earlier {second.name}"))
    assert exhibit.tree.children[0] == second and exhibit.search().value == value
    for leaf in product("01", repeat=2):
        apply(world, Cue(f"score {second.name}{''.join(leaf)}", 9))
    assert (exhibit.search().best.name, exhibit.search().value) == (second.name, 9)


def test_ladder_elo_finds_the_order_that_counting_misses_and_heals_after_upsets():
    world = open_exhibit("ladder", RULES, 1)
    league = world.mode
    play(world, 20)
    assert agreement(league.ratings) > agreement(league.margins) + 0.1
    best, margin = league.ratings[0], league.margins[0]
    apply(world, Cue("upsets"))
    hurt = league.ratings[0]
    assert hurt < best - 150 and league.margins[0] == margin - 10
    play(world, 15)
    assert league.ratings[0] > hurt + 100
    apply(world, Cue("pairing", "Anyone"))
    play(world, 15)
    assert agreement(league.margins) > 0.9


def test_siege_keeps_its_density_and_its_numbers():
    small, large = (open_exhibit("siege", RULES, 1, agents) for agents in (300, 900))
    areas = [world.arena.width * world.arena.height for world in (small, large)]
    assert areas[1] / areas[0] == pytest.approx(3, rel=0.01)
    found = play(small, 4)
    assert number(found["Fallen"][0]) > 15 and number(found["Alive"][0]) > 285


def every_order(tree):
    if not isinstance(tree, list):
        return [tree]
    return [order for each in product(*map(every_order, tree)) for order in permutations(each)]


def test_warlord_no_order_is_more_work_than_the_worst_or_less_than_the_best():
    world = open_exhibit("warlord", RULES, 1)
    trees = np.random.default_rng(1).integers(10, size=(5, 3, 2, 2)).tolist()
    for scores in ([[[7, 3], [6, 9]], [[2, 0], [3, 0]], [[7, 4], [7, 1]]], *trees):
        for place, score in np.ndenumerate(scores):
            apply(world, Cue(f"score {''.join(map(str, place))}", int(score)))
        work = [alpha_beta(order, 3, tuple, float).leaves for order in every_order(scores)]
        for cue, leaves in (("worst", max(work)), ("best", min(work))):
            apply(world, Cue(cue))
            assert world.mode.search().leaves == leaves
