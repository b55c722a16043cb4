from django.urls import path

from mealplanner.household_data import api, pages

urlpatterns = [
    path("settings/export", pages.export, name="household-export"),
    path("settings/delete", pages.delete, name="household-delete"),
    path("api/household/export", api.HouseholdExportView.as_view()),
    path("api/household/delete", api.HouseholdDeletionView.as_view()),
]
