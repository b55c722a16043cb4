"""The `mealplanner` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from django.core.exceptions import ImproperlyConfigured

from mealplanner import __version__
from mealplanner.home import load_environment, setup_code
from mealplanner.launcher import management, roles
from mealplanner.launcher.interruptions import Stopped
from mealplanner.launcher.memory import collect_seldom
from mealplanner.launcher.terminal import LaunchError, one_line, say
from mealplanner.launcher.up import up


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # Everything after "manage" is Django's, --help included.
    own = arguments[:1] if arguments[:1] == ["manage"] else arguments
    options = _parser().parse_args(own)
    collect_seldom()
    try:
        load_environment()
        os.environ["DJANGO_SETTINGS_MODULE"] = "mealplanner.settings"
        return _run(options, arguments[1:])
    except (LaunchError, ImproperlyConfigured) as error:
        say(str(error))
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if error.filename else one_line(error)
        say(f"Mealplanner cannot go on ({cause}).")
    except (Stopped, KeyboardInterrupt):
        return 130
    return 1


def _run(options: argparse.Namespace, rest: list[str]) -> int:
    match options.command:
        case "up":
            up(host=options.host, port=options.port)
        case "adduser":
            flags = ["--admin"] if options.admin else []
            return management.on_accounts("adduser", *flags, "--", options.name)
        case "resetpassword":
            return management.on_accounts("resetpassword", "--", options.name)
        case "manage":
            return management.manage(rest)
        case "web":
            roles.web(host=options.host, port=options.port)
        case "worker":
            roles.worker(with_beat=options.beat)
        case "beat":
            roles.beat()
        case "setup-code":
            print(setup_code())
        case _:
            return _upkeep(options)
    return 0


def _upkeep(options: argparse.Namespace) -> int:
    # Imported late: these load Django, which `up` itself does without.
    from mealplanner.launcher.backups import commands
    from mealplanner.launcher.doctor.examination import doctor

    match options.command:
        case "doctor":
            return doctor()
        case "backup":
            commands.backup(options.file)
        case "restore":
            commands.restore(options.file, force=options.force)
        case "prepare":
            commands.prepare()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mealplanner", description="A self-hosted meal planner.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    listening = argparse.ArgumentParser(add_help=False)
    listening.add_argument(
        "--host", type=_host, default="127.0.0.1", help="default 127.0.0.1; 0.0.0.0 lets other devices in"
    )
    listening.add_argument("--port", type=_port, default=8000, help="default 8000")

    commands.add_parser("up", parents=[listening], help="set up what is missing and run everything")
    adduser = commands.add_parser("adduser", help="make a user; print a sign-in link and an API token")
    adduser.add_argument("name")
    adduser.add_argument("--admin", action="store_true", help="allow this user into the admin pages")
    resetpassword = commands.add_parser("resetpassword", help="print a link for choosing a new password")
    resetpassword.add_argument("name")
    commands.add_parser("doctor", help="check each service and the model, and say how to mend them")
    backup = commands.add_parser("backup", help="save everything to one file")
    backup.add_argument("file", help="- for standard output")
    restore = commands.add_parser("restore", help="bring everything back from a backup")
    restore.add_argument("file", help="- for standard input")
    restore.add_argument("--force", action="store_true", help="replace the households that are here")
    commands.add_parser("setup-code", help="print the code that creating the first account asks for")
    commands.add_parser("prepare", help="only back up, migrate and load the starter library")
    commands.add_parser("web", parents=[listening], help="run only the web server")
    worker = commands.add_parser("worker", help="run only a worker")
    worker.add_argument("--beat", action="store_true", help="run the scheduler in it too")
    commands.add_parser("beat", help="run only the scheduler")
    commands.add_parser("manage", help="run one of Django's commands")
    return parser


def _host(text: str) -> str:
    # An empty host would mean every interface.
    if not (host := text.strip(" []")):
        raise argparse.ArgumentTypeError("give a name or an address, such as 127.0.0.1")
    return host


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 65535")
    return int(text)
