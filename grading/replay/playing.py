"""A worker plays the protocol `finish` on an assignment, as if it were the first of a new course."""

from collections.abc import Sequence

from courses.models import Question
from grading.models import Replay
from grading.pipeline.features import REREAD_AT_ONCE, SLICE_CHARACTERS, FeatureStore, first_slice
from grading.pipeline.inputs import AnswerRow, as_scored, with_answers
from grading.pipeline.model_loader import Scorer, model_loader
from grading.replay.actions import unattended
from grading.replay.choosing import choose_answers
from grading.scoring import adaptive, types
from grading.scoring.faults import log_failure
from grading.scoring.finish import finish
from grading.scoring.stopping import DEFAULT_TARGET

FEATURES_PERCENT = 60  # of the progress bar


def play(replay_id: int) -> None:
    """It waits for the encoder: a sweep comes back."""
    replay = unattended().filter(pk=replay_id).select_related("assignment__course").first()
    scorer = model_loader().scorer() if replay else None
    if not (replay and scorer and replay.take_lease()):
        return
    if replay.has_failed_too_often:
        replay.end_lease(state=Replay.Phase.FAILED)
        return
    try:
        counts = _count(replay, scorer)
    except Exception as error:
        log_failure(error)
        replay.end_lease()
    else:
        replay.end_lease(state=Replay.Phase.DONE, percent_done=100, **counts)


def _count(replay: Replay, scorer: Scorer) -> dict[str, int]:
    chosen = choose_answers(replay.assignment)
    total = sum(map(len, chosen.by_question.values()))
    questions, features = [], []
    for question in replay.assignment.questions.filter(pk__in=chosen.by_question):
        rows = chosen.by_question[question.pk]
        scored = as_scored(question)
        own = _features_of(question, scored, rows, scorer)
        questions.append(with_answers(scored, [row for row in rows if row.text in own]))
        features.append(own)
        replay.held.update(percent_done=FEATURES_PERCENT * len(questions) // len(chosen.by_question))
    course = types.CourseInput(questions, language=replay.assignment.course.language)
    suggest = adaptive.Adaptive(course, features, scorer.prior).suggest

    def suggest_and_report(shown: types.CourseInput) -> list[list[types.ScorerOutput]]:
        read = sum(answer.mark is not None for each in shown.questions for answer in each.answers)
        replay.held.update(percent_done=FEATURES_PERCENT + (100 - FEATURES_PERCENT) * read // total)
        return suggest(shown)

    end = finish(course, suggest_and_report, last=DEFAULT_TARGET)[DEFAULT_TARGET]
    unreadable = total - end.answers  # the scorer failed on them, so a person reads them
    return {
        "available": chosen.available,
        "answers": total,
        "read": end.read + unreadable,
        "copied": end.copied,
        "accepted": end.accepted,
        "off": end.off,
    }


def _features_of(
    question: Question, scored: types.QuestionInput, rows: Sequence[AnswerRow], scorer: Scorer
) -> dict[str, bytes]:
    """Those that scoring has not reached yet are computed and stored now, so a sample waits for no class."""
    course = question.assignment.course
    store = FeatureStore(question, with_answers(scored, [row.unmarked() for row in rows]), course, scorer)
    while missing := store.missing():
        store.extract(first_slice(missing, SLICE_CHARACTERS, scored.references))
    model = model_loader().entailment(course.language)
    while model and (texts := store.read_once()):
        store.reread(first_slice(texts, REREAD_AT_ONCE), model)
    return store.load().features
