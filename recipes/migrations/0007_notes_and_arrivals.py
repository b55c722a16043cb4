import datetime as dt

import django.contrib.postgres.fields
import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_old_words(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A fingerprint had no method in it. Its recipe's stands in, if nobody can have changed that."""
    fingerprints = apps.get_model("recipes", "Fingerprint").objects
    merged = set(apps.get_model("recipes", "Recipe").objects.values_list("merged_into", flat=True))
    for row in fingerprints.select_related("recipe").iterator(chunk_size=100):
        recipe = row.recipe
        text = {
            "lines": "\n".join(line["text"] for line in recipe.listed),
            "rest": "\n".join(
                [recipe.description, *(part.get("section", "") for part in recipe.listed + recipe.steps)]
            ),
        }
        # An import writes a recipe once, and again when it has encoded the photo.
        writing = dt.timedelta(seconds=1 if recipe.photo_digest else 0.01)
        is_untouched = recipe.updated_at - recipe.created_at < writing and recipe.id not in merged
        text["method" if is_untouched else "edited"] = "\n".join(step["instruction"] for step in recipe.steps)
        fingerprints.filter(id=row.id).update(old_title=recipe.title.casefold(), old_text=text)
    # Postgres alters no table that has checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("households", "0005_habits"),
        ("recipes", "0006_habits"),
    ]

    operations = [
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                (
                    "names",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                ("size", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="SharedChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file", models.PositiveSmallIntegerField()),
                ("data", models.BinaryField()),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="WantedPhoto",
            fields=[
                (
                    "recipe",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="recipes.recipe",
                    ),
                ),
                ("url", models.TextField()),
                ("host", models.TextField()),
                ("user_agent", models.TextField(blank=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="fingerprint",
            name="imported_once",
        ),
        migrations.AddField(
            model_name="fingerprint",
            name="method",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="fingerprint",
            name="old_text",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="fingerprint",
            name="old_title",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="recipe",
            name="notes",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddIndex(
            model_name="fingerprint",
            index=models.Index(
                models.F("household"), models.F("old_title"), name="fingerprints_by_old_title"
            ),
        ),
        migrations.AddConstraint(
            model_name="fingerprint",
            constraint=models.UniqueConstraint(
                models.F("household"), models.F("digest"), models.F("method"), name="imported_once"
            ),
        ),
        migrations.AddField(
            model_name="sharedchunk",
            name="share",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="chunks", to="recipes.share"
            ),
        ),
        migrations.RunPython(note_old_words, migrations.RunPython.noop),
    ]
