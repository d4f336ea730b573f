from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Question
from grading.corrections.forms import TrialForm
from grading.corrections.listed_ticks import listed_ticks
from grading.keys.views.trying import try_key
from grading.marks.displayed_suggestion import DisplayedSuggestion, is_calibrated
from grading.models import QuestionRubric
from grading.pipeline.earlier import earlier_marks_of
from grading.pipeline.trials import trials_of, try_answers


def try_question(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, INSTRUCTOR)
    if question.has_key:
        return try_key(request, question)
    form = TrialForm(request.POST or None)
    if form.is_valid():
        try_answers(question, request.user, [form.cleaned_data["text"]])
        return redirect("try_question", question.pk)
    trials = list(trials_of(question, request.user))
    rubric = QuestionRubric.of(question)
    context = {
        "question": question,
        "form": form,
        "rows": [
            (
                trial,
                DisplayedSuggestion(question, trial, trial.credit, trial.mark, trial.risk),
                listed_ticks(rubric, trial.ticks, trial.text),
            )
            for trial in trials
        ],
        "is_waiting": any(trial.is_pending for trial in trials),
        "earlier": earlier_marks_of(question),
        "is_calibrated": is_calibrated(request.course),
    }
    return render(request, "grading/corrections/try.html", context)
