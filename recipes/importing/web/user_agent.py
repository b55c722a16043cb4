"""The user agent that a fetch shows: that of the person who asked, since sites turn programs away."""

import re

from django.http import HttpRequest

from mealplanner.jobs.models import Job

OURS = "Mozilla/5.0 (compatible; Mealplanner)"
_FIT_FOR_A_HEADER = re.compile(r"[ -~]{1,500}")
_HTTP_LIBRARY = re.compile(
    r"curl|wget|python|httpx|httpie|http-?client|okhttp|axios|node|undici|java|ruby|perl|guzzle|powershell"
    r"|postman|insomnia|cfnetwork",
    re.I,
)


def user_agent_of(request: HttpRequest) -> str:
    """Ours for a script that has set none of its own: sites refuse those of HTTP libraries first of all."""
    sent = request.headers.get("User-Agent", "").strip()
    return sent if _FIT_FOR_A_HEADER.fullmatch(sent) and not _HTTP_LIBRARY.search(sent) else OURS


def user_agent_for(job: Job) -> str:
    return job.payload.get("user_agent") or OURS
