import re

from django.contrib import messages
from django.db.models import Count, F, Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from courses.access import Request, require_admin
from courses.accounts import mail
from courses.assignments.forms.courses import CourseForm
from courses.models import Answer, Course, Enrolment, Role
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from courses.people.actions.enrolments import drop
from courses.people.actions.invitations import mail_invitations
from courses.people.forms import SearchForm
from courses.people.views.inviting import links_for
from grading.administration import courses as actions
from grading.administration.forms import ConfirmForm, InstructorForm
from grading.administration.wiping import wipe_after_commit

INSTRUCTORS = Enrolment.objects.active().filter(role=Role.INSTRUCTOR)


def _course(request: Request, course_id: int) -> Course:
    require_admin(request)
    return get_object_or_404(Course, pk=course_id)


@require_GET
def courses(request: Request) -> HttpResponse:
    require_admin(request)
    form = SearchForm(request.GET)
    students = Q(enrolments__role=Role.STUDENT, enrolments__dropped_at=None)
    patterns = map(re.escape, form.words())  # SQLite's `icontains` ignores case in ASCII alone
    found = (
        Course.objects.filter(*(Q(title__iregex=each) | Q(term__iregex=each) for each in patterns))
        .annotate(students=Count("enrolments", filter=students))
        .prefetch_related(Prefetch("enrolments", INSTRUCTORS.select_related("user"), to_attr="instructors"))
        .order_by(F("archived_at").desc(nulls_first=True), "-pk")
    )
    page = page_of(request, found)
    return render(request, "grading/administration/courses.html", {"form": form, "page": page})


def new_course(request: Request) -> HttpResponse:
    require_admin(request)
    is_own = "teach" in request.POST
    form = CourseForm(request.POST or None)
    instructor = InstructorForm({"account": request.user.username} if is_own else request.POST or None)
    with reporting_refusal(request):
        if all([form.is_valid(), instructor.is_valid()]):
            actions.create_course(form.instance, **instructor.cleaned_data)
            messages.success(request, _("The course is created."))
            return redirect("new_assignment" if is_own else "admin_course", form.instance.pk)
    return render(request, "grading/administration/new_course.html", {"form": form, "instructor": instructor})


def course(request: Request, course_id: int) -> HttpResponse:
    course = _course(request, course_id)
    instructor = InstructorForm(request.POST or None)
    with reporting_refusal(request):
        if instructor.is_valid():
            actions.appoint(course, **instructor.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("admin_course", course.pk)
    context = {
        "course": course,
        "instructor": instructor,
        "instructors": INSTRUCTORS.filter(course=course).select_related("user", "invitation__queued_email"),
        "has_mail": mail.is_set_up(),
    }
    return render(request, "grading/administration/course.html", context)


@require_POST
def change_instructor(request: Request, enrolment_id: int) -> HttpResponse:
    require_admin(request)
    instructor = get_object_or_404(INSTRUCTORS, pk=enrolment_id)
    only, course = INSTRUCTORS.filter(pk=instructor.pk), instructor.course
    with reporting_refusal(request):
        match request.POST.get("way"):
            case "link" if links := links_for(request, course, only):
                return render(
                    request, "grading/administration/invitation.html", {"course": course, "links": links}
                )
            case "mail" if mail.is_set_up():
                mail_invitations(course, only)
            case "drop":
                drop(instructor)
    return redirect("admin_course", course.pk)


@require_POST
def archive(request: Request, course_id: int, archived: bool) -> HttpResponse:
    actions.set_archived(_course(request, course_id), archived)
    messages.success(request, _("The course is archived.") if archived else _("The course is restored."))
    return redirect("admin_course", course_id)


def purge(request: Request, course_id: int) -> HttpResponse:
    course = _course(request, course_id)
    form = ConfirmForm(request.POST or None, str(course))
    with reporting_refusal(request):
        if form.is_valid():
            actions.purge(course)
            wipe_after_commit(request)
            messages.success(request, _("“%(course)s” is deleted.") % {"course": course})
            return redirect("admin_courses")
    context = {
        "course": course,
        "form": form,
        "answers": Answer.objects.filter(question__assignment__course=course, is_current=True).count(),
        "accounts": actions.accounts_deleted_with(course).count(),
    }
    return render(request, "grading/administration/purge.html", context)
