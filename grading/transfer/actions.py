"""The life of an upload: received, corrected, confirmed, and imported whole or not at all."""

import hashlib
import logging
import traceback
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.formats.contents import Contents, Layout
from courses.formats.layouts import recognise
from courses.formats.messages import FormatError
from courses.formats.people_lists import read_list
from courses.formats.reader import open_file
from courses.formats.table import Table
from courses.models import Course, Question, Submission, User
from courses.people.actions.enrolments import lock_people
from courses.queue import wake
from grading.models import Upload, UploadFile
from grading.replay.actions import request_replays
from grading.transfer.choices import Choices, open_upload, read_chosen
from grading.transfer.earlier_imports import attempt_key, title_from
from grading.transfer.figures import store_figures
from grading.transfer.plan import Plan
from grading.transfer.planning import make_plan
from grading.transfer.writing import carry_out

logger = logging.getLogger(__name__)
State = Upload.State

AT_ONCE = 2_000  # answers or people; more than this go to a worker
IMPORT_TASK = "grading.transfer.tasks.import_upload"
KEPT_UNCONFIRMED = timedelta(days=1)
OPEN_UPLOADS = 10  # for each person and course
_OPEN = (State.PREVIEW, State.FAILED)


def receive(course: Course, user: User, name: str, data: bytes, is_roster: bool = False) -> Upload:
    """Keep a file for its preview. Raises FormatError if nothing can be made of it."""
    opened = (_open_roster if is_roster else open_file)(data, course.language)
    earlier = course.uploads.filter(digest=_digest(data), state=State.DONE).last()
    choices = Choices(**earlier.choices) if earlier and not earlier.choices.get("is_pasted") else Choices()
    if isinstance(opened, Table) and (is_roster or choices.columns(opened)[0] == Layout.ROSTER):
        layout = _roster_layout(opened)
        choices = choices if choices.layout == layout else Choices(layout)
    if isinstance(opened, Contents):
        choices.figures = store_figures(course, opened)
    return _keep(course, user, name, data, choices)


def receive_pasted(course: Course, user: User, people: str, role: str, invite: bool = False) -> Upload:
    data = people.encode("utf-8-sig")
    choices = Choices(_roster_layout(read_list(data)), is_pasted=True, role=role, invite=invite)
    return _keep(course, user, _("The pasted list"), data, choices)


def _open_roster(data: bytes, language: str) -> Table | Contents:
    with suppress(FormatError):  # the lines of a list with no header may differ in length
        return open_file(data, language)
    return read_list(data, language=language)


def _roster_layout(table: Table) -> Layout:
    return Layout.CANVAS_GRADEBOOK if recognise(table) == Layout.CANVAS_GRADEBOOK else Layout.ROSTER


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _keep(course: Course, user: User, name: str, data: bytes, choices: Choices) -> Upload:
    with transaction.atomic():
        waiting = course.uploads.filter(user=user, state__in=_OPEN).order_by("-pk")
        Upload.objects.filter(pk__in=[each.pk for each in waiting[OPEN_UPLOADS - 1 :]]).delete()
        upload = course.uploads.create(
            user=user, name=name[:200], digest=_digest(data), choices=asdict(choices)
        )
        UploadFile.objects.create(upload=upload, data=data)
    return upload


def _while_open(upload: Upload) -> QuerySet[Upload]:
    return Upload.objects.filter(pk=upload.pk, state__in=_OPEN)


def correct(upload: Upload, choices: Choices) -> None:
    _while_open(upload).update(choices=asdict(choices), state=State.PREVIEW)


def discard(upload: Upload) -> None:
    _while_open(upload).delete()


def confirm(upload: Upload, choices: Choices, contents: Contents, user: User) -> None:
    afresh = {"state": State.WAITING, "leased_until": None, "attempts": 0}
    if not _while_open(upload).update(choices=asdict(choices), user=user, **afresh):
        return
    if len(contents.people) * max(len(contents.questions), 1) <= AT_ONCE:
        run(upload.pk)
    else:
        wake(IMPORT_TASK, upload.pk)


def _unattended() -> QuerySet[Upload]:
    """Confirmed uploads that no worker has in hand, or whose worker has died."""
    return Upload.unleased().filter(state__in=(State.WAITING, State.READING, State.SAVING))


def run(upload_id: int) -> None:
    """Import a confirmed upload. A second call does nothing."""
    upload = _unattended().filter(pk=upload_id).select_related("course", "user").first()
    if not (upload and upload.take_lease()):
        return
    try:
        if not upload.has_failed_too_often:
            upload.held.update(state=State.READING)
            contents = read_chosen(open_upload(upload), upload)
            upload.held.update(state=State.SAVING)
            _save(upload, contents)
    except Exception as error:
        # Without its message, in which a database may quote an answer.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error("Upload %s could not be imported: %s\n%s", upload_id, type(error).__name__, where)
    upload.end_lease(state=State.FAILED)  # unless it is done


@transaction.atomic
def _save(upload: Upload, contents: Contents) -> None:
    lock_people(upload.course_id)
    if not upload.held.select_for_update().exists():
        return
    choices = Choices(**upload.choices)
    plan = make_plan(upload, contents, choices)
    existing = [each.pk for each in plan.assignments if each.pk]
    if existing and connection.features.has_select_for_update:  # SQLite has held every other writer all along
        # Hand-ins and marks in these assignments now wait, and the plan is made again on what they left.
        submissions = Submission.objects.filter(assignment__in=existing).order_by("pk")
        list(submissions.select_for_update(no_key=True).values("pk"))
        lock_questions(Question.objects.filter(assignment__in=existing).values_list("pk", flat=True))
        plan = make_plan(upload, contents, choices)
    result: dict[str, object] = {"counts": plan.counts, "skipped": len(plan.skipped)}
    carry_out(plan)
    result["assignments"] = ids = [each.pk for each in plan.assignments]
    request_replays(each for each in plan.assignments if each.pk not in existing)
    result |= _for_later_imports(plan)
    again = replace(
        choices,
        assignment=str(ids[0]) if len(ids) == 1 else "",
        targets={each.key: str(each.question.pk) for each in plan.questions},
        references={},
        matches={},
        unnamed="",
        replace_answers=False,
        replace_marks=False,
    )
    upload.end_lease(state=State.DONE, result=result, choices=asdict(again))
    UploadFile.objects.filter(upload=upload).delete()


def _for_later_imports(plan: Plan) -> dict[str, object]:
    """What `EarlierImports` reads."""
    titles = {each.question.assignment_id: each.source.assignment for each in plan.questions}
    ids = {each.source: each.question.pk for each in plan.questions}
    # A student whose earlier answers stay has not had this attempt imported.
    kept = set() if plan.choices.replace_answers else {id(each.student) for each in plan.other_answers}
    is_moodle = plan.contents.layout == Layout.MOODLE_RESPONSES
    papers = {
        attempt_key(student.enrolment.pk, attempt.time): [ids.get(each.question) for each in attempt.answers]
        for student, attempt in plan.attempts
        if is_moodle and student.enrolment and attempt.answers and id(student) not in kept
    }
    return {"titles": [title or title_from(plan.upload.name) for title in titles.values()], "papers": papers}


def sweep() -> None:
    for upload_id in _unattended().values_list("pk", flat=True):
        wake(IMPORT_TASK, upload_id)
    expired = Upload.objects.filter(state__in=_OPEN, created_at__lt=timezone.now() - KEPT_UNCONFIRMED)
    if expired.exists():
        expired.delete()
