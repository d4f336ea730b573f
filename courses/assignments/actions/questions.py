"""Writing, ordering and deleting questions."""

from collections.abc import Iterable

from django.db import transaction
from django.http import Http404

from courses.assignments.actions.locks import lock_assignment, lock_for_deleting, lock_questions
from courses.assignments.actions.revisions import revise
from courses.models import Assignment, Question, Reference, User
from courses.signals import count_marks, count_rubric_points, points_changed, questions_changed, total_count

EDITED = ["text", "points", "step", "word_limit", "case_sensitive", "is_code", "kind", "key"]
SCORED = ["text", "case_sensitive", "key"]


class PolicyNeededError(Exception):
    """New points would change marks or a rubric, and the instructor has not said how."""

    def __init__(self, has_marks: bool) -> None:
        self.has_marks = has_marks


class KindIsFixedError(Exception):
    """Students have answered, so the question stays of its kind."""


def has_answers(question: Question) -> bool:
    texts = (question.answers, question.drafts, question.late_texts)
    return any(each.exclude(text="").exists() for each in texts)


def _lock_order(assignment: Assignment) -> list[Question]:
    lock_assignment(assignment)
    lock_questions(assignment.questions.values_list("pk", flat=True))
    return list(assignment.questions.all())


def _renumber(questions: list[Question]) -> None:
    for position, question in enumerate(questions, 1):
        if question.position != position:
            Question.objects.filter(pk=question.pk).update(position=position)


def _write_references(question: Question, references: Iterable[Reference]) -> bool:
    """Whether any changed. One that is not listed, because it was added meanwhile, stays."""
    stored, changed = question.references.in_bulk(), False
    for reference in references:
        old = stored.get(reference.pk)
        if old and not reference.text:
            old.delete()
        elif old and (old.text, old.percent) != (reference.text, reference.percent):
            old.text, old.percent = reference.text, reference.percent
            old.save(update_fields=["text", "percent"])
        elif reference.pk is None and reference.text:
            question.references.create(text=reference.text, percent=reference.percent)
        else:
            continue
        changed = True
    return changed


def _policy_unasked(question: Question) -> str:
    has_marks = total_count(count_marks, [question.pk]) > 0
    if has_marks or total_count(count_rubric_points, [question.pk]):
        raise PolicyNeededError(has_marks)
    return "keep"


@transaction.atomic
def add_question(question: Question, references: Iterable[Reference]) -> None:
    question.position = len(_lock_order(question.assignment)) + 1
    question.save()
    _write_references(question, references)


@transaction.atomic
def edit_question(question: Question, references: Iterable[Reference], policy: str, user: User) -> None:
    """Suggestions are made again if need be. Marks change only with the points, as the policy says."""
    old = lock_questions([question.pk]).get(question.pk)
    if old is None:
        raise Http404
    if question.kind != old.kind and has_answers(old):
        raise KindIsFixedError
    question.save(update_fields=EDITED)
    if question.has_key:
        question.references.all().delete()
    if question.points != old.points:
        policy = policy or _policy_unasked(question)
        points_changed.send(Question, question=question, old_points=old.points, policy=policy, user=user)
    reworded = any(getattr(question, name) != getattr(old, name) for name in SCORED)
    if _write_references(question, references) or reworded:
        revise([question.pk])
    elif (question.points, question.step) != (old.points, old.step):
        questions_changed.send(Question, question_ids=[question.pk])  # other marks may be suggested now


@transaction.atomic
def move_question(question: Question, position: int) -> None:
    questions = _lock_order(question.assignment)
    others = [other for other in questions if other != question]
    moved = [other for other in questions if other == question]
    _renumber(others[: position - 1] + moved + others[position - 1 :])


@transaction.atomic
def delete_question(question: Question) -> None:
    lock_for_deleting(question.assignment)
    others = list(question.assignment.questions.exclude(pk=question.pk))
    question.delete()
    _renumber(others)
