"""Comments to reuse. Editing one changes every mark that carries it."""

from decimal import Decimal
from typing import NamedTuple

from django.db import transaction

from courses.models import Question, User
from grading.marks.writer import amend_marks, lock_questions
from grading.models import Mark, MarkChange, SavedComment
from grading.pipeline.requests import request_scoring


class Effect(NamedTuple):
    old_points: Decimal
    mark: Mark  # as it would be


def add_comment(question: Question, text: str, deduction: Decimal) -> None:
    question.saved_comments.create(text=text, deduction=deduction)


def retire_comment(comment: SavedComment) -> None:
    SavedComment.objects.filter(pk=comment.pk).update(is_retired=True)


def effects_of(edited: SavedComment) -> list[Effect]:
    """What saving this edit would do to each mark that carries the comment. It writes nothing."""
    saved = edited.question.saved_comments.in_bulk() | {edited.pk: edited}
    effects = []
    for mark in Mark.objects.filter(answer__question=edited.question_id, own_points__isnull=False):
        if edited.pk in mark.saved_comment_ids:
            effects.append(Effect(mark.points, mark))
            mark.compose(*mark.own, [saved[pk] for pk in mark.saved_comment_ids])
    return effects


@transaction.atomic
def edit_comment(edited: SavedComment, user: User) -> int:
    lock_questions([edited.question_id])
    edited.save(update_fields=["text", "deduction"])
    marks = [effect.mark for effect in effects_of(edited)]
    amend_marks(marks, user, MarkChange.Cause.COMMENT_EDITED)
    request_scoring([edited.question_id])
    return len(marks)
