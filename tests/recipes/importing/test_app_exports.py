import pytest

from recipes.foods import in_sections, is_unlisted
from recipes.importing import limits
from recipes.importing.found import FoundStep, Unreadable
from recipes.importing.unplaced_text import accounted_for
from tests.recipes.importing import app_exports as apps
from tests.recipes.importing.files import PHOTO, as_bytes, read, zipped

PIE = {
    "description": "Good cold.",
    "notes": ("It freezes.\nThaw it.",),
    "prep_minutes": 20,
    "cook_minutes": 60,
    "source_url": apps.LINK,
    "rating": 4,
    "favourite": True,
    "nutrition": {"calories": 300, "fat_g": 9.5},
    "photo": PHOTO,
    "photo_url": apps.PHOTO_LINK,
}
TIMES = "prep_minutes cook_minutes"
# Each with the fields that it does not give.
EXPORTS = {
    "recipes.html": (apps.COPY_ME_THAT, f"{TIMES} nutrition photo_url"),
    "pie.txt": (apps.COPY_ME_THAT_TEXT, f"{TIMES} nutrition photo photo_url"),
    "pie.yml": (apps.YAML, "photo"),
    "keeper.html": (apps.RECIPE_KEEPER, "description photo_url"),
    "pie.melarecipe": (apps.MELA, "rating photo_url"),
    "plantoeat.csv": (apps.PLAN_TO_EAT, "notes favourite photo"),
    "plantoeat.txt": (apps.PLAN_TO_EAT_TEXT, "notes rating favourite nutrition photo"),
    "box.csv": (apps.MY_RECIPE_BOX, "photo"),
    "recipes_0.json": ([apps.MY_RECIPE_BOX_RECORD], "nutrition photo_url"),
    "_recipes/pie.md": (apps.CHOWDOWN, f"{TIMES} notes source_url rating favourite nutrition photo_url"),
    "content/pie.md": (apps.HUGO, "rating favourite nutrition photo photo_url"),
    "vault/pie.md": (apps.OBSIDIAN, f"{TIMES} notes nutrition photo_url"),
}


def assert_is_the_pie(found):
    assert (found.title, found.servings, found.categories + found.tags) == ("Leek & egg pie", 6, ("Pies",))
    lines = [
        (line.text, line.section.lower().removeprefix("for the ")) for line in in_sections(found.ingredients)
    ]
    assert lines == [("200 g flour", ""), ("2 leeks, sliced", "filling")]
    assert found.steps == (FoundStep("Roll it out."), FoundStep("Bake at 180°C.", "Filling"))


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_every_field_that_it_holds(name):
    content, lacks = EXPORTS[name]
    beside = {"images/Leek Pie.jpg": PHOTO, "leek.jpg": PHOTO, "_config.yml": "title: Mine"}
    (found,) = read(zipped({name: content} | beside))

    assert_is_the_pie(accounted_for(found))
    given = {field: getattr(found, field) for field in PIE if getattr(found, field)}
    assert given == {field: value for field, value in PIE.items() if field not in lacks.split()}


@pytest.mark.parametrize("name", [name for name in EXPORTS if not name.endswith(".yml")])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_export_is_known_without_its_name_or_pictures_as_windows_saves_it(name, encoding):
    text = as_bytes(EXPORTS[name][0]).decode().replace("\n", "\r\n")
    (found,) = read(text.encode(encoding, "ignore"))

    assert_is_the_pie(found)
    assert found.photo_url in ("", apps.PHOTO_LINK)


