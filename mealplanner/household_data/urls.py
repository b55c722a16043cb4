from django.urls import path

from mealplanner.household_data import api, pages

urlpatterns = [
    path("settings/export", pages.export, name="household-export"),
    path("settings/import", pages.bring_in, name="household-import"),
    path("settings/delete", pages.delete, name="household-delete"),
    path("settings/accounts/<int:account_id>/remove", pages.remove, name="account-remove"),
    path("api/household/export", api.HouseholdExportView.as_view()),
    path("api/household/import", api.HouseholdImportView.as_view()),
    path("api/household/delete", api.HouseholdDeletionView.as_view()),
]
