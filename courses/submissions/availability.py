"""Whether the class can answer an assignment. Every page for staff takes the assignment's state from here."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils import timezone

from courses.answering.status import SubmissionState, SubmissionStatus
from courses.assignments.deadlines import Deadline, deadline_of, has_passed
from courses.models import Assignment
from courses.submissions.progress import statuses_in


@dataclass(frozen=True)
class Availability:
    assignment: Assignment
    deadline: Deadline  # of a student with no extension
    at: datetime

    @property
    def has_opened(self) -> bool:
        return self.assignment.has_opened(self.at)

    @property
    def has_ended(self) -> bool:
        cut_off = self.deadline.cut_off
        return bool(self.assignment.course.archived_at or (cut_off and cut_off <= self.at))

    @property
    def is_closed_by_hand(self) -> bool:
        return self.assignment.closed_at is not None and self.assignment.closed_at <= self.at

    @cached_property
    def still_open_for(self) -> int:
        """How many students an extension lets write after the class's end."""
        if not self.has_ended:
            return 0
        extended = []
        for extension in self.assignment.extensions.all():
            cut_off = deadline_of(self.assignment, extension).cut_off
            if cut_off != self.deadline.cut_off and not has_passed(cut_off, self.at):
                extended.append(extension.enrolment_id)
        students = list(self.assignment.course.enrolments.students().filter(pk__in=extended))
        return sum(status.may_write for _, status in statuses_in(self.assignment, students))

    @property
    def can_close(self) -> bool:
        return self.has_opened and (not self.has_ended or self.still_open_for > 0)

    @property
    def can_extend(self) -> bool:
        return bool(self.deadline.cut_off or self.assignment.time_limit)


def availability_of(assignment: Assignment) -> Availability:
    return Availability(assignment, deadline_of(assignment), timezone.now())


def anyone_still_open(assignment: Assignment) -> bool:
    """Whether some student can write now, or can once the assignment opens."""
    availability = availability_of(assignment)
    if has_passed(availability.deadline.cut_off, availability.at):
        return availability.still_open_for > 0
    students = assignment.course.enrolments.students()
    submissions = assignment.submissions.filter(enrolment__in=students)
    if students.count() > submissions.count():  # someone has not begun
        newcomer = SubmissionStatus(assignment, None, None, availability.at)
        return newcomer.may_write or newcomer.state == SubmissionState.UPCOMING
    extensions = {extension.enrolment_id: extension for extension in assignment.extensions.all()}
    for submission in submissions.iterator():
        status = SubmissionStatus(
            assignment, submission, extensions.get(submission.enrolment_id), availability.at
        )
        if status.may_write or status.state == SubmissionState.UPCOMING:
            return True
    return False
