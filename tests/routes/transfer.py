from grading.models import Replay
from grading.transfer.actions import receive
from tests.routes.route import ADMIN, INSTRUCTOR, Route

FILE = b"""student,question,reference,answer,score,max_score
<b>Bo</b>,Why does a puddle dry up?,,The sun.,1,2
Sam,Why does a puddle dry up?,,It boils.,1,2
,Why does a puddle dry up?,,No one's.,,2
"""


def upload(cast):
    return {"upload_id": receive(cast.course, cast.instructor.user, "Water.csv", FILE).pk}


def replayed(cast):
    counts = {"available": 9000, "answers": 2000, "read": 700, "copied": 90, "accepted": 1200, "off": 95}
    Replay.objects.create(assignment=cast.assignment, state=Replay.Stage.DONE, **counts)


EXPORTS = [
    "gradebook",
    "course_answers",
    "answers",
    "questions",
    "to_lms",
    "canvas",
    "moodle",
    "moodle_feedback",
]

ROUTES = {
    "first_file": Route(ADMIN),
    "reading_saved": Route(INSTRUCTOR, prepare=replayed),
    "transfer": Route(INSTRUCTOR),
    "upload_roster": Route(INSTRUCTOR),
    "upload": Route(INSTRUCTOR, prepare=upload),
    "upload_skipped": Route(INSTRUCTOR, prepare=upload),
    "discard_upload": Route(INSTRUCTOR, post_only=True, prepare=upload),
    **{f"export_{name}": Route(INSTRUCTOR) for name in EXPORTS},
}
