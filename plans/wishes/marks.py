"""Cut notes into sentences and phrases, with each word or idiom marked by what it does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from mealplanner.vocabulary import DAYS
from plans.wishes import patterns
from plans.wishes.patterns import Kind
from recipes.foods import Catalogue, clean

LONGEST_NAME, LONGEST_CUE = 5, 8
JOINS = (Kind.COMMA, Kind.AND, Kind.BUT)

_NO_ABBREVIATION = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bincl)(?<!\binc)(?<!\besp)"
_SENTENCE_END = re.compile(_NO_ABBREVIATION + r"[.!?;]+(?:\s+|$|(?=[A-Za-z]{2}))|;")
_TOKEN = re.compile(r"\w+(?:['.]\w+)*|[,():=&/+–—❌🚫]|(?<= )-+(?= )")
_WORDS = re.compile(r"[^\W\d]+(?:'\w+)*(?:[ -][^\W\d]+(?:'\w+)*)*")
_NUMBER = "|".join(sorted((word.replace(" ", "[ -]") for word in patterns.NUMBERS), key=len, reverse=True))
_TIME = re.compile(
    r"(?:\d{1,3} ?(?:-|–|to) ?)?(?:(?P<hours>\d{1,2}(?:\.\d+)?)[ -]?(?:hours?|hrs?|h)(?![a-z]) ?)?"
    rf"(?:(?P<minutes>\d{{1,3}}|{_NUMBER})[ -]?(?:minutes?|mins?|m)\b)?(?: or (?:less|under|fewer))?"
)
_DAY = "|".join(sorted((w for w, days in patterns.DAYS_OF.items() if len(days) == 1), key=len, reverse=True))
_DAY_RANGE = re.compile(rf"({_DAY}) ?(?:-|–|to|through|thru|until) ?({_DAY})\b")
_CUE_WORDS = frozenset({"free", "no", "not", "and", "or", "without", "vegan", "vegetarian"})


@dataclass(frozen=True)
class Mark:
    """`text` is in lower case, with spaces for hyphens unless it is a cue."""

    kind: Kind
    text: str
    start: int
    end: int
    minutes: int = 0
    days: tuple[str, ...] = ()


@dataclass
class NotePhrase:
    """The marks between two joins. `join` is what came before it: None opens a sentence."""

    sentence: str
    join: Kind | None
    marks: list[Mark] = field(default_factory=list)

    @property
    def typed(self) -> str:
        return self.sentence[self.marks[0].start : self.marks[-1].end]

    def of(self, *kinds: Kind) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in kinds]

    def capitalised(self, mark: Mark) -> bool:
        return self.sentence[mark.start : mark.end].istitle()


def sentences(text: str, catalogue: Catalogue) -> Iterator[list[NotePhrase]]:
    for line in text.splitlines():
        for sentence in _SENTENCE_END.split(re.sub(r"^\d+[.)] ", "", clean(line).replace("_", " "))):
            phrases = [NotePhrase(sentence, None)]
            for mark in _marks(sentence, catalogue):
                if mark.kind is Kind.EXCEPT and mark.text.split()[0] not in ("anything", "everything", "all"):
                    phrases.append(NotePhrase(sentence, Kind.BUT, [mark]))
                elif mark.kind not in JOINS:
                    phrases[-1].marks.append(mark)
                elif phrases[-1].marks:
                    phrases.append(NotePhrase(sentence, mark.kind))
                elif phrases[-1].join is not None and mark.kind is not Kind.COMMA:
                    phrases[-1].join = mark.kind
            if phrases := [phrase for phrase in phrases if phrase.marks]:
                yield phrases


def _marks(sentence: str, catalogue: Catalogue) -> Iterator[Mark]:
    # Letter by letter, so that places in the two texts agree.
    lower = "".join(char.lower()[0] for char in sentence)
    place = 0
    while token := _TOKEN.search(lower, place):
        unknown = Mark(Kind.FILLER if token[0].isdigit() else Kind.UNKNOWN, token[0], *token.span())
        mark = max([*_readings(lower, token.start(), catalogue), unknown], key=lambda mark: mark.end)
        yield mark
        place = mark.end


def _readings(lower: str, start: int, catalogue: Catalogue) -> Iterator[Mark]:
    """All that the text could mean from here on. Of two as long, the first is taken."""
    if (time := _TIME.match(lower, start)) and (time["hours"] or time["minutes"]):
        spelt = (time["minutes"] or "0").replace("-", " ")
        minutes = round(60 * float(time["hours"] or 0)) + (patterns.NUMBERS.get(spelt) or int(spelt))
        yield Mark(Kind.TIME, time[0], start, time.end(), minutes=minutes)
    if span := _DAY_RANGE.match(lower, start):
        first, last = (DAYS.index(patterns.DAYS_OF[day][0]) for day in span.groups())
        days = tuple(DAYS[(first + step) % 7] for step in range((last - first) % 7 + 1))
        yield Mark(Kind.DAY, span[0], start, span.end(), days=days)
    ends = [token.end() for token in islice(_TOKEN.finditer(lower, start), LONGEST_CUE)]
    for kind, pattern in patterns.CUE_PATTERNS:
        if pattern.match(lower, start):
            yield from (
                Mark(kind, lower[start:end], start, end)
                for end in ends
                if pattern.fullmatch(lower, start, end)
            )
    run = _WORDS.match(lower, start)
    words = re.split("[ -]", run[0])[:LONGEST_NAME] if run else []
    for count in range(1, len(words) + 1):
        name = " ".join(words[:count])
        if named := _kind_of(name, catalogue):
            minutes, days = patterns.MINUTES_OF.get(name, 0), patterns.DAYS_OF.get(name, ())
            yield Mark(named, name, start, start + len(name), minutes, days)


def _kind_of(name: str, catalogue: Catalogue) -> Kind | None:
    if name in patterns.DIETS_OF:
        return Kind.DIET
    if name in patterns.ALLERGENS_OF or name in patterns.DIET_WITHOUT or name in patterns.AVOID_AS:
        return Kind.FOOD
    if name in patterns.MINUTES_OF:
        return Kind.TIME
    if name in patterns.DAYS_OF:
        return Kind.DAY
    kind = patterns.KIND_OF_WORD.get(name)
    if kind is not None and kind is not Kind.DISH:
        return kind
    words = name.split()
    # "Gluten-free bread" holds a wish, and "nuts milk eggs" is a list with no nut milk in it.
    listed = len(words) > 1 and words[0] in patterns.ALLERGENS_OF and words[0].endswith(("s", "dairy"))
    if not listed and _CUE_WORDS.isdisjoint(words) and catalogue.find(name):
        return Kind.FOOD
    return kind
