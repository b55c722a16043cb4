"""Everything that can be computed about a recipe from its title, ingredient lines, method and notes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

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
    body = _Body(title, tuple(lines), tuple(headings), tuple(steps), frozenset(absent))
    read, passages = _read(body, notes, built_in)
    profile = Profile.of(read, _each_once(passages), (word for each in passages for word in each.words))
    noted = [clause.text for clause in clauses_of(notes) if not clause.passed_over_as]
    profile = profile.with_prose(title=title, lines=[*lines, *headings], steps=steps, notes=noted)
    profile = profile.as_unconfirmed() if unconfirmed else profile
    # Teachings are added as the gate adds them, so that a taught name hides no food in a title or a step.
    profile = with_teachings(profile, catalogue)
    if catalogue is not built_in:
        read, passages = _read(body, notes, catalogue)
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


@dataclass(frozen=True)
class _Body:
    """All of a recipe that is read, but for its notes."""

    title: str
    lines: tuple[str, ...]
    headings: tuple[str, ...]
    steps: tuple[str, ...]
    absent: frozenset[str]


def _read(body: _Body, notes: str, catalogue: Catalogue) -> tuple[tuple[Line, ...], list[Passage]]:
    lines, sections, passages = _read_body(body, catalogue)
    noted = read_notes(notes, body.steps, lines, body.title, sections, catalogue, body.absent)
    return lines, [passage for passage in (*passages, *noted) if passage.text]


# An import tries each doubtful sentence as the notes of one recipe.
@lru_cache(maxsize=4)
def _read_body(
    body: _Body, catalogue: Catalogue
) -> tuple[tuple[Line, ...], tuple[str, ...], tuple[Passage, ...]]:
    """Its lines, the names of its sections, and its passages."""
    lines = tuple(read_line(text, catalogue) for text in body.lines)
    listed = Ingredients.of(lines, catalogue)
    sections = tuple(dict.fromkeys([*(line.text for line in lines if line.is_heading), *body.headings]))
    claims = claims_of(body.title)
    passages = [read_title(body.title, "title", listed, catalogue, absent=body.absent)]
    passages += (
        read_title(name, "heading", listed, catalogue, absent=body.absent, claims=claims) for name in sections
    )
    passages += read_method(body.steps, lines, body.title, sections, catalogue)
    return lines, sections, tuple(passages)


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
