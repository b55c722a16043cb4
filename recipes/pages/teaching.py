"""The page that asks a household its questions, and the forms that answer them."""

from itertools import groupby

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from mealplanner.errors import Conflict, Invalid
from mealplanner.households.avoids import open_words
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.queue import wait_for
from mealplanner.llm import has_model
from mealplanner.sentences import listed
from mealplanner.web.forms import Form, render_form
from mealplanner.web.navigation import go_back
from recipes import teaching
from recipes.foods import also_counted, load_catalogue, phrase_key
from recipes.inputs import BrandLesson, NameLesson, TitleAnswer
from recipes.teaching import brands, suggestions, titles
from recipes.teaching.questions import FoodQuestion, questions_for

MODEL_WAIT_SECONDS = 40
PAGE_SIZE = 20


def questions(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    asked = sorted(questions_for(household), key=lambda question: not question.own)
    page = Paginator(asked, PAGE_SIZE).get_page(request.GET.get("page"))
    phrases = {phrase_key(question.subject) for question in asked if question.kind == "unknown"}
    others = [row for row in teaching.unknown_phrases(household) if phrase_key(row.phrase) not in phrases]
    context = {
        "page": page,
        "open_words": open_words(household),
        "groups": [(heading, list(group)) for heading, group in groupby(page, key=_heading)],
        "unknown": others,
        "most_guessed": PAGE_SIZE,  # Guessing is slow, so the rarer ones only have a link.
        "teachings": household.teachings.all(),
        "answered": household.recipes.filter(archived=False)
        .exclude(absent=[])
        .values("id", "title", "absent"),
    }
    return render(request, "recipes/foods.html", context)


def _heading(question: FoodQuestion) -> str:
    return "For your own recipes" if question.own else "For the shared recipes"


def teach(request: HttpRequest) -> HttpResponse:
    form = Form.sent(request.POST or request.GET, "phrase", "foods", "next")
    if request.method == "POST":
        with form.catching():
            named = [] if "not_food" in request.POST else form.commas("foods")
            lesson = parse(NameLesson, {"phrase": form.values["phrase"], "foods": named})
            if "suggest" in request.POST:
                _fill_from_model(request, form, lesson.phrase)
            elif named or "not_food" in request.POST:
                taught = teaching.teach_name(household=household_of(request), lesson=lesson)
                counted = teaching.counted_as(lesson.phrase, taught.values)
                messages.success(request, f"In all your recipes, “{lesson.phrase}” is now {counted}.")
                return go_back(request, otherwise="foods")
            else:
                form.message = "Name at least one food, or say that it is not a food."
    catalogue = load_catalogue()
    return render_form(
        request,
        "recipes/teach.html",
        form,
        names=catalogue.foods,
        named=listed(also_counted(form.values["phrase"][:200], (), catalogue)),
        has_model=has_model(),
    )


@require_POST
def mark_brand(request: HttpRequest) -> HttpResponse:
    asked = request.POST.getlist("asked")
    answers = {"yes": asked, "no": []}
    free_of = answers.get(request.POST.get("answer", ""), request.POST.getlist("free_of"))
    may_have = [trait for trait in asked if trait not in free_of]
    lesson = parse(BrandLesson, {"food": request.POST.get("food"), "free_of": free_of, "may_have": may_have})
    brand = brands.mark_brand(household=household_of(request), lesson=lesson)
    advice = "Recipes with it stay out." if may_have else "Check the label again if you change brands."
    messages.success(request, f"Noted for your {brand.subject}. {advice}")
    return go_back(request, otherwise="foods")


@require_POST
def answer_title(request: HttpRequest, recipe_id: int) -> HttpResponse:
    said = parse(TitleAnswer, Form.sent(request.POST, "subject", "answer").values)
    try:
        recipe = titles.answer_title(household=household_of(request), recipe_id=recipe_id, said=said)
    except Conflict as stale:
        messages.warning(request, stale.message)
        return go_back(request, otherwise=reverse("recipe", args=[recipe_id]))
    except Invalid:
        messages.warning(request, f"Nothing was added. List what the {said.subject} is made of.")
        return redirect("recipe-edit", recipe_id)
    done = {
        "none": f"Noted: {recipe.title} has no {said.subject}.",
        "add": f"Added {said.subject} to {recipe.title}. Edit the recipe to give an amount.",
        "forget": "Forgotten.",
    }
    messages.success(request, done[said.answer])
    return go_back(request, otherwise=recipe.get_absolute_url())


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
