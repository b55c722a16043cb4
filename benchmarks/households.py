"""Live some weeks as each of several households, through the API of a real `mealplanner up` with no model.

    python -m benchmarks.households DATA_FILE [--households FILE] [--weeks 8] [--seed 1] [--show]

DATA_FILE is as for `published_week`. FILE is like `households.toml`, beside this module.
"""

import argparse
import datetime as dt
import json
import random
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.published_week import as_recipe
from recipes.foods import load_catalogue, read_line
from tests.launcher.installation import Installation

Json = dict[str, Any]
Call = Callable[[str, str, Json | None], Json | None]  # Method, path and body. None if it is refused.

HOUSEHOLDS = Path(__file__).with_suffix(".toml")
# What counts as a starch or a vegetable is decided here, and not by the product's own roles.
HELPING_GRAMS = 40
FILLING_AISLES = ("produce", "grains", "bakery", "tins", "frozen")
SEASONINGS = {"onion", "garlic", "ginger", "lemon", "lime", "stock", "coconut milk", "fish", "shellfish"}


@dataclass
class Life:
    habits: Json
    members: list[Json]
    own: set[int]
    weeks: list[Json]
    fitting: list[Json]  # The dinners that suit everyone as they are.

    def meals(self, *meal_types: str) -> Iterator[tuple[Json, list[tuple[Json, Json]]]]:
        """Each slot, with its dishes and their recipes."""
        for week in self.weeks:
            yield from _meals_of(week, meal_types)


def live(call: Call, habits: Json, rows: list[Json], *, weeks: int, seed: int) -> Life:
    def must(method: str, path: str, body: Json | None = None) -> Json:
        answer = call(method, f"/api/{path}", body)
        if answer is None:
            raise SystemExit(f"{method} {path} was refused: {body}")
        return answer

    household = must("PATCH", "household", habits["household"])
    drawn = random.Random(seed).sample(rows, min(len(rows), habits.get("imports", 0)))
    added = [call("POST", "/api/recipes", as_recipe(row)) for row in drawn]
    for routine in habits.get("routines", ()):
        must("POST", "routines", routine)
    today = dt.date.fromisoformat(household["today"])
    lived = []
    for number in range(1, weeks + 1):
        monday = today + dt.timedelta(days=7 * number - today.weekday())
        plan = must("POST", "meal-plans", habits.get("plan", {}) | {"start_date": str(monday)})["plan"]
        lived.append(must("POST", f"meal-plans/{plan['id']}/accept", {}))
    found = must("GET", "recipes?fits=true&meal_type=dinner&page_size=200")["results"]
    fitting = [recipe for recipe in found if recipe["role"] in ("meal", "main")]
    return Life(habits, household["members"], {each["id"] for each in added if each}, lived, fitting)


def figures(life: Life) -> Iterator[str]:
    dinners = list(life.meals("dinner"))
    fed = [slot for slot, dishes in dinners if _everyone_has_a_main(slot, dishes)]
    yield f"dinners filled for everyone: {len(fed)} of {len(dinners)}"
    yield f"different dinners: {len({slot['recipe_id'] for slot in fed})}"
    yield f"bare protein: {sum(len(dishes) == 1 and _is_bare(dishes[0][1]) for _, dishes in dinners)}"
    yield f"with swaps: {sum(any(dish['swaps'] for dish, _ in dishes) for _, dishes in dinners)}"
    if life.own:
        own = [slot["recipe_id"] for slot in fed if slot["recipe_id"] in life.own]
        yield f"their own: {len(own)} ({len(own) / len(dinners):.0%}), of {len(set(own))} recipes"
    for routine in life.habits.get("routines", ()):
        yield _routine_kept(life, routine)
    for member in life.members:
        if member["calories"]:
            yield _days_on_target(life, member)
    if life.habits.get("plan", {}).get("cook_days"):
        yield f"days with a lunch or dinner to cook, by week: {[_cooking_days(week) for week in life.weeks]}"
    elif len(life.fitting) >= 7:
        chance = random.Random(0)
        by_chance = mean(_foods(chance.sample(life.fitting, 7)) for _ in range(300))
        ours = [_foods([r for _, dishes in _meals_of(w, ("dinner",)) for _, r in dishes]) for w in life.weeks]
        yield (
            f"foods for a week's dinners with their sides, against 7 random mains: {ours[0] / by_chance:.2f} "
            f"in the first week, {mean(ours) / by_chance:.2f} over all ({mean(ours):.0f}/{by_chance:.0f})"
        )


