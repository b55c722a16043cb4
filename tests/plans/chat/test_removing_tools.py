"""Tools that take something out of the pantry, off the list or from the routines, and their undo."""

import pytest

from groceries.inputs import ItemChange
from groceries.lists.current import current_list
from groceries.lists.items import change_item
from groceries.lists.putting_away import put_ticked_in_pantry
from mealplanner.errors import Conflict
from plans.chat.references import UnclearReference
from plans.chat.tools import run_calls
from plans.inputs import PantryLines
from plans.language import Call
from plans.pantry.keeping import add_to_pantry, pantry_of
from plans.routines.describing import in_words
from plans.routines.keeping import routines_of
from tests.plans.chat.calling import GOULASH, LASAGNE, call, mains, put, this_week


def stock(household, *lines):
    add_to_pantry(household=household, typed=PantryLines(lines=list(lines)))


def pantry(household):
    return sorted(lot.text for lot in pantry_of(household))


def to_buy(household):
    return {item.name: item.display for item in current_list(household).to_buy}


def routines(household):
    return [in_words(routine) for routine in routines_of(household)]


def outcome(scope, name, **arguments):
    return run_calls(scope, [Call(name, arguments)]).editor.outcome


def test_running_out_lists_the_food_and_empties_the_pantry_of_it_until_undone(household, view):
    stock(household, "1 l semi-skimmed milk, use by 9 March", "1 tin condensed milk", "6 eggs")
    before = list(pantry_of(household).values())

    call(view, "add_to_list", items=["milk", "eggs"], ran_out=["milk"])

    assert pantry(household) == ["1 tin condensed milk", "6 eggs"] and "milk" in to_buy(household)
    call(view, "undo")
    assert list(pantry_of(household).values()) == before and not to_buy(household)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("milk", "coconut milk"),
        ("milk", "condensed milk"),
        ("butter", "peanut butter"),
        ("onions", "onion powder"),
        ("peppers", "black pepper"),
        ("baby milk", "milk"),
        ("chicken", "chicken stock"),
        ("fish", "fish sauce"),
    ],
)
def test_a_food_with_a_like_name_stays(household, view, name, other):
    stock(household, other)
    call(view, "add_to_list", items=[other])
    listed = to_buy(household)

    call(view, "tick_off", items=[name])
    call(view, "remove_from_list", items=[name])
    assert to_buy(household) == listed
    call(view, "add_to_list", items=[name], ran_out=[name])
    call(view, "remove_from_pantry", items=[name])
    assert pantry(household) == [other]


@pytest.mark.parametrize("is_put_away", [False, True])
def test_running_out_of_what_was_bought_asks_for_the_meals_amount_again(household, view, is_put_away):
    put(household, {2: LASAGNE, 3: GOULASH})
    call(view, "add_to_list", items=["bin bags"])
    needed = current_list(household).shopping.items.get(name="onion").quantity
    call(view, "tick_off", items=["onions"])
    shopping = current_list(household).shopping
    if is_put_away:
        put_ticked_in_pantry(shopping=shopping)
    before = pantry(household), [(item.display, item.checked) for item in current_list(household).items]

    call(view, "add_to_list", items=["onions"], ran_out=["onions"])

    assert "onion" in to_buy(household) and shopping.items.get(name="onion").quantity == needed
    call(view, "undo")
    assert (
        pantry(household),
        [(item.display, item.checked) for item in current_list(household).items],
    ) == before


def test_undo_of_adding_more_of_what_was_bought_gives_back_the_ticked_line(household, view):
    put(household, {2: LASAGNE})
    call(view, "add_to_list", items=["bin bags"])
    call(view, "tick_off", items=["onions"])
    before = [item.display for item in current_list(household).ticked]

    call(view, "add_to_list", items=["onions"])
    call(view, "undo")

    assert [item.display for item in current_list(household).ticked] == before and "onion" not in to_buy(
        household
    )


def test_of_several_good_lots_only_the_one_that_is_meant_goes(household, view):
    stock(household, "1 l milk, use by 6 March", "2 l milk, use by 9 March", "3 l milk, use by 12 March")
    call(view, "add_to_pantry", items=["4 l milk"], frozen=True)

    for words, left in (("2 l milk", "134"), ("the old milk", "134"), ("frozen milk", "13"), ("milk", "3")):
        call(view, "remove_from_pantry", items=[words])
        assert pantry(household) == [f"{litres} l milk" for litres in left]


def test_running_out_leaves_what_is_frozen_and_names_it(household, view):
    call(view, "add_to_pantry", items=["bread"], frozen=True)
    stock(household, "bread")

    reply = call(view, "add_to_list", items=["bread"], ran_out=["bread"])

    assert [lot.frozen for lot in pantry_of(household)] == [True] and "in the freezer" in reply


def test_a_name_that_fits_two_foods_removes_neither_and_offers_each(household, view):
    stock(household, "500 g beef mince", "500 g pork mince")

    asked = outcome(view, "remove_from_pantry", items=["mince"])

    assert len(pantry(household)) == 2
    assert asked.choices == ("Take beef mince out of the pantry", "Take pork mince out of the pantry")


