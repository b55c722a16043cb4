"""How many saved pages give their expected recipe, with and without the site-specific scrapers.

    python -m benchmarks.pages DATA_DIR

DATA_DIR (or its folder `pages`) holds gzipped pages and expected.jsonl, with a line for each:
{file, url, title, yields, total_time, ingredients}. No network, model or database is used.
"""

import argparse
import gzip
import json
import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from mealplanner.errors import Refusal
from recipes.foods import is_unlisted
from recipes.importing.found import Found
from recipes.importing.unplaced_text import accounted_for
from recipes.importing.web.page import read_page

TARGET = 0.98


def compared(found: Found, expected: dict[str, Any]) -> dict[str, tuple[object, object]]:
    """What was read and what was expected, for each field that has an expected value."""
    lines = [" ".join(line.split()) for line in expected["ingredients"]]
    # The expected lists leave out headings such as "For the sauce:".
    read = [line for line in found.ingredients if line in lines or not line.endswith(":")]
    pairs: dict[str, tuple[object, object]] = {
        "ingredients": (read, lines),
        "title": (found.title, " ".join(expected["title"].split())),
    }
    if count := re.search(r"\d+", expected.get("yields") or ""):
        pairs["yield"] = (found.servings, int(count[0]))
    if expected.get("total_time"):
        summed = (found.prep_minutes or 0) + (found.cook_minutes or 0)
        pairs["total time"] = (found.total_minutes or summed, expected["total_time"])
    return pairs


def measure(folder: Path, *, site_scrapers: bool, misses: bool) -> float:
    right: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    gained: Counter[str] = Counter()
    seconds = []
    for row in (folder / "expected.jsonl").read_text("utf-8").splitlines():
        expected = json.loads(row)
        html = gzip.decompress((folder / expected["file"]).read_bytes()).decode(errors="replace")
        started = time.process_time()
        try:
            found = read_page(html, expected["url"], site_scrapers=site_scrapers)
        except Refusal as refusal:
            found = Found(refusal.message)
        seconds.append(time.process_time() - started)
        kept = accounted_for(found)
        gained["an unlisted line"] += any(map(is_unlisted, kept.ingredients))
        gained["notes"] += bool(kept.notes)
        for name, (read, wanted) in compared(found, expected).items():
            asked[name] += 1
            right[name] += read == wanted
            if misses and read != wanted:
                print(f"  {expected['file']}: {name}\n    read     {read}\n    expected {wanted}")
    scores = ", ".join(f"{name} {right[name]}/{count}" for name, count in asked.items())
    mode = "With" if site_scrapers else "Without"
    print(f"{mode} site scrapers: {scores}; median {statistics.median(seconds) * 1000:.0f} ms of CPU a page")
    print("  Pages that gain " + ", ".join(f"{name}: {count}" for name, count in gained.items()))
    return right["ingredients"] / asked["ingredients"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each difference")
    options = parser.parse_args()
    folder = options.data / "pages" if (options.data / "pages").is_dir() else options.data
    share = measure(folder, site_scrapers=True, misses=options.misses)
    measure(folder, site_scrapers=False, misses=options.misses)
    sys.exit(0 if share >= TARGET else f"Below the target of {TARGET:.0%} of ingredient lists.")


if __name__ == "__main__":
    main()
