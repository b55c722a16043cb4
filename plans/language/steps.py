"""Each clause of a message as a step: its calls, or the question that stands in their way."""

from collections import ChainMap, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, product

from plans.language import rules
from plans.language.days import Calendar, Target
from plans.language.intents import INTENTS, Intent, by_examples, cued, fitting, has_a_cue
from plans.language.marks import Clause
from plans.language.scene import Call, Unclear
from plans.language.slots import Slots

HELP = "What would you like to do? Try “swap Tuesday for something quicker” or “add milk to the list”."
SURE, SURER = 0.7, 0.9  # How likely a change must be, and one with no real cue beside an unknown word.
MOST_CHOICES = 3
_RULES = {"allergy": rules.allergy_calls, "diet": rules.diet_calls}


@dataclass(eq=False)
class Step:
    clause: Clause
    intent: Intent = INTENTS["aside"]
    calls: list[Call] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    problem: Unclear | None = None


@dataclass
class StepReader:
    clauses: list[Clause]
    calendar: Calendar

    def step(self, clause: Clause) -> Step:
        takes_a_name_back = clause.of("not") and clause.only("not", "member", "SMALL")
        if clause.of("never_mind") or takes_a_name_back:
            return Step(clause, INTENTS["doubt"], problem=Unclear(f"All right, nothing has changed. {HELP}"))
        if rules.lifts_a_rule(clause):
            return Step(clause, INTENTS["other"], problem=Unclear(rules.NO_LIFTING))
        if rules.states_an_allergy(clause):
            return self._filled(clause, INTENTS["allergy"])
        ranking = by_examples(clause, fitting(clause))
        intent, fixed = ranking[0][0], ranking[0][0].arguments
        alike = [odds for each, odds in ranking if each.tool == intent.tool and each.arguments == fixed]
        denied = Clause([b for a, b in pairwise(clause.marks) if a.kind == "not" or a.text == "not get"])
        is_a_change = intent.tool not in ("", "answer", "get_alternatives")
        is_a_guess = clause.of("unknown", "not_food", "someone") and not has_a_cue(clause, intent)
        if is_a_change and (sum(alike) < (SURER if is_a_guess else SURE) or denied.of("unknown", "ACTION")):
            return self.unsure(clause)
        if not intent.tool and _may_be_a_wish(clause, ranking[0][1] if intent.name == "other" else 0):
            return self.unsure(clause)
        return self._filled(clause, intent)

    def _filled(self, clause: Clause, intent: Intent) -> Step:
        slots = Slots(clause, self.clauses, self.calendar, intent.tense)
        try:
            if intent.name in _RULES:
                return Step(clause, intent, _RULES[intent.name](clause, self.clauses, self.calendar))
            filled = [getattr(slots, slot)(*names) for slot, *names in map(str.split, intent.slots)]
        except Unclear as unclear:
            return Step(clause, intent, [], slots.targets, unclear)
        calls = [Call(intent.tool, dict(ChainMap(*parts, intent.arguments))) for parts in product(*filled)]
        return Step(clause, intent, calls if intent.tool else [], slots.targets)

    def unsure(self, clause: Clause) -> Step:
        """A question, with the likeliest actions that the clause has the slots for."""
        offered = [each for each in cued(clause) if each.offer and has_a_cue(clause, each)]
        likeliest = [intent for intent, _ in by_examples(clause, offered)[:MOST_CHOICES]]
        usual = [INTENTS[name] for name in ("swap", "skip", "ask_meals") if clause.of("DAY", "named")]
        steps = [self._filled(clause, intent) for intent in (*likeliest, *usual)]
        choices = [self._offer(s) for s in steps if s.calls and (s.targets or not s.intent.tense)]
        doubts = [f"You said “{m.typed}”, so I have left things as they are." for m in clause.of("hedge")]
        doubt = doubts[-1] if doubts else f"I'm not sure what you mean by “{clause.typed[:80]}”."
        targets = next((step.targets for step in steps if step.targets), [])
        is_a_remark = clause.join.kind != "and" and not clause.of("ITEM", "list", "question")
        may_be_a_reason = (is_a_remark or clause.of("DAY", "named")) and not clause.of("hedge", "ACTION")
        intent = INTENTS["unsure" if may_be_a_reason else "other"]
        return Step(clause, intent, [], targets, Unclear(f"{doubt} {HELP}", choices))

    def _offer(self, step: Step) -> str:
        words = defaultdict(str, meal=" and ".join(map(self.calendar.in_words, step.targets)))
        for name, value in step.calls[0].arguments.items():
            words[name] = " and ".join(value) if isinstance(value, list) else str(value)
        return step.intent.offer.format_map(words).rstrip(": ")


def _may_be_a_wish(clause: Clause, chance_of_one: float) -> bool:
    """Whether a remark cannot be passed over, since it may ask for something that was not understood."""
    an_order = clause.join.kind == "and" and clause.marks[0].kind == "unknown" and clause.of("the")
    has_a_verb = clause.of("ACTION") and not clause.of("past", "rated")
    a_correction = clause.of("DAY") and clause.only("DAY", "filler", "no", "comma")
    return bool(chance_of_one > SURE or an_order or has_a_verb or a_correction or clause.of("hedge"))
