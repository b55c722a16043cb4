import csv
import datetime as dt
import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from mealplanner.jobs import runner
from recipes.foods import is_unlisted
from recipes.importing import limits
from recipes.importing.formats.detection import entries_pasted
from recipes.importing.formats.sheets.cells import lines_in, steps_in
from recipes.importing.found import Unreadable
from tests.recipes.importing import files
from tests.recipes.importing.files import LINES, STEPS, TITLE, read, zipped

HEADER = ["Title", "Ingredients", "Method", "Serves", "Prep time"]
SOUP = [TITLE, "\n".join(LINES), "\n".join(STEPS), 3, "10 min"]
TOAST = ["Toast", "2 slices bread", "Grill.", 1, ""]


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    """A pair is a value and its number format."""
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for down, row in enumerate(rows, 1):
            for across, given in enumerate(row, 1):
                value, shown_as = given if isinstance(given, tuple) else (given, "General")
                sheet.cell(down, across, value).number_format = shown_as
    book.save(file := io.BytesIO())
    return file.getvalue()


def one(**columns):
    (found,) = read(as_csv([["Title", "Ingredients", *columns], ["Rice", "1 cup rice", *columns.values()]]))
    return found


def assert_is_the_soup(found):
    assert (found.title, found.ingredients, found.servings, found.prep_minutes) == (TITLE, LINES, 3, 10)
    assert ([step.instruction for step in found.steps], found.notes, found.description) == (STEPS, (), "")


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_is_read_however_it_was_saved_and_laid_out(delimiter, encoding):
    rows = [["Our recipes, by name"], [], HEADER, [""] * 5, SOUP, HEADER, TOAST, []]
    text = f"sep={delimiter}\r\n" + as_csv([["", *row, ""] for row in rows], delimiter)
    soup, toast = read(text.encode(encoding))

    assert_is_the_soup(soup)
    assert toast.ingredients == ("2 slices bread",)


def test_cells_may_be_pasted():
    (entry,) = entries_pasted(as_csv([HEADER, SOUP], "\t"))
    assert_is_the_soup(entry.open())


@pytest.mark.parametrize(
    "header",
    [
        ["RECIPE NAME", "Ingredient list:", "Directions", "No. of servings", "prep_time_minutes"],
        ["Rezept", "Zutaten", "Zubereitung", "Portionen", "Arbeitszeit (Min.)"],
        ["Name", "Ingrédients", "Recipe", "Yield", "Prep"],
        ["Dish", "What you need", "Steps", "Feeds", "Preparation"],
    ],
)
def test_columns_go_by_many_names(header):
    assert_is_the_soup(*read(as_csv([header, [*SOUP[:4], 10]])))


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Recipe", "Ingredient", "Qty", "Unit", "Notes", "Step", "Method", "Serves", "Prep time"],
            [TITLE, "leeks", 2, "", "sliced", 1, STEPS[0], 3, 10],
            ["", "milk", 0.5, "l", "", 2, STEPS[1]],
            ["", "salt"],
        ],
        [HEADER, *([TITLE, line, *SOUP[2:]] for line in LINES)],
        [HEADER, [TITLE, "", "", 3, 10], *(["", line] for line in LINES), [], *(["", "", s] for s in STEPS)],
        [HEADER, [TITLE, LINES[0], *SOUP[2:]], TOAST, [TITLE, LINES[1]], [f"{TITLE.upper()}.", LINES[2]]],
        [
            ["Title", "Ingredient 1", "Ingredient 2", "Ingredient 3", "Step 1", "Step 2", "Serves", "Prep"],
            [TITLE, *LINES, *STEPS, 3, 10],
        ],
        [[*HEADER, "Amount"], [TITLE, "leeks, sliced\nmilk\nsalt", *SOUP[2:], "2\n0.5 l\n-"]],
    ],
    ids=["in parts", "repeated", "under a title", "sorted", "across", "side by side"],
)
def test_a_recipe_may_take_many_rows_or_columns(rows):
    assert_is_the_soup(read(as_csv(rows))[0])
    assert_is_the_soup(read(as_xlsx(Soups=rows))[0])


