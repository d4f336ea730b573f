"""What markers see in place of a student's name."""

from base64 import b32encode

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from courses.models import Course, Submission


def label_of(submission: Submission, course: Course) -> str:
    """The name or, while names are hidden, a pseudonym that holds for one assignment and follows no order."""
    if not course.hide_names:
        return course.label_of(submission.enrolment)
    digest = salted_hmac("pseudonym", str(submission.pk), algorithm="sha256").digest()
    return _("Student %(code)s") % {"code": b32encode(digest)[:6].decode()}
