"""What a slice computes for a question's answers, trials and outdated marks, all with one `suggest`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from courses.models import Question
from grading.models import NO_TICKS, Reassessment, StoredOpinion, Trial, verdict_ticks
from grading.models.suggestions import write_ticks
from grading.pipeline import suggestions
from grading.pipeline.columns import Columns, columns_of
from grading.pipeline.inputs import AnswerRow
from grading.pipeline.outdated import awaits_reassessment, outdated_marks
from grading.pipeline.suggestions import Suggest


@dataclass
class Results:
    """Each dictionary holds columns by the id of an answer or a trial."""

    suggestions: dict[int, Columns] = field(default_factory=dict)
    trials: dict[int, Columns] = field(default_factory=dict)
    reassessments: list[Reassessment] = field(default_factory=list)
    local_credits: list[StoredOpinion] = field(default_factory=list)

    def save(self, question: Question) -> None:
        suggestions.save(self.suggestions)
        for pk, columns in self.trials.items():
            Trial.objects.filter(pk=pk, question__revision=question.revision).update(**columns)
        StoredOpinion.objects.bulk_update(self.local_credits, ["local_credit"])
        Reassessment.objects.bulk_create(
            self.reassessments,
            update_conflicts=True,
            unique_fields=["answer"],
            update_fields=["revision", "credit", "is_flagged", "ticks"],
        )


def score_trials(trials: Sequence[Trial], rows: Sequence[AnswerRow], suggest: Suggest) -> dict[int, Columns]:
    """What each would get as one more answer from the class."""
    scored = {}
    for trial in trials:
        suggestion = suggest([AnswerRow(0, trial.text, None, None), *rows])[0]
        scored[trial.pk] = columns_of(suggestion, Trial)
    return scored


def reassess(question: Question, rows: Sequence[AnswerRow], suggest: Suggest) -> list[Reassessment]:
    """Score a changed question with its outdated marks hidden, since the scorer would only repeat them."""
    if not awaits_reassessment(question):
        return []
    outdated = set(outdated_marks(question).values_list("pk", flat=True))
    verdicts = verdict_ticks(
        outdated_marks(question).values_list("pk", flat=True)
    )  # a person's, so they stand
    shown = []
    for row in rows:
        ticks = verdicts.get(row.answer_id, NO_TICKS)
        hidden = row._replace(mark=None, ticked=ticks.ticked, unticked=ticks.unticked)
        shown.append(hidden if row.answer_id in outdated else row)
    return [
        Reassessment(
            answer_id=row.answer_id,
            revision=question.revision,
            credit=each.mark if each else None,
            is_flagged=bool(each and each.flags),
            ticks=write_ticks(each.ticks) if each else "",
        )
        for row, each in zip(rows, suggest(shown), strict=True)
        if row.answer_id in outdated
    ]
