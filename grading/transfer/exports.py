"""A course's marks, answers and questions as files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, partial

from django.db.models import Case, QuerySet, Value, When
from django.utils.translation import gettext as _

from courses.access import Request
from courses.formats import contents as files
from courses.formats.cells import FileReference, plain
from courses.formats.key_cells import FileKey, cells_of
from courses.formats.question_rows import write_question_rows
from courses.formats.rubric_cells import FileItem, FileRubric, join_rubric, join_ticks
from courses.formats.table import Cell, write_table
from courses.keys import shown_text
from courses.models import Assignment, Course, Question
from grading.course_grades.gradebook import Gradebook
from grading.course_grades.scheme import Scheme
from grading.keys.files import key_for_file
from grading.keys.stored import key_of
from grading.marks.blindness import VisibleSuggestions
from grading.marks.displayed_suggestion import suggested_points
from grading.models import QuestionRubric, ticks_by_set
from grading.models.suggestions import read_ticks
from grading.reports.compared import IS_BLIND, compared_answers
from grading.results.answer_result import RESULT_COLUMNS, result_of_row

ANSWER_COLUMNS = (
    *("assignment", "question_id", "question", "reference", "max_score"),
    *("student", "email", "student_number", "section", "answer"),
    *("score", "comment", "mark_kind", "auto_score", "low", "high", "flags", "earned"),
    *("suggestion", "risk", "sts", "cosine", "compared"),
    *("rubric", "hide_rubric", "ticks", "auto_ticks"),
    *("kind", "options", "unit", "settings"),
    *("served", "lms_maximum"),
)
# The unaided columns, since the others repeat an answer's mark once it has one.
SUGGESTED = (
    *("unaided_credit", "unaided_mark", "unaided_risk", "unaided_ticks"),
    *("credit", "low", "high", "sts", "cosine", "flags"),
)
_NOT_IN_GROUP_NAMES = str.maketrans("[]|", "()/")  # in a file, these would end the name


def gradebook(course: Course, kind: str) -> bytes:
    students, scheme = list(course.enrolments.students()), Scheme.of(course)
    book = Gradebook(scheme, [student.pk for student in students])
    columns: list[tuple[str, Sequence[Cell]]] = [
        (_("Name"), [each.name for each in students]),
        (_("Email address"), [each.email for each in students]),
        (_("Student number"), [each.student_number for each in students]),
        (_("Section"), [each.section for each in students]),
    ]
    for assignment, (out_of, by_student) in zip(scheme.assignments, book.columns, strict=True):
        totals = by_student.values()
        cells = [str(each.state.label) if each.points is None else each.points for each in totals]
        if all(each.out_of == out_of for each in totals):
            columns.append((f"{assignment.title} (/{plain(out_of)})", cells))
        else:
            columns.append((assignment.title, cells))
            columns.append((f"{assignment.title} ({_('Out of')})", [each.out_of for each in totals]))
    for number, part in enumerate(scheme.parts):
        theirs = [grade.parts[number] for grade in book.grades.values()]
        if scheme.categories:
            columns.append((f"{part.name} (%)", [each.percent for each in theirs]))
        else:
            columns.append((_("Total"), [each.points for each in theirs]))
            columns.append((_("Out of"), [each.out_of for each in theirs]))
    columns.append((_("Course grade") + " (%)", [grade.percent for grade in book.grades.values()]))
    if not all(each.released_at for each in scheme.assignments):
        columns.append((_("Student sees") + " (%)", [book.percent_seen_by(each.pk) for each in students]))
    header, contents = zip(*columns, strict=True)
    return write_table(header, zip(*contents, strict=True), kind)


def _questions(assignments: Sequence[Assignment]) -> QuerySet[Question]:
    found = Question.objects.filter(assignment__in=assignments).order_by("assignment", "position")
    return found.select_related("assignment").prefetch_related("references")


def _references(question: Question) -> list[FileReference]:
    """Not those made from students' answers, which an import would let other students see."""
    written = (each for each in question.references.all() if not each.source_id)
    return [FileReference(each.text, Decimal(each.percent) / 100) for each in written]


def _key(question: Question) -> FileKey | None:
    return key_for_file(key_of(question)) if question.has_key else None