def test_a_column_of_parts_gives_sections():
    rows = [["Name", "Part", "Amount (g)", "Item"], ["Pie", "Base", 200, "flour"], ["", "Top", 50, "cheese"]]
    (found,) = read(as_csv(rows))

    assert found.ingredients == ("# Base", "200 g flour", "# Top", "50 g cheese")


def test_two_whole_rows_with_one_title_are_two_recipes():
    first, second = read(as_csv([HEADER, SOUP, [*SOUP[:2], "Roast it all."]]))

    assert_is_the_soup(first)
    assert second.steps[0].instruction == "Roast it all."


@pytest.mark.parametrize(
    "lines",
    [
        ["2 onions, finely chopped", "0,5 l milk", "salt", "pepper, to taste"],
        ["2 boneless, skinless chicken thighs", "1 tin tomatoes (plum, or chopped)", "1 cup milk, or cream"],
        ["2 zorbles, chopped", "1 lemon, zest and juice", "Salz", "peanuts"],
        ["1 chilli, seeds removed", "1,000 g flour, plus more for dusting", "butter"],
    ],
)
@pytest.mark.parametrize("separator", [", ", "; ", " | "])
def test_a_list_in_one_cell_is_parted_only_between_ingredients(lines, separator):
    assert lines_in(separator.join(lines), at_commas=True) == lines


def test_a_method_or_a_programs_list_in_one_cell_is_parted():
    assert steps_in("1. Heat to gas 6. Wait. 2. Bake.") == ["1. Heat to gas 6. Wait.", "2. Bake."]
    assert lines_in("""['2 eggs, beaten', "baker's yeast"]""", at_commas=True) == [
        "2 eggs, beaten",
        "baker's yeast",
    ]


@pytest.mark.parametrize(
    ("serves", "time", "stars", "minutes"),
    [
        (
            (dt.date(2026, 4, 6), "d-mmm"),
            (dt.time(1, 30), "h:mm"),
            (dt.date(2026, 5, 4), "d-mmm"),
            90,
        ),
        ((dt.date(2026, 6, 4), "d-mmm"), (dt.date(2015, 10, 1), "mmm-yy"), 4.0, 15),
        ((4, "mm-dd-yy"), (dt.timedelta(minutes=45), "[h]:mm:ss"), "★★★★", 45),
        ("04-Jun", "12:30:00 AM", "8/10", 30),
        ("4/6/2026", "Oct-15", "04. Mai", 15),
    ],
)
def test_numbers_that_became_dates_are_read_as_they_were_typed(serves, time, stars, minutes):
    (found,) = read(as_xlsx(Soups=[[*HEADER, "Rating"], [*SOUP[:3], serves, time, stars]]))

    assert (found.servings, found.prep_minutes, found.rating, found.notes) == (4, minutes, 4, ())


@pytest.mark.parametrize("shown", ["1,200.5", "1.200,5", "1 200,5", "1.2005E+03", "１２００．５"])
def test_a_number_is_read_however_its_cell_is_formatted(shown):
    assert one(Calories=shown).nutrition == {"calories": 1200.5}


def test_a_figure_that_could_be_read_two_ways_is_shown_and_not_guessed():
    found = one(Cook="45:00:00", Rating="8")

    assert (found.cook_minutes, found.rating) == (None, None)
    assert (found.description, found.notes) == ("Cook: 45:00:00", ("Rating: 8",))


@pytest.mark.parametrize(
    ("row", "doubt"),
    [
        ('Rice,"2-Jan",cup,rice,Boil.', "may be 1/2 or 1-2"),
        ("Rice,,,#NAME?,Boil.", "error in place of its text"),
        ("Rice,#DIV/0!,cup,rice,Boil.", "error in place of its text"),
        ("Rice,1,cup,rice,peanuts,Boil.", "more cells than the header"),
        ('Rice,1,cup,rice,Boil.\n,,,"2 eggs; salt",Fry.', "row 3 has no title"),
    ],
)
def test_a_row_that_was_spoilt_leaves_a_doubt_that_names_the_cause(row, doubt):
    (found,) = read(f"Title,Amount,Unit,Ingredient,Method\n{row}")

    assert is_unlisted(found.ingredients[-1]) and doubt in found.ingredients[-1]


