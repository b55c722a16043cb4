"""Write recipes/foods/data/usda.csv: USDA SR28 figures for the ids that the catalogue uses.

Usage: python scripts/fill_usda.py SR28_FOLDER
"""

import argparse
import csv
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "recipes" / "foods" / "data"
NUTRIENTS = {
    "208": "calories",
    "203": "protein_g",
    "205": "carbs_g",
    "204": "fat_g",
    "291": "fiber_g",
    "269": "sugar_g",
    "307": "sodium_mg",
}
PER_CUP = {"cup": 1, "tbsp": 16, "tablespoon": 16, "tsp": 48, "teaspoon": 48, "fl oz": 8}
MEASURE = re.compile(rf"({'|'.join(PER_CUP)})s?\b(?!.*(whipped|in shell|with hulls|yield))")


def rows(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="cp1252", newline="") as file:
        yield from csv.reader(file, delimiter="^", quotechar="~")


def wanted_ids() -> set[str]:
    texts = (path.read_text(encoding="utf-8") for path in (DATA / "catalogue").glob("*.toml"))
    return {found for text in texts for found in re.findall(r'^usda\s*=\s*"(\d+)"', text, re.MULTILINE)}


def read_records(folder: Path, ids: set[str]) -> dict[str, dict[str, str]]:
    records = {
        row[0]: {"id": row[0], "description": row[2]}
        for row in rows(folder / "FOOD_DES.txt")
        if row[0] in ids
    }
    for row in rows(folder / "NUT_DATA.txt"):
        if row[0] in records and row[1] in NUTRIENTS:
            records[row[0]][NUTRIENTS[row[1]]] = f"{float(row[2]):g}"
    for row in rows(folder / "WEIGHT.txt"):
        if row[0] in records and (measure := MEASURE.match(row[3])) and float(row[2]):
            cup = float(row[4]) / float(row[2]) * PER_CUP[measure[1]]
            records[row[0]].setdefault("cup_g", f"{cup:.4g}")
    return records


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds FOOD_DES.txt, NUT_DATA.txt and WEIGHT.txt")
    folder = parser.parse_args().folder
    if not (folder / "FOOD_DES.txt").is_file():
        parser.error(f"{folder} has no FOOD_DES.txt, so it is not an SR28 folder")
    ids = wanted_ids()
    records = read_records(folder, ids)
    # Written aside and renamed, so that a running server never reads half a file.
    draft = DATA / f"usda.{os.getpid()}.tmp"
    with draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(
            file, ["id", "description", *NUTRIENTS.values(), "cup_g"], lineterminator="\n"
        )
        writer.writeheader()
        writer.writerows(records[key] for key in sorted(records))
    draft.replace(DATA / "usda.csv")
    print(f"Wrote {len(records)} records.")
    if missing := sorted(ids - records.keys()):
        print(f"Not in SR28: {', '.join(missing)}", file=sys.stderr)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
