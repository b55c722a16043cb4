"""Changes that reach the whole plan: new rules and tastes, and planning again."""

from collections.abc import Callable
from dataclasses import asdict, replace

from mealplanner.errors import Conflict
from mealplanner.households import avoids, members
from mealplanner.households.inputs import MemberChange, PreferenceChange
from mealplanner.households.models import Member, Preference
from mealplanner.inputs import parse
from mealplanner.sentences import listed
from mealplanner.vocabulary import label
from plans.editing.checked_swaps import mend_with_swaps
from plans.editing.dishes import admitted, drop_uneaten
from plans.editing.editor import Editor, by_plan
from plans.editing.outcome import Withdrawal
from plans.meals.seating import no_main_warning, without_a_main
from plans.models import Change, Dish, Slot
from plans.routines.themes import read_theme
from recipes.foods import phrase_key
from recipes.inputs import RatingChange
from recipes.library.cards import Card, library_cards
from recipes.library.ratings import rate

# People keep to these for their health, so they are as hard to lift as an allergy.
MEDICAL_DIETS = ("gluten_free", "dairy_free", "no_mammal")

_VERBS = {"avoid": "avoids", "prefer": "likes", "less": "wants less"}
_OPPOSITES = {"prefer": "less", "less": "prefer"}


def add_preference(
    editor: Editor, preference: PreferenceChange, *, member: Member | None = None, medical: bool = False
) -> None:
    """A like is the household's. A dislike may be one member's, and replaces the meals that break it.

    `medical` is for an allergy to a food that is no listed allergen: undo does not lift it.
    """
    household, value = editor.household, preference.value
    avoid = preference.type == Preference.Type.AVOID
    if avoid and member:
        added = _add_rule(editor, member, "avoid", value)
    else:
        member, added = None, members.add_preference(household=household, preference=preference)
    rule = f"{member.name if member else 'your household'} {_VERBS[preference.type]} {value}"
    if avoid and (reading := avoids.read(household, value)).only_diets:
        rule = f"your household’s diet is {listed([label(diet) for diet in reading.diets])}"
    withdrawal = Withdrawal(preference.type, value, member.id if member else None)
    _report(editor, rule, added=added, withdrawal=withdrawal, lasting=medical and avoid)
    _drop_the_opposite(editor, preference)
    editor.reread_household()
    if avoid:
        replace_conflicts(editor)
    elif preference.type == Preference.Type.LESS:
        editor.say(_what_less_means(editor, value))


def add_allergy(editor: Editor, member: Member, allergen: str) -> None:
    """Nothing in a plan or its chat lifts an allergy again, undo included."""
    added = _add_rule(editor, member, "allergens", allergen)
    _report(
        editor, f"{member.name} is allergic to {label(allergen)}", added=added, withdrawal=None, lasting=True
    )
    replace_conflicts(editor)


def add_diet(editor: Editor, member: Member, diet: str, *, medical: bool = False) -> None:
    added = _add_rule(editor, member, "diets", diet)
    lasting = medical or diet in MEDICAL_DIETS
    withdrawal = Withdrawal("diet", diet, member.id)
    _report(
        editor, f"{member.name}’s diet is {label(diet)}", added=added, withdrawal=withdrawal, lasting=lasting
    )
    replace_conflicts(editor)


def replace_conflicts(editor: Editor) -> None:
    """Locked meals too: a lock keeps a meal from the planner's taste, not from the gate."""
    replace_misfits(editor, _free_to_change(editor))


def give_everyone_a_main(editor: Editor, meals: list[Slot]) -> None:
    """A diner who has none shares one of the meal's mains if they may. The others get a new one."""
    table = editor.table
    slots = [slot for slot in meals if without_a_main(slot, table.members)]
    for slot in slots:
        for main in [dish for dish in slot.dishes if dish.is_main and dish.only_for]:
            unfed = [diner.id for diner in without_a_main(slot, table.members)]
            main.only_for = frozenset([*(main.only_for or ()), *admitted(editor, slot, main, unfed)])
    short = [slot for slot in slots if without_a_main(slot, table.members)]
    editor.refill(short, {slot.id: Dish() for slot in short})
    for slot in short:
        if warning := no_main_warning(slot, table.members):
            editor.say(f"No recipe in your library fits {editor.name_of(slot)}. {warning}")


def replace_misfits(editor: Editor, slots: list[Slot]) -> None:
    """Swaps come first. Else a side is kept for those who may still eat it, and a main is replaced."""
    table = editor.table
    for slot in slots:
        for dish in table.misfits(slot):
            mend_with_swaps(editor, slot, dish)
        # One at a time: of two that clash on a plate, only one need go.
        for side in [dish for dish in slot.dishes if not dish.is_main]:
            if not table.admits(slot, side):
                diner_ids = [diner.id for diner in table.diners(slot, side)]
                side.only_for = frozenset(admitted(editor, slot, side, diner_ids))
        drop_uneaten(editor, slot)
    _replace(editor, slots, table.misfits)


def never_again(editor: Editor, slot: Slot) -> None:
    card = editor.card(slot)
    if card is None:
        raise Conflict("This meal has no recipe.")
    never_plan(editor, card)


