"""What the cards' faces and the hand's tags show."""

from unittest.mock import patch

import pygame
import pytest
from pygame import FRect

from game.core.rules.rule_list import list_rules
from game.core.sim.match import new_match
from game.core.sim.view import View, view_of
from game.store.rules import load_rules, with_changes
from game.ui.council import face
from game.ui.graphics.canvas import Canvas
from game.ui.hud.hand import draw_hand
from tests.core.sim.scenes import HAMLET

RULES = load_rules()


def view_with(changes):
    return view_of(new_match(with_changes(RULES, changes), HAMLET, 1))


def trial(rule, changes=None, **edit):
    card = {"name": "Trial", "family": "luck", "text": "", "edits": [{"rule": rule, **edit}]}
    return view_with({"council.cards.trial": card} | (changes or {}))


def read(view, key="cards.trial", scale=1):
    """The face's lines, those of them that are cut short, and its chart."""
    lines, cut, text = [], [], Canvas.text

    def note(canvas, words, at, size, *colour, **options):
        lines.append(words)
        width = canvas.measure(words, size, options.get("face", "regular"))
        cut.extend([words] * (width > options.get("width", face.SIZE[0]) + 1))
        return text(canvas, words, at, size, *colour, **options)

    with (
        patch.object(Canvas, "text", note),
        patch.object(face, "draw_chart", wraps=face.draw_chart) as draw,
    ):
        face.paint_face(view, key, scale)
    return " ".join(lines), cut, draw.call_args.args[2]


def test_every_shipped_face_is_whole_and_shows_a_change():
    view = view_with({})
    for key, card in RULES.council.everything.items():
        words, cut, chart = read(view, key)
        assert card.name in words and card.text in words
        assert not cut and "and more" not in words and "stays at" not in words, key
        assert list(chart.values[0]) != list(chart.values[1]), key


@pytest.mark.parametrize("scale", [1.06, 1.13, 1.69])  # letters do not grow evenly
def test_the_longest_condition_is_whole(scale):
    world = new_match(RULES, HAMLET, 1)
    world.forced_weather = "rainy"
    with patch.object(View, "forecast", ({"rainy": 1.0},)):
        words, cut, _ = read(view_of(world), "cards.hobnails", scale)
    assert "100% tomorrow" in words and not cut


def test_a_face_has_this_matchs_numbers():
    field = {"morale.zones.field": {"k": 6, "max_chance": 1}, "morale.max_ratio": 4}
    words, _, chart = read(trial("morale.zones.field.k", field, add=-2))
    assert "In the field, k falls from 6 to 4." in words
    even = list(chart.xs).index(1)
    assert [each[even] for each in chart.values] == pytest.approx([0.75**6, 0.75**4])


def test_a_face_counts_hits_for_the_shield_in_hand():
    kite = {"captain.shield": "kite", "shields.kite": {"guard": 200, "durability": 10}}
    words, _, chart = read(trial("shields.*.durability", kite, times=2))
    assert "Kite's durability rises from 10 to 20." in words
    assert [set(each) for each in chart.values] == [{10}, {20}]


def test_a_face_counts_towards_the_boon():
    luck = [name for name, card in RULES.council.cards.items() if card.family == "luck"]
    boon = RULES.council.boons["luck"].name
    for held, words in enumerate(
        [f"1 of 3 for {boon}", f"2 of 3 for {boon}", f"Earns {boon}!", f"{boon} is yours"]
    ):
        hand = {f"council.cards.{name}.held": True for name in luck[:held]}
        assert words in read(trial("captain.stamina", hand | {"council.boon_at": 3}, add=1))[0]


NUMBERS = {
    rule.pattern: rule
    for rule in list_rules(RULES)
    if rule.type in ("int", "float") and not rule.key.startswith("council.")
}


@pytest.mark.parametrize("rule", list(NUMBERS.values())[::12], ids=lambda rule: rule.key)
def test_a_card_on_any_rule_has_a_face(rule):
    assert " stays at " in read(trial(rule.pattern))[0]


@pytest.mark.parametrize("size", [(120, 300), (600, 60), (122, 24)])
def test_the_hand_keeps_to_its_rectangle_and_dims_what_does_not_hold(size):
    def picture(when):
        hand = {f"council.cards.{name}.held": True for name in list(RULES.council.cards)[:6]}
        hand |= {"council.cards.trial.held": True, "council.cards.trial.when": when}
        canvas = Canvas(pygame.Surface((1280, 720), pygame.SRCALPHA))
        draw_hand(canvas, FRect((50, 50), size), trial("captain.stamina", hand, add=1))
        assert (
            pygame.Rect((50, 50), size).inflate(2, 2).contains(canvas.surface.get_bounding_rect())
        )
        return pygame.surfarray.array3d(canvas.surface).sum()

    assert picture(["no_shield"]) < picture([])
