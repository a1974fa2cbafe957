"""What the overlays and the exhibits say is checked against the state, in seeded matches."""

import math
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

from game.core.rules.campaign import WEATHERS
from game.core.rules.kinds import DEFENDER, MONSTER, VILLAGER
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.clock import THINK_TICKS
from game.core.sim.commands import Command
from game.core.sim.exhibits import open_exhibit
from game.core.sim.explain import actions_weighed, explain, role_of
from game.core.sim.match import Sandbox, new_match
from game.core.sim.step import THINK_SCHEDULE, step
from game.core.sim.systems.actions import choose_actions
from game.core.sim.systems.morale import check_morale
from game.core.sim.systems.spots import ARRIVED, choose_spots
from game.core.sim.terrain.arena import ZONES
from game.store.arenas import load_arena
from game.store.rules import load_rules, with_changes
from tests.ui.overlays.screen import Screen

MATCHES = (("greenvale", "mire", "idle", 1), ("greenvale", "morrow", "novice", 2))
TICKS = 1200
BRISK = {"match.day_seconds": 8, "raids.second_from_day": 1}


def phase_of(system):
    return next(tick for tick, row in THINK_SCHEDULE.items() if system in [run for _, run in row])


@cache
def _moments():
    kept = {phase_of(system): [] for system in (check_morale, choose_actions, choose_spots)}
    for arena, warlord, name, seed in MATCHES:
        rules = with_changes(load_rules(), BRISK)
        world = new_match(rules, load_arena(arena), seed, warlord, Sandbox)
        bot = Pilot(BOTS[name], seed)
        for tick in range(TICKS):
            broke = any(event.what == "retreat" for event in step(world, bot(world)))
            if broke or tick % (5 * THINK_TICKS) in kept:
                kept[tick % THINK_TICKS].append(world.copy())
    return kept


def just_after(system):
    """Worlds on the tick that the system ran. `agents.previous` is where it saw everyone."""
    return _moments()[phase_of(system)]


def living(world):
    return [row for row in world.agents.alive.nonzero()[0] if row != world.captain.row]


def away(world, row, others):
    """How far the nearest of those is."""
    at, others = world.agents.previous, np.atleast_1d(np.arange(len(world.agents))[others])
    return min((abs(at[other] - at[row]) for other in others if other != row), default=math.inf)


def to_pick(world, row, target):
    pick = world.agents.noticed[row, world.tables.targets.index(target)]
    return math.inf if pick < 0 else away(world, row, pick)


def health(world, row):
    return world.agents.health[row] / world.agents.max_health[row]


def between(value, surely, surely_not):
    """True, False, or None where the words could fairly be read either way."""
    share = (value - surely) / (surely_not - surely)
    return True if share <= 0 else False if share >= 1 else None


FACTS = {
    "it has seen an enemy": lambda w, row: between(to_pick(w, row, "foe"), 400, 1e6),
    "an enemy is upon it": lambda w, row: between(to_pick(w, row, "foe"), 40, 130),
    "an enemy is within arm's length": lambda w, row: between(to_pick(w, row, "foe"), 40, 80),
    "a villager is in sight": lambda w, row: to_pick(w, row, "prey") < math.inf,
    "the gate is near": lambda w, row: between(
        away(w, row, w.living(w.rules.roster.gate)), 150, 250
    ),
    "a cry for help is near": lambda w, row: between(
        away(w, row, w.agents.crying & w.agents.alive), 200, 400
    ),
    "it is badly hurt": lambda w, row: between(health(w, row), 0.2, 0.5),
    "it is fit to fight": lambda w, row: between(health(w, row), 0.7, 0.3),
    "the odds are good": lambda w, row: between(w.agents.odds[row], 2, 0.9),
    "it is outnumbered": lambda w, row: between(w.agents.odds[row], 0.3, 1),
    "its road leads on": lambda w, row: w.agents.road[row] >= 0,
    "its road has ended": lambda w, row: w.agents.road[row] < 0,
    "its nerve holds": lambda w, row: not w.agents.fleeing[row],
    "its nerve has broken": lambda w, row: w.agents.fleeing[row],
    "there is a way round": lambda w, row: not w.agents.cornered[row],
    "it is cornered": lambda w, row: w.agents.cornered[row],
}


def holds(words, world, row):
    verdict = FACTS[words](world, row) if words in FACTS else None
    return None if verdict is None else bool(verdict)


