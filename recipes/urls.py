from django.urls import path

from recipes import api
from recipes.pages import library, reading, writing

urlpatterns = [
    path("recipes", library.library, name="recipes"),
    path("recipes/new", writing.write, name="recipe-add"),
    path("recipes/<int:recipe_id>", reading.recipe, name="recipe"),
    path("recipes/<int:recipe_id>/edit", writing.write, name="recipe-edit"),
    path("recipes/<int:recipe_id>/remove", writing.remove, name="recipe-remove"),
    path("api/recipes", api.RecipesView.as_view()),
    path("api/recipes/<int:recipe_id>", api.RecipeView.as_view()),
    path("api/ingredients/parse", api.parse_ingredients),
]
