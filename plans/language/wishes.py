"""What notes come to, and the tally that builds it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from mealplanner.sentences import listed
from mealplanner.vocabulary import DAYS, label
from plans.language.vocabulary import ALLERGENS_OF, AVOID_AS, DIET_WITHOUT, DIETS_OF
from recipes.foods import Catalogue, avoided, near_spellings, nearest_spelling, phrase_key, things_given_up

WHOLE_PLAN = " (applied to the whole plan)"
_LIKE_AN_ALLERGEN, _LIKE_A_FOOD, _LACKS_A_LETTER = 82, 87, 85
_ONLY_A_WORD = "not a food in the catalogue, so only recipes with that word are ruled out"
_SETS = ("allergens", "diets")
_SPELLINGS = [word for word in ALLERGENS_OF if word != "diary"]


@dataclass(frozen=True)
class Wishes:
    """`understood` is short phrases to show; `not_understood` is clauses as they were typed."""

    allergens: frozenset[str] = frozenset()
    diets: frozenset[str] = frozenset()
    avoid: tuple[str, ...] = ()
    likes: tuple[str, ...] = ()
    max_minutes: int | None = None
    weekday_minutes: Mapping[str, int] = field(default_factory=dict)
    # By day and then meal type, the words of a theme. `plans.routines.day_notes` reads them.
    themes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # In the same way, the words for a meal that is not cooked: "Takeaway".
    skips: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    understood: tuple[str, ...] = ()
    not_understood: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {name: sorted(getattr(self, name)) for name in _SETS}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Wishes":
        lists = {name: tuple(value) for name, value in stored.items() if isinstance(value, list)}
        sets = {name: frozenset(stored.get(name, ())) for name in _SETS}
        return cls(**{**stored, **lists, **sets})


def respelt_food(word: str, catalogue: Catalogue) -> str:
    if len(word) < 5:  # Too short to guess at, unless it is an allergen with a letter lost: "egs".
        return nearest_spelling(word, _SPELLINGS, _LACKS_A_LETTER, any_start=True)
    allergen = nearest_spelling(word, _SPELLINGS, _LIKE_AN_ALLERGEN, any_start=True)
    foods = filter(catalogue.find, near_spellings(word, catalogue.keys, _LIKE_A_FOOD))
    return allergen or next(foods, "")


class WishTally:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._allergens: set[str] = set()
        self._diets: set[str] = set()
        self._avoid: list[str] = []
        self._minutes: dict[str, int] = {}
        self._understood: list[str] = []
        self._liked: dict[str, str] = {}
        self._allowed: dict[str, str] = {}
        self._banned: set[str] = set()
        self.not_understood: list[str] = []
        self.for_some_meals = False  # The sentence being counted names a day or a meal.

    def ban(self, word: str, *, allergy: bool) -> None:
        food, shown = self._catalogue.find(word), f"No {word}"
        self._banned.add(self._name(word))
        if word in ALLERGENS_OF:
            self._allergens.update(ALLERGENS_OF[word])
            shown = "No dairy" if ALLERGENS_OF[word] == ("milk",) else shown
            shown += "s" * word.endswith(("nut", "egg"))
        elif word in DIET_WITHOUT:
            self._diets.add(DIET_WITHOUT[word])
            shown = things_given_up()[word].shown if word in things_given_up() else shown
        elif word in AVOID_AS:
            self._avoid.append(AVOID_AS[word])
            shown = "Nothing spicy" if AVOID_AS[word] == "spicy" else shown
        elif food:
            # The gate takes "coriander" more widely than the catalogue's "fresh coriander".
            self._avoid.append(food.name if phrase_key(food.name) == phrase_key(word) else word)
            # An allergy to prawns is not kept by looking for prawns alone.
            if allergy and food.allergens:
                self._allergens.update(food.allergens)
                shown += f", and no {listed([label(name) for name in sorted(food.allergens)], 'or')}"
        elif meant := respelt_food(word, self._catalogue):
            self._avoid.append(word)
            self.ban(meant, allergy=allergy)
            self._understood.append(f"Took “{word}” to mean {meant}")
            return
        else:
            self._avoid.append(word)
            if avoided(word, self._catalogue).sought:
                shown = f"No “{word}” ({_ONLY_A_WORD})"
        self._understood.append(shown + WHOLE_PLAN * self.for_some_meals)

    def follow(self, diet: str) -> None:
        named = DIETS_OF[diet]
        self._diets.update(named.diets)
        self._allergens.update(named.allergens)
        self._understood.append(named.shown + WHOLE_PLAN * self.for_some_meals)

    def like(self, word: str, *, limited: bool) -> None:
        self._liked.setdefault(self._name(word), f"Favouring {word}" + " (on any day)" * limited)

    def allow(self, word: str) -> None:
        """Notes add rules and never lift one, so this only shows that the words were read."""
        self._allowed[self._name(word)] = f"No extra rule for “{word}”"

    def limit(self, minutes: int, days: Iterable[str]) -> None:
        named = [day for day in DAYS if day in set(days)]
        for day in named or [""]:
            self._minutes[day] = min(minutes, self._minutes.get(day, minutes))
        when = "weekdays" if tuple(named) == DAYS[:5] else listed([day.title() for day in named])
        self._understood.append(f"At most {minutes} minutes" + f" on {when}" * bool(named))

    def _name(self, word: str) -> str:
        food = self._catalogue.find(word)
        return AVOID_AS.get(word) or (food.name if food else word)

    def _ruled_out(self, name: str) -> bool:
        food = self._catalogue.find(name)
        return name in self._banned or (food is not None and not self._allergens.isdisjoint(food.allergens))

    def wishes(self) -> Wishes:
        liked = {name: shown for name, shown in self._liked.items() if not self._ruled_out(name)}
        allowed = [shown for name, shown in self._allowed.items() if not self._ruled_out(name)]
        return Wishes(
            allergens=frozenset(self._allergens),
            diets=frozenset(self._diets),
            avoid=tuple(dict.fromkeys(self._avoid)),
            likes=tuple(liked),
            max_minutes=self._minutes.get(""),
            weekday_minutes={day: self._minutes[day] for day in DAYS if day in self._minutes},
            understood=tuple(dict.fromkeys([*self._understood, *liked.values(), *allowed])),
            not_understood=tuple(dict.fromkeys(self.not_understood)),
        )
