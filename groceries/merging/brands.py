"""What a shopper must look for on the label, because recipes were passed on the household's brand."""

from collections.abc import Iterable

from recipes.foods import Catalogue, Line, Use, free_of_label, read_once


def promised_for(food: str, texts: Iterable[str], catalogue: Catalogue) -> list[str]:
    """The traits that an item must be free of, given the lines that ask for it. `food` may be ""."""
    answers = catalogue.teachings.free_of
    if not answers:
        return []
    traits = set(answers.get(food, ()))
    for line in (read_once(text, catalogue) for text in texts):
        for use in line.uses:
            if _is_bought_as(food, use, line, catalogue):
                traits |= use.may_contain.intersection(answers.get(use.product, ()))
    return sorted(traits)


def with_promise(name: str, traits: Iterable[str]) -> str:
    """As in "bread (egg-free)"."""
    labels = ", ".join(map(free_of_label, traits))
    return f"{name} ({labels})" if labels else name


def _is_bought_as(food: str, use: Use, line: Line, catalogue: Catalogue) -> bool:
    """Not the butter of "bread and butter", which has an item of its own.

    A food with no item, such as the second choice in "pitta or bread", goes with each of the line's.
    """
    if not food or food in catalogue.kinds(use.food):
        return True
    return all(portion.food != use.food for portion in line.portions)
