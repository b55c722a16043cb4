"""A job's stored events as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse

from mealplanner.database import release_connection
from mealplanner.errors import Invalid
from mealplanner.households.models import User
from mealplanner.households.scope import user_of
from mealplanner.jobs.models import Event, Job
from mealplanner.jobs.states import LAST_EVENT

QUICKEST_POLL, SLOWEST_POLL = 0.2, 2.0
KEEP_ALIVE_SECONDS = 15

Retelling = Callable[[list[Event]], list[Event]]


def stream_events(request: HttpRequest, job: Job, *, retell: Retelling = list) -> StreamingHttpResponse:
    """Everything after `Last-Event-ID`, until the job comes to rest. `retell` may reword or drop events."""
    last = request.headers.get("Last-Event-ID", "").strip() or "0"
    if not (last.isascii() and last.isdigit() and len(last) < 19):
        raise Invalid(**{"Last-Event-ID": "This must be the id of an event."})
    # An open stream must hold no connection, or a few of them would empty the pool.
    release_connection()
    return StreamingHttpResponse(
        _events(user_of(request), job.id, int(last), retell),
        content_type="text/event-stream",
        headers={"Cache-Control": "no-cache", "X-Accel-Buffering": "no"},
    )


async def _events(reader: User, job_id: int, last: int, retell: Retelling) -> AsyncIterator[str]:
    pause, quiet = QUICKEST_POLL, 0.0
    while True:
        under_way, events = await sync_to_async(_read, thread_sensitive=False)(reader, job_id, last)
        for event in retell(events):
            yield f"id: {event.id}\nevent: {event.name}\ndata: {json.dumps(event.data)}\n\n"
            last, pause, quiet = event.id, QUICKEST_POLL, 0.0
        # A job that is retried at once must not go on in a stream that has told of its end.
        if not under_way or (events and events[-1].name in LAST_EVENT.values()):
            return
        if quiet >= KEEP_ALIVE_SECONDS:
            yield ": still working\n\n"
            quiet = 0.0
        await asyncio.sleep(pause)
        pause, quiet = min(pause * 1.3, SLOWEST_POLL), quiet + pause


def _read(reader: User, job_id: int, last: int) -> tuple[bool, list[Event]]:
    try:
        # The stream ends if its account is removed, shut out, moved or given a new password.
        unchanged = User.objects.filter(
            household=reader.household_id, password=reader.password, is_active=True
        )
        if not unchanged.filter(id=reader.id).exists():
            return False, []
        # The status is read first: a job that had ended by then has written its last event.
        under_way = Job.objects.filter(id=job_id, status__in=Job.UNDER_WAY).exists()
        return under_way, list(Event.objects.filter(job_id=job_id, id__gt=last))
    finally:
        release_connection()
