import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.foods.analysis import analyse
from recipes.foods.catalogue.index import Teachings, load_catalogue
from recipes.foods.lines.line import read_line
from recipes.foods.safety.doubts import brands_in_doubt, open_doubts
from recipes.foods.safety.gate import check
from recipes.foods.safety.teachings import with_teachings
from tests.recipes.foods.verdicts import eater, profile

CATALOGUE = load_catalogue()
FOODS = st.sampled_from(sorted(CATALOGUE.foods))
WORDS = (
    "zorble Zorba blarg buttered breaded pickled dairy nut vegan gluten-free sesame peanut butter or and with"
)
PIECES = st.lists(FOODS | st.sampled_from([*WORDS.split(), "zorble", ","]), min_size=1, max_size=5)


def taught(phrase, *foods):
    return CATALOGUE.taught(Teachings(names={phrase: foods}))


def held(uses):
    """The foods, what they contain, and what they contain or may."""
    uses = list(uses)
    contains = {trait for use in uses for trait in use.contains}
    return {use.food for use in uses}, contains, contains.union(*(use.may_contain for use in uses))


def held_by(recipe):
    return held(use for entry in recipe.entries for use in entry.uses)


@settings(derandomize=True, deadline=None, max_examples=250)
@given(PIECES, st.lists(FOODS, max_size=2), st.sampled_from(["line", "method", "title"]), st.data())
def test_no_teaching_takes_a_food_or_a_label_away(pieces, foods, place, data):
    text = " ".join(pieces)
    words = text.split()
    start = data.draw(st.integers(0, len(words) - 1))
    # Any run of its words, so that the phrase may cut into a longer name.
    ours = taught(" ".join(words[start : data.draw(st.integers(start + 1, len(words)))]), *foods)
    recipe = {
        "lines": ["1 leek", *[f"2 {text}"] * (place == "line")],
        "steps": [f"Stir in {text}."] * (place == "method"),
        "title": text if place == "title" else "Supper",
        "servings": 2,
    }
    stored = analyse(**recipe, catalogue=CATALOGUE).profile
    pairs = [
        (held_by(stored), held_by(with_teachings(stored, ours))),
        (held_by(stored), held_by(analyse(**recipe, catalogue=ours).profile)),
        (held(read_line(text, CATALOGUE).uses), held(read_line(text, ours).uses)),
    ]
    assert all(was <= now for before, after in pairs for was, now in zip(before, after, strict=True))


@pytest.mark.parametrize("foods", [("carrot",), ()])
@pytest.mark.parametrize("place", ["line", "method"])
@pytest.mark.parametrize(
    ("text", "phrase", "allergen"),
    [
        ("Zorba sesame yoghurt", "Zorba sesame yoghurt", "sesame"),
        ("Zorba peanut chutney", "Zorba peanut chutney", "peanuts"),
        ("Zorba buttered sauce", "Zorba buttered sauce", "milk"),
        ("Zorba dairy sauce", "Zorba dairy sauce", "milk"),
        ("Zorba nut sauce", "Zorba nut sauce", "tree_nuts"),
        ("Zorba fish sauce", "Zorba fish", "fish"),
        ("Zorba oyster sauce", "Zorba oyster", "molluscs"),
    ],
)
def test_what_a_taught_phrase_names_still_bars_it(text, phrase, allergen, place, foods):
    recipe = profile("1 leek", text) if place == "line" else profile("1 leek", steps=[f"Stir in the {text}."])

    assert check(recipe, [eater(allergen)], taught(phrase, *foods)).status == "blocked"


@pytest.mark.parametrize("phrase", ["large ripe tomatoes", "tomatoes"])
def test_a_taught_food_still_counts_once_the_catalogue_can_read_the_line(phrase):
    recipe = profile("2 large ripe tomatoes")

    assert check(recipe, [eater("peanuts")], taught(phrase, "peanut")).status == "blocked"


@pytest.mark.parametrize(
    ("line", "rule", "product"),
    [
        ("200 g seasoned rice", "celery", "seasoned rice"),
        ("100 ml milk (dairy-free)", "soy", "dairy-free milk"),
        ("2 carrots, pickled", "mustard", "pickled carrot"),
    ],
)
def test_an_answer_about_the_plain_food_does_not_pass_another_form_of_it(line, rule, product):
    recipe, plain = profile(line), product.split()[-1]

    def fits(subject):
        return check(recipe, [eater(rule)], CATALOGUE.taught(Teachings(free_of={subject: {rule}}))).fits

    assert brands_in_doubt(recipe, [eater(rule)], CATALOGUE) == {(product, rule)}
    assert (fits(plain), fits(product)) == (False, True)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(PIECES.map(" ".join) | FOODS, min_size=1, max_size=3),
    st.sampled_from(["eggs", "soy", "mustard", "vegetarian", "gluten_free"]),
)
def test_answering_all_of_a_recipes_doubts_lets_it_through(lines, rule):
    recipe, eaters = profile("1 leek", *lines), [eater(rule)]
    doubts = open_doubts(recipe, eaters, CATALOGUE)
    free_of = {product: {t for p, t in doubts.brands if p == product} for product, _ in doubts.brands}
    ours = CATALOGUE.taught(Teachings(dict.fromkeys(doubts.phrases, ()), free_of))

    was_fitting = check(recipe, eaters, CATALOGUE).fits
    assert check(recipe, eaters, ours).fits == (was_fitting or bool(doubts.brands or doubts.phrases))
