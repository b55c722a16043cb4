from django.db import models

from groceries.destinations.interface import TaskList
from groceries.models.fields import DataclassField
from groceries.models.lists import GroceryList, Item
from mealplanner.households.models import Household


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
    lists = DataclassField(list[TaskList], default=list)  # As last seen.
    last_list = models.CharField(max_length=100, blank=True)  # The name of the one last sent to.
    last_sent_at = models.DateTimeField(null=True)
    # The latest attempt to sign in and read its lists.
    job = models.ForeignKey("jobs.Job", null=True, on_delete=models.SET_NULL, related_name="+")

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
    """A task that we made. It outlives our lists, so that the next one can take it over or clear it."""

    destination = models.ForeignKey(Destination, on_delete=models.CASCADE, related_name="sent")
    list_id = models.TextField()
    uid = models.CharField(max_length=32)
    key = models.CharField(max_length=300, blank=True)  # Its items'. Empty for a line that a discovery sent.
    text = models.TextField()
    ticked_at = models.DateTimeField(null=True)  # When its tick came back.
    # A person unticked it when no list wanted it, so it is theirs to finish.
    reopened = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("destination", "uid", name="one_record_a_task")]

    def __str__(self) -> str:
        return self.text


class SentItem(models.Model):
    """An item that a task stands for. Lists that are sent to one place share a task."""

    task = models.ForeignKey(SentTask, on_delete=models.CASCADE, related_name="items")
    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="+")
    text = models.TextField()  # The item's, when it was sent.
    sent_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("task", "item", name="an_item_once_a_task")]

    def __str__(self) -> str:
        return self.text
