"""The methods that need no encoder: `sts`, `sts-paper` and `cosine`."""

from collections.abc import Sequence

from . import cosine
from .equality import equality_key
from .exact import settle
from .sts import Corpus
from .types import CourseInput, Progress, QuestionInput, ReferenceInput, ScorerOutput
from .words import paper_words, words

MOST_STAND_INS = 20


class Lexical:
    """A course's similarities, computed once, and the suggestions that follow from any marks for it."""

    def __init__(self, course: CourseInput, method: str, progress: Progress | None = None) -> None:
        self._method = method
        self._corpus = Corpus.of(course, paper_words if method == "sts-paper" else words)
        self._raw = []
        for question in course.questions:
            self._raw.append(_compare(question, question.references, self._corpus, method))
            if progress:
                progress(len(question.answers))

    def suggest(self, course: CourseInput) -> list[list[ScorerOutput]]:
        if self._method == "sts-paper":
            return self._raw
        return [
            settle(question, raw)
            if question.references
            else suggest_question(question, self._corpus, self._method)
            for question, raw in zip(course.questions, self._raw, strict=True)
        ]


def suggest_question(question: QuestionInput, corpus: Corpus, method: str = "sts") -> list[ScorerOutput]:
    """Suggestions by `sts` or `cosine` for any of a question's answers, from the corpus of its course."""
    return settle(question, _compare(question, question.references or _stand_ins(question), corpus, method))


def _compare(
    question: QuestionInput, references: Sequence[ReferenceInput], corpus: Corpus, method: str
) -> list[ScorerOutput]:
    texts = [answer.text for answer in question.answers]
    if not references:  # nothing to compare with, which is no reason for a zero
        return [ScorerOutput(0.5, method, low=0.0, high=1.0, mark=question.nearest_mark(0.5))] * len(texts)
    by_sts = corpus.scores(texts, references).tolist()
    by_cosine = cosine.scores(texts, references, corpus.language, corpus.clean).tolist()
    credits = by_cosine if method == "cosine" else by_sts
    return [
        ScorerOutput(credit, method, sts=sts, cosine=overlap, mark=question.nearest_mark(credit))
        for credit, sts, overlap in zip(credits, by_sts, by_cosine, strict=True)
    ]


def _stand_ins(question: QuestionInput) -> Sequence[ReferenceInput]:
    """For a question with no reference, its best-marked answers."""
    marked = {
        ReferenceInput(answer.text, answer.mark)
        for answer in question.answers
        if answer.mark is not None and equality_key(answer.text)
    }
    return sorted(marked, key=lambda each: (-each.credit, each.text))[:MOST_STAND_INS]
