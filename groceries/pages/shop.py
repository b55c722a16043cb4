"""The list as it is used in the shop. With JavaScript, ticks and additions go through the API instead."""

from pathlib import Path
from typing import Any

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from groceries.destinations.syncing import fetch_if_due
from groceries.inputs import ItemChange, NewItem, Tap
from groceries.lists import exports, items, making
from groceries.lists.computing import keep_up, lock_and_keep_up
from groceries.lists.conflicts import conflicts_on
from groceries.lists.putting_away import put_ticked_in_pantry
from mealplanner.errors import Invalid
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.sentences import listed
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form

TAPS = {"tick": {"checked": True}, "untick": {"checked": False}, "need": {"on_hand": False}}


@never_cache
def shop(request: HttpRequest, list_id: int) -> HttpResponse:
    """An open page polls with the version that it shows, and gets 204 while that is the latest."""
    shopping = making.list_of(household_of(request), list_id)
    form = Form.sent(request.POST, "text")
    conflicts = conflicts_on(shopping)
    context: dict[str, Any] = {"conflicts": conflicts}
    if request.method == "POST":
        with form.catching():
            line = parse(NewItem, {"text": form.values["text"]}).text
            items.add_lines(shopping=shopping, lines=[line])
            return redirect(shopping)
    elif "List-Version" in request.headers:
        keep_up(shopping)
        if request.headers["List-Version"] == conflicts.version_of(shopping):
            return HttpResponse(status=204)
        context["messages"] = []  # They are for the next page that a person opens.
    else:
        fetch_if_due(shopping=shopping)
    contents = making.contents_of(shopping)
    context |= {"shopping": shopping, "contents": contents, "as_text": exports.as_text(contents)}
    context["version"] = conflicts.version_of(shopping)
    return render_form(request, "groceries/shop.html", form, **context)


@require_POST
def tap(request: HttpRequest, list_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    action = next((action for action in TAPS if action in request.POST), None)
    if action is None:
        raise Invalid(item="Choose an item.")
    item_id = parse(Tap, {"item": request.POST[action]}).item
    item = items.change_item(shopping=shopping, item_id=item_id, change=parse(ItemChange, TAPS[action]))
    return redirect(f"{shopping.get_absolute_url()}#aisle-{slugify(item.aisle)}")


def line(request: HttpRequest, list_id: int, line_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    keep_up(shopping)
    listed = shopping.items.filter(listed=True)

    def fields() -> dict[str, Any]:
        item = one(listed, id=line_id)
        return {"text": item.amount_and_label, "on_hand": item.on_hand}

    form = EditForm(fields)
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=lambda: lock_and_keep_up(shopping)) as changes:
            items.change_item(shopping=shopping, item_id=line_id, change=parse(ItemChange, changes))
            return redirect(shopping)
    return render_form(request, "groceries/line.html", form, shopping=shopping, item=one(listed, id=line_id))


@require_POST
def remove_line(request: HttpRequest, list_id: int, line_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    items.remove_item(shopping=shopping, item_id=line_id)
    return redirect(shopping)


@require_POST
def put_away(request: HttpRequest, list_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    done = put_ticked_in_pantry(shopping=shopping)
    messages.success(request, f"Put {done.count} item{pluralize(done.count)} into the pantry.")
    if done.to_freeze:
        messages.warning(
            request, f"This will not keep until its meal, so freeze it: {listed(done.to_freeze)}."
        )
    if done.too_old:
        messages.warning(request, f"Left out as ticked too long ago to be good: {listed(done.too_old)}.")
    return redirect(shopping)


@never_cache
def spreadsheet(request: HttpRequest, list_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    disposition = content_disposition_header(True, f"{slugify(shopping.name) or 'shopping'}.csv")
    return HttpResponse(
        exports.as_csv(making.contents_of(shopping)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


@require_GET
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker sees only the pages under its own address."""
    script = Path(str(finders.find("js/service-worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
