"""Write recipes/foods/data/everyday.txt: common English words that WordNet 3.0 never gives as a food.

Usage: python scripts/fill_everyday_words.py WORDNET_FOLDER
"""

import argparse
import textwrap
from collections.abc import Iterator
from pathlib import Path

from recipes.foods import DATA, word_key

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
# WordNet's numbers for its files of animals, foods, plants and substances.
EDIBLE = {"05", "13", "20", "27"}
# A short and rare word is too often a food in another language: pap, sev, toro.
SHORTEST_RARE_WORD = 6


def entries(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text().splitlines() if not line.startswith(" "))


def edible_words(folder: Path) -> set[str]:
    senses = (fields for fields in entries(folder / "data.noun") if fields[1] in EDIBLE)
    return {word_key(word) for fields in senses for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]}


def common_words(folder: Path) -> Iterator[str]:
    """Words that WordNet's sample of texts has, and longer ones with several meanings."""
    for part in PARTS_OF_SPEECH:
        for word, _, meanings, pointers, *rest in entries(folder / f"index.{part}"):
            is_sampled = int(rest[int(pointers) + 1]) > 0
            if word.isalpha() and (is_sampled or (int(meanings) > 1 and len(word) >= SHORTEST_RARE_WORD)):
                yield word_key(word)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    notice = (line for line in (folder / "index.noun").read_text().splitlines() if line.startswith(" "))
    words = sorted({*common_words(folder)} - edible_words(folder))
    lines = ["# Written by scripts/fill_everyday_words.py from WordNet, whose notice follows.", "#"]
    lines += [f"# {' '.join(line.split()[1:])}".rstrip() for line in notice]
    lines += textwrap.wrap(" ".join(words), 120)
    (DATA / "everyday.txt").write_text("\n".join(lines) + "\n")
    print(f"{len(words)} words")


if __name__ == "__main__":
    main()
