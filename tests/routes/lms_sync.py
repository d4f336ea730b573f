from django.utils import timezone

from courses.models import Assignment
from grading.lti.grades.comparing import compare
from grading.lti.roster.actions import apply_roster
from grading.lti.roster.members import LmsPerson
from grading.models import GradeSync, LmsCourse, Platform
from tests.cast import add_mark
from tests.routes.route import INSTRUCTOR, Route


def with_roster(cast):
    """Someone new, and someone who may be the cast's student."""
    platform, _ = Platform.objects.get_or_create(name="Moodle", issuer="for the roster")
    link, _ = LmsCourse.objects.get_or_create(course=cast.course, defaults={"platform": platform})
    people = [LmsPerson("1", "Nadia", role="student"), LmsPerson("2", cast.student.name, role="student")]
    apply_roster(link, {person.subject: person for person in people})


def with_grades(cast):
    with_roster(cast)
    add_mark(cast.answer, 1)
    Assignment.objects.update(released_at=timezone.now())
    link = LmsCourse.objects.get(course=cast.course)
    activity, _ = link.activities.get_or_create(assignment=cast.assignment)
    compare(GradeSync.objects.get_or_create(activity=activity)[0])
    GradeSync.objects.update(leased_until=None)


ROUTES = {
    "lms_roster": Route(INSTRUCTOR, prepare=with_roster),
    "lms_grades": Route(INSTRUCTOR, prepare=with_grades),
    "lms_grades_progress": Route(INSTRUCTOR, prepare=with_grades),
}
