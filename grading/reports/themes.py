"""Answers with much the same idea. Far looser than a group, so fit for teaching and not for marking."""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from courses.models import Question
from grading.models import QuestionScoring, StoredFeatures
from grading.pipeline.inputs import as_scored, feature_digests
from grading.scoring.adaptive.features import FeatureTable
from grading.scoring.flags.finding import STANCES
from grading.scoring.types import Flag
from grading.scoring.vectors import one_thread

SIMILAR = 0.7  # the cosine between what two answers add to the question
MOST_TEXTS = 1000  # the commonest, since each is compared with each


def themes_of(question: Question, counts: Mapping[str, int]) -> dict[str, str]:
    """For each text that the scorer has read, the most central text of its theme."""
    stored = _stored(question, sorted(counts, key=counts.__getitem__, reverse=True)[:MOST_TEXTS])
    if not stored:
        return {}
    texts = sorted(stored)
    features = FeatureTable([stored[text] for text in texts])
    # Answers that differ in a negation, a number or an opposite word stay apart, however close.
    telling = [flag != Flag.SWAPPED for flag in STANCES]
    stances = np.array([hash(tuple(compress(finding.stance, telling))) for finding in features.findings])
    with one_thread():
        is_close = (features.gists @ features.gists.T >= SIMILAR) & (stances[:, None] == stances)
    themes: dict[str, str] = {}
    for centre in np.argsort(-(is_close @ np.array([counts[text] for text in texts])), kind="stable"):
        if texts[centre] not in themes:
            for member in np.flatnonzero(is_close[centre]):
                themes.setdefault(texts[member], texts[centre])
    return themes


def _stored(question: Question, texts: list[str]) -> dict[str, bytes]:
    encoder = QuestionScoring.objects.filter(pk=question.pk).values_list("encoder", flat=True).first()
    digest_of = feature_digests(as_scored(question), question.assignment.course.language, encoder or "")
    wanted = {digest_of(text): text for text in texts}
    stored = StoredFeatures.objects.filter(question=question, digest__in=wanted).values_list("digest", "data")
    return {wanted[digest]: bytes(data) for digest, data in stored if data}
