"""Who on a roster is already in the course, and what the roster changes about them."""

import hashlib
from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from courses.formats.contents import Person
from courses.formats.messages import FormatError, Message, gettext_noop, say
from courses.formats.people import ALREADY_LISTED, AMBIGUOUS, IDS, MAX_ALIKE, could_be_one
from courses.models import Course, Enrolment
from courses.people.actions.rosters import as_person
from grading.transfer.choices import NEW, Choices
from grading.transfer.likeness import Likeness, keys_of, likeness
from grading.transfer.plan_people import PersonPlan, check_lengths


class RosterMatch(NamedTuple):
    likeness: Likeness
    is_in_other_section: bool
    place: int  # on the roster
    enrolment: Enrolment


class CourseIndex:
    def __init__(self, course: Course) -> None:
        self.known = {enrolment: as_person(enrolment) for enrolment in course.enrolments.all()}
        self.keys = {enrolment: set(keys_of(person)) for enrolment, person in self.known.items()}
        self.by_key: dict[tuple[str, str], list[Enrolment]] = defaultdict(list)
        for enrolment, keys in self.keys.items():
            for key in keys:
                self.by_key[key].append(enrolment)

    def matches(self, place: int, person: Person) -> list[RosterMatch]:
        keys = keys_of(person)
        matches = []
        for each in dict.fromkeys(each for key in keys for each in self.by_key[key][:MAX_ALIKE]):
            shared = {name for name, _ in self.keys[each].intersection(keys)}
            rank = likeness(person, self.known[each], each, shared)
            matches.append(RosterMatch(rank, person.section != each.section, place, each))
        return matches


def plan_roster(
    course: Course, people: list[Person], choices: Choices, skipped: list[Message]
) -> dict[int, PersonPlan]:
    """A plan for each person who can be imported, by their place on the roster."""
    index = CourseIndex(course)
    listed: dict[int, Person] = {}
    for place, person in enumerate(people):
        try:
            check_lengths(person)
            listed[place] = replace(person, role=person.role or choices.role)
        except FormatError as error:
            skipped.append(error.message)
    matches = [match for place, person in listed.items() for match in index.matches(place, person)]
    best, refused = _best_matches(matches, listed, choices)
    plans = {}
    for place, person in listed.items():
        try:
            if place in refused:
                skipped.append(refused[place])
            else:
                plans[place] = _plan(person, best.get(place), choices, index)
        except FormatError as error:
            skipped.append(error.message)
    return plans


def _best_matches(
    matches: list[RosterMatch], listed: dict[int, Person], choices: Choices
) -> tuple[dict[int, RosterMatch], dict[int, Message]]:
    """Each row's match, or why it is left out. The surest go first, and no enrolment is taken twice."""
    best: dict[int, RosterMatch] = {}
    refused: dict[int, Message] = {}
    taken_by: dict[Enrolment, Person] = {}
    for (rank, _, place), equals in groupby(sorted(matches, key=_order), _order):
        if place in best or place in refused:
            continue
        person, options = listed[place], list(equals)
        free = [match for match in options if match.enrolment not in taken_by]
        is_likely = rank != Likeness.UNLIKELY
        if len(free) > 1 and is_likely:
            refused[place] = say(AMBIGUOUS, person.row, name=person.label)
        elif free:
            best[place] = free[0]
            if _is_same(person, free[0], choices):
                taken_by[free[0].enrolment] = person
        elif is_likely:
            first = taken_by[options[0].enrolment]
            if rank < Likeness.SAME_NAME or could_be_one(person, first):
                refused[place] = say(ALREADY_LISTED, person.row, name=person.label, first=first.row)
    return best, refused


def _order(match: RosterMatch) -> tuple[Likeness, bool, int]:
    return match.likeness, match.is_in_other_section, match.place


def _key(person: Person) -> str:
    """Names a row in the instructor's choices for as long as it reads the same."""
    details = [person.row, person.name, *(getattr(person, name) for name in IDS)]
    return hashlib.sha256(repr(details).encode()).hexdigest()[:12]


def _is_same(person: Person, match: RosterMatch, choices: Choices) -> bool:
    chosen = choices.matches.get(_key(person)) if choices.matches else None
    if chosen in (NEW, str(match.enrolment.pk)):
        return chosen != NEW
    return match.likeness != Likeness.UNLIKELY


def _plan(person: Person, match: RosterMatch | None, choices: Choices, index: CourseIndex) -> PersonPlan:
    plan = PersonPlan(person, None, person, _key(person))
    if match is None:
        return plan
    if match.likeness != Likeness.SAME_ID:
        plan.candidate = match.enrolment
    if _is_same(person, match, choices):
        plan.enrolment, plan.stored = match.enrolment, _updated(index.known[match.enrolment], person)
        _check_unshared(plan, index)
    return plan


def _updated(known: Person, listed: Person) -> Person:
    """A roster corrects ids and sections. The name stays, since the instructor may have edited it."""
    news = {name: getattr(listed, name) or getattr(known, name) for name in (*IDS, "section")}
    if known.email and listed.email == listed.login.lower():  # a username that looks like an address
        news["email"] = known.email
    return replace(known, name=known.name or listed.name, **news)


def _check_unshared(plan: PersonPlan, index: CourseIndex) -> None:
    assert plan.enrolment
    before = index.known[plan.enrolment]
    for name in IDS:
        value = getattr(plan.stored, name)
        if value == getattr(before, name):
            continue
        if owners := [each for each in index.by_key[name, value.casefold()] if each != plan.enrolment]:
            template = gettext_noop("“%(text)s” already belongs to %(name)s.")
            raise FormatError(template, plan.person.row, text=value, name=owners[0].label)
