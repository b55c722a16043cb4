"""A message about a plan or a week, and the job that answers it."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from django.db import transaction
from django.db.models import Max, QuerySet

from mealplanner.database import count_against
from mealplanner.errors import Conflict, Invalid, Refusal, Throttled
from mealplanner.households import avoids
from mealplanner.jobs import queue
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job
from mealplanner.llm import has_model
from mealplanner.llm.allowance import count_request
from mealplanner.llm.failures import ModelFailure
from plans.calendar.conflicts import conflicts_in_words
from plans.chat import avoiding, interpreting
from plans.chat.history import RULE_TOOLS, messages_in, scope_of
from plans.chat.new_recipes import write_for_swap
from plans.chat.references import UnclearReference
from plans.chat.tools import NewRecipes, run_calls
from plans.editing.actions import record
from plans.editing.editor import refuse_if_under_way
from plans.editing.outcome import Outcome
from plans.inputs import ChatMessage
from plans.language import Call, Interpretation
from plans.meals.scope import Scope
from plans.meals.table import Table
from plans.meals.week import Week
from plans.models import Message, Slot
from plans.planning.long_searches import with_searches_unlocked

logger = logging.getLogger(__name__)

HISTORY = 8
MOST_NEW_RECIPES = 3
MOST_CHOICES = 8


@transaction.atomic
def send_message(*, scope: Scope, said: ChatMessage, reply_to: str = "") -> Job:
    """`reply_to` is the id of the reply whose button was pressed."""
    household = scope.household
    if reply_to and reply_to != str(messages_in(scope).aggregate(last=Max("id"))["last"]):
        raise Conflict("The chat has moved on since that was asked. Reload the page to see.")
    if scope.plan and scope.plan.job.under_way and not _may_state_an_allergy(scope, said):
        refuse_if_under_way(scope.plan)
    payload = {}
    try:
        count_request(household)
    except Throttled:
        # The limit is on the model, and an allergy can be saved without it.
        if not _may_state_an_allergy(scope, said):
            raise
        payload = {"throttled": True}
    job = queue.enqueue("chat", household=household, message="Thinking", payload=payload)
    Message.objects.create(**scope.where, role=Message.Role.USER, content=said.message, job=job)
    return job


def answer_message(lease: Lease) -> None:
    """The job. The change, the reply and the job's end commit together, so a message acts exactly once."""
    message = Message.objects.select_related("household").filter(job=lease.job).first()
    if message is None:
        lease.fail("The plan was deleted.")
        return
    # Many messages at once would otherwise fill the worker's pool, waiting for the household's lock.
    count_against(message.household_id)
    scope = scope_of(message)
    week = Week(scope)
    history = _history(messages_in(scope).filter(id__lt=message.id))
    if explained := avoiding.explanation(week, message.content, history):
        # Only an allergy is asked about, so its foods are one too.
        reading, trouble, medical = Interpretation(explained.calls), "", True
    else:
        medical = interpreting.speaks_of_allergy(message.content, history)
        reading, trouble = _interpret(lease, week, message, history, medical=medical)
    written = _write_recipes(lease, week, reading.calls) if has_model() and not trouble else {}

    @lease.fenced()
    def answer() -> None:
        if reading.calls:
            # Taken here, so that a wait that is given up has the job tried again, and loses no allergy.
            scope.household.lock()
        outcome, calls, is_question = _carry_out(
            scope, reading, written, said=message.content, medical=medical
        )
        if explained and calls:
            avoids.stop_asking(scope.household, explained.word)
        if beyond := beyond_these_meals(scope, calls):
            outcome.sentences = [outcome.text, *beyond]
        if trouble:
            outcome.sentences = [outcome.text, f"({trouble} Your message was read without it.)"]
        tool_calls = [asdict(call) for call in calls]
        reply = record(scope, outcome, job=lease.job, tool_calls=tool_calls, is_question=is_question)
        result = {"tool_calls": tool_calls, "changed": reply.changed, "offers": reply.offers}
        lease.finish("Answered", {"response": reply.content, "choices": reply.choices} | result)

    with_searches_unlocked(answer)


def _write_recipes(lease: Lease, week: Week, calls: Sequence[Call]) -> NewRecipes:
    """For the swaps that the library cannot meet."""
    written = {}
    unmet, week.table = _unmet_swaps(lease, week, calls)
    for slot, criteria in unmet[:MOST_NEW_RECIPES]:
        if recipe := write_for_swap(lease, week, slot, criteria):
            written[slot.when] = recipe
    return written


