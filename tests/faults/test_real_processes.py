"""One file, so that a run split over several processes still starts one stack."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from plans.pipeline.steps import STEPS
from tests.faults.conftest import MODEL_CONCURRENCY
from tests.faults.promises import calls, finished, interruptions, moves, repeats
from tests.launcher.installation import wait_for
from tests.stand_ins import openai_replies as replies
from tests.stand_ins.openai_answers import TITLES
from tests.stand_ins.openai_replies import GOOD, HANG, Held, tool_calls

NEW = ["generated"]
# What each step says in the transaction that saves its work.
LAST_WORDS = {
    "assign_given_recipes": "Arranged your recipes",
    "generate_draft": "Dishes chosen",
    "validate_draft": "Checked the titles%",
    "assign_recipes": "Found % dishes in your library",
    "generate_missing_recipes": "Writing new recipes%",
    "fill_from_library": "Chose from your library",
    "validate_plan": "Checked the meals%",
    "finalize_plan": "Your plan is ready%",
}
SAVING_A_RECIPE, ENDING_A_CHUNK = "Wrote % pilaf", "Wrote % of % recipes"
QUEUING_FOR_A_ROW = "xact_start < query_start AND wait_event IN ('tuple', 'transactionid')"


def trapped_at(stack, place, days=2, **asked):
    cook = next(stack.cooks)
    stack.set_trap(cook, place)
    return cook.ask(days, **asked)


def test_a_worker_killed_in_every_step_at_once_costs_only_its_calls_in_flight(stack, half_written):
    victim, heir = stack.workers
    stack.freeze(heir)
    writing = half_written(HANG)
    stack.model.script("plan_draft", HANG)
    drafting = next(stack.cooks).ask()
    wait_for(lambda: stack.model.at_once == 3)
    dinners = stack.sql(
        "SELECT id FROM recipes_recipe WHERE 'dinner' = ANY(meal_types) AND slug <> '' LIMIT 2"
    )
    from_library = {
        "assign_given_recipes": {"source": "auto", "recipe_ids": [dinner.id for dinner in dinners]},
        "fill_from_library": {"source": "library"},
    }
    cooks = {s.name: trapped_at(stack, LAST_WORDS[s.name], **from_library.get(s.name, {})) for s in STEPS}
    cooks |= {place: trapped_at(stack, place) for place in ("ledger", SAVING_A_RECIPE, ENDING_A_CHUNK)}
    cooks["agent"] = trapped_at(stack, LAST_WORDS["validate_draft"], planner="agent")
    wait_for(lambda: stack.trapped() == {cook.id for cook in cooks.values()})

    stack.kill(victim)
    stack.open_traps()
    stack.thaw(heir)
    stack.add_worker()

    for place, cook in (cooks | {"draft call": drafting}).items():
        assert finished(stack, cook) == (["library"] if place in from_library else NEW) * 2, place
        assert interruptions(stack, cook), place
    assert finished(stack, writing) == NEW * 4
    assert repeats(stack, writing) >= 2


def test_a_frozen_worker_loses_its_jobs_even_inside_transactions_and_wakes_to_write_nothing(
    stack, half_written
):
    sleeper, heir = stack.workers
    stack.freeze(heir)
    late, together = Held(), Held()
    in_a_call = half_written(late)
    stack.model.script("recipe", *[together] * 5)
    saving = trapped_at(stack, SAVING_A_RECIPE, days=5)
    wait_for(lambda: stack.model.at_once == 7)
    together.release.set()
    others = [trapped_at(stack, "claim"), trapped_at(stack, "ledger")]
    wait_for(lambda: len(stack.trapped()) == 3 and stack.sessions(sleeper, QUEUING_FOR_A_ROW))

    stack.freeze(sleeper)
    # Left in the queue, each of its threads would get the row in turn, and sit on it for a whole lease.
    wait_for(lambda: not stack.sessions(sleeper, QUEUING_FOR_A_ROW))
    late.release.set()
    stack.open_traps()
    stack.thaw(heir)
    everyone = [in_a_call, saving, *others]
    assert [finished(stack, cook) for cook in everyone] == [NEW * 4, NEW * 5, NEW * 2, NEW * 2]
    plans = [cook.plan() for cook in everyone]

    stack.thaw(sleeper)
    stack.freeze(heir)
    afterwards = next(stack.cooks).ask()
    assert finished(stack, afterwards) == NEW * 2
    wait_for(lambda: all(call.outcome != "started" for call in calls(stack, in_a_call)))

    assert [cook.plan() for cook in everyone] == plans
    for cook in everyone:
        finished(stack, cook)


def test_duplicate_messages_to_two_workers_repeat_nothing(stack, half_written):
    held = Held()
    cook = half_written(held)

    stack.send_again(20)
    wait_for(lambda: not stack.tell_redis("LLEN", "celery"))
    held.release.set()
    wait_for(lambda: stack.send_again(3) or cook.job()["status"] == "done")

    assert finished(stack, cook) == NEW * 4


def test_a_chunk_that_finishes_while_another_is_finishing_wakes_the_plan_once(stack):
    eighth = Held()
    stack.model.always("recipe", lambda request: eighth if request.facts["title"] == TITLES[7] else GOOD)
    cook = trapped_at(stack, ENDING_A_CHUNK, days=8)
    wait_for(lambda: stack.trapped() and stack.model.at_once)

    eighth.release.set()
    wait_for(lambda: any(stack.sessions(worker, QUEUING_FOR_A_ROW) for worker in stack.workers))
    stack.open_traps()

    assert finished(stack, cook) == NEW * 8
    assert [move.was for move in moves(stack, cook)].count("parked") == 1


def test_a_stuck_job_fails_after_five_minutes_with_its_reason_and_can_be_retried(stack, cook):
    # The step says "Choosing dishes" on every try, which must not pass for progress.
    stack.set_trap(cook, LAST_WORDS["generate_draft"], breaks=True)
    cook.ask()

    def a_minute_later():
        stack.sql(
            "UPDATE jobs_job SET due_at = now(), progress_at = progress_at - interval '61s'"
            " WHERE id = %s AND status = 'queued' AND due_at > now()",
            cook.job_id,
        )
        assert len(calls(stack, cook)) < 20
        return cook.job()["status"] == "failed"

    wait_for(a_minute_later)
    assert "5 minutes without progress: it kept hitting an error (" in cook.job()["message"]
    assert "5 minutes without progress" in cook.request("GET", f"/plans/{cook.plan_id}")[1]

    stack.open_traps()
    cook.api("POST", f"jobs/{cook.job_id}/retry")
    assert finished(stack, cook) == NEW * 2


# Redis and Postgres


def test_a_job_whose_message_was_flushed_from_redis_still_runs(stack, cook):
    for worker in stack.workers:
        stack.freeze(worker)
    # Each frozen worker may have asked for one last message, and those two are sweeps.
    wait_for(lambda: stack.tell_redis("LLEN", "celery"))
    cook.ask()

    stack.tell_redis("FLUSHALL")
    for worker in stack.workers:
        stack.thaw(worker)

    assert finished(stack, cook) == NEW * 2


def test_while_redis_is_dead_pages_work_running_calls_are_saved_and_new_jobs_wait(stack, half_written):
    held = Held()
    running = half_written(held)

    with stack.redis_down():
        newcomer = next(stack.cooks).ask()
        held.release.set()
        wait_for(lambda: running.job()["done"] == 4)
        for page in (f"/plans/{newcomer.plan_id}", "/plans", "/recipes", "/pantry"):
            assert newcomer.request("GET", page)[0] == 200, page
        assert newcomer.job()["status"] == "queued"
        assert not stack.site.healthy()

    assert finished(stack, running) + finished(stack, newcomer) == NEW * 6
    wait_for(stack.site.healthy)
    # Both workers are taking messages again.
    for worker in stack.workers:
        stack.freeze(worker)
        assert finished(stack, next(stack.cooks).ask(1)) == NEW
        stack.thaw(worker)


def test_after_postgres_restarts_no_request_meets_a_dead_connection_and_jobs_go_on(stack, half_written):
    held = Held()
    cook = half_written(held)
    # Requests that wait on a lock fill the web server's pool, so that it has many connections to lose.
    # One household may have only four of them.
    readers = [cook, next(stack.cooks), next(stack.cooks)] * 4
    with ThreadPoolExecutor(12) as threads:
        stack.sql("BEGIN; LOCK plans_mealplan")
        reads = [threads.submit(reader.api, "GET", "meal-plans") for reader in readers]
        waiting = "SELECT count(*) FROM pg_locks WHERE relation = 'plans_mealplan'::regclass AND NOT granted"
        try:
            wait_for(lambda: stack.one(waiting) >= 12)
        finally:
            stack.sql("COMMIT")
    for read in reads:
        read.result()

    with stack.postgres_down():
        held.release.set()
        wait_for(lambda: not stack.model.at_once)

    assert [cook.request("GET", f"/api/jobs/{cook.job_id}")[0] for _ in range(20)] == [200] * 20
    assert cook.request("GET", f"/plans/{cook.plan_id}")[0] == 200
    assert finished(stack, cook) == NEW * 4


# The model


def test_cancel_in_mid_call_hangs_up_from_another_process_and_retry_keeps_the_rest(stack, half_written):
    cook = half_written(HANG)
    kept = {slot["recipe_id"] for slot in cook.plan()["slots"]} - {None}

    cook.api("POST", f"jobs/{cook.job_id}/cancel")
    wait_for(lambda: not stack.model.at_once and not stack.one("SELECT count(*) FROM llm_turn"))
    assert cook.job()["status"] == "cancelled"
    cook.api("POST", f"jobs/{cook.job_id}/retry")

    assert finished(stack, cook) == NEW * 4
    assert kept < {slot["recipe_id"] for slot in cook.plan()["slots"]}


@pytest.mark.parametrize(
    ("reply", "outcome", "said"),
    [
        (replies.TRUNCATE, "truncated", "was cut off"),
        (replies.REFUSE, "refused", "refused to answer"),
        (replies.OUT_OF_CREDIT, "out_of_credit", "is out of credit"),
    ],
)
def test_a_recipe_that_the_model_will_not_write_comes_from_the_library(stack, cook, reply, outcome, said):
    stack.model.always("recipe", lambda request: reply if request.facts["title"] == TITLES[0] else GOOD)

    assert sorted(finished(stack, cook.ask())) == ["generated", "library"]
    assert outcome in {call.outcome for call in calls(stack, cook)}
    assert said in cook.plan()["notice"]


def test_two_workers_share_one_limit_and_42_recipes_do_not_starve_a_neighbours_chat(stack, cook):
    neighbour = next(stack.cooks)
    finished(stack, neighbour.ask(source="library"))
    holds = []
    stack.model.always("recipe", lambda _: holds.append(held := Held()) or held)
    stack.model.always("chat", tool_calls(("disable_day", {"day": "tuesday"})))
    stack.model.most_at_once = 0
    cooks = [cook.ask(7, meals_per_day=6)]
    wait_for(lambda: stack.one("SELECT count(*) FROM llm_turn") == 42 and len(holds) >= MODEL_CONCURRENCY)
    while stack.one("SELECT count(DISTINCT process) FROM llm_turn") < 2:
        # One worker happened to take all six chunks.
        cooks.append(next(stack.cooks).ask(1))
        wait_for(lambda: stack.one("SELECT count(*) FROM llm_turn") == 41 + len(cooks))

    chat = neighbour.api("POST", f"meal-plans/{neighbour.plan_id}/chat", {"message": "We are out on Tuesday"})
    wait_for(lambda: stack.one("SELECT count(*) FROM llm_turn WHERE urgent"))
    holds[0].release.set()

    answer = neighbour.ended(chat["job"]["id"])
    assert [call["name"] for call in answer["result"]["tool_calls"]] == ["disable_day"]
    assert stack.model.requests("chat")
    assert cook.job()["done"] <= 1
    stack.model.always("recipe", replies.Slow(0.05))
    wait_for(lambda: [held.release.set() for held in holds] and cook.job()["status"] == "done")
    assert finished(stack, cook) == NEW * 42
    assert stack.model.most_at_once == MODEL_CONCURRENCY


def test_a_model_that_hangs_is_hung_up_on_and_the_plan_comes_from_the_library(stack, cook):
    stack.model.always("plan_draft", HANG)
    for worker in stack.workers:
        stack.freeze(worker)
    impatient = stack.add_worker(MEALPLANNER_MODEL_TIMEOUT="0.3")
    try:
        assert finished(stack, cook.ask()) == ["library"] * 2
        wait_for(lambda: not stack.model.at_once)
    finally:
        stack.kill(impatient)

    assert "took too long" in cook.plan()["notice"]
