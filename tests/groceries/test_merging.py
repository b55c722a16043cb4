from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groceries.merging.display import word
from groceries.merging.typed import typed
from plans.ingredients.purchases import AmountNeeded, needed_for
from plans.ingredients.totals import Total, add_up
from recipes.foods import load_catalogue, read_line, scale_line, size_of
from recipes.foods.catalogue.food import Pack
from recipes.starter import read_starter

CATALOGUE = load_catalogue()
seeded = settings(derandomize=True, deadline=None, max_examples=100)


def listed(lines, system="metric", factor=1):
    things = defaultdict(list)
    for line in lines:
        for purchase in needed_for(line, CATALOGUE):
            things[purchase.key].append(replace(purchase, part=purchase.part * Fraction(factor)))
    shown = []
    for first, *others in things.values():
        food = CATALOGUE.foods.get(first.food)
        total = add_up([each.part for each in (first, *others)], food)
        shown.append(word(total, name=first.name, food=food, system=system).display)
    return shown


@pytest.mark.parametrize(
    ("lines", "right"),
    [
        (["1 aubergine", "2 eggplants, cubed"], "3 aubergines"),
        (["2 tbsp olive oil", "1 tsp olive oil"], "2½ tbsp olive oil"),
        (["1 tsp salt", "salt, to taste"], "1 tsp salt, plus extra"),
        (["1/2 onion", "1 onion"], "2 onions"),
        (["1/2 cup grated apple"], "1 apple"),
        (["265 g butternut squash"], "265 g butternut squash (about 1)"),
        (["2 eggs", "3 egg yolks", "2 egg whites"], "5 eggs (1 box of 12)"),
        (["juice of 2 lemons", "zest of 1 lemon", "1 lemon, sliced"], "3 lemons"),
        (["4 tbsp lemon juice"], "4 tbsp lemon juice (from 2 lemons)"),
        (["300 g cooked rice"], "300 g cooked rice (2 packs, or 110 g uncooked)"),
        (["1 can chickpeas", "1 (14 oz) can chickpeas"], "2 cans chickpeas"),
        (["6 sheets lasagne"], "6 lasagne sheets"),
        (["2 celery stalks", "1 celery"], "3 stalks celery (1 head)"),
        (["1 kg potatoes", "4 g potatoes"], "1.01 kg potatoes (1 bag)"),
        (["100 g zorblax", "0.2 kg zorblax"], "300 g zorblax"),
        (["100 g zorblax", "2 zorblax"], "100 g + 2 × zorblax"),
        (["Juice from 1 zorblax"], "Juice from 1 zorblax"),
        (["1 can chopped tomatoes"], "1 can tomatoes"),
        (["2 jars pasta sauce"], "2 jars pasta sauce"),
        (["1 stick butter"], "113 g butter (1 block)"),
        (["1 shallot", "2 tbsp minced shallot"], "2 shallots"),
        (["2 cloves garlic", "1/2 tsp minced garlic"], "3 cloves garlic"),
        (["1/2 tsp chopped celery"], "1 stalk celery (1 head)"),
        (["1 tsp chopped red chilli"], "1 red chilli"),
        (["1 cup blueberries"], "148 g blueberries (1 pack)"),
        (["1/4 cup chopped cilantro"], "4 tbsp fresh coriander (1 bunch)"),
        (["5 slices ginger", "30 g ginger"], "45 g ginger (about 3 pieces)"),
        (["3 slices pineapple"], "3 slices pineapple (about 1)"),
        (["10 curry leaves"], "10 curry leaves"),
        (["1 fennel bulb"], "1 bulb fennel"),
        (["1 head romaine lettuce", "1 romaine lettuce"], "2 romaine lettuces"),
        (["6 leaves napa cabbage"], "6 leaves Chinese leaf (1 head)"),
        (["2 pork shoulder steaks (350 g in total)"], "350 g pork shoulder (about 1 piece)"),
        (["1 cup kefir"], "240 ml kefir (1 bottle)"),
        (["87.5 g cream cheese"], "90 g cream cheese (1 tub)"),
        (["1 kg (2 lb) zorblax, trimmed"] * 2, "2 × 1 kg (2 lb) zorblax, trimmed"),
    ],
)
def test_lines_for_one_thing_read_as_one_line(lines, right):
    assert listed(lines) == [right]


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("5 russet potatoes", "5 russet potatoes"),
        ("3 courgettes", "3 zucchini"),
        ("2 cans tuna", "2 cans tuna"),
        ("440 g lamb mince", "1 lb ground lamb (1 pack)"),
        ("2.7 tsp sumac", "1 tbsp sumac"),
    ],
)
def test_an_american_household_gets_its_own_words(line, right):
    assert listed([line], "us") == [right]


@pytest.mark.parametrize(
    "lines",
    [
        ["1 bunch fresh basil", "1 tsp dried basil"],
        ["2 ears fresh corn", "1 can corn"],
        ["2 tbsp mayonnaise", "2 tbsp egg-free mayonnaise"],
        ["200 g rice", "200 g cooked rice"],
    ],
)
def test_what_a_shop_sells_separately_stays_separate(lines):
    assert len(listed(lines)) == 2


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("750g-1kg potatoes", ["1 kg potatoes"]),
        ("8 oz to 1 lb mushrooms", ["455 g mushrooms"]),
        ("2 tsp-1 tbsp sugar", ["1 tbsp sugar"]),
        ("1 lb - 500 g potatoes", ["455 g potatoes"]),
        ("2 red and 2 green peppers", ["2 red peppers", "2 green peppers"]),
        ("1 green, 1 red and 1 yellow pepper", ["1 green pepper", "1 red pepper", "1 yellow pepper"]),
        ("100 g dark and 50 g milk chocolate", ["100 g dark chocolate", "50 g milk chocolate"]),
        ("2 large and 2 small eggs", ["4 eggs"]),
    ],
)
def test_a_line_with_two_amounts_buys_enough_of_each_thing(line, right):
    assert [shown.partition(" (")[0] for shown in listed([line])] == right


