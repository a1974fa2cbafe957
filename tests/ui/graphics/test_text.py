import random
import shutil
import subprocess
from pathlib import Path

import pygame
import pytest

from game.ui.graphics import fonts, text

OTHER_SCRIPTS = [
    "محمد", "שרה", "山田さくら", "龍", "김민준", "प्रिया", "சரண்யா", "অনিক", "สมชาย", "ሰላም",
    "Արամ", "ნინო", "Ana 😀",
]  # fmt: skip


def need_system_font(letters):
    charset = " ".join(f"{ord(letter):x}" for letter in letters)
    query = ["fc-list", f":charset={charset}:outline=true"]
    if not (shutil.which("fc-list") and subprocess.check_output(query)):
        pytest.skip("the system has no font for it")


def ink(surface):
    return pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize("face", ["regular", "bold", "display"])
def test_the_games_own_fonts_have_its_signs_and_latin_greek_and_cyrillic(face):
    game = Path(fonts.__file__).parents[2]
    # What the commands print is drawn by the terminal.
    shown = (path for path in game.rglob("*.py") if not path.is_relative_to(game / "cli"))
    written = "".join(path.read_text() for path in shown)
    for letter in set(written + "Zoë Ångström Nguyễn Ζωή Жанна") - {"\n"}:
        [run] = fonts.runs(letter, face)
        assert fonts.has(run.source, letter), letter
        assert Path(run.source.path).name.startswith(("SourceSansPro", "FredokaOne")), letter


@pytest.mark.parametrize("name", OTHER_SCRIPTS)
def test_another_script_is_drawn_where_the_system_has_a_font_for_it(name):
    need_system_font(name)
    for run in fonts.runs(name, "display"):
        assert all(fonts.has(run.source, letter) for letter in run.text)
    assert text.render(name, 20).get_bounding_rect().width > 10


def test_a_font_that_cannot_be_read_is_passed_over(tmp_path):
    (tmp_path / "spoilt.ttf").write_text("not a font")
    for name in ("spoilt.ttf", "gone.ttf"):
        assert not fonts.has(fonts.Source(str(tmp_path / name)), "a")


def test_right_to_left_words_stand_in_reading_order():
    runs = fonts.runs("Sir שרה כהן 12 wins", "regular")
    assert [run.text.strip() for run in runs if run.text.strip()] == [
        "Sir", "12", "כהן", "שרה", "wins",
    ]  # fmt: skip
    assert [run.text for run in runs if run.right_to_left and run.text.strip()] == ["כהן", "שרה"]


def test_arabic_letters_join():
    need_system_font("ب")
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
