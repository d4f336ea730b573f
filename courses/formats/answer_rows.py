"""The spreadsheet of `grade` as an import: a faulty row is skipped, where the command would stop."""

from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal

from .cells import as_points
from .contents import Attempt, Contents, FileAnswer, FileQuestion, Person
from .headers import ABOUT_PERSON, ColumnRole, is_yes
from .key_cells import FileKind, kind_named
from .marks import is_key_mark, is_unread, with_mark, with_ticks
from .messages import FormatError, gettext_noop, say
from .people import Columns, Directory, check_not_summary, has_only_name, namesake
from .sheet_questions import Questions

_NO_MAXIMUM = Decimal("Infinity")


def read_answer_rows(contents: Contents, splits_namesakes: bool = True) -> None:
    assert contents.table
    columns = Columns(contents.roles)
    places = {role: column for role in ColumnRole if (column := columns.first(role)) is not None}
    if ColumnRole.ANSWER not in places or not places.keys() & {ColumnRole.QUESTION, ColumnRole.QUESTION_ID}:
        raise FormatError(gettext_noop("One column must hold the question, and one the answer."))
    sheet = Questions(contents.table, places, _NO_MAXIMUM, places.get(ColumnRole.RUBRIC))
    questions: dict[int, FileQuestion] = {}
    directory = Directory()
    met: dict[tuple[str, ...], int] = {}
    answers: dict[tuple[int, FileQuestion], FileAnswer] = {}
    unnamed: list[FileAnswer] = []
    repeats, subsets = Counter[tuple[int, FileQuestion]](), defaultdict[int, set[str]](set)
    about_person = [column for column, role in enumerate(contents.roles) if role in ABOUT_PERSON]
    for row in contents.table.rows:
        try:
            check_not_summary(sheet.summary_in(row), row)
            found = sheet.of(row)
            cells = tuple(row.cells[column] for column in about_person)
            if cells not in met and (person := columns.person(row)).label:
                met[cells] = directory.merge(person)
        except FormatError as error:
            contents.skipped.append(error.message)
            continue
        if id(found) not in questions:
            points = None if found.max_score == _NO_MAXIMUM else found.max_score
            questions[id(found)] = FileQuestion(
                found.text or found.id,
                points,
                [*found.references],
                found.assignment,
                rubric=found.rubric,
                key=found.key,
                is_code=kind_named(row.get(places.get(ColumnRole.KIND))) == FileKind.CODE,
            )
        question = questions[id(found)]
        question.hides_rubric |= is_yes(row.get(places.get(ColumnRole.HIDE_RUBRIC)))
        comment = row.get(places.get(ColumnRole.COMMENT)).strip()
        text, kind = row.cells[places[ColumnRole.ANSWER]], row.get(places.get(ColumnRole.MARK_KIND)).strip()
        answer = FileAnswer(
            question,
            text,
            row.number,
            comment=comment,
            is_unread=is_unread(kind),
            is_key_mark=is_key_mark(kind),
            is_by_hand=bool(kind) and not (is_unread(kind) or is_key_mark(kind)),
        )
        answer = with_mark(answer, sheet.mark_in(row), contents)
        answer = with_ticks(answer, row.get(places.get(ColumnRole.TICKS)), contents)
        if maximum := as_points(row.get(places.get(ColumnRole.LMS_MAXIMUM))):
            contents.lms_maxima[found.assignment] = maximum
        if cells not in met:
            unnamed.append(answer)
            continue
        place = met[cells]
        earlier, person = answers.get((place, question)), directory.people[place]
        if earlier and earlier.text != text and has_only_name(person):
            contents.has_namesakes, contents.splits_namesakes = True, splits_namesakes
            if splits_namesakes:
                repeats[place, question] += 1
                person = namesake(replace(person, row=row.number), repeats[place, question] + 1)
                place, earlier = directory.merge(person), None
        if row.get(places.get(ColumnRole.SERVED)).strip().casefold() == "subset":
            subsets[place].add(found.assignment)
        if earlier:
            contents.skipped.append(
                say(
                    gettext_noop("%(name)s answers this question again in row %(other)s, which is used."),
                    earlier.row,
                    name=person.label,
                    other=row.number,
                )
            )
        answers[place, question] = answer
    if any(each.is_unread and each.score is not None for each in [*answers.values(), *unnamed]):
        template = gettext_noop(
            "Some marks in this file were accepted unread. They still count as unread here."
        )
        contents.notes.append(say(template))
    contents.questions = list(questions.values())
    contents.notes += sheet.notes.values()
    contents.attempts = [
        Attempt(person, [], subsets=frozenset(subsets[place]))
        for place, person in enumerate(directory.people)
    ]
    for (place, _), answer in answers.items():
        contents.attempts[place].answers.append(answer)
    contents.attempts += _one_each(unnamed) if not met else [Attempt(Person(row=a.row), [a]) for a in unnamed]
    if met and ColumnRole.SERVED not in places:
        _find_gaps(contents)


def _find_gaps(contents: Contents) -> None:
    """No row may mean a blank. Only if all have equally many, and none has them all, are questions random."""
    sizes = Counter(question.assignment for question in contents.questions)
    counts = {
        pair
        for attempt in contents.attempts
        if attempt.person.label
        for pair in Counter(answer.question.assignment for answer in attempt.answers).items()
    }
    contents.gaps = frozenset(title for title, count in counts if count < sizes[title])
    different_counts = Counter(title for title, _ in counts)
    random = frozenset(title for title in contents.gaps if different_counts[title] == 1)
    contents.attempts = [replace(attempt, subsets=random) for attempt in contents.attempts]


def _one_each(answers: list[FileAnswer]) -> list[Attempt]:
    """With no names, the first answers to all the questions make one attempt, the second answers another."""
    attempts: list[Attempt] = []
    counts = Counter[FileQuestion]()
    for answer in answers:
        if counts[answer.question] == len(attempts):
            attempts.append(Attempt(Person(row=answer.row), []))
        attempts[counts[answer.question]].answers.append(answer)
        counts[answer.question] += 1
    return attempts
