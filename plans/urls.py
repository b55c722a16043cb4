from django.urls import path

from plans import api
from plans.pages import asking, week

urlpatterns = [
    path("", week.home, name="home"),
    path("plans", week.plan_list, name="plans"),
    path("plans/new", asking.new_plan, name="plan-new"),
    path("plans/<int:plan_id>", week.plan, name="plan"),
    path("plans/<int:plan_id>/accept", week.accept, name="plan-accept"),
    path("plans/<int:plan_id>/discard", week.discard, name="plan-discard"),
    path("plans/<int:plan_id>/meals/<int:slot_id>", week.meal, name="meal"),
    path("api/meal-plans", api.PlansView.as_view()),
    path("api/meal-plans/<int:plan_id>", api.PlanView.as_view()),
    path("api/meal-plans/<int:plan_id>/accept", api.accept),
]
