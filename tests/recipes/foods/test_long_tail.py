"""Products that sound like a plain food, and wording that only sounds unknown."""

import pytest

from recipes.foods import AISLES, phrase_key
from recipes.foods.lines.endings import load_endings
from recipes.foods.lines.line import read_line
from recipes.foods.lines.scaling import scale_line


@pytest.mark.parametrize(
    "text",
    [
        "1 lemon tart",
        "6 rum balls",
        "1 packet ginger thins",
        "4 custard slices",
        "4 almond slices",
        "9 date squares",
        "1 apple crisp",
        "1 apple crumble",
        "1 banana loaf",
        "2 cherry danish",
        "2 cheese toasties",
        "100 g corn sticks",
        "1 Easter egg",
        "4 cinnamon swirls",
        "100 g almond clusters",
        "1 tbsp miso (zorble paste)",
        "1 cup rice (Chinese sauce)",
        "1 cup overnight oats",
        "200 g chocolate (such as Zorble)",
        "500 g potatoes (such as Zorble potatoes)",
        "500 g potatoes (such as zorble)",
        "500 g potatoes or Zorble",
        "500 g Potatoes, Such As Zorble",
        "1 slow cooker zorble",
        "1 cup buttr",
        "1 cup crusted walnuts",
        "200 g vegetarain sausages",
        "2 tbsp oil or Tillamook",
        "2 tbsp tahini (or use Zorble)",
        "2 tbsp tahini (I use Zorble instead)",
        "1 cup milk (I use Zorble)",
        "500 g chicken do pyaza",
        "500 g chicken pad thai",
        "1 courgette bread",
        "1 cup chocolate instant mix",
        "1 cup pecans broken up zorble",
        "1 cup almond wonder",
        "4 chocolate nests",
        "1 cup salad",
        "zorble salad, to serve",
        "1 cup topping",
        "1 lb protein (zorble or chicken)",
        "1 tbsp zorble extract",
        "1 tbsp zorble seasoning",
        "1 cup almond mix",
        "1 cup artichoke dip",
        "1 cup cheese spread dip",
        "1 cup apple crumb",
        "1 cup chicken blend",
        "1 cup lemon sauce",
        "1 jar pizza topping (cheese)",
        "1 cup toppings of your choice",
        "your favourite zorble toppings",
        "your favourite sauce",
        "toppings of choice, such as zorble",
        "taco toppings",
        "2 tbsp water, to thin the zorble",
        "rice, to serve with the sauce",
        "2 tbsp olive oil (Zorble is good too)",
        "1 chicken combo",
        "1 cinnamon coil",
        "1 cup rice (I use Zorble rice)",
        "1 cup flour (I use Zorble almond flour)",
        "1 onion chopped and zorble",
        "1 cup yogurt w/ zorble",
        "1 bag lettuce (keep the marinade)",
        "1 cup rice (or paste)",
        "2 zorblessliced",
        "200 g Normandy pork",
        "1 Mackays strawberry",
    ],
)
def test_what_could_be_another_product_is_unrecognised(catalogue, text):
    assert not read_line(text, catalogue).recognized


