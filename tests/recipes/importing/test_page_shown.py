"""What a page shows, beside what its data says: amounts, headings, whole lists, steps and notes."""

import pytest

from recipes.foods import in_sections, is_unlisted
from recipes.importing.found import FoundStep
from recipes.importing.unplaced_text import accounted_for
from recipes.importing.web.page import read_page
from tests.recipes.importing.web_pages import LINES, node, page

URL = "https://soups.example/leek"
SCRAPED = "https://www.bbcgoodfood.com/recipes/leek"
MORE = ("50 g butter", "2 tbsp flour", "Black pepper")
STEPS = ("Chop the leeks.", "Fry them gently.", "Simmer for 20 minutes.")


def items(rows, tag="ul", more=""):
    return f"<{tag}>{''.join(f'<li{more}>{row}</li>' for row in rows)}</{tag}>"


def shown(listed=None, method=None, after=""):
    listed, method = listed or items(LINES), method or items(STEPS, "ol")
    return f"<h1>Leek soup</h1><h2>Ingredients</h2>{listed}<h2>Method</h2>{method}{after}"


def read(*data, body="<h1>Leek soup</h1>", url=URL):
    return accounted_for(read_page(page(*data, body=body), url))


def lines_of(found):
    return tuple(line.text for line in in_sections(found.ingredients))


def steps_of(found):
    return tuple(step.instruction for step in found.steps)


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("1<sup>1</sup>/<sub>2</sub> cups rice", "1 1/2 cups rice"),
        ("2<sup>1</sup>&frasl;<sub>4</sub> cups rice", "2 1/4 cups rice"),
        ("1 <sup>3</sup>&#8260;<sub>4</sub> cups rice", "1 3/4 cups rice"),
        ("1<sup>1</sup> / <sub>2</sub> cups rice", "1 1/2 cups rice"),
        ("1<sup>1</sup><sub>2</sub> cups rice", "1 1/2 cups rice"),
        ("<sup>2</sup>/<sub>3</sub> cup rice", "2/3 cup rice"),
        ("1<sup>1/2</sup> cups rice", "1 1/2 cups rice"),
        ("1<sup>1</sup>/2 cups rice", "1 1/2 cups rice"),
        ("1<small>1/2</small> cups rice", "1 1/2 cups rice"),
        ("<span>1</span><span class='frac'>1/2</span> cups rice", "1 1/2 cups rice"),
        ("1<span><sup class='n'>1</sup><span>/</span><sub>3</sub></span> cups rice", "1 1/3 cups rice"),
        ("1<SUP>1</SUP>/<SUB>2</SUB>-2<SUP>1</SUP>/<SUB>2</SUB> cups rice", "1 1/2-2 1/2 cups rice"),
        ("<b>1</b><b>2</b> cups rice", "12 cups rice"),
        ("2 cups rice<sup>1</sup>", "2 cups rice (note 1)"),
        ("2 cups water at 40<sup>o</sup>C", "2 cups water at 40°C"),
    ],
)
def test_a_raised_fraction_keeps_its_value_in_layout_microdata_and_json(written, right):
    lines = [written, *LINES]
    marked = items(lines, more=' itemprop="recipeIngredient"')
    microdata = (
        f'<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Soup</h1>{marked}</div>'
    )
    escaped = node(recipeIngredient=[line.replace("<", "&lt;").replace(">", "&gt;") for line in lines])

    readings = [
        read(body=shown(items(lines))),
        read(body=microdata),
        read(node(recipeIngredient=lines)),
        read(escaped),
        read(escaped, url=SCRAPED),
    ]

    assert [found.ingredients[0] for found in readings] == [right] * 5


@pytest.mark.parametrize(
    ("amount", "right"),
    [
        ({"value": "1/2", "unitCode": "G21"}, "1/2 cup rice"),
        ({"value": 200, "unitCode": "GRM"}, "200 g rice"),
        ({"value": 250, "unitCode": "mlt"}, "250 ml rice"),
        ({"value": 1.5, "unitCode": "KGM"}, "1.5 kg rice"),
        ({"value": 2, "unitCode": "G24"}, "2 tbsp rice"),
        ({"value": 8, "unitCode": "unece:ONZ"}, "8 oz rice"),
        ({"value": 2, "unitCode": "cups"}, "2 cups rice"),
        ({"value": 2, "unitCode": "C62"}, "2 rice"),
        ({"value": 2, "unitCode": "G21", "unitText": "cups"}, "2 cups rice"),
        ({"minValue": 2, "maxValue": 3, "unitCode": "G25"}, "2-3 tsp rice"),
        ({"requiredQuantity": {"@type": "QuantitativeValue", "value": 1, "unitCode": "LBR"}}, "1 lb rice"),
        ({"value": 2, "unitCode": "X99"}, "2 X99 rice"),
    ],
)
def test_a_units_code_is_read_as_the_unit(amount, right):
    line = {"@type": "PropertyValue", "name": "rice"} | amount

    assert read(node(recipeIngredient=[line])).ingredients == (right,)


