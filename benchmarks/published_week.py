"""Load published recipes through the API of a real `mealplanner up`, and plan a week with no model.

    python -m benchmarks.published_week DATA_FILE

DATA_FILE has one JSON recipe a line: title, ingredients, and where known host, canonical_url,
category, cuisine, yields, prep_time, cook_time and total_time.
"""

import argparse
import json
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from recipes.importing.found import Found
from recipes.importing.meal_types import infer_meal_types
from tests.launcher.installation import Installation

WEEKS = {
    "No restrictions": {},
    "Vegetarian": {"diets": ["vegetarian"]},
    "No peanuts, tree nuts or milk": {"allergens": ["peanuts", "tree_nuts", "milk"]},
}


def as_recipe(row: dict[str, Any]) -> dict[str, Any]:
    found = Found(row["title"], tuple(row["ingredients"]), categories=(row.get("category") or "",))
    servings = re.match(r"\d+(\.\d+)?", str(row.get("yields") or ""))
    times = {f"{name}_minutes": row.get(name) for name in ("prep_time", "cook_time", "total_time")}
    # Some publishers give a bare path as their page's address, which the API refuses.
    address = row.get("canonical_url") or ""
    return {
        "title": row["title"],
        "ingredients": row["ingredients"],
        "servings": float(servings[0]) if servings else 4,
        "meal_types": infer_meal_types(found),
        "cuisine": row.get("cuisine"),
        "source_url": address if address.startswith("http") else row.get("host"),
    } | {name: minutes for name, minutes in times.items() if isinstance(minutes, int)}


def post(site: Installation, token: str, path: str, body: dict[str, Any]) -> tuple[int, Any, float]:
    started = time.perf_counter()
    status, text = site.request(path, token=token, body=body)
    return status, json.loads(text), time.perf_counter() - started


def load(site: Installation, token: str, rows: list[dict[str, Any]]) -> set[int]:
    answers = [post(site, token, "/api/recipes", as_recipe(row)) for row in rows]
    recipes = [body for status, body, _ in answers if status == 201]
    seconds = [taken for _, _, taken in answers]
    print(f"Loaded {len(recipes)} of {len(rows)} recipes in {sum(seconds):.1f} s.")
    print(
        f"  A request: median {median(seconds):.3f} s, 95th percentile {quantiles(seconds, n=20)[-1]:.3f} s."
    )
    refusals = Counter((status, body["error"]["message"]) for status, body, _ in answers if status != 201)
    for (status, message), count in refusals.most_common():
        print(f"  Refused {count} with {status}: {message}")
    plannable = [r for r in recipes if {"breakfast", "lunch", "dinner"} & set(r["meal_types"])]
    recognised = sum(not recipe["unrecognized"] for recipe in plannable)
    print(
        f"  {len(plannable)} are a breakfast, lunch or dinner; {recognised} of those are wholly recognised."
    )
    return {recipe["id"] for recipe in recipes}


def plan(site: Installation, token: str, name: str, loaded: set[int]) -> int:
    """Returns how many of the week's meals are loaded recipes."""
    asked = {"meals_per_day": 3, "constraints": WEEKS[name]}
    status, week, seconds = post(site, token, "/api/meal-plans", asked)
    if status != 201 or week["job"]["status"] != "done":
        raise SystemExit(f"The plan did not finish: {status} {week.get('job', week)}\n{site.output}")
    filled = [slot["recipe_id"] for slot in week["plan"]["slots"] if slot["recipe_id"]]
    published = sum(recipe_id in loaded for recipe_id in filled)
    print(
        f"{name}: {len(filled)} of {len(week['plan']['slots'])} meals filled, {published} with published "
        f"recipes, in {seconds:.2f} s with {week['job']['usage']['calls']} model calls."
    )
    return published


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data_file", type=Path)
    lines = parser.parse_args().data_file.read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line) for line in lines if line.strip()]
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        started = time.perf_counter()
        site.start()
        print(f"A new home was ready in {time.perf_counter() - started:.1f} s.")
        token = site.add_user("cook")
        loaded = load(site, token, rows)
        used = [plan(site, token, name, loaded) for name in WEEKS]
    if not used[0]:
        raise SystemExit("The unrestricted week used none of the published recipes.")


if __name__ == "__main__":
    main()
