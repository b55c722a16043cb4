"""Install the server programs: `python -m mealplanner.launcher.download PREFIX SCRATCH`.

A process of its own, so that the installer's threads, memory and umask stay out of the supervisor.
"""

import asyncio
import os
import sys
from pathlib import Path
from typing import NoReturn

from rattler import Client, Gateway, VirtualPackage, install, solve
from rattler.networking.middleware import RetryMiddleware

from mealplanner.launcher.programs import PACKAGES
from mealplanner.launcher.terminal import say


async def download(prefix: Path, scratch: Path) -> None:
    client = Client([RetryMiddleware(2)], timeout=300)
    records = await solve(
        [os.environ.get("MEALPLANNER_CONDA_CHANNEL") or "conda-forge"],
        PACKAGES,
        gateway=Gateway(cache_dir=scratch / "index", client=client),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    say(f"  {len(records)} packages, {megabytes:.0f} MB")
    await install(
        records, prefix, cache_dir=scratch / "packages", client=client, show_progress=sys.stderr.isatty()
    )


def main() -> NoReturn:
    status = 0
    try:
        asyncio.run(download(Path(sys.argv[1]), Path(sys.argv[2])))
    except Exception as error:  # rattler's errors share no base class
        print(str(error).strip().partition("\n")[0] or type(error).__name__)
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    # rattler's threads can still be inside Python while it shuts down, which aborts a finished install.
    os._exit(status)


if __name__ == "__main__":
    main()
