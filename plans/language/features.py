"""The facts of which `features.toml` makes the classifiers' features. After a change, train them again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product, takewhile

from mealplanner.vocabulary import DAYS
from plans.language.intents import Intent
from plans.language.marks import NOTHING, Clause, Mark
from plans.language.parts import MORE
from plans.language.vocabulary import LISTS, MASKS, read_data

WINDOW = 12

_TEMPLATES = {name: text.strip().splitlines() for name, text in read_data("features").items()}
_NAMES = ("DAY", "ITEM", "QUALITY", "member", "number", "ACTION")


def _features(templates: str, facts: Mapping[str, object]) -> list[str]:
    values = {name: fact if isinstance(fact, list) else [fact] for name, fact in facts.items()}
    lines = _TEMPLATES[templates]
    return [f"{line}{each}" for line in lines for each in product(*(values[name] for name in line.split()))]


def _word(mark: Mark) -> str:
    """One word stands for any day, one for any food, and so on."""
    if mark.planned and mark.is_a("unknown"):
        return "DISH"
    if mark.text in LISTS["conditions"]:
        return "CONDITION"
    if mark.kind == "day" and mark.value not in DAYS:
        return "SPAN" if ".." in mark.value else "SPAN_" + mark.text.replace(" ", "_")
    is_plural = mark.is_a("day", "meal") and mark.text.endswith(("days", "ches", "ers"))
    return MASKS.get(mark.kind, mark.text) + "S" * is_plural


def _kind(mark: Mark) -> str:
    if mark.planned:
        return "PLANNED"
    if mark.kind in MASKS:
        return _word(mark).partition("_")[0]
    return mark.kind.upper() + (mark.value if mark.is_a("rated", "rating") else "")


def _cues(marks: Sequence[Mark]) -> list[str]:
    return list(dict.fromkeys(_kind(mark) for mark in marks if not mark.is_a("PLAIN")))


def _words(marks: Sequence[Mark]) -> list[str]:
    return [word for mark in marks for word in _word(mark).split()]


def _with_denials(marks: Sequence[Mark]) -> Iterator[Mark]:
    """What follows a "not" is another word, which says nothing for its usual intent: "don't undo that"."""
    is_denied = False
    for mark in marks:
        if is_denied and not mark.is_a("PLAIN", "NAME", "PERSON", "not"):
            yield replace(mark, kind=f"not_{mark.kind}", text=mark.text.replace(" ", "¬ ") + "¬")
        elif mark.text.startswith(("not ", "never ", "did not ", "stop ")):
            yield replace(mark, text=mark.text.replace(" ", "¬ ") + "¬")
        else:
            yield mark
        is_denied = mark.is_a("not") or (is_denied and mark.is_a("filler", "verb", "place"))


def _to_a_break(marks: Sequence[Mark]) -> list[Mark]:
    return list(takewhile(lambda mark: not mark.is_a("BREAK"), marks[:WINDOW]))


def of_part(marks: Sequence[Mark], earlier: Intent | None) -> list[str]:
    said = Clause(list(_with_denials(marks)))
    words, cues = ["^", *_words(said.marks)], _cues(said.marks)
    kinds = ["^", *(_kind(mark) for mark in said.marks if not mark.is_a("filler", "the", "unknown"))]
    denials = [at for at, word in enumerate(words) if word.rstrip("¬") in ("not", "no", "never")]
    facts = {
        "word": words,
        "word_pair": list(pairwise(words)),
        "word_skip": list(zip(words, words[2:], strict=False)),
        "stem": [word[:4] for word in words if word.islower() and len(word) > 3],
        "denied_word": [word for at in denials for word in words[at + 1 : at + 5]],
        "name": [cue for cue in cues if cue in ("MEMBER", "PLANNED", "DAY", "FOOD")],
        "phrase": [mark.text for mark in said.marks if " " in mark.text and mark.kind not in MASKS],
        "food": [mark.text for mark in said.of("FOOD")],
        "kind": kinds,
        "kind_pair": list(pairwise(kinds)),
        "cue_pair": list(combinations(cues[:WINDOW], 2)),
        "all_words": " ".join(words),
        "all_cues": " ".join(sorted(cues)),
        "days": len(said.values("DAY")),
        "planned": sum(mark.planned for mark in marks),
        "length": min(len(marks) // 2, 6),
        "earlier_intent": earlier and earlier.name,
    }
    return _features("part", facts)


def of_marks(marks: Sequence[Mark]) -> Iterator[tuple[list[str], list[str]]]:
    """For each mark, the features near it and those further off."""
    padded, texts = [NOTHING, NOTHING, *marks, NOTHING, NOTHING], [mark.text for mark in marks]
    words, kinds = [_word(mark) for mark in padded], [_kind(mark) for mark in padded]
    for at, mark in enumerate(marks):
        before, after, kind = _to_a_break(marks[:at][::-1]), _to_a_break(marks[at + 1 :]), kinds[at + 2]
        facts = {
            **dict(zip(("word_2", "word_1", "word0", "word1", "word2"), words[at:], strict=False)),
            **dict(zip(("kind_1", "kind", "kind1"), kinds[at + 1 :], strict=False)),
            "alike_before": min(kinds[: at + 2].count(kind), 2),
            "alike_after": min(kinds[at + 3 :].count(kind), 2),
            "repeated": texts.count(mark.text) > 1,
            "cue_before": _cues(before),
            "cue_after": _cues(after),
            "text": mark.text,
            "ending": mark.text[-3:],
            "word_in_clause": _words(before + after) if mark.is_a("NAME") else [],
        }
        yield _features("near_a_mark", facts), _features("further_from_a_mark", facts)


def of_roles_so_far(marks: Sequence[Mark], roles: Sequence[str]) -> list[str]:
    """For the first mark that has no role yet."""
    *earlier, kind = map(_kind, marks[: len(roles) + 1][-2 * WINDOW :])
    facts = {
        "kind": kind,
        "kind_1": "".join(earlier[-1:]),
        "last_role": roles[-1] if roles else "^",
        "roles_used": " ".join(sorted({*roles} - {"", MORE})),
        "roles_of_its_kind": " ".join(
            sorted({r for r, k in zip(roles[::-1], earlier[::-1], strict=False) if k == kind})
        ),
    }
    return _features("roles_so_far", facts)


def for_intent(intent: Intent, near: list[str], further: Sequence[str] = ()) -> list[str]:
    """Each feature counts by itself and for the intent's family, and a near one for the intent too."""
    of_its_family = [f"{intent.family}/{feature}" for feature in (*near, *further)]
    return [*near, *further, *of_its_family, *(f"{intent.name}:{feature}" for feature in near)]


