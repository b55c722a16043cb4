import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mealplanner.errors import Refusal, TooLarge
from recipes.foods import analyse, load_catalogue
from recipes.importing import limits
from recipes.importing.formats.entry import Failure
from recipes.importing.formats.text import read_text
from recipes.importing.found import Found, FoundStep, Unreadable
from recipes.importing.meal_types import infer_meal_types
from recipes.importing.unplaced_text import accounted_for
from tests.recipes.importing import files
from tests.recipes.importing.files import LAYOUTS, TEXTS, as_bytes, read, zipped

quick = settings(derandomize=True, deadline=None, max_examples=60)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=8,
)


def assert_is_the_soup(found):
    assert (found.title, found.ingredients) == (files.TITLE, files.LINES)
    assert (found.servings, found.prep_minutes, found.cook_minutes) == (3, 10, 60)
    assert found.steps[1].instruction == files.STEPS[1]
    assert found.steps[0].instruction.startswith("Soften the leeks")


def analysed(found):
    return analyse(lines=found.ingredients, steps=[], servings=2, catalogue=load_catalogue())


@pytest.mark.parametrize("name", TEXTS)
def test_a_format_is_known_by_its_content_in_any_encoding(name):
    text = as_bytes(TEXTS[name]).decode()
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        for ending in ("\n", "\r\n", "\r"):
            (found,) = read(text.replace("\n", ending).encode(encoding))
            assert_is_the_soup(found)


@pytest.mark.parametrize("name", ["recipe.json", "soup.md", "soup.cook"])
def test_a_code_fence_around_a_recipe_is_ignored(name):
    (found,) = read(b"```text\n" + as_bytes(TEXTS[name]) + b"\n```\n")
    assert_is_the_soup(found)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_gives_the_same_recipe_and_photo_however_it_was_zipped(layout):
    clean = LAYOUTS[layout]
    clutter = {
        ".DS_Store": b"\0\1",
        "__MACOSX/a/._x.json": b"\0\5",
        "README.txt": "Hello",
        "Thumbs.db": b"\1" * 9,
    }
    for archive in (
        clean,
        clutter | {f"recipe_files/{name}": content for name, content in clean.items()},
        {name.upper().replace("/", "\\"): content for name, content in clean.items()},
        {f"../../{name}": content for name, content in clean.items()},
        {"export.zip": zipped(clean)},
    ):
        (found,) = read(zipped(archive))
        assert_is_the_soup(found)
        assert found.photo == files.PHOTO


@pytest.mark.parametrize("name", [name for name, sample in TEXTS.items() if isinstance(sample, dict)])
def test_any_field_but_the_name_may_be_null(name):
    for field in TEXTS[name].keys() - {"name", "recipes"}:
        (found,) = read(TEXTS[name] | {field: None})
        assert found.title == files.TITLE, field


@quick
@given(st.sampled_from([sample for sample in TEXTS.values() if isinstance(sample, dict)]), st.data())
def test_a_field_of_any_shape_gives_a_recipe_or_a_reason(sample, data):
    changed = sample | {data.draw(st.sampled_from(sorted(sample))): data.draw(JSON)}
    entries = read(zipped({"a/recipe.json": changed, "b/recipe.json": files.SCHEMA_ORG}))

    assert all(isinstance(entry, Found) or entry.reason for entry in entries)
    assert_is_the_soup(entries[-1])


@quick
@given(st.sampled_from(list(LAYOUTS)), st.data())
def test_a_damaged_archive_never_crashes(layout, data):
    content = bytearray(zipped(LAYOUTS[layout]))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        assert all(isinstance(entry, Found) or entry.reason for entry in read(bytes(content)))
    except Refusal as refusal:
        assert refusal.message


def test_one_bad_recipe_stops_no_other():
    broken = {
        "a.json": '{"name": "Cut",\n"x": [',
        "b.paprikarecipe": b"\x1f\x8b\x08junk",
        "c.pdf": "%PDF-1.7",
    }
    *failures, found = read(zipped(broken | {"d.json": files.MEALIE}))

    assert [failure.name for failure in failures] == list(broken)
    assert "Line 2" in failures[0].reason and "damaged" in failures[1].reason
    assert "Choose the PDFs themselves" in failures[2].reason
    assert_is_the_soup(found)


