import random
import zipfile
from contextlib import suppress

import pytest

from recsys_core import limits
from recsys_core.lecture.marking.collecting import CollectedFile, collect
from recsys_core.messages import InputError
from recsys_core.reading.files.archive import File
from tests.core.lecture.marking.homework import handed_in, zipped

ANN = handed_in("Ann", "ann.txt")
BOB = handed_in("Bob", "bob.txt")


@pytest.fixture
def unpacked(monkeypatch):
    """The names of the entries that are opened for reading."""
    names = []
    original = zipfile.ZipFile.open

    def recording(self, entry, mode="r", **options):
        if mode == "r":
            names.append(entry.filename)
        return original(self, entry, mode, **options)

    monkeypatch.setattr(zipfile.ZipFile, "open", recording)
    return names


def test_a_zip_gives_its_hand_ins_and_only_the_names_of_other_files():
    archive = zipped(
        File("Ann_12_assignsubmission_file/"),
        File("Ann_12_assignsubmission_file/ann.txt", ANN.data),
        File("Ann_12_assignsubmission_file/notes.pdf", b"%PDF-1.7"),
        File("__MACOSX/week/._ann.txt", b"\0\5\26\7"),
        File("week/.DS_Store", b"\0"),
        File("week\\Thumbs.db", b"\0"),
        File("week\\bob_LATE_1_2_renamed", BOB.data),
        zipped(ANN, name="essay.docx"),
        zipped(BOB, name="bob.ZIP"),
    )
    assert collect([archive, BOB], [CollectedFile("earlier.pdf")]) == [
        CollectedFile("earlier.pdf"),
        CollectedFile("class.zip/Ann_12_assignsubmission_file/ann.txt", ANN.data),
        CollectedFile("class.zip/Ann_12_assignsubmission_file/notes.pdf"),
        CollectedFile("class.zip/week/bob_LATE_1_2_renamed", BOB.data),
        CollectedFile("class.zip/essay.docx"),
        CollectedFile("class.zip/bob.ZIP/bob.txt", BOB.data),
        CollectedFile("bob.txt", BOB.data),
    ]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_entries_with_one_name_are_both_kept():
    assert [file.data for file in collect([zipped(ANN, File(ANN.name, BOB.data))])] == [ANN.data, BOB.data]


def with_password(archive):
    data = bytearray(archive.data)
    data[data.index(b"PK\1\2") + 8] |= 1
    return File(archive.name, bytes(data))


@pytest.mark.parametrize(
    "archive",
    [File("class.zip", zipped(ANN).data[:-30]), zipped(), with_password(zipped(ANN)), zipped(ANN, compression=12)],
    ids=["cut short", "empty", "password", "bzip2"],
)
def test_a_zip_that_cannot_be_opened_is_named_and_other_files_are_kept(archive):
    bad, good = collect([archive, BOB])
    assert bad.name.startswith("class.zip")
    assert bad.problem
    assert good.data == BOB.data


def test_random_damage_to_a_zip_never_gives_a_changed_hand_in():
    rng = random.Random(0)
    whole = zipped(ANN, BOB).data
    found = set()
    for _ in range(3000):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        with suppress(InputError):
            found |= {file.data for file in collect([File("class.zip", bytes(data))])}
    assert found == {ANN.data, BOB.data, b""}


def test_a_large_entry_is_never_unpacked(unpacked):
    files = collect([zipped(File("bomb.txt", bytes(5 * 2**20)), ANN)])
    assert [file.data for file in files] == [b"", ANN.data]
    assert unpacked == ["ann.txt"]


@pytest.mark.parametrize(("limit", "value"), [("UNPACKED_BYTES", 9_999), ("MARKED_ZIP_ENTRIES", 9)])
def test_a_zip_past_a_limit_is_refused_before_anything_is_unpacked(limit, value, unpacked, monkeypatch):
    archive = zipped(*(File(f"{number}.txt", bytes(1_000)) for number in range(10)))
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError):
        collect([archive])
    assert unpacked == []
    monkeypatch.setattr(limits, limit, value + 1)
    assert len(collect([archive])) == 10


@pytest.mark.parametrize(("limit", "value"), [("MARKED_FILES", 2), ("MARKED_BYTES", 2 * len(ANN.data))])
def test_earlier_files_count_towards_the_limits(limit, value, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    earlier = collect([ANN, BOB])
    with pytest.raises(InputError):
        collect([ANN], earlier)
    assert len(earlier) == 2
