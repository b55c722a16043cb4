"""The buttons, switches and stars of a recipe card, which come along with its text."""

import re

from recipes.importing.recipe_words import words

_SCALE = r"(?:\d|1/2|½|0?\.5) ?[x×]"
_RATING = r"\d(?:\.\d+)? (?:stars? )?(?:from |\()[\d,]+ (?:votes?|reviews?|ratings?)|[★☆⭐]"
# Copied buttons often have no space between them: "US CustomaryMetric".
_BUTTON = "|".join([*sorted(words("buttons"), key=len, reverse=True), _SCALE, _RATING])
_ONLY_BUTTONS = re.compile(
    rf"(ingredients|instructions|directions|method)?[\s:(\[]*+(?:(?:{_BUTTON})\W*+)++", re.I
)
_SCALES_AT_THE_END = re.compile(rf"(?<!\S)(?:{_SCALE} ?){{3,5}}$", re.I)


def without_buttons(row: str) -> str:
    """ "Ingredients 1x 2x 3x" is "Ingredients", and "Print Recipe" is nothing."""
    if buttons := _ONLY_BUTTONS.fullmatch(row):
        return buttons[1] or ""
    return _SCALES_AT_THE_END.sub("", row).strip() if row.endswith(("x", "X", "×")) else row
