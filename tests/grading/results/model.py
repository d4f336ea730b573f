"""What the manual promises about marks and totals, in plain Python that shares no code with the product."""

from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal

ZERO = Decimal(0)


def to_cents(points):
    return points.quantize(Decimal("0.01"), ROUND_HALF_UP)


@dataclass(frozen=True)
class ModelMark:
    points: Decimal
    given: Decimal  # before deductions
    comment: str
    saved: tuple  # ids of saved comments
    act: int  # shared by the marks of one act
    can_undo: bool


@dataclass
class ModelQuestion:
    texts: dict  # for each student; None where no answer is stored
    points: Decimal = Decimal(2)
    outcome: str = "marked"
    saved: dict = field(default_factory=dict)  # id: (text, deduction)
    marks: dict = field(default_factory=dict)  # for each student, a stack whose top is the mark
    acts: int = 0

    def mark_of(self, student):
        return self.marks[student][-1] if self.marks.get(student) else None

    def give(self, students, points, given, comment, saved, can_undo=True):
        self.acts += 1
        for student in students:
            own = comment[student] if isinstance(comment, dict) else comment
            mark = ModelMark(
                points, min(given, self.points) if saved else points, own, saved, self.acts, can_undo
            )
            self.marks.setdefault(student, []).append(mark)

    def deduction(self, saved):
        return sum((self.saved[pk][1] for pk in saved), ZERO)

    def latest_act(self):
        standing = filter(None, map(self.mark_of, self.texts))
        return max((mark.act for mark in standing if mark.can_undo), default=None)

    def undo(self):
        act = self.latest_act()
        for stack in self.marks.values():
            if stack and stack[-1].act == act:
                stack.pop()

    def change_every_mark(self, change):
        self.marks = {student: list(map(change, stack)) for student, stack in self.marks.items()}

    def change_points(self, points, policy):
        old, self.points = self.points, points

        def convert(value):
            return min(to_cents(value * points / old) if policy == "scale" else value, points)

        self.saved = {pk: (text, convert(deduction)) for pk, (text, deduction) in self.saved.items()}
        self.change_every_mark(lambda one: replace(one, points=convert(one.points), given=convert(one.given)))
        if policy == "remove":
            self.marks = {}

    def edit_saved(self, pk, text, deduction):
        """A mark moves by as much as the edit changes what is left of the points given."""
        extra = deduction - self.saved[pk][1]

        def moved(mark):
            if pk not in mark.saved:
                return mark
            left = mark.given - self.deduction(mark.saved)
            change = max(left - extra, ZERO) - max(left, ZERO)
            return replace(mark, points=min(max(mark.points + change, ZERO), self.points))

        self.change_every_mark(moved)
        self.saved[pk] = (text, deduction)

    def result(self, student):
        """The points and the comment that a student who is not excused sees."""
        mark = self.mark_of(student)
        if self.outcome != "marked":
            return (self.points if self.outcome == "full" else None), ""
        if not mark:
            return (None if self.texts[student] else ZERO), ""
        lines = [self.saved[pk][0] for pk in mark.saved] + [mark.comment]
        return mark.points, "\n".join(line for line in lines if line)


def out_of(questions):
    return sum((question.points for question in questions if question.outcome != "void"), ZERO)


def total(questions, student):
    points = [question.result(student)[0] for question in questions if question.outcome != "void"]
    return None if None in points else sum(points, ZERO)
