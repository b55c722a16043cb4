"""The model-labelled notes in `notes/`, and the rules that a note comes to."""

import json
from pathlib import Path

from plans.language import read_wishes
from recipes.foods import load_catalogue


def rules_in(note: str) -> set[str]:
    wishes = read_wishes(note, load_catalogue())
    return {*wishes.allergens, *wishes.diets, *wishes.avoid}


def read_notes(path: Path) -> dict[str, set[str]]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return {row["note"]: set(row["rules"]) for row in rows}
