from django.urls import path

from mealplanner.llm import pages

urlpatterns = [path("settings/model", pages.model, name="model")]
