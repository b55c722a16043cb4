"""What has been learnt of a household's tastes, for its page."""

from typing import Any

from django import template

from mealplanner.households.scope import household_of
from plans.tastes.learning import learnt_by

register = template.Library()


@register.inclusion_tag("plans/_tastes.html", takes_context=True)
def learnt_tastes(context: template.Context) -> dict[str, Any]:
    return {"tastes": learnt_by(household_of(context["request"])).tastes}
