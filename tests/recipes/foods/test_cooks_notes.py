"""How the gate reads a recipe's notes, whoever wrote them."""

import pytest

from recipes.foods import Eater, Listed, RecipeText, analyse, check, load_catalogue, propose_swaps, rewrite

CATALOGUE = load_catalogue()
LINES, STEPS = ["200 g rice", "1 carrot", "1 tbsp gluten-free flour"], ["Boil the rice."]
CAREFUL = Eater("Pia", allergens=frozenset({"peanuts", "soy"}), diets=frozenset({"gluten_free"}))


def profile_of(notes, *, title="Rice bowl", lines=LINES, **more):
    return analyse(
        title=title, lines=lines, steps=STEPS, notes=notes, servings=2, catalogue=CATALOGUE, **more
    ).profile


def verdict(notes, eater=CAREFUL, **recipe):
    return check(profile_of(notes, **recipe), [eater], CATALOGUE)


@pytest.mark.parametrize(
    "notes",
    [
        "Top with peanuts",
        "It keeps.\n2. top with peanuts",
        "Note 2: PEANUTS!",
        "- 30 g peanuts",
        "My aunt liked peanuts in it.",
        "How about some peanuts?",
        "Use quinoa instead, and scatter over peanuts.",
        "Use quinoa instead. peanuts are nice too",
        "Use quinoa instead\nPeanuts on top",
        "Instead of baking them, I always cook them in peanut oil.",
        "There is no substitute for the peanuts.",
        "Don’t swap the peanut oil.",
        "Use quinoa instead, and a good glug of peanut oil",
        "Swap the rice for quinoa plus 50 g peanuts",
        "Sauce: 1 lime, 1 tsp peanut oil, honey instead of sugar",
        "* 50 g peanuts (sub cashews)",
        "Crushed peanuts go last (seeds are a good substitute).",
        "Roll in peanuts, or seeds instead.",
        "Some chopped peanuts for crunch?",
        "Swap the peanuts for seeds.",
        "You can replace the chopped peanuts with seeds",
        "Use seeds instead of the peanuts.",
        "Substitute seeds for the peanuts",
        "The peanuts can be replaced with seeds.",
    ],
)
def test_a_food_in_a_note_counts(notes):
    assert verdict(notes).status == "blocked"
    assert "in the note contains peanuts" in verdict(notes).reasons[0].message


@pytest.mark.parametrize(
    "notes",
    [
        "Use tofu instead",
        "You can swap the carrot for peanuts.",
        "Use tofu (or peanuts) instead.",
        "Any carrot will do (or use tofu instead).",
        "If you have no carrot, substitute tofu, tempeh or peanuts.",
        "Substitutes: 50 g tofu, 20 g peanuts",
        "Peanut allergy? This has no peanuts.",
        "Sift the flour first.",
        "Replace the flour with ground peanuts.",
        "The carrot can be swapped for peanuts.",
        "From Zorba Quill’s book. Keeps for 3 days in the fridge.",
    ],
)
def test_a_swap_or_a_remark_bars_nobody(notes):
    assert verdict(notes).fits


@pytest.mark.parametrize("notes", ["Top with zorble.", "2 tbsp zorble", "Tip: stir in zorble"])
def test_an_unknown_food_that_is_added_is_a_doubt(notes):
    assert verdict(notes).status == "unverified"


@pytest.mark.parametrize(("avoid", "food"), [("kiwi", "kiwi"), ('"zorble"', "zorble")])
def test_a_food_to_avoid_is_found_in_a_note_but_not_in_a_swap(avoid, food):
    eater = Eater("Al", avoid=(avoid,))

    assert not verdict(f"We like {food} here.", eater).fits
    assert verdict(f"Try {food} instead.", eater).fits


def test_a_title_that_was_answered_for_does_not_excuse_a_note():
    assert verdict("We like peanuts here.", title="Peanut rice", absent=["peanut"]).status == "blocked"


def test_what_a_note_suggests_can_be_left_off():
    notes = "It keeps.\nTop with peanuts.\nUse peanuts instead of the carrot."
    text = RecipeText("Rice bowl", tuple(Listed(line, "") for line in LINES), tuple(STEPS), notes)

    new = rewrite(text, propose_swaps(text, profile_of(notes), [CAREFUL], CATALOGUE), CATALOGUE)

    assert new.notes == "It keeps.\n\nUse peanuts instead of the carrot."
    assert verdict(new.notes).fits and not new.lost
