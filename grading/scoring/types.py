"""What every scoring method takes and returns. A credit is a share of the points, from 0 to 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from grading.scoring.rubric.items import Rubric, SuggestedTick

SVM_KERNELS = {"svm": "rbf", "svm-linear": "linear", "svm-cubic": "poly"}

Progress = Callable[[int], object]  # told how many more answers are done


class ScoringError(Exception):
    """A method cannot do what was asked. The message names the cause."""


class Flag(StrEnum):
    """A reason why a person should read an answer."""

    NEGATION = "negation"
    NUMBER = "number"
    SYMBOL = "symbol"
    CHANGED_WORD = "changed-word"
    SWAPPED = "swapped"
    KEYWORDS = "keywords"
    HEDGE = "hedge"
    ECHO = "echo"
    CONTRADICTION = "contradiction"
    CONFLICT = "conflict"  # equal references or marked answers have different credits
    DISPUTED = "disputed"  # a language model's opinion is far from what the local scorer expects
    ASIDE = "aside"  # words that are foreign to the question may have swayed a language model


@dataclass(frozen=True, slots=True)
class ReferenceInput:
    text: str
    credit: float = 1.0


@dataclass(frozen=True, slots=True)
class OpinionInput:
    """What a language model made of an answer, without seeing any mark."""

    credit: float
    ticked: frozenset[int] | None = None  # the ids of the rubric's items, if it was asked about them


@dataclass(frozen=True, slots=True)
class AnswerInput:
    text: str
    mark: float | None = None
    # The ids of the items that a marker ticked, and of those seen and left. The others have no verdict.
    ticked: frozenset[int] = frozenset()
    unticked: frozenset[int] = frozenset()
    opinion: OpinionInput | None = None

    def unmarked(self) -> "AnswerInput":
        return AnswerInput(self.text, opinion=self.opinion)


@dataclass(frozen=True, slots=True)
class PastExample:
    """An answer that was marked for the same question in an earlier course, without its text."""

    features: bytes
    mark: float
    sentences: bytes | None = None  # without them, its ticks teach nothing
    ticked: frozenset[int] = frozenset()
    unticked: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class QuestionInput:
    text: str
    references: Sequence[ReferenceInput]
    answers: Sequence[AnswerInput]
    case_sensitive: bool = False
    muted_flags: frozenset[Flag] = frozenset()
    # The marks that it allows are the multiples of this credit, and full marks. 0 allows any.
    step: float = 0
    rubric: Rubric[float] | None = None  # in credits
    past: Sequence[PastExample] = ()
    opinion_model: str = ""  # who gave the opinions; trust that one model has earned passes to no other

    def nearest_mark(self, credit: float) -> float:
        if not self.step:
            return credit
        below = credit // self.step * self.step
        above = min(1, below + self.step)
        return round(below if credit - below < above - credit else above, 6)


@dataclass(frozen=True, slots=True)
class CourseInput:
    questions: Sequence[QuestionInput]
    language: str = "en"


@dataclass(slots=True)  # never changed, but a frozen one is slow to make, and each refresh makes thousands
class ScorerOutput:
    credit: float  # the mean of what a marker might give
    method: str
    low: float | None = None  # the 90% interval, where the method has one
    high: float | None = None
    sts: float | None = None
    cosine: float | None = None
    flags: tuple[Flag, ...] = ()
    group: int | None = None  # shared by the answers to a question that say the same thing
    review_rank: int | None = None  # 1 is the first to review in its question
    mark: float | None = None  # the credit to offer: a likely one, among those that markers give
    risk: float = 1  # the chance that `mark` is off; a method that cannot tell leaves it at 1
    priority: float = 1  # the highest is next, across questions; above 1 for a question's opening marks
    ticks: tuple[SuggestedTick, ...] = ()  # one for each item of the rubric, where the method reads it
