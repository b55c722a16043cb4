"""A plan's portions and caveats are worked out from its diners' targets, and so follow them."""

from mealplanner.households.models import Household
from plans.editing.editor import Editor
from plans.meals.scope import Scope
from plans.planning.lookup import plans_of


def follow(household: Household) -> None:
    """Call it under the household's lock. Plans that are over stay as they were."""
    for plan in plans_of(household).filter(end_date__gte=household.today):
        if not plan.job.under_way:
            editor = Editor(Scope.of_plan(plan))
            editor.chooser(plan).explain()
            editor.save()