@pytest.mark.parametrize(
    "page", [apps.COPY_ME_THAT, apps.RECIPE_KEEPER], ids=["Copy Me That", "Recipe Keeper"]
)
def test_a_page_of_recipes_may_outgrow_a_web_page_and_a_cut_spoils_only_its_last(page, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_TEXT", len(page))
    *found, cut = read(page * 2 + page[: page.index("2 leeks")])

    assert [each.title for each in (*found, found[0])] == ["Leek & egg pie", "Leek & egg pie", cut.name]
    assert "cut short" in cut.reason


@pytest.mark.parametrize("text", [apps.PLAN_TO_EAT, apps.MY_RECIPE_BOX], ids=["Plan to Eat", "My Recipe Box"])
def test_an_apps_csv_may_have_been_through_a_spreadsheet(text):
    header, _, rows = text.partition("\n")
    found, total = read(f"{header.upper()}\n{rows.replace(',6,', ',08-Jun,')}Total\n")

    assert_is_the_pie(found)
    assert "no ingredients" in total.reason


@pytest.mark.parametrize("photo", [apps.PHOTO_LINK, ""])
def test_a_comma_among_my_recipe_boxs_categories_moves_no_link(photo):
    (found,) = read(apps.MY_RECIPE_BOX.replace(",Pies,,", ",Pies,Winter,,").replace(apps.PHOTO_LINK, photo))

    assert (found.tags, found.source_url, found.photo_url) == (("Winter",), apps.LINK, photo)


def test_a_source_or_a_yield_that_names_a_food_is_kept_and_puts_none_in_the_dish():
    (found,) = map(accounted_for, read(apps.MELA | {"link": "Peanut Lane", "yield": "6 cheese tarts"}))

    assert found.description == "Good cold.\n\nSource: Peanut Lane\n\nYield: 6 cheese tarts"
    assert_is_the_pie(found)
    assert (found.source_url, found.notes) == ("", PIE["notes"])


@pytest.mark.parametrize(
    "content",
    [
        apps.MELA | {"ingredients": "1 cup [pesto](mela://recipe/12)"},
        apps.MELA | {"garnish": "Top with peanuts"},
        apps.COPY_ME_THAT.replace("</ol>", '</ol><div id="new">Top with peanuts</div>'),
        apps.RECIPE_KEEPER.replace("<hr />", '<div itemprop="recipeNew">Top with peanuts</div>'),
        apps.CHOWDOWN.replace("yield: 6", "garnish: Top with peanuts"),
        apps.CHOWDOWN.replace("yield: 6", "components:\n- Onion gravy"),
    ],
    ids=range(6),
)
def test_a_field_or_a_link_that_cannot_be_placed_leaves_a_doubt(content):
    (found,) = map(accounted_for, read(content))

    assert any(map(is_unlisted, found.ingredients))


def test_bare_words_head_a_list_only_when_it_starts_with_one_and_has_more():
    parted, bought = (
        read(apps.MELA | {"ingredients": lines})[0].ingredients
        for lines in ("Dough\n200 g flour\nFilling\n2 leeks", "Dough\n2 leeks")
    )

    assert (parted, bought) == (("# Dough", "200 g flour", "# Filling", "2 leeks"), ("Dough", "2 leeks"))


def test_chowdown_components_join_their_dish():
    tart = "---\ntitle: Tart\ncomponents:\n- Almond Base\ndirections:\n- Fill it.\n---\n"
    base = '---\ntitle: "Almond base"\ningredients:\n- 100 g almonds\ndirections:\n- Press.\n---\n'
    found, _ = read(zipped({"site/_recipes/tart.md": tart, "site/_components/base.md": base}))

    assert found.ingredients == ("For the almond base:", "100 g almonds")
    assert found.steps == (FoundStep("Fill it."), FoundStep("Press.", "Almond base"))


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("- 1 #10 can peanuts", "1 #10 can peanuts"),
        ("- Garnish: 2 tbsp peanuts", "Garnish: 2 tbsp peanuts"),
        ("- Garnish: optional: peanuts", "Garnish: optional: peanuts"),
        ("- *2* peanuts", "2 peanuts"),
        ("ingredients:\n- 2 tbsp peanuts", "2 tbsp peanuts"),
    ],
)
def test_front_matter_that_yaml_would_cut_or_refuse_keeps_its_lines(written, line):
    (found,) = read(f"---\ntitle: Rice\ningredients:\n- 1 cup rice\n{written}\n---\nBoil it.")

    assert (found.ingredients, found.steps) == (("1 cup rice", line), (FoundStep("Boil it."),))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("a: &a [rice]\ningredients: [*a, *a]", "aliases"), ("ingredients: [\nb: :", "line 2")],
)
def test_yaml_that_cannot_be_read_is_told_why(text, reason):
    with pytest.raises(Unreadable, match=reason):
        read(text, "rice.yaml")
