"""Read an ingredient line as a cook wrote it. What cannot be read is unrecognised, never guessed."""

from dataclasses import dataclass, replace
from fractions import Fraction

from recipes.foods.catalogue.food import Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean, phrase_key
from recipes.foods.catalogue.traits import allergens_among, diets_suited
from recipes.foods.catalogue.vocabulary import (
    ASIDE,
    FRYING,
    OPTIONAL,
    PART,
    PLAIN,
    TRAIT,
    UNIT,
    UNKNOWN,
    load_wording,
)
from recipes.foods.lines.alternatives import identify_all
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.headings import split_heading
from recipes.foods.lines.phrases import Phrase, split_phrases
from recipes.foods.lines.portions import Measured, Portion, gather_items, weigh
from recipes.foods.lines.rewording import read_amounts
from recipes.foods.lines.shop_names import product_named
from recipes.foods.lines.terms import AMOUNT, FOOD, MARKS, Term
from recipes.foods.lines.unlisted import is_unlisted, uses_named
from recipes.foods.lines.word_readings import word_of
from recipes.foods.safety.dismissals import Doubt, Rule, Word
from recipes.foods.safety.labels import as_sold, label_use, labels_of, word_use

# Comparing phrases with each other costs more than reading them, and no ingredient takes this many terms.
MOST_TERMS = 120


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    quantity: Fraction | None = None
    quantity_max: Fraction | None = None
    unit: str | None = None
    item: str = ""
    preparation: str = ""
    size: str = ""
    foods: tuple[str, ...] = ()
    food: str | None = None
    recognized: bool = False
    is_heading: bool = False
    optional: bool = False
    unknown: str = ""
    grams: float | None = None
    allergens: tuple[str, ...] = ()
    may_contain: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    portions: tuple[Portion, ...] = ()
    uses: tuple[Use, ...] = ()  # before the household's brands lift anything
    to_taste: bool = False  # "to taste", "to serve", "for greasing": no amount is expected
    for_frying: bool = False
    is_fixed: bool = False  # the same amount for any number of servings
    words: tuple[Word, ...] = ()  # how each word was read
    amount_doubt: str = ""  # why its amount was not read, when it could mean two things


@dataclass(slots=True)
class LineParts:
    """A line taken apart. Positions point into `text`, which is the cleaned line, perhaps reworded."""

    text: str
    terms: list[Term]
    phrases: list[Phrase]
    items: list[Measured]
    portions: list[Portion]
    is_heading: bool
    heading: list[Term]  # the words of a heading, which are not among `terms`
    amount_doubt: str = ""


def take_apart(text: str, catalogue: Catalogue) -> LineParts:
    text, terms, doubt = read_amounts(clean(text), catalogue)
    if len(terms) > MOST_TERMS:
        return LineParts(text, terms, [_too_long(terms, catalogue)], [Measured()], [], False, [])
    is_heading, rest = split_heading(text, terms)
    heading = [term for term in terms if term not in rest] if rest is not terms else []
    phrases = split_phrases(rest)
    identify_all(phrases, rest, text, catalogue)
    doubt = doubt or next((phrase.amount_doubt for phrase in phrases if phrase.amount_doubt), "")
    if doubt:
        # Nothing is weighed, scaled or added up from a guess.
        for phrase in phrases:
            phrase.terms = [replace(term, measure=None) for term in phrase.terms]
    settled = {term.start: term for phrase in phrases for term in phrase.terms}
    terms = [settled.get(term.start, term) for term in rest if term.end > term.start]
    items = gather_items(phrases, catalogue)
    portions = [portion for item in items if (portion := weigh(item, catalogue))]
    if doubt:
        portions = [Portion(portion.food, None, None, None) for portion in portions]
    is_heading = is_heading or not (terms or any(char.isalnum() for char in text))
    return LineParts(text, terms, phrases, items, portions, is_heading, heading, doubt)


def _too_long(terms: list[Term], catalogue: Catalogue) -> Phrase:
    """Unknown, though the foods in it still count."""
    uses = [
        label_use(catalogue.foods[name], catalogue)
        for term in terms
        if term.role == FOOD
        for name in term.foods
    ]
    uses += [use for term in terms if term.role == TRAIT and (use := word_use(term.key))]
    return Phrase("", "", head=True, terms=terms, uses=uses, doubt=Doubt.TOO_LONG)


