"""The list of recipes, which is also the review queue, and the page that edits one."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse

from mealplanner.vocabulary import label
from mealplanner.web.admin import BaseAdmin, add_to_history
from recipes.admin import recipe_pages
from recipes.admin.forms import RecipeForm
from recipes.curation import offers, review
from recipes.library.typed_text import lines_as_text, steps_as_text
from recipes.models import Recipe


class ChoiceFilter(admin.SimpleListFilter):
    ways: dict[str, tuple[str, Q]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, words) for value, (words, _) in self.ways.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Recipe]) -> QuerySet[Recipe]:
        chosen = self.ways.get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


class StateFilter(ChoiceFilter):
    title = parameter_name = "state"
    ways = {
        "review": ("To review", review.AWAITING_REVIEW),
        "unknown": ("With unknown lines", Q(archived=False) & ~Q(unrecognized=[])),
        "listed": ("In a library", Q(archived=False)),
        "archived": ("Archived", Q(archived=True)),
    }


class OwnerFilter(ChoiceFilter):
    title = parameter_name = "owner"
    ways = {
        "shared": ("Shared", Q(household=None)),
        "own": ("One household", ~Q(household=None)),
        "offered": ("Offered", Q(offered=True)),
    }


@admin.register(Recipe)
class RecipeAdmin(BaseAdmin):
    form = RecipeForm
    list_display = ["title", "standing", "contains", "unknown_lines", "a_serving"]
    list_filter = [StateFilter, "origin", OwnerFilter]
    search_fields = ["title"]
    ordering = ["-id"]
    list_per_page = 50
    actions = ["mark_reviewed", "archive", "restore", "merge"]
    readonly_fields = ["standing", "contains", "suits", "a_serving"]
    fieldsets = [
        (None, {"fields": ["title", "description", "ingredient_lines", "method", "notes", "meal_types"]}),
        (None, {"fields": [("servings", "prep_time_minutes", "cook_time_minutes", "total_time_minutes")]}),
        (None, {"fields": ["cuisine", "tags", "source_url"]}),
    ]

    # Who may see and do what. An administrator has no more of a household's recipes than a curator has.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Recipe]:
        return Recipe.objects.open_to_curators()

    def get_object(self, *args: Any, **kwargs: Any) -> Recipe | None:
        recipe = super().get_object(*args, **kwargs)
        return recipe and offers.as_offered(recipe)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        for recipe in listing.result_list:
            offers.as_offered(recipe)
        return listing

    def has_change_permission(self, request: HttpRequest, obj: Recipe | None = None) -> bool:
        return not (obj and obj.household_id) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Recipe | None = None) -> bool:
        return not (obj and obj.household_id) and super().has_delete_permission(request, obj)

    # Pages

    def get_fieldsets(self, request: HttpRequest, obj: Recipe | None = None) -> Any:
        computed = (None, {"fields": [tuple(self.readonly_fields)], "classes": ["computed"]})
        if obj and not self.has_change_permission(request, obj):
            fields = ["title", "description", "ingredient_list", "method_text", "notes", "servings"]
            return [computed, (None, {"fields": fields})]
        return [computed, *self.fieldsets] if obj else self.fieldsets

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would also allow `?household=3`, which tells whose each recipe is."""
        return lookup in ("state", "owner", "origin__exact")

    def get_view_on_site_url(self, obj: Recipe | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.household_id is None else None

    def get_urls(self) -> list[URLPattern]:
        pages: list[tuple[str, Callable[..., HttpResponse], str]] = [
            ("duplicates/", recipe_pages.duplicates, "recipe-duplicates"),
            ("<int:object_id>/duplicates/", recipe_pages.duplicates, "recipe-duplicates"),
            ("<int:object_id>/merge/<int:other_id>/", recipe_pages.merge, "recipe-merge"),
            ("<int:object_id>/publish/", recipe_pages.publish, "recipe-publish"),
            ("<int:object_id>/photo/", recipe_pages.photo, "recipe-photo"),
        ]
        own = [path(route, self.admin_site.admin_view(view), name=name) for route, view, name in pages]
        return [*own, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if recipe := context["original"]:
            context["awaits_review"] = review.awaits_review(recipe)
            context["publishable"] = not offers.objection(recipe)
            context["curates"] = self.has_change_permission(request)
        return super().render_change_form(request, context, *args, **kwargs)

    # Columns

    @admin.display(description="Standing")
    def standing(self, recipe: Recipe) -> str:
        return render_to_string("admin/recipes/_standing.html", {"recipe": recipe})

    @admin.display(description="Allergens")
    def contains(self, recipe: Recipe) -> str:
        return render_to_string("admin/recipes/_allergens.html", {"food": recipe})

    @admin.display(description="Suits")
    def suits(self, recipe: Recipe) -> str:
        return ", ".join(map(label, recipe.diets)) or ("not known" if recipe.unrecognized else "no diet")

    @admin.display(description="Unknown lines")
    def unknown_lines(self, recipe: Recipe) -> str:
        return render_to_string("admin/recipes/_unknown.html", {"recipe": recipe})

    @admin.display(description="Ingredients")
    def ingredient_list(self, recipe: Recipe) -> str:
        return lines_as_text(recipe.sectioned_lines)

    @admin.display(description="Method")
    def method_text(self, recipe: Recipe) -> str:
        return steps_as_text(recipe.steps)

    @admin.display(description="A serving")
    def a_serving(self, recipe: Recipe) -> str:
        return render_to_string("admin/recipes/_serving.html", {"figures": recipe.nutrition})

    # Saving

    def save_model(self, request: HttpRequest, obj: Recipe, form: RecipeForm, change: bool) -> None:
        if not change:
            obj.id = review.add_shared(content=form.content).id
        elif form.has_changed():
            review.correct(recipe_id=obj.id, change=form.change)

    def response_change(self, request: HttpRequest, obj: Recipe) -> HttpResponse:
        if "_reviewed" not in request.POST:
            return super().response_change(request, obj)
        self.mark_reviewed(request, Recipe.objects.filter(id=obj.id))
        if following := review.next_to_review():
            return redirect("admin:recipes_recipe_change", following.id)
        return redirect(reverse("admin:recipes_recipe_changelist") + "?state=review")

    # Actions

    @admin.action(description="Mark as reviewed", permissions=["change"])
    def mark_reviewed(self, request: HttpRequest, recipes: QuerySet[Recipe]) -> None:
        self._apply(request, recipes, review.mark_reviewed, "Reviewed")

    @admin.action(description="Archive", permissions=["change"])
    def archive(self, request: HttpRequest, recipes: QuerySet[Recipe]) -> None:
        self._apply(request, self._shared_only(request, recipes), review.archive, "Archived")

    @admin.action(description="Restore", permissions=["change"])
    def restore(self, request: HttpRequest, recipes: QuerySet[Recipe]) -> None:
        self._apply(request, self._shared_only(request, recipes), review.restore, "Restored")

    @admin.action(description="Merge two…", permissions=["change"])
    def merge(self, request: HttpRequest, recipes: QuerySet[Recipe]) -> HttpResponse | None:
        ids = list(recipes.order_by("id").values_list("id", flat=True)[:3])
        if len(ids) == 2:
            return redirect("admin:recipe-merge", *ids)
        messages.error(request, "Tick exactly two recipes to merge.")
        return None

    def _shared_only(self, request: HttpRequest, recipes: QuerySet[Recipe]) -> QuerySet[Recipe]:
        if recipes.exclude(household=None).exists():
            messages.warning(request, "Households’ own recipes were left as they are.")
        return recipes.filter(household=None)

    def _apply(
        self, request: HttpRequest, recipes: QuerySet[Recipe], service: Callable[..., int], done: str
    ) -> None:
        chosen = list(recipes.only("title"))
        count = service(recipe_ids=[recipe.id for recipe in chosen])
        add_to_history(request, chosen, f"{done}.")
        messages.success(request, f"{done} {count} {'recipe' if count == 1 else 'recipes'}.")