def test_other_columns_fill_their_fields_and_the_rest_become_notes():
    known = {"Tags": "Quick; Cheap", "Link": "www.rice.example/a", "Favourite?": "x", "Cook (hours)": "1,5"}
    unknown = {"Goes with": "naan", "Protein": "tofu", "Prep": "overnight", "": "from Jo", "Empty": ""}
    found = one(**known, **unknown, **{"Energy (kJ)": 418.4, "ID": 7})

    assert (found.tags, found.source_url) == (("Quick", "Cheap"), "https://www.rice.example/a")
    assert (found.favourite, found.cook_minutes, found.nutrition) == (True, 90, {"calories": 100})
    assert set(found.notes) == {"Goes with: naan", "Protein: tofu", "Prep: overnight", "from Jo"}


def test_an_uploaded_workbook_is_saved_and_its_unknown_columns_are_checked(api):
    book = as_xlsx(Soups=[[*HEADER, "Garnish"], [*SOUP, "peanuts"]])
    sent = {"file": SimpleUploadedFile("mine.xlsx", book)}
    job = api.post("/api/recipes/import", sent, format="multipart", headers={"Prefer": "wait=0"}).json()[
        "job"
    ]
    runner.run(job["id"])
    (recipe_id,) = api.get(f"/api/jobs/{job['id']}").json()["result"]["recipe_ids"]
    recipe = api.get(f"/api/recipes/{recipe_id}").json()

    assert (recipe["title"], recipe["notes"]) == (TITLE, "Garnish: peanuts")
    assert "peanuts" in recipe["allergens"]


def test_every_sheet_is_read_or_reported():
    book = as_xlsx(
        Lists=[HEADER[:2], SOUP[:2], ["DESSERTS"]],
        Shopping=[["Shop", "Price"], ["Market", 3]],
        Methods=[[HEADER[0], *HEADER[2:]], [TITLE, *SOUP[2:]]],
    )
    shopping, soup, divider = read(zipped({"mine/book.xlsx": book}))

    assert_is_the_soup(soup)
    assert (shopping.name, divider.name) == ("The sheet “Shopping”", "DESSERTS")
    assert "“Ingredients”" in shopping.reason and "no ingredients" in divider.reason


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (
            "amount,food\n2,leeks\n1,onion",
            "“Title”, “Ingredients” and “Method”. This one has “amount”, “food”",
        ),
        ("Title,Ingredients\n", "no recipes below"),
        ('Title,Ingredients\nRice,rice\nSoup,"2 leeks\nToast,bread\n', "row 3 is never closed"),
        (zipped({"xl/workbook.xml": "<workbook"}), "damaged"),
    ],
    ids=range(4),
)
def test_a_sheet_that_gives_no_recipes_is_told_why(content, reason):
    with pytest.raises(Unreadable, match=reason):
        read(content, "mine.CSV")


@pytest.mark.parametrize(
    "cells",
    [
        '<row r="9"><c r="XFD9"><v>1</v></c></row>',
        '<row r="900000000"><c r="A900000000"><v>1</v></c></row>',
        " " * limits.MB,
    ],
    ids=["far column", "far row", "padding"],
)
def test_a_small_workbook_that_unpacks_to_much_is_refused(cells, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CELLS", 1000)
    monkeypatch.setattr(limits, "LARGEST_COLLECTION", limits.MB)
    with zipfile.ZipFile(io.BytesIO(as_xlsx(Soups=[HEADER, SOUP]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    swollen = {
        name: part.replace(b"</sheetData>", f"{cells}</sheetData>".encode()) for name, part in parts.items()
    }

    assert read(zipped(parts))[0].title == files.TITLE
    with pytest.raises(Unreadable, match="at most 1 MB unpacked"):
        read(zipped(swollen))
