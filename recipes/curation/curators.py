"""Who may curate. A curator sees foods, and shared, generated and offered recipes, and nothing else."""

from django.contrib.auth.models import Group, Permission
from django.db import transaction

from mealplanner.errors import NotFound
from mealplanner.households.models import User
from mealplanner.households.roles import settle_staff

GROUP = "Curator"
# Not `delete_recipe`: its confirmation page would list the meals that use the recipe.
PERMISSIONS = (
    *("view_recipe", "add_recipe", "change_recipe"),
    *("view_teaching", "add_teaching", "change_teaching", "delete_teaching"),
)


def curator_group() -> Group:
    """Makes the group if need be, and gives it exactly these permissions."""
    group, _ = Group.objects.get_or_create(name=GROUP)
    group.permissions.set(
        Permission.objects.filter(content_type__app_label="recipes", codename__in=PERMISSIONS)
    )
    return group


@transaction.atomic
def set_curator(*, username: str, curates: bool) -> User:
    try:
        user = User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        raise NotFound(f"There is no user called {username}.") from None
    if curates:
        user.groups.add(curator_group())
    else:
        user.groups.remove(curator_group())
    settle_staff(user)
    return user
