"""Which of the course's assignments and questions a file is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from django.db.models import Exists, OuterRef

from courses.formats.cells import without_stop
from courses.formats.contents import Contents, FileQuestion
from courses.models import Answer, Assignment, Course, Question
from courses.models.figures import figure_names
from grading.keys.files import AnswerReader, loosely, visible_text
from grading.keys.stored import key_of
from grading.transfer.choices import question_keys
from grading.transfer.earlier_imports import EarlierImports, alike, attempt_key
from grading.transfer.numbered_columns import in_column_order

Texts = set[tuple[int | None, str]]  # answers, each with its enrolment unless the file names no one

SAME_ANSWERS = 0.8  # the share of the smaller set that is also in the other
RELATED, NEARLY_EQUAL = 0.5, 0.85  # how alike two wordings are
MAX_COMPARED = 10_000  # pairs of wordings in one assignment
_ONLY_A_NUMBER = re.compile(r"[^\W\d]{0,12} ?\d{1,3}")  # "Response 2", "Q2"


class Targets:
    """The course's assignments, as places for a file's questions."""

    def __init__(self, course: Course, contents: Contents, enrolment_ids: Mapping[int, int]) -> None:
        """`enrolment_ids` has the students who are in the course, by their place in the file."""
        self.course, self.contents, self._enrolment_ids = course, contents, enrolment_ids
        self.keys = dict(zip(contents.questions, question_keys(contents.questions), strict=True))
        answers = Answer.objects.filter(question__assignment=OuterRef("pk"))
        # Practice has no marking pages, so it takes only questions.
        places = course.assignments.filter(is_practice=False) if contents.attempts else course.assignments
        self.assignments = list(places.prefetch_related("questions__references"))
        self.answered = set(course.assignments.filter(Exists(answers)).values_list("pk", flat=True))
        self._stored: dict[int, dict[int, Texts]] = {}

    @cached_property
    def earlier(self) -> EarlierImports:
        return EarlierImports(self.course)

    def find(self, title: str, sources: list[FileQuestion], chosen: str) -> Assignment:
        """The chosen assignment, or else one that the file plainly belongs to, or else a new one."""
        if chosen:
            found = [each for each in self.assignments if str(each.pk) == chosen]
        else:
            found = self._by_title(title, sources) or self._by_questions(sources)
        return found[-1] if found else Assignment(course=self.course, title=title)

    def _by_title(self, title: str, sources: list[FileQuestion]) -> list[Assignment]:
        namesakes = [each for each in self.assignments if alike(each.title) == alike(title)]
        renamed = [each for each in self.assignments if each.pk in self.earlier.assignments[alike(title)]]
        # Each week's download may have the same name and the same numbered columns.
        if _are_numbered(sources):
            renamed = [each for each in renamed if self._holds_answers(sources, each)]
        return [each for each in [*renamed, *namesakes] if any(self.matches(sources, each))]

    def _by_questions(self, sources: list[FileQuestion]) -> list[Assignment]:
        """As when the questions came first, in a file of their own, or this file came under another name."""
        if _are_numbered(sources):  # they would fit any
            return [each for each in self.assignments if any(self._as_in_same_attempts(sources, each))]
        fitting = [each for each in self.assignments if _fits(sources, self._plain_matches(sources, each))]
        holding = [each for each in fitting if self._holds_answers(sources, each)]
        return holding or [each for each in fitting if each.pk not in self.answered]

    def _holds_answers(self, sources: list[FileQuestion], assignment: Assignment) -> bool:
        return self.have_same_answers(zip(sources, self._plain_matches(sources, assignment), strict=True))

    def have_same_answers(self, pairs: Iterable[tuple[FileQuestion, Question | None]]) -> bool:
        """Whether the answers to these questions of the file are, for the most part, in the course."""
        shared = fewest = 0
        for source, question in pairs:
            if question and (given := self._given[source]) and (stored := self._stored_for(question)):
                if question.has_key:
                    read = AnswerReader(key_of(question)).stored
                    given = {(student, read(text)) for student, text in given}
                shared, fewest = shared + len(given & stored), fewest + min(len(given), len(stored))
        return shared >= SAME_ANSWERS * fewest > 0

    @cached_property
    def _given(self) -> dict[FileQuestion, Texts]:
        given: dict[FileQuestion, Texts] = defaultdict(set)
        for place, attempt in enumerate(self.contents.attempts):
            student = self._enrolment_ids.get(place)
            for answer in attempt.answers if student or self.contents.is_anonymous else ():
                if answer.text.strip():
                    given[answer.question].add((student, answer.text.strip()))
        return given

    def _stored_for(self, question: Question) -> Texts:
        if question.assignment_id not in self._stored:
            texts = self._stored[question.assignment_id] = defaultdict(set)
            answers = Answer.objects.filter(question__assignment=question.assignment_id, is_current=True)
            rows = answers.exclude(text="").values_list("question", "submission__enrolment", "text")
            for pk, student, text in rows:
                texts[pk].add((None if self.contents.is_anonymous else student, text.strip()))
        return self._stored[question.assignment_id][question.pk]

    def matches(self, sources: list[FileQuestion], assignment: Assignment) -> list[Question | None]:
        """For each, the assignment's question that it is, though perhaps in other words."""
        found = self._plain_matches(sources, assignment)
        left = [each for each in assignment.questions.all() if each not in found] if assignment.pk else []
        if len(left) * found.count(None) > MAX_COMPARED:
            return found
        for place, source in enumerate(sources):
            fitting = [] if found[place] else [q for q in left if self._is_reworded(source, place + 1, q)]
            if len(fitting) == 1:
                found[place] = left.pop(left.index(fitting[0]))
        return found

    def _plain_matches(self, sources: list[FileQuestion], assignment: Assignment) -> list[Question | None]:
        """By text; or as in an earlier import; or, where each has only a number, by that number."""
        existing = list(assignment.questions.all()) if assignment.pk else []
        by_text: dict[str, list[Question]] = defaultdict(list)
        for question in reversed(existing):
            by_text[alike(question.text)].append(question)
        found = [same.pop() if (same := by_text[alike(source.text)]) else None for source in sources]
        if None in found:
            _match_by_visible_text(sources, existing, found)
        left = {str(each.pk): each for each in set(existing) - set(found)}
        for place, source in enumerate(sources if left else []):
            if not found[place] and (ids := self.earlier.questions[self.keys[source]] & left.keys()):
                found[place] = left.pop(min(ids))
        if any(found) or len(sources) != len(existing):
            return found
        found = self._as_in_same_attempts(sources, assignment)
        if any(found) or not _are_numbered(sources):
            return found
        ordered = in_column_order(self.contents, sources, existing, self.course.language)
        return [
            each if _ONLY_A_NUMBER.fullmatch(source.text) else None
            for source, each in zip(sources, ordered, strict=True)
        ]

    def _as_in_same_attempts(
        self, sources: list[FileQuestion], assignment: Assignment
    ) -> list[Question | None]:
        """Moodle's report may come once with the questions' words, and once with only their numbers."""
        questions = {each.pk: each for each in assignment.questions.all()} if assignment.pk else {}
        papers = [paper for paper in self._earlier_papers if paper[0] in questions]
        if len(papers) == 1 and len(papers[0]) == len(sources):
            found = [questions.get(pk) for pk in papers[0]]
            if self.have_same_answers(zip(sources, found, strict=True)):
                return found
        return [None] * len(sources)

    @cached_property
    def _earlier_papers(self) -> set[tuple[int, ...]]:
        """The questions of the file's attempts that are imported already."""
        keys = (
            attempt_key(self._enrolment_ids[place], attempt.time)
            for place, attempt in enumerate(self.contents.attempts)
            if attempt.time and place in self._enrolment_ids
        )
        return {tuple(self.earlier.papers[key]) for key in keys if key in self.earlier.papers}

    def _is_reworded(self, source: FileQuestion, position: int, question: Question) -> bool:
        """Wording alone is weak evidence: "What is mitosis?" is much like "What is meiosis?"."""
        ratio, is_in_place = likeness(source.text, question.text), position == question.position
        if ratio == 1:
            return True
        if ratio < RELATED and not is_in_place:
            return False
        if self._given[source] and question.assignment_id in self.answered:
            return self.have_same_answers([(source, question)])
        ours = {without_stop(each.text) for each in question.references.all()}
        theirs = {without_stop(each.text) for each in source.references}
        if ours and theirs:
            return ratio >= RELATED and is_in_place and bool(ours & theirs)
        has_same_numbers = re.findall(r"\d+", source.text) == re.findall(r"\d+", question.text)
        is_same_quiz = len(self.contents.questions) == len(question.assignment.questions.all())
        return ratio >= NEARLY_EQUAL and is_in_place and has_same_numbers and is_same_quiz


