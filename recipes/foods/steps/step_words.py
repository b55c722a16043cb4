"""The word lists of data/steps.toml, which says what each is for."""

from dataclasses import dataclass

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.vocabulary import keys

Keys = frozenset[str]


@dataclass(frozen=True)
class StepWords:
    stops: Keys
    one_of: Keys
    never_counts: Keys
    vessels: Keys
    rates: Keys
    shared: Keys
    dealt: Keys
    dealing: Keys
    sharing: Keys
    not_pieces: Keys
    vague: Keys
    dealt_to: Keys
    dividing: Keys
    topping: Keys
    made: Keys
    dishes: Keys
    filled: Keys
    cut: Keys
    after_a_length: Keys
    oven: Keys
    not_oven: Keys


WORDS = StepWords(**{name: keys(words) for name, words in read_data("steps")["words"].items()})
