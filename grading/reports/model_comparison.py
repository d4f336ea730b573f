"""The language model and the local scorer, each alone, against the same marks."""

from typing import NamedTuple

import numpy as np
from django.db.models import Case, FloatField, When
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.models import QuestionRubric
from grading.pipeline.opinions import QuestionOpinions
from grading.reports.compared import IS_BLIND, compared_answers
from grading.reports.comparison import FEWEST
from grading.reports.pairs import full_marks
from grading.scoring.metrics import Agreement, agreement


class ModelComparison(NamedTuple):
    heading: str
    marks: int
    methods: list[tuple[str, Agreement]]


def model_comparisons(scope: Scope, visible: VisibleSuggestions) -> list[ModelComparison]:
    questions = scope.questions.prefetch_related("references").in_bulk()
    rubrics = QuestionRubric.of_each(questions.values())
    bases = [QuestionOpinions(each, scope.course, rubrics[pk]).basis for pk, each in questions.items()]
    answers = compared_answers(questions, visible).filter(
        opinion__basis__in=bases, opinion__local_credit__isnull=False
    )
    credit = Cast("mark__points", FloatField()) / Cast("mark__out_of", FloatField())
    is_blind = Case(When(IS_BLIND, then=1), default=0)
    rows = answers.values_list(is_blind, credit, "opinion__local_credit", "opinion__credit")
    table = np.array(list(rows), float).reshape(-1, 4)
    found = []
    for kind, heading in (1, _("Blind marks")), (0, _("Marks given with the suggestion in view")):
        marks, local, model = full_marks(scope) * table[table[:, 0] == kind, 1:].T
        if len(marks) >= FEWEST:
            scores = {_("Local scorer alone"): local, _("Language model alone"): model}
            methods = [(name, agreement(score, marks)) for name, score in scores.items()]
            found.append(ModelComparison(heading, len(marks), methods))
    return found
