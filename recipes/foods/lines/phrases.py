"""Cut a line's terms into phrases, each of which names at most one thing."""

from dataclasses import dataclass, field, replace

from recipes.foods.catalogue.food import Use
from recipes.foods.catalogue.vocabulary import (
    AND,
    ASIDE,
    FRYING,
    OPTIONAL,
    OR,
    PART,
    PLAIN,
    PROSE,
    REMARK,
    UNKNOWN,
    WITH,
    is_never_a_noun,
    load_wording,
)
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.terms import AMOUNT, CLOSE, FOOD, OPEN, PAUSE, SLASH, Term
from recipes.foods.safety.dismissals import Doubt, Rule

START = "start"
_BREAKS = frozenset({OR, AND, WITH, REMARK, ASIDE, OPTIONAL, FRYING, PAUSE, SLASH})


@dataclass(slots=True)
class Phrase:
    """The head of a line is its food phrase, where every word must be known; the rest are notes."""

    lead: str  # the role of what came before it
    lead_key: str
    head: bool
    bracketed: bool = False
    opens_a_bracket: bool = False  # one that is inside no other
    terms: list[Term] = field(default_factory=list)
    noted: list[str] = field(default_factory=list)  # what the rest of the line says of how its food is sold
    # Filled in when the phrase is identified.
    uses: list[Use] = field(default_factory=list)
    food: str | None = None
    food_term: Term | None = None
    doubt: Doubt | None = None
    amount_doubt: str = ""  # why it is unclear what its amount is of
    excused: dict[int, Rule] = field(default_factory=dict)  # words that add no food, by their start

    @property
    def naming(self) -> bool:
        """Whether a food could be named here, unlike after "cut into"."""
        return self.head or self.lead != REMARK

    @property
    def names(self) -> list[Term]:
        return [term for term in self.terms if term.role == FOOD]

    def having(self, *roles: str) -> list[Term]:
        return [term for term in self.terms if term.role in roles]

    def between(self, first: Term, second: Term) -> list[Term]:
        return [term for term in self.terms if first.start < term.start < second.start]

    # The only three ways in which a word comes to be read otherwise than at first.

    def dismiss(self, term: Term, rule: Rule, *, role: str = PLAIN) -> None:
        """The word adds no food."""
        self._put(replace(term, role=role, foods=(), rule=rule, doubt=None))

    def name(self, term: Term, foods: tuple[str, ...], rule: Rule, *, key: str = "", end: int = 0) -> Term:
        """The word is these foods, perhaps under a longer name."""
        key, end = key or term.key, end or term.end
        return self._put(replace(term, role=FOOD, foods=foods, key=key, end=end, rule=rule, doubt=None))

    def mistrust(self, term: Term, doubt: Doubt) -> None:
        """The word is treated as an unknown one."""
        self._put(replace(term, role=UNKNOWN, rule=None, doubt=doubt))

    def _put(self, term: Term) -> Term:
        self.terms[[old.start for old in self.terms].index(term.start)] = term
        return term


def split_phrases(terms: list[Term]) -> list[Phrase]:
    """The phrases in the order in which they begin. A phrase carries on after a bracket inside it."""
    wording = load_wording()
    outer = current = Phrase(START, "", head=True)
    phrases = [outer]
    depth, named = 0, False
    for index, term in enumerate(terms):
        if term.key in wording.imitations and current.head and _ends_the_name(terms, index):
            term = replace(term, role=UNKNOWN, doubt=Doubt.IMITATION)
        term = replace(term, role=AND) if not named and _parts_two_counts(terms, index) else term
        role = term.role
        if role in (OPEN, CLOSE):
            depth = depth + 1 if role == OPEN else max(depth - 1, 0)
            if depth:
                current = Phrase(
                    OPEN, "(", head=False, bracketed=True, opens_a_bracket=role == OPEN and depth == 1
                )
                phrases.append(current)
            elif outer.naming:
                current = outer
            else:
                outer = current = Phrase(PAUSE, ")", head=False)
                phrases.append(current)
        elif role not in _BREAKS:
            if current.head and named and _opens_a_note(terms, index, current):
                outer = current = Phrase(PAUSE, "", head=False)
                phrases.append(current)
            current.terms.append(term)
            named = named or (not depth and _could_be_a_name(term))
        elif role == SLASH and _between_amounts(terms, index):
            continue
        elif depth or named or role in (OR, AND, SLASH):
            current = _phrase_after(term, current, named=named, bracketed=depth > 0)
            phrases.append(current)
            outer = outer if depth else current
    return [phrase for phrase in phrases if phrase.terms]


def _phrase_after(joiner: Term, before: Phrase, *, named: bool, bracketed: bool) -> Phrase:
    """ "Preferably", "such as" and their like open a note; a bare "or" carries the food phrase on."""
    carries_on = not named or joiner.role == SLASH or joiner.key in GRAMMAR.carries_on
    head = before.head and joiner.role in (OR, AND, WITH, SLASH) and carries_on
    is_or_and = joiner.role == AND and before.lead == OR and not before.terms
    lead = OR if joiner.role == SLASH or is_or_and else joiner.role
    return Phrase(lead, joiner.key, head, bracketed=bracketed)


def _could_be_a_name(term: Term) -> bool:
    wording = load_wording()
    is_a_food_alone = bool(term.foods) and term.key in wording.foods_alone
    return (
        term.role in (FOOD, UNKNOWN) or is_a_food_alone or (term.role == PROSE and term.key in wording.extras)
    )


def _opens_a_note(terms: list[Term], index: int, phrase: Phrase) -> bool:
    """Whether a note has lost its comma before this word: "oil I like it mild", "pecans broken up"."""
    wording, term = load_wording(), terms[index]
    if term.key in wording.clause_starts:
        return True
    if term.role not in (PROSE, PART) or term.key in wording.dishes or term.key in wording.sections:
        return False
    if not any(before.role == FOOD for before in phrase.terms):
        # "1 leek washed and sliced down the middle" goes on saying what to do.
        if phrase.lead == AND and phrase.terms and is_never_a_noun(phrase.terms[-1].key):
            return term.role == PROSE
        return phrase.lead == WITH and term.key in wording.equipment
    if any(after.key in wording.removals for after in terms[index + 1 : index + 3]):
        return True
    # Straight after the food, prose may be the rest of a product's name.
    return term.role == PROSE and phrase.terms[-1].role in (PLAIN, AMOUNT)


def _ends_the_name(terms: list[Term], index: int) -> bool:
    """Whether a word stands straight after a food, with no other food to follow."""
    if not index or terms[index - 1].role != FOOD:
        return False
    for term in terms[index + 1 :]:
        if term.role in (FOOD, UNKNOWN, OPEN) or term.role in _BREAKS:
            return term.role not in (FOOD, UNKNOWN)
    return True


def _parts_two_counts(terms: list[Term], index: int) -> bool:
    """The comma of "1 green, 1 red and 1 yellow pepper"."""
    around = terms[max(index - 2, 0) : index + 3]
    roles = [term.role for term in around]
    if roles == [AMOUNT, PLAIN, PAUSE, AMOUNT, FOOD]:
        return around[1].key in GRAMMAR.colours
    return roles == [AMOUNT, PLAIN, PAUSE, AMOUNT, PLAIN] and not (around[0].unit or around[3].unit)


def _between_amounts(terms: list[Term], index: int) -> bool:
    return 0 < index < len(terms) - 1 and terms[index + 1].role == AMOUNT and terms[index - 1].role != FOOD
