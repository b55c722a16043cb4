"""The one gate: may these people eat this recipe? It reads ingredients, never tags, and fails closed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import Literal, NamedTuple

from mealplanner.vocabulary import ALLERGENS, SOFT_DIETS, label
from recipes.foods.catalogue.food import Food, Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.traits import DIET_BANS, KEPT_APART, mixes, trait_label
from recipes.foods.safety.avoid_names import Avoided
from recipes.foods.safety.avoids import avoided
from recipes.foods.safety.profile import UNCONFIRMED, Entry, Place, Profile
from recipes.foods.safety.teachings import with_teachings

Kind = Literal["contains", "may_contain", "avoid", "unknown"]


@dataclass(frozen=True)
class Eater:
    name: str
    allergens: frozenset[str] = frozenset()
    diets: frozenset[str] = frozenset()
    avoid: tuple[str, ...] = ()
    is_person: bool = True  # A plan's own rules sit at the table too.
    member_id: int | None = None

    def __post_init__(self) -> None:
        # A misspelt rule that was ignored would let everything through.
        if strays := {*self.allergens} - {*ALLERGENS} | {*self.diets} - {*DIET_BANS, *SOFT_DIETS}:
            raise ValueError(f"{self.name} has an unknown allergen or diet: {', '.join(sorted(strays))}.")

    @cached_property
    def rules(self) -> tuple[tuple[str, frozenset[str]], ...]:
        """Each allergy and strict diet, with the traits that it bans."""
        allergies = [(allergen, frozenset({allergen})) for allergen in sorted(self.allergens)]
        return (*allergies, *((diet, DIET_BANS[diet]) for diet in sorted(self.diets) if diet in DIET_BANS))

    @cached_property
    def restricted(self) -> bool:
        return bool(self.rules) or any(word.strip() for word in self.avoid)


@dataclass(frozen=True)
class Reason:
    person: str
    line: str
    food: str
    rule: str  # an allergen, a diet or an avoided word; "" for an unknown line
    kind: Kind
    trait: str
    message: str
    place: Place = "line"  # where an unknown entry stands


@dataclass(frozen=True)
class Verdict:
    status: Literal["fits", "blocked", "unverified"]
    reasons: tuple[Reason, ...] = ()

    @property
    def fits(self) -> bool:
        return self.status == "fits"


class _Fact(NamedTuple):
    line: str
    food: str
    trait: str
    in_words: str


_FITS = Verdict("fits")
# It holds for people with no rule too, since a misread amount spoils the dish for anyone.
_UNCONFIRMED = Reason(
    person="anyone",
    line=UNCONFIRMED,
    food="",
    rule="",
    kind="unknown",
    trait="",
    message="It was read from a photo or PDF, and nobody has confirmed it against the page.",
    place="paper",
)


def check(profile: Profile, eaters: Sequence[Eater], catalogue: Catalogue) -> Verdict:
    return judge(with_teachings(profile, catalogue), eaters, catalogue)


def judge(profile: Profile, eaters: Sequence[Eater], catalogue: Catalogue) -> Verdict:
    """`profile` has its taught names already."""
    reasons: list[Reason] = []
    for eater in eaters:
        reasons += _broken_rules(profile, eater, catalogue)
        for word in eater.avoid:
            reasons += _avoided(profile, eater, word, catalogue)
    blocked = bool(reasons)
    # Where there is room for one reason, it should be a sure one.
    reasons.sort(key=lambda reason: reason.kind == "may_contain")
    if not profile.verified:
        reasons += [_UNCONFIRMED] if profile.is_unconfirmed else []
        reasons += (reason for eater in eaters if eater.restricted for reason in _doubts(profile, eater))
    return Verdict("blocked" if blocked else "unverified", tuple(reasons)) if reasons else _FITS


def check_plate(
    profile: Profile, beside: Sequence[Profile], eaters: Sequence[Eater], catalogue: Catalogue
) -> list[Reason]:
    """What a diet keeps apart, where this recipe has one half and a dish on the same plate has the other."""
    ours = with_teachings(profile, catalogue).entries
    theirs = [entry for other in beside for entry in with_teachings(other, catalogue).entries]
    reasons = []
    for eater in eaters:
        for diet in keeps_foods_apart(eater, catalogue):
            for half, other_half in permutations(KEPT_APART[diet]):
                entries = [entry for entry in ours if _found(entry, half, catalogue)]
                others = [entry for entry in theirs if _found(entry, other_half, catalogue)]
                if entries and others:
                    reasons += _mixed(entries + others, eater, diet, catalogue)
    return reasons


def keeps_foods_apart(eater: Eater, catalogue: Catalogue) -> list[str]:
    """The diets of theirs for which one dish can rule out another."""
    diets = eater.diets.union(*(avoided(phrase, catalogue).diets for phrase in eater.avoid))
    return sorted(diets & KEPT_APART.keys())


def food_suits(food: Food | str, eaters: Sequence[Eater], catalogue: Catalogue) -> bool:
    found = catalogue.find(food) if isinstance(food, str) else food
    if found is None:
        return not any(eater.restricted for eater in eaters)
    entry = Entry(found.name, (Use(found.name, found.contains, found.may_contain),))
    return check(Profile((entry,)), eaters, catalogue).fits


def _found(entry: Entry, traits: frozenset[str], catalogue: Catalogue) -> tuple[Use, Kind, str] | None:
    """The surest way in which an entry has one of the traits."""
    for use in entry.uses:
        if not traits.isdisjoint(use.contains):
            return use, "contains", min(traits & use.contains)
    for use in entry.uses:
        if left := traits & catalogue.teachings.doubts(use):
            return use, "may_contain", min(left)
    return None


def _broken_rules(profile: Profile, eater: Eater, catalogue: Catalogue) -> Iterator[Reason]:
    for rule, traits in eater.rules:
        if mixes(rule, profile.traits):
            yield from _mixed(profile.entries, eater, rule, catalogue)
        if traits.isdisjoint(profile.traits):
            continue
        for entry in profile.entries:
            if found := _found(entry, traits, catalogue):
                use, kind, trait = found
                message = f"{_rule_in_words(eater, rule)}, and {_fact(entry, kind, trait)}."
                yield Reason(eater.name, entry.text, use.food, rule, kind, trait, message)


def _mixed(entries: Sequence[Entry], eater: Eater, diet: str, catalogue: Catalogue) -> list[Reason]:
    """What a diet keeps apart, among entries that are eaten together. They need not be of one recipe."""
    sides = []
    for traits in KEPT_APART[diet]:
        having = [(entry, *found) for entry in entries if (found := _found(entry, traits, catalogue))]
        if not having:
            return []
        sides.append(min(having, key=lambda one: one[2] == "may_contain"))
    facts = " while ".join(_fact(entry, kind, trait) for entry, _, kind, trait in sides)
    # The less sure side is the one that a household's brand can clear.
    entry, use, kind, trait = max(reversed(sides), key=lambda one: one[2] == "may_contain")
    message = f"{_rule_in_words(eater, diet)}, and {facts}."
    return [Reason(eater.name, entry.text, use.food, diet, kind, trait, message)]


def _avoided(profile: Profile, eater: Eater, phrase: str, catalogue: Catalogue) -> list[Reason]:
    covered = avoided(phrase, catalogue)
    reasons: list[Reason] = []
    if covered.diets:
        reasons += _broken_rules(
            profile, replace(eater, allergens=frozenset(), diets=covered.diets), catalogue
        )
    facts = list(_avoided_entries(profile, covered, catalogue)) or list(_avoided_prose(profile, covered))
    for line, food, trait, fact in facts:
        message = f"{eater.name} avoids {phrase}, and {fact}."
        reasons.append(Reason(eater.name, line, food, phrase, "avoid", trait, message))
    return reasons


def _avoided_entries(profile: Profile, covered: Avoided, catalogue: Catalogue) -> Iterator[_Fact]:
    if not covered.may_touch(profile):
        return
    for entry, words in zip(profile.entries, profile.words, strict=True):
        if entry.place in ("swap", "paper"):
            continue
        food = next((use.food for use in entry.uses if covered.has_food(use.food, words)), "")
        if food or any(word in words for word in covered.words):
            place = "recipe" if entry.place == "line" else entry.place
            yield _Fact(entry.text, food, "", f"the {place} has “{entry.text}”")
        elif found := _found(entry, covered.traits, catalogue):
            use, kind, trait = found
            yield _Fact(entry.text, use.food, trait, _fact(entry, kind, trait))


def _avoided_prose(profile: Profile, covered: Avoided) -> Iterator[_Fact]:
    for place, words in profile.prose.items():
        # A no-bake slice is not baked.
        if any(word in words.replace(f" no{word}", " ") for word in covered.sought):
            yield _Fact("", "", "", f"the {place} has that word")


def _doubts(profile: Profile, eater: Eater) -> Iterator[Reason]:
    whom = eater.name if eater.is_person else f"{eater.name.lower()}'s rules"
    for entry in profile.entries:
        if not entry.known and entry.place != "paper":
            message = f"{_doubt_in_words(entry)}, so it cannot be checked for {whom}."
            yield Reason(eater.name, entry.text, "", "", "unknown", "", message, entry.place)
    if not profile.unknown:
        message = f"The recipe lists no food, so it cannot be checked for {whom}."
        yield Reason(eater.name, "", "", "", "unknown", "", message)


def _doubt_in_words(entry: Entry) -> str:
    if entry.place == "swap":
        return f"The recipe has changed since “{entry.text}” was swapped"
    if not entry.is_title_doubt:
        return f"{_quoted(entry)} is not recognised"
    where = "The title" if entry.place == "title" else "A heading"
    return f"{where} names {entry.text.lower()}, but no ingredient has it"


def _rule_in_words(eater: Eater, rule: str) -> str:
    if rule in ALLERGENS:
        return f"{eater.name} {'is allergic to' if eater.is_person else 'rules out'} {label(rule)}"
    if rule in ("halal", "kosher") and eater.is_person:
        return f"{eater.name} keeps {rule}"
    if rule.startswith("no_"):
        return f"{eater.name} has {label(rule)}"
    return f"{eater.name} {'eats' if eater.is_person and rule.endswith('_free') else 'is'} {label(rule)}"


def _fact(entry: Entry, kind: Kind, trait: str) -> str:
    return f"{_quoted(entry)} {'contains' if kind == 'contains' else 'may contain'} {trait_label(trait)}"


def _quoted(entry: Entry) -> str:
    return f"“{entry.text}”" if entry.place == "line" else f"“{entry.text}” in the {entry.place}"
