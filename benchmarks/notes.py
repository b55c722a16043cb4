"""Measure the reader of a plan's notes on model-labelled notes.

    python -m benchmarks.notes tests/plans/wishes/notes/*.jsonl

Each file has one JSON case a line: the note, and the allergens, diets and foods that it rules out.
"""

import argparse
import json
from pathlib import Path

from plans.wishes import read_wishes
from recipes.foods import load_catalogue


def rules_in(note: str) -> set[str]:
    wishes = read_wishes(note, load_catalogue())
    return {*wishes.allergens, *wishes.diets, *wishes.avoid}


def read_notes(path: Path) -> dict[str, set[str]]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return {row["note"]: set(row["rules"]) for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the reader of a plan's notes.")
    parser.add_argument("files", nargs="+", type=Path)
    for path in parser.parse_args().files:
        notes = read_notes(path)
        misses = {note: found for note, rules in notes.items() if (found := rules_in(note)) != rules}
        lacking = sum(bool(notes[note] - found) for note, found in misses.items())
        print(f"{path.name}: {len(notes) - len(misses)} of {len(notes)} right; {lacking} with a rule missed")
        for note, found in misses.items():
            print(f"  {note!r}: {sorted(found)}")


if __name__ == "__main__":
    main()
