"""Where a rubric meets the whole-answer score: one set of ticks for each answer, whose sum is its mark."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from grading.scoring.adaptive.choice import choose, risks_of, worth_of
from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.prior import Estimate
from grading.scoring.adaptive.reader import texts_to_read
from grading.scoring.rubric.items import SuggestedTick
from grading.scoring.rubric.splitting import sentence_spans
from grading.scoring.stopping import is_off
from grading.scoring.ticks.matching import Matches
from grading.scoring.ticks.suggesting import Ticking
from grading.scoring.types import AnswerInput, PastExample, QuestionInput, ScorerOutput

GRID = 400  # sums are weighed against each other to this part of the points


def sentences_to_read(question: QuestionInput) -> list[str]:
    """The texts whose sentences `refresh` needs, which is none without a rubric."""
    if not question.rubric or not question.rubric.items:
        return []
    return list(dict.fromkeys([*(item.text for item in question.rubric.items), *texts_to_read(question)]))


def match_items(
    question: QuestionInput, cohort: Cohort, estimate: Estimate, sentences: Mapping[str, bytes]
) -> Matches | None:
    """All that marks and ticks do not change."""
    if not question.rubric or not question.rubric.items:
        return None
    items = [sentences[item.text] for item in question.rubric.items]
    stored: list[bytes | None] = [sentences[text] for text in cohort.texts]
    stored += [None] * (len(cohort.row) - len(stored))
    for row, example in zip(cohort.past_rows, question.past, strict=True):
        stored[row] = stored[row] or example.sentences
    # A past example with no sentences keeps its row, and has no voice in it.
    voices = cohort.voices * [each is not None for each in stored]
    texts = [each or items[0] for each in stored]
    return Matches(question.rubric, items, texts, voices, estimate.credits)


def verdicts_of(question: QuestionInput, cohort: Cohort) -> np.ndarray:
    """Rows × items: the share of ticks among a row's verdicts, or NaN. Today's overrule last term's."""
    items = question.rubric.items if question.rubric else ()

    def shares(rows: Sequence[int], answers: Sequence[AnswerInput | PastExample]) -> np.ndarray:
        ticked, seen = np.zeros((2, len(cohort.row), len(items)))
        for row, answer in zip(rows, answers, strict=True):
            if decided := answer.ticked | answer.unticked:
                ticked[row] += [item.id in answer.ticked for item in items]
                seen[row] += [item.id in decided for item in items]
        return ticked / np.where(seen, seen, np.nan)

    today = shares(cohort.answer_rows.tolist(), question.answers)
    return np.where(np.isnan(today), shares(cohort.past_rows, question.past), today)


def choose_marks(
    question: QuestionInput, ticking: Ticking | None, rows: np.ndarray, marks: np.ndarray, chances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """These rows' suggestions and their risks, from their chances of the course's marks."""
    if not ticking or not ticking.rubric.adds_points:
        return choose(question, marks, chances)
    grid = np.linspace(0, 1, GRID + 1)
    is_exact = np.abs(marks[:, None] - grid) < 0.0125
    worth = worth_of(grid, chances @ is_exact, chances @ is_off(marks[:, None], grid))
    places = np.rint(ticking.sets.sums[rows] * GRID).astype(int)
    sums = ticking.best_sums(rows, np.take_along_axis(worth, places, axis=1))
    return sums, np.maximum(risks_of(sums, marks, chances), ticking.deduction_risks()[rows])


def with_ticks(
    suggestions: Sequence[ScorerOutput],
    question: QuestionInput,
    cohort: Cohort,
    ticking: Ticking,
    has_mark: np.ndarray,
) -> list[ScorerOutput]:
    """Each suggestion with the likeliest ticks that make its mark."""
    marks = np.zeros(len(cohort.row))
    marks[cohort.answer_rows] = [each.mark for each in suggestions]
    ticks, sums = ticking.ticks_for(marks)
    # An answer that equals a reference has that one's credit, which no set of ticks need add up to.
    takes_sum = ticking.rubric.adds_points & ~has_mark & (cohort.voices > 0) & (sums != marks)
    done = []
    for suggestion, answer, row in zip(
        suggestions, question.answers, cohort.answer_rows.tolist(), strict=True
    ):
        own = ticks[row]
        if answer.text != cohort.texts[row]:
            own = _moved(own, cohort.texts[row], answer.text)
        if takes_sum[row]:
            risk = max(suggestion.risk, float(is_off(suggestion.credit, sums[row])))
            priority = max(suggestion.priority, risk)
            suggestion = replace(suggestion, mark=float(sums[row]), risk=risk, priority=priority)
        done.append(replace(suggestion, ticks=own))
    return done


def _moved(ticks: Sequence[SuggestedTick], text: str, equal: str) -> tuple[SuggestedTick, ...]:
    """A text's ticks, with their sentences' places in an equal text, whose spaces and stops may differ."""
    places, equal_places = ([at for at, each in enumerate(own) if each.isalnum()] for own in (text, equal))
    spans, moved = sentence_spans(equal), []
    for tick in ticks:
        middle = (bisect_left(places, tick.start) + bisect_left(places, tick.end)) // 2
        place = equal_places[min(middle, len(equal_places) - 1)] if equal_places else 0
        start, end = next((span for span in spans if place < span[1]), spans[-1])
        moved.append(tick._replace(start=start, end=end))
    return tuple(moved)
