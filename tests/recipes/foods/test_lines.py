from fractions import Fraction as F

import pytest

from recipes.foods.lines.line import read_line


@pytest.mark.parametrize(
    ("text", "quantity", "upper", "unit", "food"),
    [
        # Faults reported against other meal planners.
        ("40 grams rolled oats", 40, None, "g", "rolled oats"),
        ("plain yogurt 3 cup", 3, None, "cup", "plain yogurt"),
        ("3small shallots", 3, None, None, "shallot"),
        ("3/4 cup raisins", F(3, 4), None, "cup", "raisins"),
        ("3-4 celery sticks", 3, 4, "stick", "celery"),
        # Numbers.
        ("1½ cups rice", F(3, 2), None, "cup", "rice"),
        ("2 ⅓ cups rice", F(7, 3), None, "cup", "rice"),
        ("1-1/2 cups rice", F(3, 2), None, "cup", "rice"),
        ("1 and 1/4 cups rice", F(5, 4), None, "cup", "rice"),
        ("1¹⁄₂ cups rice", F(3, 2), None, "cup", "rice"),
        ("1&frac12; cups rice", F(3, 2), None, "cup", "rice"),
        (".5 kg carrots", F(1, 2), None, "kg", "carrot"),
        ("1,5 kg carrots", F(3, 2), None, "kg", "carrot"),
        ("0,125 l milk", F(1, 8), None, "l", "milk"),
        ("1,000 g carrots", 1000, None, "g", "carrot"),
        ("1.500 g carrots", 1500, None, "g", "carrot"),
        ("two leeks", 2, None, None, "leek"),
        ("half a lemon", F(1, 2), None, None, "lemon"),
        ("one and a half cups rice", F(3, 2), None, "cup", "rice"),
        ("three quarters of a cup of milk", F(3, 4), None, "cup", "milk"),
        ("2 dozen mussels", 24, None, None, "mussel"),
        ("2 to 3 tbsp honey", 2, 3, "tbsp", "honey"),
        ("½–¾ tsp salt", F(1, 2), F(3, 4), "tsp", "salt"),
        ("100g-150g spinach", 100, 150, "g", "spinach"),
        # Units.
        ("1 T sugar", 1, None, "tbsp", "sugar"),
        ("1 t sugar", 1, None, "tsp", "sugar"),
        ("4 fl. oz. milk", 4, None, "fl_oz", "milk"),
        ("2 heaped Tbsp. TAHINI", 2, None, "tbsp", "tahini"),
        ("2 cupsrice", 2, None, "cup", "rice"),
        ("3 garlic cloves", 3, None, "clove", "garlic"),
        ("3 cloves", 3, None, None, "cloves"),
        ("2 rib eye steaks", 2, None, None, "ribeye steak"),
        ("1 (14 oz) can chickpeas", 1, None, "can", "chickpeas"),
        ("2-15 oz cans black beans", 2, None, "can", "black beans"),
        ("2 x 400g tins tomatoes", 2, None, "can", "tinned tomatoes"),
        ("200g/7oz feta", 200, None, "g", "feta"),
        ("Sugar: 2 cups", 2, None, "cup", "sugar"),
        ("juice of 1 lemon", 1, None, None, "lemon"),
        ("1 onion, cut into 8", 1, None, None, "onion"),
        ("salt, to taste", None, None, None, "salt"),
        # Names.
        ("\ufeff2\u00a0egg\u200bplants", 2, None, None, "aubergine"),
        ("2 peppers, sliced", 2, None, None, "bell pepper"),
        ("2 milk", 2, None, None, "milk"),
        ("1 cup 2% milk", 1, None, "cup", "semi-skimmed milk"),
        ("1 cup sugar, brown", 1, None, "cup", "brown sugar"),
        ("4 tomatoes, crushed", 4, None, None, "tomato"),
        ("1 tsp pepper", 1, None, "tsp", "black pepper"),
        ("1 tsp dried crumbled basil", 1, None, "tsp", "dried basil"),
        ("50 g fresh pumpkin seeds", 50, None, "g", "pumpkin seeds"),
        ("1 tbsp rape seed oil", 1, None, "tbsp", "rapeseed oil"),
        ("1 tbsp corn starch", 1, None, "tbsp", "cornflour"),
        ("1 l beef or vegetable stock", 1, None, "l", "beef stock"),
        ("1 tbsp grapeseed or olive oil", 1, None, "tbsp", "grapeseed oil"),
    ],
)
def test_a_line_gives_its_amount_and_food(catalogue, text, quantity, upper, unit, food):
    line = read_line(text, catalogue)
    assert (line.quantity, line.quantity_max, line.unit, line.food) == (quantity, upper, unit, food)
    assert line.recognized
    assert line.text == text


def test_the_cooks_words_are_kept_apart(catalogue):
    line = read_line("3small Shallots, finely sliced", catalogue)
    assert (line.size, line.item, line.preparation) == ("small", "small Shallots", "finely sliced")


