import pytest

from recipes.foods import Eater, Profile, Teachings, analyse, check, load_catalogue, promised_by
from recipes.foods.safety.dismissals import Doubt, Rule, Word
from tests.recipes.foods.verdicts import eater

ANY_RULE = [eater("lupin")]


def read(title, lines, **more):
    more = {"steps": [], "catalogue": load_catalogue()} | more
    return analyse(lines=[f"100 g {food}" for food in lines.split(", ")], servings=2, title=title, **more)


@pytest.mark.parametrize(
    ("title", "lines", "doubt"),
    [
        ("Peanut chicken", "chicken thighs, rice", "Peanut"),
        ("Peanut chicken", "chicken thighs, mixed nuts", "Peanut"),
        ("Prawn fried rice", "rice, eggs, peas", "Prawn"),
        ("Prawn fried rice", "rice, Thai red curry paste", "Prawn"),
        ("Chicken fried rice", "rice, peas", "Chicken"),
        ("Prawn pan noodles", "noodles", "Prawn"),
        ("Egg cups", "spinach", "Egg"),
        ("Seafood stew", "tomatoes, fennel", "Seafood"),
        ("Cheesy leeks", "leeks", "Cheesy"),
        ("Butter chicken", "chicken thighs, peanut butter", "Butter"),
        ("Noodles in peanut sauce", "noodles, soy sauce", "peanut sauce"),
        ("Mozzarrella salad", "tomatoes", "Mozzarrella"),
        ("Banana bread", "bananas, sugar, eggs", "bread"),
        ("Chicken satay", "chicken thighs, coconut milk", "satay"),
        ("Pesto pasta", "pasta, basil", "Pesto"),
        ("Tahini greens", "kale", "Tahini"),
        ("Pear frangipane", "pears, butter, eggs, plain flour", "frangipane"),
        ("Spaghetti carbonara", "spaghetti, pancetta", "carbonara"),
        ("Vegan pesto pasta", "pasta, basil", "Vegan pesto"),
        ("Salmon en croûte", "salmon, spinach", "en croûte"),
        ("Lemon tart", "lemons, eggs", "tart"),
        ("Chicken 🥜 stir fry", "chicken", "🥜"),
        ("Vegan peanut stew", "sweet potato", "peanut"),
        ("Nut-free peanut noodles", "noodles", "peanut"),
        ("Prawns with vegan mayo", "vegan mayonnaise", "Prawns"),
        ("Chicken curry (vegan option)", "onion", "Chicken"),
    ],
)
def test_a_titles_food_that_the_lines_lack_is_a_doubt(catalogue, title, lines, doubt):
    analysis = read(title, lines)
    assert [entry.text for entry in analysis.title_doubts] == [doubt]
    assert (analysis.unrecognized, analysis.unknown_phrases) == ((doubt,), ())
    assert check(Profile.from_json(analysis.profile.to_json()), ANY_RULE, catalogue).status == "unverified"
    assert check(analysis.profile, [Eater("Bo")], catalogue).fits


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("Butter bean stew", "butter beans, tomatoes"),
        ("Vegan cashew cheese", "cashews, lemon"),
        ("Spanish tortilla", "potatoes, eggs"),
        ("Courgette rolls", "courgettes, ricotta"),
        ("Lettuce wraps", "lettuce, chicken mince"),
        ("Cauliflower steaks", "cauliflower"),
        ("Pasta bake", "gluten-free pasta, tomatoes"),
        ("Sausage casserole", "vegetarian sausages"),
        ("Banana bread", "bananas, gluten-free flour"),
        ("Egg-free pancakes", "plain flour, oat milk"),
        ("Chocolate cake (gluten-free, vegan)", "cocoa powder, black beans"),
        ("Coconut ice cream", "coconut milk, sugar"),
        ("Chicken satay", "chicken thighs, peanut butter"),
        ("Peanut-free satay", "chicken, sunflower seeds"),
        ("Summer rolls", "rice paper, carrots"),
        ("Salmon seasoning", "paprika, salt"),
        ("Nana's Tuesday special", "rice"),
    ],
)
def test_a_title_that_the_lines_bear_out_adds_nothing(title, lines):
    assert read(title, lines).profile == read("", lines).profile


