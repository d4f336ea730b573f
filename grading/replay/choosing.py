"""Which answers a replay takes."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from courses.models import Answer, Assignment, Reference
from grading.models import JUDGED_KINDS
from grading.pipeline.inputs import AnswerRow, rows_of
from grading.scoring.stopping import FEWEST_MARKS

# Of a question's answers. Where people read only some, they read the hard ones, which would mislead.
LEAST_JUDGED = 0.9
MOST_ANSWERS = 2_000
MOST_CHARACTERS = 400_000

_IS_JUDGED = Q(mark__kind__in=JUDGED_KINDS)


class ChosenAnswers(NamedTuple):
    by_question: dict[int, list[AnswerRow]]
    available: int


def judged_questions(assignment: Assignment) -> list[int]:
    """The written questions that people marked. None, if they have too few marks to save any reading."""
    answers = Answer.objects.needing_marks().filter(question__in=assignment.questions.written())
    counts = answers.values_list("question").annotate(Count("pk"), judged=Count("pk", filter=_IS_JUDGED))
    judged = {pk: marks for pk, total, marks in counts if marks >= LEAST_JUDGED * total}
    return list(judged) if sum(judged.values()) > FEWEST_MARKS else []


def choose_answers(assignment: Assignment) -> ChosenAnswers:
    """In a large class, those of some students, drawn at random."""
    answers = _with_known_marks(judged_questions(assignment))
    rows = {row.answer_id: row for row in rows_of(answers)}
    papers = defaultdict(list)
    for pk, question_id, submission_id in answers.values_list("pk", "question", "submission"):
        if pk in rows:
            papers[submission_id].append((question_id, rows[pk]))
    # Shuffled in a small class too, since a file may be sorted by its marks.
    drawn = Random(0).sample(list(papers.values()), len(papers))
    by_question = defaultdict(list)
    count = characters = 0
    for paper in drawn:
        if count >= MOST_ANSWERS or characters >= MOST_CHARACTERS:
            break
        for question_id, row in paper:
            by_question[question_id].append(row)
            count += 1
            characters += len(row.text)
    return ChosenAnswers(by_question, len(rows))


def _with_known_marks(question_ids: list[int]) -> QuerySet[Answer]:
    """Blanks too. An answer that was made a reference would be suggested its own mark, so it is left out."""
    sources = Reference.objects.filter(question__in=question_ids).exclude(source=None).values("source")
    answers = Answer.objects.current().filter(question__in=question_ids, submission__excused=False)
    return answers.filter(_IS_JUDGED | Q(text="")).exclude(pk__in=sources).order_by("pk")
