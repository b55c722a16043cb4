"""Cut a message into sentences of words, each marked with the part that it plays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mealplanner.vocabulary import DAYS
from plans.chat.phrases import patterns
from plans.chat.phrases.patterns import Role
from plans.language.scene import Scene
from plans.wishes import patterns as wishes
from plans.wishes.marks import Mark, sentences
from plans.wishes.patterns import Kind
from recipes.foods import Catalogue, clean, nearest_spelling

_SENTENCE = re.compile(r"((?:[^.!?;]|(?<=\d)\.(?=\d))+)([.!?;]*)")
_TOKEN = re.compile(r"-?\d+(?:\.\d+)?(?!\w)|\w+(?:'\w+)?|[,&+/❌🚫]")
_DAY = "|".join(sorted(wishes.DAYS_OF, key=len, reverse=True))
_DASHED_DAYS = re.compile(rf"\b({_DAY})(?:[-–]| ?– ?| - )(?=(?:{_DAY})\b)")
_DAY_WORD = re.compile(
    rf"(?:(?:the )?day after tomorrow|today|tonight|tomorrow|this (?=evening|morning)|{patterns.EVERY_DAY}"
    rf"|\d\d?(?:st|nd|rd|th)|{_DAY})(?:(?<= )|(?!\S))"
)
_NUMBER = re.compile(rf"(?:-?\d{{1,6}}(?:\.\d{{1,3}})?|{'|'.join(patterns.NUMBERS)})(?!\S)(?!(?<=me) and)")
_OWNED = re.compile(r"\b(\w+) 's \w+")
_GAP = re.compile(" |$")
# In a plan's notes these are about a food. Before a day they are about the plan.
_LEAVE_IT = re.compile(
    rf"(?:lose|scrap|bin|(?:don't|not) (?:touch|skip)) (?:the|it|that|today|tonight|tomorrow|{_DAY})\b"
)
_ENDINGS = {"re": "are", "m": "am", "ll": "will", "ve": "have", "d": "would", "s": "'s"}
_PRONOUNS = frozenset({"he", "she", "it", "that", "there", "what", "who"})
_SPELLINGS = (*DAYS, *patterns.OFTEN_MISSPELT)
_KNOWN = frozenset(
    re.findall(r"[a-z']+", " ".join([*(cue.pattern for *_, cue in patterns.CUES), *wishes.CUES.values()]))
).union(patterns.FILLERS, wishes.KIND_OF_WORD, wishes.DAYS_OF, wishes.DIETS_OF)
_ROLE_OF = {
    **dict.fromkeys((Kind.BAN, Kind.BAN_AFTER), Role.BAN),
    **dict.fromkeys((Kind.LIKE, Kind.LIKE_AFTER), Role.LIKE),
    **dict.fromkeys((Kind.FINE, Kind.FINE_AFTER), Role.FINE),
    **dict.fromkeys((Kind.FOOD, Kind.DISH), Role.THING),
    Kind.VAGUE: Role.VAGUE,
    Kind.EXCEPT: Role.HEDGE,
    Kind.FREE: Role.FREE,
    Kind.DIET: Role.DIET,
    Kind.TIME: Role.QUALITY,
}
_LONGEST_IDIOM, _ALIKE = 60, 82


@dataclass(frozen=True)
class ChatWord:
    """A word or idiom. `value` is what it stands for: a meal type, a member's name, a number, a title."""

    role: Role
    text: str
    value: str = ""


@dataclass(frozen=True)
class Sentence:
    words: list[ChatWord]
    asked: bool


def read_words(message: str, scene: Scene, catalogue: Catalogue) -> list[Sentence]:
    marker = _Marker(scene, catalogue)
    return [
        Sentence(words, "?" in ending)
        for line in message.splitlines()
        for text, ending in _SENTENCE.findall(clean(line))
        if (words := list(marker.words(text)))
    ]


def _tokens(text: str) -> Iterator[str]:
    text = _DASHED_DAYS.sub(r"\1 through ", text.lower().replace("’", "'").replace("_", " "))
    for shorthand, meant in patterns.SHORTHAND:
        text = shorthand.sub(meant, text)
    for token in _TOKEN.findall(re.sub(r" -+ |[–—()]", " , ", re.sub(r"(?<=\w)-", " ", text))):
        stem, _, ending = token.partition("'")
        if ending in _ENDINGS and token != "let's":
            yield stem
            yield "is" if ending == "s" and stem in _PRONOUNS else _ENDINGS[ending]
        elif times := re.fullmatch(r"x(\d+)", token):
            yield from ("for", times[1])
        else:
            yield from patterns.LONG_FORMS.get(token, token).split()


