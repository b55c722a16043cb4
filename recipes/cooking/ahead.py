"""What a recipe needs done the day before."""

import re
from collections.abc import Collection

from mealplanner.sentences import listed
from recipes.cooking.timers import timers_in
from recipes.foods import Catalogue
from recipes.models import Recipe

LONG_WAIT_SECONDS = 4 * 3600
_WAITS = re.compile(
    r"\b(soak|marinat|chill|refrigerat|fridge|freez|prove|ferment|rest|leave|stand|set)", re.I
)
_THAWS = re.compile(r"\b(thaw|defrost)", re.IGNORECASE)


def day_before(recipe: Recipe, catalogue: Catalogue, *, known_frozen: Collection[str] = ()) -> list[str]:
    """The recipe's own sentences about long waits, then what may need soaking or thawing.

    `known_frozen` are foods about which the caller has surer advice.
    """
    sentences = [part for step in recipe.instructions for part in re.split(r"(?<=[.!?]) +", step)]
    jobs = [sentence for sentence in sentences if _is_long_wait(sentence)]
    foods = [catalogue.foods[name] for name in recipe.needs]
    if not any("soak" in job.lower() for job in jobs):
        pulses = [
            f
            for f in foods
            if f.name.startswith("dried") and {"beans", "chickpeas"} & {*catalogue.kinds(f.name)}
        ]
        jobs += [f"Soak the {food.name} overnight." for food in pulses]
    thawed = [line["item"] for line in recipe.ingredients if _THAWS.search(line["text"])]
    jobs += [f"Thaw the {item} in the fridge." for item in thawed]
    raw = [food.name for food in foods if food.aisle in ("meat", "fish") and food.keeps_days <= 4]
    raw = [name for name in raw if name not in known_frozen]
    if raw and not thawed:
        jobs.append(f"Take the {listed(raw)} out of the freezer, if that is where it is.")
    return jobs


def _is_long_wait(sentence: str) -> bool:
    is_long = "overnight" in sentence.lower() or any(
        t.seconds >= LONG_WAIT_SECONDS for t in timers_in(sentence)
    )
    return is_long and bool(_WAITS.search(sentence))
