"""What a household has said and done about single dishes."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef

from mealplanner.households.models import Household
from mealplanner.sentences import listed
from plans.models import Dish, Slot
from plans.tastes.subjects import subjects_of
from recipes.library.cards import Card, cards_at
from recipes.models import Rating

# A dish may be swapped for the sake of the day, and dropped for the sake of the recipe.
SWAP_LIKING, SWAP_WEIGHT = -0.7, 0.4
NEVER_AGAIN_WEIGHT = 0.8
RECENT = dt.timedelta(days=180)  # How long swaps and meals count. Ratings always do.

STARS, FAVOURITE, NEVER_AGAIN, SWAPPED = "stars", "favourite", "never again", "swapped"


@dataclass(frozen=True)
class Opinion:
    """Of one dish. A dish has one at most, so that no single recipe can teach a taste."""

    subjects: frozenset[str]
    liking: float  # From -1 to 1.
    weight: float
    kind: str
    at: dt.datetime | None  # None for a rating from before they were dated.
    stars: int = 0

    def is_after(self, moment: dt.datetime | None) -> bool:
        return moment is None or (self.at is not None and self.at > moment)


def opinions_of(
    ratings: Sequence[Rating], swaps: Mapping[int, dt.datetime], library: Mapping[int, Card]
) -> list[Opinion]:
    """A rating says more than a swap, and so takes its place."""
    cards = cards_at({rating.recipe_id: rating.recipe.updated_at for rating in ratings})
    opinions = {
        id: Opinion(subjects_of(library[id]), SWAP_LIKING, SWAP_WEIGHT, SWAPPED, at)
        for id, at in swaps.items()
        if id in library
    }
    for rating in ratings:
        if rating.recipe_id in cards:
            opinions[rating.recipe_id] = _from_rating(rating, subjects_of(cards[rating.recipe_id]))
    return list(opinions.values())


def recently_served(household: Household, library: Mapping[int, Card]) -> list[Card]:
    mains = Dish.objects.filter(
        slot__household=household,
        slot__on_calendar=True,
        slot__date__gte=household.today - RECENT,
        role=Dish.Role.MAIN,
    )
    return [library[id] for id in set(mains.values_list("recipe", flat=True)) if id in library]


def in_words(opinions: Sequence[Opinion]) -> str:
    """As in "You gave 5 dishes 1 star and swapped out 2 dishes." """
    counts = Counter(opinion.kind for opinion in opinions)
    stars = [opinion.stars for opinion in opinions if opinion.kind == STARS]
    deeds = [f"gave {_dishes(len(stars))} {_stars(min(stars), max(stars))}"] if stars else []
    for kind, deed in (
        (FAVOURITE, "marked {} as a favourite"),
        (NEVER_AGAIN, "said “never again” to {}"),
        (SWAPPED, "swapped out {}"),
    ):
        if counts[kind]:
            deeds.append(deed.format(_dishes(counts[kind])))
    return f"You {listed(deeds)}."


def ratings_by(household: Household) -> list[Rating]:
    """A rating is carried to a recipe's copy and to the one it is merged into, and counts only there."""
    rows = household.ratings.filter(recipe__merged_into=None).select_related("recipe").order_by("recipe_id")
    own_fields = ("household", "stars", "favourite", "never_again", "rated_at")
    ratings = list(rows.only(*own_fields, "recipe__updated_at", "recipe__copied_from"))
    by_original = {rating.recipe.copied_from_id or rating.recipe_id: rating for rating in ratings}
    return [each for each in by_original.values() if each.stars or each.favourite or each.never_again]


def _from_rating(rating: Rating, subjects: frozenset[str]) -> Opinion:
    if rating.stars and (rating.stars < 3 or not rating.never_again):
        return Opinion(subjects, (rating.stars - 3) / 2, 1, STARS, rating.rated_at, rating.stars)
    if rating.never_again:
        return Opinion(subjects, -1, NEVER_AGAIN_WEIGHT, NEVER_AGAIN, rating.rated_at)
    return Opinion(subjects, 1, 1, FAVOURITE, rating.rated_at)


def swapped_out(household: Household) -> dict[int, dt.datetime]:
    """A swap has no time of its own. It takes its plan's, which is never later, so forgetting holds."""
    slots = Slot.objects.filter(household=household, date__gte=household.today - RECENT).exclude(
        passed_over=[]
    )
    still_planned = ArraySubquery(
        Dish.objects.filter(slot__plan=OuterRef("plan")).order_by().values("recipe")
    )
    rows = slots.order_by("plan__created_at").values_list("plan__created_at", "passed_over", still_planned)
    return {id: at for at, passed_over, kept in rows for id in passed_over if id not in kept}


def _dishes(count: int) -> str:
    return "1 dish" if count == 1 else f"{count} dishes"


def _stars(fewest: int, most: int) -> str:
    if fewest != most:
        return f"{fewest} to {most} stars"
    return "1 star" if most == 1 else f"{most} stars"
