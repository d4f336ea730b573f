"""Which of the people already in a course someone from the LMS may be, and when that is sure."""

from collections import Counter, defaultdict
from typing import NamedTuple

from courses.formats.contents import Person
from courses.formats.people import MAX_ALIKE, name_key
from courses.models import Enrolment, Submission
from courses.models.people import sort_key
from courses.people.actions.rosters import as_person
from grading.models import LmsCourse, LmsMember

Key = tuple[str, str]


class MemberMatch(NamedTuple):
    candidates: list[Enrolment]  # none for someone new
    is_sure: bool = False
    is_likely: bool = False  # there is one, whom no one else in the LMS may be


class EnrolmentIndex:
    def __init__(self, lms_course: LmsCourse) -> None:
        self.enrolments = {each.pk: each for each in lms_course.course.enrolments.all()}
        self.by_key: dict[Key, list[Enrolment]] = defaultdict(list)
        for enrolment in self.enrolments.values():
            for key in _keys(as_person(enrolment)):
                self.by_key[key].append(enrolment)
        self.taken = set(lms_course.members.values_list("enrolment", flat=True))
        theirs = Submission.objects.filter(assignment__course=lms_course.course_id)
        self.with_work = set(theirs.values_list("enrolment", flat=True).distinct())
        identities = lms_course.platform.identities.filter(user__enrolments__course=lms_course.course_id)
        self.by_account = dict(identities.values_list("subject", "user__enrolments"))

    def match(self, members: list[LmsMember], most: int | None = None) -> dict[str, MemberMatch]:
        """By subject, for the first `most`. Give it everyone who has no place: two may want the same one."""
        found = {member.subject: self._candidates(member) for member in members}
        claims = Counter(each.pk for candidates in found.values() for each in candidates)
        matches = {}
        for member in members[:most]:
            candidates = found[member.subject]
            if len(candidates) != 1 or candidates[0].pk in self.taken:
                matches[member.subject] = MemberMatch(candidates)
            elif member.subject in self.by_account:
                matches[member.subject] = MemberMatch(candidates, is_sure=True, is_likely=True)
            else:
                is_likely = claims[candidates[0].pk] == 1 and candidates[0].role == member.role
                is_sure = is_likely and self._is_sure(member, candidates[0])
                matches[member.subject] = MemberMatch(candidates, is_sure, is_likely)
        return matches

    def is_used(self, field: str, value: str) -> bool:
        return bool(self.by_key.get((field, value.casefold())))

    def _candidates(self, member: LmsMember) -> list[Enrolment]:
        if enrolment := self.enrolments.get(self.by_account.get(member.subject, 0)):
            return [enrolment]
        by_id, by_name = [], []
        for key in _keys(_as_person(member)):
            alike = self.by_key.get(key, [])[:MAX_ALIKE]
            if key[0] == "name":
                by_name += [each for each in alike if each.pk not in self.taken]
            else:
                by_id += alike
        return list(dict.fromkeys(by_id or by_name))

    def _is_sure(self, member: LmsMember, enrolment: Enrolment) -> bool:
        listed, known = dict(_keys(_as_person(member))), dict(_keys(as_person(enrolment)))
        in_both = listed.keys() & known.keys()
        same = {field for field in in_both if listed[field] == known[field]}
        if enrolment.dropped_at or (in_both - same) & {"email", "student_number"}:
            return False
        # Two systems may use the same small numbers as ids, so one needs something to bear it out.
        if "lms_id" in same and len(same) > 1:
            return True
        # A student may have typed the rest. It must not lead to another's account, work or grades.
        if enrolment.user_id or enrolment.pk in self.with_work:
            return False
        return "email" in same or ("student_number" in same and "name" not in in_both - same)


def _as_person(member: LmsMember) -> Person:
    return Person(member.name, member.email, member.student_number, lms_id=member.subject)


def _keys(person: Person) -> list[Key]:
    keys = [(field, getattr(person, field).casefold()) for field in ("lms_id", "email", "student_number")]
    return [key for key in [*keys, ("name", sort_key(name_key(person.name)))] if key[1]]
