"""What a copy learns from the courses and questions that it came from.

A copy keeps only links. Workers read the earlier answers where they are, and pages get only counts.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Q, QuerySet

from courses.models import Course, Question
from grading.models import EarlierCourse, EarlierQuestion, Mark, Priority, QuestionScoring, StoredFeatures
from grading.pipeline.requests import request_scoring


def link_course(copy: Course, source: Course) -> None:
    older = EarlierCourse.objects.filter(course=source).values_list("earlier", flat=True)
    EarlierCourse.objects.bulk_create(EarlierCourse(course=copy, earlier_id=pk) for pk in [source.pk, *older])


def link_questions(copies: Mapping[int, Question]) -> None:
    """`copies` are by the id of their source."""
    older = EarlierQuestion.objects.filter(question__in=copies).values_list("question", "earlier")
    pairs = [*zip(copies, copies, strict=True), *older]
    EarlierQuestion.objects.bulk_create(
        EarlierQuestion(question=copies[source], earlier_id=earlier) for source, earlier in pairs
    )


def teaching_questions(course_id: int) -> QuerySet[Question]:
    """Those whose marks show how strict this course's markers are: its own, and those that it came from."""
    courses = EarlierCourse.objects.filter(course=course_id).values("earlier")
    sources = EarlierQuestion.objects.filter(question__assignment__course=course_id).values("earlier")
    return (
        Question.objects.needing_marks()
        .written()
        .filter(Q(assignment__course=course_id) | Q(assignment__course__in=courses) | Q(pk__in=sources))
    )


def teaching_marks(course_id: int) -> QuerySet[Mark]:
    return Mark.objects.judged().filter(answer__question__in=teaching_questions(course_id))


def count_earlier_marks(course_id: int) -> int:
    """How many marks of other courses teach this one."""
    elsewhere = teaching_questions(course_id).exclude(assignment__course=course_id)
    return Mark.objects.judged().filter(answer__question__in=elsewhere).count()


def earlier_questions(question: Question) -> QuerySet[Question]:
    links = EarlierQuestion.objects.filter(question=question)
    return Question.objects.needing_marks().written().filter(pk__in=links.values("earlier"))


def unchanged_earlier_questions(question: Question) -> list[Question]:
    """Those whose marks hold for this question too. Marks are shares, so the points may differ."""
    alike = earlier_questions(question).filter(text=question.text, case_sensitive=question.case_sensitive)
    return [each for each in alike if _written_references(each) == _written_references(question)]


def _written_references(question: Question) -> set[tuple[str, int]]:
    """Not those made from students' answers, which a copy leaves behind."""
    return set(question.references.filter(source=None).values_list("text", "percent"))


class EarlierMarks(NamedTuple):
    unchanged: int  # they teach this question
    changed: int  # they teach only strictness


def earlier_marks_of(question: Question) -> EarlierMarks:
    marks = Mark.objects.judged().filter(answer__question__in=earlier_questions(question))
    unchanged = marks.filter(answer__question__in=unchanged_earlier_questions(question)).count()
    return EarlierMarks(unchanged, marks.count() - unchanged)


def copies_of(question_ids: Collection[int]) -> QuerySet[Question]:
    links = EarlierQuestion.objects.filter(earlier__in=question_ids)
    return Question.objects.filter(pk__in=links.values("question"))


def relearn_without(question_ids: Collection[int]) -> None:
    """Inside the action that deletes these questions or some of their answers: what came of them goes too."""
    copies = copies_of(question_ids)
    StoredFeatures.objects.filter(question__in=copies).delete()
    QuestionScoring.objects.filter(question__in=copies).update(summary="")
    courses = Question.objects.filter(pk__in=question_ids).values("assignment__course")
    later = EarlierCourse.objects.filter(earlier__in=courses).values("course")
    taught = QuestionScoring.objects.filter(
        Q(question__assignment__course__in=later)
        | Q(question__assignment__course__in=copies.values("assignment__course"))
    )
    request_scoring(taught.values_list("pk", flat=True), Priority.BATCH)


def questions_in_use() -> QuerySet[Question]:
    """The written ones outside an archived course, and those that teach one of them."""
    courses = EarlierCourse.objects.filter(course__archived_at=None).values("earlier")
    sources = EarlierQuestion.objects.filter(question__assignment__course__archived_at=None).values("earlier")
    return Question.objects.written().filter(
        Q(assignment__course__archived_at=None) | Q(assignment__course__in=courses) | Q(pk__in=sources)
    )
