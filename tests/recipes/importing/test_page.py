import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.importing.found import FoundStep, Unreadable
from recipes.importing.schema_org import read_recipe, recipes_in
from recipes.importing.web.page import ManyRecipes, read_page
from tests.recipes.importing.web_pages import LINES, node, page

URL = "https://soups.example/leek"
PLAIN = json.dumps(node())
ITEMS = "".join(f"<li>{line}</li>" for line in LINES)


def how_to(text, **more):
    return {"@type": "HowToStep", "text": text, **more}


def dishes(*titles):
    return [node(name=title, recipeIngredient=[f"1 {title}"]) for title in titles]


@pytest.mark.parametrize(
    "data",
    [
        node(),
        [{"@type": "WebSite"}, node()],
        {"@graph": [{"@type": "Person"}, node()]},
        {"@type": "WebPage", "mainEntity": node()},
        node(**{"@type": ["http://schema.org/Recipe", "NewsArticle"]}),
        node(recipeIngredient="<br>".join(LINES)),
        node(recipeIngredient=["\n".join(LINES[:2]), LINES[2]]),
        node(recipeIngredient=[[f"- {line}" for line in LINES]]),
        node(recipeIngredient=[LINES[0], {"value": 300, "unitText": "g", "name": "potatoes"}, LINES[2]]),
        PLAIN.replace('"]', '",]'),
        PLAIN.replace("Simmer it", "Simmer\nit"),
        PLAIN.replace("Simmer it all", 'Simmer "it" all'),
        PLAIN.replace('"', "&quot;"),
        f"//<![CDATA[\n{PLAIN};\n//]]>",
        PLAIN + '{"@type": "Person"}',
    ],
)
def test_json_ld_is_read_however_it_is_wrapped_or_broken(data):
    found = read_page(page("not json", data), URL)

    assert (found.title, found.ingredients, found.source_url) == ("Leek soup", LINES, URL)


def test_json_that_was_cut_short_does_not_pass_for_a_whole_recipe():
    with pytest.raises(Unreadable):
        read_page(page(PLAIN[: PLAIN.index("300 g")]), URL)


def test_section_names_are_kept_and_are_not_steps():
    method = [
        {"@type": "HowToSection", "name": "Broth", "itemListElement": [how_to("Boil the water.")]},
        {"@type": "HowToSection", "name": "Finish", "itemListElement": how_to("Add the barley.")},
    ]

    for url in (URL, "https://www.bbcgoodfood.com/recipes/leek"):
        assert read_page(page(node(recipeInstructions=method)), url).steps == (
            FoundStep("Boil the water.", "Broth"),
            FoundStep("Add the barley.", "Finish"),
        )


@pytest.mark.parametrize(
    "method",
    [
        {"@type": "ItemList", "itemListElement": [how_to("Toast the barley."), how_to("Cover with water.")]},
        {
            "itemListElement": [
                how_to("Cover with water.", position=2),
                how_to("Toast the barley.", position=1),
            ]
        },
        "1. Toast the barley.\n2. Cover with water.",
        "<ol><li>Toast the barley.</li><li>Cover with water.</li></ol>",
        [how_to("Toast the barley.", name="Step 1"), how_to("Cover with water.", name="Cover with…")],
    ],
)
def test_steps_are_read_in_every_shape(method):
    steps = read_recipe(node(recipeInstructions=method)).steps

    assert steps == (FoundStep("Toast the barley."), FoundStep("Cover with water."))


def test_a_method_that_a_page_holds_twice_is_kept_once():
    assert len(read_page(page(node(recipeInstructions=["Chop.", "Fry."] * 2)), URL).steps) == 2


def test_a_note_loses_its_second_pair_of_brackets():
    assert read_page(page(node(recipeIngredient=["1 egg ((cold))"])), URL).ingredients == ("1 egg (cold)",)


def test_yield_times_and_a_photo_named_by_reference_are_read():
    total = {"@type": "Duration", "minValue": "PT35M", "maxValue": "PT50M"}
    recipe = node(recipeYield=["6", "6 bowls"], prepTime="P2D", totalTime=total, image={"@id": "#photo"})

    found = read_page(page({"@graph": [recipe, {"@id": "#photo", "url": "/leek.jpg"}]}), URL)

    assert (found.servings, found.prep_minutes, found.total_minutes) == (6, 2880, 50)
    assert found.photo_url == "https://soups.example/leek.jpg"


