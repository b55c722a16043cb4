import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.importing import limits
from recipes.importing.formats.json_records import JsonRecords
from recipes.importing.found import Unreadable
from tests.recipes.importing import files
from tests.recipes.importing.files import as_bytes, read

SCALARS = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats(-1e300, 1e300) | st.text()
JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=5), inner), max_leaves=8
)


def documents(data):
    return list(JsonRecords(io.BytesIO(data)).documents())


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(JSON, max_size=6))
def test_records_equal_the_json_read_whole(values):
    assert repr(documents(json.dumps(values).encode())) == repr(values)


def test_each_item_of_a_list_is_a_member_of_its_own():
    members = JsonRecords(io.BytesIO(b'{"a": [1, [2]], "b": [], "c": {"d": 0.1}} {"e": 1}')).members()

    assert list(members) == [("a", 1), ("a", [2]), ("c", {"d": 0.1})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_large_file_is_read_as_far_as_it_is_needed(encoding):
    values = [{"name": "’½" * 500}] * 2500
    file = io.BytesIO(json.dumps(values, ensure_ascii=False).encode(encoding))
    records = JsonRecords(file).documents()

    assert next(records) == values[0] and file.tell() == limits.MB
    assert list(records) == values[1:]


def test_stray_characters_do_no_harm():
    assert documents('\ufeff["a\tb"]\n\ufeff["\x1b[1mc"]\0\x1a'.encode()) == ["a b", "c"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("damage", [b"", b"\xc3", b'"oops', b"\x81\x8d\xff\xdc", b"1" * 5000], ids=len)
def test_damage_keeps_the_recipes_before_it_even_on_one_line(encoding, damage):
    text = json.dumps(files.numbered(3), ensure_ascii=False)
    *found, rest = read(text[:-60].encode(encoding) + damage, "all.json")

    assert [(each.title, each.steps[1].instruction) for each in found] == [
        (f"Soup {number}", files.STEPS[1]) for number in range(2)
    ]
    assert rest.name == "The rest of all.json" and "not valid JSON" in rest.reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[1,\r\n2,\r\n{"a" 1},\r\n3]', "Line 3"),
        ('[\n{"a": ', "Line 2: it is cut short"),
        ("[" * 100_000, "nested too deeply"),
        (f"[{'1' * 5000}]", "overflow"),
    ],
    ids=lambda text: text[:12],
)
def test_a_fault_is_named_with_its_line(text, reason):
    with pytest.raises(Unreadable, match=reason):
        documents(text.encode())


def test_the_size_limit_is_on_each_record_and_stops_the_reading(monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_RECIPE", limits.MB)
    assert len(documents(as_bytes(["a" * 500_000] * 6))) == 6

    file = io.BytesIO(as_bytes(["a" * 6 * limits.MB]))
    with pytest.raises(Unreadable, match="larger than 1 MB"):
        list(JsonRecords(file).documents())
    assert file.tell() <= 3 * limits.MB
