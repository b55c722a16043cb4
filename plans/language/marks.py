"""The one place that finds days, meals, people, foods, numbers and negation in a text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from plans.language.vocabulary import ALLERGENS_OF, BRIDGES, LISTS, Key, Vocabulary, stem, words_in
from recipes.foods import Catalogue, clean, nearest_spelling, phrase_key

LONGEST_PHRASE, LONGEST_FOOD = 6, 5
THINGS = ("food", "dish")
DAY_KINDS = ("day", "near_day", "date")
JOINS = ("comma", "and", "but")

_NO_ABBREVIATION = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bincl)(?<!\binc)(?<!\besp)"
_SENTENCE_END = re.compile(rf"({_NO_ABBREVIATION}[.!?;]+(?:\s+|$|(?=[A-Za-z]{{2}}))|;)")
_NEVER_IN_A_FOOD = frozenset({"free", "no", "not", "and", "or", "without", "vegan", "vegetarian"})
_NEARLY_THE_SAME = 85
_UNTIL = ("to", "until", "through", "thru", "through to", "–")


@dataclass(frozen=True)
class Mark:
    """A word or phrase of a sentence. The kinds are those of the vocabulary, and `text` is plainly spelt."""

    kind: str
    text: str
    value: str = ""
    sentence: str = ""
    start: int = 0
    end: int = 0

    @property
    def typed(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def name(self) -> str:
        return self.typed.lower().replace("-", " ")


NOTHING = Mark("", "")


@dataclass(eq=False)
class Clause:
    """`join` is the kind of the mark before it, and is empty where it opens a sentence."""

    marks: list[Mark]
    join: str = ""

    @classmethod
    def joining(cls, clauses: Sequence["Clause"]) -> "Clause":
        return cls([mark for clause in clauses for mark in clause.marks])

    @property
    def text(self) -> str:
        return " ".join(mark.text for mark in self.marks)

    @property
    def typed(self) -> str:
        return joined([mark for mark in self.marks if mark.sentence == self.marks[0].sentence]).typed

    def of(self, *kinds: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in kinds]

    def only(self, *kinds: str) -> bool:
        return all(mark.kind in kinds for mark in self.marks)

    def says(self, *texts: str) -> bool:
        return any(mark.text in texts for mark in self.marks)

    def with_unknown_joined(self) -> list[Mark]:
        runs = [(kind, list(marks)) for kind, marks in groupby(self.marks, lambda mark: mark.kind)]
        return [mark for kind, marks in runs for mark in ([joined(marks)] if kind == "unknown" else marks)]


def joined(marks: Sequence[Mark], kind: str = "unknown", value: str = "") -> Mark:
    text = " ".join(mark.text for mark in marks)
    return Mark(kind, text, value, marks[0].sentence, marks[0].start, marks[-1].end)


def sentences_in(text: str) -> Iterator[str]:
    for line in text.splitlines():
        pieces = _SENTENCE_END.split(re.sub(r"^\d+[.)] ", "", clean(line).replace("_", " ")))
        for sentence, ending in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
            yield sentence + ending.strip()


def clauses_in(marks: Sequence[Mark]) -> list[Clause]:
    """A sentence, cut at every comma and conjunction."""
    clauses = [Clause([])]
    for mark in marks:
        if mark.kind not in JOINS:
            clauses[-1].marks.append(mark)
        elif clauses[-1].marks:
            clauses.append(Clause([], mark.kind))
        elif clauses[-1].join and mark.kind != "comma":
            clauses[-1].join = mark.kind
    return [clause for clause in clauses if clause.marks]


class Marker:
    """`names` are phrases of the moment, such as members and titles, each with its kind and value."""

    def __init__(
        self, words: Vocabulary, catalogue: Catalogue, names: Mapping[Key, tuple[str, str]] | None = None
    ) -> None:
        self._words, self._catalogue, self._names = words, catalogue, names or {}
        self._longest = max([LONGEST_PHRASE, *map(len, self._names)])

    def marks(self, sentence: str) -> list[Mark]:
        words = [Mark("unknown", self._respelt(word), "", sentence, *at) for word, *at in words_in(sentence)]
        marks, place = [], 0
        while place < len(words):
            mark, length = self._first_phrase(words[place : place + self._longest])
            marks.append(mark)
            place += length
        return self._with_negation(_with_ranges(_with_units(marks)))

    def _respelt(self, word: str) -> str:
        if len(word) < 5 or self._is_known(word) or (stem(word),) in self._names:
            return word
        return nearest_spelling(word, LISTS["often_misspelt"], _NEARLY_THE_SAME) or word

    def _is_known(self, word: str) -> bool:
        return (stem(word),) in self._words.phrases or self._catalogue.find(word) is not None

    def _first_phrase(self, words: list[Mark]) -> tuple[Mark, int]:
        stems = tuple(stem(word.text) for word in words)
        for length in range(len(words), 0, -1):
            key = stems[:length]
            if key in self._names and (length > 1 or self._is_a_name(words)):
                return joined(words[:length], *self._names[key]), length
            kind, value = self._words.phrases.get(key, ("", ""))
            if kind in ("", "dish") and self._is_a_food(words[:length]):
                kind = "food"
            if kind:
                return joined(words[:length], kind, value), length
        word = words[0]
        if word.text[-1].isdigit():
            return replace(word, kind="number", value=word.text), 1
        if word.text[0].isdigit():
            return replace(word, kind="date", value=word.text), 1
        return word, 1

    def _is_a_name(self, words: list[Mark]) -> bool:
        """Olive and Will are people by their capital, or by the verb that follows."""
        word, following = words[0], words[1].text if len(words) > 1 else ""
        if not self._is_known(word.text):
            return True
        if word.text != stem(word.text) or following in ("we", "i", "you", "it", "there"):
            return False
        return word.typed.istitle() or following in ("is", "has", "can", "hates", "loves", "likes")

    def _is_a_food(self, words: list[Mark]) -> bool:
        texts = [word.text for word in words]
        if len(words) > LONGEST_FOOD or not _NEVER_IN_A_FOOD.isdisjoint(texts):
            return False
        if not all(text[0].isalpha() for text in texts):
            return False
        if len(words) == 1:
            return self._catalogue.find(texts[0]) is not None
        if texts[0] in ALLERGENS_OF and texts[0].endswith(("s", "dairy")):
            return False  # "Nuts milk eggs" is a list, with no nut milk in it.
        name = joined(words).name
        if any((stem(text),) in self._words.phrases and len(text) < 3 for text in texts):
            # The catalogue also finds words that are run together, but "me at" is not meat.
            return phrase_key(name) in self._catalogue.keys and len(phrase_key(name).split()) > 1
        return self._catalogue.find(name) is not None

    def _with_negation(self, marks: list[Mark]) -> list[Mark]:
        """Each "not" becomes one mark with what it denies: "don't want to eat" is a ban."""
        result, place = [], 0
        while place < len(marks):
            kind, length = self._denial(marks[place : place + LONGEST_PHRASE + 2])
            denied = marks[place : place + length]
            result.append(joined(denied, kind, denied[-1].value) if length > 1 else marks[place])
            place += length
        return result

    def _denial(self, marks: list[Mark]) -> tuple[str, int]:
        """The kind that the opening marks make together, and how many they are."""
        found = (marks[0].kind, 1)
        if marks[0].kind != "not" and marks[0].text != "no":
            return found
        for place, mark in enumerate(marks[1:], start=1):
            if _names_a_rule(marks[place : place + 2]):
                return "lifted", place + 2
            opposite = self._words.negated.get(mark.kind)
            if opposite and (marks[0].kind == "not" or (opposite == "lifted" and mark.kind != "allergic")):
                found = (opposite, place + 1)
            if mark.text not in BRIDGES:
                break
        return found


def _names_a_rule(pair: list[Mark]) -> bool:
    """As "nut allergy" and "gluten-free" do. "No peanuts allergy" only lacks a comma."""
    if len(pair) < 2 or pair[0].kind != "food" or pair[0].text.endswith("s"):
        return False
    return pair[1].kind == "free" or pair[1].text.startswith(("allerg", "intoleran"))


def _with_ranges(marks: list[Mark]) -> list[Mark]:
    """ "Mon-Fri" and "until Friday" are one mark, as is "Monday to Friday" unless something is moved."""
    result = [NOTHING, NOTHING]
    is_moved = False
    for mark in marks:
        first, link = result[-2:]
        is_moved = is_moved or mark.kind in ("move", "swap")
        if (
            mark.kind in DAY_KINDS
            and link.kind in DAY_KINDS
            and mark.sentence[link.end : mark.start] in ("-", "–")
        ):
            mark = joined([result.pop(), mark], "day", f"{link.value}..{mark.value}")
        elif mark.kind in DAY_KINDS and first.kind in DAY_KINDS and link.text in _UNTIL and not is_moved:
            result[-2:] = []
            mark = joined([first, mark], "day", f"{first.value}..{mark.value}")
        elif mark.kind in DAY_KINDS and link.text == "until" and not is_moved:
            mark = joined([result.pop(), mark], "day", f"0..{mark.value}")
        result.append(mark)
    return result[2:]


def _with_units(marks: list[Mark]) -> list[Mark]:
    """A number becomes one mark with its unit. An hour and 15 minutes are one time."""
    result: list[Mark] = []
    for mark in marks:
        if mark.kind != "unit":
            result.append(mark)
        elif not result or result[-1].kind != "number":
            result.append(replace(mark, kind="filler"))
        else:
            kind, size = mark.value.split()
            parts = [result.pop(), mark]
            amount = float(parts[0].value) * float(size)
            if result and kind == result[-1].kind == "time" and result[-1].text[0].isdigit():
                parts.insert(0, result.pop())
                amount += float(parts[0].value)
            result.append(joined(parts, kind, f"{min(amount, 9999):.0f}"))
    return result