def test_a_list_that_is_cut_short_keeps_what_came_before():
    first, second, rest = read(as_bytes(files.numbered(3))[:-60], "all.json")

    assert (first.title, second.title, rest.name) == ("Soup 0", "Soup 1", "The rest of all.json")


@pytest.mark.parametrize("wrapper", ["@graph", "recipes", "items", "itemListElement"])
def test_a_collection_gives_every_recipe(wrapper):
    assert [found.title for found in read({wrapper: files.numbered(2)})] == ["Soup 0", "Soup 1"]


@pytest.mark.parametrize(
    "content", [zipped({"page.jpg": files.PHOTO}), b"Dear Jo,\nsee you soon.", b"{}", zipped({})]
)
def test_a_file_with_no_recipe_is_told_which_formats_work(content):
    with pytest.raises(Unreadable, match="Paprika"):
        read(content)


def test_archives_past_a_limit_are_refused(monkeypatch):
    nested = files.MEALIE
    for _ in range(4):
        nested = zipped({"inner": nested})
    with pytest.raises(TooLarge, match="nested"):
        read(nested)

    monkeypatch.setattr(limits, "MOST_ENTRIES", 5)
    with pytest.raises(TooLarge, match="at most 5 files"):
        read(zipped({f"{n}.zip": zipped(dict.fromkeys("ab", "")) for n in range(2)}))

    monkeypatch.setattr(limits, "LARGEST_INFLATED", limits.MB)
    for swollen in (zipped({"a": bytes(2 * limits.MB)}), files.paprika(bytes(2 * limits.MB))):
        with pytest.raises(TooLarge, match="unpacks to more than 1 MB"):
            read(swollen)


def test_compression_that_cannot_be_limited_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("soup.md", files.MARKDOWN)

    (failure,) = read(file.getvalue())
    assert isinstance(failure, Failure) and "ordinary compression" in failure.reason


@pytest.mark.parametrize("name", ["tomato sauce", "Dressing", "for the sauce: rice (2)", ""])
def test_a_link_that_cannot_be_followed_leaves_the_recipe_unverified(name):
    for linking in (
        f"Stir @./sauces/{name}{{2%servings}} into the @rice{{100%g}}.",
        files.PAPRIKA | {"ingredients": f"100 g rice\n1 cup [recipe:{name}]"},
        files.MEALIE | {"recipe_ingredient": [{"note": "rice"}, {"note": name, "referenced_recipe_id": "9"}]},
        files.TANDOOR | {"steps": [*files.TANDOOR["steps"], {"name": name, "ingredients": []}]},
        files.SCHEMA_ORG | {"recipeIngredient": ["100 g rice", f"[{name}](#r/12)"]},
    ):
        (found,) = read(linking)
        assert not analysed(found).profile.verified, found.ingredients


def test_a_linked_cooklang_recipe_brings_its_ingredients_in_proportion():
    main = "Stir @./sauces/Green{2%servings} into the @rice{100%g}."
    sauce = ">> servings: 4\nPound the @cashews{1/2%cup}."
    found, _ = read(zipped({"book/mains/Rice.cook": main, "book/sauces/Green.cook": sauce}))

    assert found.ingredients == ("100 g rice", "For the green:", "0.25 cup cashews")
    assert analysed(found).profile.verified and "tree_nuts" in analysed(found).allergens


def test_a_linked_recipe_in_a_mealie_backup_is_followed_and_a_ring_ends():
    backup = {
        "recipes": [{"id": "a", "name": "Rice"}, {"id": "b", "name": "Satay"}],
        "recipes_ingredients": [
            {"recipe_id": "a", "referenced_recipe_id": "b"},
            {"recipe_id": "b", "note": "50 g peanuts"},
            {"recipe_id": "b", "referenced_recipe_id": "a"},
        ],
    }
    assert all("peanuts" in analysed(found).allergens for found in read(backup))


