"""Reads an answer, typed or as an object of ids, and moves the discovery to its next step."""

import re
from typing import Any

from groceries.destinations import directory
from groceries.destinations.interface import one_line
from groceries.discovery import basket
from groceries.discovery.basket import WrongAnswer
from groceries.discovery.inputs import Choice, ListChoice, Review
from groceries.models import Discovery
from groceries.models.discovery import ChosenList
from mealplanner.inputs import parse
from recipes.library.knowledge import catalogue_for

Step = Discovery.Step
Given = str | dict[str, Any]

_APPROVAL = re.compile(r"(ok|okay|yes|approve)[.!]?", re.IGNORECASE)
_REMOVAL = re.compile(r"remove\b:?(.*)", re.IGNORECASE)
_SCALING = re.compile(r"(?:serves?|scale to|servings:?) (\d{1,4}(?:\.\d+)?)(?: servings)?", re.IGNORECASE)
_NUMBER = re.compile(r"#?([-+]?\d+)\.?")


def take(discovery: Discovery, given: Given, *, asked: dict[str, Any]) -> None:
    """`asked` is the question as it was put. Raises WrongAnswer or Invalid before it changes anything."""
    given = one_line(given) if isinstance(given, str) else given
    if discovery.step == Step.CHOOSE:
        _choose(discovery, given)
    elif discovery.step == Step.REVIEW:
        _review(discovery, given)
    else:
        _pick_list(discovery, given, asked["lists"])


def _choose(discovery: Discovery, given: Given) -> None:
    read = dict(discovery.options.filter(found__isnull=False).values_list("number", "name"))
    if isinstance(given, str):
        by_name = (number for number, name in read.items() if name.casefold() == given.casefold())
        number = int(typed[1]) if (typed := _NUMBER.fullmatch(given)) else next(by_name, 0)
        if number not in read:
            raise WrongAnswer(f"That is not one of the options. Enter a number from 1 to {len(read)}.")
        choice = Choice(option_id=number)
    else:
        choice = parse(Choice, given)
        if choice.option_id not in discovery.options.values_list("number", flat=True):
            raise WrongAnswer(f"There is no option {choice.option_id}.")
    discovery.chosen, discovery.pasted, discovery.step = choice.option_id, choice.page, Step.EXTRACT


def _review(discovery: Discovery, given: Given) -> None:
    if isinstance(given, dict):
        review = parse(Review, given)
    elif _APPROVAL.fullmatch(given):
        review = Review()
    elif removal := _REMOVAL.fullmatch(given):
        catalogue = catalogue_for(discovery.household_id)
        review = Review(remove=sorted({*basket.named(removal[1], basket.ingredients(discovery), catalogue)}))
    elif scaling := _SCALING.fullmatch(given):
        review = parse(Review, {"servings": scaling[1], "approve": False})
    else:
        raise WrongAnswer("Enter “ok”, “remove” and the names to leave out, or “serves” and a number.")
    basket.revise(discovery, review)
    if review.approve:
        discovery.step = Step.PICK_LIST if any(row.keep for row in discovery.lines) else Step.SEND


def _pick_list(discovery: Discovery, given: Given, shown: list[dict[str, str]]) -> None:
    choice = parse(ListChoice, given if isinstance(given, dict) else _typed_list(given, shown))
    if sum(map(bool, (choice.list_id, choice.new_list, choice.skip))) != 1:
        raise WrongAnswer("Choose one list, name a new one, or skip.")
    if choice.skip:
        discovery.target = None
    elif choice.new_list:
        if choice.destination_id and not discovery.household.destinations.filter(id=choice.destination_id):
            raise WrongAnswer(f"There is no destination {choice.destination_id}.")
        discovery.target = ChosenList(new_list=choice.new_list, destination_id=choice.destination_id)
    else:
        id = f"0:{choice.list_id}" if str(choice.list_id).isdecimal() else str(choice.list_id)
        if not any(target.id == id for target in directory.targets_of(discovery.household)):
            raise WrongAnswer("That list is not there. Choose another, or name a new one.")
        discovery.target = ChosenList(list_id=id)
    discovery.step = Step.SEND


def _typed_list(typed: str, shown: list[dict[str, str]]) -> dict[str, Any]:
    """A number counts in the lists as they were shown, whatever has been added since."""
    if typed.casefold().rstrip(".!") == "skip":
        return {"skip": True}
    if number := _NUMBER.fullmatch(typed):
        if not 1 <= int(number[1]) <= len(shown):
            raise WrongAnswer(f"There is no list {number[1][:10]}. Enter a list's number, a name, or “skip”.")
        return {"list_id": shown[int(number[1]) - 1]["id"]}
    if same := [each for each in shown if each["name"].casefold() == typed.casefold()]:
        return {"list_id": same[0]["id"]}
    # The last answer, sent twice, must not become a list called "ok".
    if not typed or _APPROVAL.fullmatch(typed) or _REMOVAL.fullmatch(typed):
        raise WrongAnswer("The ingredients are settled. Enter a list's number, a name, or “skip”.")
    return {"new_list": typed}
