"""Measure the line reader, the gate and nutrition against published recipes.

Usage: python benchmarks/foods.py DATA_DIR [--part tuning]

DATA_DIR holds recipes.jsonl (recipe-scrapers' test data) and labelled-lines.csv (ingredient-parser's).
It may hold pages/HOST.html.gz too: saved recipe pages, whose methods are read.
A third of each is held out, by a hash of the recipe's host or the line's text. Only totals are printed.
"""

import argparse
import csv
import gzip
import hashlib
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from mealplanner.vocabulary import ALLERGENS
from recipes.foods import Catalogue, Eater, analyse, check, in_sections, load_catalogue, read_line
from recipes.importing.found import Found, Unreadable
from recipes.importing.unplaced_text import accounted_for
from recipes.importing.web.page import read_page

TABLES = Path(__file__).resolve().parent.parent / "tests" / "recipes" / "foods"

# Written apart from the reader's own tables, so that a mistake there cannot agree with itself.
LABEL_UNITS = {
    "g": "g gram",
    "kg": "kg kilogram",
    "ml": "ml milliliter millilitre",
    "l": "l liter litre",
    "tsp": "tsp teaspoon",
    "tbsp": "tbsp tbs tablespoon",
    "cup": "cup c",
    "oz": "oz ounce",
    "lb": "lb pound",
    "fl_oz": "fl floz fluid",
}
LABEL_NUMBER = re.compile(r"(\d+(?:\.\d+)?)?(?:#(\d+)\$(\d+))?")

LOAD = """
import re, time
def resident(): return int(re.search(r"VmRSS:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
before, start = resident(), time.process_time()
from recipes.foods import load_catalogue
from recipes.foods import read_line
catalogue = load_catalogue()
read_line("1 cup milk", catalogue)
print(time.process_time() - start, resident() - before)
read_line("1 cup plus 2 tbsp milk", catalogue)
print(time.process_time() - start, resident() - before)
"""


def is_held_out(key: str) -> bool:
    return hashlib.sha256(key.encode()).digest()[0] % 3 == 0


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count}/{total})" if total else "no cases"


def labelled_amount(row: dict[str, str]) -> tuple[Fraction, str] | None:
    """The first labelled amount, when it is a number and the first labelled unit is a standard one."""
    quantities, units = row["quantity"].split(), row["unit"].lower().split()
    if not quantities or not units:
        return None
    unit = next((u for u, words in LABEL_UNITS.items() if units[0].rstrip("s.") in words.split()), None)
    number = LABEL_NUMBER.fullmatch(quantities[0].partition("-")[0])
    # The labels do not pair amounts with units, so "2 (6 oz) fillets" has no first amount with a unit.
    if not unit or not number or not number[0] or len(quantities) > len([u for u in units if u != "fl"]):
        return None
    if len(quantities) > 1 and {"can", "jar", "package", "tin", "bag", "box", "bottle"} & {*units}:
        return None
    return Fraction(number[1] or 0) + (Fraction(int(number[2]), int(number[3])) if number[2] else 0), unit


def amounts_right(rows: list[dict[str, str]], catalogue: Catalogue) -> str:
    cases = [(read_line(row["input"], catalogue), amount) for row in rows if (amount := labelled_amount(row))]
    return share(sum((line.quantity, line.unit) == amount for line, amount in cases), len(cases))


def first_number(text: Any) -> float | None:
    found = re.search(r"\d+(?:\.\d+)?", str(text or "").replace(",", ""))
    return float(found[0]) if found else None


def recipe_figures(recipes: list[dict[str, Any]], catalogue: Catalogue) -> dict[str, str]:
    analyses, errors = [], []
    for recipe in recipes:
        servings = first_number(recipe.get("yields"))
        # As when a recipe is saved, its headings become the names of sections, and are not lines.
        listed = [line.text for line in in_sections(recipe["ingredients"])]
        analysis = analyse(lines=listed, steps=[], servings=servings or 1, catalogue=catalogue)
        analyses.append(analysis)
        stated = first_number((recipe.get("nutrients") or {}).get("calories"))
        if stated and servings and analysis.nutrition.basis == "computed":
            errors.append(abs(analysis.nutrition.per_serving.calories - stated) / stated)
    lines = [line for analysis in analyses for line in analysis.lines]
    rows = [read_line(text, catalogue) for recipe in recipes for text in recipe["ingredients"]]
    doubtful = sum(not line.recognized or bool(line.may_contain) for line in lines)
    computed = sum(analysis.nutrition.basis == "computed" for analysis in analyses)
    return {
        "Published lines recognised (98%)": share(sum(line.recognized for line in lines), len(lines)),
        "... with headings read as lines": share(sum(row.recognized for row in rows), len(rows)),
        'Lines unknown or "may contain" (17% or less)': share(doubtful, len(lines)),
        "Recipes with every line recognised (75%)": share(
            sum(not a.unrecognized for a in analyses), len(analyses)
        ),
        "Recipes with nutrition fully computed (60%)": share(computed, len(analyses)),
        "Median calorie error (15% or less)": f"{statistics.median(errors):.1%} of {len(errors)}"
        if errors
        else "no cases",
    }


def imported(pages: list[Path]) -> Iterator[Found]:
    for path in pages:
        page = gzip.decompress(path.read_bytes()).decode(errors="replace")
        with suppress(Unreadable):
            yield accounted_for(read_page(page, f"https://{path.name.removesuffix('.html.gz')}/"))