class _Marker:
    def __init__(self, scene: Scene, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._members = {" ".join(_tokens(name)): name for name in scene.members}
        first_names = [(spelt.partition(" ")[0], name) for spelt, name in self._members.items()]
        for first, name in first_names:
            if sum(first == other for other, _ in first_names) == 1 and first not in _KNOWN:
                self._members.setdefault(first, name)
        self._titles = {" ".join(_tokens(meal.title)) for meal in scene.meals}
        self._dish_words = {word for title in self._titles for word in title.split()}
        self._dish_words.update(word for meal in scene.meals for word in meal.words)
        self._recipes = {" ".join(_tokens(title)): title for title in scene.recipes}

    def words(self, sentence: str) -> Iterator[ChatWord]:
        text = _OWNED.sub(self._as_one_food, " ".join(map(self._respelt, _tokens(sentence))))
        marks = {mark.start: mark for mark in self._marks(text)}
        place = 0
        while place < len(text):
            # A word of ours can end inside one of the notes' idioms, which hides the next.
            mark = marks.get(place)
            if mark is None and not text.startswith((",", "and "), place):
                mark = next(self._marks(text[place : place + _LONGEST_IDIOM]), None)
            word = max(self._readings(text, place, mark), key=lambda word: len(word.text))
            yield word
            if word.role in (Role.BAN, Role.ALLERGY):
                # An idiom can have a person inside it: "gives Sam a rash".
                inside = (
                    name for name in word.text.split()[1:] if name in self._members and name not in _KNOWN
                )
                yield from (ChatWord(Role.MEMBER, name, self._members[name]) for name in inside)
            place += len(word.text) + (not word.text.endswith(" "))

    def _marks(self, text: str) -> Iterator[Mark]:
        return (mark for line in sentences(text, self._catalogue) for part in line for mark in part.marks)

    def _as_one_food(self, owned: re.Match[str]) -> str:
        """ "Goat's cheese" belongs to nobody."""
        name = owned[0].replace(" 's", "'s")
        is_food = name in wishes.ALLERGENS_OF or name in wishes.KIND_OF_WORD or self._catalogue.find(name)
        return name if is_food and owned[1] not in self._members and owned[1] not in DAYS else owned[0]

    def _respelt(self, token: str) -> str:
        known = token in _KNOWN or token in self._members or token in self._dish_words
        if not known and token.endswith("s") and token[:-1] in self._members:
            return token if self._catalogue.find(token) else f"{token[:-1]} 's"
        if known or not 5 <= len(token) <= 14 or token.endswith(("ed", "ist")) or self._catalogue.find(token):
            return token
        return nearest_spelling(token, _SPELLINGS, _ALIKE) or token

    def _readings(self, text: str, place: int, mark: Mark | None) -> Iterator[ChatWord]:
        """All that the text could mean from here on. Of two as long, the first is taken."""
        token = text[place : end if (end := text.find(" ", place)) > 0 else None]

        def opens(words: str) -> bool:
            end = place + len(words)
            return bool(words) and text.startswith(words, place) and text[end : end + 1] in ("", " ")

        for spelt, name in self._members.items():
            if opens(spelt) and not _a_common_word(spelt, text, place, self._catalogue):
                yield ChatWord(Role.MEMBER, spelt, name)
        if day := _DAY_WORD.match(text, place):
            yield ChatWord(Role.DAY, day[0], "today" if day[0] == "this " else day[0])
        if number := _NUMBER.match(text, place):
            yield ChatWord(Role.NUMBER, number[0], str(patterns.NUMBERS.get(number[0], number[0])))
        yield from _cues_at(text, place)
        if token in patterns.FILLERS:
            yield ChatWord(Role.FILLER, token)
        if mark and mark.kind in _ROLE_OF and opens(mark.text) and not _LEAVE_IT.match(text, place):
            allergy = _ROLE_OF[mark.kind] is Role.BAN and wishes.ALLERGY.search(mark.text)
            limit = f"under {mark.minutes} minutes" if mark.minutes else ""
            yield ChatWord(Role.ALLERGY if allergy else _ROLE_OF[mark.kind], mark.text, limit)
        yield from (ChatWord(Role.THING, title) for title in self._titles if opens(title))
        yield from (
            ChatWord(Role.THING, spelt, title) for spelt, title in self._recipes.items() if opens(spelt)
        )
        if token in self._dish_words:
            yield ChatWord(Role.THING, token)
        yield ChatWord(Role.FILLER if patterns.ADVERB.fullmatch(token) else Role.UNKNOWN, token)


def _cues_at(text: str, place: int) -> Iterator[ChatWord]:
    for role, value, cue in patterns.CUES:
        if found := cue.match(text, place):
            # A pattern stops at its first alternative that fits, and a later one may be longer.
            ends = (gap.start() for gap in _GAP.finditer(text, found.end() + 1, place + _LONGEST_IDIOM))
            longer = [whole[0] for end in ends if (whole := cue.fullmatch(text, place, end))]
            yield ChatWord(role, longer[-1] if longer else found[0], value)


def _a_common_word(name: str, text: str, place: int, catalogue: Catalogue) -> bool:
    """Will and Olive are people where a person would stand, and not in "we will" or "olive oil"."""
    if name not in _KNOWN and name not in patterns.FILLERS and not catalogue.find(name):
        return False
    following = text[place + len(name) : place + len(name) + 12].split()
    before = text[max(place - 6, 0) : place].split()
    opens_clause = not before or before[-1] in (",", "and", "but", "for", "that")
    return not opens_clause or following[:1] in (["you"], ["we"], ["be"])
