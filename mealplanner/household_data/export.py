"""All of a household's data as one zip: JSON that a person can read, and photos."""

import json
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from django.db import transaction
from django.db.models import F, QuerySet
from pydantic_core import to_jsonable_python

from mealplanner import __version__
from mealplanner.database import read_one_snapshot
from mealplanner.household_data.contents import PARTS, SHARED_RECIPES, SHARED_TEACHINGS, ExportedRows
from mealplanner.households.models import Household
from mealplanner.households.throttle import Throttle
from plans.models import Slot
from recipes.importing.export import write_recipes
from recipes.models import Recipe, Teaching

README = """Everything that Mealplanner holds about your household, apart from passwords and tokens.

recipes/   Your own recipes as schema.org JSON, each with its photo.
data/      One JSON file for each kind of thing. A field that ends in _id names a row of another
           file. Those named shared- hold what you use of the server's library. Times are in UTC.
pictures/  Pictures of meals that a search found, and of shared recipes.

To move, import this zip into a new household: Settings, Import a household.
"""


def export_household(*, household: Household, file: IO[bytes]) -> None:
    Throttle("exports", str(household.id), most=10, minutes=10).count()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, transaction.atomic():
        # So that no file names a row that another lacks.
        read_one_snapshot()
        archive.writestr("README.txt", README)
        write_recipes(archive, household.recipes.all(), household=household, under="recipes/")
        archive.writestr("data/version.json", _json([{"version": __version__}]))
        for part in PARTS:
            _add(archive, part, part.rows_of(household.id))
        _add(archive, SHARED_RECIPES, _shared_recipes(household))
        _add(archive, SHARED_TEACHINGS, Teaching.objects.filter(household=None))


def _shared_recipes(household: Household) -> QuerySet[Recipe]:
    """Those that its rows name. Another server has other ids for them, or lacks them."""
    ids = set(chain(*Slot.objects.filter(household=household).values_list("passed_over", flat=True)))
    for part in PARTS:
        for field in filter(_is_recipe, part.model._meta.concrete_fields):
            ids.update(part.rows_of(household.id).values_list(field.attname, flat=True))
    return Recipe.objects.filter(household=None, id__in=ids - {None})


def _add(archive: zipfile.ZipFile, part: ExportedRows, rows: QuerySet[Any]) -> None:
    if part.picture:
        _add_pictures(archive, part, rows)
    _add_rows(archive, part, rows)


def _add_pictures(archive: zipfile.ZipFile, part: ExportedRows, rows: QuerySet[Any]) -> None:
    for row_id, picture in rows.values_list("pk", part.picture).iterator(chunk_size=20):
        if picture:
            archive.writestr(f"pictures/{part.name}-{row_id}.jpg", bytes(picture), zipfile.ZIP_STORED)


def _add_rows(archive: zipfile.ZipFile, part: ExportedRows, rows: QuerySet[Any]) -> None:
    with archive.open(f"data/{part.name}.json", "w") as member:
        member.write(b"[")
        for number, row in enumerate(_values(part, rows.order_by("pk"))):
            member.write((",\n" if number else "\n").encode() + _json(row))
        member.write(b"\n]\n")


def _values(part: ExportedRows, rows: QuerySet[Any]) -> Iterator[dict[str, Any]]:
    left_out = {*part.without.split(), part.picture}
    fields = [field for field in part.model._meta.concrete_fields if field.name not in left_out]
    titles = {f"{field.name}_title": F(f"{field.name}__title") for field in fields if _is_recipe(field)}
    return rows.values(*(field.attname for field in fields), **titles).iterator(chunk_size=200)


def _is_recipe(field: Any) -> bool:
    return field.related_model is Recipe


def _json(value: Any) -> bytes:
    return json.dumps(value, default=to_jsonable_python, ensure_ascii=False, indent=2).encode()
