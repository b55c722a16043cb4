"""The line that stands for something an import could not place. Only editing the recipe settles it."""

import re

from recipes.foods.catalogue.food import Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean
from recipes.foods.prose.mentions import find_mentions
from recipes.foods.safety.labels import label_use

UNLISTED = "Unlisted ingredient"
_OPENING = re.compile(rf"{UNLISTED}s?\b", re.I)


def is_unlisted(line: str) -> bool:
    return bool(_OPENING.match(line.lstrip()))


def uses_named(line: str, catalogue: Catalogue) -> tuple[Use, ...]:
    """What follows the opening words is the source's own text, which may be a sentence."""
    mentions = find_mentions(clean(line), catalogue)
    uses = (label_use(catalogue.foods[each.food], catalogue, lifts=each.lifts) for each in mentions)
    return tuple(dict.fromkeys(uses))
