"""The import. Slow work comes first, with no lock. One transaction then saves all, and ends the job."""

import pickle
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO

from django.db import transaction

from mealplanner.database import take_turns
from mealplanner.errors import Conflict, Invalid, Refusal
from mealplanner.household_data.importing.checking import CheckedExport, checked
from mealplanner.household_data.importing.export_file import ExportFile
from mealplanner.household_data.importing.saving import NOT_NEW, is_new, save
from mealplanner.households.models import Household
from mealplanner.households.throttle import Throttle
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import enqueue, jobs_of
from mealplanner.sentences import listed
from recipes.importing import uploads
from recipes.importing.found import storable
from recipes.library.computed import compute, title_doubts
from recipes.library.knowledge import catalogue_with
from recipes.library.photos import Prints, develop, keep_prints
from recipes.library.scans import keep_scans, redrawn
from recipes.models import Recipe, Teaching

KIND = "household_import"
RECIPES_A_REPORT = 20
_COUNTED = {
    "members": ("person", "people"),
    "recipes": ("recipe", "recipes"),
    "plans": ("plan", "plans"),
    "lists": ("shopping list", "shopping lists"),
}


def start_import(*, household: Household, file: IO[bytes] | None) -> Job:
    if file is None:
        raise Invalid(file="Choose the zip from “Download everything”, in a part named file.")
    with transaction.atomic():
        take_turns(f"{KIND}:{household.id}")
        if jobs_of(household).filter(kind=KIND, status__in=Job.UNDER_WAY).exists():
            raise Conflict("An export is being imported into this household already.")
        if not is_new(household):
            raise Conflict(NOT_NEW)
        _look_over(file)
        Throttle("imports of a household", str(household.id), most=10, minutes=10).count()
        job = enqueue(KIND, household=household)
        uploads.hold(job, file)
        return job


def _look_over(file: IO[bytes]) -> None:
    try:
        ExportFile(file)
    except Refusal as refusal:
        refusal.fields = {"file": [refusal.message]}
        raise


def run_import(lease: Lease) -> None:
    try:
        _import(lease)
    except Refusal as refusal:
        lease.fail(f"Nothing was imported. {storable(refusal.message[:1000])}")


def _import(lease: Lease) -> None:
    household = Household.objects.get(jobs=lease.job)
    lease.progress("Reading the export")
    upload = uploads.held(lease.job)
    if upload is None:
        raise Refusal("The file was deleted when the import stopped. Send it again.")
    file = ExportFile(upload)
    export = checked(file, household)
    # Pictures wait on disk, since together they may not fit in memory.
    with TemporaryFile() as pictures:
        _read_recipes(lease, export, file, pictures)
        lease.progress("Saving the household", done=len(export.rows["recipes"]))
        pictures.seek(0)
        with lease.fenced():
            save(export, household)
            for recipe in export.rows["recipes"]:
                _keep_pictures(recipe, *pickle.load(pictures))
            _finish(lease, export)


def _read_recipes(lease: Lease, export: CheckedExport, file: ExportFile, pictures: IO[bytes]) -> None:
    recipes = export.rows["recipes"]
    catalogue = catalogue_with([*Teaching.objects.filter(household=None), *export.rows["taught-foods"]])
    for done, recipe in enumerate(recipes):
        if done % RECIPES_A_REPORT == 0:
            lease.progress("Checking recipes", done=done, total=len(recipes))
        if recipe.absent:
            recipe.absent = sorted(title_doubts(recipe).intersection(recipe.absent))
        compute(recipe, catalogue)
        old_id = export.old_recipe_ids[recipe.id]
        pickle.dump((_prints(file.photo(old_id)), redrawn(file.scans(old_id))), pictures)


def _prints(photo: bytes | None) -> Prints | None:
    # A damaged picture is no reason to lose the household.
    with suppress(Invalid):
        return develop(photo) if photo else None
    return None


def _keep_pictures(recipe: Recipe, prints: Prints | None, scans: list[bytes]) -> None:
    if prints:
        keep_prints(recipe, prints)
    keep_scans(recipe, scans)


def _finish(lease: Lease, export: CheckedExport) -> None:
    counts = {
        "members": len(export.rows["members"]),
        "recipes": sum(not recipe.archived for recipe in export.rows["recipes"]),
        "plans": sum(not plan.by_hand for plan in export.rows["plans"]),
        "lists": len(export.rows["shopping-lists"]),
    }
    brought = [f"{count:,} {_COUNTED[name][count > 1]}" for name, count in counts.items() if count]
    missing = [storable(title) for title in export.missing_recipes]
    lease.finish(f"Imported {listed(brought)}.", counts | {"missing_recipes": missing})
