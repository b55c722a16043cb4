from django.urls import path

from plans.api import calendar as calendar_api
from plans.api import changes, meals, plans
from plans.api import pantry as pantry_api
from plans.pages import asking, calendar, changing, conflicts, meal, pantry, week

MEAL = "plans/<int:plan_id>/meals/<int:slot_id>"
API_PLAN = "api/meal-plans/<int:plan_id>"

urlpatterns = [
    path("week", week.current, name="week"),
    path("plans", week.plan_list, name="plans"),
    path("plans/new", asking.new_plan, name="plan-new"),
    path("plans/<int:plan_id>", week.show_week, name="plan"),
    path("plans/<int:plan_id>/accept", week.accept, name="plan-accept"),
    path("plans/<int:plan_id>/discard", week.discard, name="plan-discard"),
    path("plans/<int:plan_id>/replan", changing.replan, name="plan-again"),
    path("plans/<int:plan_id>/undo", changing.undo, name="plan-undo"),
    path("plans/<int:plan_id>/chat", changing.chat, name="plan-chat"),
    path("plans/<int:plan_id>/print", week.fridge, name="plan-print"),
    path(MEAL, meal.meal, name="meal"),
    path(f"{MEAL}/cook", meal.meal, {"template": "recipes/cook.html"}, name="meal-cook"),
    path(f"{MEAL}/change", meal.change_meal, name="meal-change"),
    path(f"{MEAL}/swap", changing.swap, name="meal-swap"),
    path(f"{MEAL}/move", changing.move, name="meal-move"),
    path(f"{MEAL}/never-again", changing.never_again, name="meal-never"),
    path("recipes/<int:recipe_id>/plan", meal.place_recipe, name="recipe-plan"),
    path("household/conflicts/replace", conflicts.replace, name="conflicts-replace"),
    path("pantry", pantry.pantry, name="pantry"),
    path("pantry/<int:item_id>", pantry.item, name="pantry-item"),
    path("pantry/<int:item_id>/remove", pantry.remove, name="pantry-remove"),
    path("pantry/clear", pantry.clear_expired, name="pantry-clear"),
    path("pantry/ideas", pantry.ideas, name="ideas"),
    path("pantry/ideas/<int:session_id>", pantry.ideas, name="session-ideas"),
    path("settings/calendar", calendar.address, name="calendar"),
    path("settings/calendar/revoke", calendar.revoke, name="calendar-revoke"),
    path("calendar/<str:secret>.ics", calendar.serve_feed, name="calendar-feed"),
    path("api/calendar", calendar_api.CalendarView.as_view()),
    path("api/meals", meals.MealsView.as_view()),
    path("api/household/conflicts", meals.conflicts),
    path("api/household/conflicts/replace", meals.replace_conflicts),
    path("api/meal-plans", plans.PlansView.as_view()),
    path(API_PLAN, plans.PlanView.as_view()),
    path(f"{API_PLAN}/accept", plans.accept),
    path(f"{API_PLAN}/replaces", plans.replaces),
    path(f"{API_PLAN}/pantry", pantry_api.plan_larder),
    path(f"{API_PLAN}/chat", changes.ChatView.as_view()),
    path(f"{API_PLAN}/replan", changes.replan),
    path(f"{API_PLAN}/undo", changes.undo),
    path(f"{API_PLAN}/slots/<int:slot_id>", changes.slot),
    path(f"{API_PLAN}/slots/<int:slot_id>/swap", changes.swap),
    path(f"{API_PLAN}/slots/<int:slot_id>/move", changes.move),
    path(f"{API_PLAN}/slots/<int:slot_id>/dishes", changes.add_dish),
    path(f"{API_PLAN}/slots/<int:slot_id>/dishes/<int:dish_id>", changes.DishView.as_view()),
    path("api/pantry", pantry_api.PantryView.as_view()),
    path("api/pantry/<int:item_id>", pantry_api.PantryItemView.as_view()),
    path("api/ingredient-sessions", pantry_api.open_session),
    path("api/ingredient-sessions/<int:session_id>", pantry_api.session),
    path("api/ingredient-sessions/<int:session_id>/recipes", pantry_api.session_recipes),
]
