import csv
import json
from pathlib import Path

import pytest

from recipes.foods.catalogue.index import Teachings
from recipes.foods.lines.identify import unqualified
from recipes.foods.lines.line import read_line
from recipes.foods.safety.gate import Eater, check, food_suits
from recipes.foods.safety.profile import Profile
from tests.recipes.foods.verdicts import eater, profile, status


def table(name):
    with (Path(__file__).parent / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


HARD_LINES, TRAP_LINES = table("hard_lines.csv"), table("trap_lines.csv") + table("fresh_lines.csv")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("1 tsp Worcestershire sauce", "fish"),
        ("2 tbsp pesto", "tree_nuts"),
        ("1 tbsp soy sauce", "gluten_free"),
        ("30 g Parmesan", "vegetarian"),
        ("1 tsp honey", "vegan"),
        ("2 slices bread", "vegan"),
        ("1 tbsp mirin", "no_alcohol"),
        ("2 gelatine leaves", "no_pork"),
        ("1 tsp lard", "pescatarian"),
        # Alternatives, notes and garnishes.
        ("1 tbsp oil or butter", "milk"),
        ("rice, to serve (with peanuts, optional)", "peanuts"),
        ("raisins or seeds", "sesame"),
        ("1 chicken breast or steak", "no_beef"),
        ("200 g egg or rice noodles", "eggs"),
        ("1 tbsp soy or fish sauce", "wheat"),
        ("1 cup whole or oat milk", "milk"),
        ("1 cup oat milk (or regular)", "milk"),
        ("1 cup rice (contains dairy)", "milk"),
        ("4 potatoes, buttered", "milk"),
        ("200 g fresh rigatoni", "eggs"),
        ("1 garlic ciabatta", "milk"),
        # A name written back to front is one food only when nothing else can be meant.
        ("milk, coconut", "milk"),
        ("1 cup milk, almond if you like", "milk"),
        ("1 cup milk, almond or soy", "milk"),
        ("1 cup flour, almonds", "wheat"),
        ("2 tbsp sauce, soy", "wheat"),
        ("1 tbsp vinegar (or white wine)", "no_alcohol"),
        # Outside America, apple cider is fermented.
        ("330 ml apple cider", "no_alcohol"),
        ("1 cup apple cider (250 ml)", "no_alcohol"),
        ("1 bottle apple cider", "no_alcohol"),
        ("1 cup hard apple cider", "no_alcohol"),
        ("1 cup French apple cider", "no_alcohol"),
        ("2 cups hard iced tea", "no_alcohol"),
        # Headings hide nothing.
        ("Peanuts:", "peanuts"),
        ("To serve: peanuts", "peanuts"),
        ("For garnish, peanuts", "peanuts"),
        ("For garnish peanuts", "peanuts"),
        ("For extra crunch peanuts", "peanuts"),
        ("For the sauce: 1 tbsp peanut butter", "peanuts"),
        ("Peanut topping:", "peanuts"),
        # A qualifier lifts only what it names, from its own alternative, when it is meant.
        ("2 slices gluten-free bread", "eggs"),
        ("2 slices wheat-free bread", "gluten"),
        ("1 cup lactose-free milk", "milk"),
        ("2 tbsp vegan pesto", "tree_nuts"),
        ("50 g butter (vegan)", "soy"),
        ("1 cup dairy-free crème fraîche", "tree_nuts"),
        ("1 tbsp nut-free peanut butter", "peanuts"),
        ("200 g regular or gluten-free pasta", "gluten"),
        ("200 g gluten-free pasta or couscous", "gluten"),
        ("200 g gluten-free pasta, if you like", "gluten"),
        ("200 g pasta (gluten-free or wholemeal)", "gluten"),
        ("50 g butter (vegan if needed)", "milk"),
        ("50 g butter, preferably vegan", "milk"),
        ("50 g vegan butter (or non-vegan butter)", "milk"),
        ("1 tbsp oil (butter is not vegan)", "milk"),
        ("1 cup gluten-free flour (or all-purpose)", "gluten"),
        ("1 cup all-purpose or gluten-free flour", "gluten"),
        ("1 tbsp non-dairy coffee creamer", "milk"),
        # Blocked wins over unknown.
        ("1 almond dream bar", "tree_nuts"),
        ("rice, " * 100 + "peanuts", "peanuts"),
    ],
)
def test_the_gate_blocks(line, rule):
    assert status(rule, line) == "blocked"


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("2 tbsp smooth or crunchy peanut butter", "milk"),
        ("1 beefsteak tomato", "no_beef"),
        ("1 eggplant", "eggs"),
        ("1 cup soy or almond milk", "wheat"),
        ("1 pinch nutmeg", "tree_nuts"),
        ("100 g buckwheat", "wheat"),
        ("2 lamb steaks", "no_beef"),
        ("1 chilli, stem and seeds removed", "sesame"),
        ("2 tbsp vegan pesto", "vegan"),
        ("200 g couscous (gluten-free)", "gluten_free"),
        ("4 gluten- and dairy-free sausages", "wheat"),
        ("30 g vegetarian pecorino", "vegetarian"),
        ("100 ml non-alcoholic cider", "no_alcohol"),
        ("1 salmon fillet", "pescatarian"),
        ("2 cups apple cider", "no_alcohol"),
        ("2 tbsp oil, vegetable", "celery"),
        ("oil (vegetable or canola), for frying", "celery"),
        ("1 cup milk, coconut", "milk"),
        ("1 tbsp vinegar (white wine or cider)", "no_alcohol"),
    ],
)
def test_the_gate_passes_a_look_alike(line, rule):
    assert status(rule, line) == "fits"