def menus(life: Life) -> Iterator[str]:
    for slot, dishes in life.meals():
        words = " + ".join(_in_words(dish, recipe, life) for dish, recipe in dishes)
        yield f"{slot['date']} {slot['day'][:3]} {slot['meal_type'][:6]:6} {words} {slot['problem'] or ''}"


def _in_words(dish: Json, recipe: Json, life: Life) -> str:
    notes = ["own"] * (recipe["id"] in life.own) + ["again"] * bool(dish["leftovers_of"])
    notes += [swap["use"] or f"no {swap['line']}" for swap in dish["swaps"]]
    return f"{recipe['title']} ({'; '.join([format(dish['servings'], 'g'), *notes])})"


def _meals_of(week: Json, meal_types: tuple[str, ...]) -> Iterator[tuple[Json, list[tuple[Json, Json]]]]:
    recipes = {recipe["id"]: recipe for recipe in week["recipes"]}
    for slot in week["plan"]["slots"]:
        if slot["enabled"] and slot["meal_type"] in (meal_types or (slot["meal_type"],)):
            yield slot, [(dish, recipes[dish["recipe_id"]]) for dish in slot["dishes"]]


def _everyone_has_a_main(slot: Json, dishes: list[tuple[Json, Json]]) -> bool:
    return {id for dish, _ in dishes if dish["role"] == "main" for id in dish["eaters"]} == set(
        slot["eaters"]
    )


def _is_bare(recipe: Json) -> bool:
    catalogue, grams = load_catalogue(), 0.0
    for line in recipe["ingredients"]:
        for portion in read_line(line["text"], catalogue).portions:
            is_filling = catalogue.foods[portion.food].aisle in FILLING_AISLES
            if is_filling and SEASONINGS.isdisjoint(catalogue.kinds(portion.food)):
                grams += portion.grams or 0
    return grams / recipe["servings"] < HELPING_GRAMS


def _routine_kept(life: Life, routine: Json) -> str:
    """By the title alone, which is strict for a theme such as "fish"."""
    meals = [dishes for slot, dishes in life.meals(routine["meal_type"]) if slot["day"] in routine["days"]]
    word = routine.get("theme", "").removesuffix("s")
    kept = sum(any(word in recipe["title"].lower() for _, recipe in dishes) for dishes in meals)
    return f"{routine.get('theme')}: kept {kept} of {len(meals)}"


def _days_on_target(life: Life, member: Json) -> str:
    days: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for slot, dishes in life.meals():
        for dish, recipe in dishes:
            portion = slot["portions"][str(member["id"])] if member["id"] in dish["eaters"] else 0
            days[slot["date"]][0] += portion * recipe["nutrition"]["calories"]
            days[slot["date"]][1] += portion * (recipe["nutrition"]["protein_g"] or 0)
    calories, protein = member["calories"], member["protein_g"] or 0
    met = sum(0.9 <= kcal / calories <= 1.05 and grams >= 0.95 * protein for kcal, grams in days.values())
    usual = [mean(figures) for figures in zip(*days.values(), strict=True)]
    return f"days on target: {met} of {len(days)}, with a mean of {usual[0]:.0f} kcal and {usual[1]:.0f} g"


def _cooking_days(week: Json) -> int:
    meals = _meals_of(week, ("lunch", "dinner"))
    return len({slot["date"] for slot, dishes in meals if any(_is_cooked(slot, *d) for d in dishes)})


def _is_cooked(slot: Json, dish: Json, recipe: Json) -> bool:
    is_frozen = dish["role"] == "main" and slot["source"] == "freezer"
    return not (dish["leftovers_of"] or is_frozen or "no-cook" in recipe["tags"])


def _foods(recipes: list[Json]) -> int:
    return len({food for recipe in recipes for line in recipe["ingredients"] for food in line["foods"]})


def _caller(site: Installation, token: str) -> Call:
    def call(method: str, path: str, body: Json | None) -> Json | None:
        status, text = site.request(path, token=token, body=body, method=method)
        return json.loads(text) if status in (200, 201) else None

    return call


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data_file", type=Path)
    parser.add_argument("--households", type=Path, default=HOUSEHOLDS, metavar="FILE")
    parser.add_argument("--weeks", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1, help="for drawing the recipes to import")
    parser.add_argument("--show", action="store_true", help="print every meal")
    arguments = parser.parse_args()
    lines = arguments.data_file.read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line) for line in lines if line.strip()]
    households = tomllib.loads(arguments.households.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        site.start()
        for name, habits in households.items():
            call = _caller(site, site.add_user(name))
            life = live(call, habits, rows, weeks=arguments.weeks, seed=arguments.seed)
            print(name, *figures(life), *(menus(life) if arguments.show else ()), sep="\n  ")


if __name__ == "__main__":
    main()
