from grading.scoring.finish import Finished, finish
from grading.scoring.stopping import Target
from grading.scoring.types import AnswerInput, CourseInput, Flag, QuestionInput, ScorerOutput

# Each text says what the scorer makes of it: its suggestion, its risk and whether it has a flag.
ANSWERS = [
    *(AnswerInput(f"0 0.5 unsure {number}", 1) for number in range(30)),
    *(AnswerInput(f"1 0.01 right {number}", 1) for number in range(55)),
    *(AnswerInput(f"0.5 0.01 harsh {number}", 1) for number in range(4)),
    *(AnswerInput(f"1 0.01 flagged {number}", 0) for number in range(5)),
    AnswerInput("0 0.5 unsure 0", 1),
    AnswerInput("0 0.5 unsure 1", 0),
    *[AnswerInput("", 0)] * 4,
]
COURSE = CourseInput([QuestionInput("?", [], ANSWERS)])


def as_told(course):
    def suggestion(text):
        mark, risk, kind, _ = (text or "0 0 blank 0").split()
        flags = (Flag.NEGATION,) if kind == "flagged" else ()
        priority = 0.3 if flags else float(risk)
        return ScorerOutput(0, "told", flags=flags, mark=float(mark), risk=float(risk), priority=priority)

    return [[suggestion(answer.text) for answer in question.answers] for question in course.questions]


def test_it_reads_the_unsure_and_the_flagged_and_counts_what_is_left():
    end = finish(COURSE, as_told)[Target.FIVE]
    assert round(end.expected_off, 2) == 0.59
    assert end == Finished(100, 35, 2, 59, 5, end.expected_off, exact=55, deserve_full=59, lose_points=4)


def test_accepting_only_full_marks_reads_whatever_loses_points():
    end = finish(COURSE, as_told)[Target.FULL_MARKS]
    assert (end.read, end.accepted, end.lose_points, end.off) == (39, 55, 0, 1)


def test_the_scorer_sees_only_the_marks_read_so_far_and_is_asked_again_every_few():
    seen = []

    def watching(course):
        seen.append(sum(answer.mark is not None for answer in course.questions[0].answers))
        return as_told(course)

    finish(COURSE, watching)
    assert seen[:19] == [*range(0, 35, 2), 35]


def test_with_a_method_that_knows_no_risk_everything_is_read():
    ends = finish(COURSE, lambda course: [[ScorerOutput(1, "blind", mark=1)] * len(ANSWERS)])
    assert {(end.read, end.accepted) for end in ends.values()} == {(94, 0)}
