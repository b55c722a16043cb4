"""What a method has done by a given point. Nothing is the recipe's own work before the work is done."""

from collections.abc import Sequence
from functools import lru_cache

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import word_key
from recipes.foods.prose.mentions import Mention
from recipes.foods.prose.prose_words import STEPS_REMEMBERED, prose_table, prose_tokens, prose_words

# A step's number, and an offset in its text.
Point = tuple[int, int]

COMBINED, COOKED, FORMED, ROLLED = "combined", "cooked", "formed", "rolled"
# What it has taken up: several foods, something for a sauce, a flour, and what a flourless bake is made of.
SEVERAL, WET, FLOUR, RICH = "several", "wet", "flour", "rich"


class Progress:
    def __init__(
        self, steps: Sequence[str], mentions: Sequence[Sequence[Mention]], catalogue: Catalogue
    ) -> None:
        """`steps` are cleaned, and each has its `mentions`."""
        self._first: dict[str, Point] = {}
        foods: set[str] = set()
        for number, step in enumerate(steps):
            for sign, offset in _signs_in(step):
                self._note(sign, (number, offset))
            for mention in (mention for mention in mentions[number] if not mention.rule):
                food, at = catalogue.foods[mention.food], (number, mention.start)
                foods.update([] if mention.key in prose_words()["in_any_pot"] else [food.name])
                if len(foods) > 1:
                    self._note(SEVERAL, at)
                if word_key(food.aisle) in prose_words()["wet_aisles"] and not mention.key.endswith("oil"):
                    self._note(WET, at)

    def has(self, *signs: str, by: Point) -> bool:
        return all(self._first.get(sign, by) < by for sign in signs)

    def _note(self, sign: str, at: Point) -> None:
        self._first[sign] = min(self._first.get(sign, at), at)


@lru_cache(maxsize=STEPS_REMEMBERED)
def _signs_in(step: str) -> tuple[tuple[str, int], ...]:
    """What its words show, each with its offset."""
    determiners, work, taken_up = prose_words()["determiners"], prose_table("work"), prose_table("taken_up")
    signs: list[tuple[str, int]] = []
    before = ""
    for _, key, start, end in prose_tokens(step):
        # "The rolls" and "the mix" are things, and no sign of work.
        if key in work and before not in determiners and not step[start:end].endswith("lls"):
            signs += ((sign, start) for sign in work[key])
        if key in taken_up:
            signs += ((sign, start) for sign in taken_up[key])
        before = key
    return tuple(signs)
