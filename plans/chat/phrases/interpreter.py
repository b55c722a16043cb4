"""Turn a message into tool calls. All of it is understood, or none of it is acted on."""

from dataclasses import dataclass, field, replace

from plans.chat.phrases import wording
from plans.chat.phrases.changes import Change, not_understood, read_change
from plans.chat.phrases.clauses import Clause, clauses_of
from plans.chat.phrases.scene import Call, Reading, Scene, Unclear
from plans.chat.phrases.targets import Calendar, Target
from plans.chat.phrases.tastes import NO_LIFTING, Tastes, is_about_a_diet, refuse_lifting
from plans.chat.phrases.wording import STANCES, SUBJECTS, TARGETS, VERBS, WANTS, Role
from plans.chat.phrases.words import read_words
from recipes.foods.catalogue import Catalogue

LONGEST_MESSAGE = 2000
HELP = (
    "What would you like to change? For example: “swap Tuesday for something quicker”, "
    "“we're out on Friday” or “no mushrooms”."
)
_ANSWERS = (*TARGETS, Role.MEMBER, Role.NUMBER, Role.PEOPLE, Role.THING)


def interpret(message: str, scene: Scene, catalogue: Catalogue, *, pending: str = "") -> Reading:
    """`pending` is the person's last message, if it was answered with a question."""
    if len(message) > LONGEST_MESSAGE:
        return Reading(question=f"That is over {LONGEST_MESSAGE:,} characters. Could you say it in fewer?")
    clauses = _clauses(message, scene, catalogue)
    reading = _read(clauses, scene, catalogue)
    if reading.calls or not clauses or not 0 < len(pending) <= LONGEST_MESSAGE:
        return reading
    earlier = _clauses(pending, scene, catalogue)
    if len(clauses) == 1 and clauses[0].content and clauses[0].only(*_ANSWERS):
        # "Lunch and dinner" is the wish twice over, and not the two changing places.
        answers = (
            [Clause([meal]) for meal in clauses[0].content[:6]] if clauses[0].only(Role.MEAL) else clauses
        )
        completed = [clause for answer in answers for clause in _completed(earlier, answer, scene, catalogue)]
        return _read(completed, scene, catalogue) if completed != earlier else reading
    if not _read(earlier, scene, catalogue).calls:
        together = _read(earlier + clauses, scene, catalogue)
        return together if together.calls else reading
    return reading


def _clauses(message: str, scene: Scene, catalogue: Catalogue) -> list[Clause]:
    return [clause for sentence in read_words(message, scene, catalogue) for clause in clauses_of(sentence)]


def _read(clauses: list[Clause], scene: Scene, catalogue: Catalogue) -> Reading:
    try:
        return Reading(_Message(scene, catalogue).calls(clauses))
    except Unclear as unclear:
        return Reading(question=str(unclear))


def _completed(earlier: list[Clause], answer: Clause, scene: Scene, catalogue: Catalogue) -> list[Clause]:
    """The earlier clauses, with the answer put where something was missing or wrong."""
    calendar, completed = Calendar(scene, catalogue), list(earlier)
    for place, clause in enumerate(earlier):
        stuck = not _is_background(clause) and not _read([clause], scene, catalogue).calls
        # "Swap Friday" is a whole call, and yet the tool asks which meal.
        lacks_the_meal = answer.of(Role.MEAL) and clause.of(Role.DAY) and not clause.of(Role.MEAL)
        if stuck or lacks_the_meal:
            completed[place] = _answered(clause, answer, calendar)
            if not answer.only(Role.MEAL):
                break
    return completed


def _answered(clause: Clause, answer: Clause, calendar: Calendar) -> Clause:
    given = {word.role for word in answer.content}
    words, added = list(clause.words), answer.words
    if Role.MEMBER in given:
        if clause.content and clause.content[0].role is Role.UNKNOWN:
            words.remove(clause.content[0])
        return replace(clause, words=answer.of(Role.MEMBER) + [w for w in words if w.role not in SUBJECTS])
    if Role.NUMBER in given:
        words = [word for word in words if word.role not in (Role.GUESTS, Role.NUMBER, Role.LIKE)]
        return replace(clause, words=[*words, *added, replace(added[0], role=Role.PEOPLE, text="people")])
    exchanging = clause.says(*wording.EXCHANGING) and len(clause.of(Role.DAY)) == 2
    if clause.of(Role.MOVE) or (exchanging and given == {Role.MEAL}):
        if given == {Role.MEAL} and (days := clause.of(Role.DAY)):
            place = words.index(days[0]) + 1
            return replace(clause, words=words[:place] + answer.of(Role.MEAL) + words[place:])
        return replace(clause, words=words + added)
    if Role.THING in given and clause.of(Role.DISH):
        added = [replace(word, role=Role.DISH) if word.role is Role.THING else word for word in added]
        given = {Role.DISH}
    elif Role.THING in given and not clause.of(Role.ALLERGY, Role.DAY):
        return clause
    if Role.DAY in given and not any(map(calendar.dishes, clause.of(Role.DISH))):
        given.add(Role.DISH)
    outdated = given | ({Role.WHICH, Role.JOIN} if Role.DAY in given else set())
    return replace(clause, words=[word for word in words if word.role not in outdated] + added)


