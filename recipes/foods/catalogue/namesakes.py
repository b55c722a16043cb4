"""Foods that are named inside the name of another: the peas of "pea protein"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.index import Catalogue, load_catalogue
from recipes.foods.catalogue.vocabulary import keys, load_wording


@dataclass(frozen=True)
class Namesake:
    """`product` goes by `name`, in which `word` names the `source`, and its lineage lacks that source."""

    product: str
    name: str
    word: str
    source: str


@cache
def _words(name: str) -> frozenset[str]:
    return keys(read_data("rules")["namesakes"][name])


@cache
def namesakes() -> tuple[Namesake, ...]:
    """One entry often stands for many flavours, so "strawberry yogurt" says more than its lineage can."""
    catalogue, found = load_catalogue(), []
    for name, product in catalogue.keys.items():
        for word in _ingredients_in(name.split(), catalogue):
            source = catalogue.keys[word]
            is_kin = source in catalogue.lineage(product) or product in catalogue.lineage(source)
            if not (is_kin or _is_a_look_alike(name) or _is_imitated(name, source, catalogue)):
                found.append(Namesake(product, name, word, source))
    return tuple(found)


def _is_a_look_alike(name: str) -> bool:
    words, look_alikes = name.split(), _words("look_alikes")
    return any(" ".join(words[at : at + size]) in look_alikes for size in (2, 3) for at in range(len(words)))


def _is_imitated(name: str, source: str, catalogue: Catalogue) -> bool:
    """As the chicken of "vegan chicken stock" is."""
    qualifiers, words = load_wording().qualifiers, name.split()
    said = [*words, *map(" ".join, pairwise(words))]
    return any(catalogue.foods[source].contains & qualifiers.get(word, frozenset()) for word in said)


def _ingredients_in(words: list[str], catalogue: Catalogue) -> Iterator[str]:
    """A name's last word says what sort of thing it is, as in "peanut butter", unless a link leads to it."""
    # The labels answer for words such as "milk" and "soy".
    labelled = load_wording().traits
    at = 0
    while at < len(words):
        spans = (words[at:end] for end in range(len(words) - (at == 0), at, -1))
        span = next((span for span in spans if " ".join(span) in catalogue.keys), [])
        word, end = " ".join(span), at + len(span)
        is_the_sort = end == len(words) and words[at - 1] not in _words("links")
        is_loose = word in _words("loose_words") or word in labelled or words[end : end + 1] == ["free"]
        if span and not is_the_sort and not is_loose:
            yield word
        at = max(end, at + 1)
