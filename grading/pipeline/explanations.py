"""Why an answer got its suggestion, worked out from stored features with no model loaded."""

from dataclasses import dataclass

from courses.models import Answer, Reference
from grading.models import JUDGED_KINDS, QuestionScoring, StoredFeatures
from grading.pipeline.inputs import as_scored, feature_digests, rows_of, with_answers

MOST_SEARCHED = 300  # the latest marks


@dataclass(frozen=True)
class AnswerExplanation:
    reference: Reference | None  # the closest among those of most credit
    similar: list[Answer]  # marked ones, the closest first, each with its `mark` loaded


def explain(answer: Answer) -> AnswerExplanation | None:
    """None while the default method has not scored the answer. Prefetch the question's references."""
    from grading.scoring import adaptive

    question = answer.question
    encoder = QuestionScoring.objects.filter(pk=question.pk).values_list("encoder", flat=True).first()
    # After an upgrade, the features are in an older format until a worker has computed them again.
    if not (encoder and encoder.endswith(f" {adaptive.FEATURES_VERSION}")):
        return None
    marked = (
        Answer.objects.current().filter(question=question, mark__kind__in=JUDGED_KINDS).exclude(pk=answer.pk)
    )
    rows = rows_of(marked.order_by("-mark__made_at")[:MOST_SEARCHED])
    scored = with_answers(as_scored(question), rows)
    digest_of = feature_digests(scored, question.assignment.course.language, encoder)
    texts = {digest_of(text): text for text in (answer.text, *(row.text for row in rows))}
    stored = StoredFeatures.objects.filter(question=question, digest__in=texts).values_list("digest", "data")
    features = {texts[digest]: bytes(data) for digest, data in stored if data}
    if answer.text not in features:
        return None
    found = adaptive.explain(scored, answer.text, features)
    similar_ids = [rows[each.index].answer_id for each in found.similar]
    similar = Answer.objects.select_related("mark").in_bulk(similar_ids)
    readable = {each.text for each in scored.references}
    references = [each for each in question.references.all() if each.text in readable]
    return AnswerExplanation(
        None if found.reference is None else references[found.reference],
        [similar[pk] for pk in similar_ids],
    )