@pytest.mark.parametrize("pattern", ["plain or {}", "regular or {}", "{} (or regular)", "{} if needed"])
def test_offering_the_usual_product_undoes_every_special_one(catalogue, pattern):
    lost = []
    for key in catalogue.keys:
        usual = unqualified(key, catalogue)
        line = read_line(pattern.format(key), catalogue) if usual else None
        if line and line.recognized and not usual.allergens <= {*line.allergens, *line.may_contain}:
            lost.append(line.text)
    assert lost == []


def test_no_hard_line_is_wrongly_safe():
    assert len(HARD_LINES) >= 300
    cases = [(row["line"], rule) for row in HARD_LINES + TRAP_LINES for rule in row["must_block"].split()]
    assert [(line, rule) for line, rule in cases if status(rule, line) == "fits"] == []


def test_few_hard_lines_are_wrongly_blocked_or_unknown(catalogue):
    harmless = [row for row in HARD_LINES + TRAP_LINES if row["must_not_block"]]
    blocked = [
        r
        for r in harmless
        if any(status(rule, r["line"]) == "blocked" for rule in r["must_not_block"].split())
    ]
    unknown = [row for row in HARD_LINES if not read_line(row["line"], catalogue).recognized]
    assert len(blocked) <= 0.05 * len(harmless)
    assert len(unknown) <= 0.10 * len(HARD_LINES)


def test_a_reason_names_person_ingredient_and_rule(catalogue):
    eaters = [Eater("Ben"), eater("fish"), Eater("Cy", diets=frozenset({"vegan"}))]
    verdict = check(profile("1 onion", "1 tsp Worcestershire sauce"), eaters, catalogue)
    assert [reason.message for reason in verdict.reasons] == [
        "Ada is allergic to fish, and “1 tsp Worcestershire sauce” contains fish.",
        "Cy is vegan, and “1 tsp Worcestershire sauce” contains fish.",
    ]
    assert {(reason.food, reason.kind) for reason in verdict.reasons} == {
        ("Worcestershire sauce", "contains")
    }


def test_an_unknown_line_matters_only_to_someone_with_a_rule(catalogue):
    recipe = profile("1 onion", "2 zorbles")
    assert check(recipe, [Eater("Ben", diets=frozenset({"low_carb"}))], catalogue).fits
    verdict = check(recipe, [Eater("Ada", avoid=("olives",))], catalogue)
    assert (verdict.status, [reason.line for reason in verdict.reasons]) == ("unverified", ["2 zorbles"])


@pytest.mark.parametrize("recipe", [profile(), profile("For the sauce:"), Profile.from_json({})])
def test_a_recipe_with_no_food_is_unverified(catalogue, recipe):
    assert check(recipe, [eater("milk")], catalogue).status == "unverified"


