from tempfile import TemporaryFile

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from mealplanner.household_data.account_removal import remove_account
from mealplanner.household_data.deletion import Farewell, delete_household, require_may_delete
from mealplanner.household_data.export import export_household
from mealplanner.household_data.importing.job import KIND, start_import
from mealplanner.household_data.importing.saving import NOT_NEW, is_new
from mealplanner.households.keepers import removable_account
from mealplanner.households.scope import household_of, user_of
from mealplanner.inputs import parse
from mealplanner.jobs.queue import jobs_of
from mealplanner.web.downloads import zip_download
from mealplanner.web.forms import Form, render_form
from plans.calendar.feed import feed_of


@require_safe
@never_cache
def export(request: HttpRequest) -> FileResponse:
    household = household_of(request)
    file = TemporaryFile()  # noqa: SIM115 - the response closes it.
    export_household(household=household, file=file)
    return zip_download(request, file, name=f"mealplanner-{household.today}.zip")


def bring_in(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.POST, "file")
    if request.method == "POST":
        upload = request.FILES.get("file")
        with form.catching():
            start_import(household=household, file=upload.open("rb") if upload else None)
            return redirect("household-import")
    # The job is read first: if it ends in between, the page only polls once more.
    job = jobs_of(household).filter(kind=KIND).order_by("id").last()
    facts = {"job": job, "is_new": is_new(household), "not_new": NOT_NEW}
    return render_form(request, "households/import.html", form, **facts)


def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    obstacle = Form()
    with obstacle.catching():
        require_may_delete(user)
    form = Form.sent(request.POST, "confirm", "password")
    if request.method == "POST":
        with form.catching():
            delete_household(user=user, farewell=parse(Farewell, form.filled()), from_page=True)
            logout(request)
            messages.success(request, "Your household and all its data are deleted.")
            return redirect("login")
    if form.errors:
        form.message = "Nothing was deleted. Check the marked fields."
    users = user.household.users.order_by("id")
    return render_form(request, "households/delete.html", form, obstacle=obstacle.message, users=users)


def remove(request: HttpRequest, account_id: int) -> HttpResponse:
    user = user_of(request)
    has_calendar = feed_of(user.household) is not None
    if request.method == "POST":
        keep_calendar = request.POST.get("calendar") == "keep"
        account = remove_account(by=user, account_id=account_id, keep_calendar=keep_calendar)
        messages.success(request, f"{account}’s account is removed.")
        if has_calendar and not keep_calendar:
            messages.info(request, "The calendar’s address has stopped. Make a new one under Calendar.")
        return redirect("account")
    return render_form(
        request,
        "households/remove_account.html",
        Form(),
        account=removable_account(by=user, account_id=account_id),
        has_calendar=has_calendar,
        calendar_options=[("keep", "Keep the address working")],
        destinations=user.household.destinations.exclude(username=""),
    )
