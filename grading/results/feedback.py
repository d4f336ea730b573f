"""What a student reads with a mark. Their own page and the files for an LMS both ask here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.models import Answer, Assignment, Enrolment, Reference
from courses.submissions.availability import anyone_still_open
from grading.keys.wording import reasons_for_marks
from grading.marks.breakdown import BreakdownLine, LineKind, breakdown_of, lacks_reason
from grading.marks.content import MarkContent
from grading.marks.references import references_for_students
from grading.models import AcceptedRisk, Mark, QuestionRubric, load_ticks


class Feedback(NamedTuple):
    lines: Sequence[BreakdownLine] = ()  # they add up to the mark
    comment: str = ""  # what the lines do not already say
    references: Sequence[Reference] = ()  # the reason for an unread mark that has no other
    key_reason: str = ""  # why the answer key gave less than full marks

    @property
    def text(self) -> str:
        """All of it as plain text. Deductions alone are given by their words, as comments are."""
        if any(line.kind in (LineKind.EARNED, LineKind.MISSED) for line in self.lines):
            parts = [f"{line.text} ({line.amount})" if line.amount else line.text for line in self.lines]
        else:
            parts = [line.text for line in self.lines if line.item]
        references = [_("Reference answer: %(text)s") % {"text": one.text} for one in self.references]
        return "\n".join(filter(None, [*parts, self.key_reason, self.comment, *references]))


NO_FEEDBACK = Feedback()


def feedback_on(answers: QuerySet[Answer], assignment: Assignment) -> dict[int, Feedback]:
    """For those of an assignment's answers whose marks are used, by id. The caller checks the release."""
    questions = list(assignment.questions.needing_marks())
    counted = answers.filter(question__in=questions, submission__excused=False)
    marks = list(Mark.objects.filter(answer__in=counted))
    load_ticks(marks)
    rubrics, question_of = QuestionRubric.of_each(questions), dict(counted.values_list("pk", "question"))
    promised = AcceptedRisk.objects.filter(answer__in=counted, acceptance__shows_reference=True)
    may_see_reference = set(promised.values_list("answer", flat=True))
    # A file can leave before the release, while its students could still revise.
    if may_see_reference and not assignment.released_at and anyone_still_open(assignment):
        may_see_reference = set()
    references = references_for_students(rubrics)
    key_reasons = reasons_for_marks(counted, questions, assignment.course.language)
    feedback = {}
    for mark in marks:
        rubric, content = rubrics[question_of[mark.pk]], MarkContent.of(mark)
        lines = breakdown_of(rubric, content)
        comment = content.own_comment if lines or rubric.is_hidden else mark.comment
        needs_reference = mark.pk in may_see_reference and lacks_reason(rubric, content)
        shown = references[question_of[mark.pk]] if needs_reference else ()
        feedback[mark.pk] = Feedback(lines, comment, shown, key_reasons.get(mark.pk, ""))
    return feedback


def feedback_texts(assignment: Assignment, students: Iterable[Enrolment]) -> dict[int, str]:
    """By enrolment id, what each student's own page says with their marks, in the active language."""
    answers = Answer.objects.current().filter(
        submission__assignment=assignment, submission__enrolment__in=[student.pk for student in students]
    )
    on_answer = feedback_on(answers, assignment)
    rows = answers.order_by("question__position").values_list(
        "pk", "submission__enrolment", "question__position"
    )
    parts = defaultdict(list)
    for pk, student, position in rows:
        if pk in on_answer and (text := on_answer[pk].text):
            parts[student].append(f"{position}. {text}")
    return {student: "\n".join(texts) for student, texts in parts.items()}


def reveals_solutions(assignment: Assignment) -> bool:
    """Whether the feedback says what a right answer holds."""
    rubrics = QuestionRubric.of_each(assignment.questions.needing_marks()).values()
    if any(rubric.adds_points and not rubric.is_hidden for rubric in rubrics):
        return True
    return assignment.acceptances.filter(shows_reference=True).exists()
