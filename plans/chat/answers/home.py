"""What is on the shopping list and in the pantry, and what the chat can do."""

from pathlib import Path

from django.conf import settings
from django.utils.module_loading import import_string

from mealplanner.sentences import listed
from mealplanner.web.components import quarters
from plans.chat.answers.asked import Asked
from plans.editing.using_up import in_words
from plans.pantry.names import likeness
from plans.pantry.shelves import Row, Shelves

MOST_NAMED = 30
HELP = Path(__file__).with_name("help.txt").read_text(encoding="utf-8").splitlines()


def shopping_list(asked: Asked) -> list[str]:
    return [import_string(settings.LIST_READER)(asked.editor.household, asked.subject)]


def pantry(asked: Asked) -> list[str]:
    household, subject, catalogue = asked.editor.household, asked.subject, asked.editor.table.catalogue
    shelves = Shelves(household)

    def named(rows: list[Row]) -> list[str]:
        meant = [
            row for row in rows if not subject or likeness(subject, row.item.food, row.item.text, catalogue)
        ]
        return [_with_its_meals(row) if subject else in_words(row.item) for row in meant]

    portions = [
        f"{quarters(each.servings)} servings of {each.recipe.title}"
        for each in household.frozen_portions.filter(servings__gt=0).select_related("recipe")
        if not subject or likeness(subject, "", each.recipe.title, catalogue)
    ]
    groups = {
        "The pantry has": named([*shelves.to_use_up, *shelves.lasting]),
        "The freezer has": portions,
        "Out of date:": named(shelves.expired),
    }
    lines = [f"{opening} {_some_of(names)}." for opening, names in groups.items() if names]
    return lines or [f"The pantry lists no {subject}." if subject else "The pantry is empty."]


def what_can_be_said(asked: Asked) -> list[str]:
    return HELP


def _with_its_meals(row: Row) -> str:
    days = listed([f"{date:%A}" for date in row.meal_dates])
    return (
        f"{in_words(row.item)}, with {row.reserved.lower()} kept for {days}" if days else in_words(row.item)
    )


def _some_of(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{more} more"] if more > 0 else names)
