"""People teach the catalogue: a household for itself, a curator for everyone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction

from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.jobs.queue import enqueue_unless_queued
from mealplanner.sentences import listed
from recipes.foods import Food, also_counted, load_catalogue
from recipes.inputs import NameLesson
from recipes.library.knowledge import catalogue_for
from recipes.library.reanalysis import reanalyse
from recipes.models import Recipe, Teaching

# So many recipes are read again before the answer is sent; a job does the rest.
AT_ONCE = 30


@dataclass(frozen=True)
class UnknownPhrase:
    phrase: str
    recipes: int


def checked_names(lesson: NameLesson) -> list[str]:
    """The lesson's foods under their catalogue names."""
    if known := load_catalogue().find(lesson.phrase):
        raise Invalid(phrase=f"The catalogue already knows this as {known.name}.")
    return list(dict.fromkeys(_food(name).name for name in lesson.foods))


@transaction.atomic
def teach_name(*, household: Household | None, lesson: NameLesson) -> Teaching:
    teaching, _ = Teaching.objects.update_or_create(
        household=household,
        kind=Teaching.Kind.NAME,
        subject=lesson.phrase.lower()[:200],
        defaults={"values": checked_names(lesson)},
    )
    spread(teaching)
    return teaching


def counted_as(phrase: str, foods: Sequence[str]) -> str:
    """What a phrase counts as once it is taught as these foods: "plain yogurt, with sesame"."""
    kept = listed(also_counted(phrase, tuple(foods), load_catalogue()))
    if not foods:
        return f"not a food, but counted as {kept}" if kept else "not a food"
    return f"{listed(foods)}, with {kept}" if kept else listed(foods)


@transaction.atomic
def forget(*, household: Household, teaching_id: int) -> None:
    teaching = one(household.teachings.all(), id=teaching_id)
    teaching.delete()
    spread(teaching)


def spread(teaching: Teaching) -> None:
    """Has recipes analysed again after a name was taught or withdrawn. Brands count only at the gate."""
    if teaching.kind != Teaching.Kind.NAME:
        return
    touched = Recipe.objects.filter(household=teaching.household, profile__icontains=teaching.subject)
    first = list(touched.order_by("-id").values_list("id", flat=True)[:AT_ONCE])
    reanalyse(Recipe.objects.filter(id__in=first), catalogue_for(teaching.household_id))
    enqueue_unless_queued("reanalyse", household=teaching.household)


def unknown_phrases(household: Household) -> list[UnknownPhrase]:
    recipes = Recipe.objects.library_of(household).exclude(unknown_phrases=[])
    return left_to_teach(recipes.values_list("unknown_phrases", flat=True), household_id=household.id)


def left_to_teach(lists: Iterable[Sequence[str]], *, household_id: int | None) -> list[UnknownPhrase]:
    """The commonest first, given each recipe's unknown phrases."""
    counts = Counter(phrase for phrases in lists for phrase in phrases)
    taught = catalogue_for(household_id).teachings.names
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return [UnknownPhrase(phrase, count) for phrase, count in ranked if phrase not in taught]


def _food(name: str) -> Food:
    food = load_catalogue().find(name)
    if food is None:
        raise Invalid(foods=f"{name!r} is not in the catalogue. Name the foods that it is made of.")
    return food
