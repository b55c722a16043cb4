"""Takes out of an ingredient line the litter that a site's template left. Every word stays."""

import re

from recipes.foods import load_wording, word_key

# Longer than this is no ingredient line, and saving refuses it.
LONGEST = 2000
_FRACTIONS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
_METRIC = ("g", "kg", "mg", "ml", "cl", "dl", "l", "cm", "mm")
_DECIMAL = re.compile(
    r"(?<![\d.,$£€])(?P<whole>\d{1,6})\.(?P<places>\d+)(?![\d/%]|\.\d)(?= ?(?P<word>[^\W\d_]*))"
)
_GLUED = re.compile(r"(?<=[\d¼-¾⅐-⅞])[A-Za-z]{3,}")
# In this order: each leaves the text as the next expects it.
_MARKS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" u0026 ", " & "),
        (r" (?=[,;)\]](?!\d))", ""),
        (r",{2,}", ","),
        (r"(?<=[(\[]) ?(?:[,;]+(?!\d) ?)?|[,;]+(?=[)\]])", ""),
        (r" ?(?:\(\(\)\)|\(\)|\[\])", ""),
        (r"\(\(([^()]*)\)\)", r"(\1)"),
        (r"\(\(([^()]*)\)(?:,| -)? ([^()]*)\)", r"(\1, \2)"),
        (r", \((?=.*\)$)", " ("),
        (r"\)(?=[^\W\d_]{2})", ") "),
        (r"(?<=[^\W\d_]),(?=[^\W\d_])", ", "),
        (r"[ ,;]+$", ""),
    )
]


def tidied(line: str) -> str:
    """ "2.0 garlic cloves (, minced)" is "2 garlic cloves (minced)"."""
    if len(line) > LONGEST:
        return line
    text = _GLUED.sub(_apart, _DECIMAL.sub(_shortened, " ".join(line.split())))
    for pattern, replacement in _MARKS:
        text = pattern.sub(replacement, text)
    return text.strip() or line


def _shortened(number: re.Match[str]) -> str:
    """Only a number that a program wrote. "0.5" and "14.5" are a person's."""
    whole, places, word = int(number["whole"]), number["places"], number["word"]
    is_metric = load_wording().units.get(word_key(word)) in _METRIC
    value = float(number[0])
    if len(places) == 3 and whole and (is_metric or value == whole):
        # "1.000 g" may have a thousands mark.
        return number[0]
    if value == whole:
        return str(whole)
    if len(places) < 3 and (is_metric or places not in ("33", "66", "67")):
        return number[0]
    part = min(_FRACTIONS, key=lambda part: abs(value - whole - part))
    if not is_metric and abs(value - whole - part) <= 0.02 * value + 0.001:
        return f"{whole + int(part) or ''}{_FRACTIONS[part]}" or number[0]
    return str(round(value)) if value >= 100 else f"{value:.3g}" if value >= 0.001 else number[0]


def _apart(word: re.Match[str]) -> str:
    """ "6tbsp" and "1large egg". Cooks do write "200g", so a short unit stays where it is."""
    wording, key = load_wording(), word_key(word[0])
    return f" {word[0]}" if key in wording.units or key in wording.sizes else word[0]
