import pytest

from recipes.foods import AISLES, analyse, cost_of, load_catalogue, suitability_of
from recipes.foods.catalogue.files import read_data
from recipes.foods.suitability.cost import BY_AISLE, BY_FOOD

JANUARY, MAY, JULY = 0, 4, 6


def facts(*lines, title="Supper", tags=(), servings=4):
    catalogue = load_catalogue()
    analysis = analyse(lines=lines, steps=[], servings=servings, catalogue=catalogue)
    return suitability_of(analysis, title=title, tags=tags, servings=servings, catalogue=catalogue)


def test_the_data_names_only_foods_of_the_catalogue_and_prices_every_aisle():
    children, seasons = read_data("children"), read_data("seasons")
    named = {*BY_FOOD, *seasons["marked"], *seasons["mild"], *children["heat"]["grams"]}
    named.update(children["mercury"]["foods"], children["family"]["acquired_tastes"])
    named.update(*read_data("dish_kinds")["foods"].values())

    assert named - load_catalogue().foods.keys() == set()
    assert BY_AISLE.keys() == set(AISLES)


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("300 g red lentils", 1),
        ("500 g beef mince", 1),
        ("600 g chicken thighs", 1),
        ("4 salmon fillets", 2),
        ("4 halibut fillets", 3),
        ("4 sirloin steaks", 3),
        ("4 trout fillets", 3),
        ("2 racks of lamb", 3),
        ("400 g scallops", 3),
        ("400 g scallops (optional)", 1),
    ],
)
def test_cost_follows_the_foods_in_a_serving(line, cost):
    assert cost_of(facts(line, "800 g potatoes", "2 onions", "2 tbsp olive oil").price) == cost


@pytest.mark.parametrize(
    ("line", "high"),
    [
        ("4 swordfish steaks", True),
        ("500 g marlin", True),
        ("500 g king mackerel", True),
        ("500 g tilefish", True),
        ("500 g bigeye tuna", True),
        ("500 g cod or swordfish", True),
        ("4 mackerel fillets", False),
        ("2 cans tuna, drained", False),
    ],
)
def test_mercury_is_told_by_the_fish_and_not_its_family(line, high):
    assert facts(line).high_mercury is high


@pytest.mark.parametrize(
    ("line", "hot"),
    [
        ("a pinch of chilli flakes", False),
        ("2 tsp chilli flakes", True),
        ("2 tbsp paprika", False),
        ("2 tsp black pepper", False),
        ("3 tbsp mild curry powder", False),
        ("1 Scotch bonnet", True),
        ("3 red chillies", True),
        ("3 red chillies (optional)", False),
        ("3 red chillies, sliced, to serve", False),
        ("3 red chillies, plus more to serve", True),
        ("4 tbsp sweet chilli sauce", False),
    ],
)
def test_heat_goes_by_the_amount_that_is_cooked_in(line, hot):
    assert facts("500 g chicken", line).hot is hot


def test_a_title_or_tag_can_say_that_a_dish_is_hot():
    assert facts("500 g pork", title="Pork vindaloo").hot
    assert facts("500 g pork", tags=["Spicy"]).hot
    assert not facts("500 g pork", title="Not-too-spicy pork").hot


def test_a_family_dish_is_tagged_or_of_a_familiar_kind_and_never_hot():
    assert facts("500 g beef mince", title="Nan's meatballs").family_dish
    assert facts("500 g leeks", tags=["Kid Friendly"]).family_dish
    assert not facts("500 g leeks", title="Braised leeks").family_dish
    assert not facts("500 g beef mince", title="Spicy meatballs").family_dish


def test_only_fresh_produce_has_a_season_and_more_of_it_counts_for_more():
    plenty, garnish = facts("500 g asparagus").season, facts("100 g asparagus").season

    assert plenty[JANUARY] < garnish[JANUARY] < 0 < garnish[MAY] < plenty[MAY]
    assert facts("500 g frozen strawberries", "800 g tinned tomatoes", "500 g frozen peas").season == ()


def test_stews_lean_to_winter_and_cold_soups_to_summer():
    stew, cold = facts("1 onion", title="Beef stew").season, facts("1 onion", title="Gazpacho").season

    assert stew[JULY] < 0 < stew[JANUARY] < 0.5
    assert cold[JANUARY] < 0 < cold[JULY]


@pytest.mark.parametrize(
    ("title", "line", "days", "freezes"),
    [
        ("Cheese omelette", "8 eggs", 0, False),
        ("Green salad", "200 g rocket", 0, False),
        ("Bean salad", "400 g cannellini beans", 2, False),
        ("Steak with chips", "4 sirloin steaks", 0, False),
        ("Steak and ale pie", "600 g stewing beef", 3, True),
        ("Lentil soup with toast", "300 g red lentils", 3, True),
        ("Turkey chili", "500 g turkey mince", 3, True),
        ("Chilli prawns", "400 g prawns", 1, False),
        ("Fish curry", "500 g cod", 2, True),
        ("Plain rice", "300 g rice", 2, False),
    ],
)
def test_keeping_follows_the_kind_of_dish_and_its_foods(title, line, days, freezes):
    found = facts(line, title=title)

    assert (found.keeps_days, found.freezes) == (days, freezes)