def method_figures(pages: list[Path], catalogue: Catalogue) -> dict[str, str]:
    """A ceiling on false alarms: some titles and methods do name a food that the list omits."""
    recipes = list(imported(pages))
    stricter = doubted = 0
    for found in recipes:
        sectioned = in_sections(found.ingredients)
        lines = [line.text for line in sectioned]
        whole = analyse(
            lines=lines,
            steps=[step.instruction for step in found.steps],
            servings=1,
            catalogue=catalogue,
            title=found.title,
            headings=[*(line.section for line in sectioned), *(step.section for step in found.steps)],
            notes="\n".join(found.notes),
        )
        listed = analyse(lines=lines, steps=[], servings=1, catalogue=catalogue)
        stricter += whole.profile.traits != listed.profile.traits
        doubted += bool(whole.unknown_in_method or whole.title_doubts)
    return {
        "Pages whose method adds a label": share(stricter, len(recipes)),
        "Pages with a title or method doubt (10%)": share(doubted, len(recipes)),
    }


def title_figures(recipes: list[dict[str, Any]], catalogue: Catalogue) -> dict[str, str]:
    analyses = (
        analyse(lines=recipe["ingredients"], steps=[], servings=1, catalogue=catalogue, title=recipe["title"])
        for recipe in recipes
    )
    doubted = sum(bool(analysis.title_doubts) for analysis in analyses)
    return {"Recipes with a title or heading doubt": share(doubted, len(recipes))}


def hard_line_figures(table: Path, catalogue: Catalogue) -> dict[str, str]:
    with table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))

    def statuses(row: dict[str, str], column: str) -> set[str]:
        profile = analyse(lines=[row["line"]], steps=[], servings=1, catalogue=catalogue).profile
        rules = [frozenset({rule}) for rule in row[column].split()]
        eaters = [Eater("A", allergens=r) if r <= {*ALLERGENS} else Eater("A", diets=r) for r in rules]
        return {check(profile, [eater], catalogue).status for eater in eaters}

    risky = [row for row in rows if row["must_block"]]
    harmless = [row for row in rows if row["must_not_block"]]
    unknown = sum(not read_line(row["line"], catalogue).recognized for row in rows)
    return {
        "Hard lines wrongly safe (0)": share(
            sum("fits" in statuses(row, "must_block") for row in risky), len(risky)
        ),
        "Look-alikes wrongly blocked (5%)": share(
            sum("blocked" in statuses(row, "must_not_block") for row in harmless), len(harmless)
        ),
        "Hard lines unknown (10%)": share(unknown, len(rows)),
    }


def speed_figures(recipes: list[dict[str, Any]], catalogue: Catalogue) -> dict[str, str]:
    lines = [line for recipe in recipes for line in recipe["ingredients"]]
    start = time.process_time()
    for line in lines:
        read_line(line, catalogue)
    rate = len(lines) / (time.process_time() - start)
    eaters = [Eater("A", frozenset({"lupin"}), frozenset({"no_pork"}), ("okra",))]
    profiles = [
        analyse(lines=r["ingredients"], steps=[], servings=1, catalogue=catalogue).profile for r in recipes
    ]
    fitting = [profile for profile in profiles if check(profile, eaters, catalogue).fits] * 50
    start = time.process_time()
    for profile in fitting:
        check(profile, eaters, catalogue)
    gate = (time.process_time() - start) / max(len(fitting), 1)
    fresh = subprocess.run([sys.executable, "-c", LOAD], capture_output=True, text=True, check=True)
    load, memory, ready, ready_memory = map(float, fresh.stdout.split())
    return {
        "Lines a second (5,000)": f"{rate:,.0f}",
        "Gate, a recipe that fits": f"{gate * 1e6:.1f} µs",
        "Catalogue loaded (0.5 s, 30 MB)": f"{load:.2f} s, {memory:.0f} MB for {len(catalogue.foods)} foods",
        "... and Pint, for a first conversion": f"{ready:.2f} s, {ready_memory:.0f} MB",
    }


def show(title: str, figures: dict[str, str]) -> None:
    print(title, *(f"  {name:<46}{figure}" for name, figure in figures.items()), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out"), help="measure only this part")
    options = parser.parse_args()
    catalogue = load_catalogue()
    recipes = [json.loads(line) for line in (options.data / "recipes.jsonl").read_bytes().splitlines()]
    if options.part:
        recipes = [r for r in recipes if is_held_out(r["host"]) == (options.part == "held-out")]
    with (options.data / "labelled-lines.csv").open(encoding="utf-8", newline="") as file:
        labelled = list(csv.DictReader(file))
    for part in [options.part] if options.part else ["tuning", "held-out"]:
        held = part == "held-out"
        rows = [row for row in labelled if is_held_out(row["input"]) == held]
        figures = {"First amount and unit right (98%)": amounts_right(rows, catalogue)}
        published = [r for r in recipes if is_held_out(r["host"]) == held]
        figures |= recipe_figures(published, catalogue) | title_figures(published, catalogue)
        pages = options.data.glob("pages/*.html.gz")
        pages_of_part = [page for page in pages if is_held_out(page.name.removesuffix(".html.gz")) == held]
        show(part, figures | method_figures(pages_of_part, catalogue))
    for table in sorted(TABLES.glob("*.csv")):
        show(table.name, hard_line_figures(table, catalogue))
    show("speed, in processor time", speed_figures(recipes, catalogue))


if __name__ == "__main__":
    main()
