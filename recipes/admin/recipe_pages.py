"""The pages on which a curator publishes, finds duplicates and merges."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from mealplanner.errors import Conflict
from mealplanner.web.admin import add_to_history, admin_page
from recipes.admin.forms import PublishForm
from recipes.curation import merging, offers, publishing
from recipes.curation.duplicates import duplicates_of, tell_apart
from recipes.library.photos import prints_of
from recipes.models import Recipe

COMPARED_AT_ONCE = 100

for_curators = permission_required("recipes.change_recipe", raise_exception=True)


@dataclass(frozen=True)
class Side:
    """One of two recipes, and what keeping it would mean."""

    recipe: Recipe
    objection: str
    allergens_gained: list[str]


@for_curators
def publish(request: HttpRequest, object_id: int) -> HttpResponse:
    own = _shown(object_id)
    form = PublishForm(request.POST if request.method == "POST" else None, instance=own)
    try:
        offers.check_publishable(own)
        if not form.is_valid():
            return admin_page(
                request, "recipes/publish", title="Publish to every household", form=form, own=own
            )
        shared = publishing.publish(
            recipe_id=own.id, wording=form.content, extras=form.cleaned_data["extras"]
        )
    except Conflict as refusal:
        messages.error(request, refusal.message)
        return redirect("admin:recipes_recipe_change", own.id)
    add_to_history(request, [own, shared], "Published.")
    messages.success(request, f"{shared.title} is in every household’s library. This is the shared recipe.")
    return redirect("admin:recipes_recipe_change", shared.id)


@for_curators
def photo(request: HttpRequest, object_id: int) -> HttpResponse:
    prints = prints_of(_shown(object_id))
    if prints is None:
        raise Http404
    return HttpResponse(prints.card, content_type="image/jpeg")


@for_curators
def duplicates(request: HttpRequest, object_id: int | None = None) -> HttpResponse:
    own = None if object_id is None else _shown(object_id)
    recipes = Recipe.objects.filter(id=own.id) if own else Recipe.objects.shared()
    ids = recipes.filter(archived=False).order_by("-id").values_list("id", flat=True)
    page = Paginator(ids, COMPARED_AT_ONCE).get_page(request.GET.get("p"))
    title = f"Duplicates of {own}" if own else "Duplicates"
    pairs = duplicates_of(list(page))
    return admin_page(request, "recipes/duplicates", title=title, own=own, page=page, pairs=pairs)


@for_curators
def merge(request: HttpRequest, object_id: int, other_id: int) -> HttpResponse:
    one, other = _shown(object_id), _shown(other_id)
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
        add_to_history(request, [drop], f"Merged into {keep}.")
        add_to_history(request, [keep], f"Took the place of {drop}.")
        messages.success(request, " ".join([f"Merged {drop} into {keep}.", *map(_account, followed)]))
        return redirect("admin:recipe-duplicates")
    sides = [
        Side(keep, merging.objection(keep=keep, drop=drop), merging.allergens_gained(keep=keep, drop=drop))
        for keep, drop in ways.values()
    ]
    return admin_page(request, "recipes/merge", title="Merge two recipes", sides=sides)


def _shown(recipe_id: int) -> Recipe:
    """A private recipe answers as a missing one does."""
    return offers.as_offered(get_object_or_404(Recipe.objects.open_to_curators(), id=recipe_id))


def _account(followed: merging.Followed) -> str:
    stayed = f", and {followed.stayed} kept the archived recipe" if followed.stayed else ""
    return f"{followed.what}: {followed.moved} followed{stayed}."
