"""The import job. Recipes commit in batches with their outcomes, so a takeover goes on from the last one."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import islice
from typing import Any

from mealplanner.errors import Refusal
from mealplanner.households.models import Household
from mealplanner.jobs import states
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import enqueue_unless_queued
from recipes.importing import link, uploads
from recipes.importing.formats.apps.mealplanner import HOUSEHOLD_ADVICE
from recipes.importing.formats.detection import entries_in, is_household_export
from recipes.importing.formats.entry import Failure, FileEntry
from recipes.importing.found import Found, Unreadable, storable
from recipes.importing.linked_photos import want_photos
from recipes.importing.paper.job_step import recipes_on_paper
from recipes.importing.report import doubts_in
from recipes.importing.saving import keep_found
from recipes.importing.web.user_agent import user_agent_for
from recipes.library.knowledge import catalogue_for
from recipes.models import ImportOutcome, Recipe

BATCH = 25
# A photo is large and slow to encode, and a cancel waits for the batch in hand.
PHOTOS_A_BATCH = 3


def run_import(lease: Lease) -> None:
    try:
        entries, total = _entries(lease)
        done = ImportOutcome.objects.filter(job=lease.job).count()
        if total != 1:
            lease.progress("Importing recipes", done=done, total=total)
        for batch in _batches(islice(entries, done, None)):
            with lease.fenced():
                _keep(lease, batch, first=done)
                done += len(batch)
                lease.progress("Importing recipes", done=done, total=total)
                if done == total:
                    # With the last batch, whose commit starts other jobs that would hold up the answer.
                    _end(lease)
                    return
    except Refusal as refusal:
        _end(lease, stopped_by=Failure(lease.job.payload["name"], refusal.message))
    else:
        _end(lease)


def _entries(lease: Lease) -> tuple[Iterable[FileEntry], int]:
    source, url, name = (lease.job.payload[key] for key in ("source", "url", "name"))
    lease.progress(f"Reading the {'page' if source in ('url', 'html') else source}")
    if source == "url":
        return [FileEntry.of(link.recipe_at(lease, url))], 1
    file = uploads.held(lease.job)
    if file is None:
        raise Unreadable("What you sent was deleted when the import stopped. Send it again to finish.")
    if source == "pages":
        recipes = recipes_on_paper(lease, file)
        return map(FileEntry.of, recipes), len(recipes)
    if source == "file":
        # Counting opens every archive, so one that is past a limit is refused before anything is kept.
        total = sum(1 for _ in entries_in(file, name))
        return entries_in(file, name), total
    words = file.read().decode()
    if source == "html":
        return [FileEntry.of(link.recipe_at(lease, url, html=words))], 1
    pasted = link.recipes_in_text(lease, words)
    return pasted, len(pasted)


def _batches(entries: Iterable[FileEntry]) -> Iterator[list[Found | Failure]]:
    batch: list[Found | Failure] = []
    for entry in entries:
        batch.append(entry.open())
        photos = sum(bool(found.photo) + len(found.scans) for found in batch if isinstance(found, Found))
        if len(batch) == BATCH or photos >= PHOTOS_A_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _keep(lease: Lease, batch: list[Found | Failure], *, first: int) -> None:
    household = Household.objects.get(jobs=lease.job)
    catalogue, url = catalogue_for(household.id), lease.job.payload["url"]
    outcomes = [ImportOutcome(job=lease.job, position=first + place) for place in range(len(batch))]
    with lease.fenced():
        for outcome, found in zip(outcomes, batch, strict=True):
            if isinstance(found, Failure):
                outcome.name, outcome.reason = storable(found.name[:300]), storable(found.reason[:1000])
                continue
            outcome.name = storable(found.title[:300])
            try:
                outcome.recipe, outcome.is_new = keep_found(
                    household=household,
                    found=replace(found, source_url=found.source_url or url),
                    catalogue=catalogue,
                    embed=False,
                )
            except Refusal as refusal:
                outcome.reason = storable(refusal.message[:1000])
        ImportOutcome.objects.bulk_create(outcomes)
        links = [
            (outcome.recipe, found.photo_url)
            for outcome, found in zip(outcomes, batch, strict=True)
            if isinstance(found, Found) and outcome.recipe and outcome.is_new
        ]
        want_photos(links, household=household, user_agent=user_agent_for(lease.job))
        if any(outcome.is_new for outcome in outcomes):
            enqueue_unless_queued("embed", household=household)


def _end(lease: Lease, *, stopped_by: Failure | None = None) -> None:
    advice = _advice(lease.job)
    with lease.fenced() as job:
        outcomes = ImportOutcome.objects.filter(job=job)
        rows = list(outcomes)
        added = [row.recipe_id for row in rows if not row.reason and row.is_new]
        known = [row.recipe_id for row in rows if not row.reason and not row.is_new]
        failed = [{"name": row.name, "reason": row.reason} for row in rows if row.reason]
        if stopped_by:
            failed.append({"name": stopped_by.name, "reason": storable(stopped_by.reason[:1000])})
        doubts = doubts_in(Recipe.objects.filter(id__in=added))
        result: dict[str, Any] = {
            "recipe_ids": list(filter(None, added)),
            "skipped": len(known),
            "skipped_ids": list(dict.fromkeys(filter(None, known))),
            "failed": failed,
            "doubts": [asdict(doubt) for doubt in doubts],
        }
        outcomes.delete()
        if stopped_by or (len(failed) == 1 and not added and not known):
            states.end(job, Job.Status.FAILED, failed[-1]["reason"] + advice, result=result)
        else:
            status = Job.Status.DONE if added or known else Job.Status.FAILED
            doubted = len({doubt.recipe_id for doubt in doubts})
            summary = _summary(len(added), len(known), len(failed), doubted)
            states.end(job, status, summary + advice, result=result)


def _advice(job: Job) -> str:
    file = uploads.held(job) if job.payload["source"] == "file" else None
    return f" {HOUSEHOLD_ADVICE}" if file and is_household_export(file) else ""


def _summary(added: int, known: int, failed: int, doubted: int) -> str:
    parts = [f"Added {added:,} recipe{'' if added == 1 else 's'}."]
    if doubted:
        parts.append(f"{doubted:,} {'has' if doubted == 1 else 'have'} text that could not be placed.")
    if known:
        parts.append(f"You already had {known:,}.")
    if failed:
        parts.append(f"{failed:,} could not be read.")
    return " ".join(parts)
