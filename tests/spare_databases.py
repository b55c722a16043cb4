"""Other databases on the tests' own Postgres, for tests that need an older or a restored one."""

from contextlib import contextmanager

from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


@contextmanager
def connected_to(name):
    def switch(database):
        connection.close()
        connection.close_pool()
        connection.settings_dict["NAME"] = database
        ContentType.objects.clear_cache()

    usual = connection.settings_dict["NAME"]
    switch(name)
    try:
        yield
    finally:
        switch(usual)


@contextmanager
def spare_database(name, *, like="template0"):
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
    try:
        yield name
    finally:
        with connection.cursor() as cursor:
            cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


def migrate_to(app, name):
    """Returns the function that gives a model as it was then."""
    executor = MigrationExecutor(connection)
    executor.migrate([(app, name)])
    return executor.loader.project_state((app, name)).apps.get_model
