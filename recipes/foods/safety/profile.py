"""All that the gate needs to know of a recipe, small enough to store beside it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal

from recipes.foods.catalogue.food import Use
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.lines.line import Line
from recipes.foods.safety.dismissals import Word

Place = Literal["line", "title", "heading", "method", "note", "swap", "paper"]
UNCONFIRMED = "Read from a photo or PDF, and not yet confirmed"


@dataclass(frozen=True)
class Entry:
    """One ingredient line, or one thing that only the title, a heading, the method or a note names."""

    text: str
    uses: tuple[Use, ...]
    known: bool = True
    place: Place = "line"

    @property
    def is_in_passing(self) -> bool:
        """The method or a note names it, and the list does not."""
        return self.place in ("method", "note")

    @property
    def is_title_doubt(self) -> bool:
        """The words are known, so there is nothing to teach: it is the ingredient that is missing."""
        return not self.known and self.place in ("title", "heading")


@dataclass(frozen=True)
class Profile:
    entries: tuple[Entry, ...] = ()
    # The words that add no food, under the name of the rule that says so.
    dismissed: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)
    # Every word of the title, the headings and the method, for an avoid that is a word to look for.
    prose: Mapping[str, str] = field(default_factory=dict, compare=False)

    @classmethod
    def of(
        cls, lines: Sequence[Line], unlisted: Iterable[Entry] = (), prose: Iterable[Word] = ()
    ) -> "Profile":
        """`unlisted` is what the title, the headings and the method add, and `prose` their words."""
        listed = [
            Entry(line.text, line.uses, line.recognized) for line in lines if line.uses or not line.recognized
        ]
        return cls((*listed, *unlisted), _by_rule([*(word for line in lines for word in line.words), *prose]))

    def with_prose(
        self, *, title: str, lines: Sequence[str], steps: Sequence[str], notes: Sequence[str] = ()
    ) -> "Profile":
        listed = {entry.text for entry in self.entries}
        texts = {"title": [title], "list": [text for text in lines if text not in listed], "method": steps}
        texts |= {"note": notes} if notes else {}
        prose = {place: "|".join(f" {phrase_key(text)} " for text in texts[place]) for place in texts}
        return replace(self, prose=prose)

    def with_lost(self, lines: Iterable[str]) -> "Profile":
        """With a doubt for each swapped line that the recipe no longer has."""
        lost = (Entry(text, (), known=False, place="swap") for text in lines)
        return replace(self, entries=(*self.entries, *lost))

    def as_unconfirmed(self) -> "Profile":
        """With a doubt about all of it: a line may have been misread, or missed."""
        return replace(self, entries=(*self.entries, Entry(UNCONFIRMED, (), known=False, place="paper")))

    @cached_property
    def is_unconfirmed(self) -> bool:
        return any(entry.place == "paper" for entry in self.entries)

    @cached_property
    def traits(self) -> frozenset[str]:
        return frozenset().union(*(u.contains | u.may_contain for entry in self.entries for u in entry.uses))

    @cached_property
    def foods(self) -> frozenset[str]:
        return frozenset(use.food for entry in self.entries for use in entry.uses if use.food)

    @cached_property
    def unknown(self) -> tuple[str, ...]:
        return tuple(entry.text for entry in self.entries if not entry.known)

    @cached_property
    def verified(self) -> bool:
        """Everything is known, and the list names a food."""
        return not self.unknown and any(entry.uses and entry.place == "line" for entry in self.entries)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Each entry's words and food names, for matching a word that the catalogue lacks."""
        texts = (" ".join([entry.text, *(use.food for use in entry.uses)]) for entry in self.entries)
        return tuple(f" {phrase_key(text)} " for text in texts)

    @cached_property
    def all_words(self) -> str:
        return "|".join(self.words)

    def to_json(self) -> dict[str, Any]:
        return {
            "read": [
                [
                    entry.text,
                    [_use_to_json(use) for use in entry.uses],
                    entry.known,
                    entry.place,
                ]
                for entry in self.entries
            ],
            "dismissed": self.dismissed,
            "prose": self.prose,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> "Profile":
        """An empty value gives an empty profile, which is unverified."""
        return cls(
            tuple(
                Entry(
                    text,
                    tuple(_use_from_json(*use) for use in uses),
                    known,
                    place,
                )
                for text, uses, known, place in (data or {}).get("read", ())
            ),
            (data or {}).get("dismissed", {}),
            prose=(data or {}).get("prose", {}),
        )


def _by_rule(words: Iterable[Word]) -> dict[str, list[str]]:
    dismissed: dict[str, set[str]] = {}
    for word in words:
        if word.rule and not word.foods:
            dismissed.setdefault(word.rule.name, set()).add(word.text)
    return {rule: sorted(texts) for rule, texts in dismissed.items()}


def _use_to_json(use: Use) -> list[str]:
    labels = [use.food, " ".join(sorted(use.contains)), " ".join(sorted(use.may_contain))]
    return [*labels, use.form] if use.form else labels


# A library names the same few foods over and over, so its profiles share them.
@lru_cache(maxsize=4000)
def _use_from_json(food: str, contains: str, may_contain: str, form: str = "") -> Use:
    return Use(food, frozenset(contains.split()), frozenset(may_contain.split()), form)
