"""Brings the rows of an export by the first release up to date, as the migrations do for its database."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from fractions import Fraction
from itertools import islice
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string
from pydantic import TypeAdapter

from mealplanner.household_data.importing.export_file import MOST_ROWS, ExportFile, Row, Tables
from mealplanner.households.inputs import MAX_MEMBERS
from mealplanner.inputs import Lines, Names
from mealplanner.vocabulary import SOFT_DIETS, AvoidReading
from recipes.foods import in_sections

_FILES = (
    "household members preferences taught-foods recipes ratings ingredient-sessions pantry plans meals "
    "shopping-lists shopping-items shopping-recipes aisle-order"
)
_DOUBT = re.compile(
    r"“(?P<text>.*)”(?: in the (?P<place>\w+))? is not recognised|The recipe lists no food", re.DOTALL
)
_LINES, _NAMES = TypeAdapter(Lines), TypeAdapter(Names)


def upgraded(export: ExportFile) -> Tables:
    tables: Tables = defaultdict(list, {name: export.rows(name) for name in _FILES.split()})
    for recipe in tables["recipes"]:
        # It did not record edits, so a generated recipe may be the family's own and is kept from curators.
        recipe["edited"] = None
        recipe["listed"] = [asdict(line) for line in in_sections(_LINES.validate_python(recipe.pop("lines")))]
    _quote_unknown_avoids(tables)
    _start_the_stock(tables)
    _tie_edits_to_meals(tables)
    _fill_calendar(tables)
    _make_dishes(tables)
    for item in tables["shopping-items"]:
        _fill_basket(item)
    return tables


def _read(phrase: str) -> AvoidReading:
    reading: AvoidReading = import_string(settings.AVOID_READER)(_NAMES.validate_python([phrase])[0], None)
    return reading


def _quote_unknown_avoids(tables: Tables) -> None:
    """What names nothing known becomes a word to look for, and a member's "halal" becomes their diet."""
    targets: list[str] = []
    preferences: dict[tuple[str, str], Row] = {}
    for preference in tables["preferences"]:
        values: tuple[str, ...] = (preference["value"],)
        if preference["type"] == "avoid":
            reading = _read(preference["value"])
            targets += [diet for diet in reading.diets if diet in SOFT_DIETS]
            values = reading.kept
        preferences |= {
            (preference["type"], value.lower()): preference | {"value": value} for value in values
        }
    tables["preferences"] = [row | {"id": id} for id, row in enumerate(preferences.values(), 1)]
    for member in tables["members"][:MAX_MEMBERS]:
        readings = [_read(phrase) for phrase in _NAMES.validate_python(member["avoid"])]
        member["diets"] += [diet for reading in readings for diet in reading.diets] + targets
        member["avoid"] = [avoid for reading in readings if not reading.only_diets for avoid in reading.kept]


def _start_the_stock(tables: Tables) -> None:
    """People took earlier meals' food out by hand, so those meals must not take it again."""
    today = timezone.localdate(timezone=ZoneInfo(tables["household"][0]["time_zone"]))
    tables["stock-start"] = [{"date": today.isoformat()}]
    in_pantry = {item["food"] for item in tables["pantry"] if item["session_id"] is None}
    for item in tables["pantry"]:
        item["share_in_pantry"] = int(item["session_id"] is not None and item["food"] in in_pantry)


def _fill_calendar(tables: Tables) -> None:
    """For each time: a meal before an open slot, that before a skipped one, and then the latest plan's."""
    for plan in tables["plans"]:
        plan["accepted_at"] = None if plan["status"] == "draft" else plan["created_at"]
    slots = [slot for slot in _accepted_slots(tables) if not slot["replaced"]]
    slots.sort(key=lambda slot: (slot["enabled"], slot["recipe_id"] is not None, slot["plan_id"]))
    for holder in {(slot["date"], slot["meal_type"]): slot for slot in slots}.values():
        holder["on_calendar"] = True


def _accepted_slots(tables: Tables) -> list[Row]:
    active = {plan["id"] for plan in tables["plans"] if plan["status"] == "active"}
    return [slot for slot in tables["meals"] if slot["plan_id"] in active]


def _make_dishes(tables: Tables) -> None:
    eaters = list(_eaters(tables))
    for slot in tables["meals"]:
        dish = {
            "id": slot["id"],
            "slot_id": slot["id"],
            "recipe_id": slot.pop("recipe_id"),
            "recipe_title": slot.pop("recipe_title"),
            "source": slot.pop("source") or "library",
            "cooked_at_id": slot.pop("leftovers_of_id"),
        }
        doubts = list(_doubts_in(slot.pop("confirmed_doubts"), eaters))
        if doubts:
            dish["confirmation_id"] = slot["id"]
            tables["confirmations"].append({"id": slot["id"], "plan_id": slot["plan_id"]})
            tables["confirmed-doubts"] += [doubt | {"confirmation_id": slot["id"]} for doubt in doubts]
        if dish["recipe_id"]:
            tables["dishes"].append(dish)
    _number(tables["confirmed-doubts"])


