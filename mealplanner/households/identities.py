"""Which account an identity at the OpenID Connect provider opens. Names and emails play no part."""

from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction

from mealplanner.errors import Conflict, Forbidden, NotFound
from mealplanner.households import accounts, credentials, keepers
from mealplanner.households.models import Credential, Identity, User


def provider_name() -> str:
    """Empty if there is no provider."""
    return urlsplit(settings.OIDC_ISSUER).hostname or ""


def is_linked(user: User) -> bool:
    return Identity.objects.filter(user=user, issuer=settings.OIDC_ISSUER).exists()


def account_of(subject: str) -> User:
    user = _holder(subject)
    if user is None:
        raise Forbidden(
            f"No account here is linked to that sign-in at {provider_name()}. "
            "Ask for an invitation, or sign in with your password and link it in Settings."
        )
    if not user.is_active:
        raise Forbidden("That account is shut out. Ask whoever runs this Mealplanner.")
    return user


@transaction.atomic
def link(*, user: User, subject: str) -> None:
    keepers.lock_accounts()
    holder = _holder(subject)
    if holder == user:
        return
    if holder:
        raise Conflict(f"That sign-in at {provider_name()} already belongs to another account here.")
    if is_linked(user):
        raise Conflict(f"Your account is linked to another sign-in at {provider_name()}. Unlink that first.")
    # This replaces an identity at a provider that the server no longer uses.
    Identity.objects.update_or_create(
        user=user, defaults={"issuer": settings.OIDC_ISSUER, "subject": subject}
    )


def unlink(user: User) -> None:
    if is_linked(user) and not user.has_usable_password():
        raise Conflict("That is your only way to sign in. Set a password first.")
    Identity.objects.filter(user=user).delete()


@transaction.atomic
def accept_invitation(*, digest: str, username: str, subject: str) -> User:
    keepers.lock_accounts()
    inviter = credentials.redeem_digest(digest=digest, kind=Credential.Kind.INVITATION)
    if inviter is None:
        raise NotFound(accounts.SPENT_LINK)
    user = accounts.add_user(username=username, household=inviter.household)
    link(user=user, subject=subject)
    return user


def _holder(subject: str) -> User | None:
    identity = Identity.objects.filter(issuer=settings.OIDC_ISSUER, subject=subject).first()
    return identity.user if identity else None
