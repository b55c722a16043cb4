"""Text from a word processor, a page or Markdown, as the rows that a person would have typed."""

import re

from recipes.importing.card_buttons import without_buttons

# Word draws bullets with symbol fonts, whose characters are pasted as private ones or as plain letters.
_WORD_BULLET = re.compile(
    r"^[ \t]*(?:[\uf020-\uf0ff‣⁃»]|— |(?:[o§Øüvq]|\(?[a-z][.)])(?:\t|  )|[o§Ø] (?=[\d¼-¾]))[ \t]*", re.M
)
_BRACKETED_NUMBER = re.compile(r"^[ \t]*\((\d{1,2})\)(?=\t|  )", re.M)
_UNDERLINED = re.compile(r"^([^\n#]{1,100})\n(?:={3,}|-{3,})[ \t]*$", re.M)
# A recipe card has each label above its value.
_LABEL_ABOVE = re.compile(
    r"^((?:(?:prep|cook|total|active|additional) time|servings|serves|yield|calories)(?=:?[ \t]*\n\s*\d)"
    r"|course|cuisine|author):?[ \t]*\n\s*",
    re.I | re.M,
)
_CARD_YIELD = re.compile(r"^original recipe \(1x\) (?=yields)", re.I | re.M)


def rows_of(text: str) -> list[str]:
    text = _BRACKETED_NUMBER.sub(r"\1)", _WORD_BULLET.sub("- ", text))
    text = _UNDERLINED.sub(_marked_as_a_heading, text)
    text = _CARD_YIELD.sub("", _LABEL_ABOVE.sub(r"\1: ", text))
    rows = (" ".join(row.split()) for row in text.split("\n"))
    # An empty row can part two recipes, so a row of buttons leaves none.
    return [kept for row in rows if (kept := without_buttons(row)) or not row]


def _marked_as_a_heading(match: re.Match[str]) -> str:
    starts_paragraph = match.string[max(0, match.start() - 2) : match.start()].strip("\n") == ""
    return f"# {match[1]}" if starts_paragraph and not match[1].strip().endswith(".") else match[0]
