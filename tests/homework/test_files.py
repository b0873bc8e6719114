import tracemalloc
from io import BytesIO
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames.homework.checker import check
from gridgames.homework.reading.files import Allowance, TooMuch, files_in
from tests.homework.zips import zipped

MB = 2**20


def opened(data, most_files=5):
    return list(files_in("class.zip", BytesIO(data), Allowance(most_files, MB)))


def test_a_class_zip_may_hold_folders_clutter_and_each_students_zip():
    clutter = dict.fromkeys(["b/", "__MACOSX/b/._tests.txt", "b/.DS_Store", "b/.git/HEAD"], "")
    data = zipped({"b/tests.txt": "B", "a.zip": zipped({"tests.txt": "A"}), **clutter})
    assert opened(data) == [
        ("class.zip/a.zip/tests.txt", b"A", None),
        ("class.zip/b/tests.txt", b"B", None),
    ]


def locked(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "empty"),
        (zipped({"a": "text"})[:-9], "damaged"),
        (zipped({"a": "text"}, 0).replace(b"text", b"test"), "damaged inside"),
        (locked(zipped({"a": "text"})), "password"),
        (zipped({"a": "text"}, ZIP_BZIP2), "unusual"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c": ""})})}), "inside two others"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
    ],
    ids=range(7),
)
def test_a_zip_that_cannot_be_read_says_why(data, cause):
    (file,) = opened(data)
    assert cause in check(file).faults[0].message


def test_the_limits_are_exact():
    assert len(opened(zipped({name: bytes(MB // 4) for name in "abcd"} | {"e": ""}))) == 5
    with pytest.raises(TooMuch, match="1 MB"):
        opened(zipped({"a": bytes(MB), "b": "1"}))
    with pytest.raises(TooMuch, match="5 files"):
        opened(zipped(dict.fromkeys("abcdef", "")))
    with pytest.raises(TooMuch, match="5 files"):
        opened(zipped({f"folder {number}/": "" for number in range(101)}))


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_zip_bomb_is_never_unpacked(is_nested):
    bomb = zipped({"tests.txt": bytes(30 * MB)})
    bomb = zipped({"inner.zip": bomb}) if is_nested else bomb
    tracemalloc.start()
    try:
        with pytest.raises(TooMuch):
            opened(bomb)
        assert tracemalloc.get_traced_memory()[1] < 5 * MB
    finally:
        tracemalloc.stop()


@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_zip_damaged_anywhere_still_gives_a_file_to_report(damage):
    data = bytearray(zipped({"a/tests.txt": "A B\n" * 40, "b.zip": zipped({"é": "B"})}))
    for at, byte in damage:
        data[at % len(data)] = byte
    assert opened(bytes(data))
