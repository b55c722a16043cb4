"""Group a sentence's words into clauses, one for each wish."""

from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise, takewhile

from plans.chat.phrases.patterns import FOR_GOOD, GLUE, PAST, STANCES, SUBJECTS, TARGETS, VERBS, WANTS, Role
from plans.chat.phrases.words import ChatWord, Sentence
from plans.language.scene import Unclear

_NAMING = (Role.SWAP, Role.MOVE, Role.LOCK, Role.UNLOCK)
_REACH = 15  # Words either side of a place that are looked at, to keep long messages quick.
_NOTHING = ChatWord(Role.FILLER, "")
_COUNTED_AFTER = frozenset({"for", "to", "just", "only", "be", "me", "us", "serves", "feed", "feeds"})


@dataclass
class Clause:
    words: list[ChatWord]
    join: str = ""
    asked: bool = False

    def of(self, *roles: Role) -> list[ChatWord]:
        return [word for word in self.words if word.role in roles]

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    def only(self, *roles: Role) -> bool:
        return all(word.role in roles for word in self.content)

    @property
    def content(self) -> list[ChatWord]:
        return [word for word in self.words if word.role not in (*GLUE, Role.WE, Role.ME)]

    @property
    def text(self) -> str:
        return " ".join(word.text.strip() for word in self.words).replace(" 's", "'s").replace(" ,", ",")


def not_understood(clause: Clause) -> Unclear:
    return Unclear(
        f"I didn't follow “{clause.text[:80]}”, so nothing has changed. Could you put it another way? "
        "For example: “swap Tuesday for something quicker”, “skip Friday” or “no mushrooms”."
    )


def clauses_of(sentence: Sentence) -> list[Clause]:
    pieces = [Clause([], asked=sentence.asked)]
    for word in _with_missing_joins(_with_dishes(_week_first(sentence.words))):
        if word.role is not Role.JOIN:
            pieces[-1].words.append(word)
        elif pieces[-1].words:
            pieces.append(Clause([], word.text, sentence.asked))
        elif word.text != ",":
            pieces[-1].join = word.text
    pieces = [piece for piece in pieces if piece.content or piece.of(Role.ME, Role.WE)]
    # An opening "no" answers us. A later one takes something back, and must not be lost.
    pieces = list(dropwhile(lambda piece: piece.text == "no", pieces))
    clauses: list[Clause] = []
    last = Clause([])
    for piece in pieces:
        if clauses and _runs_on(clauses[-1] if len(clauses[-1].words) < 60 else last, piece):
            clauses[-1].words += [ChatWord(Role.JOIN, piece.join), *piece.words]
        else:
            clauses.append(piece)
        last = piece
    for clause in clauses[:-1]:
        clause.asked = False
    return _with_gaps_filled(clauses)


def _with_gaps_filled(clauses: list[Clause]) -> list[Clause]:
    """The clauses, with what each leaves to the one before it."""
    for before, clause in pairwise(clauses):
        opening = [word.role if word.role is Role.MEMBER else word.text for word in clause.words[:2]]
        if opening == [Role.MEMBER, "to"] and (allergy := before.of(Role.ALLERGY)):
            # "Tom is allergic to soy and Priya to eggs."
            clause.words[1] = allergy[0]
        elif clause.join == "but" and before.of(Role.LIKE) and not before.of(*TARGETS) and _bans_it(clause):
            # "We love nuts but Sam can't have them."
            clause.words += before.of(Role.THING)
    return clauses


def _bans_it(clause: Clause) -> bool:
    return bool(clause.of(Role.BAN, Role.ALLERGY)) and clause.only(*SUBJECTS, Role.BAN, Role.ALLERGY)


