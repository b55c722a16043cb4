import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from mealplanner.households import accounts
from mealplanner.households.models import Household
from mealplanner.llm.models import ModelCall
from recipes.models import Recipe
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import add_recipe
from tests.web.reading import submit

ADD = "/admin/recipes/recipe/add/"


@pytest.fixture
def curator(database):
    client = Client()
    client.force_login(accounts.add_user(username="curator", admin=True))
    return client


def test_every_admin_page_opens(curator, api, household):
    week = make_plan(api, end_date=MONDAY)
    ModelCall.objects.create(household=household, job_id=week["job"]["id"], purpose="recipe", model="any")
    pages = ["/admin/"]
    for model, options in admin.site._registry.items():
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages += [reverse(f"{name}_changelist"), reverse(f"{name}_changelist") + "?q=a"]
        if row := model._default_manager.last():
            pages += [reverse(f"{name}_{view}", args=[row.pk]) for view in ("change", "history", "delete")]
        if options.has_add_permission(curator.get("/admin/").wsgi_request):
            pages.append(reverse(f"{name}_add"))

    assert ADD in pages
    assert [page for page in pages if curator.get(page).status_code != 200] == []


def test_an_ordinary_account_cannot_open_the_admin(pages):
    assert pages.get("/admin/recipes/recipe/").status_code == 302


def test_a_curators_recipe_is_shared_and_computed(curator, api):
    submit(curator, ADD, title="Curated toast", ingredient_lines="2 slices bread\r\n10 g butter")
    recipe = api.get(f"/api/recipes/{Recipe.objects.get(title='Curated toast').id}").json()

    assert recipe["shared"] and {"gluten", "milk"} <= set(recipe["allergens"])


def test_an_edit_in_the_admin_is_computed_afresh_and_stays_its_households(curator, api, household):
    recipe = add_recipe(api)
    submit(curator, f"/admin/recipes/recipe/{recipe['id']}/change/", ingredient_lines="2 eggs")

    assert household.recipes.get().allergens == ["eggs"]


@pytest.mark.parametrize("typed", [{"servings": "0"}, {"source_url": "javascript:1"}, {"title": "a\x00b"}])
def test_the_admin_refuses_what_the_api_refuses(curator, typed):
    answer = submit(curator, ADD, **{"title": "Toast", "ingredient_lines": "1 egg"} | typed)

    assert "errorlist" in answer.text
    assert not Recipe.objects.filter(slug="").exists()


def test_the_admin_refuses_a_misspelt_allergen(curator, household):
    path = f"/admin/households/household/{household.id}/change/"

    assert "errorlist" in submit(curator, path, **{"members-0-allergens": "peanut"}).text
    assert household.members.get().allergens == []


def test_a_household_with_plans_can_be_deleted(curator, api, household):
    make_plan(api, end_date=MONDAY, recipe_ids=[add_recipe(api)["id"]])
    curator.post(f"/admin/households/household/{household.id}/delete/", {"post": "yes"})

    assert not Household.objects.filter(id=household.id).exists()
