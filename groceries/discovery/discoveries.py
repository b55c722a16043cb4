"""What pages and the API do with a discovery: start it, read it and answer it."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from groceries.discovery import answers, questions
from groceries.discovery.basket import WrongAnswer
from groceries.discovery.inputs import NewDiscovery, Reply
from groceries.models import Discovery
from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.jobs import queue, states
from mealplanner.jobs.models import Job
from mealplanner.llm.allowance import count_request

Step = Discovery.Step


@dataclass(frozen=True)
class Standing:
    """A discovery with its latest event."""

    discovery: Discovery
    job: Job
    event: str
    data: dict[str, Any]


def discoveries_of(household: Household) -> QuerySet[Discovery]:
    return household.discoveries.select_related("job").defer("pasted")


def discovery_of(household: Household, discovery_id: int) -> Discovery:
    return one(discoveries_of(household), id=discovery_id)


def unfinished(household: Household) -> QuerySet[Discovery]:
    return discoveries_of(household).filter(job__status__in=[*Job.UNDER_WAY, Job.Status.WAITING])


def usual_sites(household: Household) -> list[str]:
    """Those that its latest search preferred."""
    return household.discoveries.filter(direct_url="").values_list("sites", flat=True).first() or []


@transaction.atomic
def start(*, household: Household, asked: NewDiscovery, user_agent: str = "") -> Discovery:
    """A link skips the search, even when a craving is given too."""
    if not (asked.direct_url or asked.cuisine_type):
        raise Invalid(cuisine_type="Give a cuisine or a craving, or a recipe's link.")
    if asked.page and not asked.direct_url:
        raise Invalid(direct_url="Give the link of the page that you pasted.")
    count_request(household)
    payload = {"user_agent": user_agent}
    return household.discoveries.create(
        job=queue.enqueue("discovery", household=household, payload=payload),
        craving="" if asked.direct_url else asked.cuisine_type,
        sites=asked.preferred_sources,
        direct_url=asked.direct_url,
        pasted=asked.page,
        step=Step.LINK if asked.direct_url else Step.SEARCH,
    )


def standing(discovery: Discovery) -> Standing:
    with transaction.atomic():
        discovery, job = _locked(discovery)
        latest = questions.retell(list(job.events.order_by("-id")[:1]))
    if not latest:
        return Standing(discovery, job, "status", {"message": job.message})
    event, data = latest[0].name, latest[0].data
    # Allergies and the pantry may have changed since the question was put.
    if event in ("meal_options", "ingredient_review"):
        data = questions.question(discovery).data
    return Standing(discovery, job, event, data)


@transaction.atomic
def answer(*, discovery: Discovery, reply: Reply) -> Discovery:
    """Answers take turns under the job's lock, so of two that are sent at once only one is taken."""
    discovery, job = _locked(discovery)
    given = str(reply.input) if isinstance(reply.input, int) else reply.input
    digest = hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()
    if reply.version not in (None, discovery.version):
        raise Conflict("That question has been answered already. Here is where things stand now.")
    if job.status != Job.Status.WAITING:
        if digest == discovery.last_answer and not job.stopped:
            return discovery
        raise Conflict("There is no question to answer yet." if job.under_way else "This has ended.")
    try:
        answers.take(discovery, given, asked=job.events.latest("id").data)
    except WrongAnswer as wrong:
        discovery.problem = wrong.message
    except Invalid as fault:
        if isinstance(given, dict):
            raise
        discovery.problem = next(iter(fault.fields.values()))[0]
    else:
        discovery.problem, discovery.last_answer = "", digest
        discovery.version += 1
    discovery.save()
    _carry_on(discovery, job)
    return discovery


def _carry_on(discovery: Discovery, job: Job) -> None:
    """Wake the job if the next step is its work, and otherwise put the next question."""
    if discovery.step == Step.EXTRACT:
        if discovery.pasted or discovery.options.filter(number=discovery.chosen or 0, found__isnull=True):
            count_request(discovery.household)
        states.resume(job, "Opening the recipe...")
    elif discovery.step == Step.SEND:
        states.resume(job, "Adding to the list..." if discovery.target else "Finishing...")
    else:
        asked = questions.question(discovery)
        states.wait(job, asked.data["prompt"], event=asked.event, data=asked.data)


def _locked(discovery: Discovery) -> tuple[Discovery, Job]:
    job = states.lock(discovery.job) or discovery.job
    return discovery_of(discovery.household, discovery.id), job
