import pytest

from recipes.cooking.note_references import notes_for

NOTES = "1. Any rice will do.\n2) Rinse it.\n1.5 minutes is enough.\nNote 3: It keeps."


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        ("Boil the rice (see Note 2).", "2) Rinse it.\n1.5 minutes is enough."),
        ("Boil it (notes 1 & 3).", "1. Any rice will do.\nNote 3: It keeps."),
        ("Boil it, see the notes.", NOTES),
        ("Boil it (Note 9).", NOTES),
        ("Note that it swells. Tip it into 2 bowls.", ""),
        ("Tip 2 cups into a bowl.", ""),
    ],
)
def test_a_step_is_given_the_notes_that_it_points_to(step, shown):
    assert notes_for(step, NOTES) == shown
