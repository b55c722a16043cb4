from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from mealplanner.jobs.queue import enqueue_unless_queued
from recipes.curation.curators import curator_group
from recipes.embeddings import download, has_runtime
from recipes.embeddings.refresh import unembedded
from recipes.library.reanalysis import queue_if_stale
from recipes.library.seeding import load_starter_library


class Command(BaseCommand):
    help = "Migrates, loads the starter library and fetches the embedding model. Safe to repeat."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            self.stdout.write("Updating the database…")
            call_command("migrate", verbosity=0, interactive=False)
        curator_group()
        if loaded := load_starter_library():
            self.stdout.write(f"Loaded {loaded} starter recipes.")
        if queue_if_stale():
            self.stdout.write("Recipes will be read again in the background, with the new food catalogue.")
        if settings.EMBEDDINGS == "local":
            self._provide_model()
        if unembedded().exists():
            enqueue_unless_queued("embed", household=None)

    def _provide_model(self) -> None:
        if not has_runtime():
            self.stdout.write("onnxruntime is not installed, so search uses words alone.")
            return
        if download.is_downloaded():
            return
        self.stdout.write("Downloading the search model (23 MB)…")
        try:
            download.download()
        except download.DownloadFailed as failure:
            self.stdout.write(
                f"The search model could not be downloaded ({failure}), so search uses words alone."
            )
