"""A chosen recipe's lines, as a person removes, edits and scales them."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

from groceries.discovery.inputs import Review
from groceries.models import Discovery
from groceries.models.discovery import BasketLine
from mealplanner.errors import Refusal
from plans.ingredients.purchases import needed_for
from plans.pantry.free_food import FreeFood
from plans.pantry.reserving import product_of
from plans.pantry.walk import Want
from recipes.foods import Catalogue, in_sections, phrase_key, read_line, scale_line
from recipes.library.knowledge import catalogue_for


class WrongAnswer(Refusal):
    """The question is asked again, with this message."""


@dataclass(frozen=True)
class BasketIngredient:
    id: int
    name: str
    amount: str
    unit: str
    text: str
    foods: tuple[str, ...]
    in_pantry: bool
    keep: bool


def fill(discovery: Discovery, texts: Sequence[str], *, servings: float) -> None:
    """Headings are left out, and tap water starts unticked."""
    catalogue = catalogue_for(discovery.household_id)
    texts = [line.text for line in in_sections(texts)]
    discovery.servings = servings
    discovery.lines = [
        BasketLine(id, text, servings, keep=bool(needed_for(text, catalogue)))
        for id, text in enumerate(texts, 1)
    ]


def ingredients(discovery: Discovery) -> list[BasketIngredient]:
    """Each is scaled from its own words, so scaling twice rounds once."""
    free = FreeFood(discovery.household)
    catalogue = free.catalogue
    shown = []
    for row in discovery.lines:
        line = read_line(row.text, catalogue)
        if row.serves != discovery.servings:
            factor = Fraction(str(discovery.servings)) / Fraction(str(row.serves))
            line = read_line(scale_line(line, factor, None, catalogue), catalogue)
        amount = "-".join(f"{round(float(n), 3):g}" for n in (line.quantity, line.quantity_max) if n)
        shown.append(
            BasketIngredient(
                id=row.id,
                name=line.item or line.text,
                amount=amount,
                unit=line.unit or "",
                text=line.text,
                foods=line.foods,
                in_pantry=_is_there(line.text, free),
                keep=row.keep,
            )
        )
    return shown


def _is_there(text: str, free: FreeFood) -> bool:
    """All that the line asks for, and not reserved for an accepted meal."""
    wants = [
        Want(None, 0, each.food, float(each.part.grams or 0), free.today, product_of(each.name, each.food))
        for each in needed_for(text, free.catalogue)
    ]
    return bool(wants) and all(map(free.cook(wants).is_met, wants))


def items(discovery: Discovery) -> list[dict[str, Any]]:
    return [asdict(each) for each in ingredients(discovery) if each.keep]


def revise(discovery: Discovery, review: Review) -> None:
    """An edit is to the line as it was shown, and is then scaled with the rest."""
    rows = {row.id: row for row in discovery.lines}
    if strays := {*review.remove, *review.restore, *review.edit} - rows.keys():
        raise WrongAnswer(f"There is no ingredient {min(strays)}.")
    for each in ingredients(discovery):
        if review.edit.get(each.id, each.text) != each.text:
            rows[each.id] = replace(rows[each.id], text=review.edit[each.id], serves=discovery.servings)
        keep = (each.keep or each.id in review.restore) and each.id not in review.remove
        rows[each.id] = replace(rows[each.id], keep=keep)
    discovery.lines, discovery.servings = list(rows.values()), review.servings or discovery.servings


def named(words: str, among: Sequence[BasketIngredient], catalogue: Catalogue) -> list[int]:
    """The ids that "salt, oil and 3" means. One name that means nothing spoils the whole answer."""
    ids = []
    for part in filter(None, map(str.strip, re.split(r"[,;]", words))):
        whole = _meant(part, among, catalogue)
        for name in () if whole else filter(None, re.split(r"(?:^|\s)(?:and|&)\s", part)):
            if not (meant := _meant(name.strip(), among, catalogue)):
                raise WrongAnswer(f"No ingredient is called “{name.strip()[:60]}”, so nothing was removed.")
            ids += meant
        ids += whole
    if not ids:
        raise WrongAnswer("Say what to remove, as in “remove salt, oil”.")
    return ids


def _meant(name: str, among: Sequence[BasketIngredient], catalogue: Catalogue) -> list[int]:
    """The closest matches only: "chicken" takes the thighs and leaves the stock."""
    if name.isdecimal():
        return [each.id for each in among if each.id == int(name)]
    key = phrase_key(re.sub(r"(?i)^the\s+", "", name))
    food = catalogue.by_key(key)

    def closeness(each: BasketIngredient) -> int:
        names = [phrase_key(text) for text in (each.name, *each.foods)]
        if key in names or (food and food.name in each.foods):
            return 3
        kinds = {kind for one in each.foods for kind in catalogue.kinds(one)}
        if any(text.endswith(f" {key}") for text in names) or (food and food.name in kinds):
            return 2
        return int(any(f" {key} " in f" {text} " for text in names))

    scores = {each.id: closeness(each) for each in among} if key else {}
    return [id for id, score in scores.items() if score and score == max(scores.values())]
