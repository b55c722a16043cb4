"""The word lists of data/grammar.toml, which says what each is for."""

from dataclasses import dataclass

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.vocabulary import keys

Words = frozenset[str]


@dataclass(frozen=True)
class Grammar:
    number_words: Words
    before_an_amount: Words
    vague_amounts: Words
    not_units: Words
    firm_units: Words
    units_or_foods: Words
    unit_owners: Words
    british_measures: Words
    never_split: Words
    unscaled: Words
    single_cuts: Words
    large_cuts: Words
    colours: Words
    served: Words
    foods_in_plural: Words
    products_in_plural: Words
    shares_free: Words
    before_a_name: Words
    carries_on: Words
    forms: Words
    beside_a_tin: frozenset[str]
    dried_forms: Words
    grown_units: Words
    also_shapes: Words
    own_parts: Words
    hedges: Words
    denials: Words
    brings_in: Words
    omissions: Words
    swapped: Words
    stand_ins: Words
    brand_words: Words
    works_on: Words
    sold_as: Words
    left_to_the_cook: Words
    choices: Words
    topped_dishes: Words
    replacements: Words
    purposes: Words
    added_last: Words


GRAMMAR = Grammar(**{name: keys(words) for name, words in read_data("grammar").items()})
