"""The texts on which scoring failed, so that staff can find them."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count

from courses.models import Question, Reference
from grading.models import QuestionScoring, Suggestion
from grading.pipeline.inputs import digest
from grading.pipeline.requests import request_scoring
from grading.pipeline.status import failed_answers


@dataclass(frozen=True)
class Failure:
    question: Question
    unmarked_answers: int  # that have no suggestion
    is_text_left_out: bool
    references_left_out: list[Reference]

    @property
    def parts_left_out(self) -> int:
        return self.is_text_left_out + len(self.references_left_out)


def failures(**filters: object) -> list[Failure]:
    """Filters apply to the questions' rows, as `question__assignment=...` does."""
    digests = dict(
        QuestionScoring.objects.filter(**filters).exclude(unreadable=[]).values_list("pk", "unreadable")
    )
    # Failures are rare and have an index, so this spares a pass over all of a course's answers.
    suspects = set(Suggestion.objects.filter(credit=None).values_list("answer__question", flat=True))
    if not (digests or suspects):
        return []
    unmarked = failed_answers().filter(question__in=suspects, mark=None).filter(**filters)
    counts = dict(unmarked.values_list("question").annotate(Count("pk")))
    questions = Question.objects.filter(pk__in=[*digests, *counts]).select_related("assignment__course")
    found = []
    for question in questions.prefetch_related("references"):
        unreadable = digests.get(question.pk, [])
        references = [each for each in question.references.all() if digest(each.text) in unreadable]
        failure = Failure(
            question, counts.get(question.pk, 0), digest(question.text) in unreadable, references
        )
        if failure.unmarked_answers or failure.parts_left_out:
            found.append(failure)
    return found


@transaction.atomic
def retry_parts_left_out() -> None:
    scorings = QuestionScoring.objects.exclude(unreadable=[])
    request_scoring(scorings.values_list("pk", flat=True))
    scorings.update(unreadable=[])
