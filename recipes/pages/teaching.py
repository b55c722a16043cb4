"""Pages on which a household teaches the catalogue."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.queue import wait_for
from mealplanner.llm import has_model
from mealplanner.web.forms import Form, render_form
from mealplanner.web.navigation import go_back
from recipes import teaching
from recipes.foods import load_catalogue
from recipes.inputs import BrandLesson, NameLesson
from recipes.teaching import suggestions

MODEL_WAIT_SECONDS = 40


def foods(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    context = {"unknown": teaching.unknown_phrases(household)[:50], "teachings": household.teachings.all()}
    return render(request, "recipes/foods.html", context)


def teach(request: HttpRequest) -> HttpResponse:
    form = Form.sent(request.POST or request.GET, "phrase", "foods", "next")
    if request.method == "POST":
        with form.catching():
            named = [] if "not_food" in request.POST else form.commas("foods")
            lesson = parse(NameLesson, {"phrase": form.values["phrase"], "foods": named})
            if "suggest" in request.POST:
                _fill_from_model(request, form, lesson.phrase)
            elif named or "not_food" in request.POST:
                teaching.teach_name(household=household_of(request), lesson=lesson)
                messages.success(request, f"“{lesson.phrase}” is now known in all your recipes.")
                return go_back(request, otherwise="foods")
            else:
                form.message = "Name at least one food, or say that it is not a food."
    return render_form(
        request, "recipes/teach.html", form, names=load_catalogue().foods, has_model=has_model()
    )


@require_POST
def mark_brand(request: HttpRequest) -> HttpResponse:
    lesson = parse(BrandLesson, Form.sent(request.POST, "food", lists=["free_of"]).values)
    teaching.mark_brand(household=household_of(request), lesson=lesson)
    messages.success(request, f"Noted for your {lesson.food}. Check the label again if you change brands.")
    return go_back(request, otherwise="foods")


@require_POST
def forget(request: HttpRequest, teaching_id: int) -> HttpResponse:
    teaching.forget(household=household_of(request), teaching_id=teaching_id)
    messages.success(request, "Forgotten.")
    return go_back(request, otherwise="foods")


def _fill_from_model(request: HttpRequest, form: Form, phrase: str) -> None:
    asked = suggestions.ask_model(household=household_of(request), phrase=phrase)
    job = wait_for(asked, seconds=MODEL_WAIT_SECONDS)
    if job.result:
        # Parts that the catalogue lacks stay in the box, so that none is dropped unseen.
        form.values["foods"] = ", ".join(job.result["foods"] + job.result["unknown"])
        messages.warning(request, "This is the model’s guess. Compare it with the label before you save.")
    else:
        messages.error(request, job.message if job.stopped else "The model took too long.")
