import pytest

from recipes.importing.found import Unreadable
from recipes.importing.paper.misreadings import mended, plain
from recipes.importing.paper.transcript import recipes_on
from tests.recipes.importing.paper.sheets import LINES, STEPS, STEW, sheet

LAYOUTS = {
    "beside the method": STEW,
    "method on the left": """
        #Harbour stew

        1 Soften the carrots     • 200 g red lentils
          in the oil.            • 2 carrots, diced
        2 Add the lentils and    • 1 tbsp olive oil
          simmer.
    """,
    "a side bar": """
        200 g red lentils    #Harbour stew
        2 carrots, diced
        1 tbsp olive oil     Soften the carrots in
                             the oil.

                             Add the lentils and
                             simmer.
    """,
    "two lists over short steps": """
        #Harbour stew

        Ingredients
        200 g red lentils                   2 carrots, diced
        1 tbsp olive oil                    salt

        Method
        Soften the carrots in the oil.

        Add the lentils and simmer.
    """,
    "amounts in columns": """
        #Harbour stew

        200   g      red lentils
          2          carrots,
                     diced
          1   tbsp   olive oil

        1.   Soften the carrots in the oil.
        2.   Add the lentils and simmer.
    """,
    "amounts on the right": """
        #Harbour stew

        red lentils        200 g
        carrots, diced         2
        olive oil         1 tbsp

        Soften the carrots in the oil.

        Add the lentils and simmer.
    """,
    "flowing columns": """
        #Harbour stew

        200 g red lentils      rots in the oil.
        2 carrots, diced       2. Add the lentils
        1 tbsp olive oil       and simmer.

        1. Soften the car-
    """,
    "a typed card": """
        Harbour stew
        200 g red lentils
        2 carrots, diced
        1 tbsp olive oil
        Soften the carrots in the
        oil.
        Add the lentils and
        simmer.
    """,
    "a running head and a page number": f"FISH AND SHELLFISH\n\n{STEW}\n\n    142",
    "a numbered running foot": f"{STEW}\n\n    142    Eggs and Cheese",
    "a browser's margins": f"3/4/31, 9:15 AM    Stew | Nuts\n\n{STEW}\n\n    https://stew.example/a    1/1",
}


def read(*drawings):
    return recipes_on([sheet(drawing, jpeg=b"%d" % number) for number, drawing in enumerate(drawings, 1)])


def steps_of(recipe):
    return [step.instruction for step in recipe.steps]


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_recipe(name):
    [recipe] = read(LAYOUTS[name])

    assert (recipe.title, steps_of(recipe)) == ("Harbour stew", STEPS)
    assert sorted(set(recipe.ingredients) - {"salt"}) == sorted(LINES)
    assert ("salt" in recipe.ingredients) == ("salt" in LAYOUTS[name])
    assert recipe.unconfirmed and not (recipe.description or recipe.notes or recipe.set_aside)


@pytest.mark.parametrize(
    ("printed", "lines"),
    [
        ("3 tbsp extra virgin olive\noil", ["3 tbsp extra virgin olive oil"]),
        ("2 large onions, finely\nchopped", ["2 large onions, finely chopped"]),
        ("2 sweet potatoes, cut into\n2 cm dice", ["2 sweet potatoes, cut into 2 cm dice"]),
        ("50 g finely grated aged\nParmesan", ["50 g finely grated aged Parmesan"]),
        ("2 tins tomatoes (about\n800 g in all)", ["2 tins tomatoes (about 800 g in all)"]),
        ("8 cups sliced Granny Smith\n  apples or pears", ["8 cups sliced Granny Smith apples or pears"]),
        ("salt and freshly ground\nblack pepper", ["salt and freshly ground black pepper"]),
        (
            "2 heads of broccoli, in florets\nbread to dip in\n2 eggs",
            ["2 heads of broccoli, in florets", "bread to dip in", "2 eggs"],
        ),
        ("400 g ripe plum toma-\ntoes", ["400 g ripe plum tomatoes"]),
        ("300 g sifted self-\nraising flour", ["300 g sifted self-raising flour"]),
        ("2 tsp freshly ground cumin\nsalt", ["2 tsp freshly ground cumin", "salt"]),
        ("Salt and ground black pepper\n2 eggs", ["Salt and ground black pepper", "2 eggs"]),
        ("2 Granny Smith apples,\npeeled", ["2 Granny Smith apples, peeled"]),
        (
            "2 tsp freshly ground cumin\nFor the sauce:\n1 lime",
            ["2 tsp freshly ground cumin", "For the sauce:", "1 lime"],
        ),
    ],
)
def test_a_wrapped_line_is_one_ingredient_and_a_short_one_is_its_own(printed, lines):
    [recipe] = read(f"#Stew\n\n1 leek\n{printed}\n1 carrot\n\nBoil it all well.")

    assert list(recipe.ingredients) == ["1 leek", *lines, "1 carrot"]


