"""The `shortmark` command, which manage.py also runs."""

import os
import sys

from django.core.management import execute_from_command_line

from shortmark import data_folder

# The other commands, `grade` above all, leave nothing behind where they run.
CREATE_DATA_FOLDER = {"serve", "migrate", "restore"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shortmark.settings")
    if CREATE_DATA_FOLDER.intersection(sys.argv[1:2]):
        data_folder.create()
    execute_from_command_line()