@pytest.mark.parametrize(
    ("text", "foods"),
    [
        ("2 tart apples", ("apple",)),
        ("1 cup melon balls", ("melon",)),
        ("4 lemon slices", ("lemon",)),
        ("½ cup almond slices", ("flaked almonds",)),
        ("4 cauliflower steaks", ("cauliflower",)),
        ("1 onion and 1 pepper", ("onion", "bell pepper")),
        ("500 g potatoes, such as Zorble", ("potato",)),
        ("1 tsp almond paste or extract", ("marzipan", "almond extract")),
        ("2 tbsp olive oil I like a mild one", ("olive oil",)),
        ("2 tbsp milk, for brushing the dough", ("milk",)),
        ("100 g mozzarrella", ("mozzarella",)),
        ("2 tablspoons pistacchios", ("pistachio",)),
        ("a smidgen of nutmeg", ("nutmeg",)),
        ("1 tsp sumac (a Turkish spice)", ("sumac",)),
        ("1 tsp baharat (spice blend)", ("baharat",)),
        ("1 large baking dish", ()),
        ("4 mason jars with lids", ("preserving jar",)),
        ("Toppings of choice", ()),
        ("Everything else:", ()),
        ("1 cup almond milk (I use Zorble)", ("almond milk",)),
        ("2 tbsp mayonnaise (Hellmann's or Duke's)", ("mayonnaise",)),
        ("1 tbsp acid (lemon juice or vinegar)", ("lemon juice", "vinegar")),
        ("1 tsp salt adjust to your liking", ("salt",)),
        ("1 cup pecans broken up", ("pecan",)),
        ("1 cup pistachios shells removed", ("pistachio",)),
        ("1 egg beaten with a fork", ("egg",)),
        ("1 olive ciabatta", ("olive", "ciabatta")),
        ("salad, to serve", ("salad leaves",)),
        ("1 tsp turmeric spice", ("ground turmeric",)),
        ("1 tsp guava essence", ("guava", "flavouring")),
        ("1 tbsp orange ginger seasoning", ("orange", "ginger", "spice blend")),
        ("2 tbsp plum compote", ("plum", "fruit coulis")),
        ("1 tsp arrowroot (thickens the stew)", ("arrowroot",)),
        ("1 tsp garlic (crushed or paste)", ("garlic", "garlic paste")),
        ("a blob of ketchup", ("ketchup",)),
        ("2 leekssliced", ("leek",)),
        ("2 unpeeled pears", ("pear",)),
        ("2 hake darnes", ("hake",)),
        ("Your favourite burger toppings", ()),
        ("Extra toppings as desired", ()),
        ("Sandwich fixings: lettuce, tomato", ("lettuce", "tomato")),
        ("Preferred toppings - chives, bacon", ("chives", "bacon")),
        ("3 tbsp water, to loosen the dough", ("water",)),
        ("1 tsp salt (I use Zorble salt)", ("salt",)),
        ("1 leek washed and sliced down the middle", ("leek",)),
        ("1 cup raspberries or a combination", ("raspberry",)),
        ("1 can tuna w/o salt", ("tinned tuna", "salt")),
        ("2 bnls chkn thighs", ("chicken thigh",)),
        ("100 g Normandy butter", ("butter",)),
        ("1 tsp mustard seeds (sasive)", ("mustard seeds",)),
    ],
)
def test_harmless_wording_is_read(catalogue, text, foods):
    line = read_line(text, catalogue)
    assert (line.recognized, line.foods) == (True, foods)


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        ("50 ml Absolut vanilla", "alcohol"),
        ("1 Yoplait strawberry", "milk"),
        ("100 g coconut ice", "milk"),
        ("200 g potato wedges, frozen", "wheat"),
        ("50 g butter or a vegan alternative", "soy"),
        ("1 tsp hazelnut essence", "tree_nuts"),
        ("1 tsp lime rub", "mustard"),
        ("4 tortillas (I use Siete)", "tree_nuts"),
        ("50 ml Skrewball", "peanuts"),
    ],
)
def test_a_product_keeps_what_its_name_leaves_out(catalogue, text, trait):
    assert any(trait in use.contains | use.may_contain for use in read_line(text, catalogue).uses)


def test_endings_refer_to_real_foods(catalogue):
    kinds = {*map(phrase_key, catalogue.foods), *(f"{phrase_key(aisle)} aisle" for aisle in AISLES)}
    assert [kind for ending in load_endings() for kind in ending.after - kinds] == []
    assert {ending.food for ending in load_endings() if ending.food} <= catalogue.foods.keys()


def test_a_fraction_over_zero_is_no_amount(catalogue):
    line = read_line("1/0 cup milk", catalogue)
    assert (line.quantity, line.grams, line.recognized, line.allergens) == (None, None, False, ("milk",))


@pytest.mark.parametrize(("factor", "text"), [(2, "4 carrots"), (0.5, "1 carrot")])
def test_a_couple_scales_as_two(catalogue, factor, text):
    assert scale_line(read_line("a couple of carrots", catalogue), factor, None, catalogue) == text
