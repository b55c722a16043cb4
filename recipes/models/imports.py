"""What an import is given, and what it remembers."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from mealplanner.households.models import Household
from recipes.models.recipe import Recipe


class Fingerprint(models.Model):
    """A recipe's words as they were imported, so that it is known again after it has been edited."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)  # Of the title and the lines.
    method = models.CharField(max_length=64, blank=True, default="")  # Empty in a row from before an upgrade.
    # Such a row has its recipe's words as they stood at the upgrade, since today's readers give others.
    old_title = models.TextField(blank=True, default="")
    old_text = models.JSONField(default=dict)  # {"lines", "rest"}, and "method" or "edited"
    recipe = models.ForeignKey(Recipe, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("household", "digest", "method", name="imported_once")]
        indexes = [models.Index("household", "old_title", name="fingerprints_by_old_title")]

    def __str__(self) -> str:
        return self.digest


class WantedPhoto(models.Model):
    """A photo that an imported file only links to. The row goes when it is tried, or the photo changes."""

    recipe = models.OneToOneField(Recipe, primary_key=True, on_delete=models.CASCADE, related_name="+")
    url = models.TextField()
    host = models.TextField()
    user_agent = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.url


class Share(models.Model):
    """What a phone's share sheet sent. It is nobody's until someone who has its secret imports it."""

    digest = models.CharField(max_length=64, unique=True)  # Of the secret.
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    url = models.TextField(blank=True)
    names = ArrayField(models.TextField(), default=list)  # Of its files.
    size = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"share {self.id}"


class SharedChunk(models.Model):
    share = models.ForeignKey(Share, on_delete=models.CASCADE, related_name="chunks")
    file = models.PositiveSmallIntegerField()  # Its place in the share's `names`.
    data = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"chunk of share {self.share_id}"


class UploadChunk(models.Model):
    """Part of what an import job was given. It is in the database so that any worker can read it."""

    job = models.ForeignKey("jobs.Job", on_delete=models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("job", "position", name="one_chunk_a_position")]

    def __str__(self) -> str:
        return f"chunk {self.position} of job {self.job_id}"


class ImportOutcome(models.Model):
    """What became of one recipe in an import. A job that is taken over goes on after the last of these."""

    job = models.ForeignKey("jobs.Job", on_delete=models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=300)
    recipe = models.ForeignKey(Recipe, null=True, on_delete=models.SET_NULL, related_name="+")
    is_new = models.BooleanField(default=False)
    reason = models.TextField(blank=True, help_text="Why it failed, if it did.")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint("job", "position", name="one_outcome_a_position")]

    def __str__(self) -> str:
        return self.name
