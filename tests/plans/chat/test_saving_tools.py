"""Tools that save something beside the meals, and what undo does with it."""

from groceries.inputs import ItemChange
from groceries.lists.current import current_list
from groceries.lists.items import change_item
from plans.editing.editor import Editor
from plans.pantry.keeping import pantry_of
from plans.routines.themes import read_theme
from tests.plans.chat.calling import (
    GOULASH,
    LASAGNE,
    MOUSSAKA,
    PIZZA,
    call,
    mains,
    meals,
    put,
    this_week,
)
from tests.web.reading import form_of


def typed_lines(household):
    return sorted(need.text for item in current_list(household).items for need in item.typed)


def test_things_are_listed_once_and_undo_takes_them_off_and_not_an_older_meal_change(household, view, clock):
    put(household, {2: LASAGNE})

    call(view, "add_to_list", items=["milk", "2 bananas"])

    assert "Already on" in call(view, "add_to_list", items=["milk"])
    assert typed_lines(household) == ["2 bananas", "milk"]
    assert "2 bananas" in call(view, "answer", about="list", subject="banana")
    clock.advance(days=1)
    call(this_week(household), "undo")
    assert typed_lines(household) == [] and mains(household) == {2: LASAGNE}
    names = [item.name for item in current_list(household).to_buy]
    assert "milk" in names and not any("banana" in name for name in names)


def test_undo_leaves_what_has_been_bought_and_says_so(household, view):
    call(view, "add_to_list", items=["milk"])
    contents = current_list(household)
    change_item(shopping=contents.shopping, item_id=contents.items[0].id, change=ItemChange(checked=True))

    assert call(view, "undo").startswith("Not all of that") and typed_lines(household) == ["milk"]


def test_food_to_use_up_is_noted_once_and_gets_one_near_meal(household, view):
    before = {1: PIZZA, 2: GOULASH, 3: LASAGNE, 4: MOUSSAKA}
    put(household, before)
    call(view, "lock_meal", day="tuesday")
    thighs = {"items": ["500 g chicken thighs"], "use_up": True}

    call(view, "add_to_pantry", **thighs)
    again = call(view, "add_to_pantry", **thighs)

    (lot,) = pantry_of(household)
    assert lot.grams == 500 and lot.food in meals(household)[2].dishes[0].card.needs
    assert mains(household) | {2: GOULASH} == before and "Wednesday dinner" in again
    assert "kept for Wednesday" in call(view, "answer", about="pantry", subject="chicken")
    call(view, "add_to_pantry", items=["spinach"], use_up=True)
    assert lot.food in meals(household)[2].dishes[0].card.needs
    for _ in range(2):
        call(view, "undo")
    assert not pantry_of(household) and mains(household) == before


def test_more_of_a_food_tops_it_up_and_undo_gives_back_the_old_amount(household, view):
    for text in ("6 eggs", "4 eggs", "4 eggs", "eggs"):
        call(view, "add_to_pantry", items=[text])

    assert [lot.text for lot in pantry_of(household)] == ["6 eggs + 4 eggs"]
    call(view, "undo")
    assert [lot.text for lot in pantry_of(household)] == ["6 eggs"]


def test_a_routine_is_saved_once_and_holds_for_the_day_in_view(household, view):
    put(household, {4: GOULASH, 5: LASAGNE})

    call(view, "add_routine", days=["friday"], theme="pizza")
    again = call(view, "add_routine", days=["friday"], theme="Pizza")

    assert household.routines.count() == 1 and "pizza" in mains(household)[4] and "already" in again
    call(view, "add_routine", days=["saturday"], skip=True, note="Takeaway")
    assert (meals(household)[5].slot.enabled, meals(household)[5].slot.note) == (False, "Takeaway")
    for _ in range(2):
        call(view, "undo")
    assert not household.routines.exists() and mains(household) == {4: GOULASH, 5: LASAGNE}


def test_less_of_a_food_weighs_against_it_bans_nothing_and_is_removed_on_the_page(household, view, pages):
    put(household, {2: GOULASH})
    call(view, "add_preference", type="prefer", value="fish")

    call(view, "add_preference", type="less", value="fish")

    assert list(household.preferences.values_list("type", "value")) == [("less", "fish")]
    editor = Editor(view)
    chooser, slot = editor.chooser(editor.slots[0].plan), editor.slots[0]
    leanings = chooser.problem([slot], chooser.library).tastes.leanings
    fish = {card.id for card in chooser.library if read_theme("fish").matches(card)}
    assert {id for id, leaning in leanings.items() if leaning < 0} == fish
    call(view, "swap_meal", day="wednesday", criteria="salmon")
    assert "salmon" in mains(household)[2].lower()
    form = form_of(pages.get("/household"))
    assert "fish" in form["less"]
    pages.post("/household", form | {"less": ""})
    assert not household.preferences.exists()
