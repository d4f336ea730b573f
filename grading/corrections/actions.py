"""Putting a question right after marking has begun."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.assignments.actions.revisions import revise
from courses.models import Answer, Question, User
from grading.corrections.outdated import reassessed
from grading.marks.content import Amendment, MarkContent, MarkOrigin, NewMark
from grading.marks.displayed_suggestion import suggested_points
from grading.marks.writer import amend_marks, save_marks
from grading.models import DeclinedChange, MarkChange, QuestionRubric, Reassessment
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline.outdated import outdated_marks
from grading.pipeline.requests import request_scoring
from grading.scoring.equality import equality_key
from grading.scoring.spelling import spelling_of


def set_outcome(question: Question, outcome: str) -> None:
    """Void a question, or give it to everyone. Its marks stay, so this can be taken back."""
    Question.objects.filter(pk=question.pk).update(outcome=outcome)


@transaction.atomic
def mute_flags(question: Question, flags: Collection[str]) -> None:
    question = lock_questions([question.pk])[question.pk]
    old, new = set(question.muted_flags), set(flags)
    Question.objects.filter(pk=question.pk).update(muted_flags=sorted(new))
    if old - new:  # the stored suggestions may lack a flag now, so none may be accepted until they are remade
        revise([question.pk])
    elif new - old:  # no mark is outdated by having one flag fewer
        request_scoring([question.pk])


@transaction.atomic
def make_reference(answer: Answer, percent: int) -> None:
    """Add an answer to the references, or change the credit of one made from the same words."""
    question = lock_questions([answer.question_id])[answer.question_id]
    key = equality_key(answer.text, question.case_sensitive)
    equal = [
        one for one in question.references.all() if equality_key(one.text, question.case_sensitive) == key
    ]
    if equal and all(one.percent == percent for one in equal):
        return
    # Another spelling may have a credit of its own: "polish" beside "Polish".
    same = [one for one in equal if spelling_of(one.text) == spelling_of(answer.text)]
    if same and all(one.percent == percent for one in same):
        return
    for reference in same:
        if not reference.source_id:
            text = _(
                "The question already has this reference, with %(percent)s%% credit. Nothing was changed."
                " To change its credit, edit the question."
            )
            raise ValidationError(text % {"percent": reference.percent})
    if not question.references.filter(pk__in=[one.pk for one in same]).update(percent=percent):
        question.references.create(text=answer.text, percent=percent, source=answer)
    revise([question.pk])


@transaction.atomic
def accept_again(question: Question, shown: Mapping[int, tuple[str, float]], user: User) -> int:
    """Accept the credits that were listed, each with the decision that it replaces, if that still stands."""
    question = lock_questions([question.pk])[question.pk]
    rubric = QuestionRubric.of(question)
    reassessments = Reassessment.objects.filter(pk__in=shown).values_list("pk", "credit", "ticks")
    ticks = {(pk, credit): stored for pk, credit, stored in reassessments}
    reasons = dict(question.unread_reasons.values_list("points", "text"))
    amendments, marks = [], []
    for mark in outdated_marks(question).filter(pk__in=shown).select_related("answer"):
        decision, credit = shown[mark.pk]
        if decision != str(mark.decision):
            continue
        if rubric and (mark.pk, credit) not in ticks:
            continue  # the rubric was edited since the list was made
        points = suggested_points(question, credit)
        content = reassessed(MarkContent.of(mark), rubric, points, ticks.get((mark.pk, credit), ""))
        origin = replace(
            MarkOrigin.of(mark), seen_credit=credit, seen_method=DEFAULT_METHOD, revision=question.revision
        )
        if mark.is_judged:
            marks.append(NewMark(mark.answer, content, origin))
        else:  # it stays part of its bulk decision, so that undoing that still removes it
            if content.own_comment in reasons.values() and content.points != mark.points:
                content = content.with_comment(reasons.get(content.points, ""))  # it was for the old points
            amendments.append(Amendment(mark, content, origin))
    amend_marks(amendments, user, MarkChange.Cause.MARKED)
    save_marks(marks, user)
    return len(amendments) + len(marks)


@transaction.atomic
def remember_ticks(question: Question, credits: Mapping[int, float], ticked_ids: Collection[int]) -> None:
    """Keep which of the listed credits, by answer, were left unticked."""
    lock_questions([question.pk])
    DeclinedChange.objects.filter(pk__in=credits).delete()
    unticked = question.answers.filter(pk__in=credits).exclude(pk__in=ticked_ids)
    DeclinedChange.objects.bulk_create(
        DeclinedChange(answer_id=pk, points=suggested_points(question, credits[pk]))
        for pk in unticked.values_list("pk", flat=True)
    )
