import gzip
import io
import tarfile

import pytest

from recipes.importing.formats.detection import entries_pasted
from recipes.importing.found import Unreadable
from tests.recipes.importing import files
from tests.recipes.importing.files import read, zipped

LISTED = "\nEggs\n\n2 eggs\n1 leek\n\nFry.\n"
XML = '<?xml version="1.0"?>\n'


def tarred():
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("eggs.txt")
        member.size = len(LISTED)
        archive.addfile(member, io.BytesIO(LISTED.encode()))
    return gzip.compress(packed.getvalue())


# Those called "upload" are known by their content alone.
KINDS = [
    (
        "Mealplanner backups",
        "upload",
        zipped({"mealplanner-backup": "1", "tables/a.tsv": "name\tingredients"}),
    ),
    ("Old Excel", "Recipes.XLS", b"\xd0\xcf\x11\xe0"),
    ("password-protected", "locked.xlsx", b"\xd0\xcf\x11\xe0"),
    (".ods", "recipes.ods", zipped({"content.xml": XML})),
    ("OpenDocument", "upload", zipped({"content.xml": XML})),
    ("Numbers spreadsheets", "recipes.numbers", zipped({"Index/Document.iwa": b"\0"})),
    ("Word processors", "upload", zipped({"word/document.xml": XML})),
    ("Word processors", "eggs.txt", "{\\rtf1 " + LISTED),
    ("MasterCook", "upload", "  * Exported from MasterCook *\n" + LISTED),
    ("MasterCook", "book.mz2", zipped({"book.mx2": XML})),
    ("Rezkonv", "upload", "========== REZKONV-Rezept\n" + LISTED),
    ("Gourmet", "recipes.xml", f"{XML}<gourmetDoc>{LISTED}"),
    ("Cookmate", "recipes.xml", f'{XML}<cookbook version="71">{LISTED}'),
    ("Cookmate", "recipes.mcb", zipped({"recipes.xml": XML})),
    ("AnyList", "mine.anylistrecipes", b"\n\x04Eggs" + LISTED.encode()),
    ("XML", "upload", f"{XML}<recipeml>{LISTED}"),
    ("Videos", "upload", b"\0\0\0\x18ftypmp42" + LISTED.encode()),
    ("Database", "upload", b"SQLite format 3\0" + LISTED.encode()),
    ("tar archive", "upload", tarred()),
    ("other than zip", "upload", b"7z\xbc\xaf\x27\x1c"),
]


@pytest.mark.parametrize(("kind", "name", "content"), KINDS, ids=[kind for kind, *_ in KINDS])
def test_a_kind_that_has_no_reader_is_refused_by_name_and_stops_no_other_in_a_zip(kind, name, content):
    with pytest.raises(Unreadable, match=kind):
        read(content, name)

    failure, found = read(zipped({name: content, "soup.crumb": files.CROUTON}))
    assert (failure.name, found.title) == (name, files.TITLE) and kind in failure.reason


def test_a_pasted_export_that_has_no_reader_is_not_left_to_a_model():
    with pytest.raises(Unreadable, match="MasterCook"):
        entries_pasted("* Exported from MasterCook *\n" + LISTED)
