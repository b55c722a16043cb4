"""The words of a line that are not foods, read from the data files."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.tokens import openings, phrase_key

# What a word does in a line.
PLAIN, ORIGIN, PART, UNIT = "plain", "origin", "part", "unit"
QUALIFIER, TRAIT, PROSE, UNKNOWN = "qualifier", "trait", "prose", "unknown"
OR, AND, WITH, REMARK = "or", "and", "with", "remark"
ASIDE, OPTIONAL, FRYING = "aside", "optional", "frying"


@dataclass(frozen=True)
class LabelChange:
    """Labels that a food gains: any food, or only kinds `of` these."""

    contains: frozenset[str]
    may_contain: frozenset[str]
    of: tuple[str, ...]
    lifted: frozenset[str]
    words: frozenset[str]


def keys(words: str) -> frozenset[str]:
    return frozenset(phrase_key(word.replace("-", " ")) for word in words.split())


def is_never_a_noun(key: str) -> bool:
    """Whether a word's ending shows that it names no food: "spatchcocked", but not "linseed"."""
    endings, of_foods = ("ed", "ly", "tion", "ful"), ("eed", "elly", "illy", "olly", "dly")
    return len(key) > 4 and key.endswith(endings) and not key.endswith(of_foods)


def _rule(table: dict[str, Any]) -> LabelChange:
    contains, may_contain, lifted = (
        frozenset(table.get(f, ())) for f in ("contains", "may_contain", "lifted")
    )
    return LabelChange(
        contains, may_contain, tuple(table.get("of", ())), lifted, keys(table.get("words", ""))
    )


class Wording:
    def __init__(self) -> None:
        data = read_data("words")
        self.foods_alone = {phrase_key(word): food for word, food in data.pop("foods_alone").items()}
        self.when_counted: dict[str, str] = data.pop("when_counted")
        self.when_plural: dict[str, str] = data.pop("when_plural")
        self.when_british: dict[str, str] = data.pop("when_british")
        self.when_served: dict[str, list[str]] = data.pop("when_served")
        self.shapes = {phrase_key(word): keys(foods) for word, foods in data.pop("shapes").items()}
        words = {name: keys(text) for name, text in data.items()}
        self.brands, self.sentence = words["brands"], words["sentence"]
        self.plant_parts, self.cuts = words["plant_parts"], words["cuts"]
        self.vague_foods, self.imitations = words["vague_foods"], words["imitations"]
        self.takes_a_flavour, self.usual = words["takes_a_flavour"], words["usual"]
        self.removals, self.sections, self.dishes = words["removals"], words["sections"], words["dishes"]
        self.products, self.plural_products = words["products"], words["plural_products"]
        self.counted_products, self.clause_starts = words["counted_products"], words["clause_starts"]
        self.examples, self.has_varieties = words["examples"], words["has_varieties"]
        self.equipment, self.glosses, self.extras = words["equipment"], words["glosses"], words["extras"]
        self.bread_flavours = words["bread_flavours"]
        self._read_amounts(read_data("amounts"))
        self._read_qualifiers(read_data("qualifiers"))
        # Where a word is in two lists, the later one decides.
        lists = (
            (PROSE, words["prose"] | words["removals"] | self.equipment),
            (PART, self.plant_parts | self.cuts),
            (PLAIN, {*words["plain"], *words["brands"], *self.fullness, *self.sizes, *self.treatments}),
            (PART, {"top", "heart"}),
            (UNIT, self.units.keys() - {"t", "c", "l"}),
            (ORIGIN, words["origins"]),
            (TRAIT, self.traits),
            (QUALIFIER, self.qualifiers),
            (REMARK, words["remarks"]),
            (OR, words["alternatives"]),
            (AND, words["additions"]),
            (WITH, words["accompaniments"]),
            (ASIDE, words["asides"]),
            (OPTIONAL, words["optional"]),
            (FRYING, words["frying"]),
            (UNKNOWN, words["other_products"]),
        )
        self.roles = {key: role for role, listed in lists for key in listed}
        self.openings = openings(self.roles)

    def _read_amounts(self, data: dict[str, Any]) -> None:
        self.units = {key: key for key in keys(data["other"]["units"])}
        self.units |= {key: unit for unit, words in data["units"].items() for key in keys(words)}
        self.after_food = keys(data["other"]["after_food"])
        self.fullness = keys(data["other"]["fullness"])
        self.numbers: dict[str, int] = data["numbers"]
        self.parts_of_one: dict[str, int] = data["parts_of_one"]
        self.sizes = {key: size for size, words in data["sizes"].items() for key in keys(words)}

    def _read_qualifiers(self, data: dict[str, Any]) -> None:
        self.traits = {phrase_key(word): frozenset(traits) for word, traits in data["traits"].items()}
        self.qualifiers = {
            f"{key} free": frozenset(data["free"].get(key, traits)) for key, traits in self.traits.items()
        }
        for table in data["qualifiers"]:
            self.qualifiers |= dict.fromkeys(keys(table["words"]), frozenset(table["lifts"]))
        self.counts_in_a_note = keys(data["counts_in_a_note"])
        self.kept = [_rule(table) for table in data["kept"]]
        self.wheat_starch: dict[str, list[str]] = data["wheat_starch"]
        self.stand_ins = [_rule(table) for table in data["stand_ins"]]
        self.treatments: dict[str, list[LabelChange]] = {}
        for table in data["treatments"]:
            for key in keys(table["words"]):
                self.treatments.setdefault(key, []).append(_rule(table))


@cache
def load_wording() -> Wording:
    return Wording()
