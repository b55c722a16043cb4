"""Everything that can be computed about a recipe from its title, ingredient lines, method and notes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.traits import allergens_among, diets_suited
from recipes.foods.lines.line import Line, read_line
from recipes.foods.nutrition import Nutrition, compute_nutrition
from recipes.foods.prose.cooks_notes import clauses_of, read_notes
from recipes.foods.prose.method import read_method
from recipes.foods.prose.passage import Passage
from recipes.foods.prose.title import Ingredients, read_title
from recipes.foods.prose.title_names import claims_of
from recipes.foods.protein import main_protein
from recipes.foods.safety.labels import labels_of
from recipes.foods.safety.profile import Entry, Profile
from recipes.foods.safety.teachings import with_teachings


@dataclass(frozen=True)
class Analysis:
    lines: tuple[Line, ...]
    profile: Profile
    nutrition: Nutrition
    allergens: tuple[str, ...]
    may_contain: tuple[str, ...]
    diets: tuple[str, ...]
    unrecognized: tuple[str, ...]
    method_only: tuple[str, ...]
    unknown_in_method: tuple[str, ...]
    passages: tuple[Passage, ...]  # how the title, each heading, each step and the notes were read
    main_protein: str
    needs: Mapping[str, float | None]

    @property
    def title_doubts(self) -> tuple[Entry, ...]:
        """What the title or a heading names and no line has. A person adds the line, or says it is absent."""
        return tuple(entry for entry in self.profile.entries if entry.is_title_doubt)

    @property
    def unknown_phrases(self) -> tuple[str, ...]:
        """What there is to teach."""
        return (*(line.unknown for line in self.lines if line.unknown), *self.unknown_in_method)


def analyse(
    *,
    lines: Sequence[str],
    steps: Sequence[str],
    servings: float,
    catalogue: Catalogue,
    title: str = "",
    headings: Sequence[str] = (),
    notes: str = "",
    absent: Collection[str] = (),
    unconfirmed: bool = False,
) -> Analysis:
    """`headings` are the names of sections. `absent` holds the dismissed `title_doubts`, in lower case."""
    built_in = catalogue.built_in
    read = tuple(read_line(text, built_in) for text in lines)
    passages = _read_prose(title, headings, steps, notes, read, built_in, absent)
    profile = Profile.of(read, _each_once(passages), (word for each in passages for word in each.words))
    noted = [clause.text for clause in clauses_of(notes) if not clause.passed_over_as]
    profile = profile.with_prose(title=title, lines=[*lines, *headings], steps=steps, notes=noted)
    profile = profile.as_unconfirmed() if unconfirmed else profile
    # Teachings are added as the gate adds them, so that a taught name hides no food in a title or a step.
    profile = with_teachings(profile, catalogue)
    if catalogue is not built_in:
        read = tuple(read_line(text, catalogue) for text in lines)
        passages = _read_prose(title, headings, steps, notes, read, catalogue, absent)
    unlisted = [entry for entry in profile.entries if entry.is_in_passing]
    contains, may_contain = labels_of((use for entry in profile.entries for use in entry.uses), catalogue)
    return Analysis(
        lines=read,
        profile=profile,
        nutrition=compute_nutrition(read, servings=servings, title=title, catalogue=catalogue),
        allergens=allergens_among(contains),
        may_contain=allergens_among(may_contain),
        diets=diets_suited(contains | may_contain) if profile.verified else (),
        unrecognized=profile.unknown,
        method_only=tuple(dict.fromkeys(use.food for entry in unlisted for use in entry.uses if use.food)),
        unknown_in_method=tuple(entry.text for entry in unlisted if not entry.known),
        passages=tuple(passages),
        main_protein=main_protein(read, servings, catalogue),
        needs=_needs(read, catalogue),
    )


def _read_prose(
    title: str,
    headings: Sequence[str],
    steps: Sequence[str],
    notes: str,
    lines: Sequence[Line],
    catalogue: Catalogue,
    absent: Collection[str],
) -> list[Passage]:
    listed = Ingredients.of(lines, catalogue)
    sections = list(dict.fromkeys([*(line.text for line in lines if line.is_heading), *headings]))
    claims = claims_of(title)
    passages = [read_title(title, "title", listed, catalogue, absent=absent)]
    passages += (
        read_title(name, "heading", listed, catalogue, absent=absent, claims=claims) for name in sections
    )
    passages += read_method(steps, lines, title, sections, catalogue)
    passages += read_notes(notes, steps, lines, title, sections, catalogue, absent)
    return [passage for passage in passages if passage.text]


def _each_once(passages: Sequence[Passage]) -> list[Entry]:
    entries: dict[object, Entry] = {}
    for entry in (entry for passage in passages for entry in passage.entries):
        entries.setdefault((entry.is_in_passing, entry.uses or entry.text.lower()), entry)
    return list(entries.values())


def _needs(lines: Sequence[Line], catalogue: Catalogue) -> dict[str, float | None]:
    needs: dict[str, float | None] = {}
    for portion in (portion for line in lines for portion in line.portions):
        if catalogue.foods[portion.food].aisle == "none":
            continue
        if portion.grams is None:
            needs.setdefault(portion.food, None)
        else:
            needs[portion.food] = round((needs.get(portion.food) or 0) + portion.grams, 1)
    return needs
