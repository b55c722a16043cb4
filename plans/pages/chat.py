"""The chat, on whichever page shows it."""

from typing import Any

from django.urls import reverse

from plans.chat.history import recent_talk
from plans.meals.scope import Scope
from plans.pages.addresses import address_of


def chat_context(scope: Scope, *, on_today: bool = False) -> dict[str, Any]:
    """Call it before reading the meals, so that a reply is never ahead of the page around it."""
    talk = recent_talk(scope)
    has_offers = talk.messages and talk.messages[-1].offers
    return {
        "talk": talk,
        "here": reverse("home") if on_today else address_of(scope),
        "on_today": on_today,
        "to": {action: address_of(scope, action) for action in ("again", "undo", "chat", "print")},
        # What a meal's links and buttons add, so that they come back to these dates.
        "from_here": "" if scope.plan else f"?start={scope.start_date}",
        "plan_ids": dict(scope.slots.prefetch_related(None).values_list("id", "plan")) if has_offers else {},
    }
