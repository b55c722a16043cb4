"""The shopping list as the chat uses it. The chat is a layer below, so settings name these functions."""

from collections.abc import Sequence

from groceries.lists.current import current_list
from groceries.lists.for_dates import list_for_dates, list_for_plan
from groceries.lists.items import add_lines, take_back_line
from groceries.merging.typed import typed
from groceries.models import GroceryList, Item
from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.sentences import listed
from plans.editing.editor import Editor
from plans.editing.outcome import Withdrawal
from plans.meals.scope import REST_OF_A_WEEK, Scope
from plans.pantry.mentioned import is_called
from recipes.library.knowledge import catalogue_for

MOST_NAMED = 30


def add(editor: Editor, lines: Sequence[str]) -> None:
    """To the list that Shop opens. A line that was typed before, and is still to buy, is not added again."""
    contents = current_list(editor.household)
    shopping = contents.shopping if contents else _new_list(editor.scope)
    purchases = [purchase for line in lines for purchase in typed(line, editor.table.catalogue)]
    if not purchases:
        raise Invalid(items="Name at least one thing to buy.")
    added, had = [], []
    for purchase in purchases:
        item = shopping.items.filter(key=purchase.key).first()
        if item and item.to_buy and any(need.part == purchase.part for need in item.typed):
            had.append(purchase.text)
            continue
        for item in add_lines(shopping=shopping, lines=[purchase.text]):
            added.append(item.typed[-1].text)
            editor.withdrawals.append(Withdrawal("shopping", item.typed[-1].text, row_id=item.id))
    if added:
        editor.say(
            f"Added to {'the' if contents else 'a new'} shopping list, {shopping.name}: {listed(added)}."
        )
    if had:
        editor.say(f"Already on the shopping list: {listed(had)}.")


def withdraw(household: Household, saved: Withdrawal) -> tuple[bool, str]:
    """Whether the line is off the list now, and a sentence that says so."""
    item = Item.objects.filter(grocery_list__household=household, id=saved.row_id or 0).first()
    if item and not take_back_line(shopping=item.grocery_list, item_id=item.id, text=saved.value):
        return False, f"“{saved.value}” has been ticked as bought, so it stays on the list."
    still_needed = item and Item.objects.filter(id=item.id, listed=True).exists()
    if still_needed:
        return True, f"The extra “{saved.value}” is off the shopping list. What was there before stays."
    return True, f"Off the shopping list: {saved.value}."


def in_words(household: Household, subject: str) -> str:
    """What is left to buy, or with a subject whether that is."""
    contents = current_list(household)
    if contents is None:
        return "There is no shopping list yet."
    name = f"the shopping list, {contents.shopping.name}"
    catalogue = catalogue_for(household.id)
    items = [
        item for item in contents.items if not subject or is_called(subject, item.food, item.name, catalogue)
    ]
    to_buy = [item.amount_and_label for item in items if item.to_buy]
    if len(to_buy) > MOST_NAMED:
        to_buy[MOST_NAMED:] = [f"{len(to_buy) - MOST_NAMED} more"]
    if to_buy:
        return f"Left to buy on {name}: {listed(to_buy)}."
    if subject:
        return f"“{subject}” is {'bought or at home already' if items else f'not on {name}'}."
    return f"Nothing is left to buy on {name}."


def _new_list(scope: Scope) -> GroceryList:
    """The one that the "Shopping list" button would make, so that pressing that later finds these lines."""
    household, today = scope.household, scope.household.today
    if scope.plan and scope.end_date >= today:
        return list_for_plan(household=household, plan_id=scope.plan.id)
    start = max(today, scope.start_date)
    return list_for_dates(household, start, start + REST_OF_A_WEEK)
