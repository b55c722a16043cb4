"""The notes that a step points to, as in "see Note 2"."""

import re

_NUMBERS = r"\d{1,2}(?:(?:, ?|,? and | ?& ?)#?\d{1,2})*"
_REFERENCE = re.compile(
    rf"(?:\bnote|(?:\bsee |\()tip)s? ?#?({_NUMBERS})\b"
    r"|\b(?:see|in|per|read|check) (?:the |my )?(?:recipe |cook['’]s )?(?:note|tip)s?\b(?! ?#?\d)"
    r"|\((?:note|tip)s?\)",
    re.I,
)
_NUMBERED = re.compile(r"\W*(?:(?:note|tip) ?#?(\d{1,2})\b|(\d{1,2})[.):](?!\d))", re.I)


def notes_for(step: str, notes: str) -> str:
    """Empty if it points to none. All of them, unless each that it means can be told by its number."""
    references = [reference[1] for reference in _REFERENCE.finditer(step)]
    if not references:
        return ""
    numbered = _by_number(notes)
    wanted = dict.fromkeys(re.findall(r"\d+", " ".join(filter(None, references))))
    if not wanted or not wanted.keys() <= numbered.keys():
        return notes
    return "\n".join(row for number in wanted for row in numbered[number]).strip()


def _by_number(notes: str) -> dict[str, list[str]]:
    """A note runs on to the next number."""
    numbered: dict[str, list[str]] = {}
    number = ""
    for row in notes.splitlines():
        if start := _NUMBERED.match(row):
            number = start[1] or start[2]
        numbered.setdefault(number, []).append(row)
    return numbered
