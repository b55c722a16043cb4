from mealplanner.households.models import User


def settle_staff(user: User) -> None:
    """The admin opens to whoever has a role, and to nobody else. Call it after their roles change."""
    user.is_staff = user.is_superuser or user.groups.exists()
    user.save(update_fields=["is_staff"])
