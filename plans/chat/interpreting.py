"""From a message to tool calls: by the model when there is one and it works, else by the reader."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mealplanner.jobs.lease import Lease
from mealplanner.llm.calls import Conversation, ToolCall
from mealplanner.llm.failures import Rejected
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import read_answer
from plans.chat import briefing
from plans.chat.avoiding import explanation
from plans.chat.tools import TOOLS
from plans.editing.outcome import Offer
from plans.language import Call, Interpretation, PlannedMeal, Scene, interpret, read_wishes
from plans.language.answers import offer_taken
from plans.meals.week import Meal, Week
from plans.models import Message, Slot, day_of
from recipes.library.cards import library_cards

INSTRUCTIONS = prompt("chat", beside=__file__)
MOST_CALLS = 50

_MEDICAL = re.compile(
    r"al+erg|intoleran|anaphyla|epi-?pen|co?eliac|alpha.?gal|\b(?:react|hives|rash|swell)", re.IGNORECASE
)


def by_phrases(week: Week, text: str, history: Sequence[Message]) -> Interpretation:
    if history and (call := _offer_taken(week, text, history[-1])):
        return Interpretation((call,), "")
    text = _as_chosen(text, history[-1].choices) if history else text
    library, said = library_cards(week.household), " ".join([*_pending(history), text]).casefold()
    scene = Scene(
        today=week.household.today,
        meals=tuple(
            sorted(
                [*(_planned(week, meal) for meal in week.meals), *_empty_days(week)],
                key=lambda meal: meal.date,
            )
        ),
        members=tuple(member.name for member in week.table.members),
        children=tuple(member.name for member in week.table.members if member.child),
        recipes=tuple(card.title for card in library if card.title.casefold() in said),
    )
    return interpret(text, scene, week.table.catalogue, pending=_pending(history))


def speaks_of_allergy(text: str, history: Sequence[Message]) -> bool:
    return any(map(_MEDICAL.search, [*_pending(history), text]))


def may_state_an_allergy(week: Week, text: str, history: Sequence[Message]) -> bool:
    if speaks_of_allergy(text, history) or explanation(week, text, history):
        return True
    # "Sam can't have nuts" does not say why.
    calls = by_phrases(week, text, history).calls
    return any(states_an_allergy(call, medical="member" in call.arguments) for call in calls)


def by_model(lease: Lease, week: Week, text: str, history: Sequence[Message]) -> Interpretation:
    """One call. Raises ModelFailure, also for an answer that neither calls a tool nor asks anything."""
    today = week.household.today
    facts = {
        "today": f"{today:%A} {today}",
        "members": [member.name for member in week.table.members],
        "meals": [_meal_facts(meal) for meal in week.meals]
        + [{"day": day_of(each.date), "date": str(each.date)} for each in _empty_days(week)],
        "recent": briefing.recent_meals(week.household),
        "history": [{"role": message.role, "content": message.content[:500]} for message in history],
        "message": text,
    } | briefing.open_request(history)
    talk = Conversation(
        lease, purpose="chat", instructions=INSTRUCTIONS, tools=list(TOOLS.values()), facts=facts
    )
    calls, said = talk.next_calls(subject="")
    question = "" if calls else briefing.question_in(said)
    if len(calls) > MOST_CALLS or not (calls or question):
        raise Rejected("It neither called a tool nor asked a question.")
    choices = briefing.choices_in(question, [member.name for member in week.table.members])
    return Interpretation(tuple(map(_checked, calls)), question, choices)


def states_an_allergy(call: Call, *, medical: bool) -> bool:
    """In a `medical` message, a food to avoid or a diet is an allergy that the allergens do not name."""
    rules_out = call.name == "add_diet" or call.arguments.get("type") == "avoid"
    return call.name == "add_allergy" or (medical and rules_out)


def keep_allergies(
    from_model: Interpretation, from_phrases: Interpretation, week: Week, *, medical: bool
) -> Interpretation:
    """An allergy that plain words state is saved as one, for that person, whatever the model says."""
    stated = [call for call in from_phrases.calls if states_an_allergy(call, medical=medical)]
    if not (missed := [call for call in stated if call not in from_model.calls]):
        return from_model
    allergens = {call.arguments["allergen"] for call in missed if call.name == "add_allergy"}

    def is_mistaken(call: Call) -> bool:
        value = call.arguments["value"] if call.name == "add_preference" else ""
        return bool(value and read_wishes(f"no {value}", week.table.catalogue).allergens & allergens)

    return replace(
        from_model, calls=(*missed, *(c for c in from_model.calls if not is_mistaken(c))), question=""
    )


def _pending(history: Sequence[Message]) -> list[str]:
    return briefing.open_request(history).get("request", [])


def _checked(call: ToolCall) -> Call:
    if call.name not in TOOLS:
        raise Rejected("It called a tool that does not exist.")
    arguments = read_answer(TOOLS[call.name].arguments, call.arguments)
    return Call(call.name, arguments.model_dump(mode="json", exclude_none=True, exclude_unset=True))


def _offer_taken(week: Week, text: str, last: Message) -> Call | None:
    offers = [Offer(**offer) for offer in last.offers]
    place = offer_taken(text, [offer.title for offer in offers])
    if place is None or len({offer.slot_id for offer in offers}) > 1:
        return None
    slot = Slot.objects.filter(household=week.household, id=offers[place].slot_id).first()
    if slot is None:
        return None
    when = {"day": slot.day, "meal_type": slot.meal_type, "date": slot.date.isoformat()}
    return Call("swap_meal", when | {"criteria": offers[place].title[:200]})


def _as_chosen(text: str, choices: Sequence[str]) -> str:
    """ "The second one" is that button. The reader cannot know the choices of a tool's question."""
    place = offer_taken(text, choices)
    return text if place is None else choices[place]


def _empty_days(week: Week) -> list[PlannedMeal]:
    """On the calendar, a day with nothing planned can be spoken of as an open dinner."""
    taken = {meal.slot.date for meal in week.meals}
    return (
        [] if week.plan else [PlannedMeal(date, "dinner") for date in week.scope.dates if date not in taken]
    )


def _planned(week: Week, meal: Meal) -> PlannedMeal:
    slot, recipe = meal.slot, meal.recipe
    if slot.leftovers_of_id and slot.enabled:
        # A dish's name means the meal at which it is cooked, and its leftovers follow that.
        return PlannedMeal(slot.date, slot.meal_type, "Leftovers", servings=meal.servings)
    words = []
    if recipe:
        words = [
            recipe.cuisine,
            *recipe.tags,
            *(k for name in recipe.needs for k in week.table.catalogue.kinds(name)),
        ]
    title = recipe.title if recipe else slot.words
    described = frozenset(word.lower() for word in words if word)
    return PlannedMeal(slot.date, slot.meal_type, title, described, slot.enabled, meal.servings)


def _meal_facts(meal: Meal) -> dict[str, Any]:
    slot, recipe = meal.slot, meal.recipe
    facts: dict[str, Any] = {"day": slot.day, "date": slot.date.isoformat(), "meal_type": slot.meal_type}
    if recipe and slot.enabled:
        facts |= {"title": recipe.title, "tags": recipe.tags, "protein": recipe.main_protein}
        facts |= {"leftovers": True} if slot.leftovers_of_id else {}
    elif slot.words:
        facts["title"] = slot.words
    return facts | ({"locked": True} if slot.locked else {}) | ({} if slot.enabled else {"skipped": True})
