"""Opening, extending and closing an assignment for the whole class."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Assignment
from courses.submissions import actions
from courses.submissions.availability import availability_of
from courses.submissions.forms import ExtendForm
from courses.submissions.progress import count_final


@require_POST
def open_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if not assignment.questions.exists():
        messages.error(request, _("Write a question before you open the assignment."))
        return redirect("new_question", assignment_id)
    actions.open_now(assignment)
    if availability_of(assignment).has_ended:
        messages.warning(request, _("The due time has passed. Extend the assignment to let students answer."))
    return redirect("submissions", assignment_id)


@require_POST
def close_assignment(request: Request, assignment_id: int) -> HttpResponse:
    actions.close_now(fetch(request, Assignment, assignment_id, INSTRUCTOR))
    messages.success(request, _("Closed. In a minute, saved drafts are handed in."))
    return redirect("submissions", assignment_id)


@require_POST
def extend_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment, form = fetch(request, Assignment, assignment_id, INSTRUCTOR), ExtendForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["minutes"][0]))
    elif not availability_of(assignment).can_extend:
        messages.error(request, _("There is no deadline to extend."))
    else:
        actions.extend_for_everyone(assignment, form.cleaned_data["minutes"])
        messages.success(request, _who_has_more_time(assignment))
    return redirect("submissions", assignment_id)


def _who_has_more_time(assignment: Assignment) -> str:
    count = count_final(assignment)
    if not count:
        return _("Everyone has more time.")
    return ngettext(
        "Everyone has more time, except %(count)s student whose hand-in is final.",
        "Everyone has more time, except %(count)s students whose hand-ins are final.",
        count,
    ) % {"count": count}
