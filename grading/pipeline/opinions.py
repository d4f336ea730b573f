"""A language model's stored opinions as the scorer takes them, and which answers still lack one."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q, QuerySet

from courses.models import Answer, Course, Question
from courses.queue import wake
from grading.models import OpinionProgress, QuestionRubric, StoredOpinion
from grading.pipeline import suggestions
from grading.pipeline.columns import FAILED, Columns
from grading.pipeline.inputs import AnswerRow, digest
from grading.scoring import types

ASK_TASK = "grading.opinions.tasks.sweep"


@dataclass(frozen=True)
class QuestionOpinions:
    """Those of the model that the course's instructor agreed to, about the question as it stands."""

    question: Question
    course: Course
    rubric: QuestionRubric

    @cached_property
    def shown(self) -> types.QuestionInput:
        """What the model sees. A reference made from an answer would tell it that answer's mark."""
        written = [each for each in self.question.references.all() if not each.source_id]
        references = [types.ReferenceInput(each.text, each.percent / 100) for each in written]
        with_points = [item.pk for item in self.rubric.live if item.points]
        rubric = self.rubric.limited_to(with_points).in_credits() if with_points else None
        return types.QuestionInput(
            self.question.text, references, (), self.question.case_sensitive, rubric=rubric
        )

    @cached_property
    def basis(self) -> str:
        """Opinions are stored under this. The order of items and references does not change it."""
        shown, rubric = self.shown, self.shown.rubric
        references = sorted((each.text, each.credit) for each in shown.references)
        items = rubric and sorted((each.id, each.text, each.points, each.group) for each in rubric.items)
        question = [shown.text, shown.case_sensitive, references, items, rubric and rubric.caps]
        asked = [self.course.language_model_destination, self.course.language]
        return digest(json.dumps([asked, question], sort_keys=True))

    def stored(self) -> QuerySet[StoredOpinion]:
        return StoredOpinion.objects.filter(answer__question=self.question, basis=self.basis)

    def sendable(self) -> QuerySet[Answer]:
        answers = Answer.objects.markable().filter(question=self.question)
        if since := self.course.language_model_since:
            answers = answers.filter(handed_in_at__gte=since)
        return answers if self.question.needs_marks else answers.none()

    def unasked(self) -> QuerySet[Answer]:
        return self.sendable().exclude(pk__in=self.stored().filter(retries_left=0).values("pk"))

    def added_to(self, rows: Sequence[AnswerRow]) -> list[AnswerRow]:
        given = {
            pk: types.OpinionInput(credit, frozenset(ticked) if self.shown.rubric else None)
            for pk, credit, ticked in self.stored().values_list("pk", "credit", "ticked")
            if credit is not None
        }
        return [row._replace(opinion=given.get(row.answer_id)) for row in rows]

    def record_progress(self) -> None:
        """This asks for the missing opinions. It follows scoring, so suggestions always come first."""
        settled = self.stored().filter(answer__in=self.sendable(), retries_left=0)
        faults = Counter(dict(settled.values_list("fault").annotate(Count("pk"))))
        counts = {"done": faults.pop("", 0), "waiting": self.unasked().count(), "faults": faults}
        OpinionProgress.objects.update_or_create(question=self.question, defaults=counts)
        if counts["waiting"]:
            wake(ASK_TASK)

    def lacking_local(self, rows: Sequence[AnswerRow], new: Mapping[int, Columns]) -> set[int]:
        """The marked answers for which Compare still needs the local scorer's own credit."""
        lacking = self.stored().filter(~Q(credit=None), local_credit=None, answer__mark__isnull=False)
        marked = {row.answer_id for row in rows if row.mark is not None and not row.is_copy}
        return {
            pk for pk in lacking.values_list("pk", flat=True) if pk in marked and new[pk]["method"] != FAILED
        }


def opinions_of(question: Question) -> QuestionOpinions | None:
    course = question.assignment.course
    return QuestionOpinions(question, course, QuestionRubric.of(question)) if course.language_model else None


def local_credits(
    lacking: set[int], rows: Sequence[AnswerRow], new: Mapping[int, Columns], suggest: suggestions.Suggest
) -> list[StoredOpinion]:
    """For one fold of those answers, with their marks and every opinion hidden."""
    local = {pk: each | {"unaided_credit": None if pk in lacking else 0} for pk, each in new.items()}
    suggestions.add_unaided(local, [row._replace(opinion=None) for row in rows], suggest)
    credits = {pk: local[pk]["unaided_credit"] for pk in lacking}
    return [StoredOpinion(pk, local_credit=credit) for pk, credit in credits.items() if credit is not None]
