"""Turn a message into tool calls. Unless all of it is understood, only an allergy in it is acted on."""

from dataclasses import dataclass, field, replace

from plans.chat.phrases import patterns
from plans.chat.phrases.asides import follows_up_a_rule, is_aside, meals_spoken_of
from plans.chat.phrases.changes import MealWish, read_change
from plans.chat.phrases.clauses import Clause, clauses_of, not_understood
from plans.chat.phrases.patterns import SUBJECTS, TARGETS, WANTS, Role
from plans.chat.phrases.targets import Calendar, Target
from plans.chat.phrases.tastes import NO_LIFTING, TasteReader, is_about_a_diet, refuse_lifting
from plans.chat.phrases.words import read_words
from plans.inputs import LONGEST_MESSAGE
from plans.language.scene import Call, Interpretation, Scene, Unclear
from plans.wishes.patterns import ALLERGENS_OF
from recipes.foods import Catalogue

HELP = (
    "What would you like to change? For example: “swap Tuesday for something quicker”, "
    "“we're out on Friday” or “no mushrooms”."
)
_THE_REST = "I didn't follow the rest of that. If it asked for anything else, could you say it on its own?"
_CONDITIONS = ("coeliac", "celiac", "alpha gal", "alpha gal syndrome")
_ANSWERS = (*TARGETS, Role.MEMBER, Role.NUMBER, Role.PEOPLE, Role.THING)


def interpret(message: str, scene: Scene, catalogue: Catalogue, *, pending: str = "") -> Interpretation:
    """`pending` is the person's last message, if it was answered with a question."""
    if len(message) > LONGEST_MESSAGE:
        return Interpretation(
            question=f"That is over {LONGEST_MESSAGE:,} characters. Could you say it in fewer?"
        )
    clauses = _clauses(message, scene, catalogue)
    reading = _read(clauses, scene, catalogue)
    if not reading.calls and (allergies := _allergies_alone(clauses, scene, catalogue)):
        return Interpretation(allergies, _THE_REST)
    if reading.calls or not clauses or not 0 < len(pending) <= LONGEST_MESSAGE:
        return reading
    if any(clause.content and _is_a_question(clause) for clause in clauses):
        return reading  # "Is Monday spicy?" does not say which day was meant.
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


def _read(clauses: list[Clause], scene: Scene, catalogue: Catalogue) -> Interpretation:
    try:
        return Interpretation(_Message(scene, catalogue).calls(clauses))
    except Unclear as unclear:
        return Interpretation(question=str(unclear))


def _allergies_alone(clauses: list[Clause], scene: Scene, catalogue: Catalogue) -> tuple[Call, ...]:
    """An allergy that is stated plainly, unless the words around it could be taking it back."""
    stated = [c for c in clauses if c.of(Role.MEMBER) and (c.of(Role.ALLERGY) or c.says(*_CONDITIONS))]
    doubts = (Role.NOT, Role.HEDGE, Role.IF, Role.FINE, Role.NEVER_MIND, Role.UNDO)
    if any(clause.of(*doubts) for clause in clauses):
        return ()
    return tuple(call for clause in stated for call in _read([clause], scene, catalogue).calls)


def _completed(earlier: list[Clause], answer: Clause, scene: Scene, catalogue: Catalogue) -> list[Clause]:
    """The earlier clauses, with the answer put where something was missing or wrong."""
    calendar, completed = Calendar(scene, catalogue), list(earlier)
    for place, clause in enumerate(earlier):
        stuck = not is_aside(clause) and not _read([clause], scene, catalogue).calls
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
    exchanging = clause.says(*patterns.EXCHANGING) and len(clause.of(Role.DAY)) == 2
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


def _is_a_question(clause: Clause) -> bool:
    """One that asks about the plan. "What else is there?" asks for a change."""
    first = clause.words[0]
    inverted = first.text in patterns.ASKING and clause.join not in ("and", "but")
    about_a_day = clause.asked and first.role is Role.DAY and clause.says("is")
    return bool(clause.of(Role.QUESTION) or inverted or about_a_day) and not clause.of(Role.OPTIONS)


@dataclass
class _Step:
    call: Call
    target: Target | None = None
    criteria: list[str] = field(default_factory=list)


