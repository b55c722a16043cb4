import datetime as dt
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.contrib.postgres.fields import ArrayField
from django.db import models, transaction
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.utils import timezone

from mealplanner.database import lock_row
from mealplanner.households.seasons import TROPIC_DEGREES, latitude_of
from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS, UNIT_SYSTEMS


class Household(models.Model):
    class OwnRecipes(models.TextChoices):
        MOSTLY = "mostly"
        ONLY = "only"
        ANY = "any"

    name = models.CharField(max_length=100)
    time_zone = models.CharField(max_length=64, default="UTC")
    week_starts = models.CharField(max_length=9, default="monday", choices=[(day, day) for day in DAYS])
    units = models.CharField(max_length=6, default="metric", choices=[(name, name) for name in UNIT_SYSTEMS])
    weekday_minutes = models.JSONField(default=dict, blank=True)  # The longest a meal may take, by day.
    own_recipes = models.CharField(max_length=6, choices=OwnRecipes, default=OwnRecipes.MOSTLY)
    two_mains = models.BooleanField(default=False)  # Rather than all eating the strictest diet.
    # What a new plan has unless it says otherwise. With none, dinners, and cooking on any day.
    meal_types = ArrayField(models.CharField(max_length=10), default=list, blank=True)
    cook_days = ArrayField(models.CharField(max_length=9), default=list, blank=True)
    # Words in quotes among its avoids that need no more asking about, in lower case.
    explained_words = ArrayField(models.TextField(), default=list, blank=True)
    monthly_budget_usd = models.DecimalField(
        max_digits=8,
        decimal_places=2,
        null=True,
        blank=True,
        help_text="Empty: the server's setting. 0: no model. Calls with no known price are not counted.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def lock(self) -> None:
        """Makes changes to this household take turns, until the transaction ends."""
        if not lock_row(self._meta.db_table, self.id):
            raise Household.DoesNotExist

    @classmethod
    def of_one(cls, person: str) -> "Household":
        household = cls.objects.create(name=f"{person[:80]}'s household")
        household.members.create(name=person[:100])
        return household

    @property
    def today(self) -> dt.date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))

    @property
    def week_days(self) -> tuple[str, ...]:
        """The days' names, from the first of its week."""
        first = DAYS.index(self.week_starts)
        return DAYS[first:] + DAYS[:first]

    @property
    def is_southern(self) -> bool:
        return (latitude_of(self.time_zone) or 0) < 0

    def season_month(self, date: dt.date) -> int | None:
        """The northern month (1 to 12) whose season it has then. None in the tropics.

        A zone that is no place, such as UTC, counts as northern.
        """
        latitude = latitude_of(self.time_zone)
        if latitude is not None and abs(latitude) < TROPIC_DEGREES:
            return None
        return (date.month + 5) % 12 + 1 if self.is_southern else date.month

    def week_start_of(self, date: dt.date) -> dt.date:
        return date - dt.timedelta(days=(date.weekday() - DAYS.index(self.week_starts)) % 7)

    @property
    def this_week_start(self) -> dt.date:
        return self.week_start_of(self.today)

    @property
    def next_week_start(self) -> dt.date:
        """The first day of the coming week: today, when the week starts today."""
        start = self.this_week_start
        return start if start == self.today else start + dt.timedelta(days=7)


class Accounts(auth.UserManager["User"]):
    def create_superuser(self, username: str, *args: Any, **fields: Any) -> "User":
        # Django's `createsuperuser` knows nothing of households.
        with transaction.atomic():
            household = Household.of_one(username)
            return super().create_superuser(username, *args, household=household, is_keeper=True, **fields)

    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter. `iexact` folds upwards, and so could match two accounts.
        return self.get(Exact(Lower("username"), Lower(models.Value(username))))


class User(auth.AbstractUser):
    """Someone who signs in. The people who eat are Members, and need no account."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="users")
    is_keeper = models.BooleanField(default=False)  # May remove accounts, and delete the household.

    objects: ClassVar[Accounts] = Accounts()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_in_any_case")]


class Identity(models.Model):
    """Who an account is at an OpenID Connect provider."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, related_name="+")
    issuer = models.TextField()
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_an_identity")]

    def __str__(self) -> str:
        return f"identity of account {self.user_id}"


class Member(models.Model):
    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="members")
    name = models.CharField(max_length=100)
    allergens = ArrayField(models.CharField(max_length=20), default=list, blank=True)
    diets = ArrayField(models.CharField(max_length=20), default=list, blank=True)
    avoid = ArrayField(models.CharField(max_length=100), default=list, blank=True)
    calories = models.PositiveIntegerField(null=True, blank=True)
    protein_g = models.PositiveIntegerField(null=True, blank=True)
    portion = models.FloatField(default=1)
    child = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.CheckConstraint(condition=models.Q(portion__gt=0), name="member_eats_something"),
            # The gate would not know a misspelt word, and so would not enforce it.
            models.CheckConstraint(
                condition=models.Q(allergens__contained_by=list(ALLERGENS), diets__contained_by=list(DIETS)),
                name="member_rules_are_known_words",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def calorie_target(self) -> int | None:
        """A child has no targets, whatever is stored."""
        return None if self.child else self.calories

    @property
    def protein_target(self) -> int | None:
        return None if self.child else self.protein_g

    @property
    def has_rules(self) -> bool:
        return bool(self.allergens or self.diets or self.avoid)


class Preference(models.Model):
    """A like or dislike of the whole household. An "avoid" is enforced by the gate."""

    class Type(models.TextChoices):
        AVOID = "avoid"
        PREFER = "prefer"
        LESS = "less"  # Planned less often, and never banned.

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="preferences")
    type = models.CharField(max_length=6, choices=Type)
    value = models.CharField(max_length=100)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("household", "type", Lower("value"), name="one_preference")]

    def __str__(self) -> str:
        return f"{self.type} {self.value}"


class Credential(models.Model):
    """A secret that was shown once. Only its SHA-256 digest is stored."""

    class Kind(models.TextChoices):
        TOKEN = "token"
        SIGN_IN = "sign_in"
        INVITATION = "invitation"
        RESET = "reset"

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or self.kind


class Tally(models.Model):
    """One throttle's count. See `throttle.py`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
