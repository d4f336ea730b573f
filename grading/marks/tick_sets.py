"""Storing the combinations of ticks that marks refer to."""

from collections.abc import Iterable

from grading.insert import insert
from grading.models import NO_TICKS, QuestionRubric, Tick, Ticks, TickSet


def store_tick_sets(rubric: QuestionRubric, combinations: Iterable[Ticks]) -> dict[Ticks, int | None]:
    """The id of each combination, stored now if it is new. The caller locks the question."""
    wanted = {ticks.digest: ticks for ticks in set(combinations) if ticks}
    for ticks in wanted.values():
        if foreign := ticks.decided - rubric.items.keys():
            raise ValueError(f"Question {rubric.question_id} has no rubric item {min(foreign)}.")
    stored = TickSet.objects.filter(digest__in=wanted).values_list("digest", "pk")
    ids = dict(stored)
    if new := [digest for digest in wanted if digest not in ids]:
        insert(TickSet, ["question_id", "digest"], ((rubric.question_id, digest) for digest in new))
        ids = dict(stored.all())
        rows = []
        for digest in new:
            ticks = wanted[digest]
            rows += [(ids[digest], item_id, item_id in ticks.ticked) for item_id in sorted(ticks.decided)]
        insert(Tick, ["tick_set_id", "item_id", "is_ticked"], rows)
    return {NO_TICKS: None} | {ticks: ids[digest] for digest, ticks in wanted.items()}
