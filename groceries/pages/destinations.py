from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from groceries.destinations import accounts, apple_reminders, sending, shortcuts, syncing
from groceries.destinations.inputs import NewDestination, NewLogin, Sending
from groceries.lists.making import contents_of, list_of
from groceries.models import Destination
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form


@sensitive_post_parameters("password")
def destinations(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.POST, "kind", "name", "url", "username", "password")
    if request.method == "POST":
        with form.catching():
            added = accounts.add_destination(household=household, asked=parse(NewDestination, form.filled()))
            return redirect("destination", added.id)
    saved = list(accounts.destinations_of(household))
    has_apple = any(each.kind == Destination.Kind.APPLE_REMINDERS for each in saved)
    offer_apple = not has_apple and apple_reminders.offered_to(household)
    return render_form(request, "destinations/all.html", form, destinations=saved, offer_apple=offer_apple)


@sensitive_post_parameters("password")
def destination(request: HttpRequest, destination_id: int) -> HttpResponse:
    found = accounts.destination_of(household_of(request), destination_id)
    if request.headers.get("HX-Request"):
        return render(request, "destinations/_connection.html", {"destination": found})
    form = EditForm(lambda: {"username": accounts.destination_of(found.household, found.id).username})
    form.values["password"] = ""  # So that a fault in it is shown beside its field.
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=found.household.lock):
            login = parse(NewLogin, form.merged | {"password": request.POST.get("password", "")})
            accounts.change_login(destination=found, login=login)
            return redirect("destination", found.id)
    return render_form(request, "destinations/one.html", form, destination=found)


@require_POST
def check(request: HttpRequest, destination_id: int) -> HttpResponse:
    accounts.start_check(destination=accounts.destination_of(household_of(request), destination_id))
    return redirect("destination", destination_id)


@require_POST
def remove(request: HttpRequest, destination_id: int) -> HttpResponse:
    accounts.destination_of(household_of(request), destination_id).delete()
    messages.success(request, "Removed. What was sent there stays there.")
    return redirect("destinations")


def send(request: HttpRequest, list_id: int) -> HttpResponse:
    household = household_of(request)
    shopping = list_of(household, list_id)
    copy = syncing.copy_of(shopping)
    if request.headers.get("HX-Request"):
        return render(request, "destinations/_progress.html", {"copy": copy})
    usual = syncing.usual_destination(shopping)
    form = Form({"destination_id": usual and usual.id, "list_name": syncing.usual_name(shopping, usual)})
    if request.method == "POST":
        form = Form.sent(request.POST, "destination_id", "list_name")
        with form.catching():
            syncing.start_send(shopping=shopping, asked=parse(Sending, form.filled()))
            return redirect("list-send", list_id)
    saved, to_buy = list(household.destinations.all()), contents_of(shopping).to_buy
    return render_form(
        request,
        "destinations/send.html",
        form,
        shopping=shopping,
        copy=copy,
        count=len(to_buy),
        options=[(each.id, each.name) for each in saved],
        names=sorted({known.name for each in saved for known in each.lists}),
        shortcut=shortcuts.link_for(map(sending.text_of, to_buy)),
    )


@require_POST
def sync(request: HttpRequest, list_id: int) -> HttpResponse:
    syncing.start_fetch(shopping=list_of(household_of(request), list_id))
    return redirect("list-send", list_id)
