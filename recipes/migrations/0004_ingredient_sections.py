from dataclasses import asdict

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from recipes.foods import Listed, in_sections, with_headings


def find_sections(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Headings were stored as lines. Each becomes the section of the lines under it."""
    recipes = apps.get_model("recipes", "Recipe").objects
    for id, lines in recipes.values_list("id", "lines").iterator():
        # With no edition, the recipe is analysed again before anything is served.
        recipes.filter(id=id).update(listed=[asdict(line) for line in in_sections(lines)], analysed_with="")
    # Postgres alters no table that has checks pending.
    schema_editor.connection.check_constraints()


def write_headings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    recipes = apps.get_model("recipes", "Recipe").objects
    for id, listed in recipes.values_list("id", "listed").iterator():
        recipes.filter(id=id).update(lines=with_headings([Listed(**line) for line in listed]))
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("recipes", "0003_recipe_distinct_from_recipe_merged_into_and_more")]

    operations = [
        migrations.AddField("recipe", "listed", models.JSONField(default=list)),
        migrations.RunPython(find_sections, write_headings),
        migrations.RemoveField("recipe", "lines"),
    ]
