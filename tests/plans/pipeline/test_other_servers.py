import json

from mealplanner.llm.models import ModelCall
from tests.stand_ins.openai_answers import recipe
from tests.web.reading import words_of


def test_a_server_with_only_chat_completions_that_fences_its_json_makes_the_plan(
    family, model, pages, settings
):
    settings.MODEL, model.apis = "local", {"chat/completions"}
    model.always(
        "recipe", lambda request: f"Here you are:\n```json\n{json.dumps(recipe(request.facts))}\n```"
    )

    week = family.plan(days=2, planner="agent")

    assert (week.sources, week.draft.agent_dismissed, week.notice) == (["generated"] * 2, "", "")
    assert model.turned_away == ["responses"]
    assert week.job["usage"]["calls"] == len(model.requests())
    roles = [message["role"] for message in model.requests("planner")[2].messages]
    assert roles == ["system", "user", "assistant", "tool", "assistant", "tool"]
    assert "the model’s price is not set" in words_of(pages.get(week.draft.plan.get_absolute_url()))


def test_recipes_share_a_cached_prefix_and_the_page_shows_the_cost(family, model, pages, settings):
    settings.MODEL_CONCURRENCY, settings.MODEL_PRICES = 1, {settings.MODEL: (10, 1, 50, 12.5)}

    week = family.plan(days=2, source="new", constraints={"max_minutes": 30})

    first, second = ModelCall.objects.filter(purpose="recipe").order_by("id")
    assert first.cache_write_tokens == second.cached_tokens > first.input_tokens * 0.8
    assert second.cost_usd < first.cost_usd
    page = pages.get(week.draft.plan.get_absolute_url())
    assert f"Making this plan cost ${week.job['usage']['cost_usd']:.3f} " in words_of(page)
