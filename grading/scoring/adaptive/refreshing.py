"""From a question's features and marks to its suggestions. Nothing is encoded."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import median

import numpy as np

from grading.scoring.adaptive.chances import Chances
from grading.scoring.adaptive.choice import interval
from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.opinions import Opinions
from grading.scoring.adaptive.order import OPENING_MARKS, opening_priorities, priorities_by_risk
from grading.scoring.adaptive.prior import Estimate, Prior
from grading.scoring.adaptive.process import Process
from grading.scoring.adaptive.rubric_marks import choose_marks, match_items, verdicts_of, with_ticks
from grading.scoring.adaptive.style import Evidence, Style, summary_prefix
from grading.scoring.adaptive.trust import Trust
from grading.scoring.adaptive.verdicts import ruled, split_groups, standing_verdicts
from grading.scoring.adaptive.weighing import Suggested, weigh
from grading.scoring.exact import known_credits, settle
from grading.scoring.flags import decide
from grading.scoring.groups import group
from grading.scoring.short import NO_VERDICT
from grading.scoring.stopping import DOUBTFUL, FEWEST_MARKS, SURE, is_off
from grading.scoring.ticks.matching import Matches
from grading.scoring.ticks.suggesting import Ticking
from grading.scoring.types import Flag, QuestionInput, ScorerOutput
from grading.scoring.vectors import one_thread

METHOD = "adaptive"

Trusts = Callable[[str], Trust]  # by the digest of a model's name


@dataclass(frozen=True, slots=True)
class Refreshed:
    suggestions: list[ScorerOutput]  # one for each answer
    summary: str | None  # what this question's marks teach the others; None while they teach nothing


def refresh(
    question: QuestionInput,
    features: Mapping[str, bytes],
    others: Iterable[str | None],
    prior: Prior,
    sentences: Mapping[str, bytes] | None = None,
) -> Refreshed:
    """`features` holds one for each of `texts_to_read`, and `sentences` one for each of `sentences_to_read`.

    `others` are the other questions' summaries.
    """
    if not question.answers:
        return Refreshed([], None)
    with one_thread():
        cohort = Cohort(question, features)
        estimate = prior.estimate(cohort)
        matches = match_items(question, cohort, estimate, sentences or {})
        marking = Marking(question, cohort, estimate, matches, prior)
        summary = marking.summary(prior)
        return Refreshed(marking.suggest(*learn([summary, *others], prior)), summary)


def learn(summaries: Iterable[str | None], prior: Prior) -> tuple[Style, Chances, Trusts]:
    """What the course's marks say. A summary made under another prior or version says nothing."""
    valid = sorted(each for each in summaries if each and each.startswith(summary_prefix(prior)))
    evidence = [Evidence.from_text(each) for each in valid]
    style = Style(evidence, len(prior.signals))
    return style, *calibrated(style, style.trials, evidence)


def calibrated(style: Style, trials: np.ndarray, evidence: Sequence[Evidence]) -> tuple[Chances, Trusts]:
    chances = Chances(style, trials)
    return chances, cache(partial(Trust, style, chances, evidence))


def past_marks(question: QuestionInput, cohort: Cohort, known: np.ndarray) -> dict[int, float]:
    """Last term's mark of each row whose credit nothing in this course gives."""
    given = defaultdict(list)
    for row, example in zip(cohort.past_rows, question.past, strict=True):
        if np.isnan(known[row]):
            given[row].append(example.mark)
    return {row: median(marks) for row, marks in given.items()}


