import random
import struct
import tracemalloc
from contextlib import suppress

import pytest
from msgspec import msgpack

from game.core.sim.commands import Command
from game.core.sim.step import step
from game.store.recordings import Recording, RecordingError, chunks
from game.store.recordings.chunks import MAGIC, Packer
from game.store.recordings.header import COMMAND, HEADER, SNAPSHOT
from tests.store.recordings.fuzz import spoilt
from tests.store.recordings.sample import records_of, write_records


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bad.shieldfall"


@pytest.mark.parametrize("tail", [b"", bytes(5000)], ids=["cut", "cut, then zeros"])
def test_a_truncated_file_opens_up_to_its_last_whole_moment(played, file, tail):
    path, history = played
    data, ends = path.read_bytes(), []
    for length in sorted([*random.Random(2).sample(range(len(data)), 12), 20, len(data) - 1]):
        file.write_bytes(data[:length] + tail)
        try:
            recording = Recording(file)
        except RecordingError as error:
            assert not ends
            assert "before its first moment" in str(error)
        else:
            ends.append(recording.end)
            assert recording.at(recording.end).state_hash() == history[recording.end][0]
    assert ends == sorted(ends)
    assert len(set(ends)) > 3
    assert ends[-1] == len(history) - 1


def test_any_changed_bit_is_noticed(played, file):
    data, rng = played[0].read_bytes(), random.Random(3)
    for place in [*range(30), *rng.sample(range(len(data) - 1), 150)]:
        changed = bytearray(data)
        changed[place] ^= 1 << rng.randrange(8)
        file.write_bytes(changed)
        with pytest.raises(RecordingError, match=r"is damaged|not a Shieldfall recording"):
            Recording(file)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a Shieldfall recording"),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "not a Shieldfall recording"),
        (b"cos\nsystem\n(S'true'\ntR.", "not a Shieldfall recording"),
        (MAGIC + struct.pack("<HH", 2, 0xFFFD) + b"anything", "newer Shieldfall"),
        (
            Packer.opening + Packer().pack([(HEADER, msgpack.encode({"release": "99.0.0"}))]),
            "newer Shieldfall",
        ),
        (Packer.opening + Packer().pack([(HEADER, b"\x91" * 9000)]), "damaged"),
        (None, "No such file"),
    ],
    ids=["empty", "picture", "pickle", "format", "release", "nested", "missing"],
)
def test_other_files_get_one_plain_message(file, content, said):
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(RecordingError, match=f"^.*bad.shieldfall: .*{said}.*$"):
        Recording(file)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(RecordingError, match="not a file"):
        Recording(tmp_path)


def test_a_file_that_unpacks_past_the_limit_is_refused_before_it_is_unpacked(
    played, file, monkeypatch
):
    write_records(file, [*records_of(played[0])[:2], (SNAPSHOT, bytes(40 * 2**20))])
    monkeypatch.setattr(chunks, "MAX_BYTES", 30 * 2**20)
    tracemalloc.start()
    with pytest.raises(RecordingError, match="limit of 30 MB unpacked"):
        Recording(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * 2**20


def test_one_long_column_does_not_have_all_the_others_filled_to_match(played, file):
    header, (_, snapshot), *_ = records_of(played[0])
    state = msgpack.decode(snapshot) | {"agents": {"alive": ("|b1", [10**6], bytes(10**6))}}
    write_records(file, [header, (SNAPSHOT, msgpack.encode(state))])
    tracemalloc.start()
    with pytest.raises(RecordingError, match="damaged"):
        Recording(file).at(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 * 2**20


def test_records_out_of_order_or_too_far_apart_are_damage(played, file):
    header, snapshot, *rest = records_of(played[0])
    for records in (
        [snapshot, header],
        [header, *rest],
        [header, snapshot, *rest[1:]],
        [header, snapshot, (b"?", b"")],
        [header, snapshot, *[(COMMAND, b"\x80")] * 700],
        [header, snapshot, (COMMAND, msgpack.encode({"aim": [float("nan"), 0]}))],
    ):
        with pytest.raises(RecordingError, match="damaged"):
            Recording(write_records(file, records))


def test_spoilt_records_with_good_checksums_open_or_are_refused(played, file):
    records, rng, refused = records_of(played[0])[:40], random.Random(4), 0
    for _ in range(80):
        place = rng.choice([0, 1, rng.randrange(40)])
        kind, content = records[place][0], bytearray(records[place][1])
        content[rng.randrange(len(content))] = rng.randrange(256)
        write_records(file, [*records[:place], (kind, bytes(content)), *records[place + 1 :]])
        try:
            Recording(file).at(2)
        except RecordingError:
            refused += 1
    assert 20 < refused < 80


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_spoilt_state_is_refused_or_can_be_played_on(played, file):
    records, rng, opened = records_of(played[0]), random.Random(5), 0
    for _ in range(120):
        spoilt(records, file, rng)
        with suppress(RecordingError):
            recording = Recording(file)
            world = recording.at(recording.start)
            opened += 1
            for _ in range(20):
                step(world, Command())
    assert 10 < opened < 100
