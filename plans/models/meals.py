import datetime as dt
import hashlib
from functools import cached_property

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from mealplanner.households.models import Household, Member
from mealplanner.jobs.models import Job
from mealplanner.vocabulary import DAYS, MEAL_TYPES, label
from plans.models.pantry import IngredientSession
from recipes.models import Recipe


class MealPlan(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        ACTIVE = "active"
        REPLACED = "replaced"  # Every meal of it has given way to a plan accepted later.

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="plans")
    job = models.OneToOneField(Job, on_delete=models.RESTRICT, related_name="plan")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    start_date = models.DateField()
    end_date = models.DateField()
    ingredient_session = models.ForeignKey(IngredientSession, null=True, on_delete=models.SET_NULL)
    notes = models.TextField(blank=True)
    constraints = models.JSONField(default=dict)  # A `plans.inputs.Constraints`, as asked.
    wishes = models.JSONField(default=dict)  # A `plans.language.Wishes`, read from the notes.
    leftovers = models.BooleanField(default=False)
    cook_days = ArrayField(models.CharField(max_length=9), default=list)  # With none, any day.
    notice = models.TextField(blank=True)
    by_hand = models.BooleanField(default=False)  # It holds the meals that people added to one week.
    created_at = models.DateTimeField(auto_now_add=True)
    accepted_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "plan"
        indexes = [models.Index(fields=["household", "end_date"])]
        constraints = [
            models.CheckConstraint(condition=Q(end_date__gte=F("start_date")), name="plan_runs_forwards")
        ]

    def __str__(self) -> str:
        return f"{self.start_date} to {self.end_date}"

    def get_absolute_url(self) -> str:
        return reverse("plan", args=[self.id])

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT


class Confirmation(models.Model):
    """One "I have checked it" for an unverified recipe.

    It never changes and lasts as long as its plan, so that a move or an undo can hand it to a dish.
    """

    plan = models.ForeignKey(MealPlan, on_delete=models.CASCADE, related_name="confirmations")

    def __str__(self) -> str:
        return f"confirmation {self.id}"


class ConfirmedDoubt(models.Model):
    """What was checked, for whom, and against which rules."""

    class Whose(models.TextChoices):
        MEMBER = "member"
        HOUSEHOLD = "household"
        PLAN = "plan"

    confirmation = models.ForeignKey(Confirmation, on_delete=models.CASCADE, related_name="doubts")
    whose = models.CharField(max_length=10, choices=Whose)
    member = models.ForeignKey(Member, null=True, on_delete=models.CASCADE, related_name="+")
    place = models.CharField(max_length=20)  # As in the recipe's profile: "line", "method" and so on.
    text = models.TextField(blank=True)  # Empty when the doubt is that the recipe lists no food.
    # Their rules at the time.
    allergens = ArrayField(models.TextField(), default=list)
    diets = ArrayField(models.TextField(), default=list)
    avoid = ArrayField(models.TextField(), default=list)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(whose="member", member__isnull=False)
                | Q(whose__in=["household", "plan"], member__isnull=True),
                name="doubt_is_confirmed_for_someone",
            )
        ]

    def __str__(self) -> str:
        return self.text


