"""The discovery job. It runs stored steps until it has a question or an end, and each is safe to repeat."""

import re
from collections.abc import Callable
from dataclasses import replace

from groceries.destinations import directory, sending
from groceries.destinations.directory import TargetList
from groceries.discovery import basket, finding, questions
from groceries.discovery.listing import add_to_list
from groceries.discovery.search import site_of
from groceries.discovery.visiting import Visit, prints_from, thawed
from groceries.lists.making import list_of
from groceries.models import Discovery, MealOption
from groceries.models.discovery import ChosenList, Hit
from mealplanner.database import release_connection
from mealplanner.errors import Refusal
from mealplanner.households.models import Household
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Event, Job
from recipes.importing.found import Unreadable
from recipes.importing.link import recipe_at, recipe_in_text
from recipes.importing.saving import content_of, keep_found
from recipes.importing.unplaced_text import accounted_for
from recipes.library.photos import Prints, keep_prints

Step = Discovery.Step

_MARKUP = re.compile(r"<(!doctype|html|head|body|script|div|article|ul|li|p|h1)[\s>]", re.IGNORECASE)


def run_discovery(lease: Lease) -> None:
    while True:
        # Read under the lock: once this job waits, an answer may hand it to another worker.
        with lease.fenced():
            discovery = Discovery.objects.select_related("household").get(job=lease.job)
        STEPS[discovery.step](lease, discovery)
        if not Job.objects.filter(id=lease.job.id, epoch=lease.job.epoch, status=Job.Status.RUNNING).exists():
            return


def link(lease: Lease, discovery: Discovery) -> None:
    lease.progress("Opening the link...")
    discovery.chosen, discovery.step = 1, Step.EXTRACT
    with lease.fenced():
        discovery.options.create(number=1, url=discovery.direct_url, name=site_of(discovery.direct_url))
        discovery.save()


def extract(lease: Lease, discovery: Discovery) -> None:
    """An option that was read is not fetched again: it is what the gate judged, and the site may be down."""
    lease.progress("Extracting ingredients from recipe...")
    option = discovery.options.get(number=discovery.chosen or 0)
    try:
        read = _read(lease, option, discovery.pasted) if discovery.pasted or not option.found else None
        with lease.fenced():
            if read:
                finding.note(option, read)
            recipe, is_new = keep_found(household=discovery.household, found=thawed(option.found))
            if is_new and option.photo:
                keep_prints(recipe, Prints(bytes(option.photo), bytes(option.picture)))
            basket.fill(discovery, thawed(option.found).ingredients, servings=_servings(option))
            discovery.recipe, discovery.pasted, discovery.step = recipe, "", Step.REVIEW
            discovery.save()
            discovery.options.exclude(id=option.id).delete()
            discovery.options.update(photo=b"")
    except Refusal as refusal:
        if discovery.direct_url:
            lease.fail(refusal.message)
        else:
            _ask_again(lease, discovery, Step.CHOOSE, refusal.message)


def ask(lease: Lease, discovery: Discovery) -> None:
    asked = questions.question(discovery)
    lease.wait(asked.data["prompt"], event=asked.event, data=asked.data)


def send(lease: Lease, discovery: Discovery) -> None:
    items, target = basket.items(discovery), None
    if discovery.target:
        try:
            target = _target(lease, discovery.household, discovery.target)
            lines = [item["text"] for item in items]
            if target.destination_id is None:
                with lease.fenced():
                    lines = add_to_list(discovery, list_of(discovery.household, int(target.list_id)))
            sending.send_lines(lease, target=target, lines=lines, key=f"discovery-{discovery.id}")
        except Refusal as refusal:
            return _ask_again(lease, discovery, Step.PICK_LIST, refusal.message)
    summary = {
        "selected_meal": questions.selected_meal(discovery),
        "grocery_list": items,
        "reminders_added": target is not None,
        "list": target
        and {
            "name": target.name,
            "destination": target.destination_name,
            "grocery_list_id": None if target.destination_id else int(target.list_id),
        },
    }
    with lease.fenced() as job:
        Event.objects.create(job=job, name="grocery_list", data={"items": items})
        return lease.finish(f"Added to {target.name}" if target else "Saved", summary)


def _read(lease: Lease, option: MealOption, pasted: str) -> Visit:
    release_connection()
    if pasted and not _MARKUP.search(pasted):
        found = recipe_in_text(lease, pasted)
    else:
        found = recipe_at(lease, option.url, html=pasted or None)
    if not found.ingredients:
        raise Unreadable("No ingredients were found in that.")
    found = replace(accounted_for(found), source_url=found.source_url or option.url)
    return Visit(Hit(option.url, option.name, ""), found, prints_from(found.photo))


def _servings(option: MealOption) -> float:
    return content_of(thawed(option.found)).servings


def _target(lease: Lease, household: Household, chosen: ChosenList) -> TargetList:
    if chosen.list_id:
        return directory.target(household, chosen.list_id)
    return directory.list_named(lease, household, chosen.new_list, destination_id=chosen.destination_id)


def _ask_again(lease: Lease, discovery: Discovery, step: Discovery.Step, problem: str) -> None:
    """Not an `error` event, which would end the stream."""
    discovery.step, discovery.problem = step, problem
    with lease.fenced():
        discovery.save()


STEPS: dict[str, Callable[[Lease, Discovery], None]] = {
    Step.SEARCH: finding.search,
    Step.PARSE: finding.parse,
    Step.VALIDATE: finding.validate,
    Step.REFINE: finding.refine,
    Step.PRESENT: finding.present,
    Step.CHOOSE: ask,
    Step.LINK: link,
    Step.EXTRACT: extract,
    Step.REVIEW: ask,
    Step.PICK_LIST: ask,
    Step.SEND: send,
}