def _runs_on(clause: Clause, piece: Clause) -> bool:
    """Whether a piece carries on the clause before it, as the rest of a list does."""
    if piece.of(Role.ALLERGY) and piece.only(Role.ALLERGY, *SUBJECTS):
        return bool(clause.of(Role.THING)) and not (clause.of(Role.MEMBER) and piece.of(Role.MEMBER))
    if piece.join not in (",", "and", "or", "nor", "plus", "as well as", "also") or piece.says(*PAST):
        return False
    if clause.only(*SUBJECTS):
        return piece.words[0].role in SUBJECTS or (bool(clause.of(Role.MEMBER)) and piece.join == ",")
    if not piece.content:
        return piece.only(*SUBJECTS) and piece.says("too", "as well") and bool(clause.of(Role.MEMBER))
    end, start = clause.content[-1].role, piece.content[0].role
    if end in TARGETS and start in TARGETS:
        if clause.only(*TARGETS) or piece.only(*TARGETS):
            return True
        waiting = clause.only(*TARGETS, Role.SWAP, Role.OPTIONS, Role.MOVE, Role.SKIP)
        ending = piece.only(*TARGETS, *WANTS, Role.ELSE) and not clause.of(Role.SKIP)
        return (
            waiting
            and ending
            and piece.join != ","
            and not piece.says("is", "needs", "looks", "should", "make")
        )
    listed = (*WANTS, Role.UNKNOWN, Role.FREE)
    if end in listed and start in listed:
        if piece.only(*listed):
            an_item = piece.join != "," or piece.words == piece.content
            return not piece.of(Role.UNKNOWN) or bool(an_item and clause.of(*STANCES))
        if clause.only(*WANTS, Role.MEMBER):
            return not piece.of(*VERBS)
        # "No fish or pork on Friday", but not "no pork, fish on Friday".
        return piece.join != "," and not clause.of(*TARGETS) and piece.only(*listed, *TARGETS)
    return piece.only(Role.MEMBER) and (end is Role.MEMBER or piece.says("too", "as well"))


def _with_missing_joins(words: list[ChatWord]) -> list[ChatWord]:
    """The words, with the "and" or comma that a hurried writer left out: "skip Friday swap Sunday"."""
    joined: list[ChatWord] = []
    piece = Clause([])
    for place, word in enumerate(words):
        rest = Clause(list(takewhile(lambda w: w.role is not Role.JOIN, words[place : place + _REACH])))
        if not rest.words:
            piece = Clause([])
        elif piece.words and _starts_afresh(piece, rest):
            joined.append(ChatWord(Role.JOIN, "and" if word.role in STANCES else ","))
            piece = Clause([word])
        else:
            piece.words = [*piece.words[-_REACH:], word]
        joined.append(word)
    return joined


def _starts_afresh(piece: Clause, rest: Clause) -> bool:
    """Whether `piece` is whole, and `rest` opens with what can only be another wish or a reason."""
    last, word = piece.words[-1], rest.words[0]
    if last.role in (Role.LINK, Role.THE, Role.NOT) or piece.of(Role.IF, Role.HEDGE, Role.QUESTION):
        return False
    change = piece.of(*TARGETS) and piece.of(*VERBS, *WANTS, Role.ELSE, Role.BAN, Role.FINE, Role.PEOPLE)
    taste = piece.of(*WANTS) and (piece.of(*STANCES) or piece.of(Role.MEMBER))
    reason = piece.of(Role.UNKNOWN, Role.LACK) and not piece.of(*STANCES) and not rest.of(Role.UNKNOWN)
    if [each.text for each in rest.words[:2]] == ["it", "is"]:
        return bool((change or taste) and rest.of(Role.UNKNOWN))
    if word.role in SUBJECTS:
        says_more = not rest.only(*SUBJECTS, *TARGETS) or rest.says("too", "as well", "coming")
        ended = last.role not in (*STANCES, *SUBJECTS) or last.text == "allergy"
        preamble = piece.of(Role.UNKNOWN) and piece.only(Role.UNKNOWN) and word.role in (Role.WE, Role.ME)
        return bool((change or taste or preamble) and says_more and ended)
    if word.role in (*_NAMING, Role.SKIP):
        named = rest.of(*TARGETS) or rest.says("it")
        return bool((change or taste or reason) and named and not piece.of(Role.OPTIONS, Role.NOT))
    if word.role is Role.BAN and rest.says("it", "them"):
        return bool(change or taste)
    if word.role in (Role.BAN, Role.LIKE):
        return bool(
            taste
            and last.role is Role.THING
            and rest.of(Role.THING)
            and not piece.of(*TARGETS)
            and not rest.of(*TARGETS)
        )
    if word.text == "give" and piece.of(Role.BAN) and rest.of(Role.REPLAN, Role.OPTIONS):
        return True
    if word.text in ("make", "need", "something", "can", "can we have"):
        return bool((reason or (change and rest.of(*TARGETS))) and rest.of(*VERBS, *WANTS, Role.ELSE))
    # "Thursday pasta Friday fish", or the other way round.
    roles = [Role.THING if w.role in WANTS else w.role for w in piece.content + rest.content]
    pairs = ([Role.DAY, Role.THING] * 2, [Role.THING, Role.DAY] * 2)
    return len(piece.content) == 2 and word.role not in GLUE and roles[:4] in pairs