def of_cut(left: Sequence[Mark], right: Sequence[Mark], guesses: Sequence[tuple[Intent, float]]) -> list[str]:
    """`guesses` are the likeliest intents of the left, the right and both together."""
    joins = [mark.text for mark in takewhile(lambda mark: mark.is_a("BREAK"), reversed(left))]
    body, following = left[: len(left) - len(joins)] or left, _to_a_break(right)
    (one, _), (other, _), (both, _) = guesses
    facts: dict[str, object] = {
        "always": "",
        "left_is_right": one is other,
        "left_is_both": one is both,
        "right_is_both": other is both,
        "last_word": _word(body[-1]),
        "last_kind": _kind(body[-1]),
        "first_kind": _kind(right[0]),
        "first_word": _words(right)[0],
        "first_words": " ".join(_words(right[:2])),
        "left_word": _words(left) + _cues(left),
        "right_word": _words(right) + _cues(right),
        "left_cue": _cues(left),
        "next_cue": _cues(following),
        "next_word": _words(following),
    }
    for side, (intent, chance) in zip(("left", "right", "both"), guesses, strict=True):
        facts |= {f"{side}_intent": intent.name, f"{side}_family": intent.family}
        facts[f"{side}_sure"] = bool(intent.tool), int(5 * chance**2)
    for side, clause in (("left", _to_a_break(body[::-1])[::-1]), ("right", following)):
        facts[f"{side}_names"] = " ".join(name for name in _NAMES if Clause(clause).of(name))
        facts[f"{side}_shape"] = " ".join(_kind(mark) for mark in clause if not mark.is_a("PLAIN"))
    near = _features("at_a_cut", facts)
    return [*near, *(f"{joins}{feature}" for feature in near), *_features("around_a_cut", facts)]
