"""Ingredients and a method as the text that people type: one a line, and "# Sauce" to start a section."""

import re

from recipes.foods import Listed, with_headings


def lines_as_text(lines: list[Listed]) -> str:
    return "\n".join(" ".join(text.splitlines()) for text in with_headings(lines))


def steps_from_text(text: str) -> list[dict[str, str]]:
    steps, section = [], ""
    for line in filter(None, map(str.strip, text.splitlines())):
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