class Marking:
    """A question with its marks so far."""

    def __init__(
        self,
        question: QuestionInput,
        cohort: Cohort,
        estimate: Estimate,
        matches: Matches | None,
        prior: Prior,
    ) -> None:
        self.question, self.cohort = question, cohort
        known = known_credits(question, cohort.answer_keys)
        self.known = np.full(len(cohort.row), np.nan)
        for key in known.keys() & cohort.row.keys():
            self.known[cohort.row[key]] = known[key].credit
        self.past_marks = past_marks(question, cohort, self.known)
        self.known[[*self.past_marks]] = [*self.past_marks.values()]
        self.open_rows = np.flatnonzero(np.isnan(self.known))
        self.is_marked = np.array([answer.mark is not None for answer in question.answers])
        self.has_mark = has_mark = np.zeros(len(self.known), bool)
        has_mark[cohort.answer_rows[self.is_marked]] = has_mark[[*self.past_marks]] = True
        self.marks = [
            credit if given else None for credit, given in zip(self.known.tolist(), has_mark, strict=True)
        ]
        self.verdicts = standing_verdicts(cohort.features.verdicts, self.marks)
        groups = group(cohort.features.vectors, cohort.features.findings, self.marks)
        self.groups = split_groups(groups, cohort.features.verdicts)

        # A group may have been marked at one stroke, so its marks are one example: that of its first row.
        firsts: dict[int, int] = {}
        speakers = np.arange(len(has_mark))
        for row in np.flatnonzero(has_mark).tolist():
            speakers[row] = firsts.setdefault(self.groups[row], row)
        examples = np.unique(speakers[np.isfinite(self.known) & (cohort.voices > 0)])
        self.ticking, by_ticks = None, np.zeros((len(has_mark), 4))
        if matches:
            is_speaker = speakers == np.arange(len(has_mark))
            self.ticking = Ticking(matches, prior.ticks, verdicts_of(question, cohort), is_speaker, has_mark)
            by_ticks = np.column_stack([self.ticking.outcomes(), self.ticking.shares()])
        self.process = Process(cohort, estimate, examples, self.known, has_mark, by_ticks)
        has_opinions = any(answer.opinion for answer in question.answers)
        self.opinions = Opinions(question, cohort, self.process) if has_opinions else None

    def evidence(self) -> Evidence | None:
        evidence = self.process.evidence()
        return self.opinions.added_to(evidence) if evidence and self.opinions else evidence

    def summary(self, prior: Prior) -> str | None:
        evidence = self.evidence()
        return evidence.to_text(prior) if evidence else None

    def suggest(self, style: Style, chances: Chances, trusts: Trusts) -> list[ScorerOutput]:
        cohort, features = self.cohort, self.cohort.features
        if not cohort.best_credit:  # how well the other questions are scored says nothing of this one
            evidence = self.evidence()
            chances, trusts = calibrated(style, self.process.trials(), [evidence] if evidence else [])
        figures = np.zeros((5, len(self.known)))  # `settle` fills in those of known credit
        suggested = self.suggested(style, chances, trusts)
        figures[:, self.open_rows] = self.figures(suggested, chances)
        figures[:4, [*self.past_marks]] = [*self.past_marks.values()]
        for row in self.open_rows.tolist():
            if self.verdicts[row] != NO_VERDICT:
                figures[:, row] = ruled(tuple(figures[:, row]), self.verdicts[row], self.question)
        credits, lows, highs, marks, risks = figures.tolist()
        flags = self.flags(credits, risks)
        for flag, is_raised in suggested.flags.items():
            for row in self.open_rows[is_raised].tolist():
                flags[row] += () if flag in self.question.muted_flags else (flag,)
                risks[row] = max(risks[row], DOUBTFUL)  # muting the flag must not let the mark through
        doubts = np.maximum(risks, [DOUBTFUL if each else 0 for each in flags])
        priorities = self.priorities(style, np.array(credits), doubts, suggested.is_weighed).tolist()
        has_new_item = self.ticking and self.ticking.has_new_item
        least_risk = DOUBTFUL if self.is_opening or has_new_item or chances.trial_count < FEWEST_MARKS else 0
        has_references = bool(self.question.references)
        sts, cosine = (
            features.facts[name].tolist() if has_references else [None] * len(credits)
            for name in ("sts", "cosine")
        )
        numbers: dict[int, int] = {}
        rows = cohort.answer_rows.tolist()
        suggestions = [
            ScorerOutput(
                credits[row],
                METHOD,
                lows[row],
                highs[row],
                sts[row],
                cosine[row],
                flags[row],
                numbers.setdefault(self.groups[row], len(numbers) + 1),
                rank,
                marks[row],
                max(risks[row], least_risk),
                priorities[row],
            )
            for row, rank in zip(rows, self.ranks(np.array(priorities)), strict=True)
        ]
        ruled_keys = {key for key, row in cohort.row.items() if self.verdicts[row].credit is not None}
        suggestions = settle(self.question, suggestions, cohort.answer_keys, ruled_keys)
        for index, row in enumerate(rows if self.past_marks else ()):
            # Last term's mark and that of a retyped answer disagree, so a person decides.
            if row in self.past_marks and is_off(self.past_marks[row], suggestions[index].mark):
                suggestions[index] = replace(suggestions[index], risk=1, priority=1)
        if suggested.ticking:
            return with_ticks(suggestions, self.question, cohort, suggested.ticking, self.has_mark)
        return suggestions

    def suggested(self, style: Style, chances: Chances, trusts: Trusts) -> Suggested:
        rows = self.open_rows
        predicted = self.process.predict(rows, style)
        by_mark = chances.of(predicted)
        marks, risks = choose_marks(self.question, self.ticking, rows, chances.marks, by_mark)
        local = Suggested(predicted.credits.clip(0, 1), by_mark, marks, risks, self.ticking, {})
        if not self.opinions:
            return local
        by_rules = np.array([verdict.credit for verdict in self.verdicts], float)[rows]
        return weigh(local, rows, by_rules, self.opinions, trusts(self.opinions.model))

    def figures(self, suggested: Suggested, chances: Chances) -> Sequence[np.ndarray]:
        """The credit, interval, mark and risk of each open row."""
        credits, by_mark, marks, risks, *_ = suggested
        # A text with no letter or digit gives the scorer nothing to go by.
        is_wordless = np.array([not any(map(str.isalnum, key)) for key in self.cohort.row])[self.open_rows]
        return (
            credits,
            *interval(chances.marks, by_mark, credits),
            marks,
            np.maximum(risks, DOUBTFUL * is_wordless),
        )

    def flags(self, credits: Sequence[float], risks: Sequence[float]) -> list[tuple[Flag, ...]]:
        """A sure verdict answers the flags' doubts: 25% is no other number than 1/4."""
        muted = self.question.muted_flags
        flags = decide(self.cohort.features.findings, self.marks, credits, muted)
        for row, verdict in enumerate(self.verdicts):
            if verdict.credit is not None and risks[row] <= SURE:
                flags[row] = ()
            elif verdict.flag and verdict.flag not in muted and self.marks[row] is None:
                flags[row] = (verdict.flag,)
        return flags

    @property
    def is_opening(self) -> bool:
        return bool(self.process.is_marked.sum() < OPENING_MARKS)

    def priorities(
        self, style: Style, credits: np.ndarray, risks: np.ndarray, is_weighed: bool
    ) -> np.ndarray:
        """For each row, and 0 where the credit is known."""
        counts = np.bincount(self.cohort.answer_rows, minlength=len(credits))
        if self.is_opening:
            # A suggestion errs most in the middle of the scale. With opinions, the risk already says where.
            errors = risks + SURE if is_weighed else credits * (1 - credits) + 0.1
            return opening_priorities(self.process, style, self.open_rows, counts * errors)
        # With the question's length, an answer such as "I don't know" is not drawn in every question or none.
        texts = [f"{len(self.question.text)} {wording}" for wording in self.cohort.row_wordings]
        # A mark usually settles the answers with the same words too, so one of them goes ahead for all.
        leaders: dict[str, int] = {}
        priorities = priorities_by_risk(risks, counts, texts) * np.isnan(self.known)
        for row in np.argsort(-priorities, kind="stable").tolist():
            leader = leaders.setdefault(texts[row], row)
            if leader != row and priorities[row]:
                priorities[leader] = 1 - (1 - priorities[leader]) * (1 - risks[row]) ** counts[row]
                priorities[row] /= 2
        return priorities

    def ranks(self, priorities: np.ndarray) -> Sequence[int]:
        """One of each unknown answer, then the answers equal to those or of known credit, then the marked."""
        rows = self.cohort.answer_rows
        is_repeat = np.isfinite(self.known[rows])
        is_repeat[np.setdiff1d(np.arange(len(rows)), np.unique(rows, return_index=True)[1])] = True
        is_blank = self.cohort.voices[rows] == 0
        order = np.lexsort((rows, -priorities[rows], is_repeat, is_blank, self.is_marked))
        return (order.argsort() + 1).tolist()
