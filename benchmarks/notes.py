"""Measure the reader of a plan's notes on model-labelled notes.

    python -m benchmarks.notes tests/plans/language/notes/*.jsonl

Each file has one JSON case a line: the note, and the allergens, diets and foods that it rules out.
"""

import argparse
from pathlib import Path

from tests.plans.language.note_cases import read_notes, rules_in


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
