"""Fetch an object and authorise the user in one call. Another course's object is 404, the wrong role 403."""

from collections.abc import Collection
from functools import reduce
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.models import Course, Enrolment, Role, User
from courses.models.people import EnrolmentQuerySet

INSTRUCTOR = (Role.INSTRUCTOR,)
STAFF = (Role.INSTRUCTOR, Role.ASSISTANT)
STUDENT = (Role.STUDENT,)
MEMBER = (*STAFF, *STUDENT)

# In the session of someone whom an LMS signed in: the ids of the only courses that it opens.
ONLY_COURSES = "only_courses"

M = TypeVar("M", bound=Model)


class Request(HttpRequest):
    """A signed-in user's request. `fetch` adds the course and the user's enrolment in it."""

    user: User
    course: Course
    enrolment: Enrolment
    htmx: Any


def fetch(
    request: Request,
    model: type[M],
    pk: int,
    roles: Collection[Role],
    *,
    only_reads: bool = False,
    **filters: object,
) -> M:
    """The object, if the user has one of these roles in its course. A model's COURSE_PATH leads there.

    An archived course takes no POST, unless the view `only_reads` it, as copying does.
    """
    path: str = "" if model is Course else model.COURSE_PATH  # type: ignore[attr-defined]
    found = get_object_or_404(model._default_manager.select_related(path or None), pk=pk, **filters)
    course: Any = reduce(getattr, path.split("__") if path else [], found)
    enrolment = get_object_or_404(Enrolment.objects.active(), course=course, user=request.user)
    if is_limited(request) and course.pk not in request.session[ONLY_COURSES]:
        require_full_session(request)
    if enrolment.role not in roles:
        raise PermissionDenied(_("Your role in this course does not allow this."))
    if course.archived_at and not (only_reads or request.method in ("GET", "HEAD")):
        raise PermissionDenied(_("This course is archived, so nothing in it can change."))
    enrolment.course = course
    request.course, request.enrolment = course, enrolment
    timezone.activate(course.zone)
    return found


def require_admin(request: Request) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied(_("Only an admin can do this."))
    require_full_session(request)


def is_limited(request: HttpRequest) -> bool:
    """Whether an LMS vouched for this session. It vouches for some courses, not for the whole account."""
    return ONLY_COURSES in request.session


def require_full_session(request: HttpRequest) -> None:
    if is_limited(request):
        raise PermissionDenied(
            _(
                "You came from your LMS, so only the courses that you opened there are open. "
                "Open this one from your LMS, or sign out and sign in here."
            )
        )


def extend_limit(request: HttpRequest, course: Course) -> None:
    if is_limited(request):
        request.session[ONLY_COURSES] = sorted({*request.session[ONLY_COURSES], course.pk})


def own_enrolments(request: Request) -> EnrolmentQuerySet:
    """The user's places in the courses that this session opens."""
    own = Enrolment.objects.active().filter(user=request.user)
    return own.filter(course__in=request.session[ONLY_COURSES]) if is_limited(request) else own
