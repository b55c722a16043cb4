"""When two dishes feel like the same meal."""

import re
from dataclasses import dataclass
from functools import lru_cache

from plans.optimiser.problem import Dish

_STYLE_WORDS = {
    "curry": "curry dal dhal dahl korma masala tikka vindaloo jalfrezi balti madras rendang",
    "pasta": "pasta spaghetti penne linguine tagliatelle lasagne lasagna macaroni rigatoni fusilli orzo "
    "fettuccine carbonara ravioli tortellini orecchiette",
    "noodles": "noodle ramen udon soba pho laksa mein",
    "soup": "soup chowder broth bisque minestrone gazpacho",
    "stew": "stew casserole tagine goulash hotpot cassoulet",
    "salad": "salad slaw tabbouleh",
    "stir-fry": "stirfry",
    "rice": "risotto paella pilaf pilau biryani jambalaya kedgeree",
    "pie": "pie tart quiche",
    "pizza": "pizza calzone",
    "tortillas": "taco burrito fajita quesadilla enchilada wrap",
    "sandwich": "sandwich burger toastie panini",
    "traybake": "traybake",
    "omelette": "omelette omelet frittata",
    "oats": "porridge oatmeal oat muesli granola bircher",
    "pancakes": "pancake waffle crepe",
    "smoothie": "smoothie shake lassi",
    "cake": "cake muffin brownie cupcake",
}
_STYLE_OF = {word: style for style, words in _STYLE_WORDS.items() for word in words.split()}
_SMALL_WORDS = frozenset({"a", "and", "with", "in", "on", "of", "the", "easy", "quick", "best", "recipe"})

SAME_WORDS = 0.5
SAME_FOODS = 0.65


@dataclass(frozen=True, slots=True)
class Character:
    protein: str
    cuisine: str
    styles: frozenset[str]
    words: frozenset[str]
    foods: frozenset[str]


def character_of(dish: Dish) -> Character:
    words = _words(dish.title)
    named = words | _words(" ".join(dish.tags))
    return Character(
        protein=dish.protein,
        cuisine=dish.cuisine,
        styles=frozenset(_STYLE_OF[word] for word in named if word in _STYLE_OF),
        words=words,
        foods=frozenset(need.food for need in dish.needs if not need.staple),
    )


@lru_cache(maxsize=20_000)
def _words(text: str) -> frozenset[str]:
    joined = re.sub(r"stir[- ]fr(y|ied)", "stirfry", text.casefold())
    return frozenset(w.removesuffix("s") for w in re.findall(r"\w+", joined) if w not in _SMALL_WORDS)


def same_protein(one: Character, other: Character) -> bool:
    return bool(one.protein) and one.protein == other.protein


def similar(one: Character, other: Character) -> bool:
    """The same style of dish, or much the same title, or much the same foods."""
    return (
        not one.styles.isdisjoint(other.styles)
        or _overlap(one.words, other.words) >= SAME_WORDS
        or _overlap(one.foods, other.foods) >= SAME_FOODS
    )


def likeness(one: Character, other: Character) -> float:
    """How much of their work two mains for one meal can share, from 0 to about 2."""
    is_one_style = not one.styles.isdisjoint(other.styles)
    return (is_one_style + (bool(one.cuisine) and one.cuisine == other.cuisine)) / 2 + 2 * _overlap(
        one.foods, other.foods
    )


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0