def test_cooklang_marks_become_words_and_lines():
    text = """== Base ==
Heat a #large pan{} and fry @red onion{1}(diced) with @bay leaf{=1} for ~{5%minutes}.

> Keeps for two days.

= Finish
Add @salt, @black pepper{to taste} and @?chives{2%tbsp}; write to me@example.org."""
    (found,) = read(text, "Onions.COOK")

    assert (found.title, found.notes) == ("Onions", ("Keeps for two days.",))
    assert found.ingredients == (
        *("For the base:", "1 red onion, diced", "1 bay leaf, fixed amount"),
        *("For the finish:", "salt", "black pepper, to taste", "2 tbsp chives, optional"),
    )
    assert found.steps[0] == FoundStep(
        "Heat a large pan and fry red onion (diced) with bay leaf for 5 minutes.", "Base"
    )


def test_a_tandoor_header_row_is_no_food():
    header = {"is_header": True, "note": "Peanut crunch", "food": None}
    (found,) = read(files.TANDOOR | {"steps": [{"ingredients": [header, {"food": {"name": "rice"}}]}]})

    assert found.ingredients == ("For the peanut crunch:", "rice")
    assert analysed(found).allergens == ()


def test_a_text_may_hold_several_recipes():
    second = "Toast\n\nINGREDIENTS:\n• 2 slices bread\n\nDirections\nGrill the bread."
    soup, toast = read_text(f"{files.MARKDOWN}\n{second}")

    assert_is_the_soup(soup)
    assert len(soup.steps) == 2
    assert (toast.title, toast.ingredients) == ("Toast", ("2 slices bread",))


def test_a_list_with_no_heading_keeps_its_lines_that_have_no_amount():
    (found,) = read_text("3 bean rice\n\nsesame oil\n1 cup rice\n2 cups beans\npeanuts\n\nBoil it all.")

    assert found.title == "3 bean rice"
    assert found.ingredients == ("sesame oil", "1 cup rice", "2 cups beans", "peanuts")


@pytest.mark.parametrize(
    ("title", "category", "lines", "meals"),
    [
        ("Fudgy brownies", "Dinner party", "sugar, cocoa", "dessert"),
        ("Lime marinade for chicken", "Main course", "lime, garlic", ""),
        ("Chicken marinade", "Dinner", "soy sauce", ""),
        ("Soy and ginger chicken marinade", "", "soy sauce", ""),
        ("Sausage and mash", "", "sausages, potatoes", "lunch dinner"),
        ("Custard pie", "", "2 vanilla beans, sugar", "dessert"),
        ("Quick pepper sauce", "", "cream, pepper", ""),
        ("Steak with pepper sauce", "", "steak, pepper", "lunch dinner"),
        ("Mint lemonade", "", "lemon, sugar", ""),
        ("Garlic mashed potatoes", "", "potatoes, garlic", ""),
        ("Charred courgettes", "Sides", "courgette", ""),
        ("Charred courgettes", "Appetizer, Side dish", "courgette", ""),
        ("Thai fish cakes", "", "cod, sugar, garlic", "lunch dinner"),
        ("Butter chicken", "", "chicken, butter", "lunch dinner"),
        ("Pear tart", "", "pears, sugar", "dessert"),
        ("Leek tart", "", "leeks, eggs", "lunch dinner"),
        ("Oat pancakes", "", "oats, sugar", "breakfast"),
    ],
)
def test_meal_types_follow_the_dish(title, category, lines, meals):
    assert infer_meal_types(Found(title, tuple(lines.split(", ")), categories=(category,))) == meals.split()


@pytest.mark.parametrize("name", ["soup.paprika.json", "mealie.json", "tandoor.json", "recipe.json"])
def test_a_terminals_colours_are_dropped_from_json(name):
    (found,) = read(TEXTS[name] | {"name": f"\x1b[1;32m{files.TITLE}\x1b[0m"})
    assert_is_the_soup(found)


def test_the_parts_of_a_saved_page_are_not_recipes():
    (found,) = read(zipped({"Soup.html": files.HTML, "Soup_files/frame.html": "<html><p>Advert"}))
    assert_is_the_soup(found)


@pytest.mark.parametrize("start", ["[[Soups]]", "[ ] Try this", '<div align="center"></div>'])
def test_markdown_that_starts_like_json_or_a_page_is_still_markdown(start):
    (found,) = read(f"{start}\n\n{files.MARKDOWN}", "soup.md")
    assert_is_the_soup(found)


