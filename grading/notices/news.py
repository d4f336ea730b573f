"""Comparing each person's results with what they last heard of. Only workers do it for a class."""

from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from courses.models import Assignment, Enrolment, Notice
from grading.models import Regrade, ResultsWatch
from grading.results.changes import results_digest
from grading.results.totals import Total, totals

News = Notice.News

MAIL_WAIT = timedelta(minutes=10)  # for a burst of changes to end, or a release to be withdrawn
STAFF_MAIL_GAP = timedelta(days=1)  # requests come in all week
STORED = ["news", "digest", "earlier_digest", "regrades", "mail_at"]


def digest_of(total: Total) -> str:
    """Of the points that a student sees. A new comment is no new mark."""
    points = [
        (pk, f"{one.points:.2f}") for pk, one in sorted(total.results.items()) if one.points is not None
    ]
    if total.points is None and not any(one.mark for one in total.results.values()):
        return ""
    return sha256(f"{points} {total.out_of:.2f} {total.penalty:.4f}".encode()).hexdigest()[:16]


def decided_regrades(assignment: Assignment, **filters: object) -> dict[int, int]:
    """How many, by student."""
    regrades = Regrade.objects.filter(answer__question__assignment=assignment, **filters)
    decided = regrades.exclude(status=Regrade.Status.OPEN)
    return dict(decided.values_list("answer__submission__enrolment").annotate(Count("pk")))


def mark_seen(assignment: Assignment, student: Enrolment, total: Total) -> None:
    """It records what was shown, so a worker that comes later finds nothing new."""
    regrades = decided_regrades(assignment, answer__submission__enrolment=student).get(student.pk, 0)
    seen = {"news": "", "digest": digest_of(total), "regrades": regrades}
    if not assignment.notices.filter(enrolment=student, **seen).exists():
        _save([Notice(assignment=assignment, enrolment=student, **seen)])


def find_news(watch: ResultsWatch) -> None:
    """The digest is taken before the totals are read, so a change in between is found the next time."""
    assignment = Assignment.objects.select_related("course").get(pk=watch.pk)
    if not assignment.released_at or assignment.is_practice:
        assignment.notices.all().delete()
        watch.held.update(digest="", is_quiet=False)
        return
    people = list(assignment.course.enrolments.active().only("pk", "course", "role"))
    decided = decided_regrades(assignment)
    regrades = Regrade.objects.current().filter(answer__question__assignment=assignment)
    waiting = sorted(regrades.filter(status=Regrade.Status.OPEN).values_list("pk", flat=True))
    roles = [(person.pk, person.role) for person in people]
    digest = results_digest(assignment, roles, sorted(decided.items()), waiting)
    if digest == watch.digest:
        return
    students = [person for person in people if person.is_student]
    digests = {pk: digest_of(total) for (pk, _), total in totals([assignment], students).items()}
    latest = max([watch.latest_regrade, *waiting])
    with transaction.atomic():
        if not watch.held.update(digest=digest, latest_regrade=latest, is_quiet=False):
            return
        stored = {each.enrolment_id: each for each in assignment.notices.select_for_update()}
        changed = []
        for person in people:
            notice = stored.get(person.pk) or Notice(assignment=assignment, enrolment_id=person.pk)
            before = _state(notice)
            if person.is_student:
                _tell_student(notice, digests[person.pk], decided.get(person.pk, 0))
            elif not waiting:
                _clear(notice)
            elif latest > watch.latest_regrade:
                _tell_staff(notice)
            if watch.is_quiet:
                _clear(notice)
            if _state(notice) != before:
                changed.append(notice)
        _save(changed)


def _tell_student(notice: Notice, digest: str, regrades: int) -> None:
    # With no digest, the release is the news. Any decision is from before it was withdrawn.
    is_decided = bool(notice.digest) and regrades > notice.regrades
    if digest == notice.digest and not is_decided:
        return
    is_in_burst = notice.mail_at is not None
    if not notice.news:
        notice.earlier_digest = notice.digest
    if is_decided:
        notice.news = News.REGRADED
    elif not is_in_burst:
        notice.news = News.CHANGED if notice.digest else News.RELEASED
    notice.digest, notice.regrades, notice.mail_at = digest, regrades, timezone.now() + MAIL_WAIT
    if notice.news != News.REGRADED and digest == notice.earlier_digest:  # it was undone
        _clear(notice)


def _tell_staff(notice: Notice) -> None:
    soon = timezone.now() + MAIL_WAIT
    notice.news = News.WAITING
    if not notice.mail_at:
        notice.mail_at = max(soon, notice.mailed_at + STAFF_MAIL_GAP) if notice.mailed_at else soon


def _clear(notice: Notice) -> None:
    notice.news, notice.mail_at = "", None


def _state(notice: Notice) -> list[object]:
    return [getattr(notice, name) for name in STORED]


def _save(notices: list[Notice]) -> None:
    for notice in notices:
        notice.pk = None
    Notice.objects.bulk_create(
        notices, update_conflicts=True, unique_fields=["assignment", "enrolment"], update_fields=STORED
    )
