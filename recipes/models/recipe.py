"""A recipe, and the rows that go wherever it goes."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVector, SearchVectorField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from pgvector.django import VectorField

from mealplanner.households.models import Household
from recipes.foods import Listed, Swap, swap_in_words, swaps_in_brief

DIMENSIONS = 384
SIDE_MEALS = ("lunch", "dinner")


def owned_by(household: Household) -> Q:
    """The recipes that it typed, imported or edited. Nobody chose a generated one."""
    return Q(household=household) & (~Q(origin=Recipe.Origin.GENERATED) | Q(edited=True))


def suiting_meal(meal_type: str) -> Q:
    """The recipes whose `served_at` has it."""
    listed = Q(meal_types__contains=[meal_type])
    return listed | Q(role=Recipe.Role.SIDE, meal_types=[]) if meal_type in SIDE_MEALS else listed


class RecipeQuerySet(models.QuerySet["Recipe"]):
    def readable_by(self, household: Household | int) -> "RecipeQuerySet":
        """Archived recipes too, since old plans still show them."""
        return self.filter(Q(household=household) | Q(household=None))

    def library_of(self, household: Household | int) -> "RecipeQuerySet":
        """What the household can plan from. Its own copy of a shared recipe stands in for the original."""
        copies = Recipe.objects.filter(household=household, archived=False, copied_from__isnull=False)
        return self.readable_by(household).filter(archived=False).exclude(id__in=copies.values("copied_from"))

    def shared(self) -> "RecipeQuerySet":
        """The only ones that a curator may change."""
        return self.filter(household=None)

    def open_to_curators(self) -> "RecipeQuerySet":
        """Show each through `recipes.curation.offers.as_offered`."""
        as_generated = Q(origin=Recipe.Origin.GENERATED, edited=False)
        return self.filter(Q(household=None) | (Q(archived=False) & (as_generated | Q(offered=True))))

    def copies_of(self, shared: "Recipe", household: Household) -> "RecipeQuerySet":
        return self.filter(household=household, copied_from=shared, archived=False)


class Recipe(models.Model):
    """Save one through `recipes.library.editing.store`, which fills in the computed fields."""

    class Origin(models.TextChoices):
        STARTER = "starter"
        MANUAL = "manual"
        GENERATED = "generated"
        IMPORTED = "imported"

    class Role(models.TextChoices):
        MEAL = "meal", "A whole plate"
        MAIN = "main", "A main that wants a side"
        SIDE = "side", "A side"
        OTHER = "other", "A sauce, drink or the like"

    household = models.ForeignKey(
        Household,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="recipes",
        help_text="Empty for a recipe that every household shares.",
    )
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.MANUAL)
    copied_from = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    archived = models.BooleanField(default=False)
    # Its household has changed it. Null for a generated recipe from before this was recorded, if it may have.
    edited = models.BooleanField(default=False, null=True, editable=False)
    # Its household lets curators read and publish it, with these of `recipes.inputs.EXTRAS`.
    offered = models.BooleanField(default=False, editable=False)
    offered_extras = ArrayField(models.CharField(max_length=20), default=list, editable=False)
    # What curators decided: it has been looked over, it was merged away, it only resembles these others.
    reviewed = models.BooleanField(default=False)
    merged_into = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    distinct_from = ArrayField(models.BigIntegerField(), default=list, blank=True)
    # A starter recipe's name in its data file, and a digest of its text as last loaded from there.
    slug = models.CharField(max_length=100, blank=True)
    starter_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    title = models.CharField(max_length=300)
    description = models.TextField(blank=True)
    servings = models.FloatField(default=4)
    meal_types = ArrayField(models.CharField(max_length=10), default=list, blank=True)
    cuisine = models.CharField(max_length=200, blank=True)
    tags = ArrayField(models.CharField(max_length=100), default=list, blank=True)
    prep_time_minutes = models.PositiveIntegerField(null=True, blank=True)
    cook_time_minutes = models.PositiveIntegerField(null=True, blank=True)
    total_time_minutes = models.PositiveIntegerField(null=True, blank=True)
    source_url = models.CharField(max_length=2000, blank=True)
    listed = models.JSONField(default=list)  # [{"text", "section"}]
    steps = models.JSONField(default=list, blank=True)  # [{"instruction", "section"}]
    notes = models.TextField(blank=True, default="")
    # What the title or a heading names and a person has said is not in it, in lower case.
    absent = ArrayField(models.TextField(), default=list, blank=True)
    stated_role = models.CharField(max_length=5, choices=Role, blank=True)  # Empty: it is inferred.
    stated_nutrition = models.JSONField(null=True, blank=True)
    # Empty without a photo. It is here so that a page of cards needs no query for their photos.
    photo_digest = models.CharField(max_length=16, blank=True, editable=False)
    # A machine read it from paper, and nobody has said that it matches. Only `scans.confirm` clears this.
    unconfirmed = models.BooleanField(default=False, editable=False)
    scan_count = models.PositiveSmallIntegerField(default=0, editable=False)

    # Computed from the above.
    analysed_with = models.CharField(max_length=80, default="")
    profile = models.JSONField(default=dict)
    ingredients = models.JSONField(default=list)
    nutrition = models.JSONField(default=dict)
    needs = models.JSONField(default=dict)
    main_protein = models.CharField(max_length=20, blank=True)
    role = models.CharField(max_length=5, choices=Role, default=Role.MEAL)
    cost = models.PositiveSmallIntegerField(default=2)  # 1, 2 or 3: cheap, middling or dear.
    planning = models.JSONField(default=dict)  # A `recipes.foods.PlanningFacts`.
    allergens = ArrayField(models.CharField(max_length=20), default=list)
    may_contain = ArrayField(models.CharField(max_length=20), default=list)
    diets = ArrayField(models.CharField(max_length=20), default=list)
    unrecognized = ArrayField(models.TextField(), default=list)
    unknown_phrases = ArrayField(models.TextField(), default=list)
    title_words = models.TextField(default="")
    other_words = models.TextField(default="")
    words = models.GeneratedField(
        expression=SearchVector("title_words", config="english", weight="A")
        + SearchVector("other_words", config="english", weight="C"),
        output_field=SearchVectorField(),
        db_persist=True,
    )

    # Only on a copy from `recipes.library.swapped`, whose lines and method have these swaps in them.
    swaps: tuple[Swap, ...] = ()

    objects = RecipeQuerySet.as_manager()

    class Meta:
        # With `fastupdate`, every search would read through the latest imports until the next vacuum.
        indexes = [GinIndex(fields=["words"], name="recipes_by_words", fastupdate=False)]
        constraints = [
            models.CheckConstraint(condition=Q(servings__gt=0), name="recipe_serves_someone"),
            models.UniqueConstraint("slug", condition=~Q(slug=""), name="one_recipe_a_slug"),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.swaps:
            raise ValueError("A swapped copy would overwrite its recipe.")
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("recipe", args=[self.id])

    @property
    def photo_url(self) -> str | None:
        """It changes with the photo, so browsers can keep what they fetched."""
        return (
            f"{reverse('recipe-photo', args=[self.id])}?v={self.photo_digest}" if self.photo_digest else None
        )

    @property
    def scan_urls(self) -> list[str]:
        return [f"{reverse('recipe-scan', args=[self.id])}?page={n + 1}" for n in range(self.scan_count)]

    @property
    def lines(self) -> list[str]:
        return [line["text"] for line in self.listed]

    @property
    def sectioned_lines(self) -> list[Listed]:
        return [Listed(**line) for line in self.listed]

    @property
    def instructions(self) -> list[str]:
        return [step["instruction"] for step in self.steps]

    @property
    def served_at(self) -> list[str]:
        """Its meal types. A side that has none goes with lunch and dinner."""
        is_free_side = self.role == self.Role.SIDE and not self.meal_types
        return list(SIDE_MEALS) if is_free_side else self.meal_types

    @property
    def role_in_words(self) -> str:
        """Empty for a breakfast, dessert or snack, of which "a whole plate" would be odd."""
        wants = self.planning.get("wants")
        if wants:
            return f"A main that wants {' and '.join(f'a {part}' for part in wants)}"
        is_other_course = self.role == self.Role.MEAL and set(self.meal_types).isdisjoint(SIDE_MEALS)
        return "" if is_other_course else self.get_role_display()

    @property
    def swaps_in_brief(self) -> str:
        return swaps_in_brief(self.swaps)

    @property
    def swaps_in_words(self) -> list[str]:
        return list(dict.fromkeys(map(swap_in_words, self.swaps)))

    @property
    def is_as_generated(self) -> bool:
        return self.origin == self.Origin.GENERATED and self.edited is False

    @property
    def model_written(self) -> bool:
        return self.origin in (self.Origin.STARTER, self.Origin.GENERATED)


class Photo(models.Model):
    """JPEGs in the database, so that backups and several machines need no shared folder."""

    recipe = models.OneToOneField(Recipe, primary_key=True, on_delete=models.CASCADE, related_name="photo")
    large = models.BinaryField()
    card = models.BinaryField()

    def __str__(self) -> str:
        return f"photo of recipe {self.recipe_id}"


class Scan(models.Model):
    """The picture of a page that a recipe was read from. It is never shared, even if the recipe is."""

    recipe = models.ForeignKey(Recipe, on_delete=models.CASCADE, related_name="scans")
    page = models.PositiveSmallIntegerField()  # From 1.
    jpeg = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("recipe", "page", name="one_scan_a_page")]

    def __str__(self) -> str:
        return f"page {self.page} of recipe {self.recipe_id}"


class Embedding(models.Model):
    """Vectors of two models never compare, so each row names its model.

    There is no approximate index. One household's library is scanned exactly in milliseconds,
    and an index that is filtered by household misses rows.
    """

    recipe = models.OneToOneField(
        Recipe, primary_key=True, on_delete=models.CASCADE, related_name="embedding"
    )
    model = models.CharField(max_length=100)
    title = VectorField(dimensions=DIMENSIONS)
    summary = VectorField(dimensions=DIMENSIONS)

    def __str__(self) -> str:
        return self.model
