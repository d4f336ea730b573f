"""An order in which similar answers are next to each other, from stored features with no model loaded."""

from collections.abc import Sequence

from courses.models import Question
from grading.models import QuestionScoring, StoredFeatures
from grading.pipeline.inputs import as_scored, feature_digests

MOST_COMPARED = 2_000  # at once, since each text is compared with each other


def by_likeness(question: Question, texts: Sequence[str]) -> list[int]:
    """The indexes of the texts. Those that the scorer has not read come last."""
    encoder = QuestionScoring.objects.filter(pk=question.pk).values_list("encoder", flat=True).first()
    digest_of = feature_digests(as_scored(question), question.assignment.course.language, encoder or "")
    stored = dict(StoredFeatures.objects.filter(question=question).values_list("digest", "data"))
    features = [bytes(stored.get(digest_of(text)) or b"") for text in texts]
    read = [index for index, data in enumerate(features) if data]
    order = []
    for start in range(0, len(read), MOST_COMPARED):
        part = read[start : start + MOST_COMPARED]
        order += [part[at] for at in _nearest_neighbour_path([features[index] for index in part])]
    return order + [index for index, data in enumerate(features) if not data]


def _nearest_neighbour_path(features: Sequence[bytes]) -> list[int]:
    """From the first text, always on to the most similar one that is left."""
    import numpy as np

    from grading.scoring.adaptive.features import Features
    from grading.scoring.vectors import matrix, one_thread, unit

    gists = unit(matrix([Features.from_bytes(data).gist for data in features], "i1"))
    with one_thread():
        similarities = gists @ gists.T
    taken = np.zeros(len(gists), np.float32)
    path = [0]
    while len(path) < len(gists):
        taken[path[-1]] = -np.inf
        path.append(int((similarities[path[-1]] + taken).argmax()))
    return path
