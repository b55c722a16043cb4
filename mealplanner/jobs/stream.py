"""A job's stored events as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse

from mealplanner.database import release_connection
from mealplanner.errors import Invalid
from mealplanner.jobs.models import Event, Job

QUICKEST_POLL, SLOWEST_POLL = 0.2, 2.0
KEEP_ALIVE_SECONDS = 15


def stream_events(request: HttpRequest, job: Job) -> StreamingHttpResponse:
    """Everything after `Last-Event-ID`, until the job comes to rest."""
    last = request.headers.get("Last-Event-ID", "").strip() or "0"
    if not (last.isascii() and last.isdigit() and len(last) < 19):
        raise Invalid(**{"Last-Event-ID": "This must be the id of an event."})
    # An open stream must hold no connection, or a few of them would empty the pool.
    release_connection()
    return StreamingHttpResponse(
        _events(job.id, int(last)),
        content_type="text/event-stream",
        headers={"Cache-Control": "no-cache", "X-Accel-Buffering": "no"},
    )


async def _events(job_id: int, last: int) -> AsyncIterator[str]:
    pause, quiet = QUICKEST_POLL, 0.0
    while True:
        under_way, events = await sync_to_async(_read, thread_sensitive=False)(job_id, last)
        for event in events:
            yield f"id: {event.id}\nevent: {event.name}\ndata: {json.dumps(event.data)}\n\n"
            last, pause, quiet = event.id, QUICKEST_POLL, 0.0
        if not under_way:
            return
        if quiet >= KEEP_ALIVE_SECONDS:
            yield ": still working\n\n"
            quiet = 0.0
        await asyncio.sleep(pause)
        pause, quiet = min(pause * 1.3, SLOWEST_POLL), quiet + pause


def _read(job_id: int, last: int) -> tuple[bool, list[Event]]:
    try:
        # The status is read first: a job that had ended by then has written its last event.
        under_way = Job.objects.filter(id=job_id, status__in=Job.UNDER_WAY).exists()
        return under_way, list(Event.objects.filter(job_id=job_id, id__gt=last))
    finally:
        release_connection()
