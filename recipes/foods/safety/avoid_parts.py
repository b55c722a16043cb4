"""Cuts a phrase on an avoid list into its parts, and finds the names in each."""

import re
from dataclasses import dataclass
from functools import cache

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.spelling import is_one_letter_off, near_spellings, nearest_spelling
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import is_never_a_noun, keys, load_wording
from recipes.foods.prose.prose_words import everyday_words
from recipes.foods.safety.avoid_names import known_keys, names_a_diet, names_a_food, rule_words, shown_name

_IN_QUOTES = re.compile(r'["“”„]([^"“”„]*)["“”]')
_LIST_MARKS = re.compile(r"[,;:/&+()\n]|\.\s|\s[-–—]\s|\b(?:and|or|nor|but)\b|\s(?=no\s)", re.IGNORECASE)
_SPACES = str.maketrans('_"“”„', " " * 5)
_WORD = re.compile(r"[^\s\-.!?]+")
_LONGEST_NAME = 5
_SHORTEST_SLIP = 5
_ALIKE, _NEAR = 84, 75  # To be covered in case it was meant; to be offered.


@dataclass(frozen=True)
class Part:
    text: str
    foods: tuple[str, ...] = ()  # Names of foods, labels and groups.
    diets: tuple[str, ...] = ()  # Names of diets.
    understood: bool = True  # False if some of it may mean more than those names do.
    in_quotes: bool = False


def parts_of(phrase: str, catalogue: Catalogue) -> list[Part]:
    words = [word.strip() for word in _IN_QUOTES.findall(phrase) if phrase_key(word)]
    parts = [Part(w, (w,) if names_a_food(w, catalogue) else (), in_quotes=True) for w in words]
    rest = _IN_QUOTES.sub(",", phrase).translate(_SPACES)
    # "Salt and vinegar crisps" is no list.
    if whole := _named(rest.strip(" ,"), catalogue):
        return [*parts, whole]
    pieces = [piece.strip() for piece in _LIST_MARKS.split(rest) if _trimmed(piece)]
    listed = [_named(piece, catalogue) or _loosely_named(piece, catalogue) for piece in pieces]
    # Nor is "sweet and sour", though it is no name either.
    is_one_phrase = " and " in rest and not any(part.foods or part.diets for part in listed)
    if is_one_phrase and all(map(_is_ordinary, _WORD.findall(rest))) and "," not in rest:
        listed = [Part(_trimmed(rest), understood=False)]
    return [*parts, *listed] or [Part(" ".join(_WORD.findall(rest)), understood=False)]


def near_names(text: str, catalogue: Catalogue) -> list[str]:
    typed = text.casefold()
    names = {name: name for name in known_keys(catalogue)}
    # Keys have no plurals, and "egs" is nearer to "eggs" than to "egg".
    names |= {f"{name}s": name for name in names if typed.endswith("s")}
    near = near_spellings(typed, names, _NEAR)[:3]
    return list(dict.fromkeys(shown_name(names[name], catalogue) for name in near))


@cache
def _fillers() -> frozenset[str]:
    return keys(rule_words()["fillers"])


def _trimmed(text: str) -> str:
    words = list(_WORD.finditer(text))
    telling = [word for word in words if phrase_key(word[0]) not in _fillers()]
    return text[telling[0].start() : telling[-1].end()] if telling else ""


def _named(text: str, catalogue: Catalogue) -> Part | None:
    """The part, if it is one name with nothing but fillers around it."""
    words = _WORD.findall(text)
    is_filler = [phrase_key(word) in _fillers() for word in words] + [False]
    first = is_filler.index(False)
    last = max((at for at in range(len(words)) if not is_filler[at]), default=-1)
    # Some names begin or end with a filler: "all spice", "spicy food".
    names = [" ".join(words[start:end]) for start in range(first + 1) for end in range(len(words), last, -1)]
    foods = [name for name in names if names_a_food(name, catalogue)]
    diets = [name for name in names if names_a_diet(name)]
    return Part(text, tuple(foods), tuple(diets[:1])) if foods or diets else None


def _loosely_named(piece: str, catalogue: Catalogue) -> Part:
    """ "Runny eggs" and "mushroms" are no names, but they hold one."""
    text = _trimmed(piece)
    meant = _respelt(text, catalogue)
    if meant and is_one_letter_off(phrase_key(text), meant):
        return _part(text, [shown_name(meant, catalogue)], catalogue, understood=True)
    names, strays = _names_among(_WORD.findall(text), catalogue)
    understood = bool(names) and all(map(_is_ordinary, strays))
    guess = [shown_name(meant, catalogue)] if meant else []
    return _part(text, names + guess, catalogue, understood=understood)


def _part(text: str, names: list[str], catalogue: Catalogue, *, understood: bool) -> Part:
    foods = tuple(name for name in names if names_a_food(name, catalogue))
    return Part(text, foods, tuple(filter(names_a_diet, names)), understood)


def _names_among(words: list[str], catalogue: Catalogue) -> tuple[list[str], list[str]]:
    """The longest names, and the words that are left over."""
    names: list[str] = []
    strays: list[str] = []
    at, after_a_diet = 0, False
    while at < len(words):
        spans = (" ".join(words[at:end]) for end in range(min(at + _LONGEST_NAME, len(words)), at, -1))
        name = next((span for span in spans if names_a_diet(span) or names_a_food(span, catalogue)), "")
        if after_a_diet and name and not names_a_diet(name):
            names.pop()  # In "vegan pies" the diet only describes the food.
        (names if name else strays).append(name or words[at])
        after_a_diet = names_a_diet(name)
        at += len(name.split()) or 1
    return names, strays


def _is_ordinary(word: str) -> bool:
    key = phrase_key(word)
    is_known = key in _fillers() or key in load_wording().roles or key in everyday_words()
    return is_known or is_never_a_noun(key)


def _respelt(text: str, catalogue: Catalogue) -> str:
    """The key that is spelt most like a word that we do not know, if any is near."""
    key = phrase_key(text)
    if len(key) < _SHORTEST_SLIP or key in catalogue.name_words or key in load_wording().roles:
        return ""
    return nearest_spelling(key, known_keys(catalogue), _ALIKE)
