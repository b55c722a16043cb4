"""Find the foods named in free prose: a title, a method step, a search."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from recipes.foods.amounts import PADDING
from recipes.foods.catalogue import Catalogue
from recipes.foods.terms import match_food
from recipes.foods.tokens import MARK, Token, clean, tokenise
from recipes.foods.wording import keys, load_wording, read_data

_OBJECTS = frozenset(
    {"the", "a", "an", "it", "them", "each", "everything", "in", "into", "up", "out", "until", "for"}
)
_CLAUSE_STARTS = frozenset({"", ".", ";", ":", "!", "then", "to", "lightly", "gently", "finely", "roughly"})
# A method has no unknown words to fail on, so letters borrowed from other scripts are read as they look.
_MIXED_WORD = re.compile(r"\b(?=\w*[a-zA-Z])\w+")
_LATIN = str.maketrans("аеорсухіјѕԁοαενιυАВЕКМНОРСТХΑΒΕΚΜΝΟΡΤ", "aeopcyxijsdoaeviuABEKMHOPCTXABEKMNOPT")
_PARTICIPLES = {"buttered": "butter", "floured": "flour", "breaded": "breadcrumb", "honeyed": "honey"}


@dataclass(frozen=True, slots=True)
class Mention:
    food: str
    key: str
    start: int
    end: int
    added: bool  # "with milk", not "the milk"
    lifts: frozenset[str]
    before: str


@cache
def prose_words() -> dict[str, frozenset[str]]:
    return {name: keys(text) for name, text in read_data("prose").items() if isinstance(text, str)}


@cache
def _look_alike_starts() -> frozenset[str]:
    return frozenset(key.split()[0] for key in prose_words()["look_alikes"])


def _look_alike_end(tokens: list[Token], at: int) -> int:
    if tokens[at].key in _look_alike_starts():
        for end in range(at + 4, at, -1):
            if " ".join(token.key for token in tokens[at:end]) in prose_words()["look_alikes"]:
                return end
    return at


def find_mentions(text: str, catalogue: Catalogue) -> Iterator[Mention]:
    """The foods in cleaned text, in order."""
    words, wording = prose_words(), load_wording()
    qualifiers = wording.qualifiers
    tokens = tokenise(
        text if text.isascii() else _MIXED_WORD.sub(lambda word: word[0].translate(_LATIN), text)
    )
    count, at = len(tokens), 0
    tokens += PADDING
    while at < count:
        token = tokens[at]
        foods, key, end = match_food(tokens, at, catalogue) if token.kind != MARK else ((), "", at)
        if (skip := _look_alike_end(tokens, at)) > at and skip >= end:
            at = skip
            continue
        if not foods and token.key in _PARTICIPLES and (food := catalogue.by_key(_PARTICIPLES[token.key])):
            foods, key, end = (food.name,), _PARTICIPLES[token.key], at + 1
        plural = text[tokens[end - 1].end - 1] in "sS"
        if key in wording.when_counted and plural:
            foods = (wording.when_counted[key],)
        elif not foods and token.key == "seed" and tokens[at - 1].key in ("with", "some"):
            foods, key, end = (wording.foods_alone["seed"],), "seed", at + 1
        elif key in words["plural_only"] and not plural:
            foods = ()
        if foods and not _is_something_else(tokens, at, end, key, catalogue):
            before = tokens[at - 1].key
            lifts = qualifiers.get(before) or qualifiers.get(f"{tokens[at - 2].key} {before}") or frozenset()
            added = (
                before in words["additions"]
                or tokens[end].key in ("a", "an", "the")
                or token.key in _PARTICIPLES
            )
            for name in foods:
                yield Mention(name, key, token.start, tokens[end - 1].end, added, lifts, before)
        at = max(end, at + 1)


def _is_something_else(tokens: list[Token], at: int, end: int, key: str, catalogue: Catalogue) -> bool:
    words = prose_words()
    before, after = tokens[at - 1].key, tokens[end].key
    if key in words["too_vague"] and not (key in ("seed", "meat") and before in ("with", "some")):
        return True
    if (after == "free" and tokens[end + 1].key != "range") or before in words["denials"]:
        return True
    if key in words["verbs"] and before not in words["additions"] and before != "the":
        if after in ("the", "it", "them") or (before in _CLAUSE_STARTS and after in _OBJECTS):
            return True
        opens = before in ("", ".", "then")
        if opens and key in ("cream", "toast") and match_food(tokens, end, catalogue)[0]:
            return True
        # "And toast until golden", but "and toast for dipping" is bread.
        if before in (",", "and") and after in ("until", "in", "a", "an", "up", "out") and key != "cream":
            return True
    # "Until it resembles fine breadcrumbs" adds none.
    for back in (1, 2, 3):
        word, pair = tokens[at - back].key, f"{tokens[at - back - 1].key} {tokens[at - back].key}"
        if pair in words["comparisons"] or word in words["comparisons"]:
            return True
        if word not in ("fine", "coarse", "a", "thick", "thin", "wet", "soft", "rough", "small", "large"):
            return False
    return False


def foods_named(text: str, catalogue: Catalogue) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mention.food for mention in find_mentions(clean(text), catalogue)))


def normalise_names(text: str, catalogue: Catalogue) -> str:
    """The text with each food under its catalogue name: "eggplant curry" becomes "aubergine curry"."""
    text = clean(text)
    pieces, done = [], 0
    for mention in find_mentions(text, catalogue):
        if mention.start >= done and mention.key not in catalogue.taught_keys:
            pieces += [text[done : mention.start], mention.food]
            done = mention.end
    return "".join([*pieces, text[done:]])
