"""Takes back what a change saved beside its meals. Each function says what it did, and whether it could."""

from collections.abc import Callable

from django.conf import settings
from django.utils.module_loading import import_string

from mealplanner.errors import Invalid
from mealplanner.households import members
from mealplanner.households.inputs import HouseholdChange, MemberChange, PreferenceChange
from mealplanner.inputs import parse
from mealplanner.vocabulary import OWN_RECIPES, label
from plans.editing.editor import Editor
from plans.editing.outcome import Withdrawal
from plans.pantry.gone import bring_back
from plans.pantry.mentioned import put_back
from plans.routines.describing import in_words
from plans.routines.inputs import NewRoutine
from plans.routines.keeping import fields_of, remove_routine, restore_routine, routines_of
from recipes.inputs import RatingChange
from recipes.library.ratings import rate, rating_of
from recipes.models import Recipe


def withdraw(editor: Editor, withdrawal: Withdrawal) -> bool:
    """False when it stays."""
    return _BY_TYPE[withdrawal.type](editor, withdrawal)


def kept_if_a_rule(editor: Editor, withdrawal: Withdrawal) -> Withdrawal:
    names = {member.id: member.name for member in editor.table.members}
    who = names.get(withdrawal.member_id or 0, "your household")
    if withdrawal.type == "avoid":
        return Withdrawal("lasting", f"{who} avoids {withdrawal.value}")
    if withdrawal.type == "diet":
        return Withdrawal("lasting", f"{who}’s diet is {label(withdrawal.value)}")
    if withdrawal.type == "never_again":
        return Withdrawal("lasting", "“never again”", recipe_id=withdrawal.recipe_id)
    return withdrawal


def _lasting(editor: Editor, saved: Withdrawal) -> bool:
    page = "recipe’s" if saved.recipe_id else "Household"
    editor.say(f"Still saved: {saved.value}. Only the {page} page can change that.")
    return False


def _diet(editor: Editor, saved: Withdrawal) -> bool:
    for member in editor.household.members.filter(id=saved.member_id or 0):
        rest = {"id": member.id, "diets": [diet for diet in member.diets if diet != saved.value]}
        members.save_member(household=editor.household, change=parse(MemberChange, rest))
        editor.say(f"{member.name}’s diet is no longer {label(saved.value)}.")
    return True


def _preference(editor: Editor, saved: Withdrawal) -> bool:
    members.withdraw_preference(
        household=editor.household, type=saved.type, value=saved.value, member_id=saved.member_id
    )
    editor.say(f"“{saved.type.capitalize()} {saved.value}” is no longer saved.")
    return True


def _dropped_preference(editor: Editor, saved: Withdrawal) -> bool:
    preference = parse(PreferenceChange, saved.was)
    members.add_preference(household=editor.household, preference=preference)
    editor.say(f"“{preference.type.capitalize()} {preference.value}” is saved again.")
    return True


def _own_recipes(editor: Editor, saved: Withdrawal) -> bool:
    change = parse(HouseholdChange, saved.was)
    members.change_household(household=editor.household, change=change)
    editor.say(f"Recipes to plan from: {OWN_RECIPES[change.own_recipes].lower()}.")
    return True


def _never_again(editor: Editor, saved: Withdrawal) -> bool:
    for recipe in Recipe.objects.filter(id=saved.recipe_id or 0).only("title"):
        rate(household=editor.household, recipe_id=recipe.id, change=RatingChange(never_again=False))
        editor.say(f"{recipe.title} may be planned again.")
    return True


def _stars(editor: Editor, saved: Withdrawal) -> bool:
    for recipe in Recipe.objects.filter(id=saved.recipe_id or 0).only("title"):
        if str(rating_of(editor.household, recipe).stars) != saved.value:
            editor.say(f"{recipe.title} has been rated again since, so its rating stays.")
            return False
        rate(household=editor.household, recipe_id=recipe.id, change=parse(RatingChange, saved.was))
        editor.say(f"{recipe.title} has {'its earlier rating' if saved.was['stars'] else 'no rating'} now.")
    return True


def _routine(editor: Editor, saved: Withdrawal) -> bool:
    for routine in routines_of(editor.household).filter(id=saved.row_id or 0):
        remove_routine(household=editor.household, routine_id=routine.id)
    editor.say(f"The routine is removed. It was {saved.value}.")
    return True


def _ended_routine(editor: Editor, saved: Withdrawal) -> bool:
    household = editor.household
    now = routines_of(household).filter(id=saved.row_id or 0).first()
    if (now and fields_of(now)) != saved.was["after"]:
        editor.say("The routine has been changed since, so it stays as it is.")
        return False
    try:
        asked = parse(NewRoutine, saved.was["before"])
        routine = restore_routine(household=household, routine_id=saved.row_id or 0, asked=asked)
    except Invalid:
        editor.say("The routine cannot come back, since its recipe or member has been removed.")
        return False
    editor.say(f"The routine is back: {in_words(routine)}.")
    return True


def _removed_lot(editor: Editor, saved: Withdrawal) -> bool:
    bring_back(editor.household, saved)
    editor.say(f"The pantry has {saved.value} again.")
    return True


def _pantry(editor: Editor, saved: Withdrawal) -> bool:
    if not put_back(editor.household, saved):
        editor.say(f"“{saved.value}” has changed in the pantry since, so it stays as it is.")
        return False
    editor.say(
        f"The pantry has {saved.was['text']} again." if saved.was else f"Out of the pantry: {saved.value}."
    )
    return True


def _shopping(editor: Editor, saved: Withdrawal) -> bool:
    was_taken_back, sentence = import_string(settings.LIST_WITHDRAWER)(editor.household, saved)
    editor.say(sentence)
    return bool(was_taken_back)


_BY_TYPE: dict[str, Callable[[Editor, Withdrawal], bool]] = {
    "lasting": _lasting,
    "diet": _diet,
    "avoid": _preference,
    "prefer": _preference,
    "less": _preference,
    "dropped_preference": _dropped_preference,
    "own_recipes": _own_recipes,
    "never_again": _never_again,
    "stars": _stars,
    "routine": _routine,
    "ended_routine": _ended_routine,
    "pantry": _pantry,
    "removed_lot": _removed_lot,
    "shopping": _shopping,
}