def _unlisted(text: str, catalogue: Catalogue) -> Line:
    """Never recognised, and with no phrase to teach: one lesson would pass every such line."""
    uses = uses_named(text, catalogue)
    contains, may_contain = labels_of(uses, catalogue)
    return Line(
        text=text,
        item=text,
        foods=tuple(dict.fromkeys(use.food for use in uses)),
        allergens=allergens_among(contains),
        may_contain=allergens_among(may_contain),
        uses=uses,
        words=(Word(text, doubt=Doubt.NOT_PLACED),),
    )


def read_line(text: str, catalogue: Catalogue) -> Line:
    if is_unlisted(text):
        return _unlisted(text, catalogue)
    reading = take_apart(text, catalogue)
    unread = _unread_parts(reading, catalogue)
    # A phrase that no single name can cover, such as one with a bracket in it, is taught whole.
    lessons = catalogue.taught_keys
    taught = {part: lessons[phrase_key(part)] for part in unread if phrase_key(part) in lessons}
    uses = _uses(reading, catalogue)
    uses += [label_use(catalogue.foods[name], catalogue) for names in taught.values() for name in names]
    words = _words(reading, unread, taught, catalogue)
    if lessons:
        # The reader prefers a catalogue name to the same name taught, whose foods count all the same.
        outgrown = (
            name for term in reading.terms for name in lessons.get(term.key, ()) if name not in term.foods
        )
        uses += [label_use(catalogue.foods[name], catalogue) for name in outgrown]
        uses, kept = _with_named(uses, text, catalogue.built_in)
        words += tuple(Word(use.product, (use.food,), Rule.NAMED_ANYWAY) for use in kept if use.food)
    unknown = next((word.text for word in words if word.is_doubt), "")
    contains, may_contain = labels_of(uses, catalogue)
    first = reading.items[0]
    measure, roles = first.measure, {term.role for term in reading.terms}
    weights = [portion.eaten for portion in reading.portions if portion.eaten is not None]
    item, preparation = _as_written(reading)
    return Line(
        text=text,
        quantity=measure.quantity if measure else None,
        quantity_max=measure.quantity_max if measure else None,
        unit=first.unit,
        item=item,
        preparation=preparation,
        size=first.size,
        foods=tuple(dict.fromkeys(use.food for use in uses if use.food)),
        food=first.phrase.food if first.phrase else None,
        recognized=not unknown,
        is_heading=reading.is_heading,
        optional=OPTIONAL in roles and _all_optional(reading),
        unknown=unknown,
        grams=round(sum(weights), 2) if weights and not unknown else None,
        allergens=allergens_among(contains),
        may_contain=allergens_among(may_contain),
        diets=() if unknown else diets_suited(contains | may_contain),
        portions=() if unknown else tuple(reading.portions),
        uses=tuple(dict.fromkeys(uses)),
        to_taste=ASIDE in roles,
        for_frying=FRYING in roles,
        is_fixed=any(term.key in GRAMMAR.unscaled for term in reading.terms),
        words=words,
        amount_doubt=reading.amount_doubt,
    )


def _uses(reading: LineParts, catalogue: Catalogue) -> list[Use]:
    """A word with doubts of its own, such as "pickled", makes a product of the food that it describes."""
    uses = []
    for phrase in reading.phrases:
        for use in phrase.uses:
            if use.form and not use.food:
                uses.append(replace(use, form=f"{use.form} {_described_in(phrase, reading, catalogue)}"))
            else:
                uses += as_sold(use, catalogue)
    return uses


def _described_in(phrase: Phrase, reading: LineParts, catalogue: Catalogue) -> str:
    """The carrot of both "pickled carrots" and "carrots, pickled"."""
    named = phrase if phrase.food or phrase.doubt else reading.phrases[0]
    if named.food and not named.doubt:
        return named.food
    return _name_of(named, reading.text, catalogue).lower()[:70].strip()


def _with_named(uses: list[Use], text: str, built_in: Catalogue) -> tuple[list[Use], list[Use]]:
    """A taught name swallows the words in it, and must not take their foods away.

    Returns all the uses, and those that were put back.
    """
    named = _uses(take_apart(text, built_in), built_in)
    # A treatment keeps the product's name under which its question was asked.
    treated = [(use.contains, use.may_contain) for use in named if not use.food]
    taught = [use for use in uses if use.food or (use.contains, use.may_contain) not in treated]
    kept = [use for use in named if use not in taught]
    return taught + kept, kept


