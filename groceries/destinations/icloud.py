"""iCloud still answers CalDAV, but with lists that the Reminders app no longer shows."""

from mealplanner.outbound.guard import Barred, read_address

_DOMAINS = (".icloud.com", ".icloud.com.cn", ".me.com", ".mac.com")


def refuse_icloud(url: str) -> None:
    if f".{read_address(url).host}".endswith(_DOMAINS):
        raise Barred(
            "iCloud Reminders lists cannot be reached over CalDAV: Apple moved them in iOS 13, so items sent "
            "there would never appear. Add a CalDAV account that is not iCloud's, such as Nextcloud or "
            "Radicale, both here and on your phone, or use the Shortcuts link on a list's Send page."
        )
