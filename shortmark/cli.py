"""The `shortmark` command, which manage.py also runs."""

import os
import sys
from contextlib import ExitStack

from django.core.management import execute_from_command_line

from shortmark import data_folder
from shortmark.readiness import load_settings


def needs_data_folder(arguments: list[str]) -> bool:
    """The other commands, `grade` above all, leave nothing behind where they run."""
    if not arguments or {"-h", "--help"}.intersection(arguments):
        return False
    holds_something = data_folder.keeps_the_key() or not os.environ.get("DATABASE_URL")
    return arguments[0] == "serve" or (arguments[0] in ("migrate", "restore") and holds_something)


def main() -> None:
    with ExitStack() as held:
        if needs_data_folder(sys.argv[1:]):
            held.callback(data_folder.claim().release)
        load_settings()
        execute_from_command_line()