@pytest.mark.parametrize(
    ("made", "right"),
    [
        ("1 loaf (12 slices)", 12),
        ("2 dozen", 24),
        ("Makes 24 cookies", 24),
        ("500 ml", None),
        ("1 loaf", None),
    ],
)
def test_every_reader_of_a_page_gives_the_same_yield(made, right):
    readings = [
        read(node(recipeYield=made)),
        read(node(recipeYield=made), url=SCRAPED),
        read(body=f"<p>Yield: {made}</p>{shown()}"),
    ]

    assert [found.servings for found in readings] == [right] * 3
    assert [found.description for found in readings] == ["" if right else f"Makes {made}."] * 3


def test_a_yield_at_the_end_of_a_pages_method_counts():
    assert read(node(recipeInstructions="Simmer. Serves 8.")).servings == 8
    assert read(body=shown(method="<p>Simmer. Serves 8.</p>")).servings == 8


@pytest.mark.parametrize(
    "name",
    ["## Roux", "# Roux", "Roux:", "For the roux", "**Roux**", "[Roux]", "--- Roux ---", "<b>Roux</b>",
     "<strong>Roux:</strong>", "<h4>Roux</h4>", "<u>Roux</u>"],
)  # fmt: skip
def test_a_heading_in_the_datas_list_is_no_ingredient(name):
    listed = in_sections(read(node(recipeIngredient=[*LINES, name, *MORE])).ingredients)

    assert [line.text for line in listed if "roux" not in line.section.lower()] == list(LINES)
    assert [line.text for line in listed if line.section] == list(MORE)


@pytest.mark.parametrize(
    "name", ["<h4>Roux</h4>", "<p><b>Roux</b></p>", '<div class="group-name">Roux</div>']
)
def test_a_heading_that_only_the_page_shows_is_kept(name):
    found = read(
        node(recipeIngredient=LINES + MORE), body=shown(items(LINES) + name + items(MORE)), url=SCRAPED
    )

    assert found.ingredients == (*LINES, "Roux:", *MORE)


def test_a_bold_item_is_a_heading_only_above_an_amount_in_plain_type():
    for line, below, is_kept in (("Roux", MORE[0], False), ("Peanuts", "<b>50 g butter</b>", True)):
        listed = items([*LINES, f"<strong>{line}</strong>", below])
        found = read(node(recipeIngredient=[*LINES, line, MORE[0]]), body=shown(listed))
        assert (line in lines_of(found)) == is_kept


@pytest.mark.parametrize(
    "body",
    [
        shown(items(LINES + MORE)),
        shown(f"{items(LINES)}<h3>For the roux</h3>{items(MORE)}"),
        shown(f"<div>{items(LINES)}</div><div><p><b>Roux</b></p>{items(MORE)}</div>"),
        shown("".join(f"<p>{line}</p>" for line in LINES + MORE)),
        shown(f"<p>{'<br>'.join(LINES + MORE)}</p>"),
        shown("".join(f'<div class="ingredient-row"><b>{line}</b></div>' for line in LINES + MORE)),
        shown(f"{items(LINES + MORE)}<h3>Equipment</h3>{items(['1 rice cooker', '2 litre pan'])}"),
        shown(items([f"<label>▢</label> {line}" for line in LINES + MORE] + ["Add to shopping list"])),
        f"<h2>Ingredients</h2>{items(['Leeks', 'Cream, if you like'])}{shown(items(LINES + MORE))}",
        f"<h2>Was du brauchst</h2>{items(LINES + MORE)}<h2>Und los</h2>{items(STEPS, 'ol')}",
    ],
    ids=range(10),
)
def test_lines_that_the_data_lost_come_from_the_list_on_show(body):
    assert lines_of(read(node(), body=body)) == LINES + MORE


