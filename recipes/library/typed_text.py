"""Ingredients and a method as the text that people type: one a line, and "# Sauce" to start a section."""

import re

from recipes.foods import Listed, in_sections, with_headings
from recipes.inputs import MAX_LINES


def lines_from_text(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.splitlines())))


def lines_as_text(lines: list[Listed]) -> str:
    return "\n".join(" ".join(text.splitlines()) for text in with_headings(lines))


def steps_from_text(text: str) -> list[dict[str, str]]:
    steps, section = [], ""
    for line in lines_from_text(text):
        if heading := re.fullmatch(r"#+(?: +(.*))?", line):
            section = heading[1] or ""
        else:
            steps.append({"instruction": re.sub(r"^\d{1,2}[.)] +", "", line), "section": section})
    return steps


def steps_as_text(steps: list[dict[str, str]]) -> str:
    lines, section = [], ""
    for step in steps:
        if step["section"] != section:
            section = step["section"]
            lines.append(f"# {section}".strip())
        lines.append(" ".join(step["instruction"].splitlines()))
    return "\n".join(lines)


def tidy_lines(text: str) -> str:
    """As a form shows it once it is saved. What is too long to save is not worth reading."""
    lines = lines_from_text(text)
    return text if len(lines) > 2 * MAX_LINES else lines_as_text(in_sections(lines))


def tidy_steps(text: str) -> str:
    return steps_as_text(steps_from_text(text))
