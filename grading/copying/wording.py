"""Pairs of students who share unusual wording. Text in, pairs out, with no Django.

The evidence for two answers is a log likelihood ratio: that one was copied from the other with a few words
changed, against that it was written as the rest of the class writes.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import log
from typing import Generic, NamedTuple, TypeVar

from grading.scoring.words import Token, tokens

Student = TypeVar("Student", bound=Hashable)
Phrase = tuple[str, ...]
Span = tuple[int, int]  # in characters

# The chance of a word where the class says nothing of it, and how many answers that guess is worth.
BASE_CHANCE, BASE_WEIGHT = 0.06, 50
KEPT_SHARE = 0.85  # of a copy's words
MOVED, CHANGED = 0.3, -2.5  # evidence of a word that the other has elsewhere, or lacks
PASSAGE_SHARE = 0.4  # one passage may be a quotation, so it counts for less than a whole answer
MOST_PER_WORD = 1.25  # a short sentence has few natural wordings, even if the class used others
# Each question adds its evidence above the first. A pair needs the second, and more in a larger class.
CHANCE_EVIDENCE, ENOUGH_EVIDENCE = 11, 2
COMMON_SHARE, FEWEST_FOR_COMMON = 0.3, 8  # a phrase with this many writers is no evidence
# Only likely pairs are compared, which keeps the time in line with the class.
MOST_WRITERS, FEWEST_RARE_PHRASES, MOST_PARTNERS = 10, 2, 5


class QuestionAnswers(NamedTuple, Generic[Student]):
    given: Sequence[str]  # what the students could read: the question and its references
    answers: Mapping[Student, str]


class SharedPassages(NamedTuple):
    question_id: int
    spans: list[Span]
    other_spans: list[Span]


class SimilarPair(NamedTuple, Generic[Student]):
    student: Student
    other: Student
    evidence: float
    passages: list[SharedPassages]


def similar_pairs(questions: Mapping[int, QuestionAnswers[Student]]) -> list[SimilarPair[Student]]:
    """The strongest first."""
    found: dict[frozenset[Student], SimilarPair[Student]] = {}
    class_size = 1
    for question_id, question in questions.items():
        class_size = max(class_size, len(question.answers))
        wording = ClassWording(question)
        for student, other in wording.likely_pairs():
            evidence = wording.evidence(student, other) - CHANCE_EVIDENCE
            if evidence <= 0:
                continue
            key = frozenset([student, other])
            student, other, before, passages = found.get(key) or (student, other, 0, [])
            spans = wording.spans(student, other), wording.spans(other, student)
            passages.append(SharedPassages(question_id, *spans))
            found[key] = SimilarPair(student, other, before + evidence, passages)
    enough = ENOUGH_EVIDENCE + log(class_size)
    listed = [pair for pair in found.values() if pair.evidence >= enough]
    return sorted(listed, key=lambda pair: -pair.evidence)


def _word_tokens(text: str) -> list[Token]:
    return [token for token in tokens(text) if token.text[0].isalnum()]


def _phrases(words: Sequence[str], length: int) -> Iterator[Phrase]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def _short_phrases(words: Sequence[str]) -> set[Phrase]:
    return {*_phrases(words, 1), *_phrases(words, 2), *_phrases(words, 3)}


class ClassWording(Generic[Student]):
    """How a class worded its answers to one question."""

    def __init__(self, question: QuestionAnswers[Student]) -> None:
        self.texts = question.answers
        self.words = {who: [each.text for each in _word_tokens(text)] for who, text in self.texts.items()}
        self.writers: Counter[Phrase] = Counter()
        for words in self.words.values():
            self.writers.update(_short_phrases(words))
        many = max(FEWEST_FOR_COMMON, COMMON_SHARE * len(self.words))
        self.discounted: set[Phrase] = {
            phrase for phrase, n in self.writers.items() if n >= many and len(phrase) == 3
        }
        for text in question.given:
            self.discounted.update(_phrases([each.text for each in _word_tokens(text)], 3))
        # Remembered, since each of many like answers is in several pairs.
        self._located = cache(_word_tokens)
        self._kept: dict[Phrase, float] = {}

    def likely_pairs(self) -> list[tuple[Student, Student]]:
        """Each student with the few others who have most of their rare phrases."""
        students = list(self.words)
        writers_of = defaultdict(list)
        for number, words in enumerate(self.words.values()):
            for phrase in set(_phrases(words, 3)) - self.discounted:
                if 1 < self.writers[phrase] <= MOST_WRITERS:
                    writers_of[phrase].append(number)
        shared = Counter(pair for numbers in writers_of.values() for pair in combinations(numbers, 2))
        ranked = sorted((-count, *pair) for pair, count in shared.items() if count >= FEWEST_RARE_PHRASES)
        partners: Counter[int] = Counter()
        pairs = []
        for _, one, other in ranked:
            if min(partners[one], partners[other]) < MOST_PARTNERS:
                partners.update([one, other])
                pairs.append((students[one], students[other]))
        return pairs

    def evidence(self, student: Student, other: Student) -> float:
        """No one knows who copied from whom, so both directions must show it."""
        return min(self._evidence_of_copy(student, other), self._evidence_of_copy(other, student))

    def _evidence_of_copy(self, copier: Student, author: Student) -> float:
        words, source = self.words[copier], self.words[author]
        source_words, source_pairs = set(source), set(_phrases(source, 2))
        whole = passage = best_passage = 0.0
        for phrase in _phrases(["", "", *words], 3):  # each word, after the two before it
            if phrase[1:] in source_pairs:
                if phrase not in self._kept:
                    self._kept[phrase] = self._evidence_of_kept(phrase)
                evidence = self._kept[phrase]
            else:
                evidence = MOVED if phrase[2] in source_words else CHANGED
            whole += evidence
            passage = passage + evidence if passage > 0 else evidence
            if passage > best_passage:
                best_passage = passage
        return min(max(whole, PASSAGE_SHARE * best_passage), MOST_PER_WORD * len(words))

    def _evidence_of_kept(self, phrase: Phrase) -> float:
        """Of the phrase's last word. It is less, the more often the rest of the class went on in that way."""
        if phrase in self.discounted:
            return 0
        chance = BASE_CHANCE
        for length in (2, 3):
            went_on = max(0, self.writers[phrase[-length:]] - 2)
            began = max(0, self.writers[phrase[-length:-1]] - 2)
            chance = (went_on + BASE_WEIGHT * chance) / (began + BASE_WEIGHT)
        return log(1 - KEPT_SHARE + KEPT_SHARE**2 / chance)

    def spans(self, student: Student, other: Student) -> list[Span]:
        """Where the student's answer has three or more of the other's words in a row."""
        theirs = set(_phrases(self.words[other], 3)) - self.discounted
        located = self._located(self.texts[student])
        spans: list[Span] = []
        for at, phrase in enumerate(_phrases(self.words[student], 3)):
            if phrase in theirs:
                start, end = located[at].start, located[at + 2].end
                if spans and start < spans[-1][1]:
                    start = spans.pop()[0]
                spans.append((start, end))
        return spans