def _may_state_an_allergy(scope: Scope, said: ChatMessage) -> bool:
    return interpreting.may_state_an_allergy(Week(scope), said.message, _history(messages_in(scope)))


def beyond_these_meals(scope: Scope, calls: Sequence[Call]) -> list[str]:
    """What a new rule or an undo means for the meals that the message could not change."""
    names = {call.name for call in calls}
    lines = conflicts_in_words(scope.household) if names & {*RULE_TOOLS, "undo", "replace_unsafe"} else []
    being_made = scope.plan and Job.objects.filter(plan=scope.plan, status__in=Job.UNDER_WAY).exists()
    if being_made and names & {*RULE_TOOLS}:
        return ["This plan’s meals are checked against everyone’s rules before it is ready.", *lines]
    return lines


def _history(messages: QuerySet[Message]) -> list[Message]:
    return list(messages.order_by("-id")[:HISTORY])[::-1]


def _interpret(
    lease: Lease, week: Week, message: Message, history: Sequence[Message], *, medical: bool
) -> tuple[Interpretation, str]:
    plain = interpreting.by_phrases(week, message.content, history)
    if not has_model():
        return plain, ""
    if lease.job.payload.get("throttled"):
        return plain, "The language model has had too many requests just now."
    try:
        reading = interpreting.by_model(lease, week, message.content, history)
    except ModelFailure as failure:
        return plain, str(failure)
    return interpreting.keep_allergies(reading, plain, week, medical=medical), ""


def _unmet_swaps(lease: Lease, week: Week, calls: Sequence[Call]) -> tuple[list[tuple[Slot, str]], Table]:
    """A rehearsal that is rolled back, because the model must not be called inside a transaction.

    The table is as the message will leave it, so that a new recipe keeps any rule that it adds.
    """
    unmet, table = [], week.table
    if not any(call.name == "swap_meal" for call in calls):
        return [], table
    # Fenced, so that a frozen worker cannot keep the household's lock.
    with lease.fenced(), transaction.atomic():
        with suppress(Exception):  # The real run will meet it again, and explain it.
            kitchen = run_calls(week.scope, calls)
            unmet, table = kitchen.unmet, kitchen.editor.table
        transaction.set_rollback(True)
    return unmet, table


def _in_words(refusal: Refusal) -> str:
    """The names of a form's fields mean nothing in a chat."""
    if isinstance(refusal, Invalid):
        return " ".join(faults[0] for faults in refusal.fields.values())
    return refusal.message


def _carry_out(
    scope: Scope, reading: Interpretation, written: NewRecipes, *, said: str, medical: bool
) -> tuple[Outcome, list[Call], bool]:
    """The outcome, the calls that were understood, and whether the reply asks something.

    A message is carried out whole or not at all, except that an allergy in it is saved either way.
    """
    if not reading.calls:
        return Outcome([reading.question], choices=reading.choices), [], True
    try:
        outcome = run_calls(scope, reading.calls, written=written, medical=medical, said=said).editor.outcome
        outcome.sentences += filter(None, [reading.question])
        outcome.choices = (*outcome.choices, *reading.choices)[:MOST_CHOICES]
        return outcome, list(reading.calls), False
    except Refusal as refusal:
        unclear, why = isinstance(refusal, UnclearReference), _in_words(refusal)
        choices = refusal.choices if isinstance(refusal, UnclearReference) else ()
    except Exception:
        logger.exception("A chat tool failed for household %s.", scope.household.id)
        unclear, why, choices = False, "Something went wrong while making that change.", ()
    outcome, allergies = Outcome(), []
    for call in reading.calls:
        if interpreting.states_an_allergy(call, medical=medical):
            # One by one, so that an unknown name in one does not cost another person their allergy.
            with suppress(Refusal):
                saved = run_calls(scope, [call], medical=medical).editor.outcome
                outcome = Outcome(outcome.sentences + saved.sentences, outcome.changed + saved.changed)
                allergies.append(call)
    unchanged = "Nothing else has changed." if outcome.sentences else "Nothing has changed."
    outcome.sentences.append(why if unclear else f"{why} {unchanged}")
    outcome.choices = choices
    return outcome, allergies if unclear else list(reading.calls), unclear
