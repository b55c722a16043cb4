"""What a dish is served as, and what each of its foods looks like."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from recipes.foods import Catalogue

GOLDEN = "#e9bd6e"


@dataclass(frozen=True)
class Helping:
    """One food in a dish. With no shape, it only colours the sauce."""

    grams: float
    shape: str = ""
    colour: str = ""
    stain: float = 0.3


@cache
def load_looks() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def form_of(title: str) -> str:
    """ "Tofu curry with flatbread" is a bowl. Empty where no word gives it away."""
    dish = title.lower().partition(" with ")[0]
    forms = load_looks()["forms"].items()
    return next((form for form, words in forms if re.search(rf"\b({words})\b", dish)), "")


def shows_eggs(title: str) -> bool:
    """Most eggs go into a batter or a coating, out of sight."""
    return bool(re.search(rf"\b({load_looks()['whole_eggs']})\b", title.lower()))


def helpings_of(grams: Mapping[str, float | None], catalogue: Catalogue) -> list[Helping]:
    """The foods that show, heaviest first."""
    looks, found = load_looks(), []
    for name in sorted(grams.keys() & catalogue.foods.keys()):
        aisle = catalogue.foods[name].aisle
        own = (looks["foods"][kind] for kind in catalogue.kinds(name) if kind in looks["foods"])
        look = next(own, looks["aisles"].get(aisle))
        # A dried herb or a ground spice is a kind of the fresh one, but leaves no pieces.
        if look and not (aisle == "spices" and "shape" in look):
            found.append(Helping(grams[name] or 1, **look))
    return sorted(found, key=lambda helping: -helping.grams)


def sauce_of(helpings: Iterable[Helping]) -> str:
    """The strongest colour leads, since an even mix of everything is always brown."""
    stains = [(helping.colour, (helping.grams * helping.stain) ** 2) for helping in helpings]
    return mix([(GOLDEN, 1), *stains])


def crust_of(liquids: Iterable[Helping]) -> str:
    """What is baked turns golden, unless it is as dark as chocolate."""
    sauce = sauce_of(liquids)
    is_dark = sum(bytes.fromhex(sauce[1:])) < 250
    return sauce if is_dark else mix([(GOLDEN, 2), (sauce, 1)])


def mix(parts: list[tuple[str, float]]) -> str:
    whole = sum(weight for _, weight in parts)
    channels = (sum(int(colour[at : at + 2], 16) * weight for colour, weight in parts) for at in (1, 3, 5))
    return "#" + "".join(f"{round(channel / whole):02x}" for channel in channels)
