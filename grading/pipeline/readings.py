"""A question's stored readings. They are made a slice at a time, and only once."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from courses.models import Course, Question
from grading.models import Reading
from grading.pipeline.corpora import corpus_of
from grading.pipeline.equipment import Scorer
from grading.pipeline.faults import each_or_none
from grading.pipeline.inputs import reading_digests
from grading.scoring import adaptive, entailment, types

if TYPE_CHECKING:
    from grading.scoring.entailment.runtime import Entailment

# Each is under a second's work, so that a fresh mark never waits long for a worker.
READ_AT_ONCE = 20_000  # characters
REREAD_AT_ONCE = 3_000
OVERHEAD = 30  # what a text costs beyond its length


def first_slice(texts: Sequence[str], characters: int) -> Sequence[str]:
    totals = accumulate(len(text) + OVERHEAD for text in texts)
    return texts[: max(1, sum(total <= characters for total in totals))]


class Readings:
    def __init__(self, question: Question, scored: types.Question, course: Course, scorer: Scorer) -> None:
        self.question, self.scored, self.course, self.scorer = question, scored, course, scorer
        self.rows = Reading.objects.filter(question=question)
        digest_of = reading_digests(scored, course.language, scorer.reader)
        self.digests = {text: digest_of(text) for text in adaptive.texts_to_read(scored)}
        self.is_reread = dict(self.rows.values_list("digest", "is_reread"))

    def unread(self) -> list[str]:
        return [text for text, digest in self.digests.items() if digest not in self.is_reread]

    def read_once(self) -> list[str]:
        return [text for text, digest in self.digests.items() if self.is_reread.get(digest) is False]

    def compute(self, texts: Sequence[str]) -> list[bytes | None]:
        corpus = corpus_of(self.course)
        return each_or_none(lambda some: adaptive.read(self.scored, some, self.scorer.encoder, corpus), texts)

    def read(self, texts: Sequence[str]) -> None:
        self.store(texts, self.compute(texts), is_reread=False)

    def reread(self, texts: Sequence[str], model: "Entailment") -> None:
        stored = self.load(digest__in=[self.digests[text] for text in texts])
        references = self.scored.references
        checked = each_or_none(
            lambda some: entailment.reread(model, references, some, [stored[text] for text in some]),
            [*stored],
        )
        # A text that the entailment model cannot read keeps its first reading.
        stored |= {text: data for text, data in zip(stored, checked, strict=True) if data}
        self.store(texts, [stored.get(text) for text in texts], is_reread=True)

    def store(self, texts: Sequence[str], readings: Sequence[bytes | None], is_reread: bool) -> None:
        rows = [
            Reading(question=self.question, digest=self.digests[text], data=data, is_reread=is_reread)
            for text, data in zip(texts, readings, strict=True)
        ]
        Reading.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["question", "digest"],
            update_fields=["data", "is_reread"],
        )
        self.is_reread |= {row.digest: is_reread for row in rows}

    def load(self, **filters: object) -> dict[str, bytes]:
        """The reading of each text on which the scorer did not fail."""
        stored = dict(self.rows.filter(**filters).values_list("digest", "data"))
        return {text: bytes(data) for text, digest in self.digests.items() if (data := stored.get(digest))}

    def prune(self) -> None:
        """Drop the readings of earlier versions, references and encoders."""
        if unused := self.is_reread.keys() - self.digests.values():
            self.rows.filter(digest__in=unused).delete()
