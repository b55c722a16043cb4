"""Mends words that were mistyped or left unfinished, by the words of the library and of the catalogue."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

from recipes.foods import Catalogue, nearest_spelling, phrase_key
from recipes.library.search.asking import FILLERS, KEYWORDS, words_of

SHORTEST = 3
# A word that only lacks letters or has them out of order may be further off: "omlet", "suop".
# The catalogue has many more words than the titles for a stray one to be near.
JUMBLED, NEAR_A_TITLE, NEAR_A_FOOD = 75, 81, 85


def respelt(typed: list[str], *, titles: Iterable[str], catalogue: Catalogue) -> list[str]:
    telling = set(typed) - FILLERS
    words = sorted(KEYWORDS)
    for title in map(words_of, titles):
        # Beside "cheese", "mac" is macaroni and not mackerel.
        words += title if telling.isdisjoint(title) else title * 10
    # By their spelling without accents, the likeliest first.
    known = {_plain(word): word for word, _ in Counter(words).most_common()}
    return [part for word in _joined(typed, known) for part in _mended(word, known, catalogue)]


def _joined(typed: list[str], known: Collection[str]) -> list[str]:
    """ "Meat balls" are meatballs."""
    words: list[str] = []
    for word in map(_plain, typed):
        if words and words[-1] + word in known:
            words[-1] += word
        else:
            words.append(word)
    return words


def _mended(word: str, known: dict[str, str], catalogue: Catalogue) -> list[str]:
    if word in known:
        return [known[word]]
    if len(word) < SHORTEST or word in FILLERS:
        return [word]
    if completed := next((known[other] for other in known if other.startswith(word)), None):
        return [completed]
    if phrase_key(word) in catalogue.name_words:
        return [word]
    for cut in range(SHORTEST, len(word) - SHORTEST + 1):
        if word[:cut] in known and word[cut:] in known:
            return [known[word[:cut]], known[word[cut:]]]
    foods = sorted(
        (name for name in catalogue.name_words if name.startswith(word)), key=lambda n: (len(n), n)
    )
    if foods:
        return foods[:1]
    letters = Counter(word)
    with_its_letters = (other for other in known if other[0] == word[0] and letters <= Counter(other))
    if near := _nearest(word, known, NEAR_A_TITLE) or _nearest(word, with_its_letters, JUMBLED):
        return [known[near]]
    return [_nearest(word, catalogue.name_words, NEAR_A_FOOD) or word]


def _nearest(word: str, words: Iterable[str], least: int) -> str:
    """A slip seldom adds a letter to a short word."""
    return nearest_spelling(word, (other for other in words if len(other) >= min(len(word), 5)), least)


def _plain(word: str) -> str:
    if word.isascii():
        return word
    return "".join(
        letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)
    )
