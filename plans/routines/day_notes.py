"""Reads a plan's notes, taking out the wishes for one day: "tacos on Tuesday", "Friday: pizza"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from mealplanner.vocabulary import DAYS, MEAL_TYPES_BY_COUNT, label
from plans.language import Wishes, read_wishes
from plans.language.days import weekdays_in
from plans.language.marks import NOTHING, Clause, Marker, joined
from plans.language.vocabulary import NOTE_WORDS
from plans.routines.days import days_in_words
from plans.routines.no_cooking import means_no_cooking
from plans.routines.theme_words import CUISINES
from plans.routines.themes import read_theme
from plans.routines.titles import names_in
from recipes.foods import Catalogue, phrase_key
from recipes.library.cards import Card

MOST_WISHES, MOST_CLAUSES_IN_A_WISH = 30, 8
# Asked for on one day, any other diet may be somebody's need, and so stays a rule for the whole plan.
DIETS_FOR_A_DAY = frozenset({"vegetarian", "vegan", "pescatarian"})

# Kinds of mark, and words.
_AROUND_A_DISH = frozenset(
    {"day", "meal", "every", "place", "colon", "and", "comma", "the", "this", "is", "are"}
)
_ASKING = re.compile(
    r"^(?:(?:we|i)(?:['’]d| would)? (?:like|love|want|fancy|have)|(?:can|could) we have"
    r"|let['’]?s (?:have|do)|have|make|cook|do|also|then) ",
    re.IGNORECASE,
)
_BETWEEN_CLAUSES = re.compile(r"([.!?;\n]+|,? (?:and|but) |,)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?;\n]")


@dataclass(frozen=True)
class DayWish:
    words: str
    days: tuple[str, ...]
    meal_type: str  # Empty when the note names none.

    @property
    def skips(self) -> bool:
        return means_no_cooking(self.words)

    @property
    def shown(self) -> str:
        return self.words[0].upper() + self.words[1:]

    def meal_types(self, planned: Sequence[str]) -> list[str]:
        """A diet is for the whole day, and a dish for its chief meal."""
        if self.meal_type:
            return [self.meal_type] if self.meal_type in planned else []
        if read_theme(self.words).is_a_diet and not self.skips:
            return list(planned)
        return [min(planned, key=MEAL_TYPES_BY_COUNT.index)]

    def __str__(self) -> str:
        meal = f" for {label(self.meal_type)}" if self.meal_type else ""
        return f"{self.shown}{meal} {days_in_words(self.days)}"


def read_notes(
    notes: str, catalogue: Catalogue, *, meal_types: Sequence[str], library: Callable[[], Sequence[Card]]
) -> Wishes:
    """`library` is asked only about words that name no known theme, and so may name a recipe."""
    # Clauses are at the even places, and what stood between them at the odd ones.
    pieces, place = _BETWEEN_CLAUSES.split(notes), 0
    rest, wishes, tried = "", [], 0
    while place < len(pieces):
        wish, end = _wish_at(pieces, place, catalogue, library) if tried < MOST_WISHES else (None, place + 1)
        tried += bool(wish)
        if wish and not _adds_a_rule(rest, "".join(pieces[place:end]), wish, catalogue):
            wishes.append(wish)
            if re.match(r"(?i)(?:a |something )?quick ", wish.words):
                # The day's time limit holds even if no quick curry is found.
                rest += f" quick {days_in_words(wish.days)}"
        else:
            end = place + 1
            rest += pieces[place]
        rest += "".join(pieces[end : end + 1])
        place = end + 1
    return _with_themes(read_wishes(rest, catalogue), wishes, meal_types)


def _wish_at(
    pieces: list[str], start: int, catalogue: Catalogue, library: Callable[[], Sequence[Card]]
) -> tuple[DayWish | None, int]:
    """The longest wish that starts at this clause, and where it ends. "Mac and cheese" is two clauses."""
    for end in range(min(len(pieces), start + 2 * MOST_CLAUSES_IN_A_WISH - 1), start, -2):
        text = "".join(pieces[start:end]).strip()
        if _SENTENCE_END.search(text):
            continue
        words, days, meal_type = _split_off_days(" ".join(text.lstrip("-*• ").split()), catalogue)
        words = _ASKING.sub("", words)
        if days and (means_no_cooking(words) or _names_food(words, library)):
            return DayWish(_as_shown(words), tuple(day for day in DAYS if day in days), meal_type), end
    return None, start + 1


def _split_off_days(text: str, catalogue: Catalogue) -> tuple[str, list[str], str]:
    """ "Soup for lunch on Monday" as its other words, its days and its meal. No days if they are mixed up."""
    whole = Clause(Marker(NOTE_WORDS, catalogue).marks(text))
    inner = [mark for mark in whole.marks if _AROUND_A_DISH.isdisjoint({mark.kind, mark.text})]
    words = joined(inner or [NOTHING])
    within = Clause([mark for mark in whole.marks if words.start < mark.start <= words.end + 1])
    if not inner or within.of("comma") or any(day.start < words.end for day in within.of("day")):
        return "", [], ""
    return words.typed, weekdays_in(whole), next(iter(whole.values("meal")), "")


def _as_shown(words: str) -> str:
    words = re.sub(r"(?i) day$", "", words)
    has_a_cuisine = not CUISINES.keys().isdisjoint(phrase_key(words).split())
    return words.lower() if read_theme(words).is_known and not has_a_cuisine else words


def _names_food(words: str, library: Callable[[], Sequence[Card]]) -> bool:
    if len(words) > 100 or re.search(r"(?i)\b(?:no|not|without)\b(?![- ]cook)", words):
        return False
    if read_theme(words).is_known:
        return True
    key = phrase_key(words)
    return bool(key) and any(
        f" {name}".endswith(f" {key}")
        for card in library()
        for name in (*names_in(card.title), phrase_key(card.title))
    )


def _adds_a_rule(before: str, clause: str, wish: DayWish, catalogue: Catalogue) -> bool:
    """As "quick on Monday" does, or the end of "no eggs, milk and fish on Friday". A rule is never lost."""
    terms = read_theme(wish.words).terms
    own_diets = DIETS_FOR_A_DAY & {diet for term in terms if term.diet for diet in term.diet.diets}
    without, with_it = read_wishes(before, catalogue), read_wishes(before + clause, catalogue)
    only_a_time_limit = len(terms) == 1 and with_it.weekday_minutes != without.weekday_minutes
    return only_a_time_limit or bool(_rules(with_it) - _rules(without) - own_diets)


def _rules(wishes: Wishes) -> set[str]:
    return {*wishes.allergens, *wishes.diets, *wishes.avoid}


def _with_themes(read: Wishes, wishes: list[DayWish], planned: Sequence[str]) -> Wishes:
    themes: dict[str, dict[str, str]] = {}
    skips: dict[str, dict[str, str]] = {}
    understood = []
    for wish in wishes:
        meal_types = wish.meal_types(planned)
        understood.append(str(wish) if meal_types else f"{wish} (this plan has no {label(wish.meal_type)})")
        for day in wish.days:
            for meal_type in meal_types:
                if wish.skips:
                    skips.setdefault(day, {})[meal_type] = wish.shown
                else:
                    of_day = themes.setdefault(day, {})
                    of_day[meal_type] = _both(of_day.get(meal_type, ""), wish.words)
    return replace(
        read, themes=themes, skips=skips, understood=tuple(dict.fromkeys([*read.understood, *understood]))
    )


def _both(earlier: str, later: str) -> str:
    """Of two wishes for one meal the later wins, but a diet holds for any dish."""
    diets_first = sorted([earlier, later], key=lambda words: not read_theme(words).is_a_diet)
    if earlier and earlier != later and read_theme(diets_first[0]).is_a_diet:
        return " ".join(diets_first)
    return later
