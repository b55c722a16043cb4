"""What a person changed in a form, told apart from what someone else changed while it was open.

A form that edits something carries a record of what it showed. `merge` compares three versions of each
field: shown, sent, and stored now. Pages use it through `EditForm`, and the admin through `BaseAdmin`.
"""

import hashlib
import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from django.http import QueryDict

RECORD = "shown"  # The hidden input's name.
CONFLICT = "Nothing was saved, because this was changed while you had it open. Check the marked fields."
DAMAGED = "Nothing was saved, because the form came damaged. Look it over, and save again."

# Text, a tick box, or a set: the ticked boxes of a group, or words typed with commas between them.
Value = str | bool | list[str]


@dataclass
class Merged:
    values: dict[str, Value]  # What is stored, with this person's changes.
    changed: list[str] = field(default_factory=list)  # By this person.
    outdated: list[str] = field(default_factory=list)  # By someone else.
    unseen: list[str] = field(default_factory=list)  # By someone else, to words other than were sent.
    conflicts: dict[str, str] = field(default_factory=dict)  # By both: what to tell this person.
    is_damaged: bool = False  # The record is there, and cannot be read.


@dataclass(frozen=True)
class Stored:
    """A form's fields as they are stored now.

    `commas` names the sets that are typed in one box. `tidy` gives a field's text as it would be shown
    once saved, so that sending a form twice is no conflict with oneself.
    """

    values: Mapping[str, Value]
    commas: Collection[str] = ()
    tidy: Mapping[str, Callable[[str], str]] = field(default_factory=dict)

    @property
    def record(self) -> str:
        return json.dumps({name: self._trace(name, value) for name, value in self.values.items()})

    def merge(self, data: QueryDict) -> Merged:
        record = self._record_in(data)
        shown, merged = record or {}, Merged(dict(self.values), is_damaged=record is None)
        for name, stored in self.values.items():
            now = self._trace(name, stored)
            if shown.get(name, now) != now:
                merged.outdated.append(name)
            # A browser sends every text box, and of tick boxes only the ticked.
            is_ticked = not isinstance(stored, str) and name not in self.commas
            if name not in data and not (is_ticked and name in shown):
                continue
            sent = self._sent(name, data)
            if isinstance(sent, list) and isinstance(stored, list):
                # With no record nothing counts as shown, so such a post can only add.
                merged.values[name] = _merge_sets(list(shown.get(name, [])), sent, stored)
            elif self._trace(name, sent) not in (shown.get(name), now):
                merged.values[name] = sent
                if name in merged.outdated:
                    merged.conflicts[name] = _conflict(stored)
            elif self._trace(name, sent) != now:
                merged.unseen.append(name)
            if merged.values[name] != stored:
                merged.changed.append(name)
        return merged

    def _sent(self, name: str, data: QueryDict) -> Value:
        if isinstance(self.values[name], bool):
            return bool(data.get(name))
        if isinstance(self.values[name], list) and name not in self.commas:
            return data.getlist(name)
        text = re.sub(r"\r\n?", "\n", "\n".join(data.getlist(name)))
        return split_commas(text) if name in self.commas else text

    def _trace(self, name: str, value: Value) -> str | list[str]:
        """A set's words, or enough of any other value to know it again."""
        if isinstance(value, list):
            return [word for item in value for word in split_commas(item)]
        text = re.sub(r"\r\n?", "\n", str(value)).strip()
        text = self.tidy[name](text) if name in self.tidy else text
        if re.fullmatch(r"\d+\.\d*", text):
            text = text.rstrip("0").rstrip(".")
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]

    def _record_in(self, data: QueryDict) -> dict[str, str | list[str]] | None:
        """Empty if there is none, and None if it cannot be read."""
        try:
            record = dict(json.loads(str(data.get(RECORD) or "{}")))
        except (ValueError, TypeError, RecursionError):
            return None
        return {name: record[name] for name, value in self.values.items() if _fits(record.get(name), value)}


def split_commas(text: str) -> list[str]:
    """A comma inside double quotes parts nothing."""
    parts = re.findall(r'(?:["“][^"“”\n]*["”]|[^,;\n])+', text)
    return [part.strip() for part in parts if part.strip()]


def _fits(trace: object, value: Value) -> bool:
    if isinstance(value, list):
        return isinstance(trace, list) and all(isinstance(word, str) for word in trace)
    return isinstance(trace, str)


def _merge_sets(shown: list[str], sent: list[str], stored: list[str]) -> list[str]:
    removed = set(shown) - set(sent)
    kept: list[str] = []
    for item in stored:
        # The API can store "nuts, raw" as one item, which a box shows as two. Untouched, it stays whole.
        words = split_commas(item)
        kept += [item] if removed.isdisjoint(words) else [word for word in words if word not in removed]
    known = {*shown, *(word for item in kept for word in split_commas(item))}
    return kept + [word for word in dict.fromkeys(sent) if word not in known]


def _conflict(stored: Value) -> str:
    now = f"It now says:\n{stored}" if stored else "It is now empty."
    return f"Someone else changed this too. Save again to keep yours. {now}"
