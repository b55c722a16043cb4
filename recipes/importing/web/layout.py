"""Reading a recipe from how a page is laid out, where its structured data is missing or incomplete."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from lxml.html import HtmlElement

from recipes.foods import foods_named, load_catalogue
from recipes.importing.formats.text_parts import is_step
from recipes.importing.found import Found, FoundStep
from recipes.importing.recipe_words import any_of, ends_the_recipe
from recipes.importing.schema_org import heading
from recipes.importing.stray_lists import is_measured
from recipes.importing.sub_recipes import with_part
from recipes.importing.values import (
    STEP_NUMBER,
    minutes,
    servings,
    servings_said,
    uncounted_yield,
    unnumbered,
)
from recipes.importing.web.blocks import ASIDE, INGREDIENTS, METHOD, NOTES, NUMBER, Block
from recipes.importing.web.markup import is_an_advert, text_of

# A note with no heading, or with one such as "Tip", is one paragraph long.
_SINGLE_NOTE = re.compile(r"(?:(?:\S+ )?(?:note|tip)\W*)?", re.I)
_MOST_STEPS = 80
_YIELD = re.compile(
    r"(?im)(?:\b(?:serves|servings|feeds|makes|yields?)(?::| \|)?\s(?:about )?"
    r"(?:[\d¼-¾]|(?:one|two|four|six|eight|a dozen)\b)|^[\d–-]+ (?:servings|portions))"
    r"(?:(?!prep|cook(?:ing)?\b|total|serves|makes)(?:[^\n|.]|\.\d)){0,50}"
)


def laid_out(blocks: list[Block]) -> Found | None:
    """Lists under the headings "Ingredients" and "Method". Anything less plain is left to the model."""
    starts = [
        at for at, block in enumerate(blocks) if block.kind != "item" and INGREDIENTS.fullmatch(block.text)
    ]
    found, end = None, len(blocks)
    for start in reversed(starts[:10]):
        recipe = _recipe(blocks[start:end])
        if recipe is None:
            # A post often talks through its ingredients first, and gives the recipe last.
            continue
        recipe = _with_facts(recipe, blocks[max(0, start - 25) : start + 4])
        above = blocks[start - 1]
        name = above.text if start and above.kind == "heading" else ""
        found = _joined(replace(recipe, title=name), found)
        end = start - bool(name)
    return found and replace(found, title="")


def _recipe(blocks: list[Block]) -> Found | None:
    """From the heading "Ingredients" on."""
    top, *rest = blocks
    end = _method_heading(rest)
    lines = _ingredients(rest[:end])
    steps, after = _steps(rest[end + 1 :])
    if len(lines) < 2 or not steps:
        return None
    # What lies outside the box that holds both the list and the method is the site's, not the recipe's.
    around = set(rest[end + 1].element.iterancestors())
    box = next(element for element in top.element.iterancestors() if element in around)
    more_steps, notes = _afterword(
        [block for block in after if box in block.element.iterancestors()], steps[-1].section
    )
    steps += more_steps
    return Found(
        "", tuple(lines), tuple(steps), notes=notes, set_aside=_all_rows(box, top.text, steps[-1].instruction)
    )


def _with_facts(found: Found, blocks: list[Block]) -> Found:
    facts = "\n".join(block.text for block in blocks)
    yields = sorted(_YIELD.findall(facts), key=lambda text: text.lower().startswith(("makes", "yield")))
    method = [step.instruction for step in found.steps]
    return replace(
        found,
        servings=next(filter(None, map(servings, yields)), None) or servings_said(*method),
        description="" if any(map(servings, yields)) else uncounted_yield(yields),
        prep_minutes=minutes(_after(r"prep(?:aration)?(?: time)?", facts)),
        cook_minutes=minutes(_after(r"cook(?:ing)?(?: time)?", facts)),
        total_minutes=minutes(_after(r"total(?: time)?|ready in", facts)),
    )


def _joined(first: Found, later: Found | None) -> Found:
    """Two lists on a page are one recipe told twice, or a dish and its sauce."""
    if later is None:
        return first
    early, late = (set(foods_named(", ".join(each.ingredients), load_catalogue())) for each in (first, later))
    if 2 * len(early & late) > len(late):
        return replace(later, set_aside=(*later.set_aside, *first.ingredients))
    return with_part(first, later)


def _all_rows(box: HtmlElement, first: str, last_step: str) -> tuple[str, ...]:
    """All that the recipe shows, also in tables and bare text, which are no blocks."""
    others = [*box.iter("footer", "aside", "form"), *filter(is_an_advert, box.iter("div"))]
    elsewhere = {row for part in others for row in text_of(part).split("\n")}
    rows = [row for row in text_of(box).split("\n") if row not in elsewhere]
    start = max((at for at, row in enumerate(rows) if row == first), default=0)
    ending = next((at for at in range(start, len(rows)) if last_step[-30:] in rows[at]), start)
    return (*rows[start:ending], *takewhile(lambda row: not ends_the_recipe(row), rows[ending:]))


def _method_heading(blocks: list[Block]) -> int:
    """Where the method starts: at its usual name, or else at the first heading above a sentence."""
    for at, (kind, text, _) in enumerate(blocks):
        if kind != "item" and METHOD.fullmatch(text):
            return at
    for at, ((kind, _, _), (_, below, _)) in enumerate(pairwise(blocks)):
        if kind == "heading" and len(below) > 50 and below.endswith(".") and not NUMBER.match(below):
            return at
    return 0


def _group_name(block: Block) -> str:
    kind, text, _ = block
    plain = kind == "heading" and len(text) < 60 and not INGREDIENTS.fullmatch(text)
    return heading(text) if plain else ""


def _ingredients(blocks: list[Block]) -> list[str]:
    lines: list[str] = []
    is_aside = False
    if all(block.kind != "item" for block in blocks):
        # A list may be written as short paragraphs.
        blocks = [
            b._replace(kind="item") if b.kind == "paragraph" and not is_step(b.text) else b for b in blocks
        ]
    for at, (kind, text, _) in enumerate(blocks):
        if kind == "heading":
            is_aside = bool(ASIDE.match(text)) or ends_the_recipe(text)
        if is_aside:
            continue
        if kind == "paragraph" and NUMBER.match(text):
            return []  # The model can read a list that is not marked as one.
        if kind == "item":
            lines += filter(None, [_group_name(blocks[at - 1]) if at else "", text])
    measured = sum(bool(NUMBER.search(line)) for line in lines)
    return lines if measured * 3 > len(lines) and max(map(len, lines)) < 300 else []


def _steps(blocks: list[Block]) -> tuple[list[FoundStep], list[Block]]:
    """The method up to its first break, and the blocks after that."""
    steps: list[FoundStep] = []
    section, listed = "", False
    for at, (kind, text, _) in enumerate(blocks[:_MOST_STEPS]):
        if kind == "heading" and (ASIDE.match(text) or ends_the_recipe(text)):
            return steps, blocks[at:]
        if kind == "heading":
            section = "" if re.fullmatch(r"step \d+\W*", text, re.I) else text.rstrip(": ")
        elif kind == "paragraph" and listed:
            return steps, blocks[at:]
        else:
            steps.append(FoundStep(unnumbered(text), section))
            listed = kind == "item"
    return steps, blocks[_MOST_STEPS:]


def _afterword(blocks: list[Block], section: str) -> tuple[list[FoundStep], tuple[str, ...]]:
    """The steps that go on after a note, and the notes, among which may be the list of a sauce."""
    steps: list[FoundStep] = []
    groups: list[list[str]] = [[""]]
    for block in takewhile(lambda each: each.kind != "heading" or not ends_the_recipe(each.text), blocks):
        name, *rows = groups[-1]
        if block.kind == "heading" or (block.kind == "paragraph" and ends_the_recipe(block.text)):
            groups.append([block.text])
        elif _goes_on_counting(block) or (rows and _is_numbered(block) and _SINGLE_NOTE.fullmatch(name)):
            steps.append(FoundStep(unnumbered(block.text), section))
        else:
            groups[-1].append(block.text)
    notes = []
    for name, *rows in groups:
        if not name or NOTES.match(name):
            notes.append("\n".join(rows))
        elif not ASIDE.match(name) and (any_of("served").match(name) or any(map(is_measured, rows))):
            notes.append("\n".join([heading(name), *rows]))
    return steps, tuple(filter(None, notes))


def _goes_on_counting(block: Block) -> bool:
    return bool(block.element.getparent().get("start", "1") != "1")


def _is_numbered(block: Block) -> bool:
    return block.element.getparent().tag == "ol" or bool(STEP_NUMBER.match(block.text))


def _after(label: str, text: str) -> str:
    amount = r"(?:[\d¼-¾][\d¼-¾/.–-]*\s?(?:hours?|hrs?|h\b|minutes?|mins?)? ?)+"
    match = re.search(rf"\b(?:{label})(?::| \|)?\s({amount})", text, re.I)
    return match[1] if match else ""
