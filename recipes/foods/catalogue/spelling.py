"""Put right a slip of the fingers in a long word, when only one known word is that near."""

from collections.abc import Iterator
from string import ascii_lowercase

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import load_wording

# Short words are too often one letter from another food: batter and butter, pasty and pastry.
_LENGTHS = range(7, 20)
_VOWELS = "aeiou"


def meant_word(key: str, catalogue: Catalogue) -> str:
    """ "Mozzarella" for "mozzarrella"; nothing when there is any doubt."""
    if len(key) not in _LENGTHS or not (key.isascii() and key.isalpha()):
        return ""
    wording, names = load_wording(), catalogue.name_words
    if key in names or key in wording.dishes or key in wording.sections:
        return ""
    near = [(word, slip) for word, slip in _neighbours(key) if word in names or word in wording.roles]
    if len({word for word, _ in near}) != 1 or not any(slip for _, slip in near):
        return ""
    word = near[0][0]
    # A correction may add a food's labels, but never lift any.
    return "" if word in wording.qualifiers else word


def _neighbours(key: str) -> Iterator[tuple[str, bool]]:
    """Every word one edit away, and whether it is a likely slip. A new first or last letter is not."""
    for at, letter in enumerate(key):
        before, after = key[:at], key[at + 1 :]
        inside = 0 < at < len(key) - 1
        yield before + after, inside
        if after:
            yield before + after[0] + letter + after[1:], at > 0
        for other in ascii_lowercase:
            yield before + other + letter + after, at > 0
            yield before + other + after, inside and letter in _VOWELS and other in _VOWELS
