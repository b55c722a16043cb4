"""A message to a plan, and the job that answers it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from django.db import transaction

from mealplanner.errors import Conflict, Refusal
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.inputs import parse
from mealplanner.jobs import queue
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job
from mealplanner.llm import has_model
from mealplanner.llm.failures import ModelFailure
from plans.chat import interpreting
from plans.chat.new_recipes import write_for_swap
from plans.chat.phrases import Call, Reading
from plans.chat.references import Unclear
from plans.chat.tools import RUN, TOOLS, Kitchen
from plans.editing.actions import record
from plans.editing.editor import Outcome, editing
from plans.inputs import ChatMessage
from plans.models import MealPlan, Message, Slot
from plans.planning import plans_of
from plans.week import Week
from recipes.cards import Card
from recipes.editing import store
from recipes.models import Recipe

HISTORY = 8
MOST_NEW_RECIPES = 3


@transaction.atomic
def send_message(*, household: Household, plan_id: int, said: ChatMessage, idempotency_key: str = "") -> Job:
    plan = one(plans_of(household), id=plan_id)
    if job := queue.earlier_job("chat", household=household, idempotency_key=idempotency_key):
        return job
    if plan.job.under_way:
        raise Conflict("This plan is still being made. Change it when it is ready.")
    job = queue.enqueue("chat", household=household, idempotency_key=idempotency_key, message="Thinking")
    plan.messages.create(role=Message.Role.USER, content=said.message, job=job)
    return job


def answer_message(lease: Lease) -> None:
    """The job. The change, the reply and the job's end commit together, so a message acts exactly once."""
    message = Message.objects.select_related("plan__household", "plan__job").filter(job=lease.job).first()
    if message is None:
        lease.fail("The plan was deleted.")
        return
    week = Week(message.plan)
    reading, trouble = _interpret(lease, week, message)
    written = {}
    if has_model() and not trouble:
        for slot, criteria in _unmet_swaps(message.plan, reading.calls)[:MOST_NEW_RECIPES]:
            if recipe := write_for_swap(lease, week, slot, criteria):
                written[slot.id] = recipe
    with lease.fenced():
        outcome, calls, is_question = _carry_out(message.plan, reading, written)
        if trouble:
            outcome.sentences = [outcome.text, f"({trouble} Your message was read without it.)"]
        tool_calls = [asdict(call) for call in calls]
        reply = record(
            message.plan_id, outcome, job=lease.job, tool_calls=tool_calls, is_question=is_question
        )
        lease.finish(
            "Answered", {"response": reply.content, "tool_calls": tool_calls, "changed": reply.changed}
        )


def _interpret(lease: Lease, week: Week, message: Message) -> tuple[Reading, str]:
    history = list(message.plan.messages.filter(id__lt=message.id).order_by("-id")[:HISTORY])[::-1]
    plain = interpreting.by_phrases(week, message.content, history)
    if not has_model():
        return plain, ""
    try:
        reading = interpreting.by_model(lease, week, message.content, history)
    except ModelFailure as failure:
        return plain, str(failure)
    return interpreting.keep_allergies(reading, plain, week), ""


def _unmet_swaps(plan: MealPlan, calls: Sequence[Call]) -> list[tuple[Slot, str]]:
    """A rehearsal that is rolled back, because the model must not be called inside a transaction."""
    if not any(call.name == "swap_meal" for call in calls):
        return []
    with transaction.atomic():
        try:
            unmet = _run(plan, calls, {}).unmet
        except Refusal:
            unmet = []
        transaction.set_rollback(True)
    return unmet


def _carry_out(
    plan: MealPlan, reading: Reading, written: Mapping[int, Recipe]
) -> tuple[Outcome, list[Call], bool]:
    """The outcome, the calls that were understood, and whether the reply asks something.

    A message is carried out whole or not at all, except that an allergy in it is saved either way.
    """
    if not reading.calls:
        return Outcome([reading.question]), [], True
    try:
        return _run(plan, reading.calls, written).editor.outcome, list(reading.calls), False
    except Refusal as refusal:
        unclear, why = isinstance(refusal, Unclear), refusal.message
    allergies = [call for call in reading.calls if call.name == "add_allergy"]
    try:
        outcome = _run(plan, allergies, {}).editor.outcome
    except Refusal:
        outcome, allergies = Outcome(), []
    unchanged = "Nothing else has changed." if outcome.sentences else "Nothing has changed."
    outcome.sentences.append(why if unclear else f"{why} {unchanged}")
    return outcome, allergies if unclear else list(reading.calls), unclear


def _run(plan: MealPlan, calls: Sequence[Call], written: Mapping[int, Recipe]) -> Kitchen:
    with editing(household=plan.household, plan_id=plan.id) as editor:
        kitchen = Kitchen(editor, {slot_id: Card.of(store(recipe)) for slot_id, recipe in written.items()})
        for call in calls:
            RUN[call.name](kitchen, parse(TOOLS[call.name].arguments, call.arguments))
    return kitchen