def test_labels_above_their_values_give_the_times_and_servings():
    facts = "Prep Time      Cook Time      Servings\n20 mins        40 mins        6"

    [recipe] = read(f"#Stew\n\n{facts}\n\n\n1 large leek, sliced into thin rings\n2 carrots")

    assert (recipe.prep_minutes, recipe.cook_minutes, recipe.servings, len(recipe.ingredients)) == (
        20,
        40,
        6,
        2,
    )


def test_a_recipe_runs_on_over_its_pages_without_their_heads():
    [recipe] = read(
        "Peanut Press\n\n\n#Harbour stew\n\n200 g red lentils\n2 carrots, diced\n\n\n7",
        "Peanut Press\n\n\n1 tbsp olive oil\n\n1. Soften the carrots in\n\n\n8",
        "Peanut Press\n\n\nthe oil.\n2. Add the lentils and simmer.\n\n\n9",
    )

    assert (recipe.ingredients, steps_of(recipe), recipe.scans) == (LINES, STEPS, (b"1", b"2", b"3"))


@pytest.mark.parametrize("last", ["12 eggs", "250 g Cheddar", "2 eggs", "peanuts"])
def test_an_ingredient_at_the_foot_of_a_page_is_no_page_number(last):
    [recipe] = read(f"#Stew\n\n1 leek\n2 carrots\n\n\n{last}", "Boil it all well.\nServe it in bowls.")

    assert recipe.ingredients[-1] == last


def test_each_of_several_recipes_has_its_own_pages():
    toast = """
    #Toast

    2 slices bread       1. Toast the bread.
    10 g butter          2. Spread the butter.
    """
    porridge = "#Porridge\n\n50 g oats\n300 ml milk\n\nSimmer the oats in the milk."

    recipes = read(STEW + toast, porridge, "Stir it well.\n\nServe it hot.")

    assert [(each.title, len(each.ingredients), len(each.steps), each.scans) for each in recipes] == [
        ("Harbour stew", 3, 2, (b"1",)),
        ("Toast", 2, 2, (b"1",)),
        ("Porridge", 2, 3, (b"2", b"3")),
    ]


def test_words_about_food_with_no_list_are_kept_to_be_corrected():
    [draft] = read("Gran's scones\n\nRub the butter into the flour, add milk and bake.")

    assert (draft.title, draft.ingredients, draft.unconfirmed) == ("Gran's scones", (), True)
    assert steps_of(draft) == ["Rub the butter into the flour, add milk and bake."]


@pytest.mark.parametrize(("drawing", "said"), [("", "No text"), ("Dear Jo,\nsee you soon.", "“Dear Jo")])
def test_a_page_with_no_recipe_is_refused_with_advice(drawing, said):
    with pytest.raises(Unreadable, match=f"{said}.*good light"):
        read(drawing)


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("l tsp salt", "1 tsp salt"),
        ("I cup rice", "1 cup rice"),
        ("l onion", "1 onion"),
        ("l/2 lemon", "1/2 lemon"),
        ("2OO g flour", "200 g flour"),
        ("lOOg flour", "100g flour"),
        ("25o ml milk", "250 ml milk"),
        ("250 mI milk", "250 ml milk"),
        ("1 Ib beef", "1 lb beef"),
        ("8 0z beef", "8 oz beef"),
        ("200 9 flour", "200 g flour"),
        ("11/2 cups oats", "1 1/2 cups oats"),
        ("1¹⁄₂ cups oats", "1 1/2 cups oats"),
        ("½2 tsp salt", "½ tsp salt"),
        ("½/ tsp salt", "½ tsp salt"),
        ("/2 lemon", "½ lemon"),
        ("114 tsp salt", "1¼ tsp salt"),
        ("34 cup milk", "¾ cup milk"),
        ("·I tsp salt", "• 1 tsp salt"),
        ("2eggs,beaten", "2 eggs, beaten"),
        ("200gflour", "200g flour"),
        ("2tbsp oliveoil", "2 tbsp olive oil"),
        ("1.Heat the ﬂour（sifted）", "1. Heat the flour(sifted)"),
    ],
)
def test_typical_misreadings_are_mended(seen, meant):
    assert mended(plain(seen)) == meant


@pytest.mark.parametrize(
    "line",
    [
        "I like it hot.",
        "200g 00 flour",
        "1 l stock",
        "1l stock",
        "2 9 inch tins",
        "11/16 inch",
        "1 cup buttermilk",
        "1 eggplant",
        "12 cups water",
        "12 cup muffin tin",
        "12 tbsp butter",
    ],
)
def test_what_is_right_is_left_alone(line):
    assert mended(plain(line)) == line


def test_a_pdfs_own_text_is_not_second_guessed():
    drawing = "#Stew\n\n1 leek\n2 carrots\n2OO g rice"

    lasts = [recipes_on([sheet(drawing, by_ocr=by_ocr)])[0].ingredients[-1] for by_ocr in (False, True)]

    assert lasts == ["2OO g rice", "200 g rice"]
