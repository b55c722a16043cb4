from pathlib import Path

import pytest

from recipes.foods.analysis import analyse
from recipes.foods.catalogue.index import Teachings
from recipes.foods.prose.mentions import foods_named, normalise_names
from recipes.foods.safety.dismissals import Doubt, Rule, Word
from recipes.foods.safety.gate import check
from tests.recipes.foods.verdicts import eater, profile, status


@pytest.mark.parametrize(
    ("line", "step", "rule"),
    [
        ("1 cup rice", "Scatter with peanuts.", "peanuts"),
        ("1 cup rice", "Scatter with рeanuts.", "peanuts"),
        ("1 cup rice", "Sprinkle with seeds.", "sesame"),
        ("1 cup rice", "Butter a dish.", "milk"),
        ("1 cup rice", "Tip into a buttered dish.", "milk"),
        ("1 cup rice", "Stir in the hummus.", "sesame"),
        ("1 can beans", "Serve on toast.", "wheat"),
        ("1 cup almond milk", "Brush with milk.", "milk"),
        ("2 tbsp peanut butter", "Melt the butter.", "milk"),
        ("1 can butter beans", "Melt the butter.", "milk"),
        ("1 cup rice flour", "Dust with flour.", "wheat"),
        ("2 potatoes", "Dip in batter and fry.", "wheat"),
        ("2 eggs", "Dip each slice in the batter.", "wheat"),
        ("1 can beans", "Serve in warm rolls.", "wheat"),
        ("1 can beans", "Serve with beans and flatbreads.", "wheat"),
        ("100 g ground almonds", "Roll out the pastry.", "wheat"),
        ("1 onion", "Warm the pancakes.", "wheat"),
        ("50 g walnuts", "Top with crumbs.", "wheat"),
        ("1 aubergine", "Bread the slices.", "wheat"),
        ("1 onion", "Serve with mash.", "milk"),
        ("1 onion", "Deglaze with a glass of white.", "no_alcohol"),
        ("1 onion", "Make the pesto as the packet says.", "milk"),
        ("1 bunch basil", "Stir in the pesto.", "milk"),
        ("1 cauliflower", "Sear the steaks.", "vegetarian"),
        ("50 g vegan cheese", "Top with real cheese.", "milk"),
        ("1 cup almond milk", "Brush with warm milk.", "milk"),
        ("50 g peanuts", "Add chopped nuts.", "tree_nuts"),
        ("50 g peanuts", "Scatter the chopped nuts over.", "tree_nuts"),
    ],
)
def test_a_food_named_only_in_the_method_counts(line, step, rule):
    assert status(rule, line) == "fits"
    assert status(rule, line, steps=[step]) == "blocked"


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("1 cup almond milk", "Warm the milk."),
        ("50 g vegan butter", "Cream the butter until pale."),
        ("50 g butter", "Cream butter until pale."),
        ("200 g gluten-free pasta", "Boil the pasta and keep some pasta water."),
        ("50 g almonds", "Toast the nuts, then toast until golden."),
        ("1 chicken", "Roast until the juices run clear."),
        ("50 g coconut oil", "Rub in until it resembles fine breadcrumbs, which are egg-free."),
        ("1 tsp salt", "Add a sprinkle of salt."),
        ("2 carrots", "Pulse the carrots, then shape into a sausage."),
        ("1 onion", "Fry til golden, and pour over the roasting juices."),
        ("1 onion", "Stir while the onion fries."),
        ("4 eggs", "Stir until small curds form."),
        ("1 cauliflower", "Cut two cauliflower steaks. Sear the steaks."),
        ("200 g rice flour", "Mix the flour to a dough. Roll out the pastry into almond-sized pieces."),
        ("1 cup almond milk", "Add more milk if it is dry."),
        ("500 g turkey mince", "Shape into 12 meatballs. Cover the pan of meatballs."),
    ],
)
def test_verbs_look_alikes_and_short_names_add_nothing(catalogue, line, step):
    assert analyse(lines=[line], steps=[step], servings=2, catalogue=catalogue).method_only == ()


@pytest.mark.parametrize(
    ("lines", "step"),
    [
        (["30 g cornflour", "500 ml soya milk"], "Pour the white sauce over."),
        (["400 ml coconut milk", "2 tbsp cornflour"], "Stir the custard until thick."),
        (["1 bunch basil", "30 g pumpkin seeds"], "Blend until smooth. Spoon over the pesto."),
        (["400 g gluten-free flour", "7 g dried yeast"], "Slice the bread when cold."),
        (["2 tbsp olive oil", "1 lemon"], "Whisk the dressing. Drizzle with dressing."),
    ],
)
def test_what_the_recipe_makes_is_not_the_shops(catalogue, lines, step):
    assert analyse(lines=lines, steps=[step], servings=2, catalogue=catalogue).method_only == ()


