"""What must hold for a plan whatever went wrong. It goes by the order of things, never by their speed."""

from collections import Counter

_MAINS = """SELECT recipe_id FROM plans_slot AS slot
              LEFT JOIN plans_dish ON slot_id = slot.id AND role = 'main' WHERE plan_id = %s"""


def broken_promises(stack, cook):
    job = stack.sql("SELECT * FROM jobs_job WHERE id = %s", cook.job_id)[0]
    meals = [row.recipe_id for row in stack.sql(_MAINS, cook.plan_id)]
    own = {row.id for row in stack.sql("SELECT id FROM recipes_recipe WHERE household_id = %s", cook.id)}
    events = stack.sql(
        "SELECT data ->> 'message' AS message, * FROM jobs_event WHERE job_id = %s ORDER BY id",
        job.id,
    )
    written = [event.message for event in events if event.message.startswith("Wrote ")]
    checks = {
        "the job did not end well": job.status == "done",
        "the job did not end exactly once": [event.name for event in events].count("complete") == 1,
        "a slot was lost or doubled": len(meals) == job.total and None not in meals,
        "a recipe is in the plan twice": len(set(meals)) == len(meals),
        "a recipe was lost or doubled": own <= set(meals) and len(own) == len(written) == len(set(written)),
        "a job was claimed under a live lease": not any(
            move.became == "running" and move.at < move.was_due for move in moves(stack, cook)
        ),
        "a call was repeated with no interruption": interruptions(stack, cook) or not repeats(stack, cook),
        "a call was repeated after its answer was saved": not _needless_calls(stack, cook, events),
    }
    return [promise for promise, kept in checks.items() if not kept]


def moves(stack, cook):
    return stack.sql("SELECT * FROM faults.moves WHERE root = %s ORDER BY id", cook.job_id)


def interruptions(stack, cook):
    """Takeovers, errors and cancellations."""
    early_ends = ("running", "queued", "cancelled")
    return [move for move in moves(stack, cook) if move.was == "running" and move.became in early_ends]


def calls(stack, cook):
    return stack.sql("SELECT * FROM llm_modelcall WHERE job_id = %s ORDER BY id", cook.job_id)


def repeats(stack, cook):
    """A request that a busy server turned away is sent again by design, so it does not count."""
    taken = [call for call in calls(stack, cook) if call.outcome not in ("rate_limited", "server_error")]
    return sum(times - 1 for times in Counter(call.idempotency_key for call in taken).values())


def _needless_calls(stack, cook, events):
    # An event is committed with the work that it tells of.
    saved = {event.message: event.created_at for event in reversed(events)}
    requests = {request.key: request for request in stack.model.requests()}
    needless, seen = [], set()
    for call in calls(stack, cook):
        key, telling = call.idempotency_key, None
        if call.purpose == "recipe" and key in requests:
            telling = f"Wrote {requests[key].facts['title']}"
        elif key in seen:
            telling = {"plan_draft": "Dishes chosen", "plan_assignments": "Arranged your recipes"}.get(
                call.purpose
            )
        if telling in saved and saved[telling] < call.created_at:
            needless.append(call)
        seen.add(key)
    return needless


def finished(stack, cook):
    """Waits for the plan, holds it to every promise, and returns where its meals came from."""
    job = cook.ended()
    assert broken_promises(stack, cook) == [], job
    return [slot["source"] for slot in cook.plan()["slots"]]
