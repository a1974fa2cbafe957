import random

import pygame
import pytest

from game.ui.graphics import fonts, text

NAMES = [
    "Zoë Ångström", "Nguyễn", "Ζωή", "Жанна", "محمد", "שרה", "山田さくら", "龍", "김민준", "प्रिया",
    "சரண்யா", "অনিক", "สมชาย", "ሰላም", "Արամ", "ნინო", "Ana 😀",
]  # fmt: skip


def ink(surface):
    return pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize("face", ["regular", "bold", "display", "mono"])
def test_every_letter_of_a_name_comes_from_a_font_that_has_it(face):
    for name in NAMES:
        for run in fonts.runs(name, face):
            assert all(fonts.has(run.source, letter) for letter in run.text), name
        assert text.render(name, 20, face=face).get_bounding_rect().width > 10


def test_right_to_left_words_stand_in_reading_order():
    runs = fonts.runs("Sir שרה כהן 12 wins", "regular")
    assert [run.text.strip() for run in runs if run.text.strip()] == [
        "Sir", "12", "כהן", "שרה", "wins",
    ]  # fmt: skip
    assert [run.text for run in runs if run.right_to_left and run.text.strip()] == ["כהן", "שרה"]


def test_arabic_letters_join():
    assert text.width("ببب", 30) < 0.8 * 3 * text.width("ب", 30)


def test_markup_is_drawn_as_it_was_typed():
    assert text.width("<b>Ana</b>", 20) > 2 * text.width("Ana", 20)


def test_both_forms_of_an_accent_look_the_same():
    assert ink(text.render("Zoe\u0308", 20)) == ink(text.render("Zoë", 20))


def test_any_text_at_all_can_be_drawn_cut_and_wrapped():
    rng = random.Random(1)
    awkward = "\0\t\u200d\u202e\u0301\ud800\U0010ffff  aWمשׂ龍😀"
    for _ in range(150):
        words, room = "".join(rng.choices(awkward, k=rng.randrange(25))), rng.randrange(40, 200)
        assert text.render(words, 16, outline=1).height > 16
        assert text.width(text.fit(words, 16, room), 16) <= room + 1
        lines = text.wrap(words, 16, room)
        assert all(text.width(line, 16) <= room for line in lines)
        assert "".join(lines).replace(" ", "") == words.replace(" ", "")


def test_text_that_fits_is_left_alone():
    assert text.fit("Captain", 16, 200) == "Captain"
    assert text.fit("Captain of the guard", 16, 80).endswith("…")
    assert text.wrap("one two\nthree", 16, 200) == ("one two", "three")