def unknown_in(step, catalogue, title=""):
    lines = ["1 cup rice", "1 onion"]
    return analyse(lines=lines, steps=[step], servings=2, catalogue=catalogue, title=title).unrecognized


@pytest.mark.parametrize(
    ("step", "unknown"),
    [
        ("Stir in the Zorbo sauce.", "Zorbo sauce"),
        ("Dunk the onion into warm zorbo dressing.", "zorbo dressing"),
        ("Add the onion, zorble and rice, and cook.", "zorble"),
        ("Add the onion, then 2 tbsp of zorble.", "zorble"),
        ("Then add in your zorble.", "zorble"),
        ("Gently fold the zorbles through the rice.", "zorbles"),
        ("Serve hot, with a dollop of zorble.", "zorble"),
        ("Delicious served over zorble.", "zorble"),
        ("Top each bowl with a zorble.", "zorble"),
        ("Marinate the onion in zorble overnight.", "zorble"),
        ("Add the Zorby sauce.", "Zorby sauce"),
        ("Add the zorby to the pan.", "zorby"),
        ("Add 1-2 tbsp zorble.", "zorble"),
        ("Stir in some “Zorbo”.", "Zorbo"),
        ("Chop the zorbles.", "zorbles"),
        ("Make the Zorbo sauce as the packet says.", "Zorbo sauce"),
        ("Serve with an omelette.", "omelette"),
        ("Add 花生.", "花生"),
        ("Toss with a little zorble.", "zorble"),
        ("Fry 200 g zorbles.", "zorbles"),
        ("Pour the Zorbo over.", "Zorbo"),
        ("Pour the zorbo sauce over.", "zorbo sauce"),
        ("Stir in the thunder sauce.", "thunder sauce"),
        ("Top with crushed Whirls.", "Whirls"),
        ("Top with a blizzard of zorble.", "blizzard of zorble"),
        ("Add the zorble-zorble.", "zorble-zorble"),
        ("Stir in the ZORBO SAUCE.", "ZORBO SAUCE"),
        ("Place a zorble on top.", "zorble"),
        ("Pour on the jammy zorble.", "zorble"),
        ("Top with zorble for crunch.", "zorble"),
        ("Frobnicate the zorble.", "zorble"),
        ("Stir the curry and serve with rice.", "curry"),
        *((f"{verb} the zorbles.", "zorbles") for verb in ("Fry", "Blitz", "Nestle", "Dunk", "Use", "Bring")),
    ],
)
def test_an_unknown_thing_that_the_method_adds_is_unrecognised(catalogue, step, unknown):
    assert unknown_in(step, catalogue) == (unknown,)


@pytest.mark.parametrize(
    "step",
    [
        "Add the onion and zorble it among the rice.",
        "Stir with a zorble until zorbly.",
        "Shape into zorbles. Fry the zorbles until golden.",
        "Make the Zorbo sauce: blend the onion. Pour over the Zorbo sauce.",
        "Heat a large heavy-bottomed Dutch oven over medium-high heat.",
        "Serve with a green salad.",
        "Spoon the garlicky juices over, and add the luscious onion.",
        "Heat the rice in a zorble.",
        "Zorble the rice, and zorble it again.",
        "Photography: Ann Zorble.",
        "Add the onion and rice, stir the stew and serve.",
        "Add the onion's skin, which zorbles the colour.",
    ],
)
def test_other_unknown_words_in_a_method_are_prose(catalogue, step):
    assert unknown_in(step, catalogue) == ()


CHATTY = (Path(__file__).parent / "chatty_methods.txt").read_text(encoding="utf-8").strip().split("\n\n")
# These use a sauce that they never make.
DOUBTED = {
    "Smoked Pork Shoulder": ["rub"],
    "Baked Salmon": ["glaze"],
    "Margherita Pizza": ["sauce"],
}
# Known misses: a harmless word that is a food to the reader. Dismissing one is an improvement.
NEEDLESSLY_DOUBTED = {"Chicken Pot Pie": "pasty", "Tiramisu": "savoiardo"}