def _all_optional(reading: LineParts) -> bool:
    """False for "2 cups flour, plus more if desired" and "apples, peeled if desired": only the note is."""
    wish = next(term for term in reading.terms if term.role == OPTIONAL)
    notes = [phrase for phrase in reading.phrases if phrase.terms[0].start < wish.start]
    if any(phrase.lead_key == "plus" for phrase in notes):
        return False
    ends_a_note = any(
        not phrase.head and phrase.lead != ASIDE and phrase.terms[-1].end + 1 == wish.start
        for phrase in notes
    )
    return not (ends_a_note and wish.key.startswith("if "))


def _unread_parts(reading: LineParts, catalogue: Catalogue) -> dict[str, Doubt]:
    """The parts that were not understood, as a person would teach them."""
    if _is_equipment(reading, catalogue):
        return {}
    product = product_named(reading.phrases, reading.terms, reading.text, catalogue)
    if product:
        return {product: Doubt.ANOTHER_PRODUCT}
    parts = {
        _name_of(phrase, reading.text, catalogue): phrase.doubt for phrase in reading.phrases if phrase.doubt
    }
    needs_no_food = any(term.rule in (Rule.TAUGHT, Rule.COOKS_CHOICE) for term in reading.terms)
    if parts or needs_no_food or reading.is_heading or any(phrase.food for phrase in reading.phrases):
        return parts
    words = [term for term in reading.terms if term.role != AMOUNT and term.key[0].isalpha()]
    return {reading.text[words[0].start : words[-1].end] if words else reading.text: Doubt.NO_FOOD}


def _words(
    reading: LineParts, unread: dict[str, Doubt], taught: dict[str, tuple[str, ...]], catalogue: Catalogue
) -> tuple[Word, ...]:
    """The line is recognised only when none of these is a doubt. What was not understood comes first."""
    words = [
        Word(part, taught[part], Rule.TAUGHT) if part in taught else Word(part, doubt=doubt)
        for part, doubt in unread.items()
    ]
    words += [
        Word(reading.text[term.start : term.end], rule=Rule.HEADING)
        for term in reading.heading
        if term.role not in MARKS
    ]
    phrase_of = {term.start: phrase for phrase in reading.phrases for term in phrase.terms}
    for term in reading.terms:
        if term.role in MARKS:
            continue
        word = word_of(term, reading.text, phrase_of.get(term.start))
        if word.is_doubt and _is_equipment(reading, catalogue):
            words.append(Word(word.text, rule=Rule.EQUIPMENT))
        elif not (word.is_doubt and any(word.text in part for part in unread)):
            words.append(word)
    return tuple(words)


def _is_equipment(reading: LineParts, catalogue: Catalogue) -> bool:
    """Whether the line asks for something that nobody eats, and for nothing that anyone might."""
    terms = reading.terms
    aisles = {catalogue.foods[name].aisle for term in terms for name in term.foods}
    if aisles - {"household"} or any(term.role in (UNKNOWN, TRAIT, PART) for term in terms):
        return False
    return bool(aisles) or any(term.key in load_wording().equipment for term in terms)


def _name_of(phrase: Phrase, text: str, catalogue: Catalogue) -> str:
    """A phrase without its amount and the descriptions round it, unless they are what made it a doubt."""
    terms = phrase.terms
    core = [term for term in terms if term.role not in (AMOUNT, PLAIN, UNIT)] or terms
    first = core[0]
    choices = (
        text[first.start : (terms if terms[-1].role == UNIT else core)[-1].end],
        # "Lemon" cannot be taught, but "lemon tart" can.
        *(text[first.start : term.end] for term in terms if term.start > core[-1].start),
    )
    whole = text[terms[0].start : terms[-1].end]
    return next((name for name in choices if not catalogue.find(name)), whole)


def _as_written(reading: LineParts) -> tuple[str, str]:
    """The food in the cook's words, and what follows it."""
    head = [term for phrase in reading.phrases if phrase.head for term in phrase.terms]
    first = reading.items[0]
    words = [term for term in head if term.role != AMOUNT and term is not first.unit_term]
    while words and (words[0].key in GRAMMAR.before_a_name or (words[0].role == UNIT and len(words) > 1)):
        del words[0]
    while words and words[-1].key == "x":
        del words[-1]
    if not words:
        return "", ""
    item = reading.text[words[0].start : words[-1].end]
    rest = reading.text[max(term.end for term in head) :].strip(" ,;:-–—")
    if rest.startswith("(") and rest.endswith(")") and rest.count("(") == 1:
        rest = rest[1:-1].strip(" ,")
    return item, rest
