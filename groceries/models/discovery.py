from dataclasses import dataclass

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from groceries.models.fields import DataclassField
from mealplanner.households.models import Household
from recipes.models import Recipe


@dataclass(frozen=True)
class Hit:
    """A search result."""

    url: str
    title: str
    snippet: str
    picked: bool = False  # By the model.


@dataclass(frozen=True)
class BasketLine:
    """One of the chosen recipe's lines, as it reads for `serves` people."""

    id: int
    text: str
    serves: float
    keep: bool


@dataclass(frozen=True)
class ChosenList:
    """A `TargetList`'s id, or else the name of a list to make."""

    list_id: str = ""
    new_list: str = ""
    destination_id: int | None = None


class Discovery(models.Model):
    """The way from a craving or a link to items on a list. Change it only under its job's lock."""

    class Step(models.TextChoices):
        SEARCH = "search"
        PARSE = "parse"
        VALIDATE = "validate"
        REFINE = "refine"
        PRESENT = "present"
        CHOOSE = "choose"  # A question.
        LINK = "link"
        EXTRACT = "extract"
        REVIEW = "review"  # A question.
        PICK_LIST = "pick_list"  # A question.
        SEND = "send"

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="discoveries")
    job = models.OneToOneField("jobs.Job", on_delete=models.CASCADE, related_name="+")
    craving = models.CharField(max_length=200, blank=True)
    sites = ArrayField(models.CharField(max_length=253), default=list)
    direct_url = models.TextField(blank=True)

    step = models.CharField(max_length=10, choices=Step)
    version = models.PositiveIntegerField(default=1)  # Goes up with every answer that is taken.
    last_answer = models.CharField(max_length=64, blank=True)  # A digest, to know a double submit by.
    problem = models.TextField(blank=True)  # Why the question is being asked again.

    hits = DataclassField(list[Hit], default=list)  # Not yet visited.
    visited = ArrayField(models.TextField(), default=list)
    dishes = ArrayField(models.TextField(), default=list)  # Those searched for so far.
    rounds = models.PositiveSmallIntegerField(default=0)
    search_trouble = models.TextField(blank=True)

    chosen = models.PositiveSmallIntegerField(null=True)  # An option's number.
    pasted = models.TextField(blank=True)
    recipe = models.ForeignKey(Recipe, null=True, on_delete=models.SET_NULL, related_name="+")
    servings = models.FloatField(default=4)
    lines = DataclassField(list[BasketLine], default=list)
    target = DataclassField(ChosenList | None, null=True)  # Null to skip.

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "discoveries"

    def __str__(self) -> str:
        return self.craving or self.direct_url

    def get_absolute_url(self) -> str:
        return reverse("discovery", args=[self.id])


class MealOption(models.Model):
    """A page that a discovery came upon: one with a recipe, or one whose site would not show it."""

    discovery = models.ForeignKey(Discovery, on_delete=models.CASCADE, related_name="options")
    number = models.PositiveSmallIntegerField()
    url = models.TextField()
    name = models.TextField()
    found = models.JSONField(null=True)  # The recipe as it was read.
    refusal = models.TextField(blank=True)
    picture = models.BinaryField(default=b"")
    photo = models.BinaryField(default=b"")  # The picture at full size, for the library.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("discovery", "number", name="one_option_a_number")]

    def __str__(self) -> str:
        return self.name
