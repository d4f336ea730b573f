"""What opinions do to a question's suggestions, and which answers they send to a person."""

from typing import NamedTuple

import numpy as np

from grading.scoring.adaptive.chances import fit_weights
from grading.scoring.adaptive.choice import risks_of
from grading.scoring.adaptive.opinions import Opinions
from grading.scoring.adaptive.rubric_marks import choose_marks
from grading.scoring.adaptive.trust import Trust
from grading.scoring.stopping import MOST_RISK, TOLERANCE, is_off
from grading.scoring.ticks.prior import chance_of
from grading.scoring.ticks.suggesting import Ticking
from grading.scoring.types import Flag

WIDE_GAP = 0.6  # between an opinion and the local credit
LEAST_SUPPORT = 0.45  # the local chance that an answer earns the mark that it gets unread
HIGH_MARK = 0.8
# For each unit of a model's share: the change to the local log-odds of a tick, and the weight of its vote.
GUESSED_TICK_WEIGHTS = np.array([-0.5, 3], np.float32)


class Suggested(NamedTuple):
    """Each array has a row for each answer whose credit is not known."""

    credits: np.ndarray
    chances: np.ndarray  # rows × the course's marks
    marks: np.ndarray
    risks: np.ndarray
    ticking: Ticking | None
    flags: dict[Flag, np.ndarray]  # those that opinions raise
    is_weighed: bool = False  # whether opinions count


def weigh(
    local: Suggested, rows: np.ndarray, ruled: np.ndarray, opinions: Opinions, trust: Trust
) -> Suggested:
    """`ruled` has the credits that the rules for very short answers give these rows, or NaN."""
    is_given, table = opinions.is_given[rows], np.nan_to_num(opinions.table[rows])
    is_far = is_given & (np.abs(table[:, 0] - np.where(np.isnan(ruled), local.credits, ruled)) > WIDE_GAP)
    gives_order = is_given & opinions.cohort.gives_order[rows]
    share = trust.share(opinions.guess)
    if share < trust.least_share:
        # Once marks have shown that a model is no guide, its disagreement is no reason to read.
        return local._replace(flags={Flag.DISPUTED: is_far & (not trust.is_tested), Flag.ASIDE: gives_order})

    credits = np.where(is_given, trust.credits(local.credits, table, opinions.guess), local.credits)
    chances = trust.chances(local.chances, credits, table)
    chances = np.where(is_given[:, None], chances, local.chances)
    ticking = with_votes(local.ticking, opinions, share)
    marks, risks = choose_marks(opinions.question, ticking, rows, trust.marks, chances)
    if not trust.is_tested:
        risks = np.maximum(risks, risks_of(marks, trust.marks, local.chances))

    # The answer may have told the model what to say, so a high mark needs ground that it cannot sway.
    is_swayed = is_given & np.isnan(ruled)
    is_near = ~is_off(trust.marks, marks[:, None])
    support = (local.chances * (is_near | (trust.marks > marks[:, None]))).sum(axis=1)
    is_unsupported = is_swayed & (support < LEAST_SUPPORT)
    is_high = (marks > HIGH_MARK) | (marks > local.marks + TOLERANCE)
    is_suspect = is_swayed & is_high & (opinions.cohort.has_aside[rows] | gives_order)
    if (is_held := (is_unsupported | is_suspect) & (marks >= local.marks)).any():
        marks = np.where(is_held, local.marks, marks)
        risks = np.where(is_held, np.maximum(local.risks, risks_of(marks, trust.marks, chances)), risks)
        ticking = with_votes(local.ticking, opinions, share, but_for=rows[is_held])
    is_aside = gives_order | (is_suspect & (local.risks > MOST_RISK))
    flags = {Flag.DISPUTED: is_far | is_unsupported, Flag.ASIDE: is_aside}
    return Suggested(credits, chances, marks, risks, ticking, flags, is_weighed=True)


def with_votes(
    ticking: Ticking | None, opinions: Opinions, share: float, but_for: np.ndarray | None = None
) -> Ticking | None:
    """With the model's ticks counted as far as they foretell the markers' in this question."""
    if not ticking or not (votes := opinions.votes()).any():
        return ticking
    is_lesson = np.isfinite(ticking.lessons) & (votes != 0)
    log_odds, ticks = ticking.log_odds[is_lesson], (ticking.lessons[is_lesson] > 0.5).astype(int)
    clues = np.stack([log_odds, votes[is_lesson]])[:, :, None] * [0, 1]  # to no tick, and to a tick
    chances = chance_of(log_odds[:, None] * [-1, 1])
    # Good credits do not vouch for ticks that agree with the local ones only by chance.
    agreement = np.mean((votes * ticking.log_odds)[votes != 0] > 0)
    guess = share * np.interp(agreement, [0.5, 0.65], [0, 1]) * GUESSED_TICK_WEIGHTS
    slope, weight = fit_weights(clues, chances, ticks, guess)
    if weight <= 0:
        return ticking
    if but_for is not None:
        votes[but_for] = 0
    return ticking.with_log_odds(ticking.log_odds * (1 + slope * np.abs(votes)) + weight * votes)