def _rubric(rubric: QuestionRubric) -> FileRubric | None:
    items, caps = [], {}
    for item in rubric.live:
        group = " ".join(item.group.name.translate(_NOT_IN_GROUP_NAMES).split()) if item.group else ""
        items.append(FileItem(item.text, item.points, group))
        if item.group and item.group.cap is not None:
            caps[group] = item.group.cap
    return FileRubric(tuple(items), caps) if items else None


def _ticks_cell(rubric: QuestionRubric, ticked: Collection[int]) -> str:
    return join_ticks(number for number, item in enumerate(rubric.live, 1) if item.pk in ticked)


def questions(assignment: Assignment, kind: str) -> bytes:
    found = list(_questions([assignment]))
    rubrics = QuestionRubric.of_each(found)
    written = (
        files.FileQuestion(
            each.text,
            each.points,
            _references(each),
            assignment.title,
            step=each.step,
            word_limit=each.word_limit,
            case_sensitive=each.case_sensitive and not each.has_key,
            key=_key(each),
            is_code=each.is_code,
            rubric=_rubric(rubrics[each.pk]),
            marking_notes=rubrics[each.pk].notes,
            hides_rubric=rubrics[each.pk].is_hidden,
        )
        for each in found
    )
    return write_question_rows(written, kind)


def answers(request: Request, assignments: Sequence[Assignment], kind: str) -> bytes:
    """In the format of `grade` and `evaluate`."""
    titles: dict[int, str] = {}
    for each in assignments:  # two of one title must not be read back as one
        titles[each.pk] = f"{each.title} ({each.pk})" if each.title in titles.values() else each.title
    questions = _questions(assignments)
    question_ids = [each.pk for each in questions]
    visible = VisibleSuggestions(request, question_ids)
    part_of_compare = Case(When(IS_BLIND, then=Value("blind")), default=Value("seen"))
    compared = dict(compared_answers(question_ids, visible).values_list("pk", part_of_compare))
    rows = (
        row for each in questions for row in _answer_rows(each, titles[each.assignment_id], visible, compared)
    )
    return write_table(ANSWER_COLUMNS, rows, kind)


def _answer_rows(
    question: Question, title: str, visible: VisibleSuggestions, compared: Mapping[int, str]
) -> Iterator[list[Cell]]:
    key = cells_of(_key(question), _references(question), question.is_code)
    shown = cache(partial(shown_text, question)) if question.has_key else str
    about: list[Cell] = [
        title,
        question.position,
        question.text,
        key.reference,
        question.points,
    ]
    rubric = QuestionRubric.of(question)
    written = _rubric(rubric)
    about_rubric = [join_rubric(written), "yes" if rubric.is_hidden else "no"] if written else [None, None]
    student = [f"submission__enrolment__{name}" for name in ("name", "email", "student_number", "section")]
    student.append("submission__served_subset")
    rows = (
        visible.join(question.answers.current())
        .order_by("submission__enrolment__sort_name", "submission__enrolment")
        .values_list(
            "pk", "mark__tick_set", *student, *RESULT_COLUMNS, *(f"visible__{name}" for name in SUGGESTED)
        )
    )
    ticks_of = ticks_by_set({row[1] for row in rows})
    for pk, tick_set, name, email, number, section, served_subset, *rest in rows:
        row, suggested = rest[: len(RESULT_COLUMNS)], rest[len(RESULT_COLUMNS) :]
        credit, mark, risk, suggested_ticks, latest_credit, low, high, sts, cosine, flags = suggested
        if latest_credit != credit:  # the interval then only repeats the mark
            low = high = None
        result = result_of_row(question, row)
        credit, low, high, sts, cosine = (
            None if share is None else round(share * float(question.points), 6)
            for share in (credit, low, high, sts, cosine)
        )
        points = None if mark is None else suggested_points(question, mark)
        ticks = auto_ticks = None
        if written and ticks_of[tick_set]:
            ticks = _ticks_cell(rubric, ticks_of[tick_set].ticked)
        if written and suggested_ticks:
            auto_ticks = _ticks_cell(
                rubric, {each.item for each in read_ticks(suggested_ticks) if each.is_ticked}
            )
        yield [
            *(*about, name, email, number, section, shown(row[0]), *(result.mark or (None, None, None))),
            *(credit, low, high, flags, result.points, points, risk, sts, cosine, compared.get(pk)),
            *(*about_rubric, ticks, auto_ticks),
            *(key.kind, key.options, key.unit, key.settings),
            *("subset" if served_subset else None, question.assignment.lms_maximum),
        ]
