"""Plain text as people type it, and as it arrives from Word or from a recipe card on a page."""

import pytest

from recipes.foods import in_sections
from recipes.importing.formats.text import read_text
from recipes.importing.unplaced_text import accounted_for

LINES = ["200 g rice noodles", "2 tbsp peanut butter", "1 lime"]
LIST = "\n".join(LINES)
STEPS = ["Boil the noodles.", "Stir in the rest."]
METHOD = "\n".join(STEPS)
RECIPE = f"Satay noodles\nIngredients\n{LIST}\nMethod\n{METHOD}\n"


def read(text):
    (found,) = read_text(text)
    return accounted_for(found)


def parts_of(found):
    lines = [line.text for line in in_sections(found.ingredients)]
    return found.title, lines, [step.instruction for step in found.steps]


@pytest.mark.parametrize(
    "bullet",
    ["\uf0b7\t", "\uf0a7\t", "\uf0d8 ", "\uf0fc", "o\t", "o   ", "§\t", "Ø\t", "ü\t", "v\t", "·       ",
     "–\t", "— ", "◦ ", "‣ ", "⁃ ", "▢", "☐ ", "\t•\t", "a)\t", "b.\t", "(1)\t", "1)\t", "» "],
)  # fmt: skip
@pytest.mark.parametrize("headings", [("Ingredients\n", "Method\n"), ("", "\n")])
def test_a_word_processors_bullets_are_not_part_of_a_line(bullet, headings):
    listed, method = ("".join(f"{bullet}{row}\n" for row in rows) for rows in (LINES, STEPS))

    found = read(f"Satay noodles\n{headings[0]}{listed}{headings[1]}{method}")

    assert parts_of(found) == ("Satay noodles", LINES, STEPS)


@pytest.mark.parametrize(
    "control",
    ["1x 2x 3x", "1/2x\n1x\n2x", "Scale 1x2x3x", "½X 1X 2X", "Cook Mode Prevent your screen from going dark",
     "Cook Mode\nPrevent your screen from going dark", "Cook ModePrevent your screen from going dark",
     "US Customary - Metric", "US CustomaryMetric", "Units USM", "Metric | Imperial", "Keep Screen Awake",
     "Cook Mode (Keep screen awake)", "Deselect All", "Add to Shopping List", "Add all ingredients to list",
     "Get Ingredients", "Print Recipe Pin Recipe", "Jump to Recipe · Print", "Save\nRate\nPrint",
     "ADVERTISEMENT", "★★★★★", "4.8 from 112 votes", "★★★★☆ 5 from 1 review", "4.5 (230 ratings)",
     "No ratings yet", "Original recipe (1X) yields 4 servings", "Author: Jo Almond", "Calories: 420kcal",
     "Course Main Course", "Cuisine Thai", "Prep Time 10 minutes mins", "Active Time: 20 mins"],
)  # fmt: skip
def test_a_recipe_cards_buttons_and_labels_are_not_the_recipe(control):
    found = read(f"Satay noodles\n{control}\nIngredients\n{control}\n{LIST}\n{control}\nMethod\n{METHOD}")

    assert parts_of(found) == ("Satay noodles", LINES, STEPS)


def test_a_whole_card_gives_its_facts_and_notes():
    found = read(
        "Jump to Recipe\nSatay noodles\n5 from 3 votes\nPrint Pin\nPrep Time\n10 minutes mins\n"
        "Course\nDinner\nCuisine\nThai\nServings\n3 people\nIngredients US CustomaryMetric 1x2x3x\n"
        f"{LIST}\nInstructions\n{METHOD}\nVideo\nNotes\n1. It keeps.\n"
        "Tried this recipe?\nLet us know how it was!"
    )

    assert parts_of(found) == ("Satay noodles", LINES, STEPS)
    assert (found.servings, found.prep_minutes, found.cuisine) == (3, 10, "Thai")
    assert (found.categories, found.notes) == (("Dinner",), ("1. It keeps.",))


