"""A large class that is linked to an LMS, set up in a process of its own."""

import json
import sys

from shortmark.readiness import load_settings

load_settings()

from django.db import transaction  # noqa: E402
from django.db.models import Count  # noqa: E402
from django.utils import timezone  # noqa: E402

from courses.models import Course, Enrolment  # noqa: E402
from grading.lti import names  # noqa: E402
from grading.marks.writer import save_marks  # noqa: E402
from grading.models import LmsCourse, LmsGrade, Platform, ScoringRequest  # noqa: E402
from tests.cast import add_answers, add_question, new_mark  # noqa: E402


@transaction.atomic
def released_class(platform, link, activity, subjects):
    """The n-th student has n % 11 points of 10. Only the roster can say who they are in the LMS."""
    course = Course.objects.create(title="A large class")
    assignment = course.assignments.create(title="Tonight", released_at=timezone.now())
    answers = add_answers(add_question(assignment, "Why?", "Because.", 10), ["So."] * len(subjects))
    save_marks([new_mark(each, n % 11, f"Comment {n}") for n, each in enumerate(answers)], None)
    ScoringRequest.objects.all().delete()
    students = [each.submission.enrolment for each in answers]
    for student, subject in zip(students, subjects, strict=True):
        student.lms_ids, student.email = {"lms_id": subject}, f"{subject}@example.edu"
    Enrolment.objects.bulk_update(students, ["lms_ids", "email"], batch_size=100)
    platform = Platform.objects.create(**platform)
    link = LmsCourse.objects.create(course=course, platform=platform, grade_scopes=names.SCOPES, **link)
    link.activities.create(assignment=assignment, **activity)


def grade_states():
    return dict(LmsGrade.objects.values_list("state").annotate(Count("pk")))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