def likeness(one: str, other: str) -> float:
    from rapidfuzz.fuzz import ratio

    return ratio(without_stop(alike(one)), without_stop(alike(other))) / 100


def is_worded_otherwise(source: FileQuestion, question: Question) -> bool:
    forms = {*_forms(source.heading), *_forms(source.text)}
    return forms.isdisjoint(_forms(question.text))


def _are_numbered(sources: list[FileQuestion]) -> bool:
    return any(_ONLY_A_NUMBER.fullmatch(source.text) for source in sources)


def _fits(sources: list[FileQuestion], found: list[Question | None]) -> bool:
    pairs = zip(sources, found, strict=True)
    return all(match and source.points in (None, match.points) for source, match in pairs)


def _match_by_visible_text(
    sources: list[FileQuestion], existing: list[Question], found: list[Question | None]
) -> None:
    """A report has a question's words without their formatting."""
    taken = set(found)
    by_text: dict[str, list[Question]] = defaultdict(list)
    for question in existing:
        if question not in taken:
            for form in _forms(question.text):
                by_text[form].append(question)
    for place, source in enumerate(sources if by_text else []):
        forms = [] if found[place] else [*_forms(source.heading), *_forms(source.text)]
        figures = figure_names(source.text)
        for question in (each for form in forms for each in by_text[form]):
            # Two figures may have one description.
            if question not in taken and not (figures and figure_names(question.text) - figures):
                found[place] = question
                taken.add(question)
                break


@lru_cache(maxsize=4096)
def _forms(text: str) -> tuple[str, ...]:
    return tuple(filter(None, [loosely(text), loosely(visible_text(text))]))
