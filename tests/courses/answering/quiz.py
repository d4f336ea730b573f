"""A question of each kind."""

from types import SimpleNamespace

from courses.models import Question
from grading.scoring.keys import Accepted, ChoiceKey, ExactKey, NumberKey, Option, Value

CITIES = [Option("k3", "**Paris**", 1), Option("b7", "Lyon"), Option("x1", "> $x^2$"), Option("m5", "Nice")]
GASES = [Option("q2", "Neon", 0.5), Option("d4", "Argon", 0.5), Option("w9", "Iron", -0.5)]


def add_keyed(assignment, text, key):
    position = assignment.questions.count() + 1
    return Question.objects.create(
        assignment=assignment, position=position, text=text, kind=key.kind, key=key.to_json()
    )


def add_quiz(assignment):
    """Questions 2 to 6, after the cast's own."""
    return SimpleNamespace(
        one=add_keyed(assignment, "The capital?", ChoiceKey(CITIES, shuffle=True)),
        several=add_keyed(assignment, "The gases?", ChoiceKey(GASES, several=True)),
        number=add_keyed(assignment, "How long?", NumberKey([Value("1.2", "0.05")], "ms")),
        exact=add_keyed(assignment, "The protocol?", ExactKey([Accepted("ARP")])),
        code=Question.objects.create(assignment=assignment, position=6, text="The loop?", is_code=True),
    )
