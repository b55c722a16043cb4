from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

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
