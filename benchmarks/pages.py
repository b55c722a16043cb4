"""How many saved pages give their expected recipe, with and without the site-specific scrapers.

    python -m benchmarks.pages DATA_DIR

DATA_DIR (or its folder `pages`) holds gzipped pages and expected.jsonl, with a line for each:
{file, url, title, yields, total_time, ingredients, steps}. No network, model or database is used.
"""

import argparse
import gzip
import json
import re
import statistics
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from mealplanner.errors import Refusal
from recipes.foods import is_unlisted
from recipes.importing.found import Found
from recipes.importing.schema_org import read_recipe
from recipes.importing.unplaced_text import accounted_for
from recipes.importing.web.page import read_page

TARGET = 0.98


def compared(found: Found, expected: dict[str, Any]) -> dict[str, tuple[object, object]]:
    """What was read and what was expected, for each field that has an expected value."""
    lines = [" ".join(line.split()) for line in expected["ingredients"]]
    # The expected lists leave out headings such as "For the sauce:".
    read = [line for line in found.ingredients if line in lines or not line.endswith(":")]
    pairs: dict[str, tuple[object, object]] = {
        "ingredients": (_unspaced(read), _unspaced(lines)),
        "title": (found.title, " ".join(expected["title"].split())),
    }
    if expected.get("steps"):
        pairs["steps"] = (has_its_steps(found, expected), True)
    if count := re.search(r"\d+", expected.get("yields") or ""):
        pairs["yield"] = (found.servings, int(count[0]))
    if expected.get("total_time"):
        summed = (found.prep_minutes or 0) + (found.cook_minutes or 0)
        pairs["total time"] = (found.total_minutes or summed, expected["total_time"])
    return pairs


def _unspaced(lines: list[str]) -> list[str]:
    """One expected list has "1 cupwhole milk"."""
    return [re.sub(r"(?<=[a-z]) (?=[a-z])", "", line) for line in lines]


def lost_lines(found: Found, expected: dict[str, Any]) -> int:
    """Expected lines that were not read with all their letters and digits."""

    def bare(lines: Iterable[str]) -> Counter[str]:
        return Counter(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", line).lower()) for line in lines)

    return (bare(expected["ingredients"]) - bare(found.ingredients)).total()


def has_its_steps(found: Found, expected: dict[str, Any]) -> bool:
    """The expected count may take in the names of sections and steps, which are no steps here."""
    texts = [step.instruction for step in found.steps]
    sections = {step.section for step in found.steps} - {""}
    names = sum(bool(re.match(r"[^.:]{1,60}: ", text)) for text in texts)
    has_words = all(re.search(r"[^\W\d]", text) for text in texts)
    return has_words and len(texts) <= expected["steps"] <= len(texts) + len(sections) + names


def damaged(html: str) -> str:
    """The page with the second half of its data's list cut off, and its data's steps joined into one."""

    def spoil(node: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(lines := node.get("recipeIngredient"), list):
            return node
        method = " ".join(step.instruction for step in read_recipe(node | {"name": "Recipe"}).steps)
        return node | {"recipeIngredient": lines[: (len(lines) + 1) // 2], "recipeInstructions": method}

    def rewritten(script: re.Match[str]) -> str:
        with suppress(ValueError):
            return script[1] + json.dumps(json.loads(script[2], object_hook=spoil)).replace("</", "<\\/")
        return script[0]

    return re.sub(r"(<script[^>]*ld\+json[^>]*>)(.*?)(?=</script>)", rewritten, html, flags=re.S)


def measure(folder: Path, label: str, *, site_scrapers: bool, damage: bool = False, misses: bool) -> float:
    right: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    pages: Counter[str] = Counter()
    seconds = []
    for row in (folder / "expected.jsonl").read_text("utf-8").splitlines():
        expected = json.loads(row)
        html = gzip.decompress((folder / expected["file"]).read_bytes()).decode(errors="replace")
        html = damaged(html) if damage else html
        started = time.process_time()
        try:
            found = read_page(html, expected["url"], site_scrapers=site_scrapers)
        except Refusal as refusal:
            found = Found(refusal.message)
        seconds.append(time.process_time() - started)
        kept = accounted_for(found)
        is_doubted = any(map(is_unlisted, kept.ingredients))
        is_silent = bool(found.ingredients and lost_lines(kept, expected) and not is_doubted)
        outcomes = {
            "are refused": not found.ingredients,
            "lose a line, or a part of one, with no warning": is_silent,
            "gain an unlisted line": is_doubted,
            "keep notes": bool(kept.notes),
        }
        pages.update({name: int(happened) for name, happened in outcomes.items()})
        if misses and is_silent:
            print(f"  {expected['file']}: lost {lost_lines(kept, expected)} lines with no warning")
        for name, (read, wanted) in compared(found, expected).items():
            asked[name] += 1
            right[name] += read == wanted
            if misses and read != wanted:
                print(f"  {expected['file']}: {name}\n    read     {read}\n    expected {wanted}")
    scores = ", ".join(f"{name} {right[name]}/{count}" for name, count in asked.items())
    print(f"{label}: {scores}; median {statistics.median(seconds) * 1000:.0f} ms of CPU a page")
    print("  Pages that " + "; ".join(f"{name}: {count}" for name, count in pages.items()))
    return right["ingredients"] / asked["ingredients"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each difference")
    options = parser.parse_args()
    folder = options.data / "pages" if (options.data / "pages").is_dir() else options.data
    share = measure(folder, "With site scrapers", site_scrapers=True, misses=options.misses)
    measure(folder, "Without site scrapers", site_scrapers=False, misses=options.misses)
    measure(folder, "Without, and with damaged data", site_scrapers=False, damage=True, misses=options.misses)
    sys.exit(0 if share >= TARGET else f"Below the target of {TARGET:.0%} of ingredient lists.")


if __name__ == "__main__":
    main()