@pytest.mark.parametrize(
    ("heading", "lines"),
    [
        ("Ragù", "beef mince, tomatoes"),
        ("Ragù", "lentils, tomatoes"),
        ("Pastry", "gluten-free flour, butter"),
        ("White sauce", "cornflour, oat milk"),
        ("MASH", "potatoes"),
        ("For serving the tacos", "corn tortillas"),
    ],
)
def test_a_heading_over_lines_that_make_it_adds_nothing(heading, lines):
    assert read("", lines, headings=[heading]).profile == read("", lines).profile


@pytest.mark.parametrize(
    ("named", "start"),
    [({"title": "Peanut rice"}, "The title"), ({"title": "", "headings": ["Peanut topping"]}, "A heading")],
)
def test_the_reason_says_what_is_missing(catalogue, named, start):
    (reason,) = check(read(lines="rice", **named).profile, ANY_RULE, catalogue).reasons
    assert (
        reason.message == f"{start} names peanut, but no ingredient has it, so it cannot be checked for Ada."
    )


def test_a_titles_claim_covers_its_headings():
    assert read("Vegan lasagne", "lasagne sheets", headings=["Ricotta layer"]).unrecognized == ()
    assert read("Lasagne", "lasagne sheets", headings=["Ricotta layer"]).unrecognized == ("Ricotta",)


def test_a_claim_in_the_title_hides_no_listed_food(catalogue):
    assert check(read("Vegan cheese toastie", "cheddar, bread").profile, [eater("milk")], catalogue).reasons


@pytest.mark.parametrize("title", ["Mushroom risotto", "Mushroom soup"])
def test_an_avoid_catches_an_unlabelled_food_that_only_the_title_has(catalogue, title):
    profile = read(title, "rice, onion, cream, plain flour").profile
    assert check(profile, [Eater("Bo", avoid=("mushrooms",))], catalogue).status == "blocked"
    assert check(profile, ANY_RULE, catalogue).fits


def test_a_person_can_say_that_one_food_is_absent():
    analysis = read("Peanut and prawn rice", "rice", absent={"peanut"})
    assert analysis.unrecognized == ("prawn",)
    assert analysis.passages[0].words == (
        Word("Peanut", rule=Rule.SAID_ABSENT),
        Word("prawn", doubt=Doubt.NOT_LISTED),
        Word("rice", ("rice",)),
    )


@pytest.mark.parametrize(("taught", "verdict"), [("peanut", "fits"), ("tomato", "unverified")])
def test_a_teaching_settles_the_title_only_by_supplying_its_food(catalogue, taught, verdict):
    ours = catalogue.taught(Teachings(names={"zorbo sauce": (taught,)}))
    assert check(read("Peanut rice", "rice, Zorbo sauce").profile, ANY_RULE, ours).status == verdict
    assert bool(read("Peanut rice", "rice, Zorbo sauce", catalogue=ours).title_doubts) == (verdict != "fits")


def test_a_dishs_name_cannot_be_taught_away(catalogue):
    ours = catalogue.taught(Teachings(names={"satay": (), "peanut chicken": ()}))
    for title in ("Satay", "Peanut chicken"):
        assert check(read(title, "chicken").profile, ANY_RULE, ours).status == "unverified"
        assert read(title, "chicken", catalogue=ours).title_doubts


@pytest.mark.parametrize(
    ("title", "rule", "refused"),
    [
        ("Chicken satay", "peanuts", True),
        ("Spaghetti carbonara", "gluten", True),
        ("Soup with pancakes", "gluten", True),
        ("Spanish tortilla", "gluten", False),
        ("Gluten-free spaghetti", "gluten", False),
        ("Buckwheat pancakes", "gluten", False),
    ],
)
def test_a_name_alone_is_refused_only_for_what_it_is_sure_to_hold(catalogue, title, rule, refused):
    assert (check(promised_by(title, catalogue), [eater(rule)], catalogue).status == "blocked") == refused
