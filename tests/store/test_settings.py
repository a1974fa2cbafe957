import os
import random
from pathlib import Path

import pytest

from game.store.errors import UserError
from game.store.settings import DEFAULT_BINDINGS, PAD, SPARE_KEYS, UNBOUND, Settings, SettingsFile


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path))
    return tmp_path / "settings.toml"


def save(**changes):
    file = SettingsFile()
    file.change(**changes)
    file.save()
    return file


def test_nothing_is_written_until_something_changes(path):
    assert save().current == Settings()
    assert not path.exists()


def test_changes_persist_with_the_format_version(path):
    bindings = DEFAULT_BINDINGS | {"dash": (225, 0, 2001)}
    saved = save(music_volume=0.15, prompts_seen=("move",), bindings=bindings)
    assert SettingsFile().current == saved.current != Settings()
    assert path.read_text().startswith("version = 1\n")


def test_a_file_as_notepad_saves_it_reads_the_same(path):
    path.write_bytes("\ufeff# café\r\nmusic_volume = 1\r\nfullscreen = true\r\n".encode())
    assert SettingsFile().current == Settings(music_volume=1.0, fullscreen=True)


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"\0\0\xff\xfe", "UTF-8"),
        (b"music_volume = ", "not valid TOML"),
        (b"music_volume = nan", "music_volume is nan"),
        (b"interface_scale = 9", "from 0.75 to 1.25"),
        (b"music_volum = 1", 'Did you mean "music_volume"'),
        (b"[bindings]\ndsah = [1, 2, 3]", '"dash"'),
        (b"[bindings]\ndash = [1]", "bindings.dash"),
        (b"version = 2\nnew_thing = 1", "version is 2"),
        (b"version = '1'", "without quotes"),
    ],
)
def test_a_damaged_file_is_reported_and_never_overwritten(path, content, told):
    path.write_bytes(content)
    file = save(fullscreen=True)
    assert str(path) in file.trouble
    assert told in file.trouble
    assert file.current == Settings(fullscreen=True)
    assert path.read_bytes() == content


def test_a_write_that_is_cut_short_leaves_the_old_file(path, monkeypatch):
    save(music_volume=0.2)

    def power_cut(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", power_cut)
    with pytest.raises(UserError, match="No space"):
        save(music_volume=0.9)
    assert SettingsFile().current.music_volume == 0.2
    assert list(path.parent.iterdir()) == [path]


def test_off_disk_the_file_is_neither_read_nor_written(path):
    save(music_volume=0.2)
    file = SettingsFile(on_disk=False)
    assert file.current == Settings()
    file.change(music_volume=0.9)
    file.save()
    assert SettingsFile().current.music_volume == 0.2


def test_an_empty_file_holds_the_defaults(path):
    path.touch()
    assert save(music_volume=0.2).trouble is None
    assert SettingsFile().current == Settings(music_volume=0.2)


def test_only_the_change_is_written_and_comments_and_permissions_stay(path):
    text = (
        "# Mine\nmusic_volume = 0.5 # hush\nfullscreen = false\n[bindings]\nup = [1, 2, 3] # odd\n"
    )
    path.write_text(text)
    path.chmod(0o600)
    mode = path.stat().st_mode
    save(music_volume=0.25)
    assert (path.read_text(), path.stat().st_mode) == (text.replace("0.5", "0.25"), mode)


def test_two_windows_keep_each_others_changes(path):
    save(prompts_seen=("move",))
    first, second = SettingsFile(), SettingsFile()
    first.change(music_volume=0.1, prompts_seen=("move", "dash"), bindings={"up": (1, 2, 3)})
    second.change(fullscreen=True, prompts_seen=("move", "take"), bindings={"down": (4, 5, 6)})
    first.save()
    second.save()
    assert SettingsFile().current == Settings(
        music_volume=0.1,
        fullscreen=True,
        prompts_seen=("move", "take", "dash"),
        bindings=DEFAULT_BINDINGS | {"up": (1, 2, 3), "down": (4, 5, 6)},
    )
    assert save(prompts_seen=()).current == SettingsFile().current


@pytest.mark.parametrize(
    ("text", "mode", "told"), [("# Mine\n", 0o444, "read-only"), ("music_vol", 0o644, "not valid")]
)
def test_a_change_waits_while_the_file_cannot_take_it(path, text, mode, told):
    file = SettingsFile()
    path.write_text(text)
    path.chmod(mode)
    file.change(fullscreen=True)
    with pytest.raises(UserError, match=told):
        file.save()
    file.change(music_volume=0.1)
    file.save()
    assert path.read_text() == text
    path.chmod(0o644)
    path.write_text("reduced_shake = true")
    file.save()
    assert SettingsFile().current == Settings(fullscreen=True, music_volume=0.1, reduced_shake=True)


def test_a_file_saved_by_the_first_release_keeps_its_keys(path):
    Path(__file__).with_name("settings-version-1.toml").copy(path)
    own = {"dash": (21, 225, PAD + 9), "banner": (10, 0, PAD + 3), "take": (28, 0, PAD + 2)}
    moved = {"use_shield": (12, 0, PAD + 7), "council": (15, 0, PAD + 8)}  # R, G and Y are taken
    assert SettingsFile().current == Settings(
        interface_scale=1.1,
        music_volume=0.2,
        prompts_seen=("move", "strike"),
        bindings=DEFAULT_BINDINGS | own | moved,
    )


def test_later_actions_give_way_to_the_buttons_in_an_older_file(path):
    rng, later = random.Random(1), ("use_shield", "council")
    older = [action for action in DEFAULT_BINDINGS if action not in later]
    for _ in range(40):
        keys = rng.sample([21, 10, *SPARE_KEYS], 2 * len(older))
        buttons = rng.sample(range(PAD, PAD + 15), len(older))
        saved = {action: (keys.pop(), keys.pop(), buttons.pop()) for action in older}
        text = "version = 1\n[bindings]\n" + "".join(f"{a} = {[*saved[a]]}\n" for a in saved)
        path.write_text(text)
        bindings = save().current.bindings
        bound = [code for codes in bindings.values() for code in codes if code != UNBOUND]
        assert saved.items() <= bindings.items()
        assert len(bound) == len(set(bound))
        assert all(bindings[action][0] != UNBOUND for action in later)
        assert path.read_text() == text


def test_a_spare_button_stays_once_the_default_is_free_again(path):
    path.write_text("[bindings]\ndash = [21, 0, 2009]")
    assert SettingsFile().current.bindings["use_shield"] == (28, UNBOUND, PAD + 7)
    saved = save(bindings={"dash": DEFAULT_BINDINGS["dash"]})
    assert SettingsFile().current == saved.current
