"""A plan's own rules: its constraints joined with what was understood of its notes."""

import re
from dataclasses import dataclass

from mealplanner.vocabulary import COSTS, SOFT_DIETS
from plans.inputs import Constraints
from plans.language import Wishes, read_wishes
from plans.models import MealPlan
from recipes.foods import Catalogue, Eater, avoided
from recipes.library.cards import Card


@dataclass(frozen=True)
class TimeLimits:
    max_minutes: int | None = None
    max_prep_minutes: int | None = None
    max_cook_minutes: int | None = None

    def overruns(self, card: Card) -> list[str]:
        times = (
            ("It", card.total_time_minutes, self.max_minutes),
            ("Preparation", card.prep_time_minutes, self.max_prep_minutes),
            ("Cooking", card.cook_time_minutes, self.max_cook_minutes),
        )
        return [
            f"{what} takes {minutes} minutes, over the limit of {limit}."
            for what, minutes, limit in times
            if minutes is not None and limit is not None and minutes > limit
        ]


class Rules:
    def __init__(self, plan: MealPlan, catalogue: Catalogue) -> None:
        self._asked = asked = Constraints.model_construct(**plan.constraints)
        self.wishes = wishes = Wishes.from_json(plan.wishes)
        allergens = {*asked.allergens, *wishes.allergens}
        diets = {*asked.diets, *wishes.diets}
        avoid = [*asked.blocked_ingredients, *wishes.avoid]
        # The gate would enforce "halal" among these, but "low carb" is the optimiser's.
        diets.update(*(avoided(phrase, catalogue).diets.intersection(SOFT_DIETS) for phrase in avoid))
        self.required_tags: set[str] = set()
        for tag in asked.required_tags:
            # A tag such as "gluten-free" is only a claim, so it becomes a rule for the gate instead.
            meaning = read_wishes(tag.replace("_", "-"), catalogue)
            if meaning.allergens or meaning.diets or meaning.avoid:
                allergens |= meaning.allergens
                diets |= meaning.diets
                avoid += meaning.avoid
            else:
                self.required_tags.add(_plain(tag))
        self.blocked_tags = {_plain(tag) for tag in asked.blocked_tags}
        self.eater = Eater("This plan", frozenset(allergens), frozenset(diets), tuple(avoid), is_person=False)

    def time_limits(self, day: str, households_own: int | None) -> TimeLimits:
        wished = (self.wishes.max_minutes, self.wishes.weekday_minutes.get(day))
        limits = [limit for limit in (self._asked.max_minutes, households_own, *wished) if limit is not None]
        return TimeLimits(
            min(limits, default=None), self._asked.max_prep_minutes, self._asked.max_cook_minutes
        )

    def cost_faults(self, card: Card) -> list[str]:
        most = self._asked.max_cost
        if most is None or card.cost <= most:
            return []
        return [f"Its cost is {COSTS[card.cost]}, over this plan's limit of {COSTS[most]}."]

    def tag_faults(self, card: Card) -> list[str]:
        if not (self.required_tags or self.blocked_tags):
            return []
        tags = {_plain(tag) for tag in (*card.tags, *card.cuisine.split(","))}
        missing = [f"It lacks the required tag {tag!r}." for tag in sorted(self.required_tags - tags)]
        return missing + [f"It has the blocked tag {tag!r}." for tag in sorted(self.blocked_tags & tags)]


def _plain(tag: str) -> str:
    return re.sub(r"[\s_-]+", "-", tag.strip().casefold())
