from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Answer
from grading.keys import actions
from grading.keys.forms import in_words
from grading.scoring.keys import InvalidKey


@require_POST
def accept_spelling(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, INSTRUCTOR)
    try:
        count = actions.accept_spelling(answer, request.user)
    except InvalidKey as error:
        messages.error(request, in_words(error))
    else:
        text = ngettext(
            "“%(text)s” is now accepted. %(count)s mark changed.",
            "“%(text)s” is now accepted. %(count)s marks changed.",
            count,
        )
        messages.success(request, text % {"text": Truncator(answer.text).chars(80), "count": count})
    return redirect("insights", answer.question_id)
