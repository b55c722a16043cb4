import datetime as dt
from dataclasses import dataclass

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from groceries.merging.brands import with_promise
from groceries.merging.typed import KEPT
from groceries.models.fields import DataclassField
from mealplanner.households.models import Household
from plans.ingredients.purchases import AmountNeeded, Purchase
from plans.models import MealPlan
from recipes.models import Recipe

MealTime = tuple[dt.date | None, str]  # A date and a meal type.


class Lists(models.QuerySet["GroceryList"]):
    def of(self, household: Household) -> "Lists":
        return self.filter(household=household).select_related("household", "plan")

    def between(self, start: dt.date, end: dt.date) -> "Lists":
        """Those that have any of these days."""
        by_plan = Q(start_date=None, plan__start_date__lte=end, plan__end_date__gte=start)
        return self.filter(by_plan | Q(start_date__lte=end, end_date__gte=start))


class GroceryList(models.Model):
    """It follows the accepted meals of its days, or a draft, or neither. See `lists/meals.py`."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="grocery_lists")
    name = models.CharField(max_length=100)
    plan = models.ForeignKey(MealPlan, null=True, on_delete=models.SET_NULL, related_name="grocery_lists")
    start_date = models.DateField(null=True)  # Without dates of its own, it has its plan's.
    end_date = models.DateField(null=True)
    first_day = models.DateField(null=True)  # Earlier meals were over when it was made.
    # A digest of all that the items were computed from. See `lists/computing.py`.
    computed_from = models.CharField(max_length=64, blank=True)
    version = models.PositiveBigIntegerField(default=0)  # Goes up with every change to an item.
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Lists.as_manager()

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

    @property
    def days(self) -> tuple[dt.date, dt.date] | None:
        """Its first and last."""
        if self.start_date and self.end_date:
            return self.start_date, self.end_date
        return (self.plan.start_date, self.plan.end_date) if self.plan else None

    @property
    def draft(self) -> MealPlan | None:
        return self.plan if self.plan and self.plan.status == MealPlan.Status.DRAFT else None

    @property
    def follows_calendar(self) -> bool:
        return self.start_date is not None or (self.plan is not None and self.draft is None)

    @property
    def is_over(self) -> bool:
        return self.days is not None and self.days[1] < self.household.today

    def has_day(self, date: dt.date | None) -> bool:
        return self.days is not None and date is not None and self.days[0] <= date <= self.days[1]

    def has_accepted(self, date: dt.date | None) -> bool:
        """Whether it buys for the accepted meals of that day."""
        return self.follows_calendar and self.has_day(date)

    def new_item(self, purchase: Purchase) -> "Item":
        return Item(grocery_list=self, key=purchase.key, name=purchase.name, food=purchase.food)


class ListedRecipe(models.Model):
    """A recipe that was put on a list by itself, or a meal that the list kept when its plan was deleted."""

    grocery_list = models.ForeignKey(GroceryList, on_delete=models.CASCADE, related_name="recipes")
    recipe = models.ForeignKey(Recipe, on_delete=models.RESTRICT, related_name="+")
    servings = models.FloatField()
    swaps = models.JSONField(default=list)  # As a dish has them.
    added_at = models.DateTimeField(auto_now_add=True)
    # Meals of it that had been planned by this time are in addition to it. A later one is this very cooking.
    besides = models.DateTimeField(null=True)
    # Only of a meal that was kept.
    date = models.DateField(null=True)
    meal_type = models.CharField(max_length=10, blank=True)
    cooked = models.BooleanField(null=True)

    # Set by `listed_recipes`.
    recipe_changed: dt.datetime
    list_name: str

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                "grocery_list", "recipe", condition=Q(date=None), name="one_listing_a_recipe"
            )
        ]

    def __str__(self) -> str:
        return f"recipe {self.recipe_id} for {self.servings:g}"


@dataclass(frozen=True)
class Need:
    """A line that asks for an item: a recipe's, scaled for one meal, or one that a person typed."""

    text: str
    part: AmountNeeded
    recipe_id: int | None = None
    label: str = ""  # "Mon dinner: Leek soup"
    date: dt.date | None = None
    meal_type: str = ""
    slot_id: int | None = None
    assigned_at: dt.datetime | None = None
    cooked: bool | None = None
    single: bool = False  # Its recipe is on the list by itself.
    elsewhere: str = ""  # The name of another list, where it was ticked or changed already.
    dismissed: bool = False  # An edit or a removal has replaced it.
    covered: float = 0  # The share of it, up to 1, that the stock has for it, or had.
    eaten_at: dt.datetime | None = None


@dataclass(frozen=True)
class EarlierTotal:
    until: dt.datetime
    amounts: tuple[AmountNeeded, ...]


