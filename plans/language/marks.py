"""The one place that finds days, meals, people, foods, numbers and negation in a text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from plans.language.vocabulary import ALLERGENS_OF, LISTS, NEGATED, Phrases, kinds, stem, words_in
from recipes.foods import Catalogue, clean, nearest_spelling, phrase_key

LONGEST_PHRASE, LONGEST_FOOD, NEARLY_THE_SAME = 8, 5, 85

_NO_ABBREVIATION = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bincl)(?<!\binc)(?<!\besp)"
_SENTENCE_END = re.compile(rf"({_NO_ABBREVIATION}[.!?;]+(?:\s+|$|(?=[A-Za-z]{{2}}))|;)")


@dataclass(frozen=True)
class Mark:
    """A word or phrase of a sentence. The kinds are those of the vocabulary, and `text` is plainly spelt."""

    kind: str
    text: str
    value: str = ""
    sentence: str = ""
    start: int = 0
    end: int = 0
    planned: bool = False  # It is a word of a planned dish.
    role: str = ""  # What it is to the request that it stands in: see parts.py.

    @property
    def typed(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def name(self) -> str:
        return self.typed.lower().replace("-", " ")

    def is_a(self, *names: str) -> bool:
        return self.kind in kinds(*names)


NOTHING = Mark("", "")


def joined(marks: Sequence[Mark], kind: str = "unknown", value: str = "") -> Mark:
    text = " ".join(mark.text for mark in marks)
    return Mark(kind, text, value, marks[0].sentence, marks[0].start, max(mark.end for mark in marks))


def with_neighbours(marks: list[Mark]) -> Iterator[tuple[Mark, Mark, Mark]]:
    return zip([NOTHING, *marks], marks, [*marks[1:], NOTHING], strict=False)


@dataclass(eq=False)
class Clause:
    marks: list[Mark]
    join: Mark = NOTHING  # The comma or conjunction before it, unless it opens a sentence.

    @classmethod
    def joining(cls, clauses: Sequence["Clause"]) -> "Clause":
        return cls([mark for clause in clauses for mark in clause.marks])

    @property
    def typed(self) -> str:
        return joined([mark for mark in self.marks if mark.sentence == self.marks[0].sentence]).typed

    def of(self, *names: str) -> list[Mark]:
        wanted = kinds(*names)
        return [mark for mark in self.marks if mark.kind in wanted]

    def values(self, *names: str) -> list[str]:
        return list(dict.fromkeys(mark.value for mark in self.of(*names)))

    def only(self, *names: str) -> bool:
        return len(self.of(*names)) == len(self.marks)

    def says(self, *texts: str) -> bool:
        return any(mark.text in texts for mark in self.marks)

    def with_unknown_joined(self) -> list[Mark]:
        runs = [(kind, list(marks)) for kind, marks in groupby(self.marks, lambda mark: mark.kind)]
        return [mark for kind, marks in runs for mark in ([joined(marks)] if kind == "unknown" else marks)]


def sentences_in(text: str) -> Iterator[str]:
    for line in text.splitlines():
        pieces = _SENTENCE_END.split(re.sub(r"^\d+[.)] ", "", clean(line).replace("_", " ")))
        for sentence, ending in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
            yield sentence + ending.strip()


def clauses_in(marks: Sequence[Mark]) -> list[Clause]:
    """A sentence, cut at every comma and conjunction."""
    clauses = [Clause([])]
    for mark in marks:
        if not mark.is_a("JOIN"):
            clauses[-1].marks.append(mark)
        elif clauses[-1].marks or (clauses[-1].join.kind and mark.kind != "comma"):
            clauses.append(Clause([], mark))
    return [clause for clause in clauses if clause.marks]


@dataclass
class Marker:
    phrases: Phrases
    catalogue: Catalogue
    names: Phrases = field(default_factory=dict)  # Those of the moment: members, and titles.

    def marks(self, sentence: str) -> list[Mark]:
        typed = words_in(sentence)
        words = [Mark("unknown", self._respelt(word), "", sentence, start, end) for word, start, end in typed]
        marks: list[Mark] = []
        while words:
            kind, value, length = self._first_phrase(words[: max([LONGEST_PHRASE, *map(len, self.names)])])
            _append(marks, joined(words[:length], kind, value))
            del words[:length]
        return _with_negation(marks)

    def _respelt(self, word: str) -> str:
        if len(word) < 5 or self._is_known(word) or (stem(word),) in self.names:
            return word
        jumbled = [each for each in LISTS["often_misspelt"] if sorted(each) == sorted(word)]
        return nearest_spelling(word, LISTS["often_misspelt"], NEARLY_THE_SAME) or min(jumbled, default=word)

    def _is_known(self, word: str) -> bool:
        return (stem(word),) in self.phrases or self.catalogue.find(word) is not None

    def _first_phrase(self, words: list[Mark]) -> tuple[str, str, int]:
        """The kind, value and length of the longest phrase that these words open with."""
        stems, first = tuple(stem(word.text) for word in words), words[0].text
        for length in range(len(words), 0, -1):
            if stems[:length] in self.names and (length > 1 or self._is_a_name(*words[:2])):
                return *self.names[stems[:length]], length
            kind, value = self.phrases.get(stems[:length], ("", ""))
            if kind in ("", "dish") and length <= LONGEST_FOOD and self._is_a_food(words[:length]):
                kind = "food"
            if kind:
                return kind, value, length
        if first[-1].isdecimal():
            return "number", first, 1
        return ("date", first, 1) if first[0].isdecimal() else ("unknown", "", 1)

    def _is_a_name(self, word: Mark, after: Mark = NOTHING) -> bool:
        """Olive and Will are people by their capital, or by the verb that follows."""
        is_a_word = word.text != stem(word.text) or after.text in ("we", "i", "you", "it", "there")
        looks_it = word.typed.istitle() or after.text in ("is", "has", "can", "hates", "loves", "likes")
        return not self._is_known(word.text) or (looks_it and not is_a_word)

    def _is_a_food(self, words: list[Mark]) -> bool:
        if any(word.text in LISTS["never_in_a_food"] or not word.text[0].isalpha() for word in words):
            return False
        if words[1:] and words[0].text in ALLERGENS_OF and words[0].text.endswith(("s", "dairy")):
            return False  # "Nuts milk eggs" is a list, with no nut milk in it.
        name = joined(words).name
        if any(len(word.text) < 3 for word in words):  # `find` would take "me at" for meat.
            return words[-1].text != "is" and phrase_key(name) in self.catalogue.keys
        return self.catalogue.find(name) is not None


def _append(marks: list[Mark], mark: Mark) -> None:
    """A unit becomes one mark with its number, and the end of a range of days with its start."""
    first, last = [NOTHING, NOTHING, *marks[-2:]][-2:]
    if mark.text in ("if", "when") and last.kind in ("allergy", "symptom"):
        return  # "He swells up if he eats prawns."
    if mark.kind == "unit" and last.kind == "number":
        kind, size = mark.value.split()
        amount, parts = min(float(last.value) * float(size), 9999), [marks.pop(), mark]
        if kind == first.kind == "time" and first.text[0].isdigit():  # "1 hour 15 minutes"
            amount, parts = amount + float(first.value), [marks.pop(), *parts]
        mark = joined(parts, kind, f"{amount:.0f}")
    elif date := _date_ending_in(mark, marks):
        mark = date
    elif mark.is_a("DAY") and not Clause(marks).of("move", "swap"):
        if last.is_a("DAY") and mark.sentence[last.end : mark.start] == "-":
            mark = joined([marks.pop(), mark], "day", f"{last.value}..{mark.value}")
        elif first.is_a("DAY") and last.text in LISTS["until"]:
            del marks[-2:]
            mark = joined([first, mark], "day", f"{first.value}..{mark.value}")
        elif last.text == "until":
            mark = joined([marks.pop(), mark], "day", f"0..{mark.value}")
    marks.append(replace(mark, kind="filler") if mark.kind == "unit" else mark)


def _date_ending_in(mark: Mark, marks: list[Mark]) -> Mark | None:
    """ "3 Jan", "3rd of January" or "Jan 3". Its other words are taken off the marks."""
    words = [*marks[-2:], mark] if Clause(marks[-1:]).says("of") else [*marks[-1:], mark]
    days = [word for word in words if word.is_a("number", "date") and word.text[0].isdigit()]
    months = [word for word in words if word.text in LISTS["months"] and word.typed != "may"]
    if not (days and months) or " " in days[0].text:
        return None
    del marks[1 - len(words) :]
    return joined(words, "date", f"{days[0].text.rstrip('stndrh')}th {months[0].text[:3]}")


def _with_negation(marks: list[Mark]) -> list[Mark]:
    """Each "not" becomes one mark with what it denies: "don't want to eat" is a ban."""
    result = []
    while marks:
        first, kind, length = marks[0], marks[0].kind, 1
        reach = marks[:LONGEST_PHRASE] if kind == "not" or first.text == "no" else []
        for place, (_, mark, after) in enumerate(with_neighbours(reach[1:]), start=2):
            # "No nut allergy" denies one, but "no peanuts allergy" only lacks a comma.
            names_a_rule = after.kind == "free" or after.text.startswith(("allerg", "intoleran"))
            if mark.kind == "food" and names_a_rule and not mark.text.endswith("s"):
                kind, length = "lifted", place + 1
            elif mark.kind in NEGATED and (first.kind == "not" or mark.kind in ("allergy", "diet")):
                kind, length = NEGATED[mark.kind], place
            if mark.text not in LISTS["bridges"]:
                break
        result.append(joined(marks[:length], kind, marks[length - 1].value))
        del marks[:length]
    return result
