from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from itertools import chain, islice
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import FileResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, Request, fetch
from courses.formats.table import Cell, write_text
from courses.models import Assignment
from grading.evidence.columns import COLUMNS, meaning_of
from grading.evidence.sheets import BATCH, EvidenceSheets
from grading.marks.blindness import VisibleSuggestions, check_may_see_marks
from grading.transfer.downloads import file_name


@require_safe
def evidence(request: Request, assignment_id: int) -> FileResponse:
    """A zip of CSV sheets. It is written to disk, so that a large class takes little memory."""
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    check_may_see_marks(request, assignment)
    visible = VisibleSuggestions(request, assignment.questions.values_list("pk", flat=True))
    sheets = EvidenceSheets(assignment, visible)
    guide = [(f"{name}.csv", column, meaning_of(column)) for name in COLUMNS for column in COLUMNS[name]]
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        _add_sheet(archive, "columns", ("file", "column", "meaning"), guide)
        for name, columns in COLUMNS.items():
            _add_sheet(archive, name, columns, getattr(sheets, name)())
    file.seek(0)
    name = file_name(f"{assignment} - " + _("Evidence"), "zip")
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


def _add_sheet(archive: ZipFile, name: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    lines = chain([header], rows)
    # Without a byte-order mark, Excel takes UTF-8 for the local code page.
    with TextIOWrapper(archive.open(f"{name}.csv", "w"), "utf-8-sig", newline="") as sheet:
        while batch := list(islice(lines, BATCH)):
            sheet.write(write_text(batch))
