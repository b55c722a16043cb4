"""The bookmarklet, and the page on which a person confirms what it brought."""

import json
from pathlib import Path
from urllib.parse import quote

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.forms import Form, render_form
from recipes.importing.limits import LARGEST_TEXT
from recipes.importing.starting import ImportRequest, start_import
from recipes.importing.web.user_agent import user_agent_of


def offer(request: HttpRequest) -> HttpResponse:
    """The bookmark holds no secret: it only opens the confirmation page."""
    rows = Path(str(finders.find("js/bookmarklet.js"))).read_text("utf-8").splitlines()
    script = " ".join(row.strip() for row in rows if not row.strip().startswith("//"))
    landing = json.dumps(request.build_absolute_uri(reverse("recipe-clip")))
    code = "javascript:" + quote(f"void {script}({landing})", safe="()[]{}=>,;:/!*'+?.")
    return render_form(request, "recipes/bookmarklet.html", Form({"code": code}))


def confirm(request: HttpRequest) -> HttpResponse:
    """Any site can send a browser here, so opening the page fetches and saves nothing."""
    form = Form.sent(request.GET, "url")
    if request.method == "POST":
        form = Form.sent(request.POST, "url", "html")
        with form.catching():
            asked = parse(ImportRequest, form.filled())
            job = start_import(
                household=household_of(request),
                asked=asked,
                user_agent=user_agent_of(request),
            )
            return redirect("import-report", job.id)
    return render_form(request, "recipes/clip.html", form, most_bytes=LARGEST_TEXT)