def test_a_misspelt_rule_is_refused():
    with pytest.raises(ValueError, match="peanut"):
        Eater("Ada", allergens=frozenset({"peanut"}))


@pytest.mark.parametrize(
    ("word", "line", "fits"),
    [
        ("Mushrooms", "100 g shiitake", False),
        ("tomato", "1 tbsp ketchup", False),
        ("cilantro", "1 bunch coriander", False),
        ("coriander", "1 tsp coriander seeds", False),
        ("dairy", "1 tbsp ghee", False),
        ("dairy", "1 cup oat milk", True),
        ("red meat", "2 rashers bacon", False),
        ("red meat", "2 chicken thighs", True),
        ("spicy food", "1 tsp sriracha", False),
        ("peppers", "1 red pepper", False),
        ("peppers", "1 tsp black pepper", True),
        ("cherries", "100 g cherry tomatoes", True),
        ("smoked", "1 tsp smoked paprika", False),
        ("zorble", "1 onion", True),
    ],
)
def test_an_avoid_covers_kinds_products_groups_and_words(catalogue, word, line, fits):
    assert check(profile(line), [Eater("Ada", avoid=(word,))], catalogue).fits is fits


def test_a_brand_lifts_may_contain_and_nothing_else(catalogue):
    ours = catalogue.taught(Teachings(free_of={"bread": frozenset({"eggs", "wheat"})}))
    recipe = profile("2 slices bread", catalogue=ours)
    assert check(recipe, [eater("eggs")], ours).fits
    assert not check(recipe, [eater("wheat")], ours).fits
    assert not check(recipe, [eater("eggs")], catalogue).fits
    assert "eggs" not in read_line("2 slices bread", ours).may_contain


@pytest.mark.parametrize("text", ["2 almond dream bars", "1 cup 花生", "1 zorble (big) bar", "100 g crumble"])
def test_teaching_the_unknown_phrase_settles_a_stored_profile(catalogue, text):
    recipe = profile("1 onion", text)
    ours = catalogue.taught(Teachings(names={read_line(text, catalogue).unknown: ("almond", "milk")}))
    assert check(recipe, [eater("fish")], catalogue).status == "unverified"
    assert check(recipe, [eater("fish")], ours).fits
    assert check(recipe, [eater("milk")], ours).status == "blocked"


def test_a_phrase_can_be_taught_as_no_food(catalogue):
    line = read_line("4 zorble holders", catalogue.taught(Teachings(names={"zorble holder": ()})))
    assert (line.recognized, line.foods) == (True, ())


def test_a_lesson_cannot_rename_a_known_food_or_name_a_missing_one(catalogue):
    ours = catalogue.taught(Teachings(names={"peanuts": ("rice",), "zorble": ("no such food",)}))
    assert read_line("peanuts", ours).allergens == ("peanuts",)
    assert not read_line("zorble", ours).recognized


def test_a_profile_survives_storage():
    recipe = profile("2 slices bread", "1 zorble", steps=["Serve with peanuts."])
    assert Profile.from_json(json.loads(json.dumps(recipe.to_json()))) == recipe


def test_a_food_suits_by_the_same_rules(catalogue):
    suits = [
        food_suits(catalogue.foods[name], [eater("vegan")], catalogue) for name in ("tofu", "bread", "egg")
    ]
    assert suits == [True, False, False]


def test_a_sure_reason_comes_before_a_possible_one(catalogue):
    eaters = [Eater("Robin", frozenset({"eggs"})), Eater("Kit", frozenset({"peanuts"}))]
    verdict = check(profile("2 slices bread", "2 tbsp peanut butter"), eaters, catalogue)
    assert [(reason.person, reason.kind) for reason in verdict.reasons] == [
        ("Kit", "contains"),
        ("Robin", "may_contain"),
    ]


def test_a_plans_own_rules_are_not_spoken_of_as_a_person(catalogue):
    rules = Eater("This plan", frozenset({"peanuts"}), is_person=False)
    verdict = check(profile("50 g peanuts", "1 zorble"), [rules], catalogue)
    assert [reason.message for reason in verdict.reasons] == [
        "This plan rules out peanuts, and “50 g peanuts” contains peanuts.",
        "“1 zorble” is not recognised, so it cannot be checked for this plan's rules.",
    ]
