"""A question's stored features, and sentences if it has a rubric. They are computed in slices, once."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from courses.models import Course, Question
from grading.models import StoredFeatures
from grading.pipeline.corpora import corpus_of
from grading.pipeline.inputs import digest, feature_digests
from grading.pipeline.model_loader import Scorer
from grading.scoring import adaptive, entailment, types
from grading.scoring.faults import UnreadablePartsError, each_answer_or_none, each_or_none

if TYPE_CHECKING:
    from grading.scoring.entailment.runtime import Entailment

# Each is under a second's work, so that a fresh mark never waits long for a worker.
SLICE_CHARACTERS = 20_000
REREAD_AT_ONCE = 3_000
OVERHEAD = 30  # what a text costs beyond its length


def first_slice(
    texts: Sequence[str], characters: int, references: Sequence[types.ReferenceInput] = ()
) -> Sequence[str]:
    """As many texts as cost no more than encoding so many characters, and at least one."""
    reference_length = sum(len(each.text) for each in references)

    def cost(text: str) -> float:
        comparing = len(references) * (4 + len(text) / 40) + reference_length / 200
        return len(text) + OVERHEAD + comparing

    return texts[: max(1, sum(total <= characters for total in accumulate(map(cost, texts))))]


class Loaded(NamedTuple):
    """Each is by text, for those on which the scorer did not fail."""

    features: dict[str, bytes]
    sentences: dict[str, bytes]


class FeatureStore:
    def __init__(
        self, question: Question, scored: types.QuestionInput, course: Course, scorer: Scorer
    ) -> None:
        self.question, self.scored, self.course, self.scorer = question, scored, course, scorer
        self.rows = StoredFeatures.objects.filter(question=question)
        digest_of = feature_digests(scored, course.language, scorer.extractor)
        self.digests = {text: digest_of(text) for text in adaptive.texts_to_read(scored)}
        self.encoding_digests = {
            key: digest(json.dumps([scorer.extractor, key])) for key in adaptive.keys_to_encode(scored)
        }
        # Sentences depend on nothing of the question, so they outlast its edits.
        basis = json.dumps([scorer.encoder.name, course.language, adaptive.SENTENCES_VERSION])
        self.sentence_digests = {text: digest(basis + text) for text in adaptive.sentences_to_read(scored)}
        self.is_reread = dict(self.rows.values_list("digest", "is_reread"))

    def missing(self) -> list[str]:
        return [text for text, digest in self.digests.items() if digest not in self.is_reread]

    def missing_sentences(self) -> list[str]:
        return [text for text, digest in self.sentence_digests.items() if digest not in self.is_reread]

    def read_once(self) -> list[str]:
        return [text for text, digest in self.digests.items() if self.is_reread.get(digest) is False]

    def unencoded(self) -> list[str]:
        return [key for key, digest in self.encoding_digests.items() if digest not in self.is_reread]

    def encode(self, keys: Sequence[str]) -> None:
        """Keep the encodings of the question's text and references, which every slice needs."""

        def as_bytes(some: Sequence[str]) -> list[bytes]:
            encodings = adaptive.encode(some, self.scorer.encoder)
            return [encodings[key].to_bytes() for key in some]

        self.store(
            [self.encoding_digests[key] for key in keys], each_or_none(as_bytes, keys), is_reread=False
        )

    def encodings(self) -> dict[str, adaptive.Encoding]:
        stored = dict(
            self.rows.filter(digest__in=self.encoding_digests.values()).values_list("digest", "data")
        )
        return {
            key: adaptive.Encoding.from_bytes(bytes(data))
            for key, digest in self.encoding_digests.items()
            if (data := stored.get(digest))
        }

    def compute(self, texts: Sequence[str]) -> list[bytes | None]:
        if keys := self.unencoded():
            self.encode(keys)
        corpus, known = corpus_of(self.course), self.encodings()

        def read(question: types.QuestionInput, some: Sequence[str]) -> list[bytes]:
            return adaptive.read(question, some, self.scorer.encoder, corpus, known)

        def attempt(question: types.QuestionInput) -> None:
            read(question, adaptive.texts_to_read(question))

        results = each_answer_or_none(partial(read, self.scored), texts, self.scored, attempt)
        failed = {text for text, data in zip(texts, results, strict=True) if data is None}
        if references := [each.text for each in self.scored.references if each.text in failed]:
            raise UnreadablePartsError(references)  # no refresh can do without their features
        return results

    def extract(self, texts: Sequence[str]) -> None:
        self.store([self.digests[text] for text in texts], self.compute(texts), is_reread=False)

    def extract_sentences(self, texts: Sequence[str]) -> None:
        read = partial(adaptive.read_sentences, encoder=self.scorer.encoder, language=self.course.language)
        self.store(
            [self.sentence_digests[text] for text in texts], each_or_none(read, texts), is_reread=False
        )

    def reread(self, texts: Sequence[str], model: "Entailment") -> None:
        stored = self.load(digest__in=[self.digests[text] for text in texts]).features
        references = self.scored.references
        checked = each_or_none(
            lambda some: entailment.reread(model, references, some, [stored[text] for text in some]),
            [*stored],
        )
        # A text that the entailment model cannot read keeps its first features.
        stored |= {text: data for text, data in zip(stored, checked, strict=True) if data}
        self.store(
            [self.digests[text] for text in texts], [stored.get(text) for text in texts], is_reread=True
        )

    def store(self, digests: Sequence[str], features: Sequence[bytes | None], is_reread: bool) -> None:
        rows = [
            StoredFeatures(question=self.question, digest=digest, data=data, is_reread=is_reread)
            for digest, data in zip(digests, features, strict=True)
        ]
        StoredFeatures.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["question", "digest"],
            update_fields=["data", "is_reread"],
        )
        self.is_reread |= {row.digest: is_reread for row in rows}

    def load(self, **filters: object) -> Loaded:
        rows = self.rows.filter(**filters).exclude(digest__in=self.encoding_digests.values())
        stored = dict(rows.values_list("digest", "data"))

        def by_text(digests: dict[str, str]) -> dict[str, bytes]:
            return {text: bytes(data) for text, digest in digests.items() if (data := stored.get(digest))}

        return Loaded(by_text(self.digests), by_text(self.sentence_digests))

    def prune(self) -> None:
        """Drop what belongs to earlier versions, references, items and encoders."""
        used = {*self.digests.values(), *self.sentence_digests.values(), *self.encoding_digests.values()}
        if unused := self.is_reread.keys() - used:
            self.rows.filter(digest__in=unused).delete()