def never_plan(editor: Editor, card: Card) -> None:
    unwanted_before = editor.table.unwanted
    if card.id not in unwanted_before:
        rate(household=editor.household, recipe_id=card.id, change=RatingChange(never_again=True))
        editor.withdrawals.append(Withdrawal("never_again", recipe_id=card.id))
    editor.say(f"{card.title} will not be planned again.")
    editor.reread_household()
    # A shared recipe takes the household's own copy of it along.
    gone = {card.id} | (editor.table.unwanted - unwanted_before)
    slots = [slot for slot in editor.upcoming() if not slot.locked]
    for each in slots:
        each.dishes = [dish for dish in each.dishes if dish.is_main or dish.recipe_id not in gone]
    _replace(editor, slots, lambda slot: [dish for dish in slot.dishes if dish.recipe_id in gone])


def replan(editor: Editor) -> None:
    """A different good week around the locked meals."""
    for plan, own in by_plan(free_to_replan(editor)).items():
        editor.chooser(plan).fill_again(own)


def free_to_replan(editor: Editor) -> list[Slot]:
    slots = [
        slot for slot in editor.upcoming() if not (slot.locked or holds_a_locked_meals_pot(editor, slot))
    ]
    if not slots:
        raise Conflict("Every meal is locked, skipped or past, so there is nothing to plan again.")
    return slots


def holds_a_locked_meals_pot(editor: Editor, slot: Slot) -> bool:
    return any(each.leftovers_of_id == slot.id for each in editor.loaded if each.locked and each.enabled)


def _free_to_change(editor: Editor) -> list[Slot]:
    """A worker holds the slots of a plan that is being made, and checks them again before it ends."""
    return [slot for slot in editor.upcoming() if not slot.plan.job.under_way]


def _drop_the_opposite(editor: Editor, preference: PreferenceChange) -> None:
    """ "More fish" ends "less fish", and the other way round."""
    for other in editor.household.preferences.filter(type=_OPPOSITES.get(preference.type, "")):
        if phrase_key(other.value) == phrase_key(preference.value):
            other.delete()
            was = {"type": other.type, "value": other.value}
            editor.withdrawals.append(Withdrawal("dropped_preference", was=was))
            editor.say(f"“{other.type.capitalize()} {other.value}” is no longer saved.")


def _what_less_means(editor: Editor, words: str) -> str:
    theme = read_theme(words)
    if not any(map(theme.matches, library_cards(editor.household))):
        return "No recipe in your library is that, so it changes nothing yet."
    having_it = [
        slot for slot in editor.upcoming() if slot.main and theme.matches(editor.table.card(slot.main))
    ]
    kept = f" It is still at {listed([editor.name_of(slot) for slot in having_it])}." if having_it else ""
    return f"New plans will have it less often.{kept}"


def _report(editor: Editor, rule: str, *, added: bool, withdrawal: Withdrawal | None, lasting: bool) -> None:
    """A rule that undo cannot lift is still a change, or "undo" would take back some earlier one."""
    editor.say(f"Saved: {rule}." if added else f"Already saved: {rule}.")
    stays = Withdrawal("lasting", rule)
    if added:
        editor.withdrawals.append(withdrawal if withdrawal and not lasting else stays)
    elif withdrawal and lasting:
        _put_beyond_undo(editor, withdrawal, stays)


def _put_beyond_undo(editor: Editor, rule: Withdrawal, stays: Withdrawal) -> None:
    """A dislike has turned out to be an allergy, so undoing the dislike must not lift it, in any plan."""

    def kept(other: Withdrawal) -> Withdrawal:
        is_same = replace(other, value=other.value.casefold()) == replace(rule, value=rule.value.casefold())
        return stays if is_same else other

    editor.withdrawals[:] = map(kept, editor.withdrawals)
    changes = Change.objects.filter(household=editor.household)
    for change in changes.filter(withdrawals__contains=[{"type": rule.type, "member_id": rule.member_id}]):
        change.withdrawals = [asdict(kept(Withdrawal(**each))) for each in change.withdrawals]
        change.save(update_fields=["withdrawals"])


def _replace(editor: Editor, slots: list[Slot], unwanted_in: Callable[[Slot], list[Dish]]) -> None:
    """The planner chooses one dish a meal at a time, so a meal with two unwanted mains takes two rounds."""
    while replacing := {slot.id: dishes[0] for slot in slots if (dishes := unwanted_in(slot))}:
        slots = [slot for slot in slots if slot.id in replacing]
        for slot in slots:
            # A rule forced this, so the dish is not `passed_over`, from which tastes are learnt.
            if replacing[slot.id] is slot.main:
                slot.swap_count += 1
        editor.refill(slots, replacing)


def _add_rule(editor: Editor, member: Member, field: str, word: str) -> bool:
    member.refresh_from_db()
    rules = getattr(member, field)
    if word.casefold() in map(str.casefold, rules):
        return False
    change = parse(MemberChange, {"id": member.id, field: [*rules, word]})
    members.save_member(household=editor.household, change=change)
    editor.reread_household()
    return True
