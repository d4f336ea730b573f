"""One slice of work on one question."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from courses.models import Answer, Question
from grading.models import Priority, ScoringRequest, Trial
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline import suggestions
from grading.pipeline.columns import Columns
from grading.pipeline.earlier import copies_of
from grading.pipeline.features import REREAD_AT_ONCE, SLICE_CHARACTERS, FeatureStore, first_slice
from grading.pipeline.inputs import AnswerRow, as_scored, current_rows, digest, with_answers
from grading.pipeline.jobs import Job
from grading.pipeline.methods import ByFeatures, by_sts
from grading.pipeline.model_loader import Scorer, model_loader
from grading.pipeline.opinions import local_credits, opinions_of
from grading.pipeline.past import Past, past_of
from grading.pipeline.results import Results, reassess, score_trials
from grading.pipeline.rubrics import rubric_to_score, with_verdicts
from grading.scoring.faults import UnreadablePartsError

# A burst of marks refreshes the other questions once, and the estimate of what is left lags little.
SIBLINGS_WAIT = timedelta(seconds=3)
TRIALS_AT_ONCE = 4  # each costs a refresh


class Slice:
    def __init__(self, job: Job) -> None:
        self.job = job
        # The question is read first: an edit after this is seen when the result is stored.
        self.question = Question.objects.select_related("assignment__course").get(pk=job.scoring.pk)
        self.course = self.question.assignment.course
        rubric = rubric_to_score(self.question)
        rows = current_rows(self.question)
        self.rows = with_verdicts(rows, self.question) if rubric else rows
        self.opinions = opinions_of(self.question)
        if self.opinions:
            self.rows = self.opinions.added_to(self.rows)
        pending = Trial.objects.filter(question=self.question, method="")
        # Students' tries are read a few at a time, so a class at practice never makes a long job.
        self.trials = [*pending.by_staff(), *pending.by_students().order_by("pk")[: TRIALS_AT_ONCE + 1]]
        trial_rows = [AnswerRow(0, trial.text, None, None) for trial in self.trials]
        self.past = past_of(self.question, rubric) if self.rows or self.trials else Past()
        alone = replace(
            as_scored(self.question), rubric=rubric, opinion_model=self.course.language_model_destination
        )
        # Its answers are all the texts to read. Each refresh puts in those that it scores.
        self.scored = with_answers(alone, [*self.rows, *trial_rows, *self.past.rows])
        self.old = suggestions.load(self.question)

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
        Trial.objects.by_staff().filter(question=self.question).update(method="")
        unreadable = [*self.job.scoring.unreadable, *map(digest, texts)]
        self.store(Results(), Priority.NEW_ANSWERS, unreadable=unreadable)

    def by_default_method(self, scorer: Scorer) -> None:
        features = FeatureStore(self.question, self.scored, self.course, scorer)
        is_idle = self.job.priority == Priority.IDLE and not (
            features.missing() or features.missing_sentences()
        )
        if not (self.extract(features) and self.extract_sentences(features)):
            return self.store(Results(), Priority.BATCH)

        model = model_loader().entailment(self.course.language)
        if model and is_idle and (texts := features.read_once()):
            features.reread(first_slice(texts, REREAD_AT_ONCE), model)
            if features.read_once():
                return self.store(Results(), Priority.IDLE)
        if model and self.trials:
            features.reread(list({trial.text for trial in self.trials} & set(features.read_once())), model)

        features.prune()
        suggest = ByFeatures(self.question, self.scored, self.past, features.load(), scorer.prior)
        new = suggestions.make(self.question, self.rows, suggest, self.old)
        state = {
            "summary": suggest.summary,
            "edition": scorer.edition,
            "encoder": scorer.extractor,
            "taught_by": self.past.question_ids,
        }
        if is_idle and suggestions.lacking_unaided(new):
            suggestions.add_unaided(new, self.rows, suggest)
        awaiting = set(features.read_once() if model else ())
        for row in self.rows:
            new[row.answer_id]["awaits_entailment"] = row.text in awaiting
        trials = score_trials(self.trials[:TRIALS_AT_ONCE], self.rows, suggest)
        results = Results(self.changed(new), trials, reassess(self.question, self.rows, suggest))
        lacking_local = self.opinions.lacking_local(self.rows, new) if self.opinions else set()
        if is_idle and lacking_local:
            results.local_credits = local_credits(lacking_local, self.rows, new, suggest)
        has_more = (
            suggestions.lacking_unaided(new) or awaiting or len(lacking_local) > len(results.local_credits)
        )
        return self.store(results, Priority.IDLE if has_more else None, **state)

    def extract(self, features: FeatureStore) -> bool:
        """Compute a slice of the missing features. Whether they are now all there."""
        if not (missing := features.missing()):
            return True
        unencoded = features.unencoded()
        keys = first_slice(unencoded, SLICE_CHARACTERS)
        if len(keys) < len(unencoded):
            if self.job.has_waited:  # a long job first goes to the back
                features.encode(keys)
            return False
        texts = first_slice(missing, SLICE_CHARACTERS, self.scored.references)
        is_last = len(texts) == len(missing)
        if is_last or self.job.has_waited:
            features.extract(texts)
        return is_last

    def extract_sentences(self, features: FeatureStore) -> bool:
        """Likewise for a rubric's sentences."""
        missing = features.missing_sentences()
        texts = first_slice(missing, SLICE_CHARACTERS)
        is_last = len(texts) == len(missing)
        if texts and (is_last or self.job.has_waited):
            features.extract_sentences(texts)
        return is_last

    def by_sts(self) -> None:
        """Outdated marks wait for the encoder: STS is too rough to overrule them."""
        suggest = partial(by_sts, self.scored, self.course)
        new = suggestions.make(self.question, self.rows, suggest, self.old)
        while suggestions.lacking_unaided(new):
            suggestions.add_unaided(new, self.rows, suggest)
        # Another worker may have the encoder, and its suggestions are the better ones.
        for pk, each in self.old.items():
            if self.is_fresh(pk) and each["method"] == DEFAULT_METHOD:
                new.pop(pk, None)
        marked = [row for row in self.rows if row.mark is not None]
        trials = score_trials(self.trials[:TRIALS_AT_ONCE], marked, suggest)
        self.store(Results(self.changed(new), trials), None, edition="")

    def give_up(self) -> None:
        """Answers with no suggestion for the question as it stands need review, and no page waits on."""

        def fail(rows: Sequence[AnswerRow]) -> list[None]:
            return [None] * len(rows)

        failed = suggestions.make(self.question, self.rows, fail, self.old)
        new = {pk: each for pk, each in failed.items() if not self.is_fresh(pk)}
        results = Results(new, score_trials(self.trials, [], fail), reassess(self.question, self.rows, fail))
        scorer = model_loader().scorer()
        then = Priority.IDLE if len(self.trials) > TRIALS_AT_ONCE else None  # more tries may wait
        self.store(results, then, edition=scorer.edition if scorer else "")

    def is_fresh(self, answer_id: int) -> bool:
        return answer_id in self.old and self.old[answer_id]["revision"] == self.question.revision

    def changed(self, new: dict[int, Columns]) -> dict[int, Columns]:
        return {pk: each for pk, each in new.items() if each != self.old.get(pk)}

    @transaction.atomic
    def store(self, results: Results, then: Priority | None, **state: object) -> None:
        if not Question.objects.filter(pk=self.question.pk, revision=self.question.revision).exists():
            self.job.finish(Priority.INTERACTIVE)
            return
        if 0 < len(results.trials) < len(self.trials):
            is_practice = self.trials[len(results.trials)].tries > 0
            then = Priority.IDLE if is_practice else Priority.NEW_ANSWERS
        if self.job.finish(then, **state):
            results.save(self.question)
            if self.opinions and "summary" in state:  # only the default method weighs opinions
                self.opinions.record_progress()
            if state.get("summary", self.job.scoring.summary) != self.job.scoring.summary:
                self.rescore_other_questions()

    def rescore_other_questions(self) -> None:
        """The unfinished ones among its assignment's and its copies. Others learn at their next refresh."""
        unmarked = Answer.objects.markable().filter(question=OuterRef("pk"), mark=None)
        # A question that is in a worker's hands may have been read before this summary was stored.
        queued = ScoringRequest.objects.filter(
            question=OuterRef("pk"), priority__lt=Priority.IDLE, question__scoring__leased_until=None
        )
        siblings = (
            Question.objects.needing_marks()
            .written()
            .filter(
                Q(assignment=self.question.assignment_id) | Q(pk__in=copies_of([self.question.pk])),
                Exists(unmarked),
                ~Exists(queued),
            )
        )
        ScoringRequest.objects.bulk_create(
            ScoringRequest(question_id=pk, priority=Priority.BATCH, due_at=timezone.now() + SIBLINGS_WAIT)
            for pk in siblings.exclude(pk=self.question.pk).values_list("pk", flat=True)
        )
