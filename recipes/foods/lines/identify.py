"""Say which food one phrase names, or why it names something that we do not know."""

from itertools import product

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import (
    ASIDE,
    OR,
    PROSE,
    QUALIFIER,
    TRAIT,
    UNKNOWN,
    is_never_a_noun,
    load_wording,
)
from recipes.foods.lines.endings import read_endings
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.names import complete_name, rejoin_names, settle_parts
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.products import doubt_products, side_by_side
from recipes.foods.lines.terms import FOOD, Term
from recipes.foods.prose.prose_words import everyday_words
from recipes.foods.safety.dismissals import Doubt, Rule
from recipes.foods.safety.labels import label_use, word_use

_NO_LIFT: frozenset[str] = frozenset()


def identify(
    phrase: Phrase, catalogue: Catalogue, *, lifts: frozenset[str] = _NO_LIFT, hedged: bool = False
) -> None:
    """Fill in the phrase's foods. `lifts` come from a note; when `hedged`, qualifiers are only a wish."""
    phrase.uses, phrase.doubt, phrase.excused = [], None, {}
    complete_name(phrase, catalogue)
    read_endings(phrase, catalogue)
    _weigh_other_words(phrase)
    if not phrase.names:
        return
    if len(phrase.terms) > 1:
        rejoin_names(phrase, catalogue)
        settle_parts(phrase, catalogue)
    named = phrase.names
    foods = [(catalogue.foods[name], term) for term in named for name in term.foods]
    if len(named) > 1:
        foods = side_by_side(phrase, foods, catalogue)
    main, phrase.food_term = foods[-1] if len(named) > 1 else foods[0]
    phrase.food = main.name
    words = [*(term.key for term in phrase.terms), *phrase.noted]
    doubt_products(phrase, main, catalogue)
    for food, term in foods:
        lifted = lifts if hedged else lifts | _lifts_on(term, phrase, named)
        described = [*words, "flavoured"] if food is main and term is not foods[0][1] else words
        phrase.uses.append(label_use(food, catalogue, lifts=lifted, words=described))
        usual = unqualified(term.key, catalogue) if hedged else None
        if usual:
            phrase.uses.append(label_use(usual, catalogue))


def _weigh_other_words(phrase: Phrase) -> None:
    """A word that is no food brings labels of its own ("buttered"), is excused by a rule, or is a doubt."""
    treatments = load_wording().treatments
    for term in phrase.terms:
        if term.role in (UNKNOWN, PROSE):
            rule = _excuse(term, phrase)
            if rule:
                phrase.excused[term.start] = rule
            else:
                phrase.doubt = term.doubt or Doubt.UNKNOWN_WORD
        elif (term.role == TRAIT or term.key in treatments) and (use := word_use(term.key)):
            phrase.uses.append(use)
            if phrase.head and term.role == TRAIT and term.key != "dairy":
                phrase.doubt = Doubt.ANOTHER_PRODUCT


def _excuse(term: Term, phrase: Phrase) -> Rule | None:
    """The rule by which a stray word cannot name something to eat. None does in the head of a line."""
    key, wording = term.key, load_wording()
    if phrase.head:
        return None
    if term.role == PROSE:
        return term.rule or Rule.REMARK
    if not key.isascii() or not key.replace(" ", "").isalpha() or _is_brought_in(term, phrase):
        return None
    if not phrase.naming:
        return Rule.REMARK
    if phrase.terms[-1].key in wording.removals:
        return Rule.TAKEN_OUT
    if is_never_a_noun(key):
        # "Spatchcocked" says what to do with the food; "or devilled eggs" names another.
        return None if phrase.terms[-1].role == FOOD else Rule.PREPARATION
    if phrase.lead == OR:
        return None
    if _says_where_it_goes(term, phrase):
        return Rule.WHERE_IT_GOES
    in_a_sentence = any(other.key in wording.sentence for other in phrase.terms if other.start < term.start)
    return Rule.REMARK if in_a_sentence else None


def _says_where_it_goes(term: Term, phrase: Phrase) -> bool:
    """ "For brushing the dough", "(thickens the sauce)". What a food is served with is another food."""
    if term.key not in load_wording().dishes:
        return False
    if phrase.lead == ASIDE and phrase.lead_key.endswith("ing"):
        return True
    before = [other.key for other in phrase.terms if other.start < term.start]
    return not GRAMMAR.works_on.isdisjoint([phrase.lead_key, *before[-2:]])


def _is_brought_in(term: Term, phrase: Phrase) -> bool:
    if term.key in everyday_words() or is_never_a_noun(term.key):
        return False
    before = [other.key for other in phrase.terms if other.start < term.start]
    words = f" {' '.join([phrase.lead_key, *before[-3:]])} "
    return any(f" {wording} " in words for wording in GRAMMAR.brings_in)


def _lifts_on(name: Term, phrase: Phrase, named: list[Term]) -> frozenset[str]:
    """A qualifier reaches back only from the end of a name: "chicken veggie dumplings" have chicken."""
    lifts = _NO_LIFT
    for term in phrase.having(QUALIFIER):
        # In a remark such as "butter is never quite vegan", a qualifier after the food is only talk.
        reaches = term.start < name.start or term.start > named[-1].start
        if term.start < named[0].start or (phrase.head and reaches):
            lifts |= term.lifts
    return lifts


def without_qualifier(key: str) -> str:
    """ "Pasta", for "gluten free pasta"; nothing when the name has no qualifier."""
    words = key.split()
    for start, count in product(range(len(words)), (1, 2, 3)):
        if " ".join(words[start : start + count]) in load_wording().qualifiers:
            return " ".join(words[:start] + words[start + count :])
    return ""


def unqualified(key: str, catalogue: Catalogue) -> Food | None:
    """The usual food behind a special one."""
    words = without_qualifier(key).split()
    return next(
        filter(None, (catalogue.by_key(" ".join(words[start:])) for start in range(len(words)))), None
    )