def _doubts_in(sentences: list[str], eaters: list[tuple[str, Row]]) -> Iterator[Row]:
    """A sentence about a name that nobody has any more confirmed nothing, and gives no row."""
    for sentence in dict.fromkeys(sentences):
        for name, eater in eaters:
            doubt = _DOUBT.fullmatch(sentence.removesuffix(f", so it cannot be checked for {name}."))
            if doubt:
                yield eater | {"place": doubt["place"] or "line", "text": doubt["text"] or ""}


def _eaters(tables: Tables) -> Iterator[tuple[str, Row]]:
    for member in tables["members"][:MAX_MEMBERS]:
        rules = {name: member[name] for name in ("allergens", "diets", "avoid")}
        yield member["name"], {"whose": "member", "member_id": member["id"], **rules}
    avoid = [row["value"] for row in tables["preferences"] if row["type"] == "avoid"]
    yield "Your household", {"whose": "household", "avoid": avoid}
    yield "this plan's rules", {"whose": "plan"}


def _tie_edits_to_meals(tables: Tables) -> None:
    """An edit named recipes. Now it applies to whichever of the list's meals have them."""
    now = timezone.now().isoformat()
    for listing in tables["shopping-recipes"]:
        listing |= {"added_at": now, "besides": now}
    # One more than an export may have, so that too many are refused and not cut.
    tables["shopping-edits"] = list(islice(_edits(tables), MOST_ROWS + 1))
    _number(tables["shopping-edits"])


def _edits(tables: Tables) -> Iterator[Row]:
    lists = {shopping["id"]: shopping for shopping in tables["shopping-lists"]}
    titles = {row["id"]: row["title"] for row in tables["recipes"]}
    titles |= {row["recipe_id"]: row["recipe_title"] for row in tables["meals"] + tables["shopping-recipes"]}
    singles = {(row["grocery_list_id"], row["recipe_id"]) for row in tables["shopping-recipes"]}
    for item in tables["shopping-items"]:
        shopping, dismissed = lists[item["grocery_list_id"]], item.pop("dismissed")
        item["needs"] = [need | {"dismissed": need["recipe_id"] in dismissed} for need in item["needs"]]
        for recipe_id in (id for id in dismissed if id in titles):
            edit = {"item_id": item["id"], "recipe_id": recipe_id, "recipe_title": titles[recipe_id]}
            moments = [slot["assigned_at"] for slot in _followed(shopping, tables) if slot["assigned_at"]]
            as_a_single = [None] if (shopping["id"], recipe_id) in singles else []
            yield from (edit | {"assigned_at": moment} for moment in moments + as_a_single)


def _followed(shopping: Row, tables: Tables) -> list[Row]:
    if shopping["start_date"] is None:
        return [slot for slot in tables["meals"] if slot["plan_id"] == shopping["plan_id"]]
    first, last = shopping["start_date"], shopping["end_date"]
    return [slot for slot in _accepted_slots(tables) if first <= slot["date"] <= last]


def _fill_basket(item: Row) -> None:
    """Says of a tick how much of it is not waiting to be put away."""
    del item["in_pantry"]
    pantry_grams = item.pop("pantry_grams")
    if not (item["checked"] and item["food"]) or item["aisle"].lower() == "household":
        return
    if item["stocked"]:
        item["put_away"] = item["put_away"] or item["bought"] or [{}]
    if item["put_away"]:
        item["from_home"], item["typed_away"] = item["put_away"], item["put_away"] if item["typed"] else []
    elif item["on_hand"]:
        item["from_home"], item["stocked"] = item["bought"], True
    elif pantry_grams and not item["typed"] and item["have"] is None:
        weighed = [amount for amount in item["bought"] if amount.get("grams")]
        item["from_home"] = [_at_home(amount, float(pantry_grams)) for amount in weighed]


def _at_home(amount: Row, grams: float) -> Row:
    # Not `Fraction(text)`, which would work out any exponent that it was given.
    exact = {name: Fraction(*map(int, amount[name].split("/"))) for name in ("quantity", "grams")}
    share = min(Fraction(1), Fraction(grams).limit_denominator(10**6) / exact["grams"])
    return amount | {name: str(value * share) for name, value in exact.items()}


def _number(rows: list[Row]) -> None:
    for id, row in enumerate(rows, 1):
        row["id"] = id