def test_a_line_that_mealie_parsed_without_its_food_keeps_the_food():
    line = {
        "quantity": 1,
        "unit": {"name": "cup"},
        "note": "chopped",
        "original_text": "1 cup peanuts, chopped",
    }
    (found,) = read(files.MEALIE | {"recipe_ingredient": [line]})

    assert found.ingredients == ("1 cup peanuts, chopped",)


@pytest.mark.parametrize("method", ["instructions", "directions", "steps", "method"])
def test_json_in_everyday_words_keeps_its_amounts_and_its_method(method):
    lines = [{"name": "rice", "quantity": 1, "unit": "cup"}, {"item": "eggs", "amount": 2}]
    (found,) = read({"name": "Rice", "servings": 2, "ingredients": lines, method: ["Add peanuts."]})

    assert (found.ingredients, found.servings) == (("1 cup rice", "2 eggs"), 2)
    assert found.steps == (FoundStep("Add peanuts."),)


@pytest.mark.parametrize("line", [{"@id": "#elsewhere"}, {"zutat": "peanuts"}])
def test_an_ingredient_that_cannot_be_read_leaves_the_recipe_unverified(line):
    (found,) = read(files.SCHEMA_ORG | {"recipeIngredient": ["1 cup rice", line]})

    assert not analysed(found).profile.verified


@pytest.mark.parametrize(
    "rest",
    [
        "Note:\nRinse it.\n\n2 tbsp peanut butter\n\nMethod\nBoil.",
        "Equipment\n1 wok\n\nFor the sauce\n2 tbsp peanut butter\n\nMethod\nBoil.",
        "Method\nBoil.\n\nTips\nEat it hot.\n\nFor the sauce:\n- 2 tbsp peanut butter",
        "Method\nBoil.\n\nTips\nEat it hot.\n\nIngredients for the sauce\n2 tbsp peanut butter",
    ],
)
def test_ingredients_that_follow_a_note_are_not_taken_for_more_of_the_note(rest):
    (found,) = map(accounted_for, read_text(f"Satay\n\nIngredients\n1 cup rice\n\n{rest}"))

    assert [line for line in found.ingredients if line[:3] != "For"] == ["1 cup rice", "2 tbsp peanut butter"]
    assert [step.instruction for step in found.steps] == ["Boil."]


def test_a_recipe_card_copied_from_a_page_is_read():
    top = f"{files.TITLE}\nPrep Time\n10 mins\nCook Time\n1 hr\nServings\n3\nIngredients\n1x2x3x\n"
    (found,) = read_text(
        top + "".join(f"▢\n{line}\n" for line in files.LINES) + "Instructions\n" + "\n".join(files.STEPS)
    )

    assert_is_the_soup(found)


def test_emoji_serve_as_bullets_and_numbers():
    listed = "🛒 Ingredients:\n✔️ 2 leeks, sliced\n🥛0.5 l milk\n👉 salt"
    (found,) = read_text(f"Soup\n\n{listed}\n\nMethod:\n1️⃣ Chop.\n2️⃣ Simmer.")

    assert (found.ingredients, found.steps) == (files.LINES, (FoundStep("Chop."), FoundStep("Simmer.")))


@pytest.mark.parametrize("bullet", ["", "[ ] "])
def test_the_first_line_of_a_list_with_no_title_is_not_taken_for_one(bullet):
    (found,) = read(f"{bullet}2 eggs\n{bullet}1 cup milk\n{bullet}100 g flour\n\nWhisk.", "Batter.txt")

    assert (found.title, found.ingredients) == ("Batter", ("2 eggs", "1 cup milk", "100 g flour"))


@pytest.mark.parametrize("title", ["15 minute pancakes", "2-Ingredient Pancakes"])
def test_a_title_that_starts_with_a_number_is_not_taken_for_an_ingredient(title):
    (found,) = read_text(f"{title}\n2 eggs\n1 banana\n\nWhisk.")

    assert (found.title, found.ingredients) == (title, ("2 eggs", "1 banana"))
