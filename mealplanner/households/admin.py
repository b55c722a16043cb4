from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html

from mealplanner.households import keepers
from mealplanner.households.accounts import end_other_ways_in, reset_link
from mealplanner.households.models import Credential, Household, User
from mealplanner.households.roles import settle_staff
from mealplanner.web.admin import BaseAdmin


class ResetForm(AdminPasswordChangeForm):
    @transaction.atomic
    def save(self, commit: bool = True) -> Any:
        user: Any = super().save(commit)
        end_other_ways_in(user)
        return user


@admin.register(User)
class AccountAdmin(BaseAdmin, UserAdmin):
    change_password_form = ResetForm
    list_display = ["username", "household", "roles", "last_login"]
    list_filter = []
    search_fields = ["username", "household__name"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["username", "household", "is_keeper", "is_active", "is_superuser", "groups"]}),
        (None, {"fields": [("new_password", "last_login", "date_joined")]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "household", "password1", "password2"]})]
    readonly_fields = ["new_password", "last_login", "date_joined"]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.select_related("household").prefetch_related("groups")

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        kwargs["labels"] = {
            "is_keeper": "Keeper",
            "is_active": "May sign in",
            "is_superuser": "Administrator",
            "groups": "Roles",
        }
        kwargs["help_texts"] = {
            "is_keeper": "May remove the household’s accounts, and delete it. A move unticks this.",
            "is_active": "Untick this to shut someone out and keep their account.",
            "is_superuser": "Sees and changes everything here, for every household.",
            "groups": "A curator sees recipes and foods, and nothing else of any household.",
        }
        kwargs["widgets"] = {"groups": forms.CheckboxSelectMultiple}
        form: Any = super().get_form(request, obj, **kwargs)
        if groups := form.base_fields.get("groups"):
            groups.widget.can_add_related = False  # Django's pop-up cannot add to tick boxes.
        household = form.base_fields.get("household")
        if household and obj is None:
            household.required = household.widget.widget.is_required = False
            household.help_text = "Leave it empty for a new household."
        return form

    def get_autocomplete_fields(self, request: HttpRequest) -> list[str]:
        """The search answers only those who may see households."""
        may_search = self.admin_site.get_model_admin(Household).has_view_permission(request)
        return ["household"] if may_search else []

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Nobody can take away their own post, so the server keeps an administrator."""
        return [*self.readonly_fields, *(["is_active", "is_superuser"] if obj == request.user else [])]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    @transaction.atomic
    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Before the account's row is locked, which is the order that keepers take them in.
        if request.method == "POST":
            keepers.lock_accounts()
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not obj.household_id:
            obj.household = Household.of_one(obj.username)
        left = Household.objects.filter(users=obj.id).exclude(id=obj.household_id).first() if change else None
        if left:
            obj.is_keeper = obj.is_keeper and "is_keeper" in form.changed_data
            # They would admit people to the new household.
            obj.credentials.filter(kind=Credential.Kind.INVITATION).delete()
        obj.save()
        self._ensure_keepers(request, [obj.household, left] if left else [obj.household])

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(id=obj.id))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        keepers.lock_accounts()
        households = list(Household.objects.filter(users__in=queryset).distinct())
        queryset.delete()
        self._ensure_keepers(request, households)

    def _ensure_keepers(self, request: HttpRequest, households: list[Household]) -> None:
        for household in households:
            if heir := keepers.ensure_keeper(household):
                self.message_user(request, f"{household} needs a keeper, so {heir} is one.")

    def save_related(self, request: HttpRequest, form: Any, *args: Any) -> None:
        super().save_related(request, form, *args)
        settle_staff(form.instance)

    def roles(self, user: User) -> str:
        held = ["Administrator"] * user.is_superuser + [group.name for group in user.groups.all()]
        return ", ".join(held) if user.is_active else "Shut out"

    @admin.display(description="Password")
    def new_password(self, user: User) -> str:
        address = reverse("admin:auth_user_password_change", args=[user.id])
        return format_html('<a href="{}">Set a new one</a>', address)

    @admin.action(description="Make password reset links", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        """Not as messages, which go to the session table when there are too many for a cookie."""
        links = [(user, request.build_absolute_uri(reset_link(user))) for user in users]
        context = self.admin_site.each_context(request) | {"title": "Password reset links", "links": links}
        return render(request, "admin/households/reset_links.html", context)
