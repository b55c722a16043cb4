"""Passwords are needed again, so they are encrypted and not hashed. The key is not in the database."""

import base64
from typing import TYPE_CHECKING

from django.utils.crypto import salted_hmac

from groceries.destinations.interface import PasswordRefused

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


def seal(password: str) -> str:
    return _cipher().encrypt(password.encode()).decode()


def unseal(sealed: str) -> str:
    from cryptography.fernet import InvalidToken

    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken:
        raise PasswordRefused(
            "The saved password cannot be read, because the server's secret key has changed. "
            "Type it again in Settings, under Destinations."
        ) from None


def _cipher() -> "Fernet":
    from cryptography.fernet import Fernet

    key = salted_hmac("mealplanner.destinations", "passwords", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
