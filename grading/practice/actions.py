"""A try is a `Trial`, not an answer: so it is never marked, missing, or sent to a language model."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.assignments.actions.copies import copy_assignment
from courses.assignments.actions.locks import lock_assignment
from courses.models import Assignment, Question, User
from grading.models import Priority, Trial
from grading.pipeline.requests import request_scoring

MOST_TRIES = 20  # for one student and question, in an hour
HOUR = timedelta(hours=1)


def tries_in(assignment: Assignment) -> QuerySet[Trial]:
    return Trial.objects.by_students().filter(question__assignment=assignment)


@transaction.atomic
def try_answer(question: Question, student: User, text: str) -> None:
    """Only the latest try is kept."""
    User.objects.select_for_update(no_key=True).get(pk=student.pk)  # so that two tabs count as two
    own = tries_in(question.assignment).filter(question=question, author=student)
    now = timezone.now()
    recent = own.filter(counted_since__range=(now - HOUR, now)).values_list("tries", "counted_since")
    tries, since = recent.first() or (0, now)
    if tries >= MOST_TRIES:
        message = _("You can try each question %(most)s times in an hour. Please come back later.")
        raise ValidationError(message % {"most": MOST_TRIES})
    own.delete()
    question.trials.create(
        author=student, text=text, tries=tries + 1, counted_since=since, revision=question.revision
    )
    if not question.has_key:
        request_scoring([question.pk], Priority.IDLE)


def is_used(assignment: Assignment) -> bool:
    """Then it keeps its kind: hand-ins would stop counting, or students would know the right answers."""
    return (tries_in(assignment) if assignment.is_practice else assignment.submissions.all()).exists()


@transaction.atomic
def set_practice(assignment: Assignment, is_practice: bool) -> None:
    assignment = lock_assignment(assignment)
    if assignment.is_practice == is_practice:
        return
    if is_used(assignment):
        raise ValidationError(_("Students have worked on this assignment. Make a copy instead."))
    Assignment.objects.filter(pk=assignment.pk).update(
        is_practice=is_practice, released_at=None, regrades_until=None, references_shown_at=None
    )


@transaction.atomic
def copy_for_practice(assignment: Assignment) -> Assignment:
    title = _("%(title)s (practice)") % {"title": assignment.title[:180]}
    copy = copy_assignment(assignment, assignment.course, title)
    set_practice(copy, True)
    return copy
