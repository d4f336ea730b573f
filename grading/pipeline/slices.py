"""One slice of work on one question."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from courses.models import Answer, Question
from grading.models import Priority, QuestionScoring, ScoringRequest, Trial
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline import suggestions
from grading.pipeline.inputs import as_scored, current_rows, digest, with_answers
from grading.pipeline.leases import Lease
from grading.pipeline.methods import ByReadings, by_sts
from grading.pipeline.model_loader import Scorer, model_loader
from grading.pipeline.readings import READ_AT_ONCE, REREAD_AT_ONCE, Readings, first_slice
from grading.pipeline.suggestions import SuggestionColumns
from grading.scoring.faults import UnreadablePartsError

# A marker's next marks will come before this, so the other questions are refreshed once for many.
SIBLINGS_WAIT = timedelta(seconds=30)


class Slice:
    def __init__(self, lease: Lease) -> None:
        self.lease = lease
        # The question is read first: an edit after this is seen when the result is stored.
        self.question = Question.objects.select_related("assignment__course").get(pk=lease.question_id)
        self.course = self.question.assignment.course
        self.rows = current_rows(self.question)
        self.scored = with_answers(as_scored(self.question), self.rows)

    def run(self) -> None:
        try:
            if scorer := model_loader().scorer():
                self.by_default_method(scorer)
            else:
                self.by_sts()
        except UnreadablePartsError as error:
            self.leave_out(error.texts)

    def leave_out(self, texts: Sequence[str]) -> None:
        """The next slice scores the question without these texts, and staff are told of them."""
        known = QuestionScoring.objects.get(pk=self.question.pk).unreadable
        self.store({}, {}, Priority.NEW_ANSWERS, unreadable=[*known, *map(digest, texts)])
        Trial.objects.filter(question=self.question).update(method="")

    def by_default_method(self, scorer: Scorer) -> None:
        readings = Readings(self.question, self.scored, self.course, scorer)
        if unread := readings.unread():
            unencoded = readings.unencoded()
            keys = first_slice(unencoded, READ_AT_ONCE)
            if len(keys) < len(unencoded):
                if self.lease.has_waited:  # a long job first goes to the back
                    readings.encode(keys)
                return self.store({}, {}, Priority.BATCH)
            some = first_slice(unread, READ_AT_ONCE, self.scored.references)
            is_long = len(some) < len(unread)
            if not is_long or self.lease.has_waited:
                readings.read(some)
            if is_long:
                return self.store({}, {}, Priority.BATCH)

        model = model_loader().entailment(self.course.language)
        is_afterwards = self.lease.priority == Priority.IDLE and not unread
        if model and is_afterwards and (texts := readings.read_once()):
            readings.reread(first_slice(texts, REREAD_AT_ONCE), model)
            if readings.read_once():
                return self.store({}, {}, Priority.IDLE)

        readings.prune()
        old = suggestions.load(self.question)
        suggest = ByReadings(self.question, self.scored, readings.load(), scorer.prior)
        new = self.make(suggest, old)
        state = {"summary": suggest.summary, "edition": scorer.edition, "encoder": scorer.reader}
        if is_afterwards and suggestions.lacking_unaided(new):
            suggestions.add_unaided(new, self.rows, suggest)
        awaiting = set(readings.read_once() if model else ())
        for row in self.rows:
            if row.text in awaiting:
                new[row.answer_id] = new[row.answer_id]._replace(awaits_entailment=True)
        has_more = suggestions.lacking_unaided(new) or awaiting
        return self.store(new, old, Priority.IDLE if has_more else None, **state)

    def by_sts(self) -> None:
        old = suggestions.load(self.question)
        suggest = partial(by_sts, self.scored, self.course)
        new = self.make(suggest, old)
        while suggestions.lacking_unaided(new):
            suggestions.add_unaided(new, self.rows, suggest)
        # Another worker may have the encoder, and its suggestions are the better ones.
        better = {
            pk for pk, each in old.items() if self.is_fresh(each) and each.verdict.method == DEFAULT_METHOD
        }
        self.store({pk: each for pk, each in new.items() if pk not in better}, old, None, edition="")

    def give_up(self) -> None:
        """Answers with no suggestion for the question as it stands need review."""
        old = suggestions.load(self.question)
        failed = self.make(lambda rows: [None] * len(rows), old)
        scorer = model_loader().scorer()
        new = {pk: each for pk, each in failed.items() if not self.is_fresh(old.get(pk))}
        self.store(new, old, None, edition=scorer.edition if scorer else "")

    def is_fresh(self, stored: SuggestionColumns | None) -> bool:
        return stored is not None and stored.revision == self.question.revision

    def make(
        self, suggest: suggestions.Suggest, old: Mapping[int, SuggestionColumns]
    ) -> dict[int, SuggestionColumns]:
        keys = suggestions.keys_of(self.question, self.rows, old)
        return suggestions.make(self.question, self.rows, keys, suggest, old)

    @transaction.atomic
    def store(
        self,
        new: Mapping[int, SuggestionColumns],
        old: Mapping[int, SuggestionColumns],
        then: Priority | None,
        **state: object,
    ) -> None:
        if not Question.objects.filter(pk=self.question.pk, revision=self.question.revision).exists():
            self.lease.finish(Priority.INTERACTIVE)
            return
        teaches_more = "summary" in state and self.lease.held.exclude(summary=state["summary"]).exists()
        if self.lease.finish(then, **state):
            suggestions.save(new, old)
            if teaches_more:
                self.rescore_other_questions()

    def rescore_other_questions(self) -> None:
        unmarked = Answer.objects.filter(question=OuterRef("pk"), is_current=True, mark=None).exclude(text="")
        siblings = Question.objects.filter(
            Exists(unmarked), assignment__course=self.course, scoring_requests=None
        )
        ScoringRequest.objects.bulk_create(
            ScoringRequest(question_id=pk, priority=Priority.BATCH, due_at=timezone.now() + SIBLINGS_WAIT)
            for pk in siblings.exclude(pk=self.question.pk).values_list("pk", flat=True)
        )
