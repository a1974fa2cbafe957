import re
from itertools import combinations

import pygame
import pytest

from game.core.rules.campaign import WEATHERS
from game.store.rules import load_rules
from game.ui.graphics.sprites import catalogue, cracks, shield_sprite, sprite


def figures(rules):
    """The warlord's kind has a figure for each warlord, and a planted shield is a shield."""
    kinds = rules.kinds.keys() - {rules.roster.warlord, rules.roster.planted_shield}
    return [*map(rules.sprite_of, kinds), *(lord.figure for lord in rules.warlords.values())]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_all_that_the_rules_name_has_a_picture_of_its_own():
    rules = load_rules()
    names = [*figures(rules), *(f"shield_{name}" for name in rules.shields)]
    names += [f"weather_{name}" for name in WEATHERS]
    for warlord in rules.warlords.values():
        names += [f"tier_{warlord.tier}", f"warlord_{warlord.tier}"]
    assert set(names) <= set(catalogue())
    assert len({pixels(sprite(name, 32)) for name in names}) == len(names)


def test_no_two_kinds_share_a_silhouette():
    masks = {kind: pygame.mask.from_surface(sprite(kind, 64)) for kind in figures(load_rules())}
    for (name, one), (other_name, other) in combinations(masks.items(), 2):
        shared = one.overlap_area(other, (0, 0))
        assert shared / (one.count() + other.count() - shared) < 0.8, (name, other_name)


def test_every_file_draws_at_the_height_asked_and_uses_only_what_the_loader_keeps():
    for name, path in catalogue().items():
        assert not re.search(r"<(use|text|filter|mask|clipPath)|rgba\(", path.read_text()), name
        picture = sprite(name, 45)
        assert picture.height == 45
        assert picture.get_bounding_rect().width > 10, name


def test_what_a_user_adds_gets_a_stand_in_and_is_never_a_path():
    assert pixels(sprite("troll", 40)) == pixels(sprite("unknown", 40))
    assert pixels(sprite("../figures/ogre", 40)) == pixels(sprite("unknown", 40))
    assert pixels(shield_sprite("oak_door", 40)) == pixels(sprite("shield_unknown", 40))


@pytest.mark.parametrize("name", [*load_rules().shields, "oak_door"])
def test_a_shield_cracks_in_stages(name):
    assert len({pixels(shield_sprite(name, 48, wear)) for wear in (0, 0.25, 0.5, 0.9)}) == 4


def test_a_new_shield_is_whole_and_a_spent_one_has_every_crack():
    assert [len(cracks(wear)) for wear in (-1, 0, 0.8, 1)] == [0, 0, 3, 3]
