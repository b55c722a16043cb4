"""What happened to a job, in order: its events, its chunks, and its model calls."""

import datetime as dt
from dataclasses import dataclass

from mealplanner.jobs.models import Job
from mealplanner.llm.models import ModelCall
from mealplanner.vocabulary import label


@dataclass(frozen=True)
class Moment:
    at: dt.datetime
    what: str
    detail: str = ""
    wrong: bool = False


def timeline(job: Job) -> list[tuple[float, Moment]]:
    """Each moment with its seconds since the job was queued."""
    moments = [Moment(job.created_at, "Queued")]
    for event in job.events.all():
        message = event.data.get("message", "")
        what, detail = (message, "") if event.name == "status" else (label(event.name), message)
        moments.append(Moment(event.created_at, what, detail, wrong=event.name == "error"))
    for each in (job, *job.children.all()):
        if each is not job:
            detail = f"{each.message}; claims: {each.epoch}"
            moments.append(
                Moment(
                    each.finished_at or each.created_at,
                    f"{each} {each.status}",
                    detail,
                    each.status == Job.Status.FAILED,
                )
            )
        if each.error:
            moments.append(
                Moment(each.finished_at or each.progress_at, f"{each} raised", each.error, wrong=True)
            )
    for call in job.model_calls.all():
        cost = "price unknown" if call.cost_usd is None else f"${call.cost_usd:.5f}"
        tokens = f"{call.input_tokens} in, {call.output_tokens} out"
        detail = f"{call.seconds or 0:.1f} s, {tokens}, {cost}. {call.detail}"
        what = f"{label(call.purpose)} call, attempt {call.attempt}: {call.outcome}"
        moments.append(Moment(call.created_at, what, detail, call.outcome != ModelCall.USED))
    return [((m.at - job.created_at).total_seconds(), m) for m in sorted(moments, key=lambda m: m.at)]
