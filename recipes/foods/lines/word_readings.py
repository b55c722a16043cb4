"""Account for every word of a line: it is a food, a named rule dismisses it, or it is a doubt."""

from recipes.foods.catalogue import vocabulary as roles
from recipes.foods.catalogue.traits import trait_label
from recipes.foods.catalogue.vocabulary import load_wording
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import AMOUNT, FOOD, Term
from recipes.foods.safety.dismissals import Doubt, Rule, Word
from recipes.foods.safety.labels import word_use

# The vocabulary's lists are rules too. A role that is not here dismisses nothing.
_RULE_OF_ROLE = {
    AMOUNT: Rule.AMOUNT,
    roles.UNIT: Rule.AMOUNT,
    roles.PLAIN: Rule.DESCRIPTION,
    roles.ORIGIN: Rule.ORIGIN,
    roles.PART: Rule.PART,
    roles.QUALIFIER: Rule.QUALIFIER,
    **dict.fromkeys((roles.OR, roles.AND, roles.WITH, roles.REMARK), Rule.JOINING),
    **dict.fromkeys((roles.ASIDE, roles.OPTIONAL, roles.FRYING), Rule.PURPOSE),
}


def word_of(term: Term, text: str, phrase: Phrase | None = None) -> Word:
    """How a term was read, in the phrase that it belongs to."""
    written = text[term.start : term.end]
    excuse = phrase.excused.get(term.start) if phrase else None
    if excuse:
        return Word(written, rule=excuse)
    if term.role == FOOD:
        return Word(written, term.foods, term.rule)
    if term.role in (roles.UNKNOWN, roles.PROSE):
        return Word(written, doubt=term.doubt or Doubt.UNKNOWN_WORD)
    use = word_use(term.key)
    if use and use.contains:
        return Word(written, tuple(map(trait_label, sorted(use.contains))))
    if term.rule is None and term.role == roles.PLAIN and term.key in load_wording().brands:
        return Word(written, rule=Rule.MAKER)
    return Word(written, rule=term.rule or _RULE_OF_ROLE.get(term.role))
