"""What a method has done by a given point. Nothing is the recipe's own work before the work is done."""

from collections.abc import Sequence

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import word_key
from recipes.foods.prose.mentions import Mention
from recipes.foods.prose.prose_words import prose_table, prose_tokens, prose_words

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
            self._note_words(number, step)
            for mention in (mention for mention in mentions[number] if not mention.rule):
                food, at = catalogue.foods[mention.food], (number, mention.start)
                foods.update([] if mention.key in prose_words()["in_any_pot"] else [food.name])
                if len(foods) > 1:
                    self._note(SEVERAL, at)
                if word_key(food.aisle) in prose_words()["wet_aisles"] and not mention.key.endswith("oil"):
                    self._note(WET, at)

    def has(self, *signs: str, by: Point) -> bool:
        return all(self._first.get(sign, by) < by for sign in signs)

    def _note_words(self, number: int, step: str) -> None:
        before = ""
        for token in prose_tokens(step):
            # "The rolls" and "the mix" are things, and no sign of work.
            is_a_noun = before in prose_words()["determiners"] or step[token.start : token.end].endswith(
                "lls"
            )
            work = () if is_a_noun else prose_table("work").get(token.key, ())
            for sign in (*work, *prose_table("taken_up").get(token.key, ())):
                self._note(sign, (number, token.start))
            before = token.key

    def _note(self, sign: str, at: Point) -> None:
        self._first[sign] = min(self._first.get(sign, at), at)