def test_because_is_true_and_only_if_is_not():
    reasons = Counter()
    for world in just_after(choose_actions):
        for row in living(world):
            if not (options := actions_weighed(world, row)):
                continue
            sentence = explain(world, row)
            doing, reason = sentence.removesuffix(".").split(" because ")
            action = list(role_of(world, row).actions.values())[world.agents.action[row]]
            assert action.says in doing
            assert holds(reason, world, row) is not False, sentence
            reasons[reason] += 1
            rival = max((option.score for option in options[1:]), default=-math.inf)
            if reason.startswith("it has begun"):
                assert options[0].score - options[0].bonus < rival <= options[0].score
            elif reason.startswith(("nothing more", "it has nothing better")):
                assert options[0].score - options[0].bonus >= rival
            for term in (term for option in options for term in option.terms if term.vetoes):
                need = world.rules.considerations[term.name].says
                assert holds(need, world, row) is not True, f"only if {need}"
    assert len(reasons.keys() & FACTS.keys()) >= 4


def test_heading_is_said_only_of_one_who_is_on_the_way_there():
    said = Counter()
    for world in just_after(choose_spots):
        agents, terrain = world.agents, world.terrain
        layers = [each.says or name for name, each in world.rules.influence.layers.items()]
        for row in living(world):
            if found := re.search(r"heading (towards|away from) (.*?),", explain(world, row)):
                layer, spot = layers.index(found[2]), agents.spot[row]
                assert abs(terrain.centres[spot] - agents.position[row]) > ARRIVED
                cells = np.array([terrain.cells_at(agents.position[[row]])[0], spot])
                walks = terrain.grid.distance(
                    terrain.row_column[agents.cell[row]], terrain.row_column[cells]
                )
                own = agents.source[row, layer] * terrain.grid.falloff(walks)
                here, there = world.trace.influence[layer][cells] - own
                assert (there > here) == (found[1] == "towards"), found[0]
                said[found[1]] += 1
    assert said["towards"] and said["away from"]


def says(world, overlay, row=None):
    screen = Screen(world, [overlay])
    screen.overlays.selected = None if row is None else int(world.agents.id[row])
    return screen.frame().says(overlay).replace("−", "-")


def numbers(pattern, text):
    """The numbers that stand for each # in the pattern."""
    found = re.search(re.escape(pattern).replace(r"\#", r"(-?[\d.]*\d|∞)"), text)
    assert found, f"{pattern!r} is not in {text!r}"
    return [float(each.replace("∞", "inf")) for each in found.groups()]


def test_a_veto_is_printed_with_what_it_needs():
    world = just_after(choose_actions)[5]
    for row in living(world)[-3:]:
        said = says(world, "utility", row)
        for option in (option for option in actions_weighed(world, row) if option.vetoed):
            needs = [world.rules.considerations[t.name].says for t in option.terms if t.vetoes]
            assert f"{option.name.replace('_', ' ')} only if {needs[0]}" in said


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


def watch(name, ticks):
    """An exhibit's table, and the events that it should agree with."""
    world, events = open_exhibit(name, load_rules(), seed=3, agents=60), []
    for _ in range(ticks):
        events += step(world, world.mode.command(world) or Command())
    return world, events, {label: rest for label, *rest in world.mode.findings(world)}


def ids(events, *whats):
    return [each for event in events if event.what in whats for each in event.ids.tolist()]


def test_the_retreat_exhibit_counts_those_who_fled_in_each_lane():
    world, events, table = watch("retreat", 20 * THINK_TICKS + 1)
    where = np.concatenate([event.at for event in events if event.what == "retreat"])
    fled = Counter(world.terrain.zone[world.terrain.cells_at(where)].tolist())
    assert [int(table[zone.capitalize()][1]) for zone in ZONES] == [fled[z] for z in range(3)]


def test_the_siege_counts_its_living_fallen_and_fled():
    world, events, table = watch("siege", 240)
    assert int(table["Alive"][0]) == world.agents.alive.sum()
    assert int(table["Fallen"][0]) == len(ids(events, "kill", "death")) > 0
    assert int(table["Fled"][0]) == len(ids(events, "retreat"))


def test_the_weather_exhibit_counts_each_day_once():
    world, _, table = watch("weather", 400)
    days = Counter(dawn.weather for dawn in world.dawns)
    assert f"After {days.total()} days" in table
    for name in WEATHERS:
        assert table[name.capitalize()][1] == f"{days[name] / days.total():.0%}"


def test_the_patrol_exhibit_measures_the_guards_where_they_stand():
    world, _, table = watch("patrol", 120)
    guards, villagers = (world.agents.side == side for side in (DEFENDER, VILLAGER))
    at = world.agents.position
    gaps = [abs(one - other) for one in at[guards] for other in at[guards] if one != other]
    assert table["Guards stand apart by"] == [f"{np.mean(gaps):.0f} px"]
    near = sum(abs(at[guards] - villager).min() < 150 for villager in at[villagers])
    assert table["Villagers with a guard near"] == [f"{near} of {villagers.sum()}"]


def test_the_chance_exhibit_counts_one_roll_for_each_hit():
    world, events, table = watch("chance", 200)
    assert int(table[world.rules.kinds["captain"].damage][0]) == len(ids(events, "hit")) > 0
