"""The file that a backup is written to before it takes its name."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from mealplanner.launcher.backups import archive

_ANY_DRAFT = ".*-????????"
_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def private_draft(path: Path) -> Iterator[IO[bytes]]:
    """A mode-600 file that takes the place of `path` only once it is whole and on the disk."""
    remove_abandoned(path.parent)
    draft = path.with_name(f".{path.name[:100]}-{secrets.token_hex(4)}")
    nameless = _open_nameless(path.parent)
    descriptor = nameless or os.open(draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            # Where a drive has no locks, `remove_abandoned` gets none either, and so removes nothing.
            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            os.fsync(descriptor)
            if nameless:
                # Python follows the link to the open file only when it is given a `src_dir_fd`.
                os.link(_OPEN_FILES / str(descriptor), draft, src_dir_fd=descriptor)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def remove_abandoned(folder: Path) -> None:
    """Removes what killed backups left. A running one holds a lock on its draft from before it writes."""
    for draft in filter(Path.is_file, folder.glob(_ANY_DRAFT)):
        with suppress(OSError), draft.open("rb") as file:
            if archive.is_marked(file):
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                if not archive.is_whole(file):
                    draft.unlink()


def _open_nameless(folder: Path) -> int | None:
    """A file that goes with its process, however that ends. macOS and most network drives have none."""
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_RDWR | os.O_TMPFILE, 0o600)
    return None
