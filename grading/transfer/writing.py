"""Carry out a plan, inside the import's one transaction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from django.utils import timezone

from courses.accounts import mail
from courses.assignments.actions.questions import edit_question
from courses.assignments.actions.revisions import revise
from courses.models import Answer, Assignment, Question, Reference, Submission
from courses.people.actions.rosters import enrol_people
from grading.insert import insert_like
from grading.marks.content import IMPORTED, MarkContent, MarkOrigin, NewMark
from grading.marks.writer import save_first_marks, save_marks
from grading.models import Mark, MarkKind, Priority, QuestionRubric, RubricSettings, Ticks, load_ticks
from grading.pipeline.requests import request_scoring
from grading.rubrics.actions import create_rubric
from grading.transfer.plan import AnswerPlan, Plan

T = TypeVar("T")


def carry_out(plan: Plan) -> None:
    people = [(each.stored, each.enrolment) for each in plan.people]
    enrolments = enrol_people(plan.upload.course, people, plan.choices.invite and mail.is_set_up())
    for each, enrolment in zip(plan.people, enrolments, strict=True):
        each.enrolment = enrolment
    _save_questions(plan)
    _save_rubrics(plan)
    first_marks = [
        (entry, entry.stored.pk) for entry in plan.marks if entry.stored and entry.stored.points is None
    ]
    for assignment in plan.assignments:
        if entries := [entry for entry in plan.answers if entry.question.assignment_id == assignment.pk]:
            first_marks += zip(entries, _save_answers(assignment, entries), strict=True)
    _save_subsets(plan)
    _save_first_marks(plan, first_marks)
    _replace_marks(plan)
    request_scoring({entry.question.pk for entry in plan.answers + plan.marks}, Priority.NEW_ANSWERS)


def _save_questions(plan: Plan) -> None:
    revised = [each.question.pk for each in plan.questions if each.question.pk and each.references]
    Assignment.objects.bulk_create(each for each in plan.assignments if each.pk is None)
    Question.objects.bulk_create(each.question for each in plan.questions if each.question.pk is None)
    Reference.objects.bulk_create(reference for each in plan.questions for reference in each.references)
    revise(revised)
    for each in plan.questions:
        if each.has_new_points:
            edit_question(each.question, [], "scale", plan.upload.user)
        if each.becomes_void:
            each.question.make_void()
            each.question.save(update_fields=["outcome"])
    for assignment, maximum in plan.lms_maxima:
        Assignment.objects.filter(pk=assignment.pk, lms_maximum=None).update(lms_maximum=maximum)


def _save_subsets(plan: Plan) -> None:
    """With random questions, each student is out of those that they have an answer to, blank or not."""
    for title, assignment in {
        each.source.assignment: each.question.assignment for each in plan.questions
    }.items():
        students = [each.enrolment for each, attempt in plan.attempts if title in attempt.subsets]
        for some in _slices(students):
            assignment.submissions.filter(enrolment__in=some).update(served_subset=True)


def _save_rubrics(plan: Plan) -> None:
    for each in plan.questions:
        planned = each.rubric
        if planned.rubric and planned.is_new:
            items = create_rubric(each.question, planned.rubric, plan.upload.user)
            planned.item_ids = [item.pk for item in items]
        if planned.notes:
            RubricSettings.objects.update_or_create(question=each.question, defaults={"notes": planned.notes})
        if planned.hides:
            RubricSettings.objects.update_or_create(question=each.question, defaults={"is_hidden": True})


def _student(entry: AnswerPlan) -> int:
    assert entry.student.enrolment
    return entry.student.enrolment.pk


def _save_answers(assignment: Assignment, entries: list[AnswerPlan]) -> list[int]:
    """The ids of the new answers. When they were handed in is not known, so none counts as late."""
    now = timezone.now()
    when = min(now, assignment.due_at or now)
    students = set(map(_student, entries))
    submissions = assignment.submissions.values_list("enrolment", "pk")
    unfinished = [pk for student, pk in submissions.filter(handed_in_at=None) if student in students]
    for some in _slices(unfinished):
        Submission.objects.filter(pk__in=some).update(handed_in_at=when)
    new = sorted(students - dict(submissions.all()).keys())
    insert_like(Submission(assignment=assignment, handed_in_at=when), ["enrolment_id"], zip(new))
    submission_of = dict(submissions.all())
    for some in _slices([entry.stored.pk for entry in entries if entry.stored]):
        Answer.objects.filter(pk__in=some).update(is_current=False)
    rows = [
        (
            submission_of[_student(entry)],
            entry.question.pk,
            entry.text,
            entry.stored.version + 1 if entry.stored else 1,
        )
        for entry in entries
    ]
    insert_like(Answer(handed_in_at=when), ["submission_id", "question_id", "text", "version"], rows)
    current = Answer.objects.filter(question__assignment=assignment, is_current=True)
    ids = {
        (submission, question): pk
        for submission, question, pk in current.values_list("submission", "question", "pk")
    }
    return [ids[row[:2]] for row in rows]


def _slices(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + 900] for start in range(0, len(items), 900))


def _save_first_marks(plan: Plan, answers: list[tuple[AnswerPlan, int]]) -> None:
    by_origin: dict[MarkOrigin, dict[Question, list]] = defaultdict(lambda: defaultdict(list))
    for entry, answer_id in answers:
        if entry.points is not None:
            by_origin[_origin(entry)][entry.question].append((answer_id, _content(entry)))
    for origin, by_question in by_origin.items():
        save_first_marks(by_question, origin, plan.upload.user)


def _content(entry: AnswerPlan) -> MarkContent:
    assert entry.points is not None
    if entry.ticked is None:
        return MarkContent(entry.points, entry.comment)
    comment = entry.rubric.own_comment(entry.comment, entry.ticked)
    return MarkContent(entry.points, comment, entry.rubric.ticks(entry.ticked))


def _origin(entry: AnswerPlan) -> MarkOrigin:
    return MarkOrigin(kind=MarkKind.BULK) if entry.is_unread else IMPORTED


def _replace_marks(plan: Plan) -> None:
    entries = {
        entry.stored.pk: entry for entry in plan.marks if entry.stored and entry.stored.points is not None
    }
    stored = Mark.objects.in_bulk(entries)
    load_ticks(stored.values())
    rubrics = QuestionRubric.of_each({entry.question for entry in entries.values()})
    marks = []
    for pk, old in stored.items():
        entry = entries[pk]
        content = _content_over(old, entry, rubrics[entry.question.pk])
        marks.append(NewMark(Answer(pk=pk, question=entry.question), content, _origin(entry)))
    if marks:
        save_marks(marks, plan.upload.user)


def _content_over(old: Mark, entry: AnswerPlan, rubric: QuestionRubric) -> MarkContent:
    """What the file does not give stays. Deductions are part of the comment, so they go with it."""
    new = _content(entry)
    if entry.comment in ("", old.comment):
        ticks = old.ticks if entry.ticked is None else new.ticks
        return replace(MarkContent.of(old), ticks=ticks).with_points(new.points)
    if entry.ticked is None:
        adding = {pk for pk, item in rubric.items.items() if item.points > 0}
        return replace(new, ticks=Ticks(old.ticks.ticked & adding, old.ticks.unticked & adding))
    return new
