"""How our processes use memory."""

import gc

# glibc reads these as a process starts. The Dockerfile sets them too.
MALLOC_SETTINGS = {
    # Otherwise it keeps a heap for each busy thread, and seldom gives one back.
    "MALLOC_ARENA_MAX": "2",
    # Its usual size. Unless stated, it grows with each large block freed, and such blocks are then kept.
    "MALLOC_MMAP_THRESHOLD_": "131072",
}


def collect_seldom() -> None:
    """At Python's 700 new objects, the collector takes a large part of each start."""
    gc.set_threshold(20_000)
