import pytest

from recipes.foods.catalogue.files import read_data, read_sections
from recipes.foods.catalogue.food import AISLES
from recipes.foods.catalogue.index import Catalogue, load_catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import load_wording
from recipes.foods.lines.line import read_line
from recipes.foods.lines.shop_words import SHOP_WORDS

CATALOGUE = load_catalogue()
FOODS = list(CATALOGUE.foods.values())
EDIBLE = [food for food in FOODS if food.aisle != "household"]


def failing(foods, rule):
    return [food.name for food in foods if not rule(food)]


def test_the_catalogue_is_large_and_has_no_shared_names_or_dangling_links():
    assert len(EDIBLE) >= 1200
    assert CATALOGUE.faults == []


def test_every_food_can_be_shopped_for():
    assert failing(FOODS, lambda food: food.aisle in AISLES) == []
    assert failing(EDIBLE, lambda food: food.aisle == "none" or (food.pack and food.keeps_days > 0)) == []


def test_every_food_can_be_weighed_and_has_usda_figures():
    assert failing(EDIBLE, lambda food: food.cup_g or food.each.get("piece")) == []
    assert failing(EDIBLE, lambda food: food.nutrients) == []
    assert failing(FOODS, lambda food: 0 < food.drained <= 1 and 0 < food.edible <= 1) == []
    assert failing(FOODS, lambda food: {*food.each} <= {*load_wording().units.values()}) == []


def test_no_food_is_its_own_ancestor():
    assert failing(FOODS, lambda food: CATALOGUE.foods[CATALOGUE.kinds(food.name)[-1]].parent is None) == []


def test_wheat_implies_gluten():
    assert failing(FOODS, lambda food: "wheat" not in food.allergens or "gluten" in food.allergens) == []
    # A coeliac is protected by the gluten label alone, so only washed wheat starch may go without it.
    washed = load_wording().wheat_starch.keys()
    others = [food for food in FOODS if washed.isdisjoint(CATALOGUE.kinds(food.name))]
    assert (
        failing(others, lambda f: "wheat" not in f.may_contain or "gluten" in f.allergens | f.may_contain)
        == []
    )
    wording = load_wording()
    rules = [*wording.stand_ins, *(rule for rules in wording.treatments.values() for rule in rules)]
    labels = [labels for rule in rules for labels in (rule.contains, rule.may_contain)]
    assert [sorted(some) for some in labels if "wheat" in some and "gluten" not in some] == []


@pytest.mark.parametrize(
    ("origin", "allergens"),
    [("dairy", {"milk"}), ("egg", {"eggs"}), ("fish", {"fish"}), ("shellfish", {"crustaceans", "molluscs"})],
)
def test_animal_origin_and_allergens_agree(origin, allergens):
    def agree(food):
        if origin in food.animal:
            return allergens & (food.allergens | food.may_contain)
        return not allergens & food.allergens

    assert failing(FOODS, agree) == []


def test_what_may_have_meat_says_which_meats():
    """Gelatine is pork or beef, and "meat" alone would pass someone who has no pork."""
    kinds = {"beef", "pork", "lamb", "poultry"}
    assert failing(FOODS, lambda f: "meat" not in f.may_contain or kinds & (f.may_contain | f.contains)) == []


def test_a_name_that_promises_to_be_free_of_something_is():
    def keeps_promises(food):
        names = [f" {key} " for key in keys_of.get(food.name, ())]
        promised = [
            lifts for word, lifts in load_wording().qualifiers.items() if any(f" {word} " in n for n in names)
        ]
        return all(lifts.isdisjoint(food.contains) for lifts in promised)

    keys_of = {}
    for key, name in CATALOGUE.keys.items():
        keys_of.setdefault(name, []).append(key)
    # "Non-dairy" creamer is made with milk protein.
    assert failing(FOODS, keeps_promises) == ["coffee creamer"]
    assert (
        failing(
            FOODS, lambda food: "vegan" not in food.name or "vegan" in read_line(food.name, CATALOGUE).diets
        )
        == []
    )


def test_a_product_carries_the_allergens_of_what_it_is_made_from():
    lost = [
        (food.name, source, sorted(missing))
        for food in FOODS
        for source in food.made_from
        if (
            missing := CATALOGUE.foods[source].contains
            - food.contains
            - food.may_contain
            - {"meat", "mammal"}
        )
    ]
    assert lost == []


def test_every_name_is_read_as_its_food_with_its_labels():
    def misread(food, name):
        line = read_line(f"100 g {name}", CATALOGUE)
        traits = {trait for use in line.uses for trait in use.contains | use.may_contain}
        return not line.recognized or not food.contains | food.may_contain <= traits

    names = [
        (food, name) for food in FOODS for name in (food.name, food.plural, food.us, *food.aliases) if name
    ]
    assert [name for food, name in names if misread(food, name)] == []


def test_the_word_lists_refer_to_real_foods():
    wording = load_wording()
    rules = [*wording.stand_ins, *(rule for rules in wording.treatments.values() for rule in rules)]
    names = [name for rule in (*rules, *wording.kept) for name in rule.of] + [*wording.takes_a_flavour]
    starchy = [name for product, foods in wording.wheat_starch.items() for name in (product, *foods)]
    assert [name for name in starchy if name not in CATALOGUE.foods] == []
    names += [name for group in read_data("rules")["groups"].values() for name in group.get("foods", ())]
    assert [name for name in names if not CATALOGUE.find(name)] == []
    # These are compared with the foods' own names, so an alias would match nothing.
    kinds = {*map(phrase_key, CATALOGUE.foods), *(f"{phrase_key(aisle)} aisle" for aisle in AISLES)}
    lists = [wording.takes_a_flavour, wording.bread_flavours, wording.has_varieties]
    lists += [SHOP_WORDS.dish_bases, SHOP_WORDS.packed_in, SHOP_WORDS.takes_meat, SHOP_WORDS.takes_no_flavour]
    lists += SHOP_WORDS.product_words.values()
    names = frozenset().union(*SHOP_WORDS.never_measured.values())
    assert sorted(names - CATALOGUE.keys.keys()) == []
    assert SHOP_WORDS.never_measured.keys() <= {*wording.units.values()}
    lists += wording.shapes.values()
    assert sorted(frozenset().union(*lists) - kinds) == []
    tables = (wording.foods_alone, wording.when_counted, wording.when_plural, wording.when_british)
    names = {name for table in tables for name in table.values()}.union(*wording.when_served.values())
    assert names <= CATALOGUE.foods.keys()


def test_lineage_follows_kinds_and_ingredients():
    assert {"bacon", "pork", "meat"} <= CATALOGUE.lineage("bacon")
    assert "tomato" in CATALOGUE.lineage("ketchup")


def test_a_faulty_entry_is_reported_and_left_out(tmp_path):
    (tmp_path / "catalogue").mkdir()
    (tmp_path / "usda.csv").write_text("id\n")
    (tmp_path / "catalogue" / "a.toml").write_text(
        '[pesto]\nalergens = ["milk"]\n[satay]\nallergens = ["peanut"]\n[kale]\nparent = "greens"\n'
        '[leek]\naliases = ["kale"]\n'
    )
    foods, faults = read_sections(tmp_path)
    catalogue = Catalogue(foods, faults=faults)
    assert list(catalogue.foods) == ["kale", "leek"]
    assert catalogue.faults == [
        "a.toml: pesto: unknown field alergens",
        "a.toml: satay: unknown label peanut",
        '"kale" names both kale and leek',
        "kale refers to unknown greens",
    ]
