"""Bringing recipes in, the report on that, and taking them out again."""

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import jobs_of
from mealplanner.web.downloads import zip_download
from mealplanner.web.forms import Form, render_form
from recipes.importing.export import export_recipes
from recipes.importing.report import report_on
from recipes.importing.starting import KIND, ImportRequest, start_files_import, start_import
from recipes.importing.web.user_agent import user_agent_of


def bring_in(request: HttpRequest) -> HttpResponse:
    form = Form()
    if request.method == "POST":
        form = Form.sent(request.POST, "url", "text", "file")
        with form.catching():
            return redirect("import-report", _start(request, form).id)
    recent = jobs_of(household_of(request)).filter(kind=KIND).defer("result").order_by("-id")[:5]
    # Two forms take files, and a fault is shown in the one that was sent.
    paper_form, file_form = (form, Form()) if "paper" in request.POST else (Form(), form)
    forms = {"paper_form": paper_form, "file_form": file_form, "camera_form": Form()}
    return render_form(request, "recipes/import.html", form, recent=recent, **forms)


def _start(request: HttpRequest, form: Form) -> Job:
    household, user_agent = household_of(request), user_agent_of(request)
    files = [(upload.name or "", upload.open("rb")) for upload in request.FILES.getlist("file")]
    if files or ("file" in request.POST and "url" not in request.POST):
        return start_files_import(household=household, files=files, user_agent=user_agent)
    asked = parse(ImportRequest, {name: form.values[name] for name in ("url", "text")})
    return start_import(household=household, asked=asked, user_agent=user_agent)


@vary_on_headers("HX-Request")
def report(request: HttpRequest, import_id: int) -> HttpResponse:
    household = household_of(request)
    job = one(jobs_of(household).filter(kind=KIND), id=import_id)
    context = vars(report_on(job, household=household)) | {"job": job}
    fragment = request.headers.get("HX-Request")
    return render(
        request, "recipes/_import_report.html" if fragment else "recipes/import_report.html", context
    )


@require_safe
def export(request: HttpRequest) -> FileResponse:
    return zip_download(request, export_recipes(household=household_of(request)), name="recipes.zip")