def _is_background(clause: Clause) -> bool:
    """A statement that gives a reason and asks for nothing: "the in-laws are coming"."""
    if clause.of(*VERBS, *STANCES, Role.DAY, Role.DIET, Role.QUALITY, Role.NUMBER, Role.ELSE):
        return False
    if clause.of(Role.LACK):
        return not clause.of(Role.MEMBER)
    if clause.of(Role.THING, Role.DISH):
        return clause.says("had", "ate") and clause.words[0].role in (Role.WE, Role.ME)
    asking = clause.says("can", "could", "please", "need", "needs", "should", "you")
    return clause.says(*wording.TELLING) and not asking and not clause.of(Role.MEMBER, Role.SOMEONE)


def _sets_the_day(clause: Clause) -> bool:
    """A reason that names the day for the clause beside it: "the kids have football on Monday"."""
    told = clause.says(*wording.TELLING) and not clause.says("can", "could", "please", "you")
    plain = clause.only(Role.DAY, Role.MEAL, Role.UNKNOWN, Role.MEMBER, Role.SOMEONE)
    return bool(told and plain and clause.of(Role.DAY) and clause.of(Role.UNKNOWN))


@dataclass
class _Step:
    call: Call
    target: Target | None = None
    criteria: list[str] = field(default_factory=list)


