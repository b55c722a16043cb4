"""What a household's ratings and swaps say of its tastes. It is worked out at each reading."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils import timezone

from mealplanner.households.models import Household
from plans.tastes.evidence import opinions_of, ratings_by, recently_served, swapped_out
from plans.tastes.generalising import FEWEST_DISHES, Taste, generalise, shares_of
from plans.tastes.subjects import overlapping, subjects_of
from recipes.library.cards import Card, library_cards

EVERYTHING = "*"  # As the subject of a `ForgottenTaste`.


@dataclass(frozen=True)
class Learnt:
    tastes: tuple[Taste, ...] = ()  # The strongest first.

    def leaning(self, card: Card) -> float:
        """From -1 (avoid) to 1 (favour)."""
        return max(-1.0, min(1.0, sum(taste.leaning for taste in self._about(card))))

    def because(self, card: Card) -> str:
        """A reason to plan the dish, as in "you like Thai food". Empty unless it is favoured."""
        if self.leaning(card) <= 0:
            return ""
        return f"you like {max(self._about(card), key=lambda taste: taste.leaning).subject}"

    def _about(self, card: Card) -> list[Taste]:
        subjects = subjects_of(card) if self.tastes else ()
        return [taste for taste in self.tastes if taste.subject in subjects]


def learnt_by(household: Household) -> Learnt:
    ratings, swaps = ratings_by(household), swapped_out(household)
    if len(ratings) + len(swaps) < FEWEST_DISHES:
        return Learnt()
    library = {card.id: card for card in library_cards(household)}
    opinions, served = opinions_of(ratings, swaps, library), recently_served(household, library)
    forgotten = dict(household.forgotten_tastes.values_list("subject", "forgotten_at"))
    shares = shares_of(
        [subjects_of(card) for card in library.values()],
        [subjects_of(card) for card in library.values() if "dinner" in card.meal_types],
        [subjects_of(card) for card in served],
    )
    # Old opinions of a forgotten subject still explain their dishes, or the blame would pass to another.
    tastes = [
        taste
        for since in {forgotten.get(EVERYTHING), *forgotten.values()}
        for taste in generalise([opinion for opinion in opinions if opinion.is_after(since)], shares)
        if _last_forgotten(taste.subject, forgotten) == since
    ]
    return Learnt(tuple(sorted(tastes, key=lambda taste: (-abs(taste.leaning), taste.subject))))


def forget(*, household: Household, subject: str) -> bool:
    """The ratings stay, and later ones can teach it again. False when there is no such taste."""
    if subject not in {taste.subject for taste in learnt_by(household).tastes}:
        return False
    _forget(household, subject)
    return True


def forget_everything(*, household: Household) -> None:
    _forget(household, EVERYTHING)


def _forget(household: Household, subject: str) -> None:
    household.forgotten_tastes.update_or_create(subject=subject, defaults={"forgotten_at": timezone.now()})


def _last_forgotten(subject: str, forgotten: Mapping[str, dt.datetime]) -> dt.datetime | None:
    return max(
        (forgotten[name] for name in {EVERYTHING, *overlapping(subject)} & forgotten.keys()), default=None
    )
