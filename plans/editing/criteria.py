"""What a swap should be: "quicker", "vegetarian", "different protein", "no rice", "tacos"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from mealplanner.vocabulary import QUICK_MINUTES
from plans.language import read_wishes
from plans.language.marks import Marker
from plans.language.vocabulary import CHAT_WORDS
from plans.routines.theme_words import DISHES
from plans.routines.themes import is_about, read_theme
from recipes.foods import Catalogue, Eater, Verdict, check, phrase_key
from recipes.generation.matching import title_key
from recipes.library.cards import Card

# The least difference that a person would call quicker or lighter.
NOTICEABLE = 0.9

_FILLER = re.compile(
    r"\b(something|anything|some|else|different|another|other|new|an?|the|with|more|bit|little|much|and|but|or|"
    r"dish|meal|dinner|lunch|recipe|option|one|food|please|instead|that'?s|that|is|it|for|like)\b"
)


@dataclass(frozen=True)
class Want:
    """`lack` completes "… but it …", to name a trade-off. Of dishes that fail, lower `distance` is nearer."""

    holds: Callable[[Card], bool]
    lack: Callable[[Card], str]
    distance: Callable[[Card], float] = lambda card: 0


@dataclass(frozen=True)
class Criteria:
    text: str
    wants: tuple[Want, ...]
    subject: str  # A dish, food or cuisine; "" for any.
    eater: Eater  # Exclusions. Like all rules of the gate, they never give way.
    catalogue: Catalogue

    def verdict(self, card: Card) -> Verdict:
        if not self._names(card):
            return check(card.profile, [self.eater], self.catalogue)
        # "No-fuss pie" reads like a wish for no pie, which its own title would break.
        # Its doubts are for the people at the table, whose rules are checked when it is served.
        untitled = tuple(entry for entry in card.profile.entries if entry.place != "title")
        verdict = check(replace(card.profile, entries=untitled, prose={}), [self.eater], self.catalogue)
        return verdict if verdict.status == "blocked" else Verdict("fits")

    def lacks(self, card: Card) -> list[str]:
        if self._names(card):
            return []
        lacks = [want.lack(card) for want in self.wants if not want.holds(card)]
        return lacks + (
            [f"is not {self.subject}"] if self.subject and not is_about(card, self.subject) else []
        )

    def is_met_by(self, card: Card) -> bool:
        return not self.lacks(card) and self.verdict(card).fits

    @property
    def is_about_cost(self) -> bool:
        return any(want.distance is _price for want in self.wants)

    def distance(self, card: Card) -> tuple[int, float]:
        return len(self.lacks(card)), sum(want.distance(card) for want in self.wants if not want.holds(card))

    def best_named(self, matching: list[Card]) -> list[Card]:
        """The very dish that was asked for, else those named for the subject, else any that have it."""
        if very := [card for card in matching if self._names(card)]:
            return very
        if not self.subject:
            return matching
        exact = [card for card in matching if title_key(card.title) == title_key(self.subject)]
        return exact or [card for card in matching if read_theme(self.subject).matches(card)] or matching

    def _names(self, card: Card) -> bool:
        """A whole title is no list of wishes, though it may read like one: "Easy light fish pie"."""
        return card.title.casefold() == self.text.casefold()


def read_criteria(text: str, current: Card | None, catalogue: Catalogue) -> Criteria:
    rest = text.lower().replace("_", " ")
    marks = Marker(CHAT_WORDS, catalogue).marks(rest)
    qualities = [mark for mark in marks if mark.kind == "quality" and mark.value in _COMPARISONS]
    for mark in reversed(qualities):
        rest = f"{rest[: mark.start]},{rest[mark.end :]}"
    wants = [_COMPARISONS[name](current) for name in dict.fromkeys(mark.value for mark in qualities)]
    wishes = read_wishes(rest, catalogue)
    if limit := wishes.max_minutes:
        wants.append(_figure(_minutes, lambda minutes: minutes <= limit, "takes {:.0f} minutes", 1))
    has_rules = wishes.allergens or wishes.diets or wishes.avoid or limit
    words = " ".join([*wishes.likes, *wishes.not_understood]) if has_rules else rest
    subject = " ".join(re.findall(r"[\w'-]+", _FILLER.sub(" ", words)))
    if phrase_key(words.strip(" ,")) in DISHES:  # "Mac and cheese"
        subject = words.strip(" ,")
    eater = Eater("This swap", wishes.allergens, wishes.diets, wishes.avoid)
    return Criteria(text, tuple(wants), subject, eater, catalogue)


def _minutes(card: Card) -> float | None:
    return card.total_time_minutes


def _nutrient(name: str) -> Callable[[Card], float | None]:
    return lambda card: None if card.nutrition.get("basis") == "partial" else card.nutrition.get(name)


def _figure(
    of: Callable[[Card], float | None], enough: Callable[[float], bool], lack: str, sign: int
) -> Want:
    return Want(
        holds=lambda card: (figure := of(card)) is not None and enough(figure),
        lack=lambda card: "has no figure to compare" if (figure := of(card)) is None else lack.format(figure),
        distance=lambda card: float("inf") if (figure := of(card)) is None else sign * figure,
    )


def _less(of: Callable[[Card], float | None], usual: float, lack: str) -> Callable[[Card | None], Want]:
    def want(current: Card | None) -> Want:
        bar = NOTICEABLE * ((current and of(current)) or usual)
        return _figure(of, lambda figure: figure <= bar, lack, 1)

    return want


def _more(of: Callable[[Card], float | None], usual: float, lack: str) -> Callable[[Card | None], Want]:
    def want(current: Card | None) -> Want:
        bar = ((current and of(current)) or usual) / NOTICEABLE
        return _figure(of, lambda figure: figure >= bar, lack, -1)

    return want


def _other(field: str, lack: str) -> Callable[[Card | None], Want]:
    def want(current: Card | None) -> Want:
        now = getattr(current, field, "")
        return Want(lambda card: getattr(card, field) not in (now, ""), lambda card: lack)

    return want


def _quick(current: Card | None) -> Want:
    bar = min(QUICK_MINUTES, (current and current.total_time_minutes) or QUICK_MINUTES)
    return _figure(_minutes, lambda minutes: minutes <= bar, "takes {:.0f} minutes", 1)


def _cheap(current: Card | None) -> Want:
    return Want(lambda card: card.cost == 1, lambda card: "is not cheap", _price)


def _cheaper(current: Card | None) -> Want:
    """Of a lower cost; or, where that is the lowest already, of a lower price."""
    if current is None:
        return _cheap(current)
    if current.cost > 1:
        return Want(lambda card: card.cost < current.cost, lambda card: "costs about as much or more", _price)
    return Want(lambda card: _price(card) < _price(current), lambda card: "costs no less", _price)


def _price(card: Card) -> float:
    return card.planning.price


def _shorter(current: Card | None) -> Want:
    bar = len(current.needs) - 1 if current else 8
    return _figure(lambda card: len(card.needs), lambda count: count <= bar, "has {:.0f} ingredients", 1)


_more_protein = _more(_nutrient("protein_g"), 25, "has {:.0f} g of protein")
_fewer_carbs = _less(_nutrient("carbs_g"), 35, "has {:.0f} g of carbohydrate")

# By the names of the qualities in `plans/language/data/chat_words.toml`.
_COMPARISONS: dict[str, Callable[[Card | None], Want]] = {
    "different protein": _other("main_protein", "has no other main protein"),
    "different cuisine": _other("cuisine", "is of no other cuisine"),
    "quicker": _less(_minutes, QUICK_MINUTES, "takes {:.0f} minutes"),
    "quick": _quick,
    "easier": _shorter,
    "cheaper": _cheaper,
    "cheap": _cheap,
    "lighter": _less(_nutrient("calories"), 550, "has {:.0f} kcal"),
    **dict.fromkeys(("heartier", "hearty", "filling"), _more(_nutrient("calories"), 550, "has {:.0f} kcal")),
    "more protein": _more_protein,
    "high protein": _more_protein,
    "fewer carbs": _fewer_carbs,
    "low carb": _fewer_carbs,
}
