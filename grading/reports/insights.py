"""What a question's answers say about the class. Where there is no mark yet, the suggestion stands in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from courses.models import Question
from courses.points import round_points
from grading.marks.blindness import VisibleSuggestions
from grading.marks.displayed_suggestion import suggested_points
from grading.models.suggestions import DEFAULT_METHOD

MOST_BARS = 11
LISTED = 10  # wrong answers
HEIGHT = 120  # of the tallest bar, in the units of the chart's view box
WIDTH = 440


class ScoredAnswer(NamedTuple):
    pk: int
    text: str
    points: Decimal
    is_marked: bool
    key: str


class ChartBar(NamedTuple):
    points: Decimal
    marked: int
    suggested: int
    x: int  # of its middle
    marked_top: int
    top: int

    @property
    def answers(self) -> int:
        return self.marked + self.suggested


@dataclass
class WrongAnswer:
    """Answers that express much the same idea and get under half marks, commonest wording first."""

    wordings: list[ScoredAnswer]
    count: int
    is_marked: bool


@dataclass
class Insights:
    question: Question
    answers: list[ScoredAnswer] = field(default_factory=list)
    blanks: int = 0
    waiting: int = 0  # with neither a mark nor a suggestion to show

    @property
    def mean(self) -> Decimal:
        return sum((answer.points for answer in self.answers), Decimal(0)) / len(self.answers)

    @property
    def non_answer_count(self) -> int:
        return self.non_answers.total()

    @property
    def non_answer_wordings(self) -> list[tuple[str, int]]:
        return self.non_answers.most_common(LISTED)

    def bars(self) -> list[ChartBar]:
        """One for each step and each mark between steps or, where those are too many, for each tenth."""
        full, step = self.question.points, self.question.step_size
        levels = {full, *(step * n for n in range(int(full / step) + 1)), *(a.points for a in self.answers)}
        level_of = {level: level for level in levels}
        if len(levels) > MOST_BARS:
            level_of = {level: round_points(level, full / 10) for level in levels}
            levels = {round_points(full * n / 10, full / 10) for n in range(11)}
        counts = Counter((level_of[answer.points], answer.is_marked) for answer in self.answers)
        unit = HEIGHT / max(counts[level, True] + counts[level, False] for level in levels)
        bars = []
        for index, level in enumerate(sorted(levels)):
            marked, suggested = counts[level, True], counts[level, False]
            tops = (HEIGHT - round(unit * count) for count in (marked, marked + suggested))
            bars.append(ChartBar(level, marked, suggested, round(WIDTH * (index + 0.5) / len(levels)), *tops))
        return bars

    @cached_property
    def non_answers(self) -> Counter[str]:
        """How often each stand-in for an answer was handed in."""
        if self.question.has_key:
            return Counter()
        from grading.reports.non_answers import non_answers_among

        counts = Counter(answer.text for answer in self._under_half())
        return Counter({text: counts[text] for text in sorted(non_answers_among(counts, self.question))})

    def _under_half(self) -> list[ScoredAnswer]:
        return [answer for answer in self.answers if 2 * answer.points < self.question.points]

    def wrong_answers(self) -> list[WrongAnswer]:
        from grading.reports.themes import themes_of

        wrong = [answer for answer in self._under_half() if answer.text not in self.non_answers]
        example = {answer.key: answer for answer in reversed(wrong)}
        counts = Counter(answer.key for answer in wrong)
        theme_of = themes_of(self.question, {example[key].text: count for key, count in counts.items()})
        themes = defaultdict(list)
        for key, _ in counts.most_common():
            themes[theme_of.get(example[key].text, key)].append(key)
        unmarked = {answer.key for answer in wrong if not answer.is_marked}
        found = [
            WrongAnswer(
                [example[key] for key in keys[:3]],
                sum(counts[key] for key in keys),
                unmarked.isdisjoint(keys),
            )
            for keys in themes.values()
        ]
        return sorted(found, key=lambda one: -one.count)[:LISTED]


def insights_of(question: Question, visible: VisibleSuggestions) -> Insights:
    blanks = question.answers.current().filter(text="", submission__excused=False)
    insights = Insights(question, blanks=blanks.count())
    answers = visible.join(question.answers.markable()).order_by("pk")
    rows = answers.values_list(
        "pk", "text", visible.of_mark("points"), "suggestion__key", "visible__mark", "visible__method"
    )
    for pk, text, mark, key, suggested, method in rows:
        if mark is not None:
            insights.answers.append(ScoredAnswer(pk, text, mark, True, key or text))
        elif suggested is not None and method == DEFAULT_METHOD:
            insights.answers.append(ScoredAnswer(pk, text, suggested_points(question, suggested), False, key))
        else:
            insights.waiting += 1
    return insights