class _Message:
    def __init__(self, scene: Scene, catalogue: Catalogue) -> None:
        self._calendar, self._tastes = Calendar(scene, catalogue), TasteReader(scene, catalogue)
        self._wishes: list[Call | MealWish] = []
        self._near: list[Target] = []
        self._otherwise = HELP

    def calls(self, clauses: list[Clause]) -> tuple[Call, ...]:
        for clause in clauses:
            refuse_lifting(clause)
        for clause in clauses:
            self._read(clause)
        calls = _without_twice_said(self._settled())
        if not calls:
            raise Unclear(self._otherwise)
        return calls

    def _read(self, clause: Clause) -> None:
        if clause.of(Role.NEVER_MIND):
            raise Unclear("All right, nothing has changed. " + HELP)
        if not clause.content or clause.only(Role.FINE):
            return
        if self._tastes.ruled_out and not self._near and follows_up_a_rule(clause):
            return
        if _is_a_question(clause):
            if self._tastes.ruled_out and not clause.of(Role.ALLERGY, Role.MEMBER):
                return  # The reply will say which meals broke the new rule.
            raise Unclear("I can change the plan, but I can't answer questions about it. " + HELP)
        if is_aside(clause):
            # A day to come that no wish takes up may have been a wish that was not understood.
            past = clause.says(*patterns.PAST) or all(day.text == "today" for day in clause.of(Role.DAY))
            self._note(clause, MealWish("", meals_spoken_of(clause, self._calendar), in_passing=past))
            return
        a_rule = clause.of(Role.ALLERGY) or (clause.of(Role.MEMBER) and is_about_a_diet(clause))
        if hedges := clause.of(Role.HEDGE, Role.IF, *(() if a_rule else (Role.VAGUE,))):
            raise Unclear(f"You said “{hedges[0].text}”, so I have left things as they are. " + HELP)
        self._take_wish(clause)

    def _take_wish(self, clause: Clause) -> None:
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
            self._note(clause, read_change(clause, self._calendar, self._near))

    def _note(self, clause: Clause, change: MealWish) -> None:
        self._tastes.note_who(clause)
        if change.targets:
            self._near = change.targets
        elif change.tool:
            change.targets = self._near
        else:
            return
        self._wishes.append(change)

    def _is_about_people(self, clause: Clause) -> bool:
        if clause.of(Role.ALLERGY):
            if clause.of(Role.DAY):
                raise Unclear("An allergy holds on every day. Please say who has it, with no day.")
            return True
        if any(word.text != "all week" for word in clause.of(Role.DAY, Role.MEAL)):
            return False
        if self._near and self._tastes.is_about_a_guest(clause) and clause.of(Role.DIET, Role.FREE):
            return False
        if is_about_a_diet(clause) and (clause.of(*SUBJECTS, Role.UNKNOWN) or clause.join == "and"):
            return True
        if clause.says("anything") and clause.of(Role.THING) and clause.of(Role.NOT, Role.SKIP):
            return not self._near
        stance = clause.of(Role.BAN, Role.LIKE, Role.FREE, Role.NOT) or clause.says(*patterns.REMOVING)
        plain = clause.only(
            *(*SUBJECTS, Role.BAN, Role.LIKE, Role.FREE, Role.NOT, Role.SKIP),
            *(Role.THING, Role.DIET, Role.UNKNOWN, Role.DAY),
        )
        return bool(stance and plain and clause.of(*WANTS, Role.UNKNOWN)) and self._is_for_good(clause)

    def _is_for_good(self, clause: Clause) -> bool:
        """After "swap Tuesday", "I fancy fish" is about Tuesday, and "I hate fish" is for good."""
        last = self._wishes[-1] if self._wishes else None
        open_swap = isinstance(last, MealWish) and last.tool in ("", "swap_meal", "get_alternatives")
        passing = clause.says("fancy", "want", "would", "prefer", "without", "nothing", "not", "something")
        if clause.content[0].role is Role.NOT and not isinstance(last, Call):
            return False
        lasting = clause.says("more", "prefer", "in general", "more often", "all the time")
        if clause.says("to use up", "use up", "use"):
            return False
        if passing and clause.of(Role.LIKE) and not lasting:
            return False
        # "Sunday: no chicken" and "swap Sunday but no chicken" are about Sunday.
        only_a_day = isinstance(last, MealWish) and not (last.tool or last.content or last.in_passing)
        for_that_meal = clause.words[0].text == "no" and (clause.join == "but" or only_a_day)
        return not (open_swap and (passing or for_that_meal))

    def _settled(self) -> tuple[Call, ...]:
        """One call for each wish and meal, in the order said."""
        changes = [wish for wish in self._wishes if isinstance(wish, MealWish)]
        replanning = Call("replan") in self._wishes
        following: list[Target] = []
        for change in reversed(changes):
            if not change.targets and not change.negated:
                change.targets = following
            following = [] if change.tool == "lock_meal" else change.targets or following
            if replanning and change.content:
                # "Monday is fine, redo the rest."
                change.tool, change.arguments = "lock_meal", {"locked": True}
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
    def _check_used(change: MealWish, steps: list[_Step]) -> None:
        """A meal that was named with no wish must have been taken up by another clause."""
        used = all(any(s.target and s.target.overlaps(target) for s in steps) for target in change.targets)
        if change.tool == "guests" and not (used and steps):
            raise Unclear("How many will be eating in all?")
        if not used and not ((change.content or change.in_passing) and steps):
            raise Unclear("What would you like to do with that meal: swap, skip, move or keep it?")


def _without_twice_said(calls: tuple[Call, ...]) -> tuple[Call, ...]:
    """ "Sam is allergic to eggs, so no eggs for him" is one rule."""
    allergic = [
        (c.arguments.get("member"), c.arguments["allergen"]) for c in calls if c.name == "add_allergy"
    ]

    def is_covered(call: Call) -> bool:
        allergens = ALLERGENS_OF.get(call.arguments["value"], ()) if call.name == "add_preference" else ()
        return bool(allergens) and all((call.arguments.get("member"), one) in allergic for one in allergens)

    return tuple(call for call in calls if not is_covered(call))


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
        swap, other = (step, new) if step.call.name == "swap_meal" else (new, step)
        if swap.criteria == ["quicker"] and names - {"move_meal", "disable_day"} == {"swap_meal"}:
            # In "Monday is busy, move it to Friday", being busy is only the reason.
            step.call, step.criteria = other.call, []
            return
        if "disable_day" in names and names & {"swap_meal", "enable_day", "set_servings"}:
            raise Unclear("Should that meal be skipped, or stay in the plan?")
        if new.call.name == "swap_meal" and step.call.arguments.get("locked"):
            raise Unclear("Should that meal be kept, or changed?")
    steps.append(new)
