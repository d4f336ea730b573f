import io

import pytest
from django.core.management import call_command


@pytest.fixture
def run(tmp_path):
    """run("grade", text, *options) gives what the command prints for a file of that text, and its notes."""

    def run(command, text, *options):
        (file := tmp_path / "answers.csv").write_text(text, "utf-8")
        out, notes = io.StringIO(), io.StringIO()
        call_command(command, file, *map(str, options), stdout=out, stderr=notes)
        return out.getvalue(), notes.getvalue()

    return run