def test_the_fuller_list_wins_over_a_site_scrapers_and_over_a_second_description():
    fuller = node(recipeIngredient=[*LINES, *MORE])

    assert read(node(), fuller).ingredients == LINES + MORE
    assert read(node(), body=shown(items(LINES + MORE)), url=SCRAPED).ingredients == LINES + MORE


@pytest.mark.parametrize(
    ("data", "on_show"),
    [
        (["5 cups stock"], ["1.5 cups stock"]),
        (["1/2 cups stock"], ["1 1/2 cups stock"]),
        (["stock"], ["2 cups stock"]),
        (["4 large"], ["4 large eggs"]),
        (["1 egg Juice of a lime"], ["1 egg", "Juice of a lime"]),
    ],
)
def test_a_line_that_the_data_cut_or_glued_is_mended(data, on_show):
    found = read(node(recipeIngredient=[*LINES, *data]), body=shown(items([*LINES, *on_show])))

    assert found.ingredients == (*LINES, *on_show)


def test_a_list_that_the_reader_has_scaled_does_not_change_the_amounts():
    scaled = items(["12 leeks, sliced", "1800 g potatoes", "3 tsp salt"])

    assert read(node(), body=shown(scaled)).ingredients == LINES


def test_the_list_again_in_other_units_is_not_bought_twice():
    again = ["2 leeks, sliced", "10 oz potatoes", "3 g salt"]

    assert read(node(), body=shown(items(LINES) + items(again))).ingredients == LINES


def test_a_list_that_nearly_repeats_is_a_part_if_it_is_named_and_else_a_doubt():
    plain = ["200 g flour", "2 eggs", "100 g sugar", "50 g butter", "1 tsp baking powder"]
    dark = [*plain, "30 g cocoa powder"]
    data = node(recipeIngredient=plain)

    named = read(data, body=shown(f"{items(plain)}<h3>Chocolate batter</h3>{items(dark)}"))
    unnamed = read(data, body=shown(items(plain) + items(dark)))

    assert lines_of(named) == (*plain, *dark)
    assert unnamed.ingredients == (*plain, "Unlisted ingredient: 30 g cocoa powder")


@pytest.mark.parametrize(
    "method",
    [
        ",".join(f"<p>{step}</p>" for step in STEPS),
        ",".join(STEPS),
        "".join(STEPS),
        "1. {} 2. {} 3. {}".format(*STEPS),
        "1) {}2) {}3) {}".format(*STEPS),
        "Step 1: {} Step 2: {} Step 3: {}".format(*STEPS),
        [STEPS[0], ",", STEPS[1], "&nbsp;", ".", STEPS[2]],
        ["1", STEPS[0], "Step 2", STEPS[1], "3.", STEPS[2]],
        [{"@type": "HowToStep", "text": "\n".join(STEPS)}],
        [{"@type": "HowToStep", "text": "1. {} 2. {} 3. {}".format(*STEPS)}],
        [{"@type": "HowToStep", "text": text} for text in (STEPS[0], ",", f", {STEPS[1]}", STEPS[2])],
    ],
    ids=range(11),
)
@pytest.mark.parametrize("url", [URL, SCRAPED])
def test_joined_steps_are_parted_and_commas_are_no_steps(method, url):
    assert steps_of(read(node(recipeInstructions=method), url=url)) == STEPS


@pytest.mark.parametrize(
    "step",
    ["Heat to gas mark 2. Bake.", "Cut in 2. Fry. 4. Really.", "Add 1 tsp., then stir.", "Use 1.2. Stir."],
)
def test_a_number_or_a_comma_inside_a_step_does_not_part_it(step):
    assert steps_of(read(node(recipeInstructions=[step]))) == (step,)


@pytest.mark.parametrize("method", [" ".join(STEPS), STEPS[:2], STEPS[1:]])
def test_steps_that_the_data_joined_or_lost_come_from_the_method_on_show(method):
    assert steps_of(read(node(recipeInstructions=method), body=shown())) == STEPS


def test_a_farewell_under_the_method_on_show_is_no_step():
    method = "".join(f"<p>{row}</p>" for row in (*STEPS, "I would love to hear how it went."))

    assert steps_of(read(node(recipeInstructions=STEPS), body=shown(method=method))) == STEPS