class Slot(models.Model):
    """One meal: who is there, and its dishes. Read several with `load_slots`, and save with `save_slots`."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="+")
    plan = models.ForeignKey(MealPlan, on_delete=models.CASCADE, related_name="slots")
    date = models.DateField()
    meal_type = models.CharField(max_length=10)
    # It is the one slot that the calendar shows at its time, be it planned, open or skipped.
    on_calendar = models.BooleanField(default=False)
    enabled = models.BooleanField(default=True)
    locked = models.BooleanField(default=False)
    replaced = models.BooleanField(default=False)  # Switched off by a plan accepted later.
    words = models.TextField(blank=True)  # A meal with no recipe: "Dinner at friends'".
    # Who is not eating, so that a new member counts at every meal until someone says otherwise.
    away = ArrayField(models.BigIntegerField(), default=list)
    portions = models.JSONField(default=dict)  # By member id, where they differ from the member's own.
    fixed_servings = models.FloatField(null=True)
    reasoning = models.TextField(blank=True)
    caveat = models.TextField(blank=True)  # What gave way, or why the slot is open.
    note = models.TextField(blank=True)
    cooked = models.BooleanField(null=True)  # Null until someone says.
    assigned_at = models.DateTimeField(null=True)
    swap_count = models.PositiveIntegerField(default=0)
    passed_over = ArrayField(models.BigIntegerField(), default=list)  # Recipes that were swapped out.

    class Meta:
        verbose_name = "meal"
        ordering = ["date", "id"]
        constraints = [
            models.UniqueConstraint("plan", "date", "meal_type", name="one_slot_a_meal"),
            models.UniqueConstraint(
                "household", "date", "meal_type", condition=Q(on_calendar=True), name="one_meal_at_a_time"
            ),
            models.CheckConstraint(condition=Q(meal_type__in=MEAL_TYPES), name="slot_meal_type_is_known"),
        ]

    def __str__(self) -> str:
        return f"{self.day.capitalize()} {label(self.meal_type)}"

    @property
    def day(self) -> str:
        return day_of(self.date)

    @property
    def when(self) -> tuple[dt.date, int]:
        """Sorts meals by date, and then in the order of `MEAL_TYPES`."""
        return self.date, MEAL_TYPES.index(self.meal_type)

    @cached_property
    def dishes(self) -> list["Dish"]:
        """Mains first. Change this list, and `save_slots` makes the rows agree."""
        return list(self.dish_rows.all())

    @property
    def main(self) -> "Dish | None":
        """The first main, which is the dish that swaps and the planner choose."""
        return next((dish for dish in self.dishes if dish.is_main), None)

    @property
    def recipe_id(self) -> int | None:
        return self.main.recipe_id if self.main else None

    @property
    def source(self) -> str:
        return self.main.source if self.main else ""

    @property
    def leftovers_of_id(self) -> int | None:
        return self.main.cooked_at_id if self.main else None

    def dish_of(self, recipe_id: int | None) -> "Dish | None":
        return next((dish for dish in self.dishes if dish.recipe_id == recipe_id), None)

    @property
    def is_planned(self) -> bool:
        """Neither skipped nor open."""
        return self.enabled and bool(self.words or self.dishes)

    @property
    def menu_mark(self) -> str:
        """Differs when the food does. A page sends it back to say which meal it showed."""
        food = (sorted(dish.recipe_id for dish in self.dishes), self.words)
        return hashlib.sha256(repr(food).encode()).hexdigest()[:12] if self.is_planned else ""

    @property
    def is_set_aside(self) -> bool:
        """Its plan was accepted, but another plan has this meal."""
        return not self.on_calendar and not self.plan.is_draft

    @property
    def is_on(self) -> bool:
        """Whether people eat it, as far as anyone has said."""
        return self.enabled and self.cooked is not False and not self.is_set_aside

    @property
    def is_unused(self) -> bool:
        """It was opened for a meal by hand, and has none now. The calendar shows an empty day."""
        return self.plan.by_hand and self.enabled and not (self.is_planned or self.note)

    def is_over(self, today: dt.date) -> bool:
        """Cooked or past, and so beyond the reach of sweeping changes. A draft never is."""
        return not self.plan.is_draft and (bool(self.cooked) or self.date < today)


class Dish(models.Model):
    """One recipe at one meal. Make one only through `Table`, which asks the gate."""

    class Role(models.TextChoices):
        MAIN = "main"
        SIDE = "side"

    class Source(models.TextChoices):
        LIBRARY = "library"
        GENERATED = "generated"
        LEFTOVERS = "leftovers"
        FREEZER = "freezer"
        MANUAL = "manual"

    slot = models.ForeignKey(
        Slot, on_delete=models.CASCADE, related_name="dish_rows", related_query_name="dish"
    )
    position = models.PositiveSmallIntegerField(default=0)
    recipe = models.ForeignKey(Recipe, on_delete=models.RESTRICT, related_name="+")
    role = models.CharField(max_length=10, choices=Role, default=Role.MAIN)
    source = models.CharField(max_length=10, choices=Source)
    # For leftovers: the earlier meal, whose dish of the same recipe these are portions of.
    cooked_at = models.ForeignKey(Slot, null=True, on_delete=models.SET_NULL, related_name="+")
    confirmation = models.ForeignKey(Confirmation, null=True, on_delete=models.SET_NULL, related_name="+")
    swaps = models.JSONField(default=list)  # [{"line", "use"}]. An empty `use` leaves the line out.
    spare = models.FloatField(default=0)  # Servings that are cooked beyond what meals eat, for the freezer.
    frozen = models.ForeignKey("FrozenPortions", null=True, on_delete=models.SET_NULL, related_name="dishes")
    # Its eaters are named. A flag, so that it does not become everyone's when the last of them leaves.
    has_named_eaters = models.BooleanField(default=False)

    # Set by `load_slots`.
    recipe_changed: dt.datetime
    # For leftovers: the id of the dish that was cooked, with its plan and its day.
    pot_id: int | None = None
    pot_plan_id: int | None = None
    cooked_on: dt.date | None = None

    class Meta:
        verbose_name_plural = "dishes"
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["slot", "recipe"], name="one_dish_a_recipe", deferrable=models.Deferrable.DEFERRED
            ),
            models.CheckConstraint(condition=Q(role__in=["main", "side"]), name="dish_role_is_known"),
        ]

    def __str__(self) -> str:
        return f"dish {self.id}"

    @property
    def is_main(self) -> bool:
        return self.role == self.Role.MAIN

    @property
    def is_cooked_already(self) -> bool:
        """Leftovers or frozen portions."""
        return bool(self.cooked_at_id or self.frozen_id)

    @cached_property
    def only_for(self) -> frozenset[int] | None:
        """Member ids. With none, a side is for every diner, and a main for those who have no other."""
        if not self.has_named_eaters:
            return None
        return frozenset(self.named_eaters.values_list("member", flat=True))


class DishEater(models.Model):
    dish = models.ForeignKey(Dish, on_delete=models.CASCADE, related_name="named_eaters")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("dish", "member", name="one_naming_an_eater")]

    def __str__(self) -> str:
        return f"member {self.member_id} at dish {self.dish_id}"


class CalendarFeed(models.Model):
    """The household's secret calendar address. Only its hash is kept."""

    household = models.OneToOneField(Household, primary_key=True, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"calendar of household {self.household_id}"


def day_of(date: dt.date) -> str:
    return DAYS[date.weekday()]
