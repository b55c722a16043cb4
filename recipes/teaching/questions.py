"""What to ask a household, so that the gate lets more of its library through."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mealplanner.households.models import Household
from mealplanner.sentences import listed
from recipes.foods import Catalogue, Doubts, Eater, Profile, brands_in_doubt, open_doubts, phrase_key
from recipes.library.cards import Card, library_cards
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.models import Teaching
from recipes.teaching.brands import traits_in_words

Kind = Literal["brand", "unknown", "title"]
KINDS = ("brand", "unknown", "title")


@dataclass
class FoodQuestion:
    kind: Kind
    subject: str  # a product, an unknown phrase, or a word of a title
    recipe_id: int | None = None  # whose title it is
    traits: set[str] = field(default_factory=set)  # what the product would have to be free of
    # The recipes that wait for this answer alone, and those that wait for others too.
    unlocked: list[Card] = field(default_factory=list)
    helped: list[Card] = field(default_factory=list)
    own: int = 0  # how many of all these are the household's

    @property
    def unlocks(self) -> int:
        return len(self.unlocked)

    @property
    def helps(self) -> int:
        return len(self.helped)

    @property
    def recipes(self) -> list[Card]:
        return [*self.unlocked, *self.helped]

    @property
    def free_of(self) -> list[str]:
        return sorted(self.traits)

    @property
    def text(self) -> str:
        if self.kind == "unknown":
            return f"What is “{self.subject}”?"
        if self.kind == "title":
            return f"Does “{self.recipes[0].title}” have {self.subject} in it?"
        is_plural = self.subject.endswith("s") and not self.subject.endswith(("ss", "us"))
        verb = "Are" if is_plural else "Is"
        return f"{verb} your {self.subject} free of {listed(traits_in_words(self.traits))}?"


def questions_for(household: Household) -> list[FoodQuestion]:
    """Those that unlock the most come first. Among equals, those about the household's own recipes do."""
    eaters = everyone_in(household)
    if not any(eater.restricted for eater in eaters):
        return []
    catalogue, refused = catalogue_for(household.id), _answered_no(household)
    own = set(household.recipes.values_list("id", flat=True))
    questions: dict[tuple[object, ...], FoodQuestion] = {}
    # Own recipes first, so that they are the ones that a question names.
    for card in sorted(library_cards(household), key=lambda card: card.id not in own):
        doubts = open_doubts(card.profile, eaters, catalogue)
        if not refused.isdisjoint(doubts.brands):
            continue
        needed = {_identity(asked): asked for asked in _questions_on(card, doubts)}
        for identity, asked in needed.items():
            question = questions.setdefault(identity, asked)
            question.traits |= asked.traits
            question.own += card.id in own
            (question.unlocked if len(needed) == 1 else question.helped).append(card)
    return sorted(questions.values(), key=lambda q: (-q.unlocks, -q.own, -q.helps, q.subject))


def brand_questions(
    household: Household, profile: Profile, eaters: Sequence[Eater], catalogue: Catalogue
) -> list[FoodQuestion]:
    """For one recipe's page. They are asked even where something else bars it for one person."""
    brands = brands_in_doubt(profile, eaters, catalogue)
    return _about_brands(brands - _answered_no(household)) if brands else []


def _answered_no(household: Household) -> frozenset[tuple[str, str]]:
    brands = household.teachings.filter(kind=Teaching.Kind.BRAND).values_list("subject", "may_have")
    return frozenset((product, trait) for product, traits in brands for trait in traits)


def _questions_on(card: Card, doubts: Doubts) -> Iterator[FoodQuestion]:
    yield from _about_brands(doubts.brands)
    yield from (FoodQuestion("unknown", phrase) for phrase in doubts.phrases)
    yield from (FoodQuestion("title", word.lower(), card.id) for word in doubts.title_words)


def _about_brands(brands: frozenset[tuple[str, str]]) -> list[FoodQuestion]:
    traits: dict[str, set[str]] = defaultdict(set)
    for product, trait in brands:
        traits[product].add(trait)
    return [FoodQuestion("brand", product, traits=traits[product]) for product in sorted(traits)]


def _identity(question: FoodQuestion) -> tuple[object, ...]:
    """One lesson settles "Zorble" and "zorbles"."""
    subject = phrase_key(question.subject) if question.kind == "unknown" else question.subject
    return question.kind, subject, question.recipe_id
