"""What a course's finished imports remember, so that a file finds its place after things were renamed."""

import hashlib
import re
from collections import defaultdict

from courses.formats.attempts import moment
from courses.models import Course
from grading.models import Upload


class EarlierImports:
    def __init__(self, course: Course) -> None:
        self.assignments: dict[str, set[int]] = defaultdict(set)  # by `alike` of the file's title for them
        self.questions: dict[str, set[str]] = defaultdict(set)  # by `question_keys`
        self.papers: dict[str, list[int]] = {}  # by `attempt_key`: its questions, in the report's order
        done = course.uploads.filter(state=Upload.State.DONE).order_by("pk")
        for name, choices, result in done.values_list("name", "choices", "result"):
            ids = result.get("assignments", [])
            for title, pk in zip(result.get("titles", [title_from(name)]), ids, strict=False):
                self.assignments[alike(title)].add(pk)
            for key, pk in choices.get("targets", {}).items():
                self.questions[key].add(pk)
            self.papers |= result.get("papers", {})


def attempt_key(enrolment_id: int, time: str) -> str:
    """The same in both of Moodle's reports, since each has the time at which the attempt was finished."""
    return hashlib.sha256(f"{enrolment_id} {moment(time, True) or time}".encode()).hexdigest()[:16]


def alike(text: str) -> str:
    return " ".join(text.casefold().split())


def title_from(file_name: str) -> str:
    """Without the "(1)" that a browser adds to a second download."""
    title = re.sub(r" ?(\(\d+\))?(\.\w{3,4})+$", "", file_name).replace("_", " ").strip() or file_name
    return title.capitalize()[:200] if title.islower() else title
