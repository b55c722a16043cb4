"""Keeping the pantry, and ingredient sessions: lists of what is on hand at one moment."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction
from django.db.models import QuerySet

from mealplanner.database.rows import save_rows
from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from plans.inputs import NewSession, PantryChange, PantryLines, ShownItems
from plans.models import IngredientSession, PantryItem
from plans.pantry.lot_text import text_for
from plans.pantry.stand_ins import as_kept, in_catalogue_words
from plans.pantry.storage import IN_THE_FREEZER, ONCE_THAWED
from plans.pantry.taking import take_eaten_food
from plans.pantry.use_by import split_use_by
from recipes.foods import Catalogue, Line, find_headings, format_amount, read_line
from recipes.library.knowledge import catalogue_for

MOST_ITEMS = 1000

Identity = tuple[str, dt.date | None, bool]


def pantry_of(household: Household) -> QuerySet[PantryItem]:
    """What is there now that eaten meals have taken their food. Ingredient sessions share its table."""
    take_eaten_food(household)
    return household.pantry.filter(session=None).exclude(gone_on__lte=household.today)


def still_good(items: Iterable[PantryItem], day: dt.date) -> list[PantryItem]:
    return [item for item in items if item.use_by is None or item.use_by >= day]


def add_to_pantry(*, household: Household, typed: PantryLines) -> list[PantryItem]:
    items = read_items(household, typed.lines, field="lines")
    for item in items:
        item.use_by, item.staple = item.use_by or typed.use_by, typed.staple
    return stock_up(household=household, items=items)


@transaction.atomic
def stock_up(*, household: Household, items: Sequence[PantryItem], bought: bool = False) -> list[PantryItem]:
    """A food that is there already with the same use-by date is topped up, not listed twice.

    A typed amount says how much there is of a lot that had none. What was `bought` stands beside that lot.
    """
    household.lock()
    pantry = list(pantry_of(household).select_for_update())
    present = {_identity(item): item for item in pantry if item.grams or item.staple or not bought}
    added: dict[Identity, PantryItem] = {}
    for item in items:
        item.household = household
        if old := present.get(_identity(item)):
            item = _add_shopping(old, item) if bought and old.grams else _top_up(old, item)
        present[_identity(item)] = added[_identity(item)] = item
    if len(pantry) + sum(item.id is None for item in added.values()) > MOST_ITEMS:
        raise Conflict(f"The pantry holds at most {MOST_ITEMS:,} items. Remove some first.")
    save_rows(PantryItem, added.values())
    return list(added.values())


@transaction.atomic
def change_item(*, household: Household, item_id: int, change: PantryChange) -> PantryItem:
    item = one(pantry_of(household).select_for_update(), id=item_id)
    given = change.given()
    if "text" in given:
        read = read_items(household, [given.pop("text")], field="text")
        if len(read) != 1:
            raise Invalid(text="Name one food here, and add others as new lines.")
        if read[0].text != item.text:
            _recount(item, read[0])
        if read[0].use_by:
            given["use_by"] = read[0].use_by
    changes_place = given.get("frozen", item.frozen) != item.frozen
    if changes_place and given.get("use_by", item.use_by) == item.use_by:
        given["use_by"] = _date_once_moved(item, household.today)
    for name, value in given.items():
        setattr(item, name, value)
    item.save()
    return item


def remove_item(*, household: Household, item_id: int) -> None:
    one(pantry_of(household), id=item_id).delete()


@transaction.atomic
def clear_expired(*, household: Household, shown: ShownItems) -> int:
    """Only what the person saw, and only if nobody has given it a new date since."""
    household.lock()
    expired = pantry_of(household).filter(id__in=shown.item_ids, use_by__lt=household.today)
    ids = [item.id for item in expired.select_for_update()]
    household.pantry.filter(id__in=ids).delete()
    return len(ids)


@transaction.atomic
def open_session(*, household: Household, asked: NewSession) -> IngredientSession:
    """Typed lines, or with none a snapshot of the pantry."""
    if asked.ingredients is None:
        items = list(pantry_of(household).filter(staple=False))
    else:
        items = read_items(household, asked.ingredients, field="ingredients")
    session = IngredientSession.objects.create(household=household)
    pantry = still_good(pantry_of(household), household.today)
    for item in items:
        item.share_in_pantry = 1 if item.pk else _share_in_pantry(item, pantry)
        item.pk, item.session = None, session
    PantryItem.objects.bulk_create(items)
    return session


def read_items(household: Household, lines: Sequence[str], *, field: str) -> list[PantryItem]:
    catalogue = catalogue_for(household.id)
    items: list[PantryItem] = []
    headings = find_headings(lines)
    for number, line in enumerate(lines, 1):
        if number - 1 in headings:
            continue
        try:
            items += _items(" ".join(line.split()), household.today, catalogue)
        except ValueError as error:
            raise Invalid(**{field: f"Line {number}: {error}"}) from None
    if not items:
        raise Invalid(**{field: "List at least one thing."})
    for item in items:
        item.household = household
    return items


def _items(line: str, today: dt.date, catalogue: Catalogue) -> Iterator[PantryItem]:
    for part in _parts(re.sub(r"^[-*•] +", "", line), today, catalogue):
        text, use_by = split_use_by(part, today)
        read = _read_line(text, catalogue)
        if read.amount_doubt:
            raise ValueError(f"{read.amount_doubt} Write the amount another way.")
        if len(read.portions) > 1:
            for portion in read.portions:
                amount = format_amount(portion.quantity, portion.unit, None) if portion.quantity else ""
                name = f"{amount} {portion.food}".strip()
                yield PantryItem(text=name, food=portion.food, grams=portion.grams, use_by=use_by)
        elif read.portions:
            food, grams = as_kept(read.portions[0].food, text, catalogue), read.portions[0].grams
            yield PantryItem(text=text, food=food, grams=grams if read.quantity else None, use_by=use_by)
        elif text and not read.is_heading:
            yield PantryItem(text=text, use_by=use_by)


def _read_line(text: str, catalogue: Catalogue) -> Line:
    read = read_line(text, catalogue)
    return read if read.portions else read_line(in_catalogue_words(text), catalogue)


def _parts(line: str, today: dt.date, catalogue: Catalogue) -> list[str]:
    """Splits "eggs, milk, 2 leeks", but keeps "spinach, 200 g, use by Friday" together."""
    parts: list[str] = []
    for piece in re.split(r"(?<!\d),|,(?!\d)|;", line):
        rest = split_use_by(piece.strip(), today)[0]
        if parts and (not rest or not _is_a_thing(rest, parts[-1], catalogue)):
            parts[-1] += f",{piece}"
        else:
            parts.append(piece.strip())
    return parts


def _is_a_thing(piece: str, before: str, catalogue: Catalogue) -> bool:
    """Not merely the amount or the state of what came before it."""
    if _read_line(piece, catalogue).foods:
        return True
    return not read_line(f"{piece} {before}", catalogue).recognized and not re.search(r"\d", piece)


def _share_in_pantry(item: PantryItem, pantry: Sequence[PantryItem]) -> float:
    amounts = [each.grams for each in pantry if each.food == item.food]
    if not amounts:
        return 0
    return min(1, sum(filter(None, amounts)) / item.grams) if item.grams and all(amounts) else 1


def _identity(item: PantryItem) -> Identity:
    return item.product or item.food or item.text.casefold(), item.use_by, item.frozen


def _date_once_moved(item: PantryItem, today: dt.date) -> dt.date | None:
    """Into the freezer, or out of it. Neither saves what is out of date."""
    if item.use_by and item.use_by < today:
        return item.use_by
    return today + (ONCE_THAWED if item.frozen else IN_THE_FREEZER)


def _recount(item: PantryItem, seen: PantryItem) -> None:
    """A person has said what is there now, so no meal may put anything back on top of it."""
    if item.id:
        item.taken.update(lot=None)
    item.text, item.food, item.product, item.grams = seen.text, seen.food, seen.product, seen.grams
    item.used_grams, item.first_used, item.gone_on = 0, None, None


def _add_shopping(old: PantryItem, new: PantryItem) -> PantryItem:
    if old.grams and new.grams:
        old.grams += new.grams
        old.text = text_for(old, catalogue_for(old.household_id))
    return old


def _top_up(old: PantryItem, new: PantryItem) -> PantryItem:
    if old.grams and new.grams:
        old.grams += new.grams
        old.text = f"{old.text} + {new.text}" if len(old.text) < 80 else f"{old.grams:.0f} g {old.food}"
    elif not old.grams:
        _recount(old, new)
    old.staple |= new.staple
    return old