@pytest.mark.parametrize("row", ["2x eggs", "Save the peanuts", "Course salt", "Metric cup of peanuts"])
def test_a_row_that_only_starts_like_a_button_is_kept(row):
    assert row in read(f"Satay noodles\nIngredients\n{LIST}\n{row}\nMethod\n{METHOD}").ingredients


@pytest.mark.parametrize(
    "steps",
    [
        ["boil the noodles", "mix in the rest"],
        ["boil noodles", "add everything else", "eat"],
        ["Boil the noodles", "Mix in the rest"],
        ["first soak the noodles", "then fry it all"],
        ["in a wok, fry the noodles", "serve hot"],
        ["cook for 10 mins", "drain"],
        ["preheat oven to 180", "bake 20 min"],
        ["mix everything", "chill"],
        ["just chuck it all in a pan", "done"],
        ["put the noodles in a pan of boiling water for five minutes", "stir in the rest and serve"],
        ["toast the peanuts", "top with lime"],
        ["BOIL NOODLES", "ADD THE REST"],
        ["stir it all together", "noodles go in last"],
    ],
)
@pytest.mark.parametrize("mark", ["", "- "])
def test_steps_need_no_capital_and_no_full_stop(steps, mark):
    lines = [*LINES, "peanuts", "salt"]

    found = read("Satay noodles\n" + "\n".join(mark + row for row in [*lines, *steps]))

    assert parts_of(found) == ("Satay noodles", lines, steps)


@pytest.mark.parametrize(
    "line",
    ["roast chicken", "warm water", "stir fry sauce", "squeeze of lemon", "drizzle of oil", "cool whip",
     "toast", "slice of bread", "pound cake", "cut green beans", "spread for the bread", "dip to serve",
     "top quality oil", "boil in the bag rice", "garnish: coriander", "steak rub", "mix of seeds",
     "set yogurt"],
)  # fmt: skip
def test_an_ingredient_that_starts_like_a_step_stays_an_ingredient(line):
    assert read(f"Satay noodles\n{LIST}\n{line}\nboil the noodles").ingredients == (*LINES, line)


def test_a_remark_inside_the_list_does_not_end_it():
    found = read("Satay noodles\n200 g rice noodles\nsoak them first\n1 lime\n2 eggs\nboil it all")

    assert parts_of(found)[1:] == (
        ["200 g rice noodles", "soak them first", "1 lime", "2 eggs"],
        ["boil it all"],
    )


def test_a_wrapped_step_is_one_step():
    wrapped = "Boil the noodles in plenty of salted water and then\nstir in the rest."

    assert parts_of(read(f"Satay noodles\n{LIST}\n\n{wrapped}"))[2] == [wrapped.replace("\n", " ")]


@pytest.mark.parametrize(
    ("above", "below", "right"),
    [
        ("", "Serves 8.", 8),
        ("", "Eat at once. Serves 8.", 8),
        ("", "Eat at once. Makes about 2 dozen.", 24),
        ("", "Notes\nIt keeps. This recipe feeds six.", 6),
        ("", "(serves 3)", 3),
        ("Serves 2", "Eat at once. Makes 12.", 2),
        ("A quick supper. Serves 3.", "", 3),
        ("Serves four", "", 4),
        ("6 servings", "", 6),
        ("4-6 portions", "", 4),
        ("For 2 people", "", 2),
        ("Feeds 5", "", 5),
        ("Yields 24 cookies", "", 24),
        ("Makes a dozen", "", 12),
        ("Yield: 1 loaf (12 slices)", "", 12),
        ("Makes 1 loaf\nServes 10", "", 10),
        ("Number of servings: 3", "", 3),
        ("Serves 6 Prep 10 mins Cook 20 mins", "", 6),
        ("Makes 500 ml", "", None),
        ("", "Serve 2 to each person.", None),
    ],
)
@pytest.mark.parametrize("heading", ["Ingredients\n", ""])
def test_the_yield_is_found_wherever_it_is_written(above, below, right, heading):
    found = read(f"Satay noodles\n{above}\n{heading}{LIST}\n\n{METHOD}\n{below}")

    assert (found.servings, *parts_of(found)[:2]) == (right, "Satay noodles", LINES)