@pytest.mark.parametrize("name", ["## Soup", "Soup:", "**Soup**", "1 Soup"])
def test_a_heading_in_the_datas_method_is_a_section(name):
    assert read(node(recipeInstructions=[name, STEPS[0]])).steps == (FoundStep(STEPS[0], "Soup"),)


def test_a_page_whose_list_is_paragraphs_under_a_heading_with_buttons_is_read():
    body = shown("".join(f"<p>{line}</p>" for line in LINES))

    assert (
        read(
            body=body.replace("Ingredients", "Ingredients <button>1x</button><button>2x</button>")
        ).ingredients
        == LINES
    )


NOTES = ("Wash the leeks well.", "It keeps for a week.")
NUMBERED = f"1. {NOTES[0]}\n2. {NOTES[1]}"
PLAIN = "\n".join(NOTES)
PARAGRAPHS = "".join(f"<p>{note}</p>" for note in NOTES)
POST = "<h2>Tips</h2><p>My aunt grew leeks.</p>"
COMMENTS = '<div id="comments"><h3>Notes</h3><div class="recipe-notes">I added prawns.</div></div>'
ADVERT = '<div class="adthrive-ad">Buy peanuts</div>'


@pytest.mark.parametrize(
    ("notes", "right"),
    [
        (f'<div class="wprm-recipe-notes-container"><h3>Notes</h3>{items(NOTES, "ol")}</div>', NUMBERED),
        (
            '<div class="wprm-recipe-notes"><span style="display: block;">{}</span>'
            '<span style="display: block;">{}</span></div>'.format(*NOTES),
            PLAIN,
        ),
        (f'<div class="tasty-recipes-notes"><h3>Notes</h3><div>{PARAGRAPHS}{ADVERT}</div></div>', PLAIN),
        (f'<div class="mv-create-notes">{items([f"<p>{note}</p>" for note in NOTES], "ol")}</div>', NUMBERED),
        (f'<div class="ERSNotes">{"<br>".join(NOTES)}</div>', PLAIN),
        ("".join(f'<p class="recipe__note">{note}</p>' for note in NOTES), PLAIN),
        (f'<div class="recipe-notes"></div><div class="recipe-tips">{PARAGRAPHS}</div>', PLAIN),
        (f'<div class="recipe-notes">{items(NUMBERED.splitlines(), "ol")}</div>', NUMBERED),
        (f"<h2>Notes</h2>{items(NOTES, 'ol')}<h2>You may also like</h2><p>Prawns.</p>", NUMBERED),
        (f"<h3>Notes</h3>{items(NOTES[:1], 'ol')}{ADVERT}<h3>Tips</h3><p>{NOTES[1]}</p>", f"1. {PLAIN}"),
        (f"<h3>Cook’s Tips</h3>{items(NOTES)}<h3>Nutrition</h3><p>200 kcal</p>", PLAIN),
        (f"<p><strong>Notes:</strong></p>{PARAGRAPHS}", PLAIN),
        (f"<details><summary><h3>Tips &amp; Tricks</h3></summary>{PARAGRAPHS}</details>", PLAIN),
        (f"<h2>Storage tips</h2><h3>Fridge</h3>{PARAGRAPHS}<h2>About me</h2><p>Hi.</p>", f"Fridge\n{PLAIN}"),
        ('<div class="wprm-private-notes-container">Click to add your own.</div>', ""),
        ("", ""),
    ],
    ids=range(16),
)
@pytest.mark.parametrize("data", [[node(recipeInstructions=STEPS)], []], ids=["data", "layout"])
def test_a_recipes_notes_are_kept_without_the_post_adverts_or_comments(notes, right, data):
    found = read(*data, body=f"{POST}<div>{shown(after=notes)}</div>{COMMENTS}")

    assert ("\n".join(found.notes), steps_of(found)) == (right, STEPS)
    assert not any(map(is_unlisted, found.ingredients))


def test_notes_come_from_the_recipes_own_card_even_above_its_list():
    other = '<div class="tasty-recipes"><div class="tasty-recipes-notes">Peel the prawns.</div></div>'
    card = f'<div class="tasty-recipes"><p><b>Notes:</b></p>{items(NOTES)}{shown()}</div>'

    assert read(node(), body=other + card + POST).notes == (PLAIN,)


def test_readers_notes_are_not_the_recipes():
    body = "<h1>Leek soup</h1><h3>Notes</h3><div>2 liked</div><p>There are no notes yet.</p>"

    assert read(node(), body=body).notes == ()
