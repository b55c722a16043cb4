"""Read a word that is known only straight after certain foods: "cumin spice", "mango essence"."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import PROSE, UNKNOWN, keys
from recipes.foods.lines.kinds import is_among
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import FOOD
from recipes.foods.safety.dismissals import Rule


@dataclass(frozen=True)
class Ending:
    """A table of data/endings.toml."""

    words: frozenset[str]
    after: frozenset[str]
    food: str | None


@cache
def load_endings() -> tuple[Ending, ...]:
    tables = read_data("endings")["endings"]
    return tuple(Ending(keys(table["words"]), keys(table["after"]), table.get("food")) for table in tables)


def read_endings(phrase: Phrase, catalogue: Catalogue) -> None:
    for name, term in pairwise(phrase.terms):
        if name.role != FOOD or term.role not in (UNKNOWN, PROSE) or term.doubt:
            continue
        food = catalogue.foods[name.foods[0]]
        endings = (ending for ending in load_endings() if term.key in ending.words)
        ending = next((ending for ending in endings if is_among(food, ending.after, catalogue)), None)
        if ending and ending.food:
            phrase.name(term, (ending.food,), Rule.FLAVOURED)
        elif ending:
            phrase.dismiss(term, Rule.SORT)