@pytest.mark.parametrize(
    ("text", "portions"),
    [
        ("salt and pepper", [("salt", None, None), ("black pepper", None, None)]),
        ("1 tsp each salt and sugar", [("salt", 1, "tsp"), ("sugar", 1, "tsp")]),
        ("2 tbsp honey or 3 tbsp sugar", [("honey", 2, "tbsp")]),
        ("1 cup plus 2 tbsp milk", [("milk", F(9, 8), "cup")]),
        ("1 cup + 2 tbsp milk", [("milk", F(9, 8), "cup")]),
        ("1 lb 4 oz carrots", [("carrot", F(5, 4), "lb")]),
        ("1 kg 200 g carrots", [("carrot", F(6, 5), "kg")]),
        ("1 cup 2 tbsp milk", [("milk", F(9, 8), "cup")]),
        ("1/4 cup 4 tbsp milk", [("milk", F(1, 4), "cup")]),
        ("2-3 leeks", [("leek", 3, None)]),
        ("1 egg, beaten with 1 tbsp milk", [("egg", 1, None), ("milk", 1, "tbsp")]),
    ],
)
def test_a_line_lists_what_to_buy(catalogue, text, portions):
    assert [(p.food, p.quantity, p.unit) for p in read_line(text, catalogue).portions] == portions


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("2 (150 g) salmon fillets", 300),
        ("2 salmon fillets (150 g each)", 300),
        ("3 carrots (200 g)", 200),
        ("2 x 400g tins tomatoes", 800),
        ("1 cup (130 g) plain flour", 130),
        ("2 cups plus 2 tbsp plain flour (270 g)", 270),
        ("100-200 g spinach", 150),
    ],
)
def test_a_stated_weight_beats_a_usual_one(catalogue, text, grams):
    assert read_line(text, catalogue).grams == grams


def test_brine_is_bought_but_not_eaten(catalogue):
    line = read_line("1 (400 g) can chickpeas, drained", catalogue)
    assert (line.portions[0].grams, line.grams) == (400, 240)


@pytest.mark.parametrize(
    "text", ["For the peanut sauce:", "For the cake", "Topping", "Sauce:", "To serve:", "---", ""]
)
def test_a_heading_has_no_foods(catalogue, text):
    line = read_line(text, catalogue)
    assert (line.is_heading, line.recognized, line.foods) == (True, True, ())


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("2 cups chopped zorble, rinsed", "zorble"),
        ("1 almond dream bar", "almond dream bar"),
        ("1 almond cake", "almond cake"),
        ("200 g butter chicken", "butter chicken"),
        ("1 cup rice or zorble", "zorble"),
        ("1 cup rice, plus zorble", "zorble"),
        ("1 cup rice, peas, zorble", "zorble"),
        ("1 cup nuts (such as zorbles)", "zorbles"),
        ("1 cup rice (zorble works too)", "zorble works too"),
        ("4 potatoes or chops", "chops"),
        ("1 tbsp ghee substitute", "ghee substitute"),
        ("200 g lamb-style pieces", "lamb-style pieces"),
        ("Zorble:", "Zorble"),
        ("Zorble sauce:", "Zorble sauce"),
        ("Sauce", "Sauce"),
        ("2 cups", "2 cups"),
        ("1/0 cup rice", "1/0 cup rice"),
        ("1 cup реanuts", "реanuts"),
        ("花生", "花生"),
        ("🥜", "🥜"),
        ("1 cup rice (for 🥜)", "🥜"),
    ],
)
def test_what_cannot_be_read_is_named_and_suits_no_diet(catalogue, text, unknown):
    line = read_line(text, catalogue)
    assert (line.recognized, line.unknown, line.diets, line.grams) == (False, unknown, (), None)


@pytest.mark.parametrize(
    "text",
    [
        "1 onion, cut into zorbles",
        "1 trout, zorbles removed",
        "1 chicken, zorbled",
        "1 leek (it should be zorbly)",
    ],
)
def test_a_remark_may_hold_any_word(catalogue, text):
    assert read_line(text, catalogue).recognized


def test_only_an_optional_line_is_optional(catalogue):
    assert read_line("50 g walnuts (optional)", catalogue).optional
    assert not read_line("50 g walnuts, plus more if desired", catalogue).optional


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("400 g tomatoes, canned", "tinned tomatoes"),
        ("400 g tomatoes, from a tin", "tinned tomatoes"),
        ("500 g (1¼ tins) tomatoes", "tinned tomatoes"),
        ("800 g tomatoes (2 x 400 g cans)", "tinned tomatoes"),
        ("170 g (1 can) salmon", "tinned salmon"),
        ("4 tomatoes (not canned)", "tomato"),
        ("4 tomatoes (canned is fine)", "tomato"),
        ("4 tomatoes (or 1 can)", "tomato"),
    ],
)
def test_a_note_can_say_that_the_food_is_tinned(catalogue, text, food):
    assert read_line(text, catalogue).food == food
