"""What a student may learn from a try. It is the one place where a student sees a suggestion."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from courses.models import Assignment, Question
from courses.submissions.availability import anyone_still_open
from grading.corrections.listed_ticks import ListedTick, listed_ticks
from grading.keys.stored import key_of
from grading.marks.displayed_suggestion import DisplayedSuggestion
from grading.models import QuestionRubric, Trial
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline.status import workers

NEAR = 0.2  # of the points: a written answer this near to full or none is called that


class PracticeFinding(TextChoices):
    RIGHT = "right", _("Right")
    PARTLY_RIGHT = "partly_right", _("Partly right")
    WRONG = "wrong", _("Not right")
    CLOSE = "close", _("This looks close to a full answer.")
    PARTLY_CLOSE = "partly_close", _("This looks like part of a full answer. What could you add?")
    FAR = "far", _("This does not look like the expected answer. Read the question again.")
    TICKS = "ticks", _("What the check looked for")
    UNKNOWN = (
        "unknown",
        _("The check cannot judge this answer. Write it another way, or ask your instructor."),
    )
    WAITING = "waiting", _("Checking…")
    NO_WORKER = "no_worker", _("Your answer is saved, but the check is not running now. Come back later.")
    OUTDATED = "outdated", _("The question has changed. Check your answer again.")


class PracticeFeedback(NamedTuple):
    finding: PracticeFinding
    ticks: Sequence[ListedTick] = ()
    is_unsure: bool = False

    @property
    def is_pending(self) -> bool:
        return self.finding in (PracticeFinding.WAITING, PracticeFinding.NO_WORKER)


def feedback_on_try(trial: Trial, question: Question, language: str) -> PracticeFeedback:
    if trial.revision != question.revision:
        return PracticeFeedback(PracticeFinding.OUTDATED)
    if question.has_key:
        return PracticeFeedback(_by_key(key_of(question).score(trial.text, language).credit))
    if trial.is_pending:
        return PracticeFeedback(PracticeFinding.WAITING if workers().exists() else PracticeFinding.NO_WORKER)
    displayed = DisplayedSuggestion(question, trial, trial.credit, trial.mark, trial.risk)
    # A flag says that a person should read it, and matching words alone is too rough to learn from.
    if trial.mark is None or trial.method != DEFAULT_METHOD or displayed.flags:
        return PracticeFeedback(PracticeFinding.UNKNOWN)
    rubric = QuestionRubric.of(question)
    if shows_ticks(rubric) and (ticks := listed_ticks(rubric, trial.ticks, trial.text)):
        return PracticeFeedback(PracticeFinding.TICKS, ticks, displayed.is_unsure)
    return PracticeFeedback(_by_likeness(trial.mark), is_unsure=displayed.is_unsure)


def shows_ticks(rubric: QuestionRubric) -> bool:
    return rubric.adds_points and not rubric.is_hidden


def _by_key(credit: float | None) -> PracticeFinding:
    if credit is None:
        return PracticeFinding.UNKNOWN
    if credit >= 1:
        return PracticeFinding.RIGHT
    return PracticeFinding.PARTLY_RIGHT if credit > 0 else PracticeFinding.WRONG


def _by_likeness(mark: float) -> PracticeFinding:
    if mark >= 1 - NEAR:
        return PracticeFinding.CLOSE
    return PracticeFinding.PARTLY_CLOSE if mark > NEAR else PracticeFinding.FAR


def held_back(assignment: Assignment) -> dict[str, Assignment]:
    """By their text, the questions that practice would give away, each with the assignment that asks it."""
    twins = Question.objects.filter(
        assignment__course=assignment.course_id,
        assignment__is_practice=False,
        text__in=assignment.questions.values("text"),
    )
    twins = twins.select_related("assignment__course")
    sources = {twin.assignment for twin in twins}
    secret = {each for each in sources if not each.released_at or anyone_still_open(each)}
    return {twin.text: twin.assignment for twin in twins if twin.assignment in secret}
