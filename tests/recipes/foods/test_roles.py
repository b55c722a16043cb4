import pytest

from recipes.foods import analyse, load_catalogue, place_on_plate

CHICKEN = "600 g chicken breast"
CURRY = f"{CHICKEN}; 2 onions; 400 ml coconut milk; 2 tbsp curry powder"
MEATBALLS = "500 g beef mince; 1 egg; 50 g breadcrumbs; 1 onion; 400 g tinned tomatoes"
BOTH = "starch vegetable"


def placed(title, lines, *, servings=4, meal_types=("dinner",), **more):
    catalogue = load_catalogue()
    analysis = analyse(lines=lines.split("; "), steps=[], servings=servings, catalogue=catalogue)
    return place_on_plate(analysis, catalogue, title=title, servings=servings, meal_types=meal_types, **more)


@pytest.mark.parametrize(
    ("title", "lines", "wants"),
    [
        ("Roast chicken", "1 whole chicken; 3 onions; 1 lemon; 6 cloves garlic", BOTH),
        ("Steak with pepper sauce", "4 sirloin steaks; 100 ml double cream", BOTH),
        ("Meatballs", MEATBALLS, BOTH),
        ("Schnitzel", f"{CHICKEN}; 150 g plain flour; 2 eggs; 150 g panko", BOTH),
        ("Fried chicken", "4 zorbled thighs; 200 g plain flour; 2 eggs", BOTH),
        ("Meat sauce", "500 g beef mince; 400 g tinned tomatoes", BOTH),
        ("Beef burgers", "500 g beef mince; 1 onion", BOTH),
        ("Chicken curry", CURRY, "starch"),
        ("Red lentil dal", "300 g red lentils; 1 onion; 300 g spinach", "starch"),
        ("Beef and broccoli", "500 g sirloin steak; 500 g broccoli", "starch"),
    ],
)
def test_a_main_wants_what_it_lacks(title, lines, wants):
    placing = placed(title, lines)

    assert (placing.role, placing.wants) == ("main", tuple(wants.split()))


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("Pasta bake", "400 g penne; 400 g tinned tomatoes; 150 g cheddar"),
        ("Ham pizza", "400 g strong white flour; 7 g dried yeast; 200 g mozzarella; 250 g ham"),
        ("Prawn tacos", "400 g prawns; 4 corn tortillas"),
        ("Beef burgers", "500 g beef mince; 4 burger buns"),
        ("Beef stew", "600 g stewing beef; 700 g potatoes; 3 carrots"),
        ("Lentil soup", "250 g red lentils; 3 carrots; 1 l vegetable stock"),
        ("Chicken salad", f"{CHICKEN}; 2 romaine lettuces; 4 tomatoes"),
        ("Chicken curry", f"{CURRY}; rice, to serve"),
        ("Pasta pesto", "400 g spaghetti; 100 g pesto"),
        ("Brownies", "200 g dark chocolate; 200 g sugar; 100 g plain flour; 3 eggs"),
    ],
)
def test_a_whole_plate_wants_nothing(title, lines):
    placing = placed(title, lines)

    assert (placing.role, placing.wants) == ("meal", ())


@pytest.mark.parametrize(
    ("title", "lines", "tags", "gives"),
    [
        ("Mashed potatoes", "1 kg potatoes; 80 g butter", [], "starch"),
        ("Plain rice", "250 g basmati rice", [], "starch"),
        ("Garlic broccoli", "500 g broccoli; 2 cloves garlic; 1 tbsp olive oil", [], "vegetable"),
        ("Green salad", "60 g rocket; 1 tbsp olive oil", [], "vegetable"),
        ("Almonds and apples", "100 g almonds; 4 apples", ["Side"], "protein"),
        ("Courgette bake", "600 g courgettes; 300 ml double cream", ["Side Dishes"], "vegetable"),
    ],
)
def test_a_side_gives_at_least_its_chief_part(title, lines, tags, gives):
    placing = placed(title, lines, tags=tags)

    assert (placing.role, placing.gives) == ("side", (gives,))


@pytest.mark.parametrize(
    ("title", "lines", "tags"),
    [
        ("Pizza dough", "500 g strong white flour; 7 g dried yeast", []),
        ("Chicken stock", "1 kg chicken wings; 2 carrots", []),
        ("Mint lemonade", "4 lemons; 100 g sugar", []),
        ("Zhoug", "100 g fresh coriander; 100 ml olive oil", ["Sauces & dips"]),
    ],
)
def test_sauces_drinks_and_doughs_are_no_dish(title, lines, tags):
    assert placed(title, lines, tags=tags).role == "other"


def test_a_dinner_is_not_made_a_side_by_a_tag_an_unread_line_or_an_odd_yield():
    assert placed("Sticky chicken", CHICKEN, tags=["Side dish", "soy sauce"]).role == "main"
    assert (
        placed("Chopped salad", f"{CHICKEN}; 1 lettuce", tags=["Salads & Dressings"], meal_types=()).role
        == "meal"
    )
    assert placed("Gran's special", "600 g zorble; 400 g carrots").role == "main"
    assert placed("Meatballs", MEATBALLS, servings=30).role == "main"
    assert placed("Meatballs", MEATBALLS, servings=1).wants == ("starch", "vegetable")


def test_a_breakfast_is_a_meal():
    assert placed("Bacon", "8 rashers bacon", meal_types=["breakfast"]).role == "meal"


def test_a_stated_role_wins_and_a_stated_main_wants_something():
    placing = placed("Traybake", f"{CHICKEN}; 800 g potatoes; 500 g broccoli", stated_role="main")

    assert (placing.role, placing.wants) == ("main", ("vegetable",))
