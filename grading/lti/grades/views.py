from django.contrib import messages
from django.db.models import Case, When
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Assignment
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from grading.lti.grades import actions
from grading.lti.grades.actions import GradeState
from grading.lti.grades.summary import summaries_of
from grading.lti.syncing import explain
from grading.models import GradeSync, LmsGrade

MOST_URGENT_FIRST = (
    GradeState.REFUSED,
    GradeState.OUTDATED,
    GradeState.NOT_IN_LMS,
    GradeState.WAITING,
    GradeState.NO_GRADE,
)


def grades(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if not (summaries := summaries_of(assignment)):
        raise Http404
    wanted = request.GET.get("activity")
    summary = next((each for each in summaries if str(each.activity.pk) == wanted), summaries[0])
    if request.method == "POST":
        if summary.sync and wanted in (None, str(summary.activity.pk)):
            _act(request, summary.sync)
        return redirect(request.get_full_path())
    ranks = [When(state=state, then=rank) for rank, state in enumerate(MOST_URGENT_FIRST)]
    rows = LmsGrade.objects.filter(sync=summary.activity.pk).select_related("enrolment")
    page = page_of(request, rows.order_by(Case(*ranks, default=len(ranks)), "enrolment__sort_name", "pk"))
    context = {
        "assignment": assignment,
        "summaries": summaries,
        "summary": summary,
        "page": page,
        "rows": [(row, request.course.label_of(row.enrolment), explain(row.failure)) for row in page],
        "outdated_digest": summary.sync and actions.outdated_digest(summary.sync),
    }
    return render(request, "grading/lti/grades/grades.html", context)


def _act(request: Request, sync: GradeSync) -> None:
    step, one = request.POST.get("step"), request.POST.get("clear", "")
    with reporting_refusal(request):
        if step == "retry":
            actions.try_again(sync)
        elif step == "resend":
            actions.send_all_again(sync)
        elif step == "clear":
            actions.clear_all(sync, request.POST.get("shown", ""))
        elif one.isdecimal() and len(one) < 19:
            actions.clear_one(sync, int(one))
        else:
            return
        messages.success(request, _("Shortmark is contacting the LMS. You can leave this page."))


@require_safe
def progress(request: Request, assignment_id: int) -> HttpResponse:
    """The card on the Release page, which asks for itself again while grades are on their way."""
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    return render(request, "grading/lti/grades/progress.html", {"assignment": assignment})
