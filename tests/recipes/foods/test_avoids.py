import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.foods import Teachings, analyse, load_catalogue, phrase_key, read_avoid
from recipes.foods.safety.gate import Eater, check
from tests.recipes.foods.verdicts import profile


@pytest.mark.parametrize(
    ("word", "blocked", "allowed"),
    [
        ("red meat", "2 lamb chops", "1 chicken"),
        ("no red meat", "2 lamb chops", "1 duck"),
        ("no mushrooms", "100 g shiitake", "1 onion"),
        ("doesn't like olives", "2 tbsp tapenade", "1 onion"),
        ("mushroms", "100 g mushrooms", "1 onion"),
        ("brocoli", "1 head broccoli", "1 cabbage"),
        ("no dairy or spicy food", "2 jalapeños", "1 cup oat milk"),
        ("nut-free", "50 g walnuts", "1 tsp nutmeg"),
        ("offal", "2 lamb kidneys", "1 can kidney beans"),
        ("halal only", "2 rashers bacon", "2 lamb chops"),
        ("keeps kosher", "200 g prawns", "1 tsp kosher salt"),
        ("kosher", "200 g beef with butter", "200 g beef"),
        ("kosher salt", "1 tsp kosher salt", "2 rashers bacon"),
        ("Alpha-Gal Syndrome", "1 leaf gelatine", "1 pheasant"),
        ("no mammal meat", "1 rabbit", "1 chicken"),
        ("vegetarian no mushrooms", "1 chicken", "1 egg"),
        ("coeliac", "100 g pasta", "100 g rice"),
        ("peas", "30 g pea protein", "1 can chickpeas"),
        ("peas", "100 g yellow split peas", "1 can black-eyed peas"),
        ("peas", "1 cup pea milk", "1 cup oat milk"),
        ("corn", "1 tbsp corn syrup", "1 tsp peppercorns"),
        ("strawberries", "1 cup strawberry yogurt", "1 cup vanilla yogurt"),
        ("cashews", "1 cup cashew flour", "1 cup walnut flour"),
        ("chicken", "8 chicken gyoza", "1 cup vegan chicken stock"),
        ("butter", "1 tbsp garlic butter", "1 tbsp peanut butter"),
        ("olives", "1 tbsp olive brine", "1 tbsp olive oil"),
        ("no zorbles", "1 zorble", "1 onion"),
    ],
)
def test_an_avoid_is_read_as_a_person_types_it(catalogue, word, blocked, allowed):
    eaters = [Eater("Ada", avoid=(word,))]
    assert check(profile(blocked), eaters, catalogue).status == "blocked"
    assert check(profile(allowed), eaters, catalogue).status == "fits"


@pytest.mark.parametrize(
    "phrase",
    [
        *(
            "no mushrooms",
            "mushroms",
            "brocolli",
            "dairy or spicy food",
            "mushrooms (any kind)",
            "runny eggs",
        ),
        *("peanut allergy", "anything with nuts in it", "mac and cheese", "no_mammal", '"zorble"', "“egs”"),
    ],
)
def test_a_phrase_is_understood(catalogue, phrase):
    assert read_avoid(phrase, catalogue).unknown == ()


@pytest.mark.parametrize(
    ("phrase", "kept"),
    [
        ("low FODMAP", ['"low FODMAP"']),
        ("egs", ['"egs"']),
        ("no mushrooms or zorble", ["no mushrooms", '"zorble"']),
        ("zorble mushrooms", ['"zorble mushrooms"', "mushrooms"]),
        ("lectins", ['"lectins"', "lecithin"]),
        ("sweet and sour", ['"sweet and sour"']),
        ('5" nails', ['"5 nails"']),
        ('""', ['""']),
    ],
)
def test_what_is_not_understood_is_kept_in_quotes(catalogue, phrase, kept):
    reading = read_avoid(phrase, catalogue)
    assert reading.unknown
    assert list(reading.kept) == kept


def test_near_names_are_offered(catalogue):
    assert read_avoid("egs", catalogue).near[0] == "eggs"


@pytest.mark.parametrize(
    "recipe",
    [
        {"title": "Smoky onions"},
        {"lines": ["For the smoky base:", "1 onion"]},
        {"lines": ["1 onion", "1 tsp smoky paprika"]},
        {"steps": ["Fry the onion until it smells SMOKY."]},
    ],
)
def test_a_quoted_word_is_looked_for_everywhere(catalogue, recipe):
    found = analyse(**{"lines": ["1 onion"], "steps": [], **recipe}, servings=2, catalogue=catalogue).profile
    stored = type(found).from_json(found.to_json())
    assert check(stored, [Eater("Ada", avoid=("“smoky”",))], catalogue).status == "blocked"
    assert check(stored, [Eater("Ada", avoid=('"smo"',))], catalogue).status != "blocked"


def test_a_word_that_the_title_denies_is_not_found(catalogue):
    found = analyse(title="No-bake oats", lines=["50 g oats"], steps=[], servings=1, catalogue=catalogue)
    assert check(found.profile, [Eater("Ada", avoid=('"bake"',))], catalogue).fits


def test_a_quoted_word_covers_what_it_was_taught_to_be(catalogue):
    ours = catalogue.taught(Teachings(names={"zorble": ("okra",)}))
    assert read_avoid("zorble", ours).unknown == ()
    assert check(profile("4 okra"), [Eater("Ada", avoid=('"zorble"',))], ours).status == "blocked"


PIECES = [
    "eggs",
    "zorble",
    "no",
    "or",
    "and",
    ",",
    '"',
    "halal",
    "peas",
    "mushroms",
    "(",
    "free",
    "!",
    "花生",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(" ".join))
def test_what_is_kept_is_understood_and_covers_no_less(phrase):
    catalogue = load_catalogue()
    kept = read_avoid(phrase, catalogue).kept
    if phrase_key(phrase):
        assert [avoid for avoid in kept if read_avoid(avoid, catalogue).unknown] == []
    for line in ("2 eggs", "1 zorble", "1 ham", "1 cup peas", "2 morels"):
        if check(profile(line), [Eater("Ada", avoid=(phrase,))], catalogue).status == "blocked":
            assert check(profile(line), [Eater("Ada", avoid=kept)], catalogue).status == "blocked"
