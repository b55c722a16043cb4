"""A message as tool calls. Unless all of it is understood, only an allergy in it is acted on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from plans.language.answers import answer_in, offer_taken, with_answer
from plans.language.days import Calendar
from plans.language.doubts import doubt_about
from plans.language.intents import INTENTS
from plans.language.marks import Clause, Mark
from plans.language.outcomes import Outcome, outcome_of, outcomes_of
from plans.language.parts import marks_of
from plans.language.plain_allergies import possible_allergies, stated_allergies
from plans.language.scene import Interpretation, Scene, Unclear
from plans.language.steps import question_for
from recipes.foods import Catalogue

# How likely a reading must be: to change something; to do so once a question about it has been answered;
# to be answered or asked about; and to be offered as a button.
SURE, SURE_IF_ANSWERED, LIKELY, POSSIBLE = 0.85, 0.7, 0.5, 0.02
MOST_CHOICES = 3

_HELP = INTENTS["remark"].question
_THE_REST = "I didn't follow the rest of that. If it asked for anything else, could you say it on its own?"


@dataclass(frozen=True)
class Turn:
    """Where the conversation stands: the reply, the request that it is about, and what each button means."""

    reply: Interpretation
    request: Outcome | None = None
    offers: dict[str, Outcome] = field(default_factory=dict)


def interpret(text: str, scene: Scene, catalogue: Catalogue, pending: Sequence[str] = ()) -> Interpretation:
    """`pending` is the earlier messages that were each answered with a question, oldest first."""
    calendar, turn = Calendar(scene, catalogue), Turn(Interpretation())
    for message in (*pending, text):
        turn = _next_turn(turn, message, calendar)
    return turn.reply


def _next_turn(before: Turn, message: str, calendar: Calendar) -> Turn:
    choices, request = before.reply.choices, before.request
    picked = choices.index(message) if message in choices else offer_taken(message, choices)
    message = message if picked is None else choices[picked]
    if message in before.offers:
        return Turn(Interpretation(before.offers[message].calls), replace(before.offers[message], chance=1))
    marks = marks_of(message, calendar)
    if not marks:
        return Turn(Interpretation((), _HELP), request)
    outcomes = outcomes_of(marks, calendar, was_asked=bool(request))
    if request and (answer := answer_in(marks, outcomes[0], request)):
        answered = outcome_of(with_answer(request.steps, answer, calendar), calendar)
        outcomes = [replace(answered, chance=1 if request.chance >= SURE_IF_ANSWERED else request.chance)]
    turn = _decided(outcomes[0], _worth_offering(outcomes, marks, calendar))
    turn = _with_allergies(turn, outcomes, marks, calendar)
    is_small_talk = outcomes[0].intents == ["remark"] and not turn.reply.calls
    return replace(turn, request=request) if is_small_talk else turn


def _decided(best: Outcome, offered: Sequence[Outcome] = ()) -> Turn:
    # Each part that a message has lowers the chance of the whole.
    is_sure = best.chance ** (len(best.steps) ** -0.5) >= (SURE if best.changes else LIKELY)
    is_a_request = any(step.part.intent.tool for step in best.steps) and "maybe" not in best.intents
    problem = best.problem or Unclear(_HELP)
    if is_sure and best.changes and (doubt := doubt_about(best.steps)):
        offers = {best.offer: best} if best.offer else {}
        return Turn(Interpretation((), doubt, tuple(offers)), None, offers)
    if is_sure and best.calls:
        return Turn(Interpretation(best.calls), best)
    if is_sure and (problem.choices or {"lift", "never_mind"} & {*best.intents}):
        return Turn(Interpretation((), str(problem), problem.choices), best if is_a_request else None)
    if is_sure and "maybe" not in best.intents and "other" not in best.intents:
        offered = [each for each in offered if each.chance >= POSSIBLE]  # Its own question leads on.
    offers = {each.offer: each for each in offered[:MOST_CHOICES]}
    which = "one of these" if len(offers) > 1 else "this"
    unsure = f"I'm not sure that I followed. Did you mean {which}?" if offers else ""
    question = str(problem) if is_sure else unsure or question_for(INTENTS["other"], best.steps[-1].part)
    return Turn(Interpretation((), question, tuple(offers)), best if is_a_request else None, offers)


def _worth_offering(outcomes: list[Outcome], marks: list[Mark], calendar: Calendar) -> list[Outcome]:
    """Two or three, unless none is plausible and the message names no meal."""
    parts = len(outcomes[0].steps)
    if "maybe" in outcomes[0].intents:  # What is mused on is offered as if it were meant.
        as_meant = outcomes_of([mark for mark in marks if not mark.is_a("hedge")], calendar)
        outcomes = [each for each in as_meant if sum(bool(step.calls) for step in each.steps) == parts]
    offered = [each for each in outcomes if each.offer]
    plausible = sum(each is outcomes[0] or each.chance >= POSSIBLE for each in offered)
    return offered[: max(plausible, 2)] if plausible or Clause(marks).of("DAY") else []


def _with_allergies(turn: Turn, outcomes: list[Outcome], marks: list[Mark], calendar: Calendar) -> Turn:
    """An allergy is saved though the rest is not understood, and one that may be there is offered."""
    reply, best = turn.reply, outcomes[0]
    calls = list(reply.calls)
    agreed = [
        c for c in best.allergies if sum(each.chance for each in outcomes if c in each.allergies) >= SURE
    ]
    for call in (*stated_allergies(marks, calendar.catalogue), *agreed):
        calls += [] if call in calls else [call]
    is_beside_the_point = reply.calls and not best.changes
    possible = [] if is_beside_the_point else possible_allergies(Clause(marks), calls)
    more = [text for text, each in turn.offers.items() if any(call not in calls for call in each.calls)]
    choices = tuple(dict.fromkeys([*possible[: MOST_CHOICES - bool(more)], *more]))[:MOST_CHOICES]
    if calls and best.calls and all(call in calls for call in best.calls):
        question = "Is there another allergy in that?" if possible else ""
        return Turn(Interpretation(tuple(calls), question, tuple(possible[:MOST_CHOICES])), turn.request)
    if calls:
        return Turn(Interpretation(tuple(calls), _THE_REST, choices))
    return turn if reply.choices and not turn.offers else replace(turn, reply=replace(reply, choices=choices))
