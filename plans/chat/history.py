"""A plan's chat as its page shows it."""

import datetime as dt
from dataclasses import dataclass

from django.utils import timezone

from mealplanner.jobs.models import Job
from plans.models import MealPlan, Message

SHOWN = 200
FRESH = dt.timedelta(seconds=20)
RULE_TOOLS = ("add_allergy", "add_diet", "add_preference")


@dataclass(frozen=True)
class Talk:
    messages: list[Message]
    unanswered: Job | None  # The job of the latest message that has no reply yet.
    last_change: int | None  # The one that undo would take back.

    @property
    def news(self) -> Message | None:
        """The reply that has just come, whose changes are highlighted."""
        last = self.messages[-1] if self.messages else None
        is_reply = last and last.role == Message.Role.ASSISTANT
        return last if last and is_reply and timezone.now() - last.created_at < FRESH else None

    @property
    def added_a_rule(self) -> bool:
        """Whether the latest reply saved one, which may have put recipes in doubt."""
        calls = self.messages[-1].tool_calls if self.messages else []
        return any(call["name"] in RULE_TOOLS and call["arguments"].get("type") != "prefer" for call in calls)


def recent_talk(plan: MealPlan) -> Talk:
    messages = list(plan.messages.select_related("job").order_by("-id")[:SHOWN])[::-1]
    jobs = [message.job for message in messages if message.job]
    # A stopped job matters only until the talk has moved on.
    waiting = [job for job in jobs if job.under_way or (job.stopped and job == messages[-1].job)]
    return Talk(
        messages,
        waiting[-1] if waiting else None,
        plan.changes.order_by("id").values_list("id", flat=True).last(),
    )
