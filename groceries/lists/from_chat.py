"""The shopping list as the chat uses it. The chat is a layer below, so settings name these functions."""

from collections.abc import Iterator, Sequence
from typing import Any

from groceries.inputs import ItemChange
from groceries.lists.current import current_list
from groceries.lists.for_dates import list_for_dates, list_for_plan
from groceries.lists.items import add_lines, change_item, remove_item, want_again
from groceries.lists.making import Contents
from groceries.lists.taking_back import restore_item, state_of
from groceries.merging.typed import typed
from groceries.merging.typed_amounts import split_amount
from groceries.models import GroceryList, Item
from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.sentences import listed
from plans.editing.editor import Editor
from plans.editing.outcome import Withdrawal
from plans.ingredients.purchases import Purchase
from plans.meals.scope import REST_OF_A_WEEK, Scope
from plans.pantry.names import closest, likeness
from recipes.foods import Catalogue
from recipes.library.knowledge import catalogue_for

MOST_NAMED = 30


def add(editor: Editor, lines: Sequence[str], *, ran_out: Sequence[str]) -> None:
    """To the list that Shop opens. A line that was typed before, and is still to buy, is not added again."""
    contents = current_list(editor.household)
    shopping = contents.shopping if contents else _new_list(editor.scope)
    purchases = [purchase for line in lines for purchase in typed(line, editor.table.catalogue)]
    if not purchases:
        raise Invalid(items="Name at least one thing to buy.")
    added, had = [], []
    gone = {purchase.key for line in ran_out for purchase in typed(line, editor.table.catalogue)}
    for purchase in purchases:
        item = shopping.items.filter(key=purchase.key).first() or shopping.new_item(purchase)
        if item.to_buy and any(need.part == purchase.part for need in item.typed):
            had.append(purchase.text)
            continue
        before = state_of(item)
        if item.checked and purchase.key in gone:
            want_again(shopping=shopping, item_id=item.id)
        item, *_ = add_lines(shopping=shopping, lines=[purchase.text])
        added.append(item.typed[-1].text)
        _keep_for_undo(editor, item.id, item.typed[-1].text, before)
    if added:
        editor.say(
            f"Added to {'the' if contents else 'a new'} shopping list, {shopping.name}: {listed(added)}."
        )
    if had:
        editor.say(f"Already on the shopping list: {listed(had)}.")


def tick(editor: Editor, lines: Sequence[str]) -> None:
    ticked = []
    for item in _items_meant(editor, lines, offer="Tick off {}"):
        if not item.to_buy:
            editor.say(f"“{item.label}” is bought or at home already.")
            continue
        before = state_of(item)
        change_item(shopping=item.grocery_list, item_id=item.id, change=ItemChange(checked=True))
        ticked.append(item.amount_and_label)
        _keep_for_undo(editor, item.id, item.amount_and_label, before)
    if ticked:
        editor.say(f"Ticked as bought: {listed(ticked)}.")


def remove(editor: Editor, lines: Sequence[str]) -> None:
    removed = []
    for item in _items_meant(editor, lines, offer="Take {} off the list"):
        before = state_of(item)
        remove_item(shopping=item.grocery_list, item_id=item.id)
        needed = f" (for {listed(item.sources)})" if item.open_needs else ""
        removed.append(item.amount_and_label + needed)
        _keep_for_undo(editor, item.id, item.amount_and_label, before)
    if removed:
        editor.say(f"Off the shopping list: {listed(removed)}.")


def withdraw(household: Household, saved: Withdrawal) -> tuple[bool, str]:
    """Whether the change could be taken back, and a sentence that says so."""
    item = Item.objects.filter(grocery_list__household=household, id=saved.row_id or 0).first()
    if not (item and restore_item(shopping=item.grocery_list, item_id=item.id, **saved.was)):
        return False, f"“{saved.value}” has changed on the shopping list since, so it stays as it is."
    item.refresh_from_db()
    if not item.listed:
        return True, f"Off the shopping list: {saved.value}."
    state = "to buy" if item.to_buy else "as bought" if item.checked else "as at home"
    return True, f"The shopping list has {item.amount_and_label} {state}, as before."


def in_words(household: Household, subject: str) -> str:
    """What is left to buy, or with a subject whether that is."""
    contents = current_list(household)
    if contents is None:
        return "There is no shopping list yet."
    name = f"the shopping list, {contents.shopping.name}"
    catalogue = catalogue_for(household.id)
    items = [
        item for item in contents.items if not subject or likeness(subject, item.food, item.name, catalogue)
    ]
    to_buy = [item.amount_and_label for item in items if item.to_buy]
    if len(to_buy) > MOST_NAMED:
        to_buy[MOST_NAMED:] = [f"{len(to_buy) - MOST_NAMED} more"]
    if to_buy:
        return f"Left to buy on {name}: {listed(to_buy)}."
    if subject:
        return f"“{subject}” is {'bought or at home already' if items else f'not on {name}'}."
    return f"Nothing is left to buy on {name}."


def _items_meant(editor: Editor, lines: Sequence[str], *, offer: str) -> Iterator[Item]:
    """Each as it is when its turn comes. Of a line that fits no one item, it says why."""
    contents, catalogue = current_list(editor.household), editor.table.catalogue
    if contents is None:
        raise Conflict("There is no shopping list yet.")
    meant: set[int] = set()
    for purchase in (purchase for line in lines for purchase in typed(line, catalogue)):
        items, is_sure = _items_like(purchase, contents, catalogue)
        if not items:
            editor.say(f"“{purchase.text}” is not on the shopping list, {contents.shopping.name}.")
        elif items[1:] or not is_sure:
            question = "Which do you mean?" if items[1:] else "Do you mean that?"
            editor.say(f"The list has {listed([item.label for item in items])}. {question}")
            editor.outcome.choices += tuple(offer.format(item.label) for item in items)
        elif _is_another_amount(purchase, items[0]):
            editor.say(f"The list has {items[0].amount_and_label}. To change an amount, open Shop.")
            editor.outcome.choices += (offer.format(items[0].label),)
        elif items[0].id not in meant:
            meant.add(items[0].id)
            yield contents.shopping.items.get(id=items[0].id)


def _items_like(purchase: Purchase, contents: Contents, catalogue: Catalogue) -> tuple[list[Item], bool]:
    """With whether they are alike enough to act on. Of several, those that are still to buy."""
    if same := [item for item in contents.items if item.key == purchase.key]:
        return same, True
    words = split_amount(purchase.text).words
    items, is_sure = closest(
        {item: likeness(words, item.food, item.name, catalogue) for item in contents.items}
    )
    return [item for item in items if item.to_buy] or items, is_sure


def _is_another_amount(purchase: Purchase, item: Item) -> bool:
    part = purchase.part
    return bool(part.quantity and item.quantity) and (part.quantity, part.unit) not in (
        (each.quantity, each.unit) for each in item.total
    )


def _keep_for_undo(editor: Editor, item_id: int, words: str, before: dict[str, Any]) -> None:
    was = {"before": before, "after": state_of(Item.objects.get(id=item_id))}
    editor.withdrawals.append(Withdrawal("shopping", words, row_id=item_id, was=was))


def _new_list(scope: Scope) -> GroceryList:
    """The one that the "Shopping list" button would make, so that pressing that later finds these lines."""
    household, today = scope.household, scope.household.today
    if scope.plan and scope.end_date >= today:
        return list_for_plan(household=household, plan_id=scope.plan.id)
    start = max(today, scope.start_date)
    return list_for_dates(household, start, start + REST_OF_A_WEEK)
