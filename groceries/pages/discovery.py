"""Finding a recipe on the web: the start page, and the page that asks each question."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from groceries.discovery import discoveries, questions
from groceries.discovery.discoveries import Standing
from groceries.discovery.inputs import NewDiscovery, Reply
from groceries.models import Discovery
from mealplanner.errors import Conflict, Invalid, NotFound
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.jobs.queue import wait_for
from mealplanner.web.forms import Form, render_form
from plans.editing.places import places_for
from recipes.importing.web.user_agent import user_agent_of

# Most answers are dealt with in this time, which saves a flash of the progress bar.
ANSWER_WAIT_SECONDS = 1.5


def start(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.POST, "cuisine_type", "preferred_sources", "direct_url", "page")
    if request.method == "POST":
        with form.catching():
            sent = form.filled() | {"preferred_sources": form.commas("preferred_sources")}
            asked = parse(NewDiscovery, sent)
            started = discoveries.start(household=household, asked=asked, user_agent=user_agent_of(request))
            return redirect(started)
    else:
        form.values["preferred_sources"] = ", ".join(discoveries.usual_sites(household))
    return render_form(
        request, "discovery/start.html", form, unfinished=discoveries.unfinished(household)[:20]
    )


def show(request: HttpRequest, discovery_id: int) -> HttpResponse:
    discovery, form = discoveries.discovery_of(household_of(request), discovery_id), Form()
    if request.method == "POST":
        form = Form(request.POST.dict() | {"keep": request.POST.getlist("keep")})
        with form.catching():
            _answer(request, discovery)
            return redirect(discovery)
    standing = discoveries.standing(discovery)
    polling = bool(request.headers.get("HX-Request"))
    if polling and not standing.job.under_way:
        return HttpResponseClientRefresh()
    template = "discovery/_progress.html" if polling else "discovery/discovery.html"
    context = {"discovery": standing.discovery, "job": standing.job, "event": standing.event}
    return render_form(request, template, form, data=standing.data, **context, **_extras(standing, form))


@require_safe
@cache_control(private=True, no_cache=True)
def picture(request: HttpRequest, discovery_id: int, number: int) -> HttpResponse:
    option = one(
        discoveries.discovery_of(household_of(request), discovery_id).options.only("picture", "discovery"),
        number=number,
    )
    if not option.picture:
        raise NotFound("There is no such picture.")
    return HttpResponse(bytes(option.picture), content_type="image/jpeg")


def _answer(request: HttpRequest, discovery: Discovery) -> None:
    reply = parse(Reply, {"input": _as_input(request), "version": request.POST.get("version", "")})
    try:
        discoveries.answer(discovery=discovery, reply=reply)
    except Conflict as conflict:
        messages.info(request, conflict.message)
    wait_for(discovery.job, seconds=ANSWER_WAIT_SECONDS)


def _as_input(request: HttpRequest) -> dict[str, Any]:
    sent = request.POST
    if "option_id" in sent:
        return {"option_id": sent["option_id"], "page": sent.get("page", "")}
    if "approve" in sent:
        texts = {name.removeprefix("text-"): sent[name] for name in sent if name.startswith("text-")}
        kept = [id for id in sent.getlist("keep") if str(texts.get(id, "")).strip()]
        return {
            "restore": kept,
            "remove": [id for id in texts if id not in kept],
            "edit": {id: text for id, text in texts.items() if str(text).strip()},
            "servings": sent.get("servings") or None,
            "approve": sent["approve"],
        }
    if sent.get("new_list") == "":
        raise Invalid(new_list="Give the list a name.")
    return {name: sent[name] for name in ("list_id", "new_list", "destination_id", "skip") if sent.get(name)}


def _extras(standing: Standing, form: Form) -> dict[str, Any]:
    discovery = standing.discovery
    match standing.event:
        case "ingredient_review":
            form.values.setdefault("servings", discovery.servings)
            return {"rows": [_as_sent(each, form) for each in standing.data["ingredients"]]}
        case "reminders_prompt":
            lists = questions.list_choices(discovery)
            places = [(each["id"], each["name"]) for each in lists["destinations"]]
            return {"lists": lists["lists"], "places": places and [("", "Mealplanner"), *places]}
        case "error":
            return {"unread": questions.unread(discovery)}
        case "complete" if discovery.recipe:
            return {"choices": places_for(discovery.household, discovery.recipe)}
    return {}


def _as_sent(ingredient: dict[str, Any], form: Form) -> dict[str, Any]:
    """A form that was refused keeps its edits and its ticks."""
    id = str(ingredient["id"])
    if f"text-{id}" not in form.values:
        return ingredient
    return ingredient | {"text": form.values[f"text-{id}"], "keep": id in form.values["keep"]}
