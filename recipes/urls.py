from django.urls import path

from recipes.api import foods, photos, recipes, scans
from recipes.api import importing as importing_api
from recipes.pages import bookmarklet, importing, library, reading, sharing, teaching, writing

urlpatterns = [
    path("recipes", library.library, name="recipes"),
    path("recipes/new", writing.write, name="recipe-add"),
    path("recipes/import", importing.bring_in, name="recipe-import"),
    path("recipes/imports/<int:import_id>", importing.report, name="import-report"),
    path("recipes/export", importing.export, name="recipe-export"),
    path("recipes/bookmarklet", bookmarklet.offer, name="bookmarklet"),
    path("recipes/clip", bookmarklet.confirm, name="recipe-clip"),
    path("recipes/share", sharing.receive),
    path("recipes/shares/<str:share_secret>", sharing.confirm, name="share"),
    path("recipes/<int:recipe_id>", reading.recipe, name="recipe"),
    path("recipes/<int:recipe_id>/cook", reading.recipe, {"template": "recipes/cook.html"}, name="cook"),
    path("recipes/<int:recipe_id>/checked", reading.how_it_was_read, name="recipe-checked"),
    path("recipes/<int:recipe_id>/edit", writing.write, name="recipe-edit"),
    path("recipes/<int:recipe_id>/remove", writing.remove, name="recipe-remove"),
    path("recipes/<int:recipe_id>/rating", reading.give_rating, name="recipe-rate"),
    path("recipes/<int:recipe_id>/title-answers", teaching.answer_title, name="title-answer"),
    path("foods", teaching.questions, name="foods"),
    path("foods/teach", teaching.teach, name="teach"),
    path("foods/brands", teaching.mark_brand, name="brand"),
    path("foods/teachings/<int:teaching_id>/forget", teaching.forget, name="forget"),
    path("api/recipes", recipes.RecipesView.as_view()),
    path("api/recipes/import", importing_api.ImportView.as_view()),
    path("api/recipes/export", importing_api.ExportView.as_view()),
    path("api/recipes/<int:recipe_id>", recipes.RecipeView.as_view()),
    path("api/recipes/<int:recipe_id>/rating", recipes.RatingView.as_view()),
    path("api/recipes/<int:recipe_id>/photo", photos.photo, name="recipe-photo"),
    path("api/recipes/<int:recipe_id>/scan", scans.scan, name="recipe-scan"),
    path("api/recipes/<int:recipe_id>/confirm", scans.confirm),
    path("api/recipes/<int:recipe_id>/title-answers", foods.answer_title),
    path("api/household/questions", foods.questions),
    path("api/ingredients/parse", foods.parse_ingredients),
    path("api/teachings", foods.teachings),
    path("api/teachings/names", foods.teach_name),
    path("api/teachings/brands", foods.mark_brand),
    path("api/teachings/<int:teaching_id>", foods.forget),
]
