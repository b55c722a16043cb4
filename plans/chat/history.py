"""The chat as a page shows it."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from mealplanner.jobs.models import Job
from plans.editing.undo import latest_change
from plans.meals.scope import REST_OF_A_WEEK, Scope
from plans.models import Message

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
    def offers_undo(self) -> bool:
        """Whether the latest reply tells of a change."""
        return bool(self.last_change) and any(last.changed or last.saved for last in self.messages[-1:])

    @property
    def added_a_rule(self) -> bool:
        """Whether the latest reply saved one, which may have put recipes in doubt."""
        calls = self.messages[-1].tool_calls if self.messages else []
        return any(
            call["name"] in RULE_TOOLS and call["arguments"].get("type") in (None, "avoid") for call in calls
        )


def messages_in(scope: Scope) -> QuerySet[Message]:
    """A week's are those said on any page that shares a day with it, and in the plans of its meals."""
    if scope.plan:
        return scope.plan.messages.all()
    on_the_calendar = Q(week_of__range=(scope.start_date - REST_OF_A_WEEK, scope.end_date))
    in_its_plans = Q(plan__in=scope.slots.values("plan"))
    return Message.objects.filter(on_the_calendar | in_its_plans, household=scope.household)


def scope_of(message: Message) -> Scope:
    if message.week_of:
        return Scope.of_week(message.household, message.week_of)
    return Scope.of_plan_id(message.household, message.plan_id or 0)


def recent_talk(scope: Scope) -> Talk:
    messages = list(messages_in(scope).select_related("job").order_by("-id")[:SHOWN])[::-1]
    jobs = [message.job for message in messages if message.job]
    # A stopped job matters only until the talk has moved on.
    waiting = [job for job in jobs if job.under_way or (job.stopped and job == messages[-1].job)]
    change = latest_change(scope)
    return Talk(messages, waiting[-1] if waiting else None, change.id if change else None)
