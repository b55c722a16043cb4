"""Where a phone's share sheet sends things, and the page on which a person says to import them."""

from dataclasses import asdict

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from mealplanner.errors import NotFound
from mealplanner.households.credentials import hash_of
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import jobs_of
from mealplanner.web.forms import Form, render_form
from recipes.importing import shares
from recipes.importing.starting import KIND, ImportRequest, start_files_import, start_import
from recipes.importing.web.user_agent import user_agent_of
from recipes.models import Share


@csrf_exempt
@login_not_required
@require_POST
def receive(request: HttpRequest) -> HttpResponse:
    """It sets no cookie: one that the browser held back from this request would be overwritten."""
    secret = shares.hold_share(
        **Form.sent(request.POST, "title", "text", "url").values,
        files=request.FILES.getlist("file"),
        address=request.META.get("REMOTE_ADDR", ""),
        user_id=request.user.pk,
    )
    return HttpResponseRedirect(reverse("share", args=[secret]), status=303)


def confirm(request: HttpRequest, share_secret: str) -> HttpResponse:
    """Any site can send a browser here, so opening the page fetches and saves nothing."""
    share = shares.waiting_share(share_secret)
    if share is None:
        # The Back button.
        if (
            job := jobs_of(household_of(request))
            .filter(kind=KIND, payload__share=hash_of(share_secret))
            .first()
        ):
            return redirect("import-report", job.id)
        raise NotFound("A share waits for a day, and this one is gone. Share it again.")
    words = shares.words_in(share)
    form = Form(asdict(words))
    if request.method == "POST":
        form = Form.sent(request.POST, "url", "text")
        with form.catching(), transaction.atomic():
            job = _start(request, share, form)
            shares.hand_over(share, job)
            return redirect("import-report", job.id)
    return render_form(request, "recipes/share.html", form, share=share, words=words)


def _start(request: HttpRequest, share: Share, form: Form) -> Job:
    household, user_agent = household_of(request), user_agent_of(request)
    take = request.POST.get("take")
    if take == "files":
        with shares.files_in(share) as files:
            return start_files_import(household=household, files=files, user_agent=user_agent)
    asked = parse(ImportRequest, {"url": form.values["url"]} if take == "link" else form.values)
    return start_import(household=household, asked=asked, user_agent=user_agent)