@pytest.mark.parametrize(
    "title", ["Satay noodles (serves 6)", "Satay noodles - serves 6", "Satay noodles, makes 6"]
)
def test_a_yield_in_the_title_is_not_part_of_it(title):
    found = read(f"{title}\n{LIST}\n\n{METHOD}")

    assert (found.title, found.servings) == ("Satay noodles", 6)


def test_a_yield_that_counts_no_servings_stays_in_the_description():
    assert read(f"Satay sauce\nMakes 500 ml\n{LIST}\n\n{METHOD}").description == "Makes 500 ml."


@pytest.mark.parametrize(
    "heading",
    ["## Sauce", "Sauce:", "SAUCE", "**Sauce**", "__Sauce__", "[Sauce]", "--- Sauce ---", "== Sauce ==",
     "For the sauce", "FOR THE SAUCE:", "\nSauce", "\nSatay sauce", "Sauce ingredients",
     "Sauce Ingredients:", "Ingredients for the sauce", "To make the sauce", "*Sauce*", "Sauce\n-----"],
)  # fmt: skip
def test_a_heading_in_the_list_is_no_ingredient(heading):
    found = read(f"Noodles\nIngredients\n{LINES[0]}\n{heading}\n{LINES[1]}\n{LINES[2]}\nMethod\n{METHOD}")

    listed = [(line.text, "sauce" in line.section.lower()) for line in in_sections(found.ingredients)]
    assert listed == [(LINES[0], False), (LINES[1], True), (LINES[2], True)]


def test_a_bought_sauce_among_the_lines_is_no_heading():
    for listed in (f"Soy sauce\n{LIST}", f"1 egg\nSoy sauce\n{LIST}", "1 egg\n\nSoy sauce\n\n1 lime"):
        assert "Soy sauce" in parts_of(read(f"Noodles\nIngredients\n{listed}\nMethod\n{METHOD}"))[1]


@pytest.mark.parametrize(
    "rest",
    [
        "Dressing\n2 tbsp tahini\n1 lemon\nWhisk and pour over.",
        "DRESSING\n2 tbsp tahini\n1 lemon",
        "dressing\n2 tbsp tahini\n1 lemon\nwhisk and pour over",
        "For the dressing you will need:\n2 tbsp tahini\n1 lemon\nWhisk.",
        "To make the dressing:\n\uf0b7\t2 tbsp tahini\n\uf0b7\t1 lemon\nWhisk.",
        "Dressing ingredients\n2 tbsp tahini\n1 lemon\nDressing method\nWhisk.",
        "Dressing (optional)\n\n2 tbsp tahini\n\n1 lemon\n\nWhisk.",
        "Dressing - 2 tbsp tahini, 1 lemon",
        "For the dressing: 2 tbsp tahini and 1 lemon.",
        "Meanwhile, whisk together:\n- 2 tbsp tahini\n- 1 lemon",
        "Serves 4\n\nTahini dressing:\n2 tbsp tahini\n1 lemon\nWhisk.",
        "To serve\n▢ 2 tbsp tahini\n▢ 1 lemon",
        "You will also need\n2 tbsp tahini\n1 lemon",
        "Ingredients (dressing)\n2 tbsp tahini\n1 lemon\nMethod\nWhisk.",
        "Dressing\n1. 2 tbsp tahini\n2. 1 lemon",
    ],
)
def test_a_second_list_after_the_method_is_shopped_for(rest):
    assert parts_of(read(RECIPE + rest))[:2] == ("Satay noodles", [*LINES, "2 tbsp tahini", "1 lemon"])


def test_a_phones_signature_is_no_step():
    assert read("Rice\n200 g rice\n1 carrot\n\nBoil the rice.\n\nSent from my iPhone") == read(
        "Rice\n200 g rice\n1 carrot\n\nBoil the rice."
    )
