"""What a recipe holds, and who may eat it. No Django here.

The rest of the product imports these names, and nothing from the folders below.
"""

from recipes.foods.amounts.display import best_unit, format_amount, inflect, is_poured
from recipes.foods.amounts.units import CONTAINERS, MASSES, STANDARD, VOLUMES, convert, grams_of, size_of
from recipes.foods.analysis import Analysis, analyse
from recipes.foods.catalogue.diet_names import diet_names, things_given_up
from recipes.foods.catalogue.files import DATA
from recipes.foods.catalogue.food import AISLES, Food, Use
from recipes.foods.catalogue.index import Catalogue, Teachings, load_catalogue
from recipes.foods.catalogue.spelling import meant_word, near_spellings, nearest_spelling
from recipes.foods.catalogue.tokens import clean, phrase_key, word_key
from recipes.foods.catalogue.traits import free_of_label, trait_label
from recipes.foods.catalogue.vocabulary import ORIGIN, load_wording
from recipes.foods.dish_words import dish_kind, dish_name, is_paired, kinds_named
from recipes.foods.lines.distinctions import distinctions_of, may_be_set_apart
from recipes.foods.lines.line import Line, read_line
from recipes.foods.lines.scaling import scale_line
from recipes.foods.lines.sections import (
    LONGEST_SECTION,
    Listed,
    find_headings,
    in_sections,
    with_headings,
)
from recipes.foods.lines.unlisted import UNLISTED, is_unlisted
from recipes.foods.planning import PROTEIN, ROLES, STARCH, VEGETABLE, PlanningFacts
from recipes.foods.prose.cooks_notes import Clause, clauses_of
from recipes.foods.prose.mentions import Mention, find_mentions, foods_named, normalise_names
from recipes.foods.prose.prose_words import is_everyday
from recipes.foods.prose.title import promised_by
from recipes.foods.roles import place_on_plate
from recipes.foods.safety.avoids import avoided, plain_names, read_avoid
from recipes.foods.safety.doubts import Doubts, brands_in_doubt, open_doubts
from recipes.foods.safety.gate import (
    Eater,
    Reason,
    Verdict,
    check,
    check_plate,
    food_suits,
    keeps_foods_apart,
)
from recipes.foods.safety.profile import Profile
from recipes.foods.safety.teachings import also_counted, read_once
from recipes.foods.steps.rewriting import NamedFood, Scaler, Words
from recipes.foods.suitability.children import is_taste_for_heat
from recipes.foods.suitability.cost import cost_of
from recipes.foods.suitability.facts import suitability_of
from recipes.foods.swaps.describing import swap_in_words, swaps_in_brief
from recipes.foods.swaps.proposing import may_be_mended, propose_swaps
from recipes.foods.swaps.rewriting import RecipeText, Swap, rewrite, swapped_lines

__all__ = [
    "AISLES",
    "CONTAINERS",
    "DATA",
    "LONGEST_SECTION",
    "MASSES",
    "ORIGIN",
    "PROTEIN",
    "ROLES",
    "STANDARD",
    "STARCH",
    "UNLISTED",
    "VEGETABLE",
    "VOLUMES",
    "Analysis",
    "Catalogue",
    "Clause",
    "Doubts",
    "Eater",
    "Food",
    "Line",
    "Listed",
    "Mention",
    "NamedFood",
    "PlanningFacts",
    "Profile",
    "Reason",
    "RecipeText",
    "Scaler",
    "Swap",
    "Teachings",
    "Use",
    "Verdict",
    "Words",
    "also_counted",
    "analyse",
    "avoided",
    "best_unit",
    "brands_in_doubt",
    "check",
    "check_plate",
    "clauses_of",
    "clean",
    "convert",
    "cost_of",
    "diet_names",
    "dish_kind",
    "dish_name",
    "distinctions_of",
    "find_headings",
    "find_mentions",
    "food_suits",
    "foods_named",
    "format_amount",
    "free_of_label",
    "grams_of",
    "in_sections",
    "inflect",
    "is_everyday",
    "is_paired",
    "is_poured",
    "is_taste_for_heat",
    "is_unlisted",
    "keeps_foods_apart",
    "kinds_named",
    "load_catalogue",
    "load_wording",
    "may_be_mended",
    "may_be_set_apart",
    "meant_word",
    "near_spellings",
    "nearest_spelling",
    "normalise_names",
    "open_doubts",
    "phrase_key",
    "place_on_plate",
    "plain_names",
    "promised_by",
    "propose_swaps",
    "read_avoid",
    "read_line",
    "read_once",
    "rewrite",
    "scale_line",
    "size_of",
    "suitability_of",
    "swap_in_words",
    "swapped_lines",
    "swaps_in_brief",
    "things_given_up",
    "trait_label",
    "with_headings",
    "word_key",
]
