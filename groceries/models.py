from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from mealplanner.households.models import Household
from plans.models import MealPlan
from recipes.models import Recipe


class GroceryList(models.Model):
    """It follows one plan, or the accepted meals between two dates, or neither."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="grocery_lists")
    name = models.CharField(max_length=100)
    plan = models.ForeignKey(MealPlan, null=True, on_delete=models.SET_NULL, related_name="grocery_lists")
    start_date = models.DateField(null=True)
    end_date = models.DateField(null=True)
    # A digest of all that the items were computed from. See `following.py`.
    computed_from = models.CharField(max_length=64, blank=True)
    version = models.PositiveBigIntegerField(default=0)  # Goes up with every change to an item.
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "shopping list"
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(condition=Q(end_date__gte=F("start_date")), name="list_runs_forwards")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("list", args=[self.id])


class ListedRecipe(models.Model):
    """A recipe that was put on a list by itself."""

    grocery_list = models.ForeignKey(GroceryList, on_delete=models.CASCADE, related_name="recipes")
    recipe = models.ForeignKey(Recipe, on_delete=models.RESTRICT, related_name="+")
    servings = models.FloatField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("grocery_list", "recipe", name="one_listing_a_recipe")]

    def __str__(self) -> str:
        return f"recipe {self.recipe_id} for {self.servings:g}"


class Item(models.Model):
    """One thing to buy. Change it only under its list's lock, and then call `tally.work_out`."""

    grocery_list = models.ForeignKey(GroceryList, on_delete=models.CASCADE, related_name="items")
    key = models.CharField(max_length=300)
    name = models.TextField()
    food = models.CharField(max_length=100, blank=True)  # Empty when the catalogue lacks it.

    # What the meals ask for: [{id, label, recipe_id, date, text, part}], and what the pantry has of it.
    needs = models.JSONField(default=list)
    stock = models.JSONField(null=True)

    # What people did.
    typed = models.JSONField(default=list)  # [{text, part}]
    dismissed = ArrayField(models.CharField(max_length=40), default=list)  # Needs replaced by an edit.
    have = models.BooleanField(null=True)  # Overrules the pantry.
    checked = models.BooleanField(default=False)
    checked_at = models.DateTimeField(null=True)  # Of the latest tick or untick.
    bought = models.JSONField(default=list)  # The amounts that were ticked.
    earlier = models.JSONField(default=list)  # Recent totals as [time it ended, amounts], for late ticks.
    stocked = models.BooleanField(default=False)  # Put into the pantry since it was ticked.

    # Worked out from the above.
    listed = models.BooleanField(default=True)
    total = models.JSONField(default=list)
    quantity = models.FloatField(null=True)
    unit = models.CharField(max_length=30, blank=True)
    display = models.TextField()
    amount = models.TextField(blank=True)
    label = models.TextField(blank=True)
    hint = models.TextField(blank=True)
    extra = models.TextField(blank=True)  # What is needed beyond what was ticked.
    note = models.TextField(blank=True)
    aisle = models.CharField(max_length=20)
    on_hand = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("grocery_list", "key", name="one_line_a_thing")]

    def __str__(self) -> str:
        return self.display

    @property
    def sources(self) -> list[str]:
        """The meals that need it."""
        return list(dict.fromkeys(need["label"] for need in self.needs))

    @property
    def still_wanted(self) -> str:
        """Its line for someone who has not seen the ticks: only the extra, if some is bought."""
        return f"{self.label}: {self.extra}" if self.extra else self.display

    @property
    def to_buy(self) -> bool:
        return self.listed and not self.on_hand and (not self.checked or bool(self.extra))


class Receipt(models.Model):
    """Proof that an addition with this idempotency key was made, so that a phone can safely send it again."""

    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="+")
    key = models.CharField(max_length=200, db_index=True)

    def __str__(self) -> str:
        return self.key


class AisleOrder(models.Model):
    household = models.OneToOneField(Household, primary_key=True, on_delete=models.CASCADE, related_name="+")
    aisles = ArrayField(models.CharField(max_length=20))

    def __str__(self) -> str:
        return ", ".join(self.aisles)


class Destination(models.Model):
    """Somewhere outside Mealplanner that shopping can be sent to."""

    class Kind(models.TextChoices):
        CALDAV = "caldav"
        APPLE_REMINDERS = "apple_reminders"

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="destinations")
    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=100)
    url = models.TextField(blank=True)
    username = models.CharField(max_length=200, blank=True)
    sealed_password = models.TextField(blank=True)
    refused = models.BooleanField(default=False)  # The password failed when it was last tried.
    lists = models.JSONField(default=list)  # [{id, name}], as last seen.
    job = models.ForeignKey(
        "jobs.Job", null=True, on_delete=models.SET_NULL, related_name="+"
    )  # Latest check.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Copy(models.Model):
    """Where a list was last sent, with the latest jobs that sent it and fetched its ticks."""

    grocery_list = models.OneToOneField(
        GroceryList, primary_key=True, on_delete=models.CASCADE, related_name="+"
    )
    destination = models.ForeignKey(Destination, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    job = models.ForeignKey("jobs.Job", null=True, on_delete=models.SET_NULL, related_name="+")
    fetch = models.ForeignKey("jobs.Job", null=True, on_delete=models.SET_NULL, related_name="+")
    fetched_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class SentTask(models.Model):
    """Proof that a task was sent, so that one which a person deleted is not sent again."""

    destination = models.ForeignKey(Destination, on_delete=models.CASCADE, related_name="sent")
    list_id = models.TextField()
    uid = models.CharField(max_length=32)
    item = models.ForeignKey(
        Item, null=True, on_delete=models.CASCADE, related_name="+"
    )  # Null: a plain line.
    text = models.TextField()
    sent_at = models.DateTimeField()
    done = models.BooleanField(default=False)  # Its tick has come back.

    class Meta:
        constraints = [models.UniqueConstraint("destination", "uid", name="one_record_a_task")]

    def __str__(self) -> str:
        return self.text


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

    hits = models.JSONField(default=list)  # Results not yet visited: [{url, title, snippet, picked}].
    visited = ArrayField(models.TextField(), default=list)
    dishes = ArrayField(models.TextField(), default=list)  # Those searched for so far.
    rounds = models.PositiveSmallIntegerField(default=0)
    search_trouble = models.TextField(blank=True)

    chosen = models.PositiveSmallIntegerField(null=True)  # An option's number.
    pasted = models.TextField(blank=True)
    recipe = models.ForeignKey(Recipe, null=True, on_delete=models.SET_NULL, related_name="+")
    servings = models.FloatField(default=4)
    lines = models.JSONField(default=list)  # [{id, text, serves, keep}]
    target = models.JSONField(null=True)  # {list_id} or {new_list, destination_id}; null to skip.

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
