"""Comments to reuse. Editing one changes every mark that carries it."""

from decimal import Decimal

from django.db import transaction

from courses.assignments.actions.locks import lock_questions
from courses.models import Question, User
from grading.marks.content import Amendment, MarkContent, total_deduction
from grading.marks.writer import amend_marks
from grading.models import Mark, MarkChange, SavedComment
from grading.pipeline.requests import request_scoring


def add_comment(question: Question, text: str, deduction: Decimal) -> None:
    question.saved_comments.create(text=text, deduction=deduction)


def retire_comment(comment: SavedComment) -> None:
    SavedComment.objects.filter(pk=comment.pk).update(is_retired=True)


def effects_of(edited: SavedComment) -> list[Amendment]:
    """What saving this edit would do to each mark that carries the comment. It writes nothing."""
    question = Question.objects.get(pk=edited.question_id)
    stored = question.saved_comments.in_bulk()
    effects = []
    for mark in Mark.objects.filter(answer__question=question, own_points__isnull=False):
        if edited.pk in mark.saved_comment_ids:
            old = [stored[pk] for pk in mark.saved_comment_ids]
            new = [edited if one.pk == edited.pk else one for one in old]
            content = MarkContent.of(mark).with_saved_comments(new, total_deduction(old), question.points)
            effects.append(Amendment(mark, content))
    return effects


@transaction.atomic
def edit_comment(edited: SavedComment, user: User) -> int:
    lock_questions([edited.question_id])
    effects = effects_of(edited)
    edited.save(update_fields=["text", "deduction"])
    amend_marks(effects, user, MarkChange.Cause.COMMENT_EDITED)
    request_scoring([edited.question_id])
    return len(effects)
