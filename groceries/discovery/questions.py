"""The three questions, and the other events, as clients receive them."""

from dataclasses import asdict, dataclass
from typing import Any

from django.urls import reverse

from groceries.destinations import directory
from groceries.discovery import basket
from groceries.discovery.search import site_of
from groceries.discovery.visiting import thawed
from groceries.models import Discovery, MealOption
from mealplanner.jobs.models import Event
from recipes.foods import analyse, check, in_sections, load_catalogue
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.library.search.asking import read_search, words_of


@dataclass(frozen=True)
class DiscoveryQuestion:
    event: str
    data: dict[str, Any]


def question(discovery: Discovery) -> DiscoveryQuestion:
    """The one that its step asks."""
    match discovery.step:
        case Discovery.Step.CHOOSE:
            event, data = "meal_options", _meal_options(discovery)
        case Discovery.Step.REVIEW:
            event, data = "ingredient_review", _ingredient_review(discovery)
        case _:
            event, data = "reminders_prompt", _reminders_prompt(discovery)
    return DiscoveryQuestion(event, data | {"problem": discovery.problem})


def retell(events: list[Event]) -> list[Event]:
    """A job's own last events in discovery's words. An end that a retry has overtaken is left out."""
    told = []
    for event in events:
        if event.name == "complete":
            told.append(Event(id=event.id, name="complete", data=event.data["result"]))
        elif event.name not in ("error", "cancelled"):
            told.append(event)
        elif event is events[-1]:
            told.append(Event(id=event.id, name="error", data={"message": event.data["message"]}))
    return told


def meal(discovery: Discovery, option: MealOption) -> dict[str, Any]:
    found, household = thawed(option.found), discovery.household
    steps = [step.instruction for step in found.steps]
    listed = in_sections(found.ingredients)
    # As for a stored recipe, the profile holds built-in knowledge and the gate adds what was taught.
    profile = analyse(
        lines=[line.text for line in listed],
        steps=steps,
        servings=1,
        catalogue=load_catalogue(),
        title=found.title,
        headings=[*(line.section for line in listed), *(step.section for step in found.steps)],
        notes="\n".join(found.notes),
    ).profile
    catalogue = catalogue_for(household.id)
    craved = read_search(words_of(discovery.craving), catalogue).eater
    verdict = check(profile, [*everyone_in(household), craved], catalogue)
    picture = reverse("discovery-picture", args=[discovery.id, option.number])
    return {
        "id": option.number,
        "name": option.name,
        "description": found.description[:300],
        "recipe_url": option.url,
        "source": site_of(option.url),
        "picture_url": picture if option.picture else None,
        "total_time_minutes": found.total_minutes
        or (found.prep_minutes or 0) + (found.cook_minutes or 0)
        or None,
        "fits": verdict.fits,
        "verdict": verdict.status,
        "reasons": [reason.message for reason in verdict.reasons],
    }


def selected_meal(discovery: Discovery) -> dict[str, Any]:
    option = discovery.options.get(number=discovery.chosen or 0)
    return meal(discovery, option) | {"recipe_id": discovery.recipe_id}


def unread(discovery: Discovery) -> list[dict[str, Any]]:
    """Pages that their sites would not show. Any of them can be pasted."""
    return [
        {"id": option.number, "name": option.name, "recipe_url": option.url, "reason": option.refusal}
        for option in discovery.options.filter(found__isnull=True)
    ]


def list_choices(discovery: Discovery) -> dict[str, Any]:
    targets = directory.targets_of(discovery.household)
    return {
        "existing_lists": [target.name for target in targets],
        "lists": [{"id": t.id, "name": t.name, "destination": t.destination_name} for t in targets],
        "destinations": list(discovery.household.destinations.values("id", "name")),
    }


def _meal_options(discovery: Discovery) -> dict[str, Any]:
    options = [
        meal(discovery, option) for option in discovery.options.filter(found__isnull=False).defer("photo")
    ]
    return {
        "options": options,
        "unread": unread(discovery),
        "prompt": "Select a meal:",
        "instruction": f"Enter a number 1-{len(options)} to select a recipe",
    }


def _ingredient_review(discovery: Discovery) -> dict[str, Any]:
    return {
        "meal": selected_meal(discovery),
        "servings": discovery.servings,
        "ingredients": [asdict(each) for each in basket.ingredients(discovery)],
        "prompt": "Review ingredients:",
        "instruction": "Enter 'ok' to approve or 'remove X, Y, Z' to remove items",
    }


def _reminders_prompt(discovery: Discovery) -> dict[str, Any]:
    return list_choices(discovery) | {
        "items": basket.items(discovery),
        "prompt": "Choose a list:",
        "instruction": "Enter list number, new list name, or 'skip'",
    }
