from grading.keys.marking import give_key_marks
from grading.scoring.keys import Accepted, ExactKey
from tests.routes.route import INSTRUCTOR, Route


def exact_question(cast):
    cast.question.kind, cast.question.key = "exact", ExactKey([Accepted("evaporation")]).to_json()
    cast.question.save()
    give_key_marks(cast.question.pk)


ROUTES = {"accept_spelling": Route(INSTRUCTOR, post_only=True, prepare=exact_question)}
