"""Reasons to ask before a change that the classifiers are sure of. They are the rows of `doubts.toml`."""

import re
from collections.abc import Sequence

from plans.language.marks import Mark
from plans.language.steps import Step
from plans.language.vocabulary import read_data

_WORDS = {"DAY": "day", "meal": "meal", "ITEM": "food", "member": "member", "number": "number"}
_DOUBTS = read_data("doubts")["doubts"]


def doubt_about(steps: Sequence[Step]) -> str:
    """The question to ask, if there is one."""
    for step in (step for step in steps if step.calls and not _tells_of_an_allergy(step)):
        words = " ".join(map(_word, step.part.clause.marks))
        for doubt in _DOUBTS:
            holds_for_it = "intents" not in doubt or step.part.intent.name in doubt["intents"]
            if holds_for_it and re.search("|".join(doubt["patterns"]), words):
                return doubt["question"]
    return ""


def _tells_of_an_allergy(step: Step) -> bool:
    is_one = any(call.name == "add_allergy" for call in step.calls)
    return is_one or bool(step.part.intent.family == "rule" and step.part.clause.of("ALLERGY", "symptom"))


def _word(mark: Mark) -> str:
    word = next((word for kinds, word in _WORDS.items() if mark.is_a(kinds)), "")
    return word.upper() if word and mark.role else word or mark.text
