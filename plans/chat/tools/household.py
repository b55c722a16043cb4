"""Tools that save something lasting about the household."""

from mealplanner.households.inputs import HouseholdChange, PreferenceChange
from mealplanner.inputs import parse
from mealplanner.llm.shapes import Tool
from plans.chat import avoiding, named_routines, references
from plans.chat.tools.arguments import Allergy, NewDiet, NewRoutine, OldRoutine, OwnRecipes, Taste
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import habits, replanning
from plans.routines import inputs
from recipes.library.cards import library_cards


def _taste(kitchen: Kitchen, asked: Taste) -> None:
    preference = parse(PreferenceChange, {"type": asked.type, "value": asked.value})
    if preference.type == "avoid":
        named = references.members(kitchen.editor, [asked.member]) if asked.member else []
        member = named[0] if len(named) == 1 else None
        avoiding.add_avoid(kitchen.editor, preference.value, member=member, medical=kitchen.medical)
    else:
        replanning.add_preference(kitchen.editor, preference)


def _allergy(kitchen: Kitchen, asked: Allergy) -> None:
    for member in references.members(kitchen.editor, [asked.member]):
        replanning.add_allergy(kitchen.editor, member, asked.allergen)


def _diet(kitchen: Kitchen, asked: NewDiet) -> None:
    for member in references.members(kitchen.editor, [asked.member]):
        replanning.add_diet(kitchen.editor, member, asked.diet, medical=kitchen.medical)


def _routine(kitchen: Kitchen, asked: NewRoutine) -> None:
    editor, theme = kitchen.editor, asked.theme or ""
    titled = (card for card in library_cards(editor.household) if card.title.casefold() == theme.casefold())
    recipe_id = next((card.id for card in titled), None)
    fields = {
        "days": list(dict.fromkeys(asked.days)),
        "meal_type": asked.meal_type or "dinner",
        "recipe_id": recipe_id,
        "theme": "" if recipe_id else theme,
        "skip": bool(asked.skip),
        "note": asked.note if asked.skip else "",
        "away": references.member_ids(editor, asked.away),
    }
    habits.add_routine(editor, parse(inputs.NewRoutine, fields))


def _end_routine(kitchen: Kitchen, asked: OldRoutine) -> None:
    editor = kitchen.editor
    back = references.member_ids(editor, [asked.member] if asked.member else [])
    for routine in named_routines.routines_meant(editor.household, asked, back):
        habits.end_routine(editor, routine, days=asked.days or routine.days, back=back or routine.away)
    editor.say("Meals that are planned already stay as they are.")


def _own_recipes(kitchen: Kitchen, asked: OwnRecipes) -> None:
    habits.set_own_recipes(kitchen.editor, HouseholdChange(own_recipes=asked.own_recipes))


HANDLERS: Handlers = {
    Tool("add_preference", "Saves a lasting like, dislike or “less of”. Not for allergies.", Taste): _taste,
    Tool("add_allergy", "Saves a member's allergy or intolerance.", Allergy): _allergy,
    Tool("add_diet", "Saves a member's lasting diet.", NewDiet): _diet,
    Tool("add_routine", "Saves a weekly habit, with one of theme, skip and away.", NewRoutine): _routine,
    Tool("remove_routine", "Ends a weekly habit, or some days of it.", OldRoutine): _end_routine,
    Tool(
        "set_own_recipes", "Sets how far plans keep to the household's own recipes.", OwnRecipes
    ): _own_recipes,
}
