import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipes.foods import Listed, in_sections, with_headings

UNDER = ["50 g butter", "50 g flour", "500 ml milk"]
HEADINGS = {
    "For serving the tacos:": "For serving the tacos",
    "# Ragù": "Ragù",
    "## Pastry": "Pastry",
    "#Sauce": "Sauce",
    "### **Sauce:**": "Sauce",
    "White sauce:": "White sauce",
    "[Sauce]": "Sauce",
    "**Topping**": "Topping",
    "**Topping**:": "Topping",
    "__Crumble__": "Crumble",
    "--- Dough ---": "Dough",
    "== Dough ==": "Dough",
    "<b>Dough</b>": "Dough",
    "For the cake": "For the cake",
    "To serve": "To serve",
    "Topping": "Topping",
    "Part 2:": "Part 2",
    "For the 9-inch crust:": "For the 9-inch crust",
    "Sauce (makes 2 cups):": "Sauce (makes 2 cups)",
    "Für die Soße:": "Für die Soße",
    "MASH": "MASH",
    "PASTRY": "PASTRY",
    "WHITE SAUCE": "WHITE SAUCE",
    "FOR THE SAUCE": "FOR THE SAUCE",
}
LINES = [
    *("To serve: peanuts", "For the sauce: 2 tbsp tahini", "For the topping, peanuts", "[To serve: peanuts]"),
    *("PEANUTS", "SALT", "MSG", "SOY SAUCE", "HOT SAUCE", "BAMBA", "SALT AND PEPPER", "PESTO", "2 EGGS"),
    *("**2 tbsp peanut butter**", "2 eggs:", "Two eggs:", "#10 can tomatoes", "**Salt** and **pepper**"),
    *("sauce", "- peanuts", "[x] peanuts", "---"),
]


@pytest.mark.parametrize(("heading", "name"), HEADINGS.items())
def test_a_heading_names_the_lines_under_it(heading, name):
    assert in_sections(["1 onion", heading, *UNDER]) == [Listed("1 onion"), *(Listed(t, name) for t in UNDER)]


@pytest.mark.parametrize("text", LINES)
def test_an_ingredient_is_never_a_heading(text):
    for texts in ([text, *UNDER], ["1 onion", text, *UNDER]):
        assert in_sections(texts) == list(map(Listed, texts))


@pytest.mark.parametrize("text", ["Peanuts:", "# Peanuts", "**Peanuts**", "[Peanuts]"])
def test_a_heading_with_nothing_under_it_stays_a_line(text):
    assert in_sections(["1 onion", text]) == [Listed("1 onion"), Listed(text)]
    assert in_sections([text, "Sauce:", "1 onion"]) == [Listed(text), Listed("1 onion", "Sauce")]


def test_one_line_that_looks_like_a_heading_does_not_head_another():
    assert in_sections(["Peanuts:", "Almonds:"]) == [Listed("Peanuts:"), Listed("Almonds:")]


def test_a_list_typed_in_capitals_loses_no_food():
    texts = ["8 SAUSAGES", "MASH", "200g PEAS", "1 ONION", "PASTRY", "100 G BUTTER", "100 G FLOUR", "SALT"]

    assert in_sections([*texts, "TO SERVE:", "PEANUTS"]) == [
        *map(Listed, texts),
        Listed("PEANUTS", "TO SERVE"),
    ]


def test_pastry_in_capitals_is_bought_when_nothing_under_it_makes_pastry():
    assert in_sections(["PASTRY", "4 apples", "50 g sugar"])[0] == Listed("PASTRY")


def test_capitals_head_a_food_that_is_listed_again_and_then_other_parts():
    lines = in_sections(["CHICKEN", "4 chicken thighs", "1 lemon", "TOMATO SAUCE", "4 tomatoes", "1 onion"])

    assert [line.section for line in lines] == ["CHICKEN", "CHICKEN", "TOMATO SAUCE", "TOMATO SAUCE"]


def test_a_food_in_capitals_is_no_heading_above_an_unmeasured_line():
    assert in_sections(["PEANUTS", "To serve: peanuts", "1 onion"])[0] == Listed("PEANUTS")


TEXTS = st.sampled_from([*HEADINGS, *LINES, *UNDER * 8])


@given(st.lists(st.builds(Listed, TEXTS, st.sampled_from(["", "", "Sauce", "2 ways"])), max_size=8))
def test_lines_written_with_their_headings_are_read_back_the_same(lines):
    assert in_sections(with_headings(lines)) == lines


@given(st.lists(TEXTS, max_size=8))
def test_only_headings_leave_a_list(texts):
    kept = [line.text for line in in_sections(texts)]

    assert [text for text in kept if text not in HEADINGS] == [text for text in texts if text not in HEADINGS]
