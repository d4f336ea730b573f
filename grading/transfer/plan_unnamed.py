"""The students of a file that names no one. A row's number means nothing outside its file."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from courses.formats.contents import Attempt, Contents
from courses.models import Answer, Course
from courses.people.actions.rosters import as_person
from grading.keys.files import AnswerReader
from grading.keys.stored import key_of
from grading.transfer.choices import NEW, SAME
from grading.transfer.plan_people import PersonPlan
from grading.transfer.plan_questions import QuestionPlan
from grading.transfer.targets import SAME_ANSWERS, Targets

Paper = frozenset[tuple[int, str]]  # each question's id, and its answer
IN_A_ROW = 3  # different papers that are no coincidence


def plan_unnamed(
    targets: Targets, questions: list[QuestionPlan], chosen: str
) -> tuple[dict[int, PersonPlan], str]:
    """The plans and, if some gave the answers of students in the course, whether they are taken for them."""
    known = [each for each in questions if each.question.pk]
    papers = _papers_in_file(targets.contents.attempts, known)
    found = _same_students(papers, _stored_papers(known))
    if not any(papers[place] for place in found):
        return _plans(targets.course, targets.contents, {}), ""
    pairs = [(each.source, each.question) for each in known]
    is_repeat = _starts_alike(papers, found) or targets.have_same_answers(pairs)
    chosen = chosen or (SAME if is_repeat else NEW)
    return _plans(targets.course, targets.contents, found if chosen == SAME else {}), chosen


def _starts_alike(papers: list[Paper], found: dict[int, int]) -> bool:
    """A later download starts with the earlier one's rows, in their order."""
    places = list(takewhile(found.__contains__, range(len(papers))))
    ids = [found[place] for place in places]
    is_most = len(places) >= SAME_ANSWERS * len(found)
    return is_most and len({papers[place] for place in places}) >= IN_A_ROW and ids == sorted(ids)


def _plans(course: Course, contents: Contents, found: dict[int, int]) -> dict[int, PersonPlan]:
    enrolments = {each.pk: each for each in course.enrolments.all()}
    numbers = (int(each.name[1:]) for each in enrolments.values() if re.fullmatch(r"#\d{1,9}", each.name))
    number = max(numbers, default=0)
    plans = {}
    for place, person in enumerate(contents.people):
        if place in found:
            stored = as_person(enrolments[found[place]])
            plans[place] = PersonPlan(replace(stored, row=person.row), enrolments[found[place]], stored)
        else:
            number += 1
            numbered = replace(person, name=f"#{number:03}", section=person.section[:200])
            plans[place] = PersonPlan(numbered, None, numbered)
    return plans


def _same_students(papers: list[Paper], stored: dict[int, Paper]) -> dict[int, int]:
    """The enrolment for each place. After the equal papers, one that was corrected keeps its turn."""
    owners: dict[Paper, list[int]] = defaultdict(list)
    for pk in sorted(stored, reverse=True):
        owners[stored[pk]].append(pk)
    found = {place: owners[paper].pop() for place, paper in enumerate(papers) if owners[paper]}
    places = [place for place in range(len(papers)) if place not in found]
    for place, pk in zip(places, sorted(stored.keys() - set(found.values())), strict=False):
        if 2 * len(papers[place] & stored[pk]) >= len(stored[pk]) > 0:
            found[place] = pk
    return found


def _papers_in_file(attempts: list[Attempt], known: list[QuestionPlan]) -> list[Paper]:
    ids = {each.source: each.question.pk for each in known}
    readers = {each.source: AnswerReader(key_of(each.question)) for each in known if each.question.has_key}
    papers = []
    for attempt in attempts:
        paper = set()
        for answer in attempt.answers:
            if answer.question in ids and (text := answer.text.strip()):
                reader = readers.get(answer.question)
                paper.add((ids[answer.question], reader.stored(text) if reader else text))
        papers.append(frozenset(paper))
    return papers


def _stored_papers(known: list[QuestionPlan]) -> dict[int, Paper]:
    answers = Answer.objects.filter(question__in=[each.question.pk for each in known], is_current=True)
    papers = defaultdict(list)
    for student, question, text in answers.values_list("submission__enrolment", "question", "text"):
        papers[student].append((question, text.strip()))
    return {student: frozenset(pair for pair in paper if pair[1]) for student, paper in papers.items()}
