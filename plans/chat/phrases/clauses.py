"""Group a sentence's words into clauses, one for each wish."""

from dataclasses import dataclass, replace
from itertools import dropwhile

from plans.chat.phrases.wording import GLUE, STANCES, SUBJECTS, TARGETS, VERBS, WANTS, Role
from plans.chat.phrases.words import Sentence, Word

_NAMING = (Role.SWAP, Role.MOVE, Role.LOCK, Role.UNLOCK)
_COUNTED_AFTER = frozenset({"for", "to", "just", "only", "be", "me", "us", "serves", "feed", "feeds"})


@dataclass
class Clause:
    words: list[Word]
    join: str = ""
    asked: bool = False

    def of(self, *roles: Role) -> list[Word]:
        return [word for word in self.words if word.role in roles]

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    def only(self, *roles: Role) -> bool:
        return all(word.role in roles for word in self.content)

    @property
    def content(self) -> list[Word]:
        return [word for word in self.words if word.role not in (*GLUE, Role.WE, Role.ME)]

    @property
    def text(self) -> str:
        return " ".join(word.text.strip() for word in self.words).replace(" 's", "'s").replace(" ,", ",")


def clauses_of(sentence: Sentence) -> list[Clause]:
    pieces = [Clause([], asked=sentence.asked)]
    for word in _with_dishes(_week_first(sentence.words)):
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
            clauses[-1].words += [Word(Role.JOIN, piece.join), *piece.words]
        else:
            clauses.append(piece)
        last = piece
    return clauses


def _runs_on(clause: Clause, piece: Clause) -> bool:
    """Whether a piece carries on the clause before it, as the rest of a list does."""
    if piece.of(Role.ALLERGY) and piece.only(Role.ALLERGY, *SUBJECTS):
        return bool(clause.of(Role.THING)) and not (clause.of(Role.MEMBER) and piece.of(Role.MEMBER))
    if piece.join not in (",", "and", "or", "nor", "plus", "as well as", "also"):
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
        return waiting and ending and piece.join != "," and not piece.says("is", "needs", "looks", "should")
    listed = (*WANTS, Role.UNKNOWN, Role.FREE)
    if end in listed and start in listed:
        if piece.only(*listed):
            return not piece.of(Role.UNKNOWN) or bool(clause.of(*STANCES))
        if clause.only(*WANTS, Role.MEMBER):
            return not piece.of(*VERBS)
        # "No fish or pork on Friday", but not "no pork, fish on Friday".
        return piece.join != "," and not clause.of(*TARGETS) and piece.only(*listed, *TARGETS)
    return piece.only(Role.MEMBER) and (end is Role.MEMBER or piece.says("too", "as well"))


def _week_first(words: list[Word]) -> list[Word]:
    """The words, with "Tuesday next week" turned into "next week Tuesday"."""
    turned: list[Word] = []
    for word in words:
        follows_a_day = word.text == "next week" and bool(turned) and turned[-1].role is Role.DAY
        turned.insert(len(turned) - follows_a_day, word)
    return turned


def _with_dishes(words: list[Word]) -> list[Word]:
    """The words, with those that point at a planned meal ("the pasta one") made into one."""
    marked: list[Word] = []
    place = 0
    while place < len(words):
        word, end = words[place], place
        while end < len(words) and words[end].role in (Role.THING, Role.DIET):
            end += 1
        following = words[max(end, place + 1) : max(end, place + 1) + 1]
        before = marked[-1] if marked else Word(Role.FILLER, "")
        one = end < len(words) and words[end].text == "one"
        owned = before.text == "'s" and len(marked) > 1 and marked[-2].role is Role.DAY
        if end > place and (before.role is Role.THE or (word.role is Role.THING and before.role in _NAMING)):
            owned = True
        if before.text == "not" and following and following[0].text == "again":
            owned = True
        if end > place and owned and not _describes(following):
            name = " ".join(part.text for part in words[place:end])
            marked.append(Word(Role.DISH, name, "one" if one else ""))
            place = end + one
        elif word.text == "one" and before.text not in _COUNTED_AFTER and not _describes(following):
            marked.append(replace(word, role=Role.FILLER))
            place += 1
        else:
            marked += words[place : max(end, place + 1)]
            place = max(end, place + 1)
    return marked


def _describes(following: list[Word]) -> bool:
    return any(word.role in (Role.ALLERGY, Role.FREE, Role.OPTIONS, Role.PEOPLE) for word in following)