def test_microdata_is_read_and_an_authors_name_is_not_the_title():
    body = f"""<div itemscope itemtype="http://schema.org/Recipe">
      <p itemprop="author" itemscope itemtype="http://schema.org/Person"><b itemprop="name">Cook</b></p>
      <h2 itemprop="name">Leek soup</h2><time itemprop="cookTime" datetime="PT25M">a while</time>
      <ul>{ITEMS.replace("<li>", '<li itemprop="recipeIngredient">')}</ul>
      <div itemprop="recipeInstructions"><p>Chop.</p><p>Simmer.</p></div></div>"""

    found = read_page(page(body=body), URL)

    assert (found.title, found.ingredients, found.cook_minutes) == ("Leek soup", LINES, 25)
    assert found.steps == (FoundStep("Chop."), FoundStep("Simmer."))


@pytest.mark.parametrize("listed", [f"<ul>{ITEMS}</ul>", "<p>• " + "<br>• ".join(LINES) + "</p>"])
def test_a_page_without_data_is_read_by_its_headings(listed):
    body = f"<h1>Leek soup</h1><p>Serves 3</p><h2>Ingredients</h2>{listed}<h2>Method</h2><p>Simmer.</p>"

    found = read_page(page(body=body + "<h2>Comments</h2><p>Lovely!</p>"), URL)

    assert (found.ingredients, found.servings, found.steps) == (LINES, 3, (FoundStep("Simmer."),))


def test_headings_among_the_ingredients_come_from_the_list_on_show():
    body = f"<ul><li>{LINES[0]}</li><li>{LINES[1]}</li></ul><h4>To finish</h4><ul><li>{LINES[2]}</li></ul>"

    assert read_page(page(node(), body=body), URL).ingredients == (*LINES[:2], "To finish:", LINES[2])


@pytest.mark.parametrize(
    "html",
    [
        page(*dishes("Dal", "Ramen", "Chowder"), body="<h1>Winter warmers</h1>"),
        page(*dishes("Dal"), body="<h1>25 Cosy Soup Recipes</h1>"),
        page({"@type": "CollectionPage"}, body="<h1>Soups</h1>"),
        page({"itemListElement": [{"item": {"@type": "Recipe", "name": name}} for name in ("Dal", "Pho")]}),
    ],
)
def test_round_ups_and_category_pages_are_refused(html):
    with pytest.raises(ManyRecipes):
        read_page(html, URL)


def test_the_pages_own_recipe_is_picked_from_among_teasers_and_repeats():
    assert read_page(page(*dishes("Dal", "Ramen"), node(), node()), URL).ingredients == LINES
    under_a_logo = "<title>Leek soup | Soups</title><h1>Soups</h1>"
    assert read_page(page(*dishes("Dal", "Ramen"), node(), body=under_a_logo), URL).ingredients == LINES


@pytest.mark.parametrize("title", ["15 Minute Noodles", "3 Ingredient Freezer Meals"])
def test_a_number_in_a_title_makes_no_round_up(title):
    assert read_page(page(node(name=title), body=f"<h1>{title}</h1>"), URL).title == title


@pytest.mark.parametrize("html", ["", "\x00", "<p>Hello</p>", page("[" * 5000), "<div>" * 5000])
def test_a_page_without_a_recipe_is_refused(html):
    with pytest.raises(Unreadable):
        read_page(html, URL)


def test_a_saved_page_gives_its_own_address_and_only_web_addresses_are_kept():
    found = read_page(page(node(image="data:,x"), body=f'<link rel="canonical" href="{URL}">'), "")

    assert (found.source_url, found.photo_url) == (URL, "")


KEYS = st.sampled_from(
    ["@type", "@id", "recipeIngredient", "recipeInstructions", "recipeYield", "totalTime", "image", "item",
     "nutrition", "itemListElement", "position", "text", "value", "keywords", "url"]
)  # fmt: skip
LEAVES = st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.just("HowToSection")
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.dictionaries(KEYS.filter(lambda key: key != "@type"), VALUES, max_size=4))
def test_a_field_of_any_shape_never_loses_the_recipe(fields):
    assert read_recipe(recipes_in(node(**fields))[0]).title == "Leek soup"
