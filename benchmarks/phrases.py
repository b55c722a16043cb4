"""Measure the plain-phrase interpreter on model-labelled messages.

    python -m benchmarks.phrases tests/plans/chat/messages/*.jsonl [--misses]

Each file has one JSON case a line: scene, message, the right calls, and sometimes a pending message.
"""

import argparse
import time
from pathlib import Path
from statistics import median

from tests.plans.chat.cases import Case, read_cases


def _seconds(case: Case) -> float:
    start = time.process_time()
    case.read()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the plain-phrase interpreter.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each message that was misread")
    options = parser.parse_args()
    for path in options.files:
        cases = read_cases(path)
        misses = [(case, reading) for case in cases if not case.met_by(reading := case.read())]
        acted = [case for case, reading in misses if reading.calls]
        print(
            f"{path.name}: {len(cases) - len(misses)} of {len(cases)} right; "
            f"{len(misses) - len(acted)} needless questions; {len(acted)} with wrong calls, "
            f"{sum(not case.calls for case in acted)} of them among the "
            f"{sum(not case.calls for case in cases)} unclear; "
            f"median {1000 * median(map(_seconds, cases)):.1f} ms"
        )
        for case, reading in misses if options.misses else ():
            print(f"  {case.message!r}: {reading.calls or reading.question}")
    wishes = (
        "swap monday and ",
        "no peas, ",
        "thrusdy qwertyu ",
        "the pasta one ",
        "sam hates kiwi. ",
    )
    for length in (500, 1000, 2000):
        slowest = max(_seconds(Case("dinners", (wish * length)[:length], ())) for wish in wishes)
        print(f"{length} characters: at most {1000 * slowest:.0f} ms")


if __name__ == "__main__":
    main()