class Item(models.Model):
    """One thing to buy. Change it only under its list's lock, and then call `tally.work_out`."""

    grocery_list = models.ForeignKey(GroceryList, on_delete=models.CASCADE, related_name="items")
    key = models.CharField(max_length=300)
    name = models.TextField()
    food = models.CharField(max_length=100, blank=True)  # Empty when the catalogue lacks it.

    # What the meals ask for.
    needs = DataclassField(list[Need], default=list)
    past = DataclassField(list[Need], default=list)  # What meals that are over asked for.

    # What people did.
    typed = DataclassField(list[Need], default=list)
    have = models.BooleanField(null=True)  # Overrules the pantry.
    checked = models.BooleanField(default=False)
    checked_at = models.DateTimeField(null=True)  # Of the latest tick or untick.
    bought = DataclassField(tuple[AmountNeeded, ...], default=tuple)  # The total when it was ticked.
    over_at_tick = DataclassField(list[MealTime], default=list)  # Meals that the tick came too late for.
    earlier = DataclassField(list[EarlierTotal], default=list)  # For ticks that come late.
    # Of `bought`, what is not in the basket: the pantry had it, or has it now. See `lists/to_get.py`.
    from_home = DataclassField(tuple[AmountNeeded, ...], default=tuple)
    stocked = models.BooleanField(default=False)  # Nothing of this tick waits to be put away.
    # The total when it was last put away, and the typed part of that. They outlast an untick.
    put_away = DataclassField(tuple[AmountNeeded, ...], default=tuple)
    typed_away = DataclassField(tuple[AmountNeeded, ...], default=tuple)

    # Worked out from the above.
    listed = models.BooleanField(default=True)
    total = DataclassField(tuple[AmountNeeded, ...], default=tuple)
    quantity = models.FloatField(null=True)
    unit = models.CharField(max_length=30, blank=True)
    display = models.TextField()
    amount = models.TextField(blank=True)
    label = models.TextField(blank=True)
    free_of = ArrayField(models.CharField(max_length=100), default=list)  # The household's brand is.
    hint = models.TextField(blank=True)
    extra = models.TextField(blank=True)  # What is needed beyond what was ticked.
    note = models.TextField(blank=True)
    sources = models.JSONField(default=list)  # The labels of the meals that need it.
    aisle = models.CharField(max_length=20)
    on_hand = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("grocery_list", "key", name="one_line_a_thing")]

    def __str__(self) -> str:
        return self.display

    @property
    def open_needs(self) -> list[Need]:
        return [need for need in self.needs if not (need.dismissed or self._is_elsewhere(need))]

    @property
    def elsewhere(self) -> list[Need]:
        return [need for need in self.meals if self._is_elsewhere(need) and not need.dismissed]

    @property
    def past_shown(self) -> list[Need]:
        """Meals that are over count in a tick that was made for them, and on a list that is over itself."""
        if self.checked:
            return [need for need in self.past if (need.date, need.meal_type) not in self.over_at_tick]
        return self.past if self.past and self.grocery_list.is_over else []

    @property
    def spent(self) -> list[Need]:
        """What those meals have used."""
        cooked = [need for need in self.past_shown if need.cooked is not False]
        return [need for need in cooked if not (need.dismissed or self._is_elsewhere(need))]

    @property
    def meals(self) -> list[Need]:
        return self.past_shown + self.needs

    @property
    def is_kept_as_typed(self) -> bool:
        """Whether it is known by a person's words, and not by a food's name."""
        return bool(self.typed) and self.key.startswith(KEPT)

    @property
    def label_to_buy(self) -> str:
        """As in "bread (egg-free)". `label` stays plain, so that an edited line names the same item."""
        return with_promise(self.label, self.free_of)

    @property
    def still_wanted(self) -> str:
        """Its line for someone who has not seen the ticks: only the extra, if some is bought."""
        return f"{self.label_to_buy}, {self.extra}" if self.extra else self.display

    @property
    def amount_and_label(self) -> str:
        return f"{self.amount} {self.label}".strip()

    @property
    def to_buy(self) -> bool:
        return self.listed and not self.on_hand and (not self.checked or bool(self.extra))

    def _is_elsewhere(self, need: Need) -> bool:
        """It was shopped for on another list, and nobody says that it is needed all the same."""
        return bool(need.elsewhere) and self.have is not False


class Dismissal(models.Model):
    """An edit or a removal replaced what one meal asks of an item. See `lists/dismissals.py`."""

    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="dismissals")
    recipe = models.ForeignKey(Recipe, on_delete=models.CASCADE, related_name="+")
    # Where the meal was last seen, and when it was planned. A single recipe has neither.
    date = models.DateField(null=True)
    meal_type = models.CharField(max_length=10, blank=True)
    assigned_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"recipe {self.recipe_id} on {self.date}"


class Receipt(models.Model):
    """Proof that a job added a line, so that it can safely run again after a crash."""

    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="+")
    key = models.CharField(max_length=200, db_index=True)

    def __str__(self) -> str:
        return self.key


class AisleOrder(models.Model):
    household = models.OneToOneField(Household, primary_key=True, on_delete=models.CASCADE, related_name="+")
    aisles = ArrayField(models.CharField(max_length=20))

    def __str__(self) -> str:
        return ", ".join(self.aisles)
