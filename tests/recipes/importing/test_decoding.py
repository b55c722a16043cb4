import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.importing.decoding import decoded, file_text
from recipes.importing.found import Unreadable
from tests.recipes.importing import files
from tests.recipes.importing.files import read, zipped

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
LATIN = ["½ egg\n", "Thé\n", "é", "Café\n½ c\n¼ t\n¾ T", "Stir well.\n" * 5000 + "½ crème"]
TYPOGRAPHIC = ["Gourmet™ paprika", "“Œufs” – Jo’s", "charset=windows-1252 ½", "2–3 œufs\n" * 5000]


@pytest.mark.parametrize("text", LATIN + TYPOGRAPHIC, ids=lambda text: ascii(text[:12]))
def test_short_and_long_files_keep_their_characters(text):
    for encoding in ("utf-8", "cp1252"):
        assert file_text(text.encode(encoding)) == text
        assert file_text(f"{text} ".encode(encoding)) == f"{text} "  # An even length could pass for UTF-16.
    for encoding in ("utf-8", *WIDE):
        assert file_text(f"\ufeff{text}⅛🥛".encode(encoding)) == f"{text}⅛🥛"


@pytest.mark.parametrize("text", LATIN, ids=lambda text: ascii(text[:12]))
@pytest.mark.parametrize("encoding", WIDE)
def test_latin_text_needs_no_byte_order_mark(text, encoding):
    assert file_text(text.encode(encoding)) == text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff"), min_size=1))
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert str(decoded(text.encode())) == text


def test_nuls_are_removed():
    assert file_text(b"1 e\0gg\0\0") == "1 egg"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_that_straddles_the_head_of_a_file_does_no_harm(encoding, shift):
    (found,) = read(f"{files.MARKDOWN}\n{'a' * shift}{'🍐' * 3000}".encode(encoding))

    assert (found.title, found.ingredients) == (files.TITLE, files.LINES)


def test_text_in_another_encoding_is_told_which_ones_work():
    with pytest.raises(Unreadable, match="Windows-1252"):
        read(files.PLAIN.replace("salt", "Würze").encode("cp437"))


def test_a_saved_page_is_read_in_the_charset_that_it_names():
    html = files.HTML.replace("<html>", '<html><meta charset="shift_jis">').replace("Crème", "味噌、汁")
    (found,) = read(html.encode("shift_jis", "ignore"))

    assert found.title == "味噌、汁 of leek soup"


@pytest.mark.parametrize("name", ["Cre\u0300me".encode(), "Crème".encode("cp437")], ids=["macOS", "Windows"])
def test_accented_names_that_a_zip_does_not_mark_keep_their_title_and_photo(name):
    # zipfile marks any name beyond ASCII as UTF-8, so the real bytes go in afterwards.
    stem = "Q" * len(name)
    archive = zipped({f"{stem}.cook": "Whip the @cream{1%cup}.", f"{stem}.jpg": files.PHOTO})
    (found,) = read(archive.replace(stem.encode(), name))

    assert (found.title, found.photo) == ("Crème", files.PHOTO)