def test_a_colour_that_stands_for_a_food_takes_no_plural():
    line = read_line("1 red and 1 green pepper", CATALOGUE)

    assert scale_line(line, Fraction(2), None, CATALOGUE) == "2 red and 2 green peppers"


def test_water_and_headings_are_not_listed():
    assert listed(["500 ml boiling water", "For the sauce:", "ice cubes"]) == []


@pytest.mark.parametrize("system", ["metric", "us"])
def test_a_very_small_scaled_amount_keeps_its_number(system):
    assert listed(["1/4 cup tahini"], system, factor="2/8") == ["1 tbsp tahini"]


def test_a_count_of_pieces_is_not_a_count_of_packs():

    sixes = replace(CATALOGUE.foods["flour tortilla"], pack=Pack("pack", 240, 6))
    (purchase,) = needed_for("12 tortillas", CATALOGUE)
    wording = word(add_up([purchase.part], sixes), name=sixes.name, food=sixes, system="metric")

    assert (wording.quantity, wording.hint) == (12, "2 packs of 6")


def test_a_count_of_milk_is_not_its_fat():
    assert [(each.food, each.part.quantity) for each in typed("2 milk", CATALOGUE)] == [("milk", 2)]


def test_a_typed_line_that_is_partly_unknown_is_kept_whole():
    assert [purchase.name for purchase in typed("milk and zorblax", CATALOGUE)] == ["milk and zorblax"]


@st.composite
def lines_for_one_food(draw):
    food = draw(st.sampled_from(["onion", "butter", "milk", "garlic", "chickpeas", "plain flour", "spinach"]))
    number = st.sampled_from(["1/4", "1/3", "1", "1.5", "2", "7", "250"])
    unit = st.sampled_from(["g", "kg", "oz", "lb", "ml", "tsp", "tbsp", "cup", "can", "handful", ""])
    return [f"{n} {u} {food}" for n, u in draw(st.lists(st.tuples(number, unit), min_size=1, max_size=6))]


@seeded
@given(lines_for_one_food())
def test_weight_is_conserved_and_what_has_none_is_kept_beside_it(lines):
    purchases = [purchase for line in lines for purchase in needed_for(line, CATALOGUE)]
    for name in {purchase.food for purchase in purchases}:
        parts = [purchase.part for purchase in purchases if purchase.food == name]
        amounts = add_up(parts, CATALOGUE.foods.get(name)).amounts

        assert sum(a.grams or 0 for a in amounts) == pytest.approx(sum(p.grams or 0 for p in parts), rel=1e-4)
        assert sum(a.quantity for a in amounts if not a.grams) == sum(
            p.quantity for p in parts if not p.grams
        )


STARTER_LINES = sorted({line for recipe in read_starter() for line in recipe.ingredients})
SHARED = ["1 egg yolk", "2 egg whites", "1 egg", "juice of 1 lemon", "1 tsp lemon zest"]


@seeded
@given(st.lists(st.sampled_from(STARTER_LINES), max_size=20), lines_for_one_food(), st.randoms())
def test_the_order_of_lines_makes_no_difference(some, more, rng):
    lines = some + more + SHARED

    assert sorted(listed(rng.sample(lines, len(lines)))) == sorted(listed(lines))


@settings(seeded, max_examples=600)
@given(
    st.fractions(1, 6000, max_denominator=7),
    st.sampled_from(["g", "ml"]),
    st.sampled_from(["metric", "us"]),
)
def test_a_shown_amount_is_never_short(quantity, unit, system):
    shown = word(Total((AmountNeeded(quantity, unit),)), name="", food=None, system=system).amount
    read = read_line(f"{shown} milk", CATALOGUE)

    assert 0.99 * quantity <= read.quantity * size_of(read.unit) <= 1.35 * quantity + size_of("oz") / 4


@pytest.mark.parametrize(
    "rest",
    [
        "",
        ": more text than could be checked",
        ": a part that is kept elsewhere",
        ": the recipe has no closing line, so it may have been cut short",
    ],
)
def test_an_unlisted_line_that_names_no_food_is_not_bought(rest):
    assert needed_for(f"Unlisted ingredient{rest}", CATALOGUE) == []


@pytest.mark.parametrize(
    "rest",
    [": 30 g peanuts", ": 2 zorbles", ": zorble", ": Top with zorble.", "s of the linked recipe green sauce"],
)
def test_an_unlisted_line_that_may_be_food_stays_on_the_list(rest):
    (purchase,) = needed_for(f"Unlisted ingredient{rest}", CATALOGUE)

    assert purchase.text == f"Unlisted ingredient{rest}"


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("750g-1kg potatoes", ["1 kg potatoes (1 bag)"]),
        ("potatoes 1kg x 2", ["2 kg potatoes (1 bag)"]),
        ("400g tin tomatoes x 2", ["2 cans tomatoes"]),
        ("milk 2l x 2", ["4 l milk (4 bottles)"]),
        ("2 red and 2 green peppers", ["2 red peppers", "2 green peppers"]),
        ("2 250 g butter", ["2 250 g butter"]),
    ],
)
def test_a_list_has_the_whole_amount_or_else_the_lines_own_words(line, right):
    assert listed([line]) == right


def test_an_unclear_amount_is_multiplied_as_written():
    assert listed(["6/8 chicken thighs"], factor=2) == ["2 × 6/8 chicken thighs"]
