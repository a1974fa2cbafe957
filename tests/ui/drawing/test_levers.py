"""The shield's moves, dread and the captain, as they show with no overlay open."""

from unittest.mock import patch

import numpy as np
import pygame
import pytest

from game.core.sim.state.agents import FRIGHTS
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import huddle, spawn
from game.ui.drawing import gauges
from game.ui.drawing.art import animations, palette
from game.ui.graphics import text
from game.ui.graphics.words import FRIGHT_WORDS
from tests.core.sim.scenes import box, frozen, play
from tests.core.sim.test_dread import DREAD
from tests.core.sim.test_shield_moves import FACE, HERE, SIX, STILL, USE, armed, goblins
from tests.ui.drawing.looking import Eye, changed


def watch(move, changes=None, **parts):
    """At one pixel to a world unit."""
    return Eye(armed(move, STILL | (changes or {}), size=(600, 500), **parts), (600, 500))


def painted(picture, colour):
    x, y = np.nonzero(abs(picture - pygame.Color(colour)[:3]).max(axis=2) < 12)
    return x + 1j * y


def over_head(picture, colour, offset):
    return (abs(painted(picture, colour) - (HERE + offset - 48j)) < 16).any()


@pytest.mark.parametrize("move", SIX)
@pytest.mark.parametrize(("durability", "usable"), [(12, True), (3, False)])
def test_a_move_marks_whom_it_would_reach_if_it_can_be_made(move, durability, usable):
    eye = watch(move, {"moves.riposte.reach": 70}, durability=durability)
    goblins(eye.world, 75, -200)
    picture = eye.agents()
    assert over_head(picture, palette.DEFENDER, 75) == usable
    assert not over_head(picture, palette.DEFENDER, -200)


def test_the_outline_is_faint_until_it_holds_someone_and_stops_at_walls():
    def dots(offset, **parts):
        eye = watch("clang", **parts)
        goblins(eye.world, offset)
        return eye.agents()[190:230].max()

    assert 0 == dots(290 + 190j) < dots(200) < 150 < dots(80)
    assert dots(80, obstacles=(box(250, 0, 254, 500),)) == 0


@pytest.mark.parametrize(("durability", "ring"), [(2, False), (1, True)])
def test_the_bursts_ring_shows_when_one_hit_is_left(durability, ring):
    eye = watch("none", durability=durability)
    goblins(eye.world, 80)
    radii = abs(painted(eye.agents(), palette.GOLD) - HERE)
    assert (np.count_nonzero(abs(radii - 130) < 5) > 100) == ring


def test_each_move_has_a_picture_of_its_own():
    def film(move):
        eye = watch(move)
        for _ in range(8):
            eye.tick(USE)
        return eye.agents().tobytes()

    assert len({film(move) for move in ["none", *SIX]}) == 7


def test_a_thrown_shield_flies_smoothly_between_steerings():
    eye, fronts = watch("throw"), []
    for _ in range(16):
        play(eye.world, 1 / 60, USE)
        fronts.append(changed(eye.agents(), 0).real.max())
    assert np.diff(fronts[6:]).min() > 2  # its spin makes the steps uneven


def test_the_sword_shows_the_next_blow():
    def sword(share):
        eye = watch("none")
        eye.world.criticals.wave.value = eye.world.rules.criticals.edges[-1] * share
        return eye.agents()[300:340, 230:280]

    glancing, solid, critical = map(sword, (0.01, 0.5, 0.99))
    assert glancing.sum() < solid.sum()
    assert len(painted(critical, palette.GOLD)) > len(painted(solid, palette.GOLD)) + 20


def words_on(eye):
    with patch.object(animations, "words", wraps=animations.words) as words:
        eye.agents()
    return [call.args[2] for call in words.call_args_list]


def test_a_gauge_names_a_fright_for_a_moment_and_its_flames_burn_down():
    eye = watch("none", DREAD | {"morale.dread.frights": {"leader": 2, "flight": 0.1}})
    goblins(eye.world, 150)
    play(eye.world, 0.3)
    assert not len(painted(eye.agents(), palette.DREAD))
    for cause in ("leader", "flight"):  # the flight that follows does not take the name
        frighten(eye.world, cause, HERE + 150)
        play(eye.world, 0.3)
        assert words_on(eye) == [FRIGHT_WORDS["leader"]]
    flames = []
    for _ in range(3):
        play(eye.world, 2)
        assert not words_on(eye)
        flames.append(len(painted(eye.agents(), palette.DREAD)))
    assert flames[0] > flames[1] > flames[2] > 0
    assert tuple(FRIGHT_WORDS) == FRIGHTS


def test_with_dread_off_the_gauge_shows_none():
    eye = watch("none", {"morale.dread.scale": 1})
    goblins(eye.world, 150)
    frighten(eye.world, "leader", HERE + 150)
    play(eye.world, 0.3)
    assert not len(painted(eye.agents(), palette.DREAD))


def test_a_crowd_hides_nothing_of_the_captain_and_is_dimmed():
    eye = watch("none")
    alone = eye.agents()
    spawn(eye.world, "ogre", huddle(HERE + 10j, 20))
    crowded = eye.agents()
    assert (crowded == alone)[292:308, 258:292].all()
    eye.world.captain.row = -1
    assert crowded[335:350, 260:300].mean() < 0.7 * eye.agents()[335:350, 260:300].mean()


@pytest.mark.parametrize("sooner", [1, 2])
def test_the_next_blow_stands_out_from_a_later_one(sooner):
    eye = watch("none")
    goblins(eye.world, -45, 45)
    agents = eye.world.agents
    agents.target[1:], agents.facing[1:], agents.windup_tick[1:] = 0, [1, -1], 0
    agents.strike_tick[1:], agents.strike_tick[sooner] = 40, 30
    red = painted(eye.agents(), palette.DANGER).real
    left, right = np.count_nonzero(red < 270), np.count_nonzero(red > 330)
    assert (left > 2 * right, right > 2 * left) == (sooner == 1, sooner == 2)


def test_an_arrow_on_its_way_has_a_fang():
    eye = watch("none", frozen("archer"))
    [archer] = spawn(eye.world, "archer", HERE + 280)
    kind = eye.world.agents.kind[archer]
    eye.world.arrows.append(1, position=HERE + 200, velocity=-380, kind=kind, falls_tick=60)
    eye.tick(FACE)
    assert (abs(painted(eye.agents(), palette.DANGER) - (HERE + 75 - 20j)) < 15).any()
    eye.world.arrows.velocity[:] = 380j
    assert not (abs(painted(eye.agents(), palette.DANGER) - HERE) < 120).any()


@pytest.mark.parametrize("words", FRIGHT_WORDS.values())
def test_the_words_of_two_gauges_never_meet(words):
    pygame.font.init()
    assert text.render(words, 17, (0, 0, 0), "display", 1).width <= gauges.ROOM.real