def test_what_is_thrown_out_is_the_lot_that_is_out_of_date(household, view, clock):
    stock(household, "100 g spinach, use by 4 March", "200 g spinach, use by 9 March")
    clock.advance(days=2)

    call(this_week(household), "remove_from_pantry", items=["spinach"])

    assert pantry(household) == ["200 g spinach"]


def test_an_amount_is_taken_from_the_oldest_lots_and_undo_gives_it_back(household, view):
    stock(household, "2 eggs, use by 5 March", "6 eggs, use by 20 March", "rice")

    call(view, "remove_from_pantry", items=["3 eggs", "100 g rice"])

    assert pantry(household) == ["5 eggs", "rice"]
    call(view, "undo")
    assert pantry(household) == ["2 eggs", "6 eggs", "rice"]


def test_a_meal_that_was_not_cooked_refills_a_lot_only_if_that_is_there(household, view):
    stock(household, "3 kg beef mince")
    put(household, {0: LASAGNE})
    call(view, "mark_cooked", day="monday", cooked=True)
    assert pantry(household) != ["3 kg beef mince"]
    call(view, "remove_from_pantry", items=["mince"])
    call(view, "undo")

    call(view, "mark_cooked", day="monday", cooked=False)

    assert pantry(household) == ["3 kg beef mince"]
    call(view, "mark_cooked", day="monday", cooked=True)
    call(view, "remove_from_pantry", items=["mince"])
    call(view, "mark_cooked", day="monday", cooked=False)
    assert pantry(household) == []


@pytest.mark.parametrize("tool", ["tick_off", "remove_from_list"])
def test_an_item_leaves_what_is_to_buy_once_and_undo_brings_it_back_whole(household, view, tool):
    put(household, {2: LASAGNE, 3: GOULASH})
    call(view, "add_to_list", items=["2 onions", "bin bags"])
    before = to_buy(household)

    call(view, tool, items=["onions", "onion", "bin bags", "mince"])
    call(view, tool, items=["onions"])

    assert before.keys() - to_buy(household).keys() == {"onion", "bin bags", "lean beef mince"}
    assert call(view, "undo").startswith("Undone") and to_buy(household) == before


def test_several_changes_to_one_item_are_undone_in_turn(household, view):
    put(household, {2: LASAGNE})
    call(view, "add_to_list", items=["bin bags"])
    lists = []
    for tool in ("add_to_list", "tick_off", "add_to_list", "remove_from_list", "add_to_list"):
        lists.append(to_buy(household))
        call(view, tool, items=["onions"])

    for before in reversed(lists):
        assert call(view, "undo").startswith("Undone") and to_buy(household) == before


def test_undo_leaves_an_item_that_has_been_changed_since(household, view):
    call(view, "add_to_list", items=["milk", "eggs"])
    call(view, "tick_off", items=["milk"])
    contents = current_list(household)
    change_item(shopping=contents.shopping, item_id=contents.ticked[0].id, change=ItemChange(text="2 l milk"))

    assert call(view, "undo").startswith("Not all of that")
    assert [item.display for item in current_list(household).items if item.checked] != []


@pytest.mark.parametrize("tool", ["tick_off", "remove_from_list"])
def test_part_of_an_amount_does_not_take_the_whole_item(household, view, tool):
    call(view, "add_to_list", items=["6 bananas", "milk"])

    assert "6 bananas" in call(view, tool, items=["2 bananas"]) and "banana" in to_buy(household)
    call(view, tool, items=["6 bananas"])
    assert list(to_buy(household)) == ["milk"]


def test_a_routine_ends_and_undo_puts_it_back_in_its_place(household, view):
    call(view, "add_routine", days=["friday"], theme="meat-free")
    call(view, "add_routine", days=["friday", "saturday"], theme="pizza")
    before, planned = routines(household), mains(household)

    call(view, "remove_routine", theme="vegetarian")

    assert routines(household) == before[1:] and mains(household) == planned
    call(view, "undo")
    assert routines(household) == before


def test_an_absence_ends_only_for_the_days_and_the_member_named(household, view):
    first, *_ = household.members.all()
    household.members.create(name="Zoe")
    household.members.create(name="Yan")
    call(view, "add_routine", days=["monday", "tuesday"], away=["Yan", "Zoe"])
    before = routines(household)

    call(view, "remove_routine", days=["tuesday"], member="Zoe")

    assert routines(household) == ["Yan and Zoe are away, dinner on Monday", "Yan is away, dinner on Tuesday"]
    call(view, "undo")
    assert routines(household) == before
    with pytest.raises(Conflict, match="Yan and Zoe"):
        call(view, "remove_routine", member=first.name)


def test_words_that_fit_two_routines_end_neither(household, view):
    call(view, "add_routine", days=["friday"], theme="pizza")
    call(view, "add_routine", days=["sunday"], theme="pizza")

    with pytest.raises(UnclearReference) as asked:
        call(view, "remove_routine", theme="pizza")

    assert asked.value.choices == ("Friday dinner", "Sunday dinner") and len(routines(household)) == 2
