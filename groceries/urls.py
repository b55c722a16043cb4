from django.urls import path

from groceries.api import destinations as destinations_api
from groceries.api import discoveries as discoveries_api
from groceries.api import lists as api
from groceries.pages import destinations, discovery, lists, shop, today

API_LIST = "api/grocery-lists/<int:list_id>"

urlpatterns = [
    path("", today.today, name="home"),
    path("shop", lists.current, name="shop"),
    path("lists", lists.overview, name="lists"),
    path("lists/for-dates", lists.for_dates, name="dates-list"),
    path("lists/<int:list_id>", shop.shop, name="list"),
    path("lists/<int:list_id>/tap", shop.tap, name="list-tap"),
    path("lists/<int:list_id>/items/<int:line_id>", shop.line, name="list-line"),
    path("lists/<int:list_id>/items/<int:line_id>/remove", shop.remove_line, name="list-line-remove"),
    path("lists/<int:list_id>/put-away", shop.put_away, name="list-put-away"),
    path("lists/<int:list_id>/csv", shop.spreadsheet, name="list-csv"),
    path("lists/<int:list_id>/settings", lists.settings, name="list-settings"),
    path("lists/<int:list_id>/delete", lists.delete, name="list-delete"),
    path("lists/<int:list_id>/aisles", lists.aisle_order, name="aisles"),
    path(
        "lists/<int:list_id>/recipes/<int:recipe_id>/remove", lists.remove_recipe, name="list-recipe-remove"
    ),
    path("plans/<int:plan_id>/list", lists.for_plan, name="plan-list"),
    path("recipes/<int:recipe_id>/list", lists.add_recipe, name="recipe-list"),
    path("service-worker.js", shop.service_worker, name="service-worker"),
    path("api/grocery-lists", api.ListsView.as_view()),
    path(API_LIST, api.ListView.as_view()),
    path(f"{API_LIST}/items", api.add_item),
    path(f"{API_LIST}/items/<int:item_id>", api.ItemView.as_view()),
    path(f"{API_LIST}/recipes", api.add_recipe),
    path(f"{API_LIST}/recipes/<int:recipe_id>", api.remove_recipe),
    path(f"{API_LIST}/put-in-pantry", api.put_in_pantry),
    path(f"{API_LIST}/send", destinations_api.send),
    path(f"{API_LIST}/sync", destinations_api.sync),
    path("api/destinations", destinations_api.DestinationsView.as_view()),
    path("api/destinations/<int:destination_id>", destinations_api.DestinationView.as_view()),
    path("api/destinations/<int:destination_id>/check", destinations_api.check),
    path("lists/<int:list_id>/send", destinations.send, name="list-send"),
    path("lists/<int:list_id>/sync", destinations.sync, name="list-sync"),
    path("settings/destinations", destinations.destinations, name="destinations"),
    path("settings/destinations/<int:destination_id>", destinations.destination, name="destination"),
    path("settings/destinations/<int:destination_id>/check", destinations.check, name="destination-check"),
    path("settings/destinations/<int:destination_id>/remove", destinations.remove, name="destination-remove"),
    path("recipes/find", discovery.start, name="discovery-start"),
    path("recipes/find/<int:discovery_id>", discovery.show, name="discovery"),
    path(
        "recipes/find/<int:discovery_id>/pictures/<int:number>", discovery.picture, name="discovery-picture"
    ),
    path("api/discoveries", discoveries_api.DiscoveriesView.as_view()),
    path("api/discoveries/<int:discovery_id>", discoveries_api.detail),
    path("api/discoveries/<int:discovery_id>/events", discoveries_api.events),
    path("api/discoveries/<int:discovery_id>/resume", discoveries_api.resume),
    path("api/aisles", api.AislesView.as_view()),
]
