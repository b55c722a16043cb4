from tempfile import TemporaryFile

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from mealplanner.household_data.deletion import Farewell, delete_household, obstacle
from mealplanner.household_data.export import export_household
from mealplanner.households.scope import household_of, user_of
from mealplanner.inputs import parse
from mealplanner.web.downloads import zip_download
from mealplanner.web.forms import Form, render_form


@require_safe
@never_cache
def export(request: HttpRequest) -> FileResponse:
    household = household_of(request)
    file = TemporaryFile()  # noqa: SIM115 - the response closes it.
    export_household(household=household, file=file)
    return zip_download(request, file, name=f"mealplanner-{household.today}.zip")


def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = Form.sent(request.POST, "confirm", "password")
    if request.method == "POST":
        with form.catching():
            delete_household(user=user, farewell=parse(Farewell, form.values))
            logout(request)
            messages.success(request, "Your household and all its data are deleted.")
            return redirect("login")
    if form.errors:
        form.message = "Nothing was deleted. Check the marked fields."
    users = user.household.users.order_by("id")
    return render_form(request, "households/delete.html", form, obstacle=obstacle(user), users=users)