def _week_first(words: list[ChatWord]) -> list[ChatWord]:
    """The words, with "Tuesday next week" turned into "next week Tuesday"."""
    turned: list[ChatWord] = []
    for word in words:
        follows_a_day = word.text == "next week" and bool(turned) and turned[-1].role is Role.DAY
        turned.insert(len(turned) - follows_a_day, word)
    return turned


def _with_dishes(words: list[ChatWord]) -> list[ChatWord]:
    """The words, with those that point at a planned meal ("the pasta one") made into one."""
    marked: list[ChatWord] = []
    place = 0
    while place < len(words):
        foods = list(takewhile(lambda word: word.role in (Role.THING, Role.DIET), words[place:]))
        run = foods or [words[place]]
        place += len(run)
        following = words[place : place + 3]
        if foods and _points_at_a_meal(marked[-2:], foods, following):
            one = bool(following) and following[0].text == "one"
            marked.append(ChatWord(Role.DISH, " ".join(food.text for food in foods), "one" if one else ""))
            place += one
        elif _stands_for_a_dish(marked[-1:], run[0], following):
            marked.append(replace(run[0], role=Role.FILLER))
        elif run[0].text in ("is out", "are out") and Clause(marked[-1:]).of(Role.THING):
            marked.append(replace(run[0], role=Role.BAN))
        else:
            marked += run
    return marked


def _points_at_a_meal(before: list[ChatWord], foods: list[ChatWord], following: list[ChatWord]) -> bool:
    earlier, last = [_NOTHING, _NOTHING, *before][-2:]
    # "Cut out the mushrooms" is about a food, and not about the one dish that has it.
    if _describes(following) or (earlier.role is Role.BAN and FOR_GOOD.fullmatch(earlier.text)):
        return False
    return (
        last.role is Role.THE
        or (last.text == "'s" and earlier.role is Role.DAY)
        or (last.role in _NAMING and foods[0].role is Role.THING)
        or (last.text == "not" and Clause(following[:1]).says("again"))
        or _is_the_subject(following)
    )


def _is_the_subject(following: list[ChatWord]) -> bool:
    """Whether the food before these words is a planned dish: "risotto is too heavy", "tacos can go"."""
    said = next(
        (word for word in following if word.text not in ("is", "are", "needs", "need", "to")), _NOTHING
    )
    if said.role in (Role.MOVE, Role.SWAP):
        return said is not following[0] or said.text.endswith("go")
    return said.role is Role.QUALITY and said.text.startswith(("too ", "takes ", "a "))


def _stands_for_a_dish(before: list[ChatWord], word: ChatWord, following: list[ChatWord]) -> bool:
    """ "A quick one" is no number, and "a vegetarian option" no list to choose from."""
    last = before[-1] if before else _NOTHING
    if word.text == "one":
        return last.text not in _COUNTED_AFTER and not _describes(following)
    return word.text == "option" and last.role in (*WANTS, Role.ELSE)


def _describes(following: list[ChatWord]) -> bool:
    return any(word.role in (Role.ALLERGY, Role.FREE, Role.OPTIONS, Role.PEOPLE) for word in following[:1])
