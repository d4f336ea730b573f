"""What an instructor can ask for. A worker does the sending."""

import hashlib

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from grading.lti.syncing import retry_now
from grading.models import GradeSync, LmsActivity, LmsGrade

GradeState = LmsGrade.GradeState


@transaction.atomic
def try_again(sync: GradeSync) -> None:
    if sync.failure == ["column_gone"]:
        LmsActivity.objects.filter(pk=sync.pk).update(line_item_url="")
    _hurry(sync)
    sync.grades.filter(state=GradeState.REFUSED).update(
        state=GradeState.WAITING, refusals=0, retry_at=None, failure=[]
    )


@transaction.atomic
def send_all_again(sync: GradeSync) -> None:
    """As unconfirmed, so that a grade which the LMS still holds is left alone."""
    try_again(sync)
    sync.grades.filter(state=GradeState.SENT).update(state=GradeState.WAITING, is_unconfirmed=True)


def outdated(sync: GradeSync) -> QuerySet[LmsGrade]:
    return sync.grades.filter(state=GradeState.OUTDATED)


def outdated_digest(sync: GradeSync) -> str:
    """Names the grades that the instructor was shown."""
    ids = sorted(outdated(sync).values_list("pk", flat=True))
    return hashlib.sha256(repr(ids).encode()).hexdigest()[:16]


@transaction.atomic
def clear_all(sync: GradeSync, shown: str) -> None:
    _hurry(sync)
    if shown != outdated_digest(sync):
        raise ValidationError(_("The list changed while you were reading it. Nothing was cleared."))
    outdated(sync).update(state=GradeState.WAITING)


@transaction.atomic
def clear_one(sync: GradeSync, grade_id: int) -> None:
    _hurry(sync)
    outdated(sync).filter(pk=grade_id).update(state=GradeState.WAITING)


def _hurry(sync: GradeSync) -> None:
    """It comes first: a worker too locks the sync before its grades."""
    retry_now(GradeSync.objects.filter(pk=sync.pk))
