"""Tools that save something lasting about the household."""

from mealplanner.households.inputs import PreferenceChange
from mealplanner.inputs import parse
from mealplanner.llm.shapes import Tool
from plans.chat import avoiding, references
from plans.chat.tools.arguments import Allergy, NewDiet, Taste
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import replanning


def _taste(kitchen: Kitchen, asked: Taste) -> None:
    member = references.member(kitchen.editor, asked.member) if asked.member else None
    preference = parse(PreferenceChange, {"type": asked.type, "value": asked.value})
    if preference.type == "avoid":
        avoiding.add_avoid(kitchen.editor, preference.value, member=member, medical=kitchen.medical)
    else:
        replanning.add_preference(kitchen.editor, preference)


def _allergy(kitchen: Kitchen, asked: Allergy) -> None:
    replanning.add_allergy(kitchen.editor, references.member(kitchen.editor, asked.member), asked.allergen)


def _diet(kitchen: Kitchen, asked: NewDiet) -> None:
    member = references.member(kitchen.editor, asked.member)
    replanning.add_diet(kitchen.editor, member, asked.diet, medical=kitchen.medical)


HANDLERS: Handlers = {
    Tool("add_preference", "Saves a lasting like or dislike. Not for allergies.", Taste): _taste,
    Tool("add_allergy", "Saves a member's allergy or intolerance.", Allergy): _allergy,
    Tool("add_diet", "Saves a member's lasting diet.", NewDiet): _diet,
}
