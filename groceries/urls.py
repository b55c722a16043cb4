from django.urls import path

from groceries.api import lists as api

API_LIST = "api/grocery-lists/<int:list_id>"

urlpatterns = [
    path("api/grocery-lists", api.ListsView.as_view()),
    path(API_LIST, api.ListView.as_view()),
    path(f"{API_LIST}/items", api.add_item),
    path(f"{API_LIST}/items/<int:item_id>", api.ItemView.as_view()),
    path(f"{API_LIST}/recipes", api.add_recipe),
    path(f"{API_LIST}/recipes/<int:recipe_id>", api.remove_recipe),
    path(f"{API_LIST}/put-in-pantry", api.put_in_pantry),
    path("api/aisles", api.AislesView.as_view()),
]
