"""The pages on which a curator publishes, finds duplicates and merges."""

from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from mealplanner.errors import Conflict
from recipes.admin.forms import PublishForm
from recipes.curation import merging, publishing
from recipes.curation.duplicates import duplicates_of, tell_apart
from recipes.models import Recipe
from recipes.photos import prints_of

COMPARED_AT_ONCE = 100


def publish(options: admin.ModelAdmin, request: HttpRequest, object_id: int) -> HttpResponse:
    own = get_object_or_404(Recipe, id=object_id)
    form = PublishForm(request.POST if request.method == "POST" else None, instance=own)
    try:
        publishing.check_publishable(own)
        if not form.is_valid():
            return _page(options, request, "publish", title="Publish to every household", form=form, own=own)
        shared = publishing.publish(
            recipe_id=own.id, wording=form.content, extras=form.cleaned_data["extras"]
        )
    except Conflict as refusal:
        messages.error(request, refusal.message)
        return redirect("admin:recipes_recipe_change", own.id)
    options.log_addition(request, shared, "Published.")
    messages.success(request, f"{shared.title} is in every household’s library. This is the shared recipe.")
    return redirect("admin:recipes_recipe_change", shared.id)


def photo(options: admin.ModelAdmin, request: HttpRequest, object_id: int) -> HttpResponse:
    prints = prints_of(get_object_or_404(Recipe, id=object_id))
    if prints is None:
        raise Http404
    return HttpResponse(prints.card, content_type="image/jpeg")


def duplicates(options: admin.ModelAdmin, request: HttpRequest, object_id: int | None = None) -> HttpResponse:
    recipes = Recipe.objects.filter(archived=False).order_by("-id")
    title = "Duplicates"
    if object_id is not None:
        title = f"Duplicates of {get_object_or_404(Recipe, id=object_id)}"
        recipes = recipes.filter(id=object_id)
    page = Paginator(recipes.values_list("id", flat=True), COMPARED_AT_ONCE).get_page(request.GET.get("p"))
    return _page(options, request, "duplicates", title=title, page=page, pairs=duplicates_of(list(page)))


def merge(options: admin.ModelAdmin, request: HttpRequest, object_id: int, other_id: int) -> HttpResponse:
    one, other = (get_object_or_404(Recipe, id=id) for id in (object_id, other_id))
    ways = {str(keep.id): (keep, drop) for keep, drop in ((one, other), (other, one))}
    if "distinct" in request.POST:
        tell_apart(one=one, other=other)
        messages.success(request, f"{one} and {other} will not be offered as duplicates again.")
        return redirect("admin:recipe-duplicates")
    if chosen := ways.get(request.POST.get("keep", "")):
        keep, drop = chosen
        try:
            followed = merging.merge(keep_id=keep.id, drop_id=drop.id)
        except Conflict as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
        options.log_change(request, drop, f"Merged into {keep}.")
        options.log_change(request, keep, f"Took the place of {drop}.")
        messages.success(request, " ".join([f"Merged {drop} into {keep}.", *map(_account, followed)]))
        return redirect("admin:recipe-duplicates")
    sides = [
        (keep, merging.objection(keep=keep, drop=drop), merging.allergens_gained(keep=keep, drop=drop))
        for keep, drop in ways.values()
    ]
    return _page(options, request, "merge", title="Merge two recipes", sides=sides)


def _account(followed: merging.Followed) -> str:
    stayed = f", and {followed.stayed} kept the archived recipe" if followed.stayed else ""
    return f"{followed.what}: {followed.moved} followed{stayed}."


def _page(options: admin.ModelAdmin, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"admin/recipes/{name}.html", options.admin_site.each_context(request) | context)
