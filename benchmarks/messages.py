"""Measure the chat's reader on model-labelled messages.

    python -m benchmarks.messages tests/plans/language/messages/*.jsonl [--misses]

Each file has one JSON case a line: scene, message, the right calls, and sometimes a list of pending messages.
"""

import argparse
import time
from pathlib import Path
from statistics import median

from tests.plans.language.message_cases import Case, read_cases

LONG_MESSAGES = ("swap monday and ", "no peas, ", "thrusdy qwertyu ", "the pasta one ", "sam hates kiwi. ")


def _seconds(case: Case) -> float:
    start = time.process_time()
    case.read()
    return time.process_time() - start


def _report(path: Path, *, show_misses: bool) -> None:
    cases = read_cases(path)
    misses = [(case, reading) for case in cases if not case.met_by(reading := case.read())]
    wrong = [case for case, reading in misses if case.wrong_changes(reading)]
    offered = sum(case.met_by_a_button(reading) for case, reading in misses if case not in wrong)
    print(
        f"{path.name}: {len(cases) - len(misses)} of {len(cases)} right; {offered} more with one button; "
        f"{len(wrong)} with a wrong change; median {1000 * median(map(_seconds, cases[:50])):.0f} ms"
    )
    for case, reading in misses if show_misses else ():
        print(f"  {'WRONG ' * (case in wrong)}{case.message!r}: {reading.calls or reading.question}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the chat's reader.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each message that was misread")
    options = parser.parse_args()
    print(f"The first message takes {_seconds(Case('dinners', 'lock it', ())):.1f} s")
    for path in options.files:
        _report(path, show_misses=options.misses)
    slowest = max(_seconds(Case("dinners", (wish * 2000)[:2000], ())) for wish in LONG_MESSAGES)
    print(f"2,000 characters: at most {slowest:.1f} s")


if __name__ == "__main__":
    main()
