from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from courses.access import Request, require_admin
from courses.accounts import mail
from courses.models import Question, QueuedEmail
from grading.pipeline import status as scoring
from grading.pipeline.failures import failures, retry_parts_left_out

MOST_QUESTIONS = 20


@require_GET
def status(request: Request) -> HttpResponse:
    require_admin(request)
    failed = dict(scoring.failed_answers().values_list("question").annotate(Count("pk")))
    questions = Question.objects.filter(pk__in=failed).select_related("assignment__course").order_by("-pk")
    emails = dict(QueuedEmail.objects.values_list("failure").annotate(Count("pk")))
    context = {
        "workers": scoring.workers(),
        "encoder": settings.ENCODER,
        "backlog": scoring.backlog(),
        "failed": sum(failed.values()),
        "failed_questions": [(question, failed[question.pk]) for question in questions[:MOST_QUESTIONS]],
        "left_out": [each for each in failures() if each.parts_left_out][:MOST_QUESTIONS],
        "has_mail": mail.is_set_up(),
        "waiting_emails": emails.pop("", 0),
        "failed_emails": sum(emails.values()),
        "mail_failures": sorted(emails),
    }
    return render(request, "grading/administration/status.html", context)


@require_POST
def retry(request: Request) -> HttpResponse:
    require_admin(request)
    if request.POST.get("what") == "mail":
        mail.retry_emails()
    else:
        scoring.retry_failed()
        retry_parts_left_out()
    messages.success(request, _("They will be tried again."))
    return redirect("admin_status")
