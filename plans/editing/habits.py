"""Saving what shapes later plans, so that undo can take it back: routines, ratings, whose recipes to use."""

from collections.abc import Collection

from django.template.defaultfilters import pluralize

from mealplanner.households import members
from mealplanner.households.inputs import HouseholdChange
from mealplanner.inputs import parse
from mealplanner.sentences import listed
from mealplanner.vocabulary import OWN_RECIPES
from plans.editing import attendance, meals
from plans.editing.editor import Editor
from plans.editing.outcome import Withdrawal
from plans.models import Routine, Slot, day_of
from plans.routines import keeping
from plans.routines.days import days_in_words
from plans.routines.describing import in_words
from plans.routines.inputs import NewRoutine, RoutineChange
from plans.routines.wishes import noted_theme
from recipes.inputs import RatingChange
from recipes.library.cards import Card
from recipes.library.ratings import rate, rating_of
from recipes.models import Recipe, owned_by


def add_routine(editor: Editor, asked: NewRoutine) -> None:
    """It shapes every new plan, and at once the meals in view that are still to come."""
    routine = _save_routine(editor, asked)
    editor.reread_household()
    for slot in _meals_of(editor, routine):
        if routine.away:
            attendance.set_eaters(editor, slot, attendance.present_at(editor, slot) - set(routine.away))
        elif slot.locked:
            editor.say(f"{editor.name_of(slot)} is locked, so it stays.")
        elif routine.skip:
            meals.skip_meal(slot, reason=f"your {slot.day.capitalize()} routine")
            slot.note = slot.note or routine.note
        else:
            _serve_as_wished(editor, slot)


def end_routine(editor: Editor, routine: Routine, *, days: Collection[str], back: Collection[int]) -> None:
    """On those days only. Of an absence, only for those who are `back`."""
    household, was = editor.household, keeping.fields_of(routine)
    ending = [day for day in routine.days if day in days]
    other_days = [day for day in routine.days if day not in days]
    still_away = [member_id for member_id in routine.away if member_id not in back]
    remainders: list[dict[str, object]] = [{"days": other_days}] if other_days else []
    remainders += [{"days": ending, "away": still_away}] if still_away else []
    left = None
    if remainders:
        # It keeps its place, since the newer of two routines wins.
        left = keeping.change_routine(
            household=household, routine_id=routine.id, change=parse(RoutineChange, remainders[0])
        )
        names = [member.name for member in editor.table.members if member.id in back]
        whose = f" for {listed(names)}" if still_away else ""
        editor.say(
            f"The routine has ended{whose} {days_in_words(ending)}. Still a routine: {in_words(left)}."
        )
    else:
        editor.say(f"Ended the routine: {in_words(routine)}.")
        keeping.remove_routine(household=household, routine_id=routine.id)
    states = {"before": was, "after": left and keeping.fields_of(left)}
    editor.withdrawals.append(Withdrawal("ended_routine", row_id=routine.id, was=states))
    for remainder in remainders[1:]:
        _save_routine(editor, parse(NewRoutine, was | remainder))
    editor.reread_household()


def give_stars(editor: Editor, card: Card, stars: int) -> None:
    before = rating_of(editor.household, Recipe(id=card.id)).stars
    rating = f"{card.title} has {stars} star{pluralize(stars)}"
    if before == stars:
        editor.say(f"Already saved: {rating}.")
        return
    rate(household=editor.household, recipe_id=card.id, change=RatingChange(stars=stars))
    editor.withdrawals.append(Withdrawal("stars", str(stars), recipe_id=card.id, was={"stars": before}))
    editor.say(f"Saved: {rating}.")
    editor.reread_household()


def set_own_recipes(editor: Editor, change: HouseholdChange) -> None:
    household = editor.household
    household.refresh_from_db(fields=["own_recipes"])
    before = household.own_recipes
    members.change_household(household=household, change=change)
    saved = "Already saved" if before == change.own_recipes else "Saved"
    editor.say(f"{saved}. Recipes to plan from: {OWN_RECIPES[change.own_recipes].lower()}.")
    if before != change.own_recipes:
        editor.withdrawals.append(Withdrawal("own_recipes", was={"own_recipes": before}))
    editor.reread_household()
    if change.own_recipes == "only":
        count = Recipe.objects.library_of(household).filter(owned_by(household)).count()
        advice = (
            "Planned meals stay until you plan again." if count else "Add or import some before you plan."
        )
        editor.say(f"You have {count or 'no'} recipe{pluralize(count)} of your own. {advice}")


def _save_routine(editor: Editor, asked: NewRoutine) -> Routine:
    known = {routine.id for routine in keeping.routines_of(editor.household)}
    routine = keeping.add_routine(household=editor.household, asked=asked)
    editor.say(f"{'Already saved' if routine.id in known else 'Saved'} as a routine: {in_words(routine)}.")
    if routine.id not in known:
        editor.withdrawals.append(Withdrawal("routine", in_words(routine), row_id=routine.id))
    return routine


def _meals_of(editor: Editor, routine: Routine) -> list[Slot]:
    """Those in view that are on. For a dish, an empty day of the calendar gets one."""
    today = editor.household.today
    for date in editor.scope.dates if not editor.scope.plan and (routine.theme or routine.recipe_id) else ():
        if date >= today and day_of(date) in routine.days:
            editor.slot_at(date, routine.meal_type)
    slots = [
        slot for slot in editor.slots if slot.day in routine.days and slot.meal_type == routine.meal_type
    ]
    return [slot for slot in slots if slot.is_on and not slot.is_over(today)]


def _serve_as_wished(editor: Editor, slot: Slot) -> None:
    table, chooser, name = editor.table, editor.chooser(slot.plan), editor.name_of(slot)
    wish, current = chooser.facts.wishes.at(slot), editor.card(slot)
    assert wish
    suited = [card for card in chooser.library if wish.recipe_id or slot.meal_type in card.meal_types]
    if slot.words or noted_theme(table, slot):
        editor.say(f"{name} stays as you asked: {slot.words or wish.words}.")
    elif current and wish.matches(current):
        editor.say(f"{name} is {current.title} already.")
    elif table.allowed([slot], [card for card in suited if wish.matches(card)])[slot.id]:
        editor.refill([slot])
    else:
        editor.say(f"{name} stays as it is: no recipe in your library is that and fits everyone. Add one.")
