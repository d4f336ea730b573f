"""A worker plays the protocol `finish` on an assignment, as if it were the first of a new course."""

from collections.abc import Iterator

from grading.models import Replay
from grading.pipeline.features import REREAD_AT_ONCE, SLICE_CHARACTERS, FeatureStore, first_slice
from grading.pipeline.inputs import as_scored, with_answers
from grading.pipeline.model_loader import Scorer, model_loader
from grading.replay.choosing import choose_answers
from grading.scoring import adaptive, types
from grading.scoring.faults import log_failure
from grading.scoring.finish import finish
from grading.scoring.stopping import DEFAULT_TARGET

FEATURES_PERCENT = 85  # of the progress bar


def play(replay_id: int) -> None:
    """It waits for the encoder: a sweep comes back."""
    replay = Replay.unattended().filter(pk=replay_id).select_related("assignment__course").first()
    scorer = model_loader().scorer() if replay else None
    if not (replay and scorer and replay.begin()):
        return
    try:
        counts = _count(replay, scorer)
    except Exception as error:
        log_failure(error)
        replay.end_lease()
    else:
        replay.end_lease(state=Replay.Stage.DONE, percent_done=100, **counts)


def _count(replay: Replay, scorer: Scorer) -> dict[str, int]:
    chosen = choose_answers(replay.assignment)
    total = sum(map(len, chosen.by_question.values()))
    questions, features = [], []
    for number, question in enumerate(replay.assignment.questions.filter(pk__in=chosen.by_question)):
        rows = chosen.by_question[question.pk]
        scored = as_scored(question)
        unmarked = with_answers(scored, [row.unmarked() for row in rows])
        store = FeatureStore(question, unmarked, replay.assignment.course, scorer)
        for share in _complete(store):
            replay.held.update(
                percent_done=int(FEATURES_PERCENT * (number + share) / len(chosen.by_question))
            )
        own = store.load().features
        questions.append(with_answers(scored, [row for row in rows if row.text in own]))
        features.append(own)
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


def _complete(store: FeatureStore) -> Iterator[float]:
    """Compute what scoring has not reached, so that a sample waits for no class. Yields the share done."""
    texts = len(store.digests)
    while missing := store.missing():
        store.extract(first_slice(missing, SLICE_CHARACTERS, store.scored.references))
        yield (1 - len(store.missing()) / texts) / 2
    model = model_loader().entailment(store.course.language)
    while model and (once := store.read_once()):
        store.reread(first_slice(once, REREAD_AT_ONCE), model)
        yield 1 - len(store.read_once()) / texts / 2
