"""Noting food that is at home, and planning a meal that uses it up."""

import datetime as dt
from collections.abc import Sequence

from mealplanner.sentences import listed
from plans.editing.editor import Editor
from plans.editing.replanning import holds_a_locked_meals_pot
from plans.editing.swaps import criteria_for, serve_instead
from plans.models import PantryItem, Slot
from plans.optimiser import alternatives
from plans.pantry.free_food import named_needs
from plans.pantry.keeping import pantry_of, still_good
from plans.pantry.mentioned import note_in_pantry
from plans.pantry.stand_ins import listed_for
from plans.pantry.storage import keeping_time
from plans.planning.seats import MAIN_MEALS, can_be_a_main
from plans.routines.themes import read_theme
from recipes.library.cards import Card

# For food with no date, "use it up" means within this long, or sooner if it does not keep.
SOON = dt.timedelta(days=3)


def add_to_pantry(editor: Editor, lines: Sequence[str], *, frozen: bool, use_up: bool) -> None:
    noted = note_in_pantry(household=editor.household, lines=lines, frozen=frozen)
    editor.withdrawals += [each.withdrawal for each in noted if each.withdrawal]
    place = "freezer" if frozen else "pantry"
    if added := [in_words(each.item) for each in noted if each.withdrawal]:
        editor.say(f"Now in the {place}: {listed(added)}.")
    if had := [in_words(each.item) for each in noted if not each.withdrawal]:
        editor.say(f"Already in the {place}: {listed(had)}.")
    editor.reread_household()
    spoken_for: set[Slot] = set()
    for each in noted if use_up else ():
        spoken_for.update(_use_up(editor, each.item, spoken_for))


def in_words(item: PantryItem) -> str:
    date = item.use_by
    return f"{item.text} (use by {date.day} {date:%B})" if date else item.text


def _use_up(editor: Editor, item: PantryItem, spoken_for: set[Slot]) -> list[Slot]:
    """Returns the meal that uses it, if any."""
    if not item.food:
        editor.say(f"I don't know “{item.text}” as a food, so I cannot plan a meal for it.")
        return []
    today, last_day, table = editor.household.today, _last_day(editor, item), editor.table
    near = [slot for slot in editor.upcoming() if today <= slot.date <= last_day]
    for slot in near:
        for card in (table.card(dish) for dish in slot.dishes if not dish.is_cooked_already):
            if _uses(card, item):
                editor.say(f"{editor.name_of(slot)}, {card.title}, uses the {item.food} already.")
                return [slot]
    fresh = [lot for lot in still_good(pantry_of(editor.household), today) if _goes_off(editor, lot)]
    for slot in _places(editor, last_day, fresh):
        held = _used_at(editor, slot, fresh)
        if slot not in spoken_for and (best := _best_for(editor, slot, item, held)):
            serve_instead(editor, slot, best, criteria_for(editor, slot, ""))
            editor.say(f"{best.title} uses the {item.food}.")
            if dropped := [lot.food for lot in held if not _uses(best, lot)]:
                editor.say(f"That meal no longer uses your {listed(dropped)}.")
            return [slot]
    editor.say(
        f"No meal here by {last_day:%A} {last_day.day} {last_day:%B} can take a recipe with {item.food}, "
        "so none has changed for it."
    )
    return []


def _last_day(editor: Editor, item: PantryItem) -> dt.date:
    """Food with no date is taken to be good when the meals in view begin."""
    first = max(editor.household.today, editor.scope.start_date)
    if item.use_by and not item.frozen:
        return item.use_by
    keeps = keeping_time(editor.table.catalogue.foods[item.food]) if not item.frozen else None
    return first + min(SOON, keeps or SOON)


def _goes_off(editor: Editor, lot: PantryItem) -> bool:
    food = editor.table.catalogue.foods.get(lot.food)
    return food is not None and keeping_time(food) is not None and not (lot.frozen or lot.staple)


def _used_at(editor: Editor, slot: Slot, lots: Sequence[PantryItem]) -> list[PantryItem]:
    card = editor.card(slot)
    return [lot for lot in lots if card and _uses(card, lot)]


def _places(editor: Editor, last_day: dt.date, fresh: Sequence[PantryItem]) -> list[Slot]:
    """Meals that may change. Open ones come first, and those that other things depend on come last."""
    today = editor.household.today
    if not editor.scope.plan:
        empty = [
            date
            for date in editor.scope.dates
            if today <= date <= last_day and not editor.holder(date, "dinner")
        ]
        for date in empty[:1]:
            editor.slot_at(date, "dinner")
    slots = [
        slot
        for slot in editor.slots
        if today <= slot.date <= last_day and slot.meal_type in MAIN_MEALS and slot.is_on
        if not (slot.locked or slot.cooked or slot.words or holds_a_locked_meals_pot(editor, slot))
    ]

    def rank(slot: Slot) -> tuple[bool, bool, int, bool, dt.date]:
        is_wished = editor.chooser(slot.plan).facts.wishes.at(slot) is not None
        is_tied = is_wished or bool(slot.main and slot.main.is_cooked_already)
        return (
            slot.is_planned,
            is_tied,
            len(_used_at(editor, slot, fresh)),
            slot.meal_type != "dinner",
            slot.date,
        )

    return sorted(slots, key=rank)


def _best_for(editor: Editor, slot: Slot, item: PantryItem, held: Sequence[PantryItem]) -> Card | None:
    """Best is a dish that also uses what the meal was to use, and then one with more than a scrap of it."""
    chooser = editor.chooser(slot.plan)
    mains = [
        c for c in chooser.library if slot.meal_type in c.meal_types and can_be_a_main(c, slot.meal_type)
    ]
    using = [card for card in mains if _uses(card, item)]
    using_all = [card for card in using if held and all(_uses(card, lot) for lot in held)]
    built_on_it = [card for card in using if read_theme(item.food).matches(card)]
    for cards in (using_all, built_on_it, using):
        by_id = {card.id: card for card in cards}
        for choice in alternatives(chooser.problem([slot], cards), slot.id, 1) if cards else ():
            # A swap for someone's rule may have taken that very food out.
            if choice.dish_id and _uses(editor.table.fitted(slot, by_id[choice.dish_id]), item):
                return by_id[choice.dish_id]
    return None


def _uses(card: Card, item: PantryItem) -> bool:
    names = {item.product} if item.product else {item.food, *listed_for(item.food)}
    return not names.isdisjoint(named_needs(card))
