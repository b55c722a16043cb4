"""Whether the secret key at hand is the one that sealed the stored passwords."""

from mealplanner.launcher.backups import schema


def count_unreadable() -> int:
    from groceries.destinations.interface import PasswordRefused
    from groceries.destinations.passwords import unseal

    unreadable = 0
    for sealed in filter(None, schema.values_of("groceries_destination", "sealed_password")):
        try:
            unseal(sealed)
        except PasswordRefused:
            unreadable += 1
    return unreadable