class _Message:
    def __init__(self, scene: Scene, catalogue: Catalogue) -> None:
        self._calendar, self._tastes = Calendar(scene, catalogue), Tastes(scene, catalogue)
        self._wishes: list[Call | Change] = []
        self._near: list[Target] = []
        self._otherwise = HELP

    def calls(self, clauses: list[Clause]) -> tuple[Call, ...]:
        for clause in clauses:
            refuse_lifting(clause)
        for clause in clauses:
            self._read(clause)
        calls = self._settled()
        if not calls:
            raise Unclear(self._otherwise)
        return calls

    def _read(self, clause: Clause) -> None:
        if clause.of(Role.NEVER_MIND):
            raise Unclear("All right, nothing has changed. " + HELP)
        if not clause.content or clause.only(Role.FINE):
            return
        first = clause.words[0].text
        opens_a_question = first in wording.ASKING and clause.join not in ("and", "but")
        opens_a_question |= clause.asked and clause.words[0].role is Role.DAY and clause.says("is")
        if (clause.of(Role.QUESTION) or opens_a_question) and not clause.of(Role.OPTIONS):
            raise Unclear("I can change the plan, but I can't answer questions about it. " + HELP)
        if _is_background(clause):
            return
        if hedges := clause.of(Role.HEDGE):
            raise Unclear(f"You said “{hedges[0].text}”, so I have left things as they are. " + HELP)
        if clause.of(Role.UNDO, Role.REPLAN):
            if not clause.only(Role.UNDO, Role.LIKE) and not clause.only(Role.REPLAN, Role.LIKE):
                raise not_understood(clause)
            self._wishes.append(Call("undo" if clause.of(Role.UNDO) else "replan"))
        elif clause.of(Role.FINE) and clause.of(Role.THING) and clause.only(Role.FINE, Role.THING, *SUBJECTS):
            self._otherwise = NO_LIFTING
        elif self._is_about_people(clause):
            words = [replace(w, role=Role.THING) if w.role is Role.DISH else w for w in clause.words]
            self._wishes += self._tastes.calls(replace(clause, words=words))
        else:
            if _sets_the_day(clause):
                clause = replace(
                    clause, words=[word for word in clause.words if word.role is not Role.UNKNOWN]
                )
            change = read_change(clause, self._calendar, self._near)
            if change.targets:
                self._near = change.targets
            elif change.tool:
                change.targets = self._near
            self._wishes.append(change)

    def _is_about_people(self, clause: Clause) -> bool:
        if clause.of(Role.ALLERGY):
            if clause.of(Role.DAY):
                raise Unclear("An allergy holds on every day. Please say who has it, with no day.")
            return True
        if any(word.text != "all week" for word in clause.of(Role.DAY, Role.MEAL)):
            return False
        if is_about_a_diet(clause) and (clause.of(*SUBJECTS, Role.UNKNOWN) or clause.join == "and"):
            return True
        stance = clause.of(Role.BAN, Role.LIKE, Role.FREE, Role.NOT) or clause.says(*wording.REMOVING)
        plain = clause.only(
            *(*SUBJECTS, Role.BAN, Role.LIKE, Role.FREE, Role.NOT, Role.SKIP),
            *(Role.THING, Role.DIET, Role.UNKNOWN, Role.DAY),
        )
        if not (stance and plain and clause.of(*WANTS, Role.UNKNOWN)):
            return False
        # After "swap Tuesday", "I fancy fish" is about Tuesday, and "I hate fish" is for good.
        last = self._wishes[-1] if self._wishes else None
        open_swap = isinstance(last, Change) and last.tool in ("", "swap_meal", "get_alternatives")
        passing = clause.says("fancy", "want", "would", "prefer", "without", "nothing", "not", "something")
        if clause.content[0].role is Role.NOT and not isinstance(last, Call):
            return False
        lasting = clause.says("more", "prefer", "in general", "more often", "all the time")
        if clause.says("to use up", "use up", "use"):
            return False
        if passing and clause.of(Role.LIKE) and not lasting:
            return False
        return not (open_swap and (passing or (clause.says("no") and clause.join == "but")))

    def _settled(self) -> tuple[Call, ...]:
        """One call for each wish and meal, in the order said."""
        changes = [wish for wish in self._wishes if isinstance(wish, Change)]
        replanning = Call("replan") in self._wishes
        following: list[Target] = []
        for change in reversed(changes):
            if not change.targets and not change.negated:
                change.targets = following
            following = change.targets or following
        steps: list[_Step] = []
        for wish in self._wishes:
            if isinstance(wish, Call):
                steps += [] if any(step.call == wish for step in steps) else [_Step(wish)]
                continue
            only_a_grumble = wish.negated or (replanning and wish.tool == "swap_meal" and not wish.criteria)
            if wish.tool and not wish.targets and not only_a_grumble:
                raise Unclear("Which day or meal do you mean?")
            for target in wish.targets if wish.tool not in ("", "guests") else ():
                call = Call(wish.tool, {**self._calendar.arguments(target), **wish.arguments})
                _add(steps, _Step(call, target, list(wish.criteria)))
        for change in changes:
            self._check_used(change, steps)
        return tuple(
            Call(step.call.name, {**step.call.arguments, "criteria": ", ".join(step.criteria)})
            if step.criteria
            else step.call
            for step in steps
        )

    @staticmethod
    def _check_used(change: Change, steps: list[_Step]) -> None:
        """A meal that was named with no wish must have been taken up by another clause."""
        used = all(any(s.target and s.target.overlaps(target) for s in steps) for target in change.targets)
        if change.tool == "guests" and not (used and steps):
            raise Unclear("How many will be eating in all?")
        if not used and not (change.content and steps):
            raise Unclear("What would you like to do with that meal: swap, skip, move or keep it?")


def _add(steps: list[_Step], new: _Step) -> None:
    """Two clauses about one meal make one call where they agree, and a question where they do not."""
    for step in steps:
        if not (step.target and new.target and step.target.overlaps(new.target)):
            continue
        names = {step.call.name, new.call.name}
        if len(names) == 1 or names == {"swap_meal", "get_alternatives"}:
            shared = step.call.arguments.keys() & new.call.arguments.keys() - {"reason"}
            if any(step.call.arguments[key] != new.call.arguments[key] for key in shared):
                raise Unclear("That asks for two different things for one meal. Which would you like?")
            name = "get_alternatives" if len(names) > 1 else new.call.name
            step.call = Call(name, {**new.call.arguments, **step.call.arguments})
            step.criteria = list(dict.fromkeys(step.criteria + new.criteria))
            if any(wish.startswith("under ") for wish in step.criteria) and "quicker" in step.criteria:
                step.criteria.remove("quicker")
            return
        if names == {"swap_meal", "move_meal"} and step.criteria == ["quicker"]:
            # In "Monday is busy, move it to Friday", being busy is only the reason.
            step.call, step.criteria = new.call, []
            return
        if "disable_day" in names and names & {"swap_meal", "enable_day", "set_servings"}:
            raise Unclear("Should that meal be skipped, or stay in the plan?")
        if new.call.name == "swap_meal" and step.call.arguments.get("locked"):
            raise Unclear("Should that meal be kept, or changed?")
    steps.append(new)
