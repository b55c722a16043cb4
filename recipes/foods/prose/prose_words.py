"""The words of titles and methods, read from the data file, and how such text is cut up."""

import re
from functools import cache
from typing import Any

from recipes.foods.catalogue.files import DATA, read_data
from recipes.foods.catalogue.tokens import Token, tokenise
from recipes.foods.catalogue.vocabulary import keys

# A method is read again before its notes, and by an import for each sentence that it doubts.
STEPS_REMEMBERED = 64
# Letters borrowed from other scripts are read as they look, so that they hide no food.
_MIXED_WORD = re.compile(r"\b(?=\w*[a-zA-Z])\w+")
_LATIN = str.maketrans("аеорсухіјѕԁοαενιυАВЕКМНОРСТХΑΒΕΚΜΝΟΡΤ", "aeopcyxijsdoaeviuABEKMHOPCTXABEKMNOPT")


@cache
def prose_words() -> dict[str, frozenset[str]]:
    return {name: keys(text) for name, text in read_data("prose").items() if isinstance(text, str)}


@cache
def prose_table(name: str) -> dict[str, Any]:
    """A table of prose.toml, under the key of each word in its headings."""
    return {key: value for words, value in read_data("prose")[name].items() for key in keys(words)}


@cache
def everyday_words() -> frozenset[str]:
    """The keys of common English words that never name a food."""
    lines = (DATA / "everyday.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def is_everyday(key: str) -> bool:
    return key in everyday_words() or key in prose_words()["more_everyday"]


@cache
def method_verbs() -> frozenset[str]:
    """The verbs of cooking."""
    kinds = "adding mixing handling serving finishing making using_up filling cutting"
    return frozenset().union(*(prose_words()[kind] for kind in kinds.split()))


def prose_tokens(text: str) -> list[Token]:
    """Tokens of cleaned text."""
    return tokenise(text if text.isascii() else _MIXED_WORD.sub(lambda word: word[0].translate(_LATIN), text))


@cache
def _look_alike_starts() -> frozenset[str]:
    return frozenset(key.split()[0] for key in prose_words()["look_alikes"])


def look_alike_end(tokens: list[Token], at: int) -> int:
    """The end of "butter knife" and its like; `at` when none starts here."""
    if tokens[at].key in _look_alike_starts():
        for end in range(at + 4, at, -1):
            if " ".join(token.key for token in tokens[at:end]) in prose_words()["look_alikes"]:
                return end
    return at