@pytest.mark.parametrize("recipe", CHATTY, ids=lambda recipe: recipe.partition("\n")[0])
def test_a_chatty_method_is_doubted_only_once_it_adds_something_unknown(catalogue, recipe):
    """Each model-written recipe is a title, a list and its steps."""
    title, lines, *steps = recipe.splitlines()
    steps.append("Stir in the Zorbo sauce, and top with zorble.")
    analysis = analyse(lines=lines.split("; "), steps=steps, servings=2, catalogue=catalogue, title=title)
    doubted = [word for word in analysis.unknown_in_method if word != NEEDLESSLY_DOUBTED.get(title)]
    assert doubted == [*DOUBTED.get(title, ()), "Zorbo sauce", "zorble"]


def recipes_in(name):
    """Model-written recipes, one to a line: the title, the list and the method."""
    rows = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(*row.split(" | "), id=row.rpartition(". ")[2][-50:]) for row in rows]


def additions(title, lines, method, catalogue):
    """The doubts and the labels that a title and a method bring."""
    listed = analyse(lines=lines.split("; "), steps=[], servings=2, catalogue=catalogue)
    whole = analyse(lines=lines.split("; "), steps=[method], servings=2, catalogue=catalogue, title=title)
    assert listed.profile.verified
    return {*whole.unrecognized, *(whole.profile.traits - listed.profile.traits)}


@pytest.mark.parametrize(("title", "lines", "method"), recipes_in("hidden_foods.txt"))
def test_a_food_that_is_neither_listed_nor_made_is_noticed(catalogue, title, lines, method):
    assert additions(title, lines, method, catalogue)


@pytest.mark.parametrize(("title", "lines", "method"), recipes_in("harmless_methods.txt"))
def test_talk_and_the_recipes_own_work_add_nothing(catalogue, title, lines, method):
    assert additions(title, lines, method, catalogue) == set()


def test_each_word_of_a_step_that_could_be_a_food_is_accounted_for(catalogue):
    step = (
        "Cream the butter, frobnicate it with a butter knife until it resembles breadcrumbs, and add zorble."
    )
    analysis = analyse(lines=["50 g butter"], steps=[step], servings=2, catalogue=catalogue)
    (passage,) = analysis.passages
    assert passage.words == (
        Word("Cream", rule=Rule.VERB),
        Word("butter", ("butter",)),
        Word("frobnicate", rule=Rule.VERB),
        Word("butter knife", rule=Rule.LOOK_ALIKE),
        Word("breadcrumbs", rule=Rule.COMPARISON),
        Word("zorble", doubt=Doubt.UNKNOWN_WORD),
    )


def test_the_title_names_what_is_cooked_but_not_what_is_added(catalogue):
    assert unknown_in("Mix it all. Fry the zorbles.", catalogue, title="Onion zorbles") == ()
    assert unknown_in("Mix it all. Fry the zorbles.", catalogue, title="Rice with zorbles") == ("zorbles",)
    assert unknown_in("Mix it all. Pour the zorble over.", catalogue, title="Rice zorble") == ("zorble",)
    assert unknown_in("Stir in the zorbles.", catalogue, title="Rice with zorbles") == ("zorbles",)


@pytest.mark.parametrize(
    ("foods", "verdict"), [(("peanut",), "blocked"), (("tomato",), "fits"), ((), "fits")]
)
def test_teaching_settles_what_the_method_adds(catalogue, foods, verdict):
    step, eaters = "Stir in the Zorbo sauce.", [eater("peanuts")]
    stored = profile("1 onion", steps=[step])
    (reason,) = check(stored, eaters, catalogue).reasons
    assert reason.message == "“Zorbo sauce” in the method is not recognised, so it cannot be checked for Ada."
    ours = catalogue.taught(Teachings(names={"zorbo sauce": foods}))
    assert check(stored, eaters, ours).status == verdict
    assert unknown_in(step, ours) == ()


@pytest.mark.parametrize(
    ("title", "foods"),
    [
        ("Cauliflower steaks", ("cauliflower",)),
        ("Egg-free pancakes", ()),
        ("Lentil shepherd's pie", ("lentils",)),
    ],
)
def test_a_title_does_not_name_what_it_imitates(catalogue, title, foods):
    assert foods_named(title, catalogue) == foods


def test_a_title_names_its_foods(catalogue):
    assert foods_named("Stuffed peppers with shrimp", catalogue) == ("bell pepper", "prawn")


def test_names_are_normalised_and_the_rest_is_kept(catalogue):
    assert normalise_names("Quick eggplant curry", catalogue) == "Quick aubergine curry"


@pytest.mark.parametrize("step", ["Now the zorble.", "For crunch, zorble."])
def test_an_unknown_food_needs_no_verb(step):
    assert status("peanuts", "200 g rice", steps=["Boil the rice.", step]) == "unverified"
