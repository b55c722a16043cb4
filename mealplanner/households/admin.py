from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from mealplanner.households.accounts import reset_link
from mealplanner.households.models import Household, Member, User


class MemberInline(admin.TabularInline):
    model = Member
    extra = 0


@admin.register(Household)
class HouseholdAdmin(admin.ModelAdmin):
    list_display = ["name", "time_zone", "created_at"]
    search_fields = ["name"]
    readonly_fields = ["time_zone"]
    inlines = [MemberInline]


@admin.register(User)
class AccountAdmin(UserAdmin):
    list_display = ["username", "household", "is_staff", "last_login"]
    autocomplete_fields = ["household"]
    fieldsets = [*(UserAdmin.fieldsets or ()), (None, {"fields": ["household"]})]
    add_fieldsets = [*UserAdmin.add_fieldsets, (None, {"fields": ["household"]})]
    actions = ["make_reset_links"]

    @admin.action(description="Make password reset links", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            self.message_user(request, f"For {user}, once: {request.build_absolute_uri(reset_link(user))}")
