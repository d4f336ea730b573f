"""The protocol `finish`: play an instructor who reads in the review order until the stopping rule is met."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil

from .exact import answer_keys
from .methods import Scorer
from .stopping import DEFAULT_TARGET, Outlook, Target, Unread, is_off, outlook
from .types import CourseInput, ScorerOutput

REFRESH_AFTER = 0.02  # of the answers; the site refreshes after every mark

Key = tuple[int, str]  # a question's index, and what its equal answers share


@dataclass(frozen=True, slots=True)
class Finished:
    """Counts of answers. Equal answers are read once, and the others get a copy of that mark."""

    answers: int
    read: int
    copied: int
    accepted: int
    off: int  # of all the answers, copies included
    expected_off: float
    exact: int  # of the accepted
    deserve_full: int  # of the accepted
    lose_points: int  # of those


def finish(course: CourseInput, scorer: Scorer, last: Target = Target.TWO) -> dict[Target, Finished]:
    """Where one instructor could stop for each target up to `last`. Every answer must have its mark."""
    instructor = Instructor(course)
    results: dict[Target, Finished] = {}
    pending = [each for each in (Target.TEN, Target.FIVE, Target.TWO) if each.share >= last.share]
    while pending:
        unread = instructor.unread(scorer)
        while pending and not (current := instructor.outlook(unread, pending[0])).to_read:
            target = pending.pop(0)
            results[target] = instructor.accept(unread, current)
            if target is DEFAULT_TARGET:  # from here, whoever accepts only full marks reads the rest
                only_full = instructor.outlook(unread, Target.FULL_MARKS)
                results[Target.FULL_MARKS] = instructor.accept(unread, only_full)
        if pending:
            # Only half of what is left, since those marks may make some of the rest needless.
            instructor.read(unread, ceil(min(current.to_read / 2, REFRESH_AFTER * len(instructor.keys))))
    return {target: results[target] for target in Target if target in results}


class Instructor:
    """Knows every real mark, and shows the scorer only those of the answers read so far."""

    def __init__(self, course: CourseInput) -> None:
        self.course = course
        self.keys = [(at, key) for at, each in enumerate(course.questions) for key in answer_keys(each)]
        self.marks = [answer.mark or 0.0 for question in course.questions for answer in question.answers]
        self.first: dict[Key, int] = {}  # the one of its equals that is read
        for index, key in enumerate(self.keys):
            if key[1]:  # a blank gets zero, and nobody reads it
                self.first.setdefault(key, index)
        self.shown: set[int] = set()

    def unread(self, scorer: Scorer) -> dict[Key, ScorerOutput]:
        is_shown = (index in self.shown for index in range(len(self.keys)))
        questions = [
            replace(question, answers=[a if next(is_shown) else a.unmarked() for a in question.answers])
            for question in self.course.questions
        ]
        suggestions = [each for own in scorer(replace(self.course, questions=questions)) for each in own]
        return {key: suggestions[index] for key, index in self.first.items() if index not in self.shown}

    def outlook(self, unread: Mapping[Key, ScorerOutput], target: Target) -> Outlook:
        answers = [
            Unread(key, each.mark, each.risk, bool(each.flags))
            for key in self.keys
            if (each := unread.get(key))
        ]
        return outlook(answers, len(self.keys), len(self.shown), target)

    def read(self, unread: Mapping[Key, ScorerOutput], count: int) -> None:
        """The next answers in the review order. The questions' first marks get a refresh to themselves."""
        order = sorted(unread, key=lambda key: -unread[key].priority)
        opening = [key for key in order if unread[key].priority > 1]
        self.shown.update(self.first[key] for key in (opening or order)[:count])

    def accept(self, unread: Mapping[Key, ScorerOutput], current: Outlook) -> Finished:
        """The end, if the acceptable answers are accepted and all the others are read."""
        given = {key: self.marks[index] for key, index in self.first.items()}
        read = len(given) - len(current.acceptable)
        given |= {key: each.mark or 0.0 for key, each in unread.items() if key in current.acceptable}
        pairs = list(zip(self.keys, self.marks, strict=True))
        accepted = [(mark, given[key]) for key, mark in pairs if key in current.acceptable]
        full = [suggestion for mark, suggestion in accepted if mark == 1]
        return Finished(
            answers=len(pairs),
            read=read,
            copied=sum(key in given for key in self.keys) - read - len(accepted),
            accepted=len(accepted),
            off=sum(is_off(mark, given.get(key, 0)) for key, mark in pairs),
            expected_off=current.acceptable_off,
            exact=sum(abs(mark - suggestion) < 1e-4 for mark, suggestion in accepted),
            deserve_full=len(full),
            lose_points=sum(suggestion < 1 for suggestion in full),
        )
