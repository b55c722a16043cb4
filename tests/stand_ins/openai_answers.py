"""The OpenAI stand-in's good answers. Each function takes the facts of a request."""

import math
import re
import zlib
from itertools import combinations

from tests.stand_ins.openai_replies import tool_calls

# Free of every allergen and fit for every diet, so that any household can eat the default answers.
VEGETABLES = (
    "carrot",
    "leek",
    "parsnip",
    "courgette",
    "fennel",
    "turnip",
    "swede",
    "kale",
    "beetroot",
    "radish",
)
DISHES = ("pilaf", "skillet", "pot", "hotpot", "medley")
TITLES = [
    f"{one.capitalize()} and {other} {dish}" for dish in DISHES for one, other in combinations(VEGETABLES, 2)
]


def draft(facts, titles=()):
    """The given titles for the first slots, and then titles that no starter recipe has."""
    unwanted = [word.lower() for word in facts.get("constraints", {}).get("blocked_ingredients", ())]
    taken = {*facts.get("taken", ()), *titles}
    taken |= {slot["rejected"].partition(":")[0] for slot in facts["slots"] if "rejected" in slot}
    fresh = [t for t in TITLES if t not in taken and not any(word in t.lower() for word in unwanted)]
    return {
        "items": [
            {"date": slot["date"], "meal_type": slot["meal_type"], "title": title, "servings": 4, "tags": []}
            for slot, title in zip(facts["slots"], [*titles, *fresh], strict=False)
        ]
    }


def recipe(facts, *, extra_item="", extra_step="", **changes):
    """A pan of rice with the vegetables that the title names."""
    constraints, servings = facts.get("constraints", {}), facts.get("servings", 4)
    grams = {name: 100 for name in VEGETABLES if name in facts["title"].lower()} or {"carrot": 100}
    grams |= {"basmati rice": 75, "olive oil": 10, "salt": 1}
    grams = {name: n for name, n in grams.items() if name not in constraints.get("blocked_ingredients", ())}
    steps = [
        f"Put the {', '.join(grams)} in a pan.",
        "Add water, cover, and simmer until tender.",
        extra_step,
    ]
    if extra_item:
        grams[extra_item] = 20
    return {
        "title": facts["title"],
        "description": "One pan, and little to wash up.",
        "cuisine": "British",
        "ingredients": [
            {"item": name, "quantity": f"{each * servings:g}", "unit": "g", "preparation": None}
            for name, each in grams.items()
        ],
        "instructions": [{"step": n, "instruction": text} for n, text in enumerate(filter(None, steps), 1)],
        "prep_time_minutes": 3,
        "cook_time_minutes": 12,
        "servings": servings,
        "nutrition": {"calories": 420, "protein_g": 9, "carbs_g": 70, "fat_g": 11},
        "tags": list(constraints.get("required_tags", ())),
    } | changes


def assignments(facts):
    return {
        "assignments": [
            {
                "date": slot["date"],
                "meal_type": slot["meal_type"],
                "recipe_id": given["id"],
                "reasoning": f"{given['title']} suits the day.",
            }
            for slot, given in zip(facts["slots"], facts["recipes"], strict=False)
        ]
    }


def planner(facts):
    return tool_calls(facts["can_call"][0])


def vector(text, dimensions):
    """Hashed words, so that texts which share words are near each other."""
    counts = [0.0] * dimensions
    for word in re.findall(r"\w+", text.lower()) or [text]:
        counts[zlib.crc32(word.encode()) % dimensions] += 1
    length = math.hypot(*counts)
    return [count / length for count in counts]


BY_PURPOSE = {"plan_draft": draft, "recipe": recipe, "plan_assignments": assignments, "planner": planner}
