"""Nothing that a recipe's source says of its food is lost on the way to the gate."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.foods import analyse, in_sections, is_unlisted, load_catalogue
from recipes.importing.formats.entry import Failure
from recipes.importing.found import FoundStep
from recipes.importing.unplaced_text import accounted_for
from tests.recipes.importing import files
from tests.recipes.importing.web_pages import node, page

TOP = "Rice bowl\nIngredients\n200 g rice\n1 carrot\n"
BOILED = TOP + "Method\nBoil the rice.\n"
LIST = "<h1>Rice bowl</h1><h2>Ingredients</h2><ul><li>200 g rice</li><li>1 carrot</li></ul>"
METHOD = "<h2>Method</h2><ol><li>Boil the rice.</li></ol>"
RICE = node(
    name="Rice bowl", recipeIngredient=["200 g rice", "1 carrot"], recipeInstructions=["Boil the rice."]
)
SAUCE = {
    "@type": "Recipe",
    "name": "Tomato sauce",
    "recipeIngredient": ["3 anchovies", "4 tomatoes"],
    "recipeInstructions": [{"@type": "HowToStep", "text": "Simmer until thick."}],
}
PAPRIKA = {"name": "Rice bowl", "ingredients": "200 g rice\n1 carrot", "directions": "Boil the rice."}
MEALIE = {
    "name": "Rice bowl",
    "recipe_ingredient": [{"note": "200 g rice"}],
    "recipe_instructions": [{"text": "Boil the rice."}],
}
TANDOOR_STEP = {"instruction": "Boil the rice.", "ingredients": [{"food": {"name": "rice"}}]}
COOKLANG = "Boil the @rice{200%g}.\n\n"
MEAL_MASTER = (
    "MMMMM----- Meal-Master\n\n Title: Rice bowl\n\n    200 g  Rice\n\n  Boil the rice.\n\n{}\n\nMMMMM\n"
)


def read(source):
    return [accounted_for(found) for found in files.read(source)]


def lines_of(found):
    return [line.text for line in in_sections(found.ingredients)]


def steps_of(found):
    return [step.instruction for step in found.steps]


def notes_of(found):
    return "\n".join(found.notes)


def analysis_of(found):
    return analyse(
        lines=lines_of(found),
        steps=steps_of(found),
        notes=notes_of(found),
        servings=2,
        catalogue=load_catalogue(),
    )


def allergens_of(found):
    return analysis_of(found).allergens


def shown(body):
    return page(body=body)


def with_data(*data, body=""):
    return page(*data, body=f"<h1>Rice bowl</h1>{body}")


@pytest.mark.parametrize(
    "method",
    [
        "1. Boil the rice.\nTip:\nRinse it first.\n2. Top with peanuts.\n3. Serve.",
        "1. Boil the rice.\nNotes\nRinse it first.\n\nIt swells.\n2. Top with peanuts.\n3. Serve.",
        "Step 1\nBoil the rice.\nTips\nRinse it first.\nStep 2\nTop with peanuts.\nStep 3\nServe.",
        "Boil the rice.\nNote:\nRinse it first.\nTop with peanuts.\nServe.",
        "- Boil the rice.\n\n**Tip**\n\nRinse it first.\n\n- Top with peanuts.\n- Serve.",
    ],
)
def test_steps_after_a_note_stay_steps(method):
    (found,) = read(f"{TOP}Method\n{method}")

    assert found.steps == (FoundStep("Boil the rice."), FoundStep("Top with peanuts."), FoundStep("Serve."))
    assert notes_of(found).startswith("Rinse it first.")


def test_notes_with_numbers_of_their_own_stay_notes():
    (found,) = read(f"{TOP}Method\n1. Boil the rice.\nNotes\n1. It keeps.\n2. It freezes.")

    assert (steps_of(found), notes_of(found)) == (["Boil the rice."], "1. It keeps.\n2. It freezes.")


@pytest.mark.parametrize(
    "before", ["", "Notes\nKeeps for two days.\n", "Nutrition\nCalories 300\n10 g sugar\n"]
)
@pytest.mark.parametrize(
    "name", ["Dressing", "Dressing:", "\n## Dressing\n", "**Dressing**", "For the dressing"]
)
def test_a_list_after_the_method_joins_the_ingredients_under_its_name(before, name):
    (found,) = read(f"{BOILED}{before}{name}\n2 tbsp tahini\n- 1 lemon\nsalt\nWhisk and pour over.")

    assert found.ingredients[2:] == ("For the dressing:", "2 tbsp tahini", "1 lemon", "salt")
    assert steps_of(found) == ["Boil the rice.", "Whisk and pour over."]
    assert notes_of(found) == ("Keeps for two days." if "Notes" in before else "")


DRESSING = "Dressing:\n2 tbsp tahini\n1 lemon"
SHOWN_DRESSING = "<h3>Dressing</h3><ul><li>2 tbsp tahini</li><li>1 lemon</li></ul>"


@pytest.mark.parametrize(
    "source",
    [
        PAPRIKA | {"directions": f"Boil the rice.\n{DRESSING}"},
        PAPRIKA | {"notes": DRESSING},
        MEALIE | {"notes": [{"title": "Dressing", "text": "2 tbsp tahini\n1 lemon"}]},
        MEALIE | {"recipe_instructions": [{"title": "Dressing", "text": "2 tbsp tahini\n1 lemon\nWhisk."}]},
        RICE | {"recipeInstructions": f"Boil the rice.\n{DRESSING}"},
        RICE | {"notes": DRESSING},
        f"{BOILED}Dressing: 2 tbsp tahini, 1 lemon.",
        f"{BOILED}Dressing\n2 tbsp tahini.\n1 lemon.\nWhisk.",
        f"{BOILED}Dressing\n| 2 tbsp | tahini |\n|---|---|\n| 1 | lemon |",
        shown(f"{LIST}{METHOD}<p>Share</p>{SHOWN_DRESSING}"),
        shown(LIST + METHOD + SHOWN_DRESSING),
        shown(f"{LIST}{METHOD}<h2>Nutrition</h2><p>300 kcal</p>{SHOWN_DRESSING}"),
        shown(f"{LIST}<h3>Equipment</h3><ul><li>1 pan</li></ul>{SHOWN_DRESSING}{METHOD}"),
        shown(LIST + METHOD + SHOWN_DRESSING.replace("<ul>", "<h4>Ingredients</h4><ul>") + METHOD),
        with_data(RICE, body=f'<div class="card-recipe-notes">{SHOWN_DRESSING}</div>'),
        f"{BOILED}\nDressing\nIngredients\n2 tbsp tahini\n1 lemon\nMethod\nWhisk.",
        "Rice bowl\n\n200 g rice\n1 carrot\n\nBoil the rice.\n\nDressing\n\n2 tbsp tahini\n1 lemon\n\nWhisk.",
    ],
)
def test_every_reader_lists_a_sauce_that_stands_apart(source):
    (found,) = read(source)

    dressing = [line.text for line in in_sections(found.ingredients) if "dressing" in line.section.lower()]
    assert dressing == ["2 tbsp tahini", "1 lemon"]
    assert found.title == "Rice bowl" and "200 g rice" in found.ingredients


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (f"{BOILED}Nutrition\nCalories 300\nTopping\n30 g peanuts", "30 g peanuts"),
        (f"{BOILED}Notes\nKeeps.\nTo serve\nPeanuts", "Peanuts"),
        (f"{BOILED}Notes\nKeeps.\nZorble sauce\n2 tbsp zorble", "2 tbsp zorble"),
        (f"{TOP}Equipment\n1 wok\nToppings\nPeanuts\nMethod\nBoil.", "Peanuts"),
        (f"{TOP}Note:\nRinse it.\npeanuts\nMethod\nBoil.", "peanuts"),
        (
            shown(f"{LIST}<h3>Equipment</h3><p>Pan</p><h3>Toppings</h3><ul><li>Peanuts</li></ul>{METHOD}"),
            "Peanuts",
        ),
    ],
)
def test_a_topping_after_another_heading_is_an_ingredient(source, line):
    assert line in lines_of(read(source)[0])


@pytest.mark.parametrize(
    "rest",
    [
        "200 g rice\nRinse it.\n1 carrot\nGrate it.",
        "2 Grate the carrot\n10 minutes later, drain",
        "Equipment\n2 litre saucepan\n1 rice cooker\n12 muffin cases\n2 cookie sheets",
        "Nutrition\nPer serving\n300 kcal\n12 g protein\n5 g sugar\n1 g salt",
        "Notes\n1 cup of rice is enough for two.\nYou can use noodles instead of the rice.",
        "Notes\nNut allergy? This has no peanuts. Almond milk is a good substitute for the water.",
        "Notes\nServe the rice hot, with the carrot on top.",
        "Makes 12 cakes\nTags: like chicken, egg fried",
    ],
)
def test_what_adds_no_food_changes_nothing(rest):
    (found,) = read(BOILED + rest)

    assert found.ingredients == ("200 g rice", "1 carrot")
    assert "note" not in {entry.place for entry in analysis_of(found).profile.entries}


@pytest.mark.parametrize(
    "note",
    [
        "Top with peanuts.",
        "It is lovely with peanuts.",
        "Don't forget the peanuts!",
        "Swap the rice for quinoa, and scatter over some peanuts.",
        "Add peanuts for a Thai version.",
        "Peanuts are a good alternative topping.",
        "Serve with kiwi.",
        "Top with zorble.",
    ],
)
def test_a_note_that_adds_a_food_counts_and_stays_a_note(note):
    (found,) = read(f"{BOILED}Notes\nIt keeps. {note}")

    assert analysis_of(found).profile.entries[-1].place == "note"
    assert (found.ingredients, steps_of(found)) == (("200 g rice", "1 carrot"), ["Boil the rice."])
    assert (found.description, found.notes) == ("", (f"It keeps. {note}",))
    assert accounted_for(found) == found


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (f"{BOILED}Makes 4 bowls, peanuts on each", "peanuts on each"),
        (f"{BOILED}\nGreen sauce\nIngredients\n30 g peanuts\nMethod\nBlend.", "30 g peanuts"),
        (f"{COOKLANG}= Peanuts", "Peanuts"),
        (RICE | {"toppings": [{"food": {"name": "peanuts"}}]}, "peanuts"),
        (RICE | {"recipeIngredient": [{"name": "rice", "note": "with peanuts"}]}, "with peanuts"),
        (f"{BOILED}Serves 2 with peanuts", "with peanuts"),
        (f"---\ngarnish: peanuts\n---\n{BOILED}", "peanuts"),
        (f"{COOKLANG}Eat. -- peanuts on top", "peanuts on top"),
        (RICE | {"supply": [{"@type": "HowToSupply", "name": "peanuts"}]}, "peanuts"),
        (
            {"name": "Rice", "ingredients": ["1 cup rice"], "sauce": {"items": ["30 g peanuts"]}},
            "30 g peanuts",
        ),
        (
            MEALIE | {"recipe_ingredient": [{"food": {"name": "butter"}, "original_text": "peanut butter"}]},
            "peanut butter",
        ),
        (shown(f"{LIST}<table><tr><td>30 g</td><td>peanuts</td></tr></table>{METHOD}"), "30 g peanuts"),
        (with_data(RICE, body=LIST.replace("1 carrot", "30 g peanuts") + METHOD), "30 g peanuts"),
        (with_data(RICE, RICE | {"recipeIngredient": ["200 g rice", "30 g peanuts"]}), "30 g peanuts"),
    ],
)
def test_what_cannot_be_placed_leaves_a_doubt_that_quotes_it(source, text):
    found = read(source)[0]

    assert list(filter(is_unlisted, found.ingredients)) == [f"Unlisted ingredient: {text}"]
    assert "peanuts" in allergens_of(found)


def test_our_own_export_comes_back_as_it_was():
    method = [{"text": "Dressing"}, {"text": "2 tbsp tahini"}]
    (found,) = read(RICE | {"mealplanner": {}, "description": "Add peanuts.", "recipeInstructions": method})

    assert (found.ingredients, steps_of(found)) == (("200 g rice", "1 carrot"), ["Dressing", "2 tbsp tahini"])


def test_a_pages_headnote_comments_and_teasers_are_not_its_recipe():
    chat = "<p>Top with peanuts.</p>"
    data = RICE | {"description": "Serve with peanuts.", "review": [{"reviewBody": "Add peanuts."}]}
    after = f"<h2>3 comments</h2>{chat}<h2>You may also like</h2><ul><li>30 g peanuts</li></ul>"

    for html in (page(body=chat + LIST + METHOD + after), page(data, body=chat + LIST + METHOD + after)):
        (found,) = read(html)
        assert (found.ingredients, steps_of(found)) == (("200 g rice", "1 carrot"), ["Boil the rice."])


@pytest.mark.parametrize(
    "rest",
    [
        "<h3>Tip</h3><p>Rinse it first.</p><ol><li>Top with peanuts.</li></ol>",
        "<p>Rinse it first.</p><ol><li>Top with peanuts.</li></ol>",
        '<h3>Notes</h3><p>Rinse it first.</p><ol start="2"><li>Top with peanuts.</li></ol>',
    ],
)
def test_a_pages_method_goes_on_after_a_note(rest):
    (found,) = read(shown(LIST + METHOD + rest))

    assert (found.steps[1:], notes_of(found)) == ((FoundStep("Top with peanuts."),), "Rinse it first.")


def test_a_sections_steps_are_read_under_any_key():
    method = [
        {"@type": "HowToSection"},
        {"@type": "HowToSection", "item": [{"@type": "HowToStep", "text": "Rinse."}]},
        {"@type": "HowToSection", "itemListElement": [{"@type": "ListItem", "item": {"text": "Simmer."}}]},
        {"@type": "HowToSection", "name": "End", "step": ["Drain."]},
        {"@type": "HowToSection", "name": "Top with peanuts."},
    ]
    (found,) = read(with_data(RICE | {"recipeInstructions": method}))

    assert steps_of(found) == ["Rinse.", "Simmer.", "Drain.", "Top with peanuts."]


NESTED = [
    RICE | {"hasPart": [SAUCE]},
    RICE | {"recipeInstructions": ["Boil the rice.", {"@type": "HowToSection", "itemListElement": [SAUCE]}]},
    RICE | {"recipeInstructions": ["Boil the rice.", {"@type": "ListItem", "item": SAUCE}]},
    RICE | {"recipeIngredient": ["200 g rice", "1 carrot", SAUCE]},
    {"@graph": [SAUCE | {"@id": "#sauce"}, RICE | {"hasPart": {"@id": "#sauce"}}]},
]


@pytest.mark.parametrize("data", NESTED)
def test_a_recipe_inside_another_gives_its_lines_and_steps(data):
    scraped = '<link rel="canonical" href="https://www.bbcgoodfood.com/recipes/rice">'
    for source in (data, with_data(data), with_data(data, body=scraped)):
        (found,) = read(source)
        assert found.ingredients[2:] == ("For the tomato sauce:", "3 anchovies", "4 tomatoes")
        assert found.steps == (FoundStep("Boil the rice."), FoundStep("Simmer until thick.", "Tomato sauce"))


@pytest.mark.parametrize("part", [{"@type": "Recipe", "name": "Satay", "url": "/satay"}, {"@type": "Recipe"}])
def test_a_part_that_is_only_named_leaves_a_doubt(part):
    (found,) = read(with_data(RICE | {"hasPart": part}))

    assert any(map(is_unlisted, found.ingredients))


@pytest.mark.parametrize(
    "source",
    [
        RICE | {"hasPart": {"@id": "#gone"}},
        RICE | {"recipeInstructions": [{"@id": "#gone"}]},
        RICE | {"recipeInstructions": ["Serve with #r/12."]},
        PAPRIKA | {"directions": "Serve with [recipe:Gado]."},
        BOILED + "Notes\n" + "It was a cold day.\n" * 6000,
        BOILED + "Notes\n" + "It was a cold day.\n" * 1100,
    ],
    ids=range(6),
)
def test_what_is_out_of_reach_leaves_a_doubt(source):
    assert is_unlisted(read(source)[0].ingredients[-1])


@pytest.mark.parametrize(
    "source",
    [
        f"{BOILED}Top with peanuts:\nThen serve.",
        f"{BOILED}Peanuts:",
        f"{BOILED}Notes\nMy aunt liked peanuts in it.",
        f"{BOILED}Variations\n30 g peanuts",
        PAPRIKA | {"description": "Top with peanuts."},
        MEALIE | {"recipe_ingredient": [{"title": "Rice, then peanuts (2)", "note": "200 g rice"}]},
        with_data(RICE, body="<h2>Notes</h2><p>Top with peanuts.</p>"),
        shown(f"{LIST}{METHOD}<h3>More toppings</h3><ul><li>Peanuts</li></ul>"),
    ],
)
def test_a_food_in_a_label_a_description_or_a_pages_notes_counts(source):
    assert "peanuts" in allergens_of(read(source)[0])


def test_a_recipe_in_microdata_gives_the_one_inside_it():
    scope = 'itemscope itemtype="https://schema.org/Recipe"'
    sauce = '<b itemprop="name">Sauce</b><i itemprop="recipeIngredient">3 anchovies</i>'
    dish = '<h1 itemprop="name">Rice bowl</h1><i itemprop="recipeIngredient">200 g rice</i>'
    (found,) = read(shown(f'<div {scope}>{dish}<div itemprop="hasPart" {scope}>{sauce}</div></div>'))

    assert found.ingredients == ("200 g rice", "For the sauce:", "3 anchovies")


def test_a_second_recipe_on_a_page_counts_only_if_the_dish_calls_for_it():
    calling = RICE | {"recipeInstructions": ["Boil the rice, and stir in the sauce."]}

    assert "fish" in allergens_of(read(with_data(calling, SAUCE))[0])
    assert "fish" not in allergens_of(read(with_data(RICE, SAUCE))[0])


def test_the_method_of_a_linked_recipe_comes_with_its_lines():
    mealie = MEALIE | {"name": "Sauce", "recipe_instructions": [{"text": "Add peanuts."}]}
    tandoor = {"name": "Sauce", "steps": [TANDOOR_STEP | {"instruction": "Add peanuts."}]}

    for source in (
        MEALIE | {"recipe_ingredient": [{"referenced_recipe": mealie}]},
        {"name": "Rice bowl", "steps": [TANDOOR_STEP, {"step_recipe_data": tandoor}]},
    ):
        assert FoundStep("Add peanuts.", "Sauce") in read(source)[0].steps


TOAST = "2 eggs\n2 slices bread\n\nFry the eggs."
BARE = "200 g rice\n1 carrot\n\nBoil the rice.\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Title: Rice bowl\nServings: 2\n\n{BARE}\nTitle: Egg toast\nServings: 1\n\n{TOAST}",
        f"Title: {BOILED}Title: Egg toast\nIngredients\n{TOAST}",
        f"Rice bowl\n\n{BARE}\nEgg toast\n\n{TOAST}",
        f"Rice bowl\n{BARE}\n---\n\nEgg toast\n{TOAST}",
        f"Rice bowl\n{BARE}\nEgg toast\nServes 1\n{TOAST}",
        f"# Rice bowl\n{BARE}\n# Egg toast\n{TOAST}",
        f"{BOILED}Egg toast\nIngredients\n{TOAST}",
        f"{TOP}\nBoil the rice.\n\nEgg toast\nIngredients\n{TOAST}",
        f"{BOILED}Notes\nIt keeps.\n\nEgg toast\n\nIngredients\n{TOAST}",
    ],
)
def test_several_recipes_in_one_text_are_several_recipes(text):
    assert [(found.title, lines_of(found), steps_of(found)) for found in read(text)] == [
        ("Rice bowl", ["200 g rice", "1 carrot"], ["Boil the rice."]),
        ("Egg toast", ["2 eggs", "2 slices bread"], ["Fry the eggs."]),
    ]


@pytest.mark.parametrize(
    ("last_step", "title", "method"),
    [
        ("Pour the sauce over.", "Satay sauce", "Whisk."),
        ("Serve with the gado.", "Gado", "Whisk."),
        ("Drain.", "Gado", "Whisk and pour over."),
        ("Drain.", "Gado", "Whisk, and spoon onto the rice."),
    ],
)
def test_a_dish_has_the_lines_of_a_sauce_that_follows_as_a_recipe_of_its_own(last_step, title, method):
    dish, sauce = read(f"{BOILED}{last_step}\n\n{title}\nIngredients\n30 g peanuts\nMethod\n{method}")

    assert lines_of(dish) == ["200 g rice", "1 carrot", "30 g peanuts"]
    assert (sauce.title, lines_of(sauce)) == (title, ["30 g peanuts"])


FOODS = {
    "peanuts": "peanuts",
    "tahini": "sesame",
    "prawns": "crustaceans",
    "cheddar": "milk",
    "walnuts": "tree_nuts",
}
SAYINGS = [
    "30 g {}",
    "- 2 tbsp {}",
    "{}",
    "Top with {}.",
    "2. Stir in the {}.",
    "Good with {}",
    "We like {} here.",
]
HEADINGS = [
    "Notes",
    "Tip:",
    "Nutrition",
    "Equipment",
    "Storage",
    "Variations",
    "Topping",
    "To serve:",
    "Step 2",
]
FILLERS = ["", "It keeps.", "Calories 300", "1 wok", "3. Serve.", "Serves 2", "1 lemon"]


def marked_up(rows):
    def tagged(row, tag):
        return (
            f"<h3>{row}</h3>"
            if row in HEADINGS
            else f"<ul><li>{row}</li></ul>"
            if tag == "li"
            else f"<{tag}>{row}</{tag}>"
        )

    return st.tuples(*(st.sampled_from(["p", "li", "div"]) for _ in rows)).map(
        lambda tags: "".join(map(tagged, rows, tags))
    )


def sources(rows):
    text = "\n".join(rows)
    as_steps = [{"@type": "HowToStep", "text": row} for row in rows]
    data = st.sampled_from(
        [
            RICE | {"recipeInstructions": text},
            RICE | {"recipeInstructions": [{"@type": "HowToSection", "item": as_steps}]},
            RICE | {"hasPart": {"@type": "Recipe", "name": "Extra", "recipeInstructions": as_steps}},
            RICE | {"notes": rows},
            RICE | {"extras": {"more": rows}},
        ]
    )
    in_files = [
        BOILED + text,
        f"{TOP}{text}\nMethod\nBoil the rice.",
        f"Rice bowl\n\n{BARE}{text}",
        PAPRIKA | {"notes": text},
        PAPRIKA | {"directions": text},
        MEALIE | {"notes": [{"title": rows[0], "text": "\n".join(rows[1:])}]},
        {"name": "Rice bowl", "steps": [TANDOOR_STEP, {"instruction": text}]},
        files.CROUTON | {"ingredients": [{"ingredient": {"name": "rice"}}], "steps": [], "notes": text},
        COOKLANG + "\n\n".join(f"> {row}" for row in rows),
        MEAL_MASTER.format("\n".join(f"  {row}" for row in rows)),
    ]
    return st.one_of(
        st.sampled_from(in_files),
        st.sampled_from(in_files[:3]),
        data.map(json.dumps),
        data.map(with_data),
        marked_up(rows)
        .flatmap(lambda html: st.sampled_from([LIST + html + METHOD, LIST + METHOD + html]))
        .map(shown),
    )


@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.sampled_from(sorted(FOODS)), st.sampled_from(SAYINGS), st.data())
def test_no_food_that_a_recipe_names_is_missing_from_both_its_profile_and_its_doubts(food, saying, data):
    others = st.lists(st.sampled_from(HEADINGS + FILLERS), max_size=3)
    source = data.draw(sources([*data.draw(others), saying.format(food), *data.draw(others)]))

    outcome = files.read(source)[0]

    if isinstance(outcome, Failure):
        # A page whose list is not marked up as one is refused, or left to the model.
        assert source.startswith("<") and "No recipe was found" in outcome.reason
    else:
        assert FOODS[food] in allergens_of(accounted_for(outcome))
