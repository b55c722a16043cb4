"""Answers to "Which foods does this word mean?" on the Household page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from mealplanner.households import avoids, members
from mealplanner.households.inputs import WordMeaning
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.sentences import listed
from mealplanner.web.forms import Form, render_form


def explain(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("household")
    household, form = household_of(request), Form.sent(request.POST, "word", "foods")
    with form.catching():
        only_a_word = "only_a_word" in request.POST
        foods = [*request.POST.getlist("near"), *form.commas("foods")]
        meaning = parse(
            WordMeaning, {"word": form.values["word"], "foods": foods, "only_a_word": only_a_word}
        )
        members.explain_word(household=household, meaning=meaning)
        also = f", and so is anything with {listed(foods, 'or')}" if foods else ""
        messages.success(request, f"Saved. A recipe that says “{meaning.word}” is left out{also}.")
        return redirect("household")
    asked = [one for one in avoids.words_looked_for(household) if one.word == form.values["word"]]
    return render_form(request, "households/word.html", form, open_words=asked)
